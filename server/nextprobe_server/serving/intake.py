"""Taking requests in, so that large ones can use up neither the memory nor the threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.queues import busy, cancelled

MOST_READERS = 96
"""How many calls may wait for their turn to be read."""
MESSAGES_IN_HAND = 4
"""The large requests in hand may add up to this many of the largest size."""
_SMALL_BYTES, _LARGE_BYTES = 4 << 10, 256 << 10


class Intake:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes, self._readers = most_bytes, 0
        self._in_hand: dict[Caller, int] = {}
        """With the bytes of each large request."""
        self._lock = threading.Lock()
        self._reading, self._reading_large = threading.Lock(), threading.Lock()

    @property
    def callers(self) -> set[Caller]:
        with self._lock:
            return set(self._in_hand)

    @contextmanager
    def holding(self, caller: Caller, size: int) -> Iterator[None]:
        most, large = self._most_bytes, size * (size > _LARGE_BYTES)
        if size > most:
            message = f"the request has {size:,} bytes, but the most allowed is {most:,}"
            raise error_for(StatusCode.RESOURCE_EXHAUSTED, message)
        with self._lock:
            if large and large + sum(self._in_hand.values()) > MESSAGES_IN_HAND * most:
                raise out_of_room()
            self._in_hand[caller] = large
        try:
            yield
        finally:
            with self._lock:
                del self._in_hand[caller]

    @contextmanager
    def turn_to_read(self, caller: Caller, size: int) -> Iterator[None]:
        """Reading holds the GIL, so more than one of a size would only slow the small requests."""
        if size <= _SMALL_BYTES:
            yield
            return
        with self._lock:
            if self._readers >= MOST_READERS:
                raise busy("it has too many requests to read", 1)
            self._readers += 1
        try:
            with self._reading_large if size > _LARGE_BYTES else self._reading:
                if caller.has_left:
                    raise cancelled()
                yield
        finally:
            with self._lock:
                self._readers -= 1


def out_of_room() -> NextprobeError:
    return busy("it has too many large requests in hand", 3)


def decode(kind: type[Message], data: bytes) -> Any:
    """Left to gRPC, a request that does not decode would fail as INTERNAL."""
    try:
        return kind.FromString(data)
    except DecodeError:
        name = kind.DESCRIPTOR.full_name
        message = f"the request is not a {name} in protobuf's binary form, with its text in UTF-8"
        raise error_for(StatusCode.INVALID_ARGUMENT, message) from None


def _packed_batch() -> type[Message]:
    file = FileDescriptorProto(name="packed_batch.proto", package="nextprobe.v1")
    file.message_type.add(name="BatchSuggestProbesRequest").field.add(
        name="requests",
        number=1,
        type=FieldDescriptorProto.TYPE_BYTES,
        label=FieldDescriptorProto.LABEL_REPEATED,
    )
    [kind] = (
        DescriptorPool().AddSerializedFile(file.SerializeToString()).message_types_by_name.values()
    )
    return GetMessageClass(kind)


PackedBatch = _packed_batch()
"""A batch whose requests stay serialized, as the cache wants them, until each has its turn."""
