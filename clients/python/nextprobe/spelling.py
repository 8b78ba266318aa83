"""The one spelling of a game's name, and of a guessed dictionary's word, that a memory keeps."""

import re

from nextprobe.v1 import solver_pb2 as pb

_LETTERS = dict(enumerate("abcdefghijklmnopqrstuvwxyz"))


def game_key(name: str) -> str:
    """`Word_Guess` is `word-guess`, as it is to the service."""
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def word_of(text: object) -> str:
    """In small letters. Empty unless it is a word of the letters A to Z."""
    if not isinstance(text, str):
        return ""
    word = text.strip().casefold()
    return word if word.isascii() and word.isalpha() and len(word) == len(text.strip()) else ""


def word_played(probe: pb.Code) -> str:
    """Likewise of a probe, whose text may have separators between its letters."""
    letters = "".join(_LETTERS.get(symbol, "?") for symbol in probe.symbols)
    return word_of(letters or re.sub(r"\W", "", probe.text))
