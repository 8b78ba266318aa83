"""Measure nextprobe, beside whichever peers are given, and print a Markdown table.

Times are wall times with compiling set aside: the median of five runs, or of fewer once they have
taken five seconds. A peer is timed from its start to its exit, on the same core. Every result is
checked, and a wrong one ends its suite and makes the exit status 1.
"""

import argparse
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import (
    constraints,
    estimates,
    explanations,
    extremes,
    family,
    grading,
    kernels,
    large,
    latency,
    load,
    long_marks,
    processes,
    proofs,
    refusals,
    report,
    searches,
    soak,
    start,
    strategies,
    training,
    word_files,
    words,
)
from benchmarks.measuring import BenchmarkError
from benchmarks.options import Options
from nextprobe.rpcs import RPCS

_SUITES: dict[str, Callable[[Options], Iterator[report.Figure]]] = {
    "strategies": strategies.run,
    "kernels": kernels.run,
    "long-marks": long_marks.run,
    "latency": latency.run,
    "start": start.run,
    "explanations": explanations.run,
    "constraints": constraints.run,
    "proofs": proofs.run,
    "searches": searches.run,
    "words": words.run,
    "word-files": word_files.run,
    "estimates": estimates.run,
    "load": load.run,
    "processes": processes.run,
    "refusals": refusals.run,
    "extremes": extremes.run,
    "soak": soak.run,
    "large": large.run,
    "family": family.run,
    "grading": grading.run,
    "grade-jobs": grading.run_jobs,
    "training": training.run,
}
_SLOW = "extremes", "soak", "large", "family", "grading", "grade-jobs", "training"


def main() -> int:
    suites, options = _read_arguments()
    print(report.hardware(), report.HEADER, sep="\n\n", flush=True)
    status = 0
    for suite in suites:
        try:
            for figure in _SUITES[suite](options):
                print(figure, flush=True)
        except BenchmarkError as error:
            print(f"{suite} failed: {error}", file=sys.stderr)
            status = 1
    return status


def _read_arguments() -> tuple[list[str], Options]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    lists = ", ".join(words.LISTS)
    add(
        "suites",
        nargs="*",
        metavar="SUITE",
        help=f"{', '.join(_SUITES)} (default: all but the last {len(_SLOW)})",
    )
    add("--fancidev", type=_program, metavar="BIN", help="mmstrat, of mastermind-strategy")
    add("--mikemag", type=_program, metavar="BIN", help="mikemag/Mastermind: 5 by 8, most parts")
    add("--selby", type=_program, metavar="BIN", help="alex1770/wordle")
    add("--doddle", type=_program, metavar="PYTHON", help="a Python that has doddle, for family")
    add("--word-lists", type=Path, metavar="DIR", help=f"holds {lists}; adds the suite words")
    add("--chart", type=Path, metavar="FILE", help="draw the suite strategies, as SVG or PNG")
    add("--boards", nargs="+", choices=large.GAMES, help="those of the suite large to play")
    add("--games", nargs="+", choices=family.LISTED + family.DEALT, help="those of family to play")
    add("--rpcs", nargs="+", choices=RPCS, help="those of the suite extremes to call")
    add(
        "--draws",
        nargs=2,
        type=int,
        default=(1, 20),
        metavar=("FIRST", "LAST"),
        help="the seeds of each RPC's requests in extremes (default: 1 20)",
    )
    add("--moves", type=int, default=5_000, help="in a round of processes (default: 5000)")
    add("--rounds", type=int, default=5, help="of the suite processes (default: 5)")
    given = parser.parse_args()
    draws = range(given.draws[0], given.draws[1] + 1)
    if not draws:
        parser.error("--draws needs a FIRST that is at most its LAST")
    if min(given.moves, given.rounds) < 1:
        parser.error("--moves and --rounds must be at least 1")
    if given.selby and not given.word_lists:
        parser.error("--selby needs --word-lists DIR")
    for suite in given.suites:
        if suite not in _SUITES:
            parser.error(f"{suite!r} is not a suite; choose from {', '.join(_SUITES)}")
    folder = given.word_lists and given.word_lists.resolve()
    suites = given.suites or [s for s in _SUITES if s not in _SLOW and (folder or s != "words")]
    has_lists = folder and all((folder / name).is_file() for name in words.LISTS)
    for suite in () if has_lists else sorted({"words", "family", "grade-jobs"} & {*suites}):
        parser.error(f"the suite {suite} needs --word-lists DIR, a folder that holds {lists}")
    peers = given.fancidev, given.mikemag, given.selby, given.doddle
    chosen = given.boards, given.games, given.rpcs, draws
    return suites, Options(*peers, folder, given.chart, *chosen, given.moves, given.rounds)


def _program(name: str) -> Path:
    if found := shutil.which(name):
        return Path(found).absolute()
    raise argparse.ArgumentTypeError(f"{name!r} is not a program that can be run")


if __name__ == "__main__":
    sys.exit(main())
