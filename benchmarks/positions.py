"""True notebooks to ask about. The same ones come in every run."""

import random
from collections.abc import Iterator

from benchmarks.baseline import all_codes
from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import Catalog, Game, Notebook, Row, Rules, compute_feedback
from nextprobe_solver.base.codes import Code

_FIRST_PROBES = (0, 0, 0, 0), (0, 0, 0, 1), (0, 0, 1, 1), (0, 0, 1, 2), (0, 1, 2, 3)
"""Any other probe of four pegs is one of these, relabelled and reordered."""

_LONGEST_GAME = 10
"""For a game that sets no limit."""


def first_rows(game: Game) -> Iterator[Notebook]:
    """Each kind of first probe of a four-peg game, with each feedback that does not win."""
    rules = game.rules
    secrets = all_codes(rules, rules.distinct_secret_symbols).tolist()
    for probe in _FIRST_PROBES[-1:] if rules.distinct_probe_symbols else _FIRST_PROBES:
        rows = {_row(rules, tuple(secret), probe) for secret in secrets}
        yield from (Notebook(game, (row,)) for row in sorted(rows) if not row.wins)


def random_notebooks(game: Game, most_rows: int, count: int) -> Iterator[Notebook]:
    """Notebooks of 1 to `most_rows` random probes, each length as often as the others."""
    rng = random.Random(0)
    for index in range(count):
        yield _notebook(game, 1 + index % most_rows, game.rules.alphabet_size, rng)


def mothfolio_moves(count: int, skipped: int = 0) -> list[pb.SuggestProbeRequest]:
    """Different positions of Mothfolio, two or three rows into a game."""
    game = Catalog().game("mothfolio", 5)
    notebooks = dict.fromkeys(random_notebooks(game, 3, 2 * (count + skipped)))
    later = [notebook.rows for notebook in notebooks if len(notebook.rows) > 1]
    return [
        requests.suggest_probe(requests.game("mothfolio", round=5), [(p, str(f)) for p, f in rows])
        for rows in later[skipped : skipped + count]
    ]


def wasteful_notebooks(game: Game, count: int) -> Iterator[Notebook]:
    """Notebooks of every length, up to the last probe, whose player may keep to a few symbols.

    Such rows tell little, so they leave many candidates for few probes: the hardest late positions.
    """
    rules = game.rules
    rng = random.Random(0)
    most_rows = (rules.max_probes or _LONGEST_GAME) - 1
    fewest_symbols = rules.length if rules.distinct_probe_symbols else 1
    for index in range(count):
        symbols = rng.randint(fewest_symbols, rules.alphabet_size)
        yield _notebook(game, 1 + index % most_rows, symbols, rng)


def _notebook(game: Game, row_count: int, symbols: int, rng: random.Random) -> Notebook:
    """An open game, in which every probe keeps to the first `symbols` symbols."""
    rules = game.rules

    def draw(size: int, distinct: bool) -> Code:
        return tuple((rng.sample if distinct else rng.choices)(range(size), k=rules.length))

    while True:
        secret = draw(rules.alphabet_size, rules.distinct_secret_symbols)
        probes = [draw(symbols, rules.distinct_probe_symbols) for _ in range(row_count)]
        if secret not in probes:
            return Notebook(game, tuple(_row(rules, secret, probe) for probe in probes))


def _row(rules: Rules, secret: Code, probe: Code) -> Row:
    return Row(probe, compute_feedback(rules.feedback_kind, secret, probe))
