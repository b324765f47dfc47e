"""What the two tables share: turns, bots, undo, hints, the log, and starting and saving games."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar

import ipywidgets

from gems_and_gold import Event, Game, IllegalMove
from gems_and_gold.search import Bot
from gems_and_gold.state import check_seat
from gems_and_gold.words import by_verb

from ..base.following import GamePanel
from ..base.markup import Markup, button, quiet, row, select
from ..base.narration import move_button, move_controls, sentence, spoken
from ..base.svg import Drawing, safe, tag
from .filing import Filing
from .seating import SeatingForm

_PACES = {1600: "slow", 800: "steady", 60: "fast", 0: "paused"}  # ms between automatic moves
_LOG_MOVES = 80


class Table(GamePanel):
    _PLAYERS: ClassVar[range]
    _QUESTIONS: ClassVar[Mapping[str, str]]  # by phase
    _TIPS: ClassVar[Mapping[str, str]]  # by verb

    def __init__(self, game: Game[Any] | None, bots: Mapping[int, Bot] | None) -> None:
        super().__init__(self._ENGINE.new_game(seed=1) if game is None else game)
        if game is None and bots is None:
            bots = dict.fromkeys((1, 2), self._ENGINE.bots.heuristic_bot)
        self._bots = _checked_bots({} if bots is None else bots, len(self.game.players))
        self._pace, self._drawer = 800, "seats" if game is None else ""
        self._hint: Sequence[tuple[str, float]] = ()
        self._filing = Filing(f"{self.game.state._GAME}.json", self._ENGINE.sitting.loads)

        act = self._guarded(self._act)
        self._toolbar = Markup(on_click=act, on_upload=self._guarded(self._upload))
        self._board = Markup(layout={"flex": "64 1 0"})
        self._moves = Markup(on_click=act).add_class("gg-moves")
        self._log = Markup(layout={"flex": "1 1 0", "min_height": "70px"}).add_class("gg-log")
        self._form = SeatingForm(self._PLAYERS, self._ENGINE.bots)
        self._form.fill(self.game.players, self._bots)
        self._watch(self._form.count, self._form.show_rows)
        self._on_click(self._form.start, lambda: self._act("start"))
        self._on_click(self._form.resume, lambda: self._act("resume"))
        side = ipywidgets.VBox(
            [self._moves, *self._extras(), self._log],
            layout={"flex": "36 1 0", "margin": "0 0 0 10px", "min_height": "400px"},
        )
        self._play_area = ipywidgets.HBox([self._board, side], layout={"margin": "4px 0 0"})
        self._show(self._toolbar, self._form, self._play_area)
        self._follow(self.game)

    # What each game's table supplies

    def _extras(self) -> list[ipywidgets.Widget]:
        return []

    def _tools(self) -> str:
        return ""

    def _draw_board(self) -> None:
        raise NotImplementedError

    def _offer(self, moves: Sequence[str]) -> tuple[Sequence[str], str]:
        """The legal moves that may be shown to everyone at the screen, and any further controls."""
        return moves, button("Hint", "hint")

    def _aside(self, view: Any, verbs: Collection[str]) -> str:
        """A fact that helps the player to move, given the verbs of their legal moves."""
        raise NotImplementedError

    def _is_news(self, event: Event) -> bool:
        return True

    # Acting

    def _do_play(self, move: str) -> None:
        self.game.play(move)

    def _do_next(self, _: str) -> None:
        """Make the one move that nobody has to think about: a bot's, or a forced one."""
        state = self.game.state
        if state.is_over or self._is_human_decision(state):
            return
        bot = self._bots.get(state.to_move)
        move = bot(state.view(state.to_move), self._rng()) if bot else state.legal_moves()[0]
        try:
            self.game.play(move)
        except IllegalMove as error:
            self._do_pace("0")
            self._say(f"The bot chose an illegal move. {error}")

    def _do_undo(self, _: str) -> None:
        if decisions := self._decisions_to_undo():
            if len(self._bots) == len(self.game.players):
                self._pace = 0
            self.game.undo(decisions=decisions)

    def _do_hint(self, _: str) -> None:
        state = self.game.state
        self._hint = self._ENGINE.bots.hint(state.view(state.to_move), self._rng())[:3]
        self._draw_controls()

    def _do_pace(self, milliseconds: str) -> None:
        self._pace = int(milliseconds)
        self._draw_controls()

    def _do_toggle(self, drawer: str) -> None:
        self._drawer = "" if drawer == self._drawer else drawer
        self._form.fill(self.game.players, self._bots, is_resuming=True)
        self._draw_controls()

    def _do_resume(self, _: str) -> None:
        self._bots, self._drawer = self._form.bots(len(self.game.players)), ""
        self._redraw()

    def _do_start(self, _: str) -> None:
        try:
            names, seed = self._form.names(), self._form.seed()
            game = self._ENGINE.new_game(names, seed=seed, rules=self.game.rules)
        except ValueError as error:
            self._say(str(error))
        else:
            self._bots, self._drawer = self._form.bots(len(names)), ""
            self._switch_to(game)

    def _do_save(self, name: str) -> None:
        try:
            self._say(self._filing.save(self.game, name))
        except (ValueError, OSError) as error:
            self._say(str(error))
        self._draw_controls()

    def _do_load(self, name: str) -> None:
        self._open(lambda: self._filing.load(name))

    def _upload(self, name: str, content: bytes) -> None:
        self._open(lambda: self._filing.loads(content, name))

    def _open(self, read: Callable[[], Game[Any]]) -> None:
        try:
            game = read()
        except (ValueError, OSError) as error:
            self._say(str(error))
            return
        # A saved game does not say who the bots were, so ask before anything moves.
        if game.players != self.game.players:
            self._bots = {}
        self._drawer = "seats"
        self._form.fill(game.players, self._bots, is_resuming=True)
        self._switch_to(game)
        self._say("Loaded. Check who plays each seat, then click “Back to this game”.")

    def _rng(self) -> random.Random:
        return random.Random(f"bots {self.game.seed} {len(self.game.moves)}")

    def _is_human_decision(self, state: Any) -> bool:
        is_person = state.to_move is not None and state.to_move not in self._bots
        return is_person and len(state.legal_moves()) > 1

    def _decisions_to_undo(self) -> int:
        """Back to the last human decision; with only bots at the table, back one move."""
        made = [state for state in reversed(self.game.states[:-1]) if not state.is_chance]
        if len(self._bots) == len(self.game.players):
            return min(len(made), 1)
        return next((i + 1 for i, state in enumerate(made) if self._is_human_decision(state)), 0)

    # Drawing

    def _redraw(self) -> None:
        self._hint = ()
        self._moves.stamp += 1
        self._draw_board()
        self._draw_controls()
        self._draw_log()

    def _draw_controls(self) -> None:
        is_seating = self._drawer == "seats"
        self._form.layout.display = None if is_seating else "none"
        self._play_area.layout.display = "none" if is_seating else None
        self._moves.html = "" if is_seating else self._prompt()

        def drawer(label: str, name: str) -> str:
            return button(label, f"toggle {name}", chosen=self._drawer == name)

        self._toolbar.html = row(
            drawer("Players and new game", "seats"),
            drawer("Save and load", "files"),
            button("Undo", "undo", disabled=None if self._decisions_to_undo() else ""),
            quiet("Pace"),
            select("Pace", _PACES, self._pace, data_change="pace "),
            self._tools(),
            quiet(f"Seed {self.game.seed}"),
        ) + (self._filing.html(self.game) if self._drawer == "files" else "")

    def _prompt(self) -> str:
        state = self.game.state
        if state.is_over:
            return tag("div", tag("b", safe(self.game.events()[-1][-1].text)), class_="gg-prompt")
        name = tag("b", safe(self.game.players[state.to_move]))
        if not self._is_human_decision(state):
            only = f"has one move: {safe(spoken(state.legal_moves()[0]))}."
            status = "is a bot, and moves next." if state.to_move in self._bots else only
            go = button("Next move", "next", data_auto=self._pace or None)
            return tag("div", f"{name} {status}", class_="gg-prompt") + row(go)

        moves, further = self._offer(state.legal_moves())
        view = state.view(None)
        aside = quiet(self._aside(view, by_verb(state.legal_moves())))
        controls = [
            tag("span", html, class_="gg-row", title=self._TIPS.get(verb))
            for verb, html in move_controls(moves, "play").items()
        ]
        hints = [
            move_button(move, "play", f"{spoken(move)} · {rate * 100:.0f} %")
            for move, rate in self._hint
        ]
        return (
            tag("div", f"{name}, {self._QUESTIONS[view.phase]} {aside}", class_="gg-prompt")
            + row(*controls, further)
            + (row(quiet("Estimated win rates:"), *hints) if hints else "")
        )

    def _draw_log(self) -> None:
        """Newest first. What followed from the last decision is in full ink."""
        states, events = self.game.states, self.game.events()
        lines, is_latest = [], True
        for i in reversed(range(max(len(events) - _LOG_MOVES, 0), len(events))):
            look = "gg-latest" if is_latest else None
            news = filter(self._is_news, reversed(events[i]))
            lines += [tag("div", sentence(event), class_=look) for event in news]
            is_latest = is_latest and states[i].is_chance
        self._log.html = "".join(lines) or quiet("What happens is told here, newest first.")

    def _picture(self) -> Drawing:
        return self._board.drawing() or super()._picture()


def _checked_bots(bots: object, players: int) -> dict[int, Bot]:
    if not isinstance(bots, Mapping):
        raise ValueError("bots must map seats to bots, such as {1: heuristic_bot}.")
    for seat, bot in bots.items():
        check_seat(seat, players)
        if seat is None or not callable(bot):
            raise ValueError(f"The bot for seat {seat} must be a function bot(view, rng).")
    return dict(bots)
