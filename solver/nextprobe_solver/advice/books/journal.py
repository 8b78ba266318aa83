"""The finished jobs of a build, on disk, so that an interrupted build goes on where it stopped."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from nextprobe_solver.base.errors import InputError


class Journal:
    """Results by key, each safe on disk once it is recorded."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("CREATE TABLE IF NOT EXISTS jobs_1 (key TEXT PRIMARY KEY, result TEXT)")

    def result(self, key: str) -> Any:
        """None if the job is not done."""
        row = self._database.execute("SELECT result FROM jobs_1 WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else None

    def record(self, key: str, result: object) -> None:
        self._database.execute("REPLACE INTO jobs_1 VALUES (?, ?)", [key, json.dumps(result)])


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            yield Journal(database)
    except sqlite3.Error as error:
        raise InputError(f"{path}: cannot keep the build's progress there: {error}") from None
