"""Stand-ins for the secret shares and the bag, where the true ones are not known."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import gt, sub

from gems_and_gold.common.checks import impossible, whole
from gems_and_gold.common.counts import Counts, added, merged
from gems_and_gold.common.words import plural
from gems_and_gold.engine.beside_board import EnteredGame
from gems_and_gold.engine.events import Event
from gems_and_gold.engine.facts import heap
from gems_and_gold.engine.notation import by_verb, tidy
from gems_and_gold.engine.state import IllegalMove, checked, trace

from ..position import INDEX, NO_CASES
from ..rules import COLOURS
from ..sentences.events import as_a_guess
from ..state import State
from ..view import View


def stand_in(view: View, draws: Iterable[str], rng: random.Random) -> State:
    """A random state that fits the view, and whose bag allows these draws, like "draw red"."""
    needed = Counter(draws)
    for _ in range(100_000):
        state = view.sample_state(rng)
        if needed <= Counter(state.chance_counts()):
            return state
    raise ValueError("No bag that fits this view holds all of those cases.")


class StandInGame(EnteredGame[State]):
    """Black Friday beside a real board, where nobody enters their secret shares.

    The states hold a stand-in deal, which is revised whenever a sale or a draw contradicts it.
    Everything that a spectator sees is true, except a final count while any seat is `guessed`.
    """

    @property
    def guessed(self) -> tuple[int, ...]:
        """The seats whose shares are partly made up. `show_shares` settles them."""
        with self._lock:
            start, proven = self._states[0]._draft.shares, self._limits("")[0]
        unproven = (seat for seat, hand in enumerate(start) if hand != proven[seat])
        return tuple(seat for seat in unproven if seat not in self._shown)

    @property
    def shown_shares(self) -> dict[int, dict[str, int]]:
        """The shares of each seat that `show_shares` has settled."""
        with self._lock:
            hands = self._last_shares()
            return {s: dict(zip(COLOURS, hands[s], strict=True)) for s in sorted(self._shown)}

    @property
    def awaits_count(self) -> bool:
        """Whether the game has ended in a final count that is partly made up."""
        return bool(self.state.is_over and self._moves and self.guessed)

    @property
    def known_state(self) -> State:
        """The state to draw: before anybody cashes in, for as long as the game `awaits_count`."""
        if not self.awaits_count:
            return self.state
        told = trace(self._states[-2], self._moves[-1])
        boards = [self._states[-2], *(board for _, board in told)]
        return boards[[event.kind for event, _ in told].index("cash in")]

    def entries(self) -> tuple[str, ...]:
        """Every move that some deal allows now."""
        with self._lock:
            moves = (*self.state.legal_moves(), *filter(self._can_deal, self._doubtful()))
        verbs = list(by_verb(moves))

        def place(move: str) -> tuple[int, int]:  # an order that tells nothing of the stand-ins
            verb, _, name = move.partition(" ")
            return verbs.index(verb), INDEX.get(name, len(COLOURS))

        return tuple(sorted(moves, key=place))

    def state_for(self, move: str) -> State:
        """The present position, with secrets that allow `move`, which is one of `entries()`."""
        with self._lock:
            if tidy(move) in self._doubtful():
                return self._replayed(self._deal(tidy(move)))[-1]
            return super().state_for(move)

    def play(self, move: str) -> None:
        """Enter a move or a draw. Raises `IllegalMove` if no deal at all allows it."""
        with self._lock:
            if tidy(move) in self._doubtful():
                self._states, self._events = self._replayed(self._deal(tidy(move))), []
            self._push(checked(self.state, move, self.players))
        self._notify()

    def undo(self, *, decisions: int = 1) -> None:
        """Take back the last entries. With the game's end go the shares that were shown."""
        with self._lock:
            if self.state.is_over and decisions in range(1, len(self._moves) + 1):
                self._shown = frozenset()
        super().undo(decisions=decisions)

    def show_shares(self, hands: Mapping[int, Mapping[str, int] | Sequence[str]]) -> None:
        """Enter what some seats hold, or held before the final count, as in `{0: {"red": 2}}`.

        It takes all or none, so that one seat's old mistake cannot block another's correction.
        """
        if not isinstance(hands, Mapping):
            raise impossible("hands", hands, "a dict from each seat to its shares")
        with self._lock:
            dealt, first = self._states[0]._draft.shares, {}
            for seat, shares in hands.items():
                seat = whole("seat", seat, least=0, most=len(self.players) - 1)
                hand, held = heap("shares", shares, COLOURS), self._last_shares()[seat]
                if sum(hand) != sum(held):
                    have = plural(sum(held), "share")
                    raise ValueError(f"{self.players[seat]} holds {have}, not {sum(hand)}.")
                first[seat] = tuple(map(sub, merged(dealt[seat], hand), held))
            try:
                self._states, self._events = self._replayed(self._deal("", first)), []
            except IllegalMove as error:
                raise ValueError(str(error)) from None
            self._shown |= set(first)
        self._notify()

    def _last_shares(self) -> Sequence[Counts]:
        """What each seat holds, or held before the final count."""
        return self._states[-2 if self.state.is_over and self._moves else -1]._draft.shares

    def _repr_svg_(self) -> str:
        return self.known_state._repr_svg_(self.players)

    def _doubtful(self) -> list[str]:
        """The sales or draws that nothing but the stand-in deal forbids."""
        legal = self.state.legal_moves()
        verbs = [verb for verb in ("sell", "draw") if verb in by_verb(legal)]
        return [f"{verb} {c}" for verb in verbs for c in COLOURS if f"{verb} {c}" not in legal]

    def _limits(self, next_move: str) -> tuple[list[Counts], Counts]:
        """What the moves prove: the shares that each seat began with at least, and the cases of
        each colour that all the seats together can have begun with at most.
        """
        start = self._states[0]._draft
        dealt = merged(*start.shares)
        least, most = [list(NO_CASES) for _ in start.shares], list(merged(dealt, start.bag))
        if start.action == "buy":
            least[start.mover] = list(start.traded)
        for state, move in zip(self._states, (*self._moves, next_move), strict=True):
            (verb, _, name), table = move.partition(" "), state._draft
            if verb == "sell":
                seat, c = table.mover, INDEX[name]
                sold = start.shares[seat][c] - table.shares[seat][c] + 1
                least[seat][c] = max(least[seat][c], sold)
            elif verb == "draw" and name != "black":
                c = INDEX[name]
                most[c] = min(most[c], dealt[c] + table.bag[c] - 1)
        return list(map(tuple, least)), tuple(most)

    def _deal(self, move: str, shown: Mapping[int, Counts] | None = None) -> list[Counts]:
        """First hands that fit every move so far, `move`, and the shares that were shown."""
        hands, most = self._limits(move)
        before = self._states[0]._draft.shares
        known = {seat: before[seat] for seat in self._shown} | dict(shown or {})
        cannot = f"Cannot enter {repr(move) if move else 'those shares'}"
        for seat, hand in enumerate(hands):
            if sum(hand) > sum(before[seat]) or any(map(gt, hand, known.get(seat, hand))):
                why = f"what {self.players[seat]} has bought, sold and shown"
                raise IllegalMove(f"{cannot}, after {why}. Was an earlier entry wrong?")
            hands[seat] = known.get(seat, hand)
        spare = list(map(sub, most, merged(*hands)))
        pool = [colour for colour, count in enumerate(spare) for _ in range(count)]
        if min(spare) < 0 or len(pool) < sum(map(sum, before)) - sum(map(sum, hands)):
            scarce = f"{COLOURS[spare.index(min(spare))]} " if min(spare) < 0 else ""
            why = f"the game has too few {scarce}cases"
            raise IllegalMove(f"{cannot}: {why}. Was an earlier entry wrong?")
        random.Random(self.seed).shuffle(pool)
        for seat, hand in enumerate(before):
            for _ in range(sum(hand) - sum(hands[seat])):
                hands[seat] = added(hands[seat], pool.pop())
        return hands

    def _can_deal(self, move: str) -> bool:
        try:
            return bool(self._deal(move))
        except IllegalMove:
            return False

    def _replayed(self, hands: list[Counts]) -> list[State]:
        start = self._states[0]._draft
        bag = tuple(map(sub, merged(start.bag, *start.shares), merged(*hands)))
        first = State(replace(start, shares=tuple(hands), bag=bag))
        return list(accumulate(self._moves, State.play, initial=first))

    def _explain(self, index: int) -> tuple[Event, ...]:
        events = super()._explain(index)
        guessed = self.guessed if self._states[index + 1].is_over else ()
        return tuple(
            as_a_guess(event) if guessed and _rests_on(event, guessed) else event
            for event in events
        )


def _rests_on(event: Event, seats: Sequence[int]) -> bool:
    is_count = event.rule in ("final count", "debt") and event.data["seat"] in seats
    return is_count or event.kind == "end"
