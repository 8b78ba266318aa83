"""Asserts that the rows of a played game can all be right, or that a puzzle has one answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from nextprobe_server.testing.feedback_forms import read_returned
from nextprobe_server.testing.games import read_game, shared_solver
from nextprobe_solver import Check, Feedback, Game, Notebook, Stop, Verdict
from nextprobe_solver.base.codes import Code, as_code
from nextprobe_solver.base.errors import counted, within
from nextprobe_solver.base.values import plain
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.engines.shortlist import ShortlistEngine
from nextprobe_solver.formats.notation import read_code


def assert_consistent(
    game: str | Game | None,
    rows: Iterable[str | Sequence[object]],
    *,
    constraints: Sequence[str] = (),
    possible_secrets: Iterable[str | Sequence[int] | Sequence[str]] | None = None,
    secret: str | Sequence[int] | Sequence[str] | None = None,
    board: int | None = None,
    round: int | None = None,
    rules: Mapping[str, object] | None = None,
    words: Iterable[str] | None = None,
) -> None:
    """Fail, with the explanation, unless some secret (or `secret`) is proven to give every row.

    A row is `PROBE=FEEDBACK`, or a pair of a probe and its feedback as an engine returns it.
    Several boards have a list of those, with None for a solved one. A `secret` needs its `board`.
    """
    __tracebackhide__ = True
    notebook = _read_notebook(
        read_game(game, round, rules, words), rows, constraints, possible_secrets
    )
    _valid_check(notebook, secret, board)


def assert_unique(
    game: str | Game | None,
    rows: Iterable[str | Sequence[object]] = (),
    *,
    constraints: Sequence[str] = (),
    possible_secrets: Iterable[str | Sequence[int] | Sequence[str]] | None = None,
    secret: str | Sequence[int] | Sequence[str] | None = None,
    board: int | None = None,
    round: int | None = None,
    rules: Mapping[str, object] | None = None,
    words: Iterable[str] | None = None,
) -> None:
    """Fail unless a puzzle is proven to have exactly one answer, which must be any `secret` given.

    A failure shows a second answer or the conflict. The arguments are those of `assert_consistent`.
    Without `board`, each of several boards must have one answer.
    """
    __tracebackhide__ = True
    notebook = _read_notebook(
        read_game(game, round, rules, words), rows, constraints, possible_secrets
    )
    check = _valid_check(notebook, secret, board)
    if check.unique:
        return
    if notebook.boards and not check.board:
        numbers = range(1, len(notebook.boards) + 1)
        checks = (_valid_check(notebook, None, number) for number in numbers)
        check = next((each for each in checks if not each.unique), check)
    lines = [*_ambiguity(notebook, check), *_explanation(notebook, None, check)]
    raise AssertionError("\n".join(lines))


def _read_notebook(game: Game, rows: Any, constraints: Sequence[str], possible: Any) -> Notebook:
    is_list = isinstance(rows, Iterable) and not isinstance(rows, str)
    given = _rows(game, rows.items() if isinstance(rows, Mapping) else rows) if is_list else rows
    if isinstance(possible, Iterable) and not isinstance(possible, str):
        possible = map(_as_code, possible)
    return shared_solver().catalog.notebook(
        game, given, constraints=constraints, possible_secrets=possible, lenient=True
    )


def _valid_check(notebook: Notebook, secret: object, board: int | None) -> Check:
    """Check the notebook, and fail with the explanation unless it is proven valid."""
    __tracebackhide__ = True
    with within("secret"):
        hidden = None if secret is None else read_code(notebook.game, _as_code(secret))
    check = shared_solver().check_notebook(notebook, secret=hidden, board=board)
    if check.verdict is not Verdict.VALID:
        raise AssertionError("\n".join(_explanation(notebook, hidden, check)))
    return check


def _ambiguity(notebook: Notebook, check: Check) -> Iterator[str]:
    """Say why a valid check does not prove that there is one answer."""
    game = notebook.game
    if check.unique is None or check.witness is None:
        yield "It is undecided whether the puzzle has a second answer, which is no pass."
        return
    others = (
        code for code in _answers(notebook.board(check.board or None)) if code != check.witness
    )
    both = [check.witness, *islice(others, 1)]
    yield f"The puzzle has more than one answer, such as {' and '.join(map(game.text, both))}."
    if game.dictionary and not game.rules.words:
        yield "Any string of letters counts as an answer, unless you give the game's words."


def _answers(notebook: Notebook) -> Iterator[Code]:
    """Find answers as a check does. On a large board the first two in order are far harder."""
    engine = ShortlistEngine(notebook.rules, lambda rules: choose_engine(rules, Stop()))
    yield from map(as_code, engine.candidates(notebook.clues).codes[:2])
    yield from engine.some(notebook.clues, 2).codes


def _rows(game: Game, rows: Iterable[Any]) -> Iterator[Any]:
    """Read the feedback that an engine returned, and leave other rows for the catalog to read."""
    for index, row in enumerate(rows):
        parts = [*map(plain, row)] if isinstance(plain(row), list | tuple) else row
        match parts:
            case [probe, str() | Feedback() as feedback]:
                yield _as_code(probe), feedback
            case [probe, [*returned]] if game.rules.boards > 1:
                with within("rows", index), within("feedback"):
                    feedbacks = [_of_a_board(game, each) for each in returned]
                yield _as_code(probe), feedbacks
            case [probe, returned]:
                with within("rows", index), within("feedback"):
                    feedback = read_returned(game.rules, returned)
                yield _as_code(probe), feedback
            case _:
                yield row


def _of_a_board(game: Game, returned: Any) -> Any:
    is_plain = returned is None or isinstance(returned, str | Feedback)
    return returned if is_plain else read_returned(game.rules, returned)


def _as_code(code: Any) -> Any:
    """Join a list of symbols' names into text, and leave any other form of a code as it is."""
    match code := plain(code):
        case [str(), *_]:
            return " ".join(map(str, code))
    return code


def _explanation(notebook: Notebook, secret: Code | None, check: Check) -> Iterator[str]:
    game = notebook.game
    if check.verdict is Verdict.UNDECIDED:
        yield "The check is undecided, which is no pass. Given the secret, it always decides."
    yield check.status.message
    if secret is not None:
        yield f"  secret  {game.text(secret)}"
    if check.board:
        yield f"  board   {check.board}"
    # The rows of a whole game of several boards hold no feedback to show.
    rows = () if notebook.boards and not check.board else notebook.board(check.board or None).rows
    for number, (probe, feedback) in enumerate(rows, 1):
        notes = "; ".join(_notes(check, number))
        yield f"  row {number:<3} {game.text(probe)}={feedback}  {notes}".rstrip()
    for number, constraint in enumerate(notebook.constraints, 1):
        note = "in the conflict" if number in check.conflict_constraints else ""
        yield f"  constraint {number}  {constraint}  {note}".rstrip()
    if notebook.possible_secrets:
        note = "in the conflict" if check.conflict_possible_secrets else ""
        count = counted(len(notebook.possible_secrets.codes), "possible secret")
        yield f"  {count}  {note}".rstrip()
    if check.suspected_faults:
        yield f"Suspected faults: {', '.join(check.suspected_faults)}"
    for warning in check.status.warnings:
        yield f"Warning: {warning}"


def _notes(check: Check, row: int) -> Iterator[str]:
    if row in check.conflict_rows:
        yield "in the conflict"
    for mismatch in check.mismatches:
        if mismatch.row == row:
            yield f"the secret gives {mismatch.expected}"
    for repair in check.repairs:
        if repair.row == row:
            yield "would fit as " + " or ".join(map(str, repair.feedbacks))
