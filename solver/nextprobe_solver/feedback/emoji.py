"""Turns the names by which chats write coloured squares and pegs back into their characters."""

import re
import unicodedata
from contextlib import suppress

_NAME = re.compile(r":([a-z_]{1,20}_(?:square|circle)|question):", re.IGNORECASE | re.ASCII)
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f]")


def plain_emoji(text: str) -> str:
    """Replace each name, such as `:green_square:`, and drop the variation selectors."""
    return _VARIATION_SELECTORS.sub("", _NAME.sub(_character, text))


def _character(found: re.Match[str]) -> str:
    """Give the character that a name stands for, or the name itself if it is unknown.

    Slack uses the names of Unicode, and Discord leaves out their first word, "large".
    """
    name = found[1].replace("_", " ").lower()
    for full in name, f"large {name}", f"black {name} mark ornament":
        with suppress(KeyError):
            return unicodedata.lookup(full)
    return found[0]
