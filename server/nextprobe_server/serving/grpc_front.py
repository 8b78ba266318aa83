"""Serves every RPC over gRPC, along with the health and reflection services."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NoReturn

import grpc
from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import add_HealthServicer_to_server
from grpc_status import rpc_status

from nextprobe import NextprobeError
from nextprobe.rpcs import RPCS, SERVICE
from nextprobe_server.errors import to_status
from nextprobe_server.serving.admission import ReceiveLimiter
from nextprobe_server.serving.credentials import Tokens
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.listening import address_of, explaining, open_socket
from nextprobe_server.serving.queues import Caller
from nextprobe_server.serving.reflection import Reflection
from nextprobe_server.serving.settings import Settings

_OWN_THREADS = 8
_POLL_SECONDS = 0.02
_LEAST_PING_MILLISECONDS = 500
"""This is half of the interval that the docs allow, as a network may bring two pings closer."""


class GrpcFront:
    """The front binds its port when it is made, and `address` says which it got."""

    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        self._dispatcher = dispatcher
        self._calls: set[Caller] = set()
        """These calls have begun, and their status has not yet been sent."""
        self._has_ended = threading.Event()
        self._end_at = math.inf
        threads = dispatcher.threads_needed
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="nextprobe-call")
        self._receiving = ReceiveLimiter()
        # A stream of one request is a unary call on the wire, but lets us choose when to read it.
        handlers: dict[str, grpc.RpcMethodHandler[bytes, bytes]] = {
            rpc: grpc.stream_unary_rpc_method_handler(partial(self._answer, rpc)) for rpc in RPCS
        }
        self._server = grpc.server(
            self._threads,
            handlers=[grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)],
            interceptors=[_TokenCheck(settings.tokens, dispatcher)] if settings.tokens else [],
            options=[
                ("grpc.max_receive_message_length", dispatcher.limits.max_message_bytes),
                # By default, gRPC would let any second server share the port.
                ("grpc.so_reuseport", int(dispatcher.ledger.is_shared)),
                ("grpc.http2.bdp_probe", 0),  # This stops gRPC from buffering megabytes a call.
                ("grpc.http2.min_ping_interval_without_data_ms", _LEAST_PING_MILLISECONDS),
                ("grpc.keepalive_permit_without_calls", 1),
            ],
        )
        self._health = health.HealthServicer()
        self.report(is_serving=False)
        add_HealthServicer_to_server(_with_own_threads(self._health, "Check"), self._server)
        Reflection([SERVICE.full_name, health.SERVICE_NAME]).add_to(self._server)
        self.address = self._bind(settings)

    def start(self) -> None:
        self._server.start()

    def report(self, *, is_serving: bool) -> None:
        status = HealthCheckResponse.SERVING if is_serving else HealthCheckResponse.NOT_SERVING
        for name in (health.OVERALL_HEALTH, SERVICE.full_name):
            self._health.set(name, status)

    def stop(self, grace: float) -> threading.Event:
        """Sets the event once the calls now in flight have ended, or after `grace` seconds.

        It does not wait for streams of health or reflection. The port stays open until `close`.
        """
        is_first = self._end_at == math.inf
        self._end_at = min(self._end_at, time.monotonic() + grace)
        if is_first:
            threading.Thread(target=self._wait_for, args=[self._calls.copy()]).start()
        return self._has_ended

    def close(self) -> None:
        """Frees the port. A call in flight gets UNAVAILABLE.

        gRPC itself answers CANCELLED to any call that it has received but not yet handed to us.
        """
        self._server.stop(None).wait()

    def _wait_for(self, calls: set[Caller]) -> None:
        while calls & self._calls.copy() and time.monotonic() < self._end_at:
            time.sleep(_POLL_SECONDS)
        self._has_ended.set()

    def _bind(self, settings: Settings) -> str:
        """gRPC does not say why it could not bind, so a plain socket tries first."""
        # On a port that is shared, the trial would take connections and then drop them.
        port = 0 if self._dispatcher.ledger.is_shared else settings.port
        with open_socket(settings, port) as trial:
            host = address_of(trial).rpartition(":")[0]
        wanted = f"{host}:{settings.port}"
        certificate = settings.certificate
        with explaining(settings.host, settings.port):
            if certificate is None:
                return f"{host}:{self._server.add_insecure_port(wanted)}"
            return f"{host}:{self._server.add_secure_port(wanted, certificate.grpc_credentials())}"

    def _answer(self, rpc: str, requests: Iterator[bytes], context: grpc.ServicerContext) -> bytes:
        caller = Caller("grpc", context.peer(), context.time_remaining())
        self._calls.add(caller)
        if not context.add_callback(partial(self._end, caller)):
            self._end(caller)
        with self._receiving.turn():
            data = next(requests, None)
        if data is None:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, "the call sent no request")
        try:
            return self._dispatcher.answer(rpc, data, caller)
        except NextprobeError as error:
            _abort(context, error)

    def _end(self, caller: Caller) -> None:
        self._calls.discard(caller)
        caller.leave()


class _TokenCheck(grpc.ServerInterceptor):
    """Refuses a call with no valid token before its request is read. Health is open to all."""

    def __init__(self, tokens: Tokens, dispatcher: Dispatcher) -> None:
        self._tokens = tokens
        self._monitor = dispatcher.monitor

    def intercept_service(
        self, continuation: Callable[[grpc.HandlerCallDetails], Any], details: Any
    ) -> Any:
        service, _, rpc = details.method.lstrip("/").partition("/")
        try:
            if service != health.SERVICE_NAME:
                self._tokens.check(dict(details.invocation_metadata).get("authorization", ""))
        except NextprobeError as error:
            name = rpc if rpc in RPCS else "other"
            return grpc.stream_stream_rpc_method_handler(partial(self._refuse, name, error))
        return continuation(details)

    def _refuse(
        self, rpc: str, error: NextprobeError, _: object, context: grpc.ServicerContext
    ) -> NoReturn:
        self._monitor.record(rpc, Caller("grpc", context.peer()), error=error)
        _abort(context, error)


def _with_own_threads(servicer: Any, method: str) -> Any:
    """Gives the method its own thread pool, so that it and other calls cannot block each other."""
    handler: Any = partial(getattr(servicer, method))
    handler.experimental_thread_pool = ThreadPoolExecutor(_OWN_THREADS, f"nextprobe-{method}")
    setattr(servicer, method, handler)
    return servicer


def _abort(context: grpc.ServicerContext, error: NextprobeError) -> NoReturn:
    context.abort_with_status(rpc_status.to_status(to_status(error)))
