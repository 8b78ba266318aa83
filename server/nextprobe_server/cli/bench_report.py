"""The figures of a run of `bench`, as data and for people."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from nextprobe_server.cli import output
from nextprobe_server.cli.self_play import Ending, Outcome
from nextprobe_solver import Rules
from nextprobe_solver.game.errors import counted

Report = dict[str, Any]
"""The JSON form. Its names are written like those of a response, and None means not applicable."""

_LONGEST_BAR = 40


class Answer(NamedTuple):
    seconds: float
    is_proven: bool


def summarize(
    rules: Rules,
    outcomes: Sequence[Outcome],
    answers: Sequence[Answer],
    learning_games: int | None = None,
) -> Report:
    """`learning_games` is None unless the dictionary was kept from the solver."""
    is_untold = learning_games is not None
    rejections = [outcome.rejections for outcome in outcomes]
    probes = [outcome.probes for outcome in outcomes]
    endings = Counter(outcome.ending for outcome in outcomes)
    wins = Counter(outcome.probes for outcome in outcomes if outcome.ending is Ending.WON)
    return {
        "games": len(outcomes),
        "isSample": len(outcomes) < rules.secret_count,
        "totalProbes": sum(probes),
        "meanProbes": statistics.fmean(probes),
        "standardError": _standard_error(probes, rules.secret_count),
        "meanScore": statistics.fmean(o.score for o in outcomes) if rules.scoring else None,
        "gamesLost": endings[Ending.LOST],
        "gamesUndecided": endings[Ending.UNDECIDED],
        "meanRejections": statistics.fmean(rejections) if is_untold else None,
        "mostRejections": max(rejections) if is_untold else None,
        "learningGames": learning_games,
        "histogram": {str(count): wins[count] for count in sorted(wins)},
        "answers": len(answers),
        "answersProven": sum(answer.is_proven for answer in answers),
        "answerSeconds": _times([answer.seconds for answer in answers]) if answers else None,
    }


def print_report(report: Report) -> None:
    for name, text in _figures(report).items():
        if text:
            output.line(f"{name:17}{text}")
    if wins := report["histogram"]:
        scale = _LONGEST_BAR / max(wins.values())
        rows = [
            {"Won in": probes, "Games": f"{games:,}", "": "#" * math.ceil(games * scale)}
            for probes, games in wins.items()
        ]
        output.line()
        output.table(rows, text_columns={""})


def _figures(report: Report) -> dict[str, str]:
    error, score, times = report["standardError"], report["meanScore"], report["answerSeconds"]
    rejections, learnt = report["meanRejections"], report["learningGames"]
    return {
        "Games": f"{report['games']:,} ({'a sample' if report['isSample'] else 'every secret'})",
        "Total probes": f"{report['totalProbes']:,}",
        "Mean probes": f"{report['meanProbes']:.4f}"
        + ("" if error is None else f" (standard error {error:.4f})"),
        "Mean score": "" if score is None else f"{score:.2f}",
        "Games lost": f"{report['gamesLost']:,}",
        "Games undecided": f"{report['gamesUndecided']:,}" if report["gamesUndecided"] else "",
        "Rejections": ""
        if rejections is None
        else f"{rejections:.2f} a game, at most {report['mostRejections']:,}",
        "Memory": f"from {counted(learnt, 'earlier game')}" if learnt else "",
        "Proven optimal": f"{report['answersProven']:,} of {counted(report['answers'], 'answer')}",
        "Answer times": times
        and f"first {1000 * times['first']:,.1f} ms, median {1000 * times['median']:,.1f} ms, "
        f"99th percentile {1000 * times['percentile99']:,.1f} ms",
    }


def _standard_error(sample: Sequence[int], population: int) -> float | None:
    """Of the mean of a sample that was drawn without replacement."""
    if not 1 < len(sample) < population:
        return None
    return statistics.stdev(sample) * math.sqrt(1 / len(sample) - 1 / population)


def _times(seconds: Sequence[float]) -> dict[str, float]:
    return {
        "first": seconds[0],
        "median": statistics.median(seconds),
        "percentile99": sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1],
    }
