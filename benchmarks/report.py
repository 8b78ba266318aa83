"""Figures, and the Markdown table that shows them."""

import os
import platform
import re
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

HEADER = """\
| Work | nextprobe | Rival | Rival's time | Times as fast | Result |
|---|---:|---|---:|---:|---|"""


@dataclass(frozen=True)
class Figure:
    """One row of the table."""

    work: str
    ours: str
    result: str = ""
    rival: str = ""
    theirs: str = ""
    ratio: str = ""

    def __str__(self) -> str:
        cells = self.work, self.ours, self.rival, self.theirs, self.ratio, self.result
        return f"| {' | '.join(cells)} |"


def race(work: str, ours: float, rival: str, theirs: float | None, result: str) -> Figure:
    """Our seconds beside a rival's, or alone if the rival did not run."""
    if theirs is None:
        return Figure(work, duration(ours), result)
    return Figure(work, duration(ours), result, rival, duration(theirs), f"{theirs / ours:.2f}")


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo").read_text()
    model = re.search(r"^model name\s*: (.+)$", cpuinfo, re.MULTILINE)
    vectors = "AVX-512" if "avx512bw" in cpuinfo else "AVX2" if "avx2" in cpuinfo else "no AVX2"
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (
        f"{model[1] if model else platform.machine()} ({vectors}), "
        f"{len(os.sched_getaffinity(0))} cores, {memory / 2**30:.0f} GiB; "
        f"Python {platform.python_version()}, NumPy {version('numpy')}, Numba {version('numba')}."
    )
