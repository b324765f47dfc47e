"""Play Kollier by clicking."""

from collections.abc import Collection, Mapping

import kolliergame
from gems_and_gold import Game
from gems_and_gold.search import Bot
from gems_and_gold.words import dollars
from kolliergame.rules import PLAYERS

from ..boards.kollier import board
from .table import Table

_QUESTIONS = {
    "format": "you are the auctioneer. Open the bidding with a reserve, or let the price fall?",
    "bidding": "will you outbid the price, or pass for good?",
    "offer": "will you buy at this price, or wait for it to fall?",
    "refusal": "will you sell and earn the commission, or pre-empt and buy the lot yourself?",
    "payment": "you won the lot. Give gems, or pay what is still due in cash.",
    "commission": "take your commission in cash, or as one of the gems given.",
}
_TIPS = {
    "open": "The others may outbid your reserve. If nobody does, you buy at it.",
    "falling": "The price starts at the base value, and falls until somebody buys.",
    "preempt": "You buy at this price, and compensate the would-be buyer.",
    "give": "Gems pay at their base value, or as a necklace. There is no change.",
}


class KollierTable(Table):
    """A table for a whole game of Kollier. `bots` maps seats to bots; people play the others.

    With no game, it opens on a form that starts one. `game` is always the game being played.
    """

    _ENGINE, _PLAYERS = kolliergame, PLAYERS
    _QUESTIONS, _TIPS = _QUESTIONS, _TIPS

    def __init__(
        self, game: Game[kolliergame.State] | None = None, *, bots: Mapping[int, Bot] | None = None
    ) -> None:
        super().__init__(game, bots)

    def _aside(self, view: kolliergame.View, verbs: Collection[str]) -> str:
        if view.to_move is None or view.round < view.rules.gem_payment_from_round:
            return ""
        is_paying = view.phase == "payment"
        gems = view.given if is_paying else view.gems[view.to_move]
        worth = dollars(kolliergame.best_necklace(gems, rules=view.rules).worth)
        if is_paying:
            return f"The gems given so far are worth {worth}."
        return f"Your gems can pay {worth} of a bid." if view.phase in ("format", "bidding") else ""

    def _draw_board(self) -> None:
        self._board.draw(board(self.game.state.view(None), self.game.players), "The Kollier table")
