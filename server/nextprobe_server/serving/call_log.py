"""A line of JSON for each call, written in the background so that no call waits for a reader."""

import json
import os
import threading
from collections import deque
from datetime import UTC, datetime
from typing import NamedTuple

_MOST_UNWRITTEN = 20_000
_PAUSE_SECONDS, _LAST_WRITE_SECONDS = 0.02, 1.0


class Entry(NamedTuple):
    time: float
    front: str
    peer: str
    rpc: str
    code: str
    seconds: float
    request_bytes: int
    cached: bool
    field: str


class CallLog:
    """It writes to a bare descriptor, as a blocked write to `sys.stdout` would hold up the exit."""

    def __init__(self, descriptor: int) -> None:
        self.dropped = 0
        self._descriptor = descriptor
        self._unwritten: deque[Entry] = deque()
        self._closed = threading.Event()
        self._writer = threading.Thread(target=self._write, name="nextprobe-log", daemon=True)
        self._writer.start()

    def add(self, entry: Entry) -> None:
        if len(self._unwritten) < _MOST_UNWRITTEN:
            self._unwritten.append(entry)
        else:
            self.dropped += 1

    def close(self) -> None:
        self._closed.set()
        self._writer.join(_LAST_WRITE_SECONDS)

    def _write(self) -> None:
        is_last = False
        while not is_last:
            is_last = self._closed.wait(_PAUSE_SECONDS)
            lines = [_line(self._unwritten.popleft()) for _ in range(len(self._unwritten))]
            data = "".join(lines).encode()
            try:
                while data:
                    data = data[os.write(self._descriptor, data) :]
            except OSError:
                self.dropped += data.count(b"\n")


def _line(entry: Entry) -> str:
    """JSON escapes all but printable ASCII, so no text can start a line or steer a terminal."""
    time = datetime.fromtimestamp(entry.time, UTC).isoformat(timespec="milliseconds")
    return json.dumps(entry._asdict() | {"time": time, "seconds": round(entry.seconds, 6)}) + "\n"
