"""These functions normalise game names and words to the spelling that a memory stores."""

import re


def game_key(name: str) -> str:
    """Normalise a game's name as the service does, so that `Word_Guess` becomes `word-guess`."""
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def word_of(text: object) -> str:
    """Return a word of the letters A to Z in lower case, and an empty string for anything else."""
    if not isinstance(text, str):
        return ""
    word = text.strip().casefold()
    return word if word.isascii() and word.isalpha() and len(word) == len(text.strip()) else ""
