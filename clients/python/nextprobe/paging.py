"""From one page of candidates to the request for the next."""

from copy import deepcopy

from grpc import StatusCode

from nextprobe.errors import DeadlineError, NextprobeError, UndecidedError
from nextprobe.v1 import solver_pb2 as pb


class Pager:
    """While `advance()` is true, send `request` and put its response in `page`."""

    def __init__(self, request: pb.ListCandidatesRequest) -> None:
        self.request = deepcopy(request)
        self.page: pb.ListCandidatesResponse | None = None
        self._sent: set[str] = set()

    def advance(self) -> bool:
        """An empty page does not end the list, but a token that comes again would for ever."""
        if self.page is None:
            return True
        token = self.page.next_page_token
        gave_up = self.page.state == pb.NOTEBOOK_STATE_UNDECIDED and not self.page.candidates
        if token in self._sent if token else gave_up:
            raise _stall(self.page)
        self.request.page_token = token
        self._sent.add(token)
        return bool(token)


def _stall(page: pb.ListCandidatesResponse) -> NextprobeError:
    problem = "before it found another candidate, or a proof that there is none"
    if page.cut_short:
        message = f"the deadline ended the search {problem}; allow more time"
        return DeadlineError(StatusCode.DEADLINE_EXCEEDED, message)
    return UndecidedError(StatusCode.ABORTED, f"the search spent its budget {problem}")
