"""Answers the RPCs that hold many requests, one request at a time.

The caller says how one is answered, so that a server can queue and cache each by itself.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessages
from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe.statuses import result_of_error
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.conversion import to_attempt, to_message, to_notebook, to_option
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.jobs import Job, Load, load_of
from nextprobe_solver import Effort, Limits, Solver, Stop
from nextprobe_solver.base.errors import within

_FEW_PROBES = 8

_Request = TypeVar("_Request")
_Answer = TypeVar("_Answer", bound=Message)


class Batch(NamedTuple):
    """This tells a server how to answer one of those RPCs, whose requests are in `field`.

    The server decodes the call as a `request`. It gives that to `answer`, with its limits and a
    function that answers one serialized request of `item_rpc`.
    """

    field: str
    request: type[Message]
    item_rpc: str
    answer: Callable[[Any, Limits, Callable[[bytes], Any]], Message]


def suggest_for_each(
    requests: Sequence[_Request],
    limits: Limits,
    suggest: Callable[[_Request], pb.SuggestProbeResponse],
) -> pb.BatchSuggestProbesResponse:
    response = pb.BatchSuggestProbesResponse()
    for outcome in _outcomes(requests, "requests", limits, suggest):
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
    for outcome in _outcomes(request.positions, "positions", limits, grade_one):
        if not isinstance(outcome, pb.RequestError):
            response.results.append(outcome)
        elif outcome.HasField("retry_after"):
            code = StatusCode.RESOURCE_EXHAUSTED
            raise error_for(code, outcome.message, retry_after=outcome.retry_after)
        else:
            response.results.add(error=outcome)
    return response


@refusing_bad_input()
def read_position(solver: Solver, request: pb.GradeProbesRequest) -> Job[pb.GradeProbesResponse]:
    """Reads a request of one position into the job that grades it."""
    effort = to_option(Effort, request, "effort") or Effort.NORMAL
    (position,) = request.positions
    with within("probes"):
        solver.catalog.limits.check_probes(len(position.probes))
    notebook = to_notebook(solver.catalog, position.notebook)

    def work(stop: Stop) -> pb.GradeProbesResponse:
        probes = [to_attempt(notebook.game, probe) for probe in position.probes]
        grades = solver.grade_probes(notebook, probes, effort=effort, stop=stop)
        result = to_message(pb.GradeProbesResult, notebook.game, grades)
        return pb.GradeProbesResponse(results=[result])

    load = load_of(notebook, is_demanding=len(position.probes) > _FEW_PROBES or not notebook.rows)
    return Job(Load.PROOF if effort is Effort.PROVE else load, work)


def _outcomes(
    requests: Sequence[_Request], field: str, limits: Limits, answer: Callable[[_Request], _Answer]
) -> Iterator[_Answer | pb.RequestError]:
    with refusing_bad_input(), within(field):
        limits.check_batch(len(requests))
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
    file = FileDescriptorProto(name="packed_batch.proto", package="nextprobe.v1")
    file.message_type.add(name="BatchSuggestProbesRequest").field.add(
        name="requests",
        number=1,
        type=FieldDescriptorProto.TYPE_BYTES,
        label=FieldDescriptorProto.LABEL_REPEATED,
    )
    return GetMessages([file], DescriptorPool())["nextprobe.v1.BatchSuggestProbesRequest"]


BATCHES = {
    "BatchSuggestProbes": Batch(
        "requests",
        _packed_batch(),
        "SuggestProbe",
        lambda batch, limits, suggest: suggest_for_each(batch.requests, limits, suggest),
    ),
    "GradeProbes": Batch(
        "positions",
        pb.GradeProbesRequest,
        "GradeProbes",
        lambda batch, limits, grade: grade_each(
            batch, limits, lambda one: grade(one.SerializeToString())
        ),
    ),
}
BATCH_FIELDS = {rpc: batch.field for rpc, batch in BATCHES.items()}
