"""Reads `custom_feedback`. Each `when` is parsed as a constraint is, and is never run."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.errors import InputError, counted, show, within
from nextprobe_solver.base.phrases import named, phrased
from nextprobe_solver.base.spelling import compose
from nextprobe_solver.base.stop import check_abandoned
from nextprobe_solver.base.values import Readers, read_list, read_table, read_text
from nextprobe_solver.feedback.custom import MAX_OUTCOMES, CustomFeedback, FeedbackTerm
from nextprobe_solver.feedback.mark_names import name_key, two_readings
from nextprobe_solver.formats.constraints import MAX_CHARACTERS, ConstraintReader
from nextprobe_solver.model.constraints import Constraint, Expression, evaluate
from nextprobe_solver.model.game import Game

MAX_TERMS = 32
"""Custom feedback has at most this many marks or counts."""
MAX_NAME_LENGTH = 24
MAX_WORK = 200_000_000
"""The statements' nodes, times the cases in which each is worked out, may come to this many."""

_VARIABLES = "position", "probe", "secret"
_SIGNS = ", ; : / | ? ' \" ( ) [ ]"
_RESERVED = re.compile(r"not|(not[_-]?)?won")


class GivenTerm(NamedTuple):
    name: str
    when: str


class GivenFeedback(NamedTuple):
    """Custom feedback as far as it can be read without its game. It has marks or counts."""

    marks: tuple[GivenTerm, ...] = ()
    counts: tuple[GivenTerm, ...] = ()


def read_given_feedback(value: object) -> GivenFeedback | tuple[()]:
    """Check the shape and the names. An empty table counts as unset, and gives ()."""
    lists = read_table(value, dict.fromkeys(GivenFeedback._fields, _read_terms))
    marks, counts = given = GivenFeedback(**lists)
    if marks and counts:
        raise InputError("give either marks or counts, not both")
    with within("marks" if marks else "counts"):
        _check_names([each.name for each in marks or counts], are_marks=bool(marks))
        for index, each in enumerate(marks[:-1] or counts):
            if not each.when:
                who = "only the last mark needs none" if marks else "each count needs one"
                problem = f'missing; {who}. Give a statement such as "probe < secret"'
                raise InputError(problem, f"[{index}].when")
    if len(marks) == 1:
        raise InputError("one mark tells nothing; give at least two", "marks")
    return given if marks or counts else ()


def _read_terms(value: object) -> tuple[GivenTerm, ...]:
    items = read_list(value, "tables, each with a name and a when")
    if len(items) > MAX_TERMS:
        raise InputError(f"there are more than {MAX_TERMS}, the limit, so too many outcomes")
    readers: Readers = {"name": _read_name, "when": partial(read_text, longest=MAX_CHARACTERS)}
    terms = []
    for index, item in enumerate(items):
        with within("", index):
            parts = read_table(item, readers)
            if "name" not in parts:
                raise InputError("missing; give a name such as G or higher", "name")
            terms.append(GivenTerm(parts["name"], parts.get("when", "").strip()))
    return tuple(terms)


def _read_name(value: object) -> str:
    name = compose(read_text(value, MAX_NAME_LENGTH).strip())
    key = name_key(name)
    # A sign at either end of a name is not in its key.
    is_whole = name_key(f"x{name}x").count(" ") == 0 and "?" not in key
    if not (key and is_whole and name.isprintable()):
        raise InputError(f"{show(value)} is not a name: visible, with no space or any of {_SIGNS}")
    if _RESERVED.fullmatch(key):
        raise InputError(f"{show(value)} could be read two ways, as rows may end in won or not-won")
    return name


def _check_names(names: Sequence[str], are_marks: bool) -> None:
    keys = [name_key(name) for name in names]
    for index, key in enumerate(keys):
        if (earlier := keys.index(key)) < index:
            problem = f"{show(names[index])} repeats {show(names[earlier])}, so it could be read"
            cure = "names must differ in more than case"
            raise InputError(f"{problem} two ways; {cure}", f"[{index}].name")
    if are_marks and (readings := two_readings(keys)):
        one, other = ([names[index] for index in each] for each in readings)
        raise InputError(
            f"{show(''.join(one))} could be read two ways, as {' '.join(one)} or as "
            f"{' '.join(other)}; rename a mark"
        )


