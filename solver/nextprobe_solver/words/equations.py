"""Says which rule of Nerdle's equations a text breaks."""

import re
from fractions import Fraction

_FORM = (
    (r"^[^=]*$|=.*=", "it needs exactly one equals sign"),
    (r"=(?![0-9]+$)", "its right side must be one whole number, with no sign"),
    (
        r"^(?![0-9]+([-+*/][0-9]+)*=)",
        "its left side must be numbers with one operator between each two",
    ),
    (r"^[0-9]+=", "its left side needs an operator"),
    (r"(?<![0-9])0[0-9]", "no number may have a leading zero"),
    (r"(?<![0-9])0(?!$)", "no number on its left side may be 0"),
)
"""Each pattern is found in a text that breaks its rule, if that keeps to the rules before it."""


def broken_rule(text: str) -> str | None:
    """Give the first rule that the text breaks, or None if it is an equation of the game."""
    for pattern, rule in _FORM:
        if re.search(pattern, text):
            return rule
    left, right = text.split("=")
    value = _value_of(left)
    return None if value == int(right) else f"its left side comes to {value}, not {right}"


def _value_of(side: str) -> Fraction:
    terms = list[Fraction]()
    for operator, digits in re.findall(r"([-+*/])([0-9]+)", f"+{side}"):
        if operator == "*":
            terms[-1] *= int(digits)
        elif operator == "/":
            terms[-1] /= int(digits)
        else:
            terms.append(Fraction(operator + digits))
    return sum(terms, Fraction())
