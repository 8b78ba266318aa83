"""Answers the RPCs that hold many requests, one request at a time.

The caller says how one is answered, so that a server can queue and cache each by itself.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, TypeVar

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessages
from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe.shared_games import game_of
from nextprobe.statuses import result_of_error
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.conversion import SharedGame, to_attempt, to_notebook, to_option
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.jobs import Job, Load, is_tiny, load_of
from nextprobe_server.responses import to_message
from nextprobe_solver import Catalog, Effort, Engine, Limits, NotebookState, Solver, Stop, Strategy
from nextprobe_solver.base.errors import within

_FEW_PROBES = 8
_SHORT_REPLIES = 1 << 16
"""Replies of so many characters in all are read too quickly to make a job long."""

_Request = TypeVar("_Request")
_Answer = TypeVar("_Answer", bound=Message)


class Batch(NamedTuple):
    """This tells a server how to answer one of those RPCs, whose requests are in `field`.

    The server decodes the call as a `request`. It gives that to `answer`, with its limits and a
    function that answers one serialized request of `item_rpc`, by way of `read_item`.
    """

    field: str
    request: type[Message]
    item_rpc: str
    read_item: Callable[[Solver, Any, SharedGame | None], Job[Message]]
    answer: Callable[[Any, Limits, Callable[[bytes], Any]], Message]


@refusing_bad_input()
def read_shared_game(
    catalog: Catalog, batch: Any, field: str, last: SharedGame | None = None
) -> SharedGame | None:
    """Checks the size of a batch whose requests are in `field`, and reads its game, if any.

    The game of the `last` batch is not read again.
    """
    with within(field):
        catalog.limits.check_batch(len(getattr(batch, field)))
    if not batch.HasField("game"):
        return None
    if last and last.message == batch.game:
        return last
    return SharedGame(catalog, deepcopy(batch.game))


def suggest_for_each(
    requests: Sequence[_Request],
    limits: Limits,
    suggest: Callable[[_Request], pb.SuggestProbeResponse],
) -> pb.BatchSuggestProbesResponse:
    response = pb.BatchSuggestProbesResponse()
    for outcome in _outcomes(requests, limits, suggest):
        if isinstance(outcome, pb.RequestError):
            response.results.add(error=outcome)
        else:
            response.results.add(response=outcome)
    return response


def grade_each(
    request: pb.GradeProbesRequest,
    limits: Limits,
    grade: Callable[[pb.GradeProbesRequest], pb.GradeProbesResponse],
) -> pb.GradeProbesResponse:
    """`grade` gets requests of one position each."""
    with refusing_bad_input():
        to_option(Effort, request, "effort")

    def grade_one(position: pb.Position) -> pb.GradeProbesResult:
        return grade(pb.GradeProbesRequest(positions=[position], effort=request.effort)).results[0]

    response = pb.GradeProbesResponse()
    for outcome in _outcomes(request.positions, limits, grade_one):
        if not isinstance(outcome, pb.RequestError):
            response.results.append(outcome)
        elif outcome.HasField("retry_after"):
            code = StatusCode.RESOURCE_EXHAUSTED
            raise error_for(code, outcome.message, retry_after=outcome.retry_after)
        else:
            response.results.add(error=outcome)
    return response


@refusing_bad_input()
def read_suggestion(
    solver: Solver, request: pb.SuggestProbeRequest, shared: SharedGame | None = None
) -> Job[pb.SuggestProbeResponse]:
    """Reads a request for advice, alone or of a batch, into the job that answers it."""
    strategy = to_option(Strategy, request, "strategy") or Strategy.BEST_SCORE
    engine = to_option(Engine, request, "engine")
    limit = request.limit or 1
    effort = to_option(Effort, request, "effort") or Effort.NORMAL
    solver.catalog.limits.check_suggestions(limit)
    notebook = to_notebook(solver.catalog, request.notebook, shared)

    def work(stop: Stop) -> pb.SuggestProbeResponse:
        advice = solver.suggest_probe(
            notebook,
            strategy=strategy,
            effort=effort,
            limit=limit,
            engine=engine,
            include_parts=request.include_parts,
            stop=stop,
        )
        is_unfinished = advice.status.state in (NotebookState.OPEN, NotebookState.UNDECIDED)
        if advice.status.cut_short and is_unfinished and not advice.suggestions:
            cause = "the deadline came before a probe was found; try again, or allow more time"
            raise error_for(StatusCode.RESOURCE_EXHAUSTED, cause, retry_after=1)
        return to_message(pb.SuggestProbeResponse, notebook.game, advice)

    game = game_of(request.notebook, shared.message) if shared else request.notebook.game
    is_new_opening = game.HasField("rules") and not notebook.rows
    is_plain = limit == 1 and strategy is Strategy.BEST_SCORE and not is_new_opening
    load = load_of(notebook, engine, is_demanding=not is_plain)
    return Job(Load.PROOF if effort is Effort.PROVE else load, work, is_tiny(notebook))


@refusing_bad_input()
def read_position(
    solver: Solver, request: pb.GradeProbesRequest, shared: SharedGame | None
) -> Job[pb.GradeProbesResponse]:
    """Reads a request of one position into the job that grades it."""
    effort = to_option(Effort, request, "effort") or Effort.NORMAL
    (position,) = request.positions
    solver.catalog.limits.check_graded(len(position.probes), len(position.replies))
    notebook = to_notebook(solver.catalog, position.notebook, shared)
    replies = list(position.replies)

    def work(stop: Stop) -> pb.GradeProbesResponse:
        probes = [to_attempt(notebook.game, probe) for probe in position.probes]
        grades = solver.grade_probes(notebook, probes, replies=replies, effort=effort, stop=stop)
        result = to_message(pb.GradeProbesResult, notebook.game, grades)
        return pb.GradeProbesResponse(results=[result])

    are_many = len(position.probes) + len(replies) > _FEW_PROBES
    load = load_of(notebook, is_demanding=are_many or not notebook.rows)
    if sum(map(len, replies)) > _SHORT_REPLIES:
        load = Load.LONG
    return Job(Load.PROOF if effort is Effort.PROVE else load, work, is_tiny(notebook))


def _outcomes(
    requests: Sequence[_Request], limits: Limits, answer: Callable[[_Request], _Answer]
) -> Iterator[_Answer | pb.RequestError]:
    room = limits.max_message_bytes
    for request in requests:
        try:
            if room <= 0:
                message = "the batch's answers are too large; send the rest in another batch"
                raise error_for(StatusCode.RESOURCE_EXHAUSTED, message)
            outcome = answer(request)
        except NextprobeError as error:
            if error.code in (StatusCode.CANCELLED, StatusCode.UNAVAILABLE):
                raise
            yield result_of_error(error)
        else:
            room -= outcome.ByteSize()
            yield outcome


def _packed_batch() -> type[Message]:
    """Defines a batch message whose requests stay serialized, since bytes are the cache's keys."""
    file = FileDescriptorProto.FromString(pb.DESCRIPTOR.serialized_pb)
    (batch,) = (each for each in file.message_type if each.name == "BatchSuggestProbesRequest")
    (requests,) = (field for field in batch.field if field.name == "requests")
    requests.type = FieldDescriptorProto.TYPE_BYTES
    requests.ClearField("type_name")
    return GetMessages([file], DescriptorPool())["nextprobe.v1.BatchSuggestProbesRequest"]


BATCHES = {
    "BatchSuggestProbes": Batch(
        "requests",
        _packed_batch(),
        "SuggestProbe",
        read_suggestion,
        lambda batch, limits, suggest: suggest_for_each(batch.requests, limits, suggest),
    ),
    "GradeProbes": Batch(
        "positions",
        pb.GradeProbesRequest,
        "GradeProbes",
        read_position,
        lambda batch, limits, grade: grade_each(
            batch, limits, lambda one: grade(one.SerializeToString())
        ),
    ),
}
BATCH_FIELDS = {rpc: batch.field for rpc, batch in BATCHES.items()}
