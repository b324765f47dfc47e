"""Win rates from a tournament, with confidence intervals that respect the shared deals."""

import math
from numbers import Real
from typing import TYPE_CHECKING

from gems_and_gold.common.checks import check_keys, impossible
from gems_and_gold.common.words import listed

if TYPE_CHECKING:
    import pandas as pd


def win_rates(
    results: "pd.DataFrame", *, by: str = "bot", confidence: float = 0.95
) -> "pd.DataFrame":
    """For each bot, or each value of the column `by`: `games`, `win_rate`, the ends `low` and
    `high` of its confidence interval, and `mean_score`.
    """
    import pandas as pd

    if not isinstance(results, pd.DataFrame):
        raise impossible("results", results, "the DataFrame that tournament() returns")
    if missing := [name for name in ("deal", "win", "score") if name not in results]:
        raise ValueError(f"results lacks {listed(missing)}: pass what tournament() returns.")
    check_keys("results", [by], list(map(str, results.columns)))
    if results.empty:
        raise ValueError("results holds no games.")
    if not isinstance(confidence, Real) or not 0 < confidence < 1:
        raise impossible("confidence", confidence, "between 0 and 1, like 0.95")

    rows = {
        name: (len(own), own["win"].mean(), *_interval(own, confidence), own["score"].mean())
        for name, own in results.groupby(by, sort=False)
    }
    columns = ["games", "win_rate", "low", "high", "mean_score"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis(by)


def _interval(own: "pd.DataFrame", confidence: float) -> tuple[float, float]:
    """Wilson's score interval, for as many independent games as would give the same variance.

    Games of one deal share their luck, so the variance is taken between deals. It includes one
    imaginary deal of pure luck, so that a few deals that happen to agree prove little.
    """
    from scipy import stats

    by_deal = own.groupby("deal")["win"]
    deals, rate = by_deal.ngroups, float(own["win"].mean())
    if deals < 2:
        return 0.0, 1.0
    surprises = (by_deal.sum() - rate * by_deal.size()) / by_deal.size().mean()
    luck = rate * (1 - rate)
    variance = (float((surprises**2).sum()) + luck) / (deals * (deals - 1))
    n = luck / variance if luck else deals

    t = float(stats.t.ppf((1 + confidence) / 2, deals - 1))
    centre = (rate + t**2 / (2 * n)) / (1 + t**2 / n)
    half = t * math.sqrt(luck / n + t**2 / (4 * n**2)) / (1 + t**2 / n)
    return max(min(centre - half, rate), 0.0), min(max(centre + half, rate), 1.0)
