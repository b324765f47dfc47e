"""The base of every widget that draws a `Game`."""

from collections.abc import Callable
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

import traitlets

from gems_and_gold import Game

from .panel import Panel

# For each game and kind of panel, the id of the newest one to follow it.
_newest: WeakKeyDictionary[Game[Any], dict[object, int]] = WeakKeyDictionary()


class GamePanel(Panel):
    """Redraws after every play or undo in its `game`, whether made by a click or in code.

    Given a table in place of a game, it also goes along when that table starts or loads another.

    Running a cell again leaves its old panel behind. So that those cost nothing, a panel that no
    page shows falls behind, and catches up when it is wanted. The newest is always drawn.
    """

    game = traitlets.Any(read_only=True)
    _ENGINE: Any  # kolliergame or goldgame
    _NEEDS_GAME: ClassVar[bool] = True

    def __init__(self, source: Any) -> None:
        """Checks `source`. The subclass calls `_follow(source)` once it has built its parts."""
        game = source.game if isinstance(source, GamePanel) else source
        is_ours = isinstance(game, Game) and isinstance(game.state, self._ENGINE.State)
        if not is_ours and (game is not None or self._NEEDS_GAME):
            raise ValueError(
                f"This widget needs a game from {self._ENGINE.__name__}.new_game() or "
                f".load(), or a table of that game, not {source!r}."
            )
        super().__init__()
        self.set_trait("game", game)
        self._unsubscribe: Callable[[], None] = lambda: None
        self._on_close.append(lambda: self._unsubscribe())
        self._is_behind = False

    def _follow(self, source: Any) -> None:
        if isinstance(source, GamePanel):
            switch = self._guarded(lambda change: self._switch_to(change["new"]))
            source.observe(switch, "game")
            self._on_close.append(lambda: source.unobserve(switch, "game"))
        self._banner.observe(self._guarded(lambda _: self._catch_up(), clears=False), "views")
        self._switch_to(self.game)

    def _switch_to(self, game: Game[Any] | None) -> None:
        self._unsubscribe()
        self.set_trait("game", game)
        if game is not None:
            _newest.setdefault(game, {})[self._kind()] = id(self)
            self._unsubscribe = game.observe(self._changed)
        self._is_behind = True
        self._catch_up()

    def _changed(self, game: Game[Any]) -> None:
        self._is_behind = True
        if self._banner.views or _newest[game][self._kind()] == id(self):
            self._guarded(self._catch_up)()

    def _kind(self) -> object:
        """Panels of one kind draw the same thing."""
        return self.__class__

    def _catch_up(self) -> None:
        with self._lock:
            if self._is_behind:
                self._is_behind = False
                self._redraw()

    def _act(self, action: str) -> None:
        self._catch_up()
        super()._act(action)

    def _redraw(self) -> None:
        raise NotImplementedError
