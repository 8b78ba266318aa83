"""Finds the service's offer to allow a wrong row, so that a command can put it in its own terms."""

import re

_OFFER = re.compile(r"set lies\.max_wrong_rows to (\d+)")


def offered_wrong_rows(message: str) -> int | None:
    """Give the number of wrong rows with which a state's message offers to go on, if it does."""
    found = _OFFER.search(message)
    return int(found[1]) if found else None


def reworded(message: str, way: str = "give --max-wrong-rows {}") -> str:
    """Say how the offer is taken. Any braces in `way` stand for the number of wrong rows."""
    return _OFFER.sub(lambda found: way.format(found[1]), message)
