"""How the processor time and memory of reading a word file grow, from 1.6 MiB to 16 MiB."""

import re
import string
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice, product
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measuring import BenchmarkError
from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes
from nextprobe_solver import Catalog, InputError, Limits

_SIZE = Limits.max_message_bytes


def _listed(item: str, start: str = "", end: str = "") -> Callable[[int], str]:
    """A dictionary in which one word in twenty has five letters, and the others have seven."""

    def write(size: int) -> str:
        stems = map("".join, product(string.ascii_lowercase, repeat=5))
        words = (stem + ending for stem, ending in zip(stems, cycle([""] + ["ed"] * 19)))
        count = (size - len(start + end)) // len(item.format("a" * 7).encode())
        return start + "".join(map(item.format, islice(words, count))) + end

    return write


def _repeated(piece: str, start: str = "", end: str = "") -> Callable[[int], str]:
    return lambda size: start + piece * ((size - len(start + end)) // len(piece.encode())) + end


_READ = {
    "plain lines": _listed("{}\n"),
    "one long line": _listed("{}, "),
    "a table with weights": _listed("{};1,5\n", "word;weight\n"),
    "a JSON array": _listed('"{}", ', "[", '"a"]'),
    "a JSON object": _listed('"{}": 2, ', "{", '"a": 1}'),
    "a module": _listed("  '{}', // note\n", "export const WORDS = [\n", "];"),
    "a quote left open on each line": _listed('"{}\n'),
    "lines of one letter": _repeated("a\n", "about\n"),
    "blank lines": _repeated(" \n", "about\n"),
}
_REFUSED = {
    "one long word": _repeated("a"),
    "words of piled accents": _repeated("a" + "\u0301\u0323" * 30 + "\n"),
    "a Hunspell dictionary": _repeated("about\n", "9\n", "cat/S"),
    "a string left open": _repeated('\\"', 'WORDS = ["'),
    "a long string left open": _repeated("a\n", 'WORDS = ["""'),
    "comments left open": _repeated("/* ", "WORDS = ["),
    "deep brackets": _repeated("["),
    "deep objects": _repeated('{"a":'),
    "many brackets": _repeated("[]", "WORDS = "),
}


def run(options: Options) -> Iterator[Figure]:
    # Each reading has a process of its own, so that no cache or freed memory serves the next.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for form in _READ | _REFUSED:
            (short, small), (long, large) = pool.map(_measure, [form] * 2, [_SIZE // 10, _SIZE])
            tenth = f"a tenth takes {duration(short)} and {megabytes(small)}"
            work = f"{'Read' if form in _READ else 'Refuse'} a word file of 16 MiB: {form}"
            yield Figure(work, duration(long), f"{megabytes(large)}; {tenth}")


def _measure(form: str, size: int) -> tuple[float, int]:
    """Give the processor seconds, and the most memory that is taken beyond the text itself."""
    catalog = Catalog()
    text = (_READ | _REFUSED)[form](size)
    Path("/proc/self/clear_refs").write_text("5")  # This resets the peak.
    before = _peak_bytes()
    start = time.process_time()
    problem = ""
    try:
        catalog.game("wordle", rules={"words": {"text": text}})
    except InputError as error:
        problem = str(error)
    if bool(problem) != (form in _REFUSED):
        raise BenchmarkError(f"{form}: {problem or 'it was read'}")
    return time.process_time() - start, _peak_bytes() - before


def _peak_bytes() -> int:
    status = Path("/proc/self/status").read_text()
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", status)[0])
