"""A table of bids made ready for a debrief: checked, and dealt into groups if it has none."""

from typing import Any

import numpy as np
import pandas as pd

from gems_and_gold.common.draws import draw

from ..numerics.array_types import Flags, Floats
from ..playable import PlayableAuction
from .ids import auction_id, canonical
from .settling import tie_breakers


def checked(bids: pd.DataFrame, play: PlayableAuction) -> pd.DataFrame:
    """A copy of ``bids`` that has every column the debrief needs."""
    bids = auction_rows(bids)
    if play.has_worth and ("worth" not in bids or bids["worth"].isna().any()):
        raise ValueError("With a common value, each row needs the true value, in a 'worth' column.")
    table = bids.reset_index(drop=True)
    table.attrs = {}
    defaults: dict[str, Any] = {
        "auction": table.get("round", 1),
        "bidder": np.arange(1, len(table) + 1),
        "value": np.nan,
    }
    if "auction" not in table and "round" in table and "group" in table:
        pairs = zip(table["round"], table["group"], strict=True)
        defaults["auction"] = [auction_id(round=round, group=group) for round, group in pairs]
    for name, default in defaults.items():
        if name not in table:
            table[name] = default
    table["bidder"] = [str(name) for name in table["bidder"]]
    for name in table.columns.intersection(["bid", "value", "worth"]):
        numbers = pd.to_numeric(table[name], errors="coerce").astype(float)
        if (wrong := table[name].notna() & ~np.isfinite(numbers)).any():
            raise ValueError(f"The {name} {table[name][wrong].iloc[0]!r} is not a finite number.")
        table[name] = numbers
    if play.has_roles and not ("role" in table and table["role"].isin(play.roles).all()):
        roles = " or ".join(map(repr, dict.fromkeys(play.roles)))
        raise ValueError(f"In this auction each row needs a 'role' column that says {roles}.")
    return table


def auction_rows(bids: pd.DataFrame) -> pd.DataFrame:
    """``bids`` without the polls, games and markets that a live room's results may hold too."""
    if not isinstance(bids, pd.DataFrame) or "bid" not in bids:
        raise ValueError("bids must be a DataFrame with a 'bid' column, as read_bids returns.")
    if "terms" in bids and "auction" in bids:
        bids = bids[bids["auction"].notna() & bids["auction"].ne("")]
    if bids.empty:
        raise ValueError("There are no bids to debrief.")
    return bids


def rounds_of(bids: pd.DataFrame) -> "pd.Series[Any]":
    """Each row's round: its own column, or what ``read_bids`` found. NaN where neither says."""
    if "round" in bids:
        return bids["round"]
    rounds = bids.attrs.get("rounds", {})
    auctions = bids["auction"] if "auction" in bids else [None] * len(bids)
    return pd.Series([rounds.get(auction) for auction in auctions], bids.index, dtype=object)


def students_of(table: pd.DataFrame) -> "pd.Series[str]":
    """Who made each bid, however the id was typed: 04410 and 4410 are one student."""
    ids = {name: name.strip() and canonical(name) for name in table["bidder"].unique()}
    return table["bidder"].map(ids)


def is_recorded(table: pd.DataFrame) -> bool:
    """Whether it comes from the live room, with the winners and prices that were announced."""
    return {"kind", "won", "paid"} <= set(table.columns)


def deal_groups(
    bids: pd.DataFrame, table: pd.DataFrame, play: PlayableAuction, seed: int
) -> Flags | None:
    """Where each "auction" is a whole class, deal it into groups, in ``table``.

    Returns which rows are left over in a smaller group, or None if nothing was dealt.
    """
    classes = table.groupby("auction", dropna=False, sort=False).indices
    is_grouped = bids.attrs.get("is_grouped", "auction" in bids or "group" in bids)
    if "kind" in table or (is_grouped and len(classes) > 1):
        return None
    if max(map(len, classes.values())) < 2 * play.seats:
        return None
    roles = table["role"].to_numpy() if play.has_roles else np.full(len(table), play.roles[0])
    # By id alone, so a round is dealt alike with or without others.
    tickets = np.array([draw(seed, "group", student) for student in students_of(table)])
    amounts, groups = table["bid"].to_numpy(), np.zeros(len(table), dtype=int)
    for rows in classes.values():
        for role in set(play.roles):
            alike = rows[roles[rows] == role]
            order = np.lexsort((amounts[alike], tickets[alike]))
            groups[alike] = np.argsort(order) // play.roles.count(role) + 1
    if len(classes) == 1:
        table["auction"] = groups
    else:
        pairs = zip(table["auction"], groups, strict=True)
        table["auction"] = [auction_id(round=whole, group=group) for whole, group in pairs]
    left_over = table.groupby("auction")["bidder"].transform("size").to_numpy() < play.seats
    return left_over & ~left_over.all()


def luck_of(table: pd.DataFrame, seed: int, *, was_dealt: bool) -> Floats:
    """Each row's luck in a tie. Whoever the live room declared the winner stays the winner.

    In groups that came with the bids, a name counts as it is spelt, as it does in the live room.
    """
    ids = students_of(table)
    if not was_dealt:
        ids = ids.where(ids.str.isdigit(), table["bidder"])
    repeat = ids.groupby([table["auction"], ids], dropna=False).cumcount()
    names = [f"{name}#{k}" if k else name for name, k in zip(ids, repeat, strict=True)]
    luck = tie_breakers(seed, table["auction"], names)
    return luck + table["won"].eq(True).to_numpy() if is_recorded(table) else luck
