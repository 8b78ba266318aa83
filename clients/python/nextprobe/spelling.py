"""These functions normalise game names and words to the spelling that a memory stores."""

import re

from nextprobe.v1 import solver_pb2 as pb

_LETTERS = dict(enumerate("abcdefghijklmnopqrstuvwxyz"))
_LONGEST_ROW = 8192
_NO_PART_OF_PROBE = re.compile(
    r"^\W*(?:row|guess|probe|turn|try)\s*#?\d+(?:[.):](?!\d)|\s(?=\w+\W+\w{4}))"
    r"|:\w{1,20}_square:|:question:",
    re.I,
)
_KEY_OF_PROBE = re.compile(
    r'"(?:probe|guess|word|code|symbols)"\s*:(?:\s*\{\s*"text")?|^\W*text"(?=[^,]*$)', re.I
)


def game_key(name: str) -> str:
    """Normalise a game's name as the service does, so that `Word_Guess` becomes `word-guess`."""
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def word_of(text: object) -> str:
    """Return a word of the letters A to Z in lower case, and an empty string for anything else."""
    if not isinstance(text, str):
        return ""
    word = text.strip().casefold()
    return word if word.isascii() and word.isalpha() and len(word) == len(text.strip()) else ""


def word_played(row: pb.Row, length: int) -> str:
    """Return the word that a row plays, ignoring separators, or else an empty string.

    Only the service reads a row's text. In any text that it accepts, the probe has the first
    letters apart from a row's label and the names of emoji, or else follows its key in JSON.
    """
    letters = "".join(_LETTERS.get(symbol, "?") for symbol in row.probe.symbols)
    if not row.text:
        return word_of(letters or re.sub(r"\W", "", row.probe.text))
    text = _NO_PART_OF_PROBE.sub(" ", row.text[:_LONGEST_ROW])
    if "{" in text:
        text = text[named.end() :] if (named := _KEY_OF_PROBE.search(text)) else ""
    found = re.match(rf"[\W\d]*+(\w(?:\W*+\w){{{length - 1}}})(?!\w)", text)
    return word_of(re.sub(r"\W", "", found[1])) if found else ""
