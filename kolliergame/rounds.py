"""How a round begins and ends: the lot, and who gets it."""

from gems_and_gold.counts import added, merged, replaced
from gems_and_gold.words import dollars, listed

from .necklace import necklace_value
from .position import Position


def reveal(p: Position, name: str) -> None:
    gem = p.rules._names.index(name)
    p.deck = added(p.deck, gem, -1)
    p.lot += (gem,)
    if p.story:
        value, threshold = p.lot_value(), dict(p.rules.lot_threshold)[p.players]
        verdict = "which reaches" if value >= threshold else "still short of"
        text = (
            f"The next card is {name}. The lot's base value is {dollars(value)}, "
            f"{verdict} the {dollars(threshold)} that a lot needs."
        )
        rule = "lot" if p.players == 3 else "lot threshold"
        p.tell("reveal", rule, text, gems=("deck", "lot", (name,)), base_value=value)
    fill_lot(p)


def fill_lot(p: Position) -> None:
    """Ask for another card, or start the auction."""
    if p.lot_value() < dict(p.rules.lot_threshold)[p.players]:
        if not any(p.deck) and not p.second_deck:
            make_second_deck(p)
        if any(p.deck):
            p.phase, p.to_move = "reveal", None
            return
        if p.story:
            p.tell("short lot", "short lot", "No card is left, so the lot is auctioned as it is.")
    p.phase, p.to_move = "format", p.auctioneer


def make_second_deck(p: Position) -> None:
    p.deck, p.second_deck = merged(p.set_aside, p.bank_gems), True
    p.set_aside = p.bank_gems = p.no_gems()
    if p.story:
        text = (
            "The deck is empty. The gems set aside and those paid to the bank make a second "
            f"deck of {sum(p.deck)}."
        )
        p.tell("second deck", "second deck", text, cards=sum(p.deck))


def award_lot(p: Position, buyer: int, commission: int | str = 0) -> None:
    """`commission` is what the auctioneer earned, in dollars or as a gem's name."""
    before = hand = p.gems[buyer]
    for gem in p.lot:
        hand = added(hand, gem)
    names, base_value = p.lot_names(), p.lot_value()
    p.gems, p.lot, p.buyer = replaced(p.gems, buyer, hand), (), buyer
    if p.story:
        old, new = necklace_value(before, p.rules), necklace_value(hand, p.rules)
        effect = f"their necklace goes from {dollars(old)} to {dollars(new)}"
        if new == old:
            effect = f"their necklace stays at {dollars(new)}" if new else "no necklace yet"
        p.tell(
            "sold",
            "lot awarded",
            f"{p.name(buyer)} takes the lot of {listed(names)}: {effect}.",
            seat=buyer,
            gems=("lot", buyer, names),
            round=p.round,
            auctioneer=p.auctioneer,
            format=p.format,
            base_value=base_value,
            price=p.price,
            commission=commission,
        )
    next_round(p, buyer)


def next_round(p: Position, buyer: int) -> None:
    p.format, p.price, p.buyer, p.passed = None, 0, None, ()
    if not any(p.deck) and (p.second_deck or not any(merged(p.set_aside, p.bank_gems))):
        end_game(p)
        return
    p.round += 1
    p.auctioneer = buyer if p.rules.buyer_auctions_next else p.left_of(p.auctioneer)
    p.phase, p.to_move = "reveal", None
    if p.story:
        text = f"Round {p.round} begins, with {p.name(p.auctioneer)} as the auctioneer."
        p.tell("round", "next auctioneer", text, seat=p.auctioneer, round=p.round)
    fill_lot(p)


def end_game(p: Position) -> None:
    p.phase, p.to_move = "over", None
    if p.story:
        p.tell_winners("The cards have run out.", "a necklace of " + dollars(max(p.scores())))
