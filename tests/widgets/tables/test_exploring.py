"""The position editors, the house-rule editors, and a table beside a real board."""

import random

import pytest

import goldgame
import kolliergame
from gems_and_gold import Game, play_game
from tests.playing import awaiting_the_count, played
from tests.widgets.on_screen import (
    actions,
    all_text,
    automatic,
    click,
    control,
    elements,
    on_page,
    on_show,
    options,
    part,
    text,
    transport,
    upload,
)
from widgets import AdjustmentStepper, GoldCharts, GoldTable, KollierTable

TABLES = pytest.mark.parametrize(
    ("engine", "kind"), [(kolliergame, KollierTable), (goldgame, GoldTable)]
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def fill(table, fields, verb="type"):
    for key, value in fields.items():
        click(table, f"{verb} {key}=", str(value))


def field(table, key):
    (found,) = (e for e in elements(table) if e.get("name") == key)
    return found


def opened(kind, page, game=None):
    table = kind(game)
    click(table, f"toggle {page}")
    return table


def bot_game(engine, players, seed):
    bots = dict.fromkeys("ABCDEF"[:players], engine.bots.heuristic_bot)
    return play_game(engine, bots, seed=seed)


# Any position


@pytest.mark.slow
def test_a_kollier_position_is_typed_played_hinted_stepped_saved_and_loaded():
    table = opened(KollierTable, "position")
    click(table, "copy start")
    fill(table, {"jade of seat 0": 2, "sapphire in the lot": 1})
    assert field(table, "jade in the deck")["placeholder"] == "4"  # of 6
    click(table, "tab Cash, round and price")
    fill(table, {"cash of seat 0": "$5,000", "round": 7})
    click(table, "begin")
    start = kolliergame.set_up(
        3, round=7, cash=[5000, 20_000, 20_000], gems=[["jade"] * 2, [], []], lot=["sapphire"]
    )
    assert (table.game.state, table.game.seats) == (start, ("person", *["heuristic_bot"] * 2))

    click(table, "hint")
    click(table, "toggle odds")
    assert "Estimated win rates" in text(table)
    assert "quartz 23 %" in text(table)  # 7 of the 34 - 3 cards left
    click(table, "play falling")
    click(table, "toggle steps")
    assert next(iter(options(table, "What to step through"))) == "Round 7"
    click(table, "toggle files")
    click(table, "save ", "late")
    assert kolliergame.load("late.json").states == table.game.states
    assert not options(table, "What to step through")


def test_a_kollier_auction_can_be_under_way():
    table = opened(KollierTable, "position")
    click(table, "copy start")
    fill(table, {"emerald in the lot": 1})
    click(table, "tab Cash, round and price")
    fill(table, {"auction": "bidding", "price": 18_000, "high bidder": 1})
    click(table, "begin")
    assert table.game.state.to_move == 2
    assert table.game.state.legal_moves() == ("bid 19000", "bid 20000", "pass")


@pytest.mark.slow
def test_a_black_friday_position_gives_its_odds():
    table = opened(GoldTable, "position")
    click(table, "copy start")
    fill(table, {"price of red": 22, "red of seat 1": 3, "black_in_bag": 4, "silver_price": 30})
    fill(table, {f"{colour} in bag": 1 for colour in goldgame.COLOURS})
    click(table, "tab More")
    fill(table, {"level": 0})
    assert "This position adds up" in text(table)
    click(table, "tab Cash and round")
    fill(table, {"cash of seat 1": 50, "round": 3, "to move": 1})
    click(table, "begin")
    view = table.game.state.view(1)
    assert (view.turn, view.shares["red"], view.silver_price, view.bag_size) == (7, 3, 30, 9)
    # Level 0 draws 5 of 9 cases, 4 of them black: 1 - (1 + 4 * 5) / 126 = 83 %.
    assert "Crash risk 83 %" in text(table)
    click(table, "play buy red")
    assert table.game.state.cash[1] == 28


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        (KollierTable, {"jade of seat 0": 4, "jade of seat 1": 3}, "6 of jade, but this has 7"),
        (KollierTable, {"jade in the deck": 1, "jade in the bank": 1}, "but this has 2"),
        (KollierTable, {"ruby of seat 0": 1}, "only with the second deck"),
        (KollierTable, {"jade in the lot": 10**12}, "no lot has"),
        (KollierTable, {"opal of seat 2": "<b>two"}, "opal of seat 2 must be a whole number"),
        (GoldTable, {"price of red": 9}, "red cannot cost 9"),
        (GoldTable, {"price of red": 22, "row of red": 0}, "cannot cost 22 in row 0"),
        (GoldTable, {"price of red": ""}, "Type a whole number for price of red"),
        (GoldTable, {"blue in bag": 40}, "40 in bag"),
        (GoldTable, {"blue in bag": -1}, "blue in bag must be 0 or more"),
        (GoldTable, {"black_in_bag": 12}, "15 of black, but this has 18"),
    ],
)
def test_an_impossible_position_is_named_and_stays_as_typed(kind, fields, reason):
    table = opened(kind, "position")
    game = table.game
    click(table, "copy start")
    fill(table, fields)
    assert reason in text(part(table, "editor"))
    click(table, "begin")
    click(table, "toggle position")
    click(table, "toggle position")
    click(table, "copy game")
    click(part(table, "editor"), "answer no")
    assert table.game is game
    assert {key: field(table, key)["value"] for key in fields} == {
        key: str(value) for key, value in fields.items()
    }


