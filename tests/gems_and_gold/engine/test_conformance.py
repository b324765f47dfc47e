"""What every game must do. A new game joins `STARTS` in tests/playing.py and passes all of it."""

import dataclasses
import io
import pickle
import random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gems_and_gold import IllegalMove, tournament
from gems_and_gold.engine.state import trace
from tests.playing import every_game, played, random_states, starts

pytestmark = every_game


@given(data=st.data(), seed=st.integers(0, 999))
def test_every_game_ends_and_no_position_lacks_a_move(engine, data, seed):
    *positions, (end, _) = random_states(data.draw(starts(engine)), seed)
    for state, _ in positions:
        moves = state.legal_moves()
        assert 0 < len(moves) == len(set(moves))
        assert (state.to_move is None) == state.is_chance
        outcomes = dict(state.chance_outcomes())
        assert (tuple(outcomes), sum(outcomes.values())) == (
            (moves, 1) if state.is_chance else ((), 0)
        )
    assert (end.legal_moves(), end.to_move, end.is_chance) == ((), None, False)
    assert {end.scores()[seat] for seat in end.winners()} == {max(end.scores())}


@settings(max_examples=15)
@given(data=st.data(), seed=st.integers(0, 999))
def test_explain_accounts_for_every_dollar_and_changes_nothing(engine, data, seed):
    for state, move in list(random_states(data.draw(starts(engine)), seed))[:-1]:
        before, events, cash = hash(state), state.explain(move), list(state.cash)
        for event in events:
            assert event.text.endswith(".")
            assert event.source != "assumed" or event.data["note"]
            payer, payee, amount = event.data.get("money", (None, None, 0))
            cash = [c + amount * ((s == payee) - (s == payer)) for s, c in enumerate(cash)]
        assert tuple(cash) == state.play(move).cash == trace(state, move)[-1][1].cash
        assert hash(state) == before


@pytest.mark.slow
@settings(max_examples=15)
@given(data=st.data(), seed=st.integers(0, 999))
def test_a_sampled_state_fits_the_view(engine, data, seed):
    for state, _ in list(random_states(data.draw(starts(engine)), seed))[::7]:
        for seat in (None, *range(state.players)):
            view = state.view(seat)
            is_asked = seat is not None and seat == state.to_move
            assert view.legal_moves() == (state.legal_moves() if is_asked else ())
            assert view.sample_state(random.Random(seed)).view(seat) == view
            assert not any(isinstance(it, engine.State) for it in held_by(view))
            assert not any(type(it).__name__ == "Position" for it in held_by(view))


def held_by(view):
    """Every object that can be reached from it."""
    found = []

    class Recorder(pickle.Pickler):
        def persistent_id(self, thing):
            found.append(thing)

    Recorder(io.BytesIO()).dump(view)
    return found


@settings(max_examples=10)
@given(data=st.data(), seed=st.integers(0, 999), noise=st.text(max_size=12))
def test_every_other_move_is_refused_with_what_is_allowed(engine, data, seed, noise):
    history = list(random_states(data.draw(starts(engine)), seed))
    moves = {move for _, move in history if move}
    moves |= {f"{move.split()[0]} ?{noise}" for move in moves} | {"", None, 7}
    for state, _ in history[::-13]:
        for move in moves - set(state.legal_moves()):
            with pytest.raises(IllegalMove, match=r"They may \w|chance moves now|is over"):
                state.play(move)


def test_states_are_immutable_hashable_and_picklable(engine):
    state = played(engine, 12).state
    assert {state, pickle.loads(pickle.dumps(state)), played(engine, 12).state} == {state}
    assert state != played(engine, 13).state
    for name in ("cash", "to_move", "anything"):
        with pytest.raises(AttributeError):
            setattr(state, name, 0)


def test_notation_is_read_forgivingly(engine):
    state = engine.new_game(seed=1).state
    exact = state.legal_moves()[0]
    typed = "\t" + exact.upper().replace(" ", "   ").replace("1000", "$1,000") + " \n"
    assert state.play(typed) == state.play(exact)


@pytest.mark.parametrize("seat", [3, -1, "Ada", True, 1.0])
def test_a_view_needs_a_seat_at_the_table(engine, seat):
    with pytest.raises(ValueError, match="the seats are 0 to 2"):
        engine.new_state(3).view(seat)


@settings(max_examples=10)
@given(data=st.data(), name=st.text())
def test_any_position_draws_itself_with_any_name(engine, data, name):
    start = data.draw(starts(engine))
    names = [f"<b>{name}{seat}" for seat in range(start.players)]
    for state, _ in list(random_states(start, 0))[::-40]:
        picture = ElementTree.fromstring(state._repr_svg_(names))
        assert "<b>" in "".join(picture.itertext())


def test_it_saves_and_plays_in_a_tournament(engine, tmp_path):
    game = played(engine, 12)
    game.save(tmp_path / "game.json")
    assert engine.load(tmp_path / "game.json").history().equals(game.history())
    bots = dict.fromkeys("abc", engine.bots.heuristic_bot)
    assert tournament(engine, bots, games=3, progress=False).win.sum() == pytest.approx(3)


def test_changing_a_view_changes_no_other(engine):
    state = played(engine, 12).state
    before, view = repr(state.view(0)), state.view(0)
    for field in dataclasses.fields(view):
        value = getattr(view, field.name)
        for heap in value if isinstance(value, tuple) else [value]:
            if isinstance(heap, dict):
                heap.clear()
    assert repr(state.view(0)) == before
    assert dataclasses.replace(state.view(0)) == state.view(0)
