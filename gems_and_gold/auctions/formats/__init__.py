"""One object for each auction format. To add one, subclass `Format` and list it here."""

from .all_pay import AllPay
from .first_price import Dutch, FirstPrice
from .format import Format
from .second_price import English, SecondPrice

__all__ = ["BY_NAME", "AllPay", "FirstPrice", "Format", "SecondPrice"]

BY_NAME: dict[str, Format] = {
    format.name: format for format in (English(), Dutch(), FirstPrice(), SecondPrice(), AllPay())
}