@pytest.mark.slow
@TABLES
def test_every_position_that_an_editor_copies_comes_back_the_same(engine, kind):
    def facts(state):
        """Those that the player to move knows."""
        facts = state.facts()
        if engine is kolliergame:
            return facts | {"lot": sorted(facts["lot"])}
        held = [sum(hand.values()) for hand in facts["shares"]], facts["shares"][state.to_move]
        return facts | {"shares": held, "bag": sum(facts["bag"].values())}

    def is_between_turns(state):
        view = state.view(None)
        if engine is kolliergame:
            return view.phase in ("format", "bidding", "offer")
        return view.phase == "turn" and not (view.subsidised or view.special)

    for players in (engine.rules.PLAYERS[0], engine.rules.PLAYERS[-1]):
        game = bot_game(engine, players, 3)
        for state in random.Random(0).sample(list(filter(is_between_turns, game.states)), 4):
            bots = dict.fromkeys(set(range(players)) - {state.to_move}, print)
            table = kind(Game(state, game.players), bots=bots)
            click(table, "toggle position")
            click(table, "begin")
            assert facts(table.game.states[0]) == facts(state)


@TABLES
def test_any_number_of_players_can_be_set_up(engine, kind):
    table = opened(kind, "position")
    click(table, "copy start")
    for players in (engine.rules.PLAYERS[-1], engine.rules.PLAYERS[0]):
        fill(table, {"players": players})
        assert "This position adds up" in text(table)
    click(table, "company ", "people")
    click(table, "begin")
    assert table.game.seats == ("person",) * players


@pytest.mark.slow
@TABLES
def test_the_game_waits_behind_an_editor_and_is_left_only_on_request(engine, kind):
    game = played(engine, 5)
    table = kind(game, bots=dict.fromkeys(range(3), engine.bots.heuristic_bot))
    assert automatic(table) == "next"
    for page in ("rules", "steps", "position"):
        click(table, f"toggle {page}")
        assert not automatic(table)
    click(table, "begin")
    assert (table.game, "This game is not finished" in text(part(table, "editor"))) == (game, True)
    click(part(table, "editor"), "answer yes")
    assert table.game is not game


@pytest.mark.slow
def test_the_editor_gives_away_no_secret_shares():
    def typed(rivals):
        start = goldgame.set_up(3, shares=[["blue"], *rivals], market={"red": 5})
        table = GoldTable(Game(start, ["A", "B", "C"]), bots=dict.fromkeys([1, 2], print))
        click(table, "toggle position")
        return part(table, "editor").html

    assert typed([["red"] * 3, ["green"] * 3]) == typed([["green"] * 3, ["yellow"] * 3])
    assert "made up" in typed([[], []])


