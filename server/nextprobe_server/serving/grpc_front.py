"""The service over gRPC, with health and reflection."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NoReturn

import grpc
from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import add_HealthServicer_to_server
from grpc_reflection.v1alpha import reflection
from grpc_reflection.v1alpha.reflection_pb2_grpc import add_ServerReflectionServicer_to_server
from grpc_status import rpc_status

from nextprobe import NextprobeError
from nextprobe_server.errors import to_status
from nextprobe_server.serving.access import Tokens
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.dispatcher import SOLVER_SERVICE, Dispatcher
from nextprobe_server.serving.listening import address_of, explaining, open_socket
from nextprobe_server.serving.receiving import Receiving
from nextprobe_server.serving.settings import Settings

_THREADS_APART = 8


class GrpcFront:
    """It is bound at once, to `address`."""

    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        self._dispatcher = dispatcher
        threads = dispatcher.threads_needed
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="nextprobe-call")
        self._receiving = Receiving()
        # On the wire a stream of one request is a unary call, but we choose when it is received.
        handlers: dict[str, grpc.RpcMethodHandler[bytes, bytes]] = {
            rpc.name: grpc.stream_unary_rpc_method_handler(partial(self._answer, rpc.name))
            for rpc in SOLVER_SERVICE.methods
        }
        self._server = grpc.server(
            self._threads,
            handlers=[grpc.method_handlers_generic_handler(SOLVER_SERVICE.full_name, handlers)],
            interceptors=[_Guard(settings.tokens, dispatcher)] if settings.tokens else [],
            options=[
                ("grpc.max_receive_message_length", dispatcher.limits.max_message_bytes),
                ("grpc.so_reuseport", 0),  # Or a second server would share the port in silence.
                ("grpc.http2.bdp_probe", 0),  # Or gRPC would buffer megabytes ahead of each call.
            ],
        )
        self._health = health.HealthServicer()
        self.report(is_serving=False)
        add_HealthServicer_to_server(_apart(self._health, "Check"), self._server)
        names = [SOLVER_SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME]
        mirror = _apart(reflection.ReflectionServicer(names), "ServerReflectionInfo")
        add_ServerReflectionServicer_to_server(mirror, self._server)  # type: ignore[no-untyped-call]
        self.address = self._bind(settings)

    def start(self) -> None:
        self._server.start()

    def report(self, *, is_serving: bool) -> None:
        status = HealthCheckResponse.SERVING if is_serving else HealthCheckResponse.NOT_SERVING
        for name in (health.OVERALL_HEALTH, SOLVER_SERVICE.full_name):
            self._health.set(name, status)

    def stop(self, grace: float) -> threading.Event:
        """Refuse new calls, and cancel any left after `grace` seconds. The event marks the end."""
        return self._server.stop(grace)

    def _bind(self, settings: Settings) -> str:
        """gRPC does not say why it could not bind, so a plain socket tries first."""
        with open_socket(settings, settings.port) as trial:
            host = address_of(trial).rpartition(":")[0]
        wanted, certificate = f"{host}:{settings.port}", settings.certificate
        with explaining(settings.host, settings.port):
            if certificate is None:
                return f"{host}:{self._server.add_insecure_port(wanted)}"
            pair = certificate.key.read_bytes(), certificate.chain.read_bytes()
            port = self._server.add_secure_port(wanted, grpc.ssl_server_credentials([pair]))
            return f"{host}:{port}"

    def _answer(self, rpc: str, requests: Iterator[bytes], context: grpc.ServicerContext) -> bytes:
        caller = Caller("grpc", context.peer(), context.time_remaining())
        if not context.add_callback(caller.leave):
            caller.leave()
        with self._receiving.turn():
            data = next(requests, None)
        if data is None:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, "the call sent no request")
        try:
            return self._dispatcher.answer(rpc, data, caller)
        except NextprobeError as error:
            _abort(context, error)


class _Guard(grpc.ServerInterceptor):
    """Turns away a call with no valid token before its request is read. Health is open to all."""

    def __init__(self, tokens: Tokens, dispatcher: Dispatcher) -> None:
        self._tokens, self._monitor = tokens, dispatcher.monitor

    def intercept_service(
        self, continuation: Callable[[grpc.HandlerCallDetails], Any], details: Any
    ) -> Any:
        service, _, rpc = details.method.lstrip("/").partition("/")
        try:
            if service != health.SERVICE_NAME:
                self._tokens.check(dict(details.invocation_metadata).get("authorization", ""))
        except NextprobeError as error:
            name = rpc if rpc in SOLVER_SERVICE.methods_by_name else "other"
            return grpc.stream_stream_rpc_method_handler(partial(self._refuse, name, error))
        return continuation(details)

    def _refuse(
        self, rpc: str, error: NextprobeError, _: object, context: grpc.ServicerContext
    ) -> NoReturn:
        self._monitor.record(rpc, Caller("grpc", context.peer()), error=error)
        _abort(context, error)


def _apart(servicer: Any, method: str) -> Any:
    """Give the method threads of its own, apart from those of every other call."""
    handler: Any = partial(getattr(servicer, method))
    handler.experimental_thread_pool = ThreadPoolExecutor(_THREADS_APART, f"nextprobe-{method}")
    setattr(servicer, method, handler)
    return servicer


def _abort(context: grpc.ServicerContext, error: NextprobeError) -> NoReturn:
    context.abort_with_status(rpc_status.to_status(to_status(error)))
