"""What the program's exit status says."""

from enum import IntEnum

from nextprobe.errors import BadRequestError, NextprobeError
from nextprobe.v1 import solver_pb2 as pb


class ExitStatus(IntEnum):
    ANSWER = 0
    NOTHING_FITS = 1
    BAD_INPUT = 2
    UNREACHABLE = 3
    UNDECIDED = 4


def status_of_answer(state: pb.NotebookState.ValueType, *, has_results: bool) -> ExitStatus:
    """`has_results` is whether the response holds a suggestion or a candidate."""
    if has_results or state in (pb.NOTEBOOK_STATE_SOLVED, pb.NOTEBOOK_STATE_OUT_OF_PROBES):
        return ExitStatus.ANSWER
    if state in (pb.NOTEBOOK_STATE_CONTRADICTORY, pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST):
        return ExitStatus.NOTHING_FITS
    return ExitStatus.UNDECIDED


def status_of_check(check: pb.CheckNotebookResponse, *, has_secret: bool) -> ExitStatus:
    """Rows that no word of a guessed dictionary fits are valid, yet nothing fits them."""
    is_unlisted = check.state == pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST and not has_secret
    if check.verdict == pb.VERDICT_INVALID or is_unlisted:
        return ExitStatus.NOTHING_FITS
    return ExitStatus.ANSWER if check.verdict == pb.VERDICT_VALID else ExitStatus.UNDECIDED


def status_of_error(error: NextprobeError) -> ExitStatus:
    return ExitStatus.BAD_INPUT if isinstance(error, BadRequestError) else ExitStatus.UNREACHABLE
