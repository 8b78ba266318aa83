"""Probes per game over every secret: the default advice beside the four classical rules."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import total_of
from benchmarks.options import Options
from benchmarks.report import Figure
from nextprobe_solver import Effort, Solver, Strategy

_GAMES = {
    "Mothfolio, 4 by 6": ("mothfolio", 5),
    "Codebreaker": ("codebreaker", None),
    "Bulls and Cows": ("bulls-and-cows", None),
    "Codebreaker hard": ("codebreaker-hard", None),
}
_RULES = [Strategy.KNUTH, Strategy.EXPECTED_SIZE, Strategy.ENTROPY, Strategy.MOST_PARTS]


def run(options: Options) -> Iterator[Figure]:
    solver = Solver()
    means = {}
    for title, (name, round) in _GAMES.items():
        notebook = solver.catalog.notebook(solver.catalog.game(name, round))
        totals = {
            str(rule): total_of(solver.suggest_probe(notebook, strategy=rule, effort=Effort.PROVE))
            for rule in _RULES
        }
        rivals = ", ".join(f"{rule} {total:,}" for rule, total in totals.items())
        totals["nextprobe"] = total_of(solver.suggest_probe(notebook))
        means[title] = {rule: total / notebook.rules.secret_count for rule, total in totals.items()}
        yield Figure(f"Total probes, {title}", f"{totals['nextprobe']:,}", rivals)
    if options.chart:
        _draw(means, options.chart)


def _draw(means: dict[str, dict[str, float]], path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure as Chart

    chart = Chart(figsize=(10, 2.6), layout="constrained")
    for axes, (title, game) in zip(chart.subplots(1, 4, sharey=True), means.items(), strict=True):
        colours = ["#1f6feb" if name == "nextprobe" else "#8b949e" for name in game]
        axes.scatter(list(game.values()), list(game), c=colours, s=60, zorder=2)
        for name, mean in game.items():
            axes.annotate(
                f"{mean:.3f}", (mean, name), (7, -3), textcoords="offset points", fontsize=9
            )
        axes.set(title=title, xlim=(game["nextprobe"] - 0.03, game["nextprobe"] + 0.29))
        axes.set(ylim=(-0.5, len(game) - 0.5))
        axes.grid(axis="y", color="#eeeeee")
        axes.spines[["top", "right"]].set_visible(False)
    chart.supxlabel("Mean probes per game, over every secret (fewer is better)", fontsize=10)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "nextprobe"}):
        chart.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
