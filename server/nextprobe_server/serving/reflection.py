"""Serves gRPC's reflection under both its names, so that no open stream keeps another waiting."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import grpc
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import Default, DescriptorPool
from google.protobuf.text_format import MessageToString, Parse
from grpc_reflection.v1alpha import reflection_pb2
from grpc_reflection.v1alpha.reflection import SERVICE_NAME, ReflectionServicer
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

_NAMES = SERVICE_NAME.replace("v1alpha", "v1"), SERVICE_NAME
MOST_STREAMS = 64
_SPARE_THREADS = 8


class Reflection:
    """An open stream holds a thread, so one too many ends the stream that has been idle longest.

    The library has only v1alpha, which is the same as v1 on the wire.
    """

    def __init__(self, services: list[str]) -> None:
        names = [*services, *_NAMES]
        pools: list[Any] = [_PoolWithMethods(pool) for pool in (Default(), _pool_of_v1())]
        self._servicers: list[Any] = [ReflectionServicer(names, pool) for pool in pools]
        self._streams: dict[grpc.ServicerContext, None] = {}
        """The stream that was used last comes last."""
        self._lock = threading.Lock()

    def add_to(self, server: grpc.Server) -> None:
        answer: Any = partial(self._answer)
        threads = MOST_STREAMS + _SPARE_THREADS
        answer.experimental_thread_pool = ThreadPoolExecutor(threads, "nextprobe-reflection")
        handler: grpc.RpcMethodHandler[Any, Any] = grpc.stream_stream_rpc_method_handler(
            answer, ServerReflectionRequest.FromString, ServerReflectionResponse.SerializeToString
        )
        methods = {"ServerReflectionInfo": handler}
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(name, methods) for name in _NAMES]
        )

    def _answer(
        self, requests: Iterator[ServerReflectionRequest], context: grpc.ServicerContext
    ) -> Iterator[ServerReflectionResponse]:
        try:
            self._note_use(context)
            for request in requests:
                self._note_use(context)
                for servicer in self._servicers:
                    (response,) = servicer.ServerReflectionInfo([request], context)
                    if not response.HasField("error_response"):
                        break
                yield response
        finally:
            with self._lock:
                self._streams.pop(context, None)

    def _note_use(self, context: grpc.ServicerContext) -> None:
        with self._lock:
            self._streams[context] = self._streams.pop(context, None)
            if len(self._streams) > MOST_STREAMS:
                idlest = next(iter(self._streams))
                del self._streams[idlest]
                idlest.cancel()


class _PoolWithMethods:
    """Wraps a pool so that it finds the file of a method, which protobuf's own does not."""

    def __init__(self, pool: Any) -> None:
        self._pool = pool

    def FindFileContainingSymbol(self, name: str) -> Any:  # noqa: N802
        try:
            return self._pool.FindFileContainingSymbol(name)
        except KeyError:
            return self._pool.FindMethodByName(name).containing_service.file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._pool, name)


def _pool_of_v1() -> DescriptorPool:
    """Describes v1 in a pool of its own, where it cannot clash with a later library's copy."""
    text = MessageToString(FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb))
    file = Parse(text.replace("v1alpha", "v1"), FileDescriptorProto())
    pool = DescriptorPool()
    file.ClearField("options")  # They mark the file as deprecated.
    pool.AddSerializedFile(file.SerializeToString())
    return pool
