"""No click loses a game, and a game keeps its seats."""

from collections import Counter

import pytest

import goldgame
import kolliergame
from gems_and_gold import Game
from tests.playing import played
from tests.widgets.on_screen import (
    actions,
    all_text,
    automatic,
    click,
    control,
    elements,
    on_page,
    options,
    text,
)
from widgets import GoldTable, KollierTable

FOLDER, KEPT = ".recent-games", 10


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def shown(table):
    on_page(table)
    return table


def load(name):
    table = GoldTable()
    click(table, "toggle files")
    click(table, "load ", name)
    return table


def shows_shares(table):
    return any(e.get("class") == "gg-shares" for e in elements(table))


def test_before_a_game_there_is_nothing_to_save_or_go_back_to():
    table = KollierTable()
    click(table, "toggle files")
    assert ("save " in actions(table), "Download" in text(table)) == (False, False)
    assert not control(table, "Back to this game")


def test_a_new_game_asks_first_and_the_old_one_can_be_opened_again():
    old = played(kolliergame, 5)
    table = shown(KollierTable(old))
    click(table, "toggle seats")
    control(table, "Start a new game").click()
    control(table, "Start a new game").click()
    assert (table.game, "This game is not finished" in text(table)) == (old, True)
    click(table, "answer no")
    assert table.game is old
    control(table, "Start a new game").click()
    control(table, "Name 1").value = "Zoe"
    click(table, "answer yes")
    assert table.game.players[0] == "Zoe"
    click(table, "play falling")
    click(table, "toggle files")
    (kept,) = options(table, "Recent games")
    click(table, "recent ", kept)
    click(table, "answer yes")
    assert table.game.moves == old.moves


def test_an_unfinished_game_is_offered_again_but_only_on_a_page(folder):
    bots = {2: kolliergame.bots.random_bot}
    first = shown(KollierTable(kolliergame.new_game(["Zoe", "Bo", "Cy"], seed=1), bots=bots))
    click(first, "play falling")
    click(shown(KollierTable(first.game)), "play pass")  # its cell was run again
    assert (folder / FOLDER / ".gitignore").read_text() == "*\n"
    assert "unfinished" not in all_text(KollierTable()) + text(shown(GoldTable()))
    again = shown(KollierTable())
    assert "A game was left unfinished: Round 1 · Zoe, Bo, Cy" in text(again)
    click(again, "answer yes")
    assert (again.game.moves, again.game.seats[1:]) == (first.game.moves, ("person", "random_bot"))
    assert len(list((folder / FOLDER).glob("*.json"))) == 1


def recent_games(kind=KollierTable):
    table = shown(kind())
    click(table, "toggle files")
    return list(options(table, "Recent games").values())


def test_a_finished_or_damaged_game_is_not_offered(folder):
    shown(KollierTable(played(kolliergame, 3))).game.undo()
    (path,) = (folder / FOLDER).glob("*.json")
    path.write_text('{"players": ["Ada"]}')
    assert "unfinished" not in all_text(shown(KollierTable()))
    played(kolliergame).save(path)
    assert "unfinished" not in all_text(shown(KollierTable()))


@pytest.mark.slow
def test_only_finished_games_are_cleared_out_and_each_entry_says_how_far_it_got():
    def play_one_move(game):
        click(shown(KollierTable(game)), "play open 1000")
        return game

    for seed in range(KEPT + 1):
        play_one_move(kolliergame.new_game(seed=seed))
    one_lot = kolliergame.Rules(gems={"opal": {"value": 9000, "cards": 1}}, set_aside=[])
    for seed in range(KEPT + 2):
        game = play_one_move(kolliergame.new_game(seed=seed, rules=one_lot))
        game.play("pass"), game.play("pass")
    play_one_move(Game(kolliergame.set_up(3, round=8), ["X", "Y", "Z"]))
    stages = Counter(label.split(" · ")[0] for label in recent_games())
    assert stages == {"Round 1": KEPT + 1, "Finished": KEPT, "Round 8": 1}


@pytest.mark.slow
def test_loading_one_file_again_and_again_makes_one_recent_game():
    played(goldgame, 7).save("ours.json")
    for _ in range(3):
        table = shown(GoldTable())
        click(table, "toggle files")
        click(table, "load ", "ours")
    (label,) = recent_games(GoldTable)
    assert f"Turn {table.game.state.view(None).turn + 1}" in label


