import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goldgame
import kolliergame
from tests.playing import both_games

K, G = kolliergame.Rules, goldgame.Rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_toml_as_editors_save_it(tmp_path, encoding, line_end):
    lines = ["# Hausregeln für heute", "money = 90_000", "lot_threshold = { 4 = 8000 }", ""]
    (tmp_path / "r.toml").write_bytes(line_end.join(lines).encode(encoding))
    rules = K.from_toml(tmp_path / "r.toml")
    assert (rules.money, dict(rules.lot_threshold)) == (
        90_000,
        {3: 6000, 4: 8000, 5: 5000, 6: 4000},
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("comission_percent = 10", "no 'comission_percent'. Did you mean commission_percent"),
        ("start_cash = 10", "no 'start_cash'"),
        ("money = ", "not valid TOML.*line 1"),
        ('money = "lots"', "money must be a multiple of 1000"),
    ],
)
def test_a_bad_toml_file_is_named_with_its_fault(tmp_path, text, cause):
    (tmp_path / "r.toml").write_text(text + "\n")
    with pytest.raises(ValueError, match=rf"r\.toml: .*{cause}"):
        K.from_toml(tmp_path / "r.toml")


def test_lists_and_dicts_are_stored_as_tuples():
    forms = [
        [["Jade", 2000, 9]],
        [{"name": "jade", "value": 2000, "cards": 9}],
        {"jade": [2000, 9]},
        {"jade": {"value": 2000, "cards": 9}},
    ]
    assert {K(gems=form, set_aside=[]).gems for form in forms} == {(("jade", 2000, 9),)}
    assert K(lot_threshold=[6000, 5000, 5000, 4000]) == K(set_aside=["diamond", "ruby", "topaz"])
    assert dict(G(movement={"-1": "dd"}).movement) == dict(G().movement) | {-1: "DD"}


@pytest.mark.parametrize(
    ("rules", "fields", "cause"),
    [
        (K, {"money": 60_500}, "money must be a multiple of 1000"),
        (K, {"money": True}, "money"),
        (K, {"lot_threshold": 0}, "lot_threshold"),
        (K, {"lot_threshold": {7: 4000}}, "each key of lot_threshold must be from 3 to 6"),
        (K, {"commission_percent": 101}, "commission_percent"),
        (K, {"strict_centre": "no"}, "true or false"),
        (K, {"gems": {"jade": [2000, 3]}}, "set_aside names a gem, but gems has no 'topaz'"),
        (K, {"gems": {"jade": [2000, 0]}}, "all the cards"),
        (K, {"gems": {"cash": [2000, 3]}}, "other than 'cash'"),
        (K, {"gems": [["jade", 1000, 1], ["Jade", 2000, 1]]}, "different name"),
        (K, {"gems": [{"name": "jade", "value": 1000}]}, "lacks cards"),
        (G, {"grid": [[4, 5], [6]]}, "same length"),
        (G, {"grid": [[0, 5]]}, "row 0 of grid"),
        (G, {"grid": [[4, 5, 6, 7]] * 3}, "level 2 in levels lies above the grid"),
        (G, {"start_cell": [0, 7]}, "column of start_cell"),
        (G, {"silver_track": [20, 30, 30]}, "must rise"),
        (G, {"silver_track": [100]}, "silver_track"),
        (G, {"levels": [[1, 1, 1, 1, 5]]}, "first_row of level 0"),
        (G, {"levels": [[0, 1, 0, 1, 5]]}, "share_limit of level 0"),
        (G, {"movement": {2: "north"}}, "movement for 2"),
        (G, {"idle_rounds": 0}, "idle_rounds"),
        (G, {"stall_after": 10**6}, "stall_after"),
    ],
)
def test_impossible_rules_are_refused(rules, fields, cause):
    with pytest.raises(ValueError, match=cause):
        rules(**fields)


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=8,
)


@pytest.mark.slow
@both_games
@settings(max_examples=200)
@given(data=st.data(), value=junk)
def test_any_value_is_stored_hashably_or_refused_by_name(engine, data, value):
    field = data.draw(st.sampled_from(dataclasses.fields(engine.Rules))).name
    try:
        rules = engine.Rules(**{field: value})
    except ValueError as error:
        assert field in str(error) or "grid" in str(error)
    else:
        assert hash(dataclasses.replace(rules)) == hash(rules)