def test_the_editor_opens_on_the_game_once_play_has_moved_on():
    table = opened(KollierTable, "position")
    click(table, "copy start")
    fill(table, {"emerald in the lot": 1})
    click(table, "begin")
    for move in ("open 1000", "pass", "pass"):  # Ada gets the emerald
        table.game.play(move)
    click(table, "toggle position")
    assert field(table, "emerald of seat 0")["value"] == "1"

    fill(table, {"jade of seat 2": 3})  # typed and never played, so the editor asks
    click(table, "toggle position")
    table.game.play("falling")
    click(table, "toggle position")
    assert field(table, "jade of seat 2")["value"] == "3"
    click(part(table, "editor"), "answer yes")
    assert field(table, "jade of seat 2")["value"] == ""


@pytest.mark.parametrize(
    ("kind", "start", "rule"),
    [
        (KollierTable, kolliergame.set_up(3, round=5, lot=["emerald"]), "commission_percent"),
        (GoldTable, goldgame.set_up(3, turn=12, cash=[50, 0, 7]), "interest_percent"),
    ],
)
def test_the_game_is_copied_under_new_house_rules(kind, start, rule):
    table = opened(kind, "rules", Game(start, ["A", "B", "C"]))
    if kind is GoldTable:
        click(table, "tab Silver and money")
    fill(table, {rule: 25})
    click(table, "adopt")
    click(table, "toggle position")
    click(table, "copy game")
    click(table, "begin")
    assert getattr(table.game.rules, rule) == 25
    facts = ("cash", "round", "lot") if kind is KollierTable else ("cash", "turn")
    assert [table.game.state.facts()[f] for f in facts] == [start.facts()[f] for f in facts]


# House rules


@pytest.mark.parametrize("name", ["हीरा", "पन्ना", "ทับทิม", "فیروزه\u200cای", "İnci"])
def test_a_gem_can_be_named_in_any_script(name):
    table = opened(KollierTable, "rules")
    click(table, "tab Gems")
    fill(table, {"name of gem 0": name})
    click(table, "write ", "gems")
    click(table, "adopt")
    control(table, "Start a new game").click()
    assert table.game.rules.gems[0].name == name.lower()
    assert kolliergame.Rules.from_toml("gems.toml") == table.game.rules
    played(kolliergame, rules=table.game.rules).save("game.json")
    assert f"reveal {name.lower()}" in kolliergame.load("game.json").moves


@pytest.mark.parametrize("name", ["", "\u093e", "a  b", "a-", "a1", "<b>", "a\n", "Cash"])
def test_a_gem_s_name_is_still_made_of_words(name):
    with pytest.raises(ValueError, match="made of letters"):
        kolliergame.Rules(gems=[(name, 1000, 9)], set_aside=[])


@pytest.mark.parametrize(
    ("kind", "rules"),
    [
        (KollierTable, kolliergame.Rules()),
        (KollierTable, kolliergame.Rules(gems=[("blue john", 3000, 9)], set_aside=[], money=0)),
        (GoldTable, goldgame.Rules()),
        (
            GoldTable,
            goldgame.Rules(
                grid=[[1, 2]], start_cell=(0, 1), levels=[(0, 0, 1, 1, 2)], movement={0: ""}
            ),
        ),
    ],
)
def test_rules_come_back_the_same_from_the_editor_and_can_be_set_up(kind, rules):
    table = opened(kind, "rules")
    upload(part(table, "editor"), "mine.toml", rules.to_toml().encode())
    click(table, "adopt")
    click(table, "toggle position")
    click(table, "begin")
    assert table.game.rules == rules


