"""Writes the last step of a game of words, which is the only one that appeals to the list."""

from collections.abc import Sequence

import numpy as np

from nextprobe_solver.base.codes import Codes, as_code
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.letters.notes import Notes
from nextprobe_solver.questions.letters.places import still_to_place
from nextprobe_solver.questions.wording import joined, name_clues
from nextprobe_solver.words.offensive import are_offensive

_MOST_NAMED = 8


def last_reason(
    notebook: Notebook,
    notes: Notes,
    unplaced: Sequence[int],
    used: Sequence[int],
    candidates: Codes,
) -> str:
    """Sum up the letters, and say which words fit them and the rows and constraints in `used`."""
    known = _known_letters(notes, unplaced)
    clues = ["all that"] if known or _has_steps(notes) else []
    clues += [name_clues(notebook, used)] if used else []
    verdict = _verdict(notebook, notes, candidates, f" {' and '.join(clues)}" if clues else "")
    return f"{known} {verdict}".lstrip()


def _has_steps(notes: Notes) -> bool:
    return any(len(symbols) < len(notes.symbols) for symbols in notes.left)


def _known_letters(notes: Notes, unplaced: Sequence[int]) -> str:
    phrasing = notes.phrasing
    if any(notes.settled):
        pattern = " ".join(phrasing.name(*own) if len(own) == 1 else "_" for own in notes.left)
        more = f", with {still_to_place(notes, unplaced)} still to place" if unplaced else ""
        return f"So far {phrasing.word} is {pattern}{more}."
    return f"So far {phrasing.word} has {still_to_place(notes, unplaced)}." if unplaced else ""


def _verdict(notebook: Notebook, notes: Notes, candidates: Codes, clues: str) -> str:
    """Say which words fit. Where there are many, only their symbols are left in each place."""
    among = f"Of the {_kind(notebook)}"
    count = len(candidates)
    named = _worth_naming(notebook, candidates)
    if len(named) == count <= _MOST_NAMED:
        return f"{among}, only {_texts(notebook, named)} {'fit' if count > 1 else 'fits'}{clues}."
    how_many = f"{count:,}"
    classes = notebook.rules.words and notebook.rules.words.classes
    if classes and (plausible := int(classes.are_plausible(candidates).sum())):
        how_many = f"{plausible:,} plausible and {count - plausible:,} more"
    some = f", such as {_texts(notebook, named[:3])}" if len(named) else ""
    rest = f"Each place must hold a {notes.phrasing.letter} that one of them has there."
    return f"{among}, {how_many} {'fit' if count > 1 else 'fits'}{clues}{some}. {rest}"


def _kind(notebook: Notebook) -> str:
    if noun := notebook.game.secret_noun:
        return f"{noun.removeprefix('a ')}s"
    return "words in the dictionary" if notebook.rules.guesses_words else "listed words"


def _worth_naming(notebook: Notebook, candidates: Codes) -> Codes:
    """Give the candidates that are not offensive, the likeliest first."""
    rules = notebook.rules
    named = candidates[~are_offensive(rules, candidates)]
    weights = rules.weights_of(named)
    return named if weights is None else named[np.argsort(-weights, kind="stable")]


def _texts(notebook: Notebook, codes: Codes) -> str:
    return joined((notebook.game.text(as_code(code)) for code in codes), "and")
