"""A writer clears what a killed one left half written, and changes nothing else."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from nextprobe.memory_file import MemoryFile
from nextprobe_solver import InputError
from nextprobe_solver.base.files import write_atomically
from support.programs import started

PAUSED = """
import os, sys
from pathlib import Path

os.fsync = lambda _: input("writing\\n")
path = Path(sys.argv[1])
"""
FILE = "from nextprobe_solver.base.files import *; write_atomically(path, b'theirs')"
MEMORY = "from nextprobe.memory_file import *; MemoryFile(path).change(lambda _: None)"


@contextmanager
def writing(script, path):
    """A process that has written its draft, and renames it once it reads a line."""
    with started(sys.executable, "-c", PAUSED + script, path, stdin=subprocess.PIPE) as process:
        assert process.stdout.readline() == "writing\n"
        yield process


def names(folder):
    return {file.name for file in folder.iterdir()}


def test_the_draft_of_a_dead_writer_goes_and_that_of_a_live_one_stays(tmp_path):
    book = tmp_path / "my.book"
    (tmp_path / ".my.book.20260101").write_text("A user's own copy.")
    with writing(FILE, book) as alive:
        kept = names(tmp_path)
        with writing(FILE, tmp_path / "other.book") as killed:
            killed.kill()
        assert len(kept) == 3  # The copy, a draft and its lock.
        assert kept < names(tmp_path)
        write_atomically(book, b"ours")
        assert names(tmp_path) == kept | {"my.book"}
        alive.communicate("\n")
    assert (alive.returncode, book.read_bytes()) == (0, b"theirs")
    assert names(tmp_path) == {"my.book", ".my.book.20260101"}


def test_the_draft_of_a_memory_goes_with_the_next_change(tmp_path):
    path, lock = tmp_path / "words.json", {".words.json.lock"}
    with writing(MEMORY, path) as killed:
        killed.kill()
    assert names(tmp_path) - lock
    MemoryFile(path).change(lambda contents: contents.update({("wordle", 5): {"trade": True}}))
    assert names(tmp_path) - lock == {"words.json"}
    assert MemoryFile(path).read() == {("wordle", 5): {"trade": True}}


@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("script", [FILE, MEMORY], ids=["file", "memory"])
def test_a_file_and_its_draft_keep_its_mode(tmp_path, script, mode):
    path = tmp_path / "private"
    path.touch()
    path.chmod(mode)
    with writing(script, path) as writer:
        [draft] = [file for file in tmp_path.iterdir() if file.stat().st_size]
        assert draft.stat().st_mode & 0o777 == mode
        writer.communicate("\n")
    assert path.read_bytes()
    assert path.stat().st_mode & 0o777 == mode


def test_a_missing_folder_is_not_made(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        write_atomically(tmp_path / "missing/my.book", b"")
    assert not names(tmp_path)
