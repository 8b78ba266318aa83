"""Limits are the sizes past which input is refused at once."""

from dataclasses import asdict, dataclass

from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.values import is_integer, plain

CEILINGS = {
    "max_length": 32,
    "max_alphabet_size": 255,
    "max_rows": 256,
    "max_words": 2_000_000,
    "max_word_length": 16,
    "max_suggestions": 1_000,
    "max_batch_size": 100_000,
    "max_page_size": 1_000_000,
    "max_proof_work": 1_000_000,
    "max_message_bytes": 2**30,
}
"""No limit can be set above these. The kernels rely on the ceilings for codes and rows."""

MAX_GRADED = 2_000
"""So many probes may be graded in one position."""


@dataclass(frozen=True)
class Limits:
    """These limits bound the size of a request and the work that it can ask for.

    `max_words` bounds a list's secrets and extra probes together, and likewise a notebook's
    rejected and known words, and its possible secrets. `max_proof_work` ends a search at the
    highest effort, in units of about a second of one core.
    """

    max_length: int = 32
    max_alphabet_size: int = 255
    max_rows: int = 256
    max_words: int = 200_000
    max_word_length: int = 16
    max_suggestions: int = 100
    max_batch_size: int = 1_000
    max_page_size: int = 10_000
    max_proof_work: int = 120
    max_message_bytes: int = 16 * 2**20

    def __post_init__(self) -> None:
        for name, given in asdict(self).items():
            object.__setattr__(self, name, value := plain(given))
            if isinstance(value, bool) or not 1 <= value <= CEILINGS[name]:
                raise InputError(f"{show(value)} is not from 1 to {CEILINGS[name]:,}", name)

    @property
    def longest_word(self) -> int:
        return min(self.max_word_length, self.max_length)

    def check_rows(self, count: int) -> None:
        if count > self.max_rows:
            problem = f"there are more than {counted(self.max_rows, 'row')}, which is the limit"
            raise InputError(problem, "rows")

    def check_possible_secrets(self, count: int) -> None:
        if count > self.max_words:
            problem = f"there are more than {self.max_words:,}, which is the limit"
            raise InputError(problem, "possible_secrets")

    def check_batch(self, count: int) -> None:
        if count > self.max_batch_size:
            most = f"a batch holds at most {self.max_batch_size:,}"
            raise InputError(f"there are {count:,}, but {most}; send several batches")

    def check_graded(self, probes: int, replies: int) -> None:
        if (count := probes + replies) > MAX_GRADED:
            found = f"{count:,} with the probes" if probes and replies else f"{count:,}"
            most = f"a position has at most {MAX_GRADED:,}"
            problem = f"there are {found}, but {most}; give the position again for the rest"
            raise InputError(problem, "replies" if replies else "probes")

    def check_suggestions(self, limit: int) -> None:
        if not is_integer(limit) or not 1 <= int(limit) <= self.max_suggestions:
            problem = f"{show(limit)} is out of range; ask for 1 to {self.max_suggestions}"
            raise InputError(problem, "limit")
