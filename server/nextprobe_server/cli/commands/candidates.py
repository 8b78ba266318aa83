"""List the secrets that agree with every row.

nextprobe candidates codebreaker RRGB=1,1 RYOG=0,2
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, options, output
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.exit_status import ExitStatus, status_of_answer
from nextprobe_solver import Limits

_DEFAULT_LIMIT = 100

Page = pb.ListCandidatesResponse


class _Shown(NamedTuple):
    last: Page
    listed: int

    @property
    def state(self) -> int:
        return self.last.state


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_notebook(parser)
    how_many = parser.add_mutually_exclusive_group()
    how_many.add_argument(
        "--limit",
        type=options.positive_number,
        metavar="N",
        help=f"list the first N ({_DEFAULT_LIMIT})",
    )
    how_many.add_argument("--all", action="store_true", help="list them all")
    options.add_engine(parser)
    options.add_backend(parser)


def run(arguments: Namespace) -> ExitStatus:
    limit = sys.maxsize if arguments.all else arguments.limit or _DEFAULT_LIMIT
    with open_backend(arguments) as backend:
        notebook = game_options.read_notebook(arguments, backend)
        request = requests.list_candidates(**notebook, engine=arguments.engine)
        remembering = game_options.open_memory(arguments, backend, request.notebook.game)
        show = _print_json if arguments.json else _print_pages
        last, listed = remembering.call(
            lambda sent: _Shown(*show(_pages(backend, sent, limit))), request
        )
    if (last.next_page_token or last.state == pb.NOTEBOOK_STATE_UNDECIDED) and listed < limit:
        output.note("the budget ran out before the list was finished")
        return ExitStatus.UNDECIDED
    if last.next_page_token and not arguments.json:
        output.note(f"these are the first {listed:,}; --limit N or --all lists more")
    return status_of_answer(last.state, has_results=listed > 0)


def _pages(backend: Backend, request: pb.ListCandidatesRequest, limit: int) -> Iterator[Page]:
    """Up to the limit, the end of the list, or a page on which the budget found nothing."""
    while limit > 0:
        request.page_size = min(limit, Limits.max_page_size)
        page = backend.list_candidates(request)
        yield page
        if not page.next_page_token or not page.candidates:
            return
        request.page_token = page.next_page_token
        limit -= len(page.candidates)


def _print_pages(pages: Iterable[Page]) -> tuple[Page, int]:
    """Returns the last page and the number of candidates on all of them."""
    listed = 0
    for page in pages:
        if not listed:
            output.warnings(page.warnings)
            output.line(page.state_message)
        output.columns([code.text for code in page.candidates])
        listed += len(page.candidates)
    return page, listed


def _print_json(pages: Iterable[Page]) -> tuple[Page, int]:
    """As one response, with the token of the last."""
    whole = Page()
    for page in pages:
        whole.ClearField("warnings")
        whole.MergeFrom(page)
        whole.next_page_token = page.next_page_token
    output.as_json(whole)
    return whole, len(whole.candidates)