def test_copies_that_bots_played_on_alike_are_one_recent_game():
    game = kolliergame.new_game(seed=1)
    game.seats = ["heuristic_bot", "person", "person"]
    game.save("ours.json")
    for _ in range(3):
        table = shown(KollierTable())
        click(table, "toggle files")
        click(table, "load ", "ours")
        click(table, automatic(table))
    assert len(recent_games()) == 1


def test_a_recent_game_is_deleted_only_on_request():
    click(shown(KollierTable(kolliergame.new_game(seed=1))), "play falling")
    table = shown(KollierTable())
    click(table, "toggle files")
    (name,) = options(table, "Recent games")
    for answer, left in (("no", 1), ("yes", 0)):
        click(table, "delete ", name)
        click(table, f"answer {answer}")
        assert len(recent_games()) == len(options(table, "Recent games")) == left


@pytest.mark.slow
@pytest.mark.parametrize("company", ["bots", "people", "beside"])
@pytest.mark.parametrize(
    ("kind", "typed"), [(KollierTable, "jade of seat 0"), (GoldTable, "black_in_bag")]
)
def test_a_typed_position_is_offered_again_before_its_first_move(kind, typed, company):
    table = shown(kind())
    click(table, "toggle position")
    click(table, f"type {typed}=", "2")
    click(table, "company ", company)
    click(table, "begin")
    again = shown(kind())  # Run All
    click(again, "answer yes")
    assert (again.game.states, again.game.seats) == (table.game.states, table.game.seats)


def test_a_deal_that_nobody_typed_or_played_is_not_kept():
    control(shown(KollierTable()), "Start a new game").click()
    shown(KollierTable(Game(kolliergame.set_up(3, round=8), ["X", "Y", "Z"])))  # its cell has it
    assert recent_games() == []


def test_a_move_that_was_undone_does_not_come_back():
    table = shown(KollierTable(kolliergame.new_game(seed=1)))
    click(table, "play falling")
    click(table, "undo")
    again = shown(KollierTable())
    click(again, "answer yes")
    assert again.game.moves == table.game.moves


def test_a_table_says_when_it_cannot_save_by_itself(folder):
    (folder / FOLDER).write_text("in the way")
    table = shown(KollierTable(kolliergame.new_game(seed=1)))
    click(table, "play falling")
    assert "not saved automatically" in text(table)
    click(table, "toggle seats")
    control(table, "Start a new game").click()
    assert "It would be lost" in text(table)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "bots"),
    [(2, {}), (["X", "Y", "Z"], {0: goldgame.bots.search_bot, 2: goldgame.bots.random_bot})],
)
def test_a_saved_game_remembers_its_seats(players, bots):
    GoldTable(goldgame.new_game(players, seed=1), bots=bots).game.save("ours.json")
    seats = ("search_bot", "person", "random_bot") if bots else ("person", "person")
    for table in (load("ours"), GoldTable(goldgame.load("ours.json"))):
        assert (table.game.seats, shows_shares(table)) == (seats, bool(bots))
        assert bool(automatic(table)) == bool(bots)


@pytest.mark.slow
@pytest.mark.parametrize(("bots", "why"), [(None, "does not say"), ({1: max}, "your own bot")])
def test_when_the_seats_are_not_known_the_form_asks_and_no_secret_shows(bots, why):
    game = goldgame.new_game(2, seed=1)
    (GoldTable(game, bots=bots).game if bots else game).save("ours.json")
    table = load("ours")
    assert (why in text(table), shows_shares(table), "next" in actions(table)) == (
        True,
        False,
        False,
    )
    assert control(table, "Who plays 2").value == ("a medium bot" if bots else "a person")


def test_going_back_keeps_edited_names_and_refuses_what_cannot_be():
    table = KollierTable(played(kolliergame, 3))
    game = table.game
    click(table, "toggle seats")
    control(table, "Name 1").value, control(table, "Players").value = "Ben", 4
    control(table, "Back to this game").click()
    assert "This game has 3 players" in text(table)
    control(table, "Players").value = 3
    control(table, "Back to this game").click()
    assert "Two players are called 'Ben'" in text(table)
    control(table, "Name 1").value = "Zoe"
    control(table, "Back to this game").click()
    assert (table.game, game.players[0], "Ada" in text(table)) == (game, "Zoe", False)
