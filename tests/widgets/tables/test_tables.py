import base64
import json
import random

import pytest
from ipywidgets.widgets.widget import _instances

import goldgame
import kolliergame
from gems_and_gold.classroom import Tables
from gems_and_gold.classroom.activity import Clock, Group, Seat
from tests.playing import both_games, played
from tests.widgets.on_screen import (
    actions,
    all_text,
    automatic,
    click,
    control,
    drawn,
    elements,
    part,
    text,
    upload,
)
from widgets import GoldCharts, GoldTable, KollierTable


def table_for(engine, game=None, **options):
    return (GoldTable if engine is goldgame else KollierTable)(game, **options)


def against_bots(engine, seed=1):
    bots = dict.fromkeys((1, 2), engine.bots.heuristic_bot)
    return table_for(engine, engine.new_game(seed=seed), bots=bots)


def offered(table):
    moves = part(table, "moves")
    sliders = [json.loads(e["data-choices"]) for e in elements(moves) if "data-choices" in e]
    slid = [action for choices in sliders for action, _ in choices]
    return {a[5:] for a in actions(moves) + slid if a.startswith("play ")}


@pytest.mark.slow
@both_games
def test_a_whole_game_offers_exactly_the_legal_moves_and_makes_no_new_models(engine):
    table, rng = against_bots(engine), random.Random(0)
    models = set(_instances)
    while not table.game.state.is_over:
        state = table.game.state
        if state.to_move == 0 and len(state.legal_moves()) > 1:
            assert offered(table) == set(state.legal_moves())
            click(
                part(table, "moves"),
                rng.choice([a for a in actions(part(table, "moves")) if a[:5] == "play "]),
            )
        else:
            assert not offered(table)
            click(part(table, "moves"), "next")
    *others, last = (table.game.players[seat] for seat in table.game.state.winners())
    assert f"{last} {'share the win' if others else 'wins'}" in text(part(table, "moves"))
    assert set(_instances) == models


@both_games
def test_a_move_in_code_shows_and_moves_no_bot_and_closing_unsubscribes(engine):
    models = set(_instances)
    table = against_bots(engine)
    game = table.game
    while game.state.to_move == 0:
        game.play(game.state.legal_moves()[-1])
    assert (game.state.to_move, "Ben is a bot" in text(table)) == (1, True)
    table.close()
    assert len(set(_instances) - models) <= 2  # the shared BokehJS carrier


def test_a_click_on_an_outdated_position_is_ignored():
    table = KollierTable(kolliergame.new_game(seed=1))
    click(table, "play falling")
    stamp = part(table, "moves").stamp
    part(table, "moves").click("play pass", stamp)
    part(table, "moves").click("play pass", stamp)
    assert table.game.moves[-2:] == ("falling", "pass")


@both_games
def test_undo_goes_back_to_the_last_human_decision(engine):
    table = against_bots(engine)
    assert "undo" not in actions(table)
    while table.game.state.to_move == 0:
        before = table.game.moves
        click(table, "play " + table.game.state.legal_moves()[-1])
    click(table, "next")
    click(table, "next")
    click(table, "undo")
    assert table.game.moves == before


def test_shares_stay_hidden_in_company_until_their_owner_asks():
    def shows_shares():
        is_drawn = any(e.get("class") == "gg-shares" for e in elements(table))
        is_drawn |= any(action.startswith("play sell") for action in actions(table))
        return is_drawn or any(move.startswith("sell") for move in offered(table))

    table = GoldTable(goldgame.new_game(seed=1))
    assert not shows_shares()
    assert "hint" not in actions(table)
    click(table, "peek")
    assert shows_shares()
    assert offered(table) == set(table.game.state.legal_moves())
    click(table, "play pass")
    click(table, "play place red")
    assert not shows_shares()
    click(table, "undo")
    assert not shows_shares()


@both_games
def test_a_hint_offers_legal_moves_until_the_position_changes(engine):
    table = against_bots(engine)
    click(table, "hint")
    assert "Estimated win rates" in text(table)
    assert offered(table) == set(table.game.state.legal_moves())
    click(table, actions(part(table, "moves"))[-1])  # the last of the hints
    assert "Estimated" not in all_text(table)


def test_a_crash_is_the_headline_until_everyone_has_had_a_turn():
    game, rng = played(goldgame, 0), random.Random(0)

    def play_until(condition):
        while not condition(game.state.view(None)):
            game.play(goldgame.bots.heuristic_bot(game.state.view(game.state.to_move), rng))

    play_until(lambda view: view.crashes)
    table, crash = GoldTable(game), game.state.view(None)
    play_until(lambda view: view.turn == crash.turn + 2)
    assert "CRASH!" in text(part(table, "board"))
    play_until(lambda view: view.turn == crash.turn + 3)
    assert game.state.view(None).adjustments == crash.adjustments
    assert "CRASH!" not in all_text(table)
    assert "Last draw: a crash" in text(part(table, "board"))
    assert f"Adjustment {crash.adjustments} was a crash" in part(table, "board").html


def test_the_table_and_the_phone_give_the_same_advice_and_news():
    game = goldgame.new_game(seed=1)
    table = GoldTable(game)
    activity = Tables(goldgame, players=3)
    seats = tuple(Seat(name, "student", k) for k, name in enumerate(game.players))
    state = activity.start(Group(0, 1, 1, seats))
    clock = Clock(0, started=True, running=True)
    phone = activity.screen(state, 0, clock)
    assert "subsidy" in phone["question"] and phone["question"] in text(table)
    move = {"type": "move", "move": "subsidy 1", "step": phone["step"]}
    click(table, "play subsidy 1")
    (_, news), *_ = activity.screen(activity.act(state, 0, move, clock), 0, clock)["news"]
    assert text(part(table, "log")).startswith(news)