def build_feedback(game: Game, given: GivenFeedback | None) -> CustomFeedback:
    """Work out each statement for every position and pair of symbols of the game."""
    if given is None:
        kind = named("feedback_kind")
        raise InputError(phrased("missing; as ", kind, " is custom, give its marks or its counts"))
    length = game.rules.length
    field = "marks" if given.marks else "counts"
    terms = given.marks or given.counts
    with within(field):
        _check_outcomes(given, length)
        statements = []
        for index, each in enumerate(terms):
            with within("", index), within("when"):
                statements.append(_WhenReader(game, each.when or "0 == 0").read())
        _check_work(statements, game.rules.alphabet_size)
        truths = [_truth_of(each) for each in statements]
        if given.marks:
            _check_each_gets_a_mark(game, truths)
    built = (
        FeedbackTerm(term.name, term.when and statement.text, np.packbits(truth).tobytes())
        for term, statement, truth in zip(terms, statements, truths, strict=True)
    )
    return CustomFeedback(length, game.rules.alphabet_size, **{field: tuple(built)})


def _check_outcomes(given: GivenFeedback, length: int) -> None:
    marks, counts = map(len, given)
    if (marks**length if marks else (length + 1) ** counts) > MAX_OUTCOMES:
        what = counted(marks or counts, "mark" if marks else "count")
        problem = phrased(
            f"{what} with a ",
            named("length"),
            f" of {length} have too many outcomes; the limit is {MAX_OUTCOMES:,}",
        )
        raise InputError(problem)


def _check_work(statements: Sequence[Constraint], size: int) -> None:
    work = 0
    for each in statements:
        work += each.size * size**2 * (each.length if 0 in each.expression.positions else 1)
    if work > MAX_WORK:
        raise InputError(
            f"the statements are too long to work out for every position and pair of {size} "
            "symbols; shorten those that use position"
        )


def _truth_of(statement: Constraint) -> Array:
    """Give whether it holds, by position, played symbol and hidden symbol."""
    check_abandoned()
    size = len(statement.values)
    length = statement.length
    # The positions' numbers stand after the symbols' values, as if they were further symbols.
    values = np.array([*statement.values, *range(1, length + 1)], np.int64)
    columns: Any = np.ix_(range(size, size + length), range(size), range(size))
    truth = evaluate(statement.expression, columns, values)
    return np.broadcast_to(truth == 1, (length, size, size))


def _check_each_gets_a_mark(game: Game, truths: Sequence[Array]) -> None:
    if len(unmarked := np.argwhere(~np.logical_or.reduce(truths))):
        position, played, hidden = unmarked[0]
        names = game.rules.alphabet
        raise InputError(
            f"no mark fits the probe's {names[played]} against the secret's {names[hidden]} in "
            f"position {position + 1}; leave out the last mark's when, or add a mark",
            f"[{len(truths) - 1}].when",
        )


class _WhenReader(ConstraintReader):
    """Reads a statement about one position, as a constraint on a code of its three variables."""

    _example = "probe < secret"
    _expected = ConstraintReader._expected | {"NUMBER": "a value such as probe, secret or 3"}
    _functions = ("abs", "min", "max")

    def _word(self, token: Any) -> Expression:
        if token.type == "NUMBER":
            return super()._word(token)
        if (word := token.lower()) not in _VARIABLES:
            return self._symbol(token, "probe, secret, position")
        place = _VARIABLES.index(word)
        values = (1, self._length) if word == "position" else self._values
        return Expression("position", (), place, min(values), max(values), frozenset([place]))

    def read(self) -> Constraint:
        """Read the statement. Its text keeps the alphabet's own names, but no alias."""
        statement = super().read()
        own = {self._key(name) for name in self._names}
        used = (self._text[start:end].strip("'\"") for start, end, _ in self._named)
        if all(self._key(name) in own for name in used):
            return statement
        return replace(statement, text=statement.portable_text)