@pytest.mark.slow
def test_an_owner_types_in_a_board_once():
    table = opened(GoldTable, "rules")
    fill(table, {"row 0, column 3": 9, "columns": 8})
    assert "Type a whole number for row 0, column 7" in text(table)
    assert "write " not in actions(table)
    fill(table, {"columns": 7})
    click(table, "tab Levels")
    fill(table, {f"{name} of level 9": "" for name in goldgame.Rules.levels[0]._fields})
    click(table, "tab Silver and money")
    fill(table, {"silver_track": "$20, 50 100", "special_actions": "no"})
    click(table, "write ", "board")

    standard = goldgame.Rules()
    grid = [(4, 5, 6, 9, 8, 10, 12), *standard.grid[1:]]
    mine = goldgame.Rules(
        grid=grid, levels=standard.levels[:9], silver_track=[20, 50, 100], special_actions=False
    )
    table = opened(GoldTable, "rules")
    click(table, "read ", "board")
    assert "Loaded house rules for grid, silver_track, levels and special_actions." in text(table)
    click(table, "adopt")
    control(table, "Start beside a real board").click()
    assert table.game.rules == goldgame.Rules.from_toml("board.toml") == mine


def test_the_variants_apply_to_the_next_game_and_not_to_this_one():
    game = played(kolliergame, 5)
    table = opened(KollierTable, "rules", game)
    fill(table, {"open_needs_cash": "yes", "preempt_below_base_only": "yes"})
    click(table, "adopt")
    assert (table.game, game.rules) == (game, kolliergame.Rules())
    assert "open_needs_cash and preempt_below_base_only" in " ".join(
        str(getattr(shown, "value", "")) for shown in on_show(part(table, "seating"))
    )
    control(table, "Start a new game").click()
    click(table, "answer yes")
    assert table.game.rules == kolliergame.Rules(open_needs_cash=True, preempt_below_base_only=True)


def test_no_click_or_bad_file_loses_typed_rules_or_a_file(folder):
    (folder / "old.toml").write_text("monee = 1000")
    table = opened(KollierTable, "rules")
    fill(table, {"money": 90_000})
    click(table, "read ", "old")
    assert "Did you mean money?" in text(table)
    (folder / "blank.toml").write_bytes(b"\xef\xbb\xbf\r\n")
    click(table, "read ", "blank")
    assert "blank.toml: it is empty" in text(table)
    click(table, "read ", "none")
    assert "There is no file called none.toml" in text(table)
    for action, name in (("standard", ""), ("write ", "old")):
        click(table, action, name)
        click(part(table, "editor"), "answer no")
    assert field(table, "money")["value"] == "90000"
    assert (folder / "old.toml").read_text() == "monee = 1000"


# Beside a real board


def enter(table, moves):
    """Enter what happened on the real board. The table makes the forced moves."""
    for move in moves:
        draw = f"enter {move}" if table.game.state.is_chance else None
        click(part(table, "moves"), automatic(table) or draw or f"play {move}")
        assert table.game.moves[-1] == move


def beside(kind):
    table = kind()
    on_page(table)
    control(table, "Start beside a real board").click()
    return table


def test_kollier_waits_for_each_card_and_shows_its_chance():
    table = beside(KollierTable)
    assert "quartz 21 %" in text(part(table, "moves"))  # 7 of 34
    assert "enter reveal ruby" not in actions(table)  # it is set aside
    enter(table, ["reveal quartz", "reveal emerald", "falling", "buy", "sell"])
    assert table.game.state.cash == (24_000, 13_000, 20_000)
    click(table, "undo")
    assert table.game.moves[-1] == "buy"


def test_an_entry_that_comes_too_late_is_named_and_not_played():
    table = beside(KollierTable)
    moves = part(table, "moves")
    for gem in ("quartz", "emerald", "jade"):  # the emerald completes the lot
        moves.click(f"enter reveal {gem}")
    assert table.game.moves == ("reveal quartz", "reveal emerald")
    assert "“reveal jade” was not entered" in text(table)
    click(moves, "play falling")
    seen = moves.stamp
    moves.click("play pass", seen), moves.click("play buy", seen)
    assert (table.game.moves[-1], "“buy” was not entered" in text(table)) == ("pass", True)


@pytest.mark.slow
@TABLES
def test_a_game_beside_a_board_is_resumed_between_two_draws(engine, kind):
    table, draw = beside(kind), "reveal quartz" if engine is kolliergame else "draw red"
    enter(table, [draw] * 3)
    click(table, "undo")
    later = kind()
    on_page(later)
    click(later, "answer yes")
    assert (later.game.moves, later.game.seats) == ((draw,) * 2, ("person",) * 3)
    enter(later, [draw])
    for page in ("steps", "position"):
        click(later, f"toggle {page}")