def test_the_odds_can_be_switched_off():
    table = against_bots(goldgame)
    click(table, "toggle chart")
    assert "Crash risk 0 %" in text(table)  # the bag starts with no black case
    assert len(drawn(table, "fan")["x"]) == 6
    click(table, "odds")
    assert ("Crash risk" in text(table), drawn(table, "fan")["x"]) == (False, [])


@pytest.mark.slow
def test_the_form_starts_a_game_that_charts_follow_and_refuses_bad_input():
    table = GoldTable()
    charts, first = GoldCharts(table), table.game
    (
        control(table, "Players").value,
        control(table, "Name 2").value,
        control(table, "Seed").value,
    ) = 4, "Ada", "12"
    control(table, "Start a new game").click()
    assert ("Two players are called 'Ada'" in text(table), table.game) == (True, first)
    control(table, "Name 2").value, control(table, "Seed").value = "<i>Bo</i>", "x"
    control(table, "Start a new game").click()
    assert ("seed must be a whole number" in text(table), table.game) == (True, first)
    control(table, "Seed").value = "12"
    control(table, "Start a new game").click()
    assert (table.game.players, table.game.seed) == (("Ada", "<i>Bo</i>", "Cy", "Dee"), 12)
    assert (table.game.seats, charts.wealth.game) == (
        ("person", *["heuristic_bot"] * 3),
        table.game,
    )
    first.play("subsidy 1")
    assert "takes 1 subsidy" not in all_text(table)
    assert "i" not in {element["tag"] for element in elements(table)}


@both_games
def test_saving_and_loading(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = table_for(engine, played(engine, 30))
    moves, file = table.game.moves, tmp_path / "ours.json"
    file.write_text("precious")
    click(table, "toggle files")
    click(table, "save ", "ours")
    click(table, "save ", "ours")
    table.game.play(table.game.state.legal_moves()[-1])
    table.game.undo()
    assert (file.read_text(), "ours.json exists" in text(table)) == ("precious", True)
    click(table, "answer yes")
    link = next(e["href"] for e in elements(table) if "download" in e)
    assert base64.b64decode(link.partition(",")[2]) == file.read_bytes()

    table.game.undo(decisions=5)
    click(table, "load ", "missing")
    assert "no file called missing.json" in text(table)
    click(table, "save ", "no/such/folder")
    assert "folder does not exist" in text(table)
    upload(part(table, "files"), "photo.json", b"\xff\xd8")
    assert "Cannot load photo.json" in text(table)
    click(table, "load ", "ours.json")
    assert (table.game.moves != moves, "is not finished" in text(table)) == (True, True)
    click(table, "answer yes")
    assert table.game.moves == moves
    assert [path.name for path in tmp_path.iterdir()] == ["ours.json"]  # no page, so no autosave


def test_the_piece_itself_can_be_clicked_and_pointing_previews_without_moving():
    table = against_bots(goldgame)
    assert "play buy green" not in actions(part(table, "board"))  # with no cash
    part(table, "moves").point("play subsidy 1")
    assert ("→ $20" in text(part(table, "board")), table.game.state.cash[0]) == (True, 0)
    assert "$1 in interest" in text(part(table, "consequence"))
    part(table, "moves").point("")
    assert "→" not in all_text(part(table, "board"))
    click(table, "play subsidy 1")
    assert "Buy green for $7" in text(part(table, "moves"))
    click(part(table, "board"), "play buy green")
    assert table.game.state.cash[0] == 13


def test_the_standings_show_who_won_a_tie_on_cash():
    # One lot of one gem makes no necklace, so everyone ties. Ada pays $1,000 of her $20,000.
    rules = kolliergame.Rules(gems={"opal": {"value": 9000, "cards": 1}}, set_aside=[])
    table = KollierTable(kolliergame.new_game(seed=1, rules=rules))
    for move in ("open 1000", "pass", "pass"):
        click(table, f"play {move}")
    shown = text(part(table, "moves"))
    assert "Ben and Cy share the win" in shown
    assert "1 Cy a necklace of $0 $20,000 3 Ada a necklace of $0 $19,000" in shown
    assert kolliergame.sentences.TIE_BREAK in shown


def test_a_bot_that_raises_shows_in_the_table(widget_errors):
    table = KollierTable(kolliergame.new_game(seed=1), bots={0: lambda view, rng: 1 / 0})
    click(table, "next")
    assert "ZeroDivisionError" in text(table)
    assert widget_errors.pop().exc_info[0] is ZeroDivisionError


def test_a_bot_that_cheats_pauses_the_table():
    table = KollierTable(kolliergame.new_game(seed=1), bots={0: lambda view, rng: "open 99000"})
    click(table, "next")
    assert "Ada cannot open $99,000" in text(table)
    assert not automatic(table)


@pytest.mark.parametrize(
    ("game", "bots", "cause"),
    [
        (kolliergame.new_game(), None, "needs a game from goldgame"),
        (goldgame.new_state(), None, "needs a game from goldgame"),
        (None, {3: print}, "no seat 3"),
        (None, {1: "clever"}, "must be a function"),
        (None, [print], "map seats to bots"),
    ],
)
def test_a_bad_table_is_refused(game, bots, cause):
    with pytest.raises(ValueError, match=cause):
        GoldTable(game, bots=bots)
