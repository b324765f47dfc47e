"""What a share is worth: its fundamental value, by backward induction."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from gems_and_gold.common import checks

MOST_MONEY = 10**9


@dataclass(frozen=True, kw_only=True)
class Asset:
    """A share that lives for `periods` periods.

    Each period people trade. Then cash earns `interest`, and every share pays the same one of the
    equally likely `dividends`. Then each share survives with the chance `survival`. One that is
    left after the last period pays `redemption`. The defaults are the usual form of the experiment
    by Smith, Suchanek and Williams (1988).

    >>> Asset(periods=3).fundamental_values()
    array([72., 48., 24.])
    >>> Asset(periods=3, dividends=[0.4, 1], interest=0.1, redemption=7).fundamental_values()
    array([7., 7., 7.])
    """

    periods: int = 15
    dividends: Sequence[float] = (0, 8, 28, 60)
    redemption: float = 0
    survival: float = 1
    interest: float = 0

    def __post_init__(self) -> None:
        dividends = np.atleast_1d(checks.numbers("dividends", self.dividends))
        if dividends.ndim > 1 or not dividends.size:
            raise checks.impossible("dividends", self.dividends, "a list of one or more amounts")
        checks.settle(
            self,
            periods=checks.whole("periods", self.periods, least=1, most=100_000),
            dividends=tuple(amount("Each of the dividends", each) for each in dividends),
            redemption=amount("redemption", self.redemption),
            survival=checks.share("survival", self.survival),
            interest=checks.share("interest", self.interest),
        )

    def fundamental_values(self) -> NDArray[np.float64]:
        """What a share is worth as each period opens, to someone who is neutral to risk.

        F(t) = (mean dividend + survival × F(t + 1)) / (1 + interest), from the last period back.
        """
        dividend, value = fmean(self.dividends), self.redemption
        values = np.empty(self.periods)
        for period in reversed(range(self.periods)):
            value = values[period] = (dividend + self.survival * value) / (1 + self.interest)
        return values


def amount(name: str, given: object) -> float:
    return checks.number(name, given, least=0, most=MOST_MONEY)