@pytest.mark.slow
def test_a_whole_real_game_needs_no_secret_until_the_final_count():
    rules = goldgame.Rules(silver_track=[20, 30, 40])
    real = play_game(
        goldgame, dict.fromkeys("ABC", goldgame.bots.heuristic_bot), rules=rules, seed=2
    )
    table = GoldTable(goldgame.beside_board(real.players, rules=rules))
    for move in real.moves[15:]:  # after the secret shares
        if move.split()[0] in ("subsidy", "silver"):  # a slider chooses these
            part(table, "moves").click(f"play {move}")
        else:
            enter(table, [move])
        assert "gg-shares" not in part(table, "board").html
        assert not {"hint", "peek"} & set(actions(table))

    assert table.game.guessed
    stepper, charts = AdjustmentStepper(table), GoldCharts(table)
    assert "Lift the screens" in text(table)
    assert " win" not in all_text(table)
    assert "secret share" in text(part(table, "board"))
    transport(stepper).index = transport(stepper).length - 1
    assert "would end the game" in text(stepper) and "The bag is secret" in text(stepper)
    assert "secret share" in table.game._repr_svg_()
    assert charts.wealth.data()["shares"].isna().all()
    click(table, "count")
    assert ", not 0." in text(table)

    hands = real.states[-2].facts()["shares"]
    for seat in table.game.guessed:
        fill(table, {f"{colour} of seat {seat}": n for colour, n in hands[seat].items()}, "hold")
    click(table, "count")
    assert (table.game.state, "Place Player Score" in text(table)) == (real.state, True)
    click(table, "undo")
    assert table.game.guessed


@pytest.mark.slow
def test_a_game_that_waits_for_its_final_count_is_kept_and_resumed():
    table = GoldTable(awaiting_the_count())
    on_page(table)
    assert "Lift the screens" in text(table)
    click(table, "toggle seats")
    control(table, "Start a new game").click()
    assert "This game is not finished" in text(table)
    later = GoldTable()
    on_page(later)
    click(later, "answer yes")
    assert "Lift the screens" in text(part(later, "moves"))


@pytest.mark.slow
def test_shares_are_counted_all_or_none_and_can_be_swapped_after_loading():
    table = GoldTable(awaiting_the_count())
    fill(table, {"red of seat 0": 10, "red of seat 1": 10}, "hold")
    click(table, "count")  # of 25 red cases, 7 are in the market and 2 on the sale table
    assert ("too few red cases" in text(table), table.game.guessed) == (True, (0, 1))
    fill(table, {"red of seat 1": "", "green of seat 1": 10}, "hold")
    click(table, "count")
    assert "Debt that is still unpaid does not count." in text(part(table, "moves"))
    table.game.save("over.json")

    table = GoldTable(goldgame.load("over.json"))
    click(table, "toggle shares")
    assert [field(table, f"red of seat {seat}")["value"] for seat in (0, 1)] == ["10", ""]
    fill(table, {"red of seat 0": "", "green of seat 0": 10}, "hold")
    fill(table, {"red of seat 1": 10, "green of seat 1": ""}, "hold")
    click(table, "count")
    assert [table.game.states[-2].view(seat).shares["red"] for seat in (0, 1)] == [0, 10]
    assert "Place Player Score" in text(table)


@pytest.mark.slow
def test_any_colour_can_be_sold_from_a_position_beside_a_board():
    table = opened(GoldTable, "position")
    click(table, "copy start")
    fill(table, {f"{colour} of seat 0": "" for colour in goldgame.COLOURS[1:]})
    click(table, "company ", "beside")
    click(table, "begin")
    sales = [action for action in actions(part(table, "moves")) if action.startswith("play sell")]
    assert sales == [f"play sell {colour}" for colour in goldgame.COLOURS]
    part(table, "moves").point("play sell blue")
    assert "You will have $7." in text(part(table, "consequence"))
    enter(table, ["sell blue"])
    assert table.game.state.cash[0] == 7
