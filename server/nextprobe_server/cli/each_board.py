"""Puts a question about one secret to each open board of a game that has several."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import TypeVar

from google.protobuf.message import Message

from nextprobe.remembering import Remembering
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, output
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.commands import ExitStatus

Answer = tuple[Message, ExitStatus]
Warn = Callable[[Iterable[str]], None]
_Request = TypeVar("_Request", pb.ListCandidatesRequest, pb.DeduceFactsRequest)


def answer(
    arguments: Namespace,
    backend: Backend,
    request: _Request,
    ask: Callable[[_Request, Remembering, Warn], Answer],
) -> ExitStatus:
    """Answer for the board that is meant, or else for all. `ask` prints text, but never JSON."""
    memory = game_options.open_memory(arguments, backend, request.notebook.game)
    boards = game_options.board_count(request.notebook.game, backend)
    if request.board or boards == 1:
        response, status = ask(request, memory, output.warnings)
        if arguments.json:
            output.as_json(response)
        return status
    responses = []
    statuses = {ExitStatus.ANSWER}
    warned = set[str]()

    def warn_once(texts: Iterable[str]) -> None:
        fresh = [text for text in texts if text not in warned]
        warned.update(fresh)
        output.warnings(fresh)

    for board in range(1, boards + 1):
        own = deepcopy(request)
        own.board = board
        if not arguments.json:
            first = pb.ListCandidatesRequest(notebook=own.notebook, board=board, page_size=1)
            is_solved = backend.list_candidates(first).state == pb.NOTEBOOK_STATE_SOLVED
            if board > 1:
                output.line()
            output.line(f"Board {board} is solved." if is_solved else f"Board {board}")
            if is_solved:
                continue
        response, status = ask(own, memory, warn_once)
        responses.append(response)
        statuses.add(status)
    if arguments.json:
        output.as_json({"boards": list(map(output.json_form, responses))})
    return ExitStatus.NOTHING_FITS if ExitStatus.NOTHING_FITS in statuses else max(statuses)
