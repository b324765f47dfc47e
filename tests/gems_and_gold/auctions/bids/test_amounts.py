import pytest
from hypothesis import given
from hypothesis import strategies as st

from gems_and_gold.common.amounts import parse_amount

READABLE = {
    "12": 12, "12.5": 12.5, "12,5": 12.5, ",5": 0.5, "0,125": 0.125, "1234.567": 1234.567,
    "$1,200.50": 1200.5, "1.200,50 €": 1200.5, "1 200,50": 1200.5, "1\u202f200": 1200,
    "CHF 1’200.–": 1200, "12,- EUR": 12, "US$ 7": 7, "1,234,567": 1234567, "1.234.567": 1234567,
    "1,23,456": 123456, "1.5e3": 1500, "1,234E+05": 123400, "−4": -4, "-$4": -4, "(4)": -4,
    "１２": 12, "40 points": 40,
}  # fmt: skip


@pytest.mark.parametrize(("text", "number"), READABLE.items())
def test_an_amount_with_one_meaning_is_read_whatever_the_decimal_mark(text, number):
    amount = parse_amount(text)
    assert not amount.is_ambiguous
    assert amount.number(".") == amount.number(",") == number


@pytest.mark.parametrize(
    "text",
    [
        "",
        "nan",
        "inf",
        "1e999",
        "10-20",
        "1 2",
        "50%",
        "2026-03-02",
        "1.2.3",
        "about 5",
        "10²",
        "5½",
    ],
)
def test_other_text_is_no_amount(text):
    assert parse_amount(text).number() is None


def test_three_digits_after_one_mark_are_ambiguous():
    amount = parse_amount("1,234")
    assert amount.is_ambiguous
    assert (amount.number("."), amount.number(",")) == (1234, 1.234)


@given(st.integers(0, 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_money_survives_every_national_spelling(cents, marks):
    text = f"{cents // 100:,}.{cents % 100:02}".translate(str.maketrans(",.", marks))
    assert parse_amount(text).number() == cents / 100
