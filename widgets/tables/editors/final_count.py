"""The end of Black Friday beside a real board, when the screens come down."""

from gems_and_gold.common.svg import tag
from gems_and_gold.common.words import plural
from goldgame import COLOURS, StandInGame

from ...base.markup import button, quiet, row
from .form import Form, matrix
from .gold_position import CASES
from .position import seat_heading

QUESTION = "The game is over. Lift the screens: which shares does each player hold?"


class FinalShares(Form):
    def __init__(self, game: object) -> None:
        """It starts with any shares that the game was told before it was saved."""
        super().__init__("hold")
        if isinstance(game, StandInGame):
            for seat, shares in game.shown_shares.items():
                self.typed |= {_key(seat, c): str(count) for c, count in shares.items() if count}

    def count_up(self, game: StandInGame) -> None:
        """Raises `ValueError`, and changes nothing, if the shares do not fit what was entered."""
        game.show_shares(
            {seat: {c: self.count(_key(seat, c)) for c in COLOURS} for seat in self._asked(game)}
        )

    def html(self, game: StandInGame) -> str:
        held = game.states[-2].view(None).share_counts
        rows = (
            (
                seat_heading(seat, game.players[seat]),
                *(self.field(_key(seat, colour), 2) for colour in COLOURS),
                quiet(plural(held[seat], "share")),
            )
            for seat in self._asked(game)
        )
        return (
            tag("div", QUESTION, class_="gg-prompt")
            + matrix(CASES, rows)
            + row(button("Make the final count", "count", kind="primary", data_once=""))
        )

    def _asked(self, game: StandInGame) -> list[int]:
        return sorted({*game.guessed, *game.shown_shares})


def _key(seat: int, colour: str) -> str:
    return f"{colour} of seat {seat}"
