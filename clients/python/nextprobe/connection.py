"""The service's RPCs over a gRPC channel: a request message in, a response message out."""

from collections.abc import Callable
from typing import Self, TypeVar, cast

import grpc
from google.protobuf.message import Message
from google.rpc.error_details_pb2 import BadRequest
from grpc_status import rpc_status

from nextprobe.errors import error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub

DEFAULT_ADDRESS = "127.0.0.1:50051"

_Response = TypeVar("_Response")


class Connection:
    """Sends ready-made requests. `timeout` is each call's deadline in seconds."""

    def __init__(self, address: str = DEFAULT_ADDRESS, *, timeout: float | None = None) -> None:
        self._address = address
        self._timeout = timeout
        # A full page of long codes can pass gRPC's default of 4 MiB.
        self._channel = grpc.insecure_channel(address, [("grpc.max_receive_message_length", -1)])
        self._stub = SolverServiceStub(self._channel)

    def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        return self._call(self._stub.ListGames, request)

    def compute_feedback(self, request: pb.ComputeFeedbackRequest) -> pb.ComputeFeedbackResponse:
        return self._call(self._stub.ComputeFeedback, request)

    def list_candidates(self, request: pb.ListCandidatesRequest) -> pb.ListCandidatesResponse:
        return self._call(self._stub.ListCandidates, request)

    def suggest_probe(self, request: pb.SuggestProbeRequest) -> pb.SuggestProbeResponse:
        return self._call(self._stub.SuggestProbe, request)

    def check_notebook(self, request: pb.CheckNotebookRequest) -> pb.CheckNotebookResponse:
        return self._call(self._stub.CheckNotebook, request)

    def deduce_facts(self, request: pb.DeduceFactsRequest) -> pb.DeduceFactsResponse:
        return self._call(self._stub.DeduceFacts, request)

    def review_notebook(self, request: pb.ReviewNotebookRequest) -> pb.ReviewNotebookResponse:
        return self._call(self._stub.ReviewNotebook, request)

    def batch_suggest_probes(
        self, request: pb.BatchSuggestProbesRequest
    ) -> pb.BatchSuggestProbesResponse:
        return self._call(self._stub.BatchSuggestProbes, request)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, rpc: Callable[..., _Response], request: Message) -> _Response:
        try:
            return rpc(request, timeout=self._timeout)
        except grpc.RpcError as error:
            call = cast(grpc.Call, error)
        # Raised out here, the error holds no reference to the call, which cannot be pickled.
        message = call.details()
        if call.code() is grpc.StatusCode.UNAVAILABLE:
            message = f"cannot reach a nextprobe server at {self._address}: {message}"
        raise error_for(call.code(), message, _field_at_fault(call))


def _field_at_fault(call: grpc.Call) -> str:
    status = rpc_status.from_call(call)
    bad_request = BadRequest()
    if status and any(detail.Unpack(bad_request) for detail in status.details):
        return next((violation.field for violation in bad_request.field_violations), "")
    return ""
