"""The service's methods as gRPC handlers."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from grpc_status import rpc_status

from nextprobe import NextprobeError
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import to_status
from nextprobe_server.service import Service
from nextprobe_solver.stop import Stop

SOLVER_SERVICE = pb.DESCRIPTOR.services_by_name["SolverService"]

# A search stops this share of the time before a deadline, up to the most, so its answer arrives.
_MARGIN_SHARE = 0.2
_MOST_MARGIN_SECONDS = 0.5


def solver_handler(service: Service) -> grpc.GenericRpcHandler:
    """Answers each RPC of the contract with the service's method of that name."""
    handlers: dict[str, grpc.RpcMethodHandler[bytes, bytes]] = {
        rpc.name: grpc.unary_unary_rpc_method_handler(_answerer(service, rpc))
        for rpc in SOLVER_SERVICE.methods
    }
    return grpc.method_handlers_generic_handler(SOLVER_SERVICE.full_name, handlers)


def _answerer(
    service: Service, rpc: MethodDescriptor
) -> Callable[[bytes, grpc.ServicerContext], bytes]:
    method: Callable[[Message, Stop], Message] = getattr(service, _snake_case(rpc.name))
    request_type = GetMessageClass(rpc.input_type)

    def answer(data: bytes, context: grpc.ServicerContext) -> bytes:
        try:
            request = _decode(request_type, data)
            with _stop_for(context) as stop:
                return method(request, stop).SerializeToString()
        except NextprobeError as error:
            context.abort_with_status(rpc_status.to_status(to_status(error)))

    return answer


def _decode(request_type: type[Message], data: bytes) -> Message:
    """Left to gRPC, a request that does not decode would fail as INTERNAL."""
    try:
        return request_type.FromString(data)
    except DecodeError:
        name = request_type.DESCRIPTOR.full_name
        message = f"the request is not a {name} in protobuf's binary form, with its text in UTF-8"
        raise NextprobeError(grpc.StatusCode.INVALID_ARGUMENT, message) from None


@contextmanager
def _stop_for(context: grpc.ServicerContext) -> Iterator[Stop]:
    """A stop that is set when the call is cancelled, or a little before its deadline."""
    stop = Stop()
    if not context.add_callback(stop.set):
        stop.set()
    seconds = context.time_remaining()
    if seconds >= threading.TIMEOUT_MAX:  # This is how gRPC says that there is no deadline.
        yield stop
        return
    timer = threading.Timer(seconds - min(seconds * _MARGIN_SHARE, _MOST_MARGIN_SECONDS), stop.set)
    timer.start()
    try:
        yield stop
    finally:
        timer.cancel()


def _snake_case(name: str) -> str:
    return re.sub(r"\B(?=[A-Z])", "_", name).lower()
