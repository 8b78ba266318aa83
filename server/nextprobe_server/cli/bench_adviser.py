"""The player in `bench`, which asks the service for each probe and times the answer."""

import time
from argparse import Namespace
from dataclasses import replace

from nextprobe import requests
from nextprobe.memory import Recollection
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import self_play
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.bench_report import Answer
from nextprobe_solver import Game, Limits
from nextprobe_solver.game.errors import InputError, within
from nextprobe_solver.game.legality import probe_objection
from nextprobe_solver.game.notation import read_code
from nextprobe_solver.game.rules import Code


class TimedAdviser:
    """Every question carries the `recollection`, besides its own game's rejected probes."""

    def __init__(
        self,
        backend: Backend,
        message: pb.Game,
        game: Game,
        opening: Code | None,
        arguments: Namespace,
    ) -> None:
        self.answers: list[Answer] = []
        self.recollection = Recollection((), ())
        self._backend = backend
        self._message = message
        self._game = game
        self._opening = opening
        self._is_untold = arguments.dictionary is not None
        self._options = {name: vars(arguments)[name] for name in ("strategy", "effort", "engine")}

    def __call__(self, rows: self_play.Rows, rejected: tuple[Code, ...]) -> Code | None:
        if self._opening and not rows:
            return self._opening
        if len(rows) > Limits.max_rows:
            return None
        pairs = [(probe, str(feedback)) for probe, feedback in rows]
        request = requests.suggest_probe(
            self._message,
            pairs,
            rejected_words=[*self.recollection.rejected_words, *map(self._game.text, rejected)],
            known_words=self.recollection.known_words,
            **self._options,
        )
        started = time.perf_counter()
        advice = self._backend.suggest_probe(request)
        self.answers.append(Answer(time.perf_counter() - started, advice.proven_optimal))
        if not advice.suggestions:
            return None
        with within("the suggested probe"):  # A server may know another game by the same name.
            probe = read_code(self._game, advice.suggestions[0].probe.symbols)
            self._check(rows, rejected, probe)
        return probe

    def _check(self, rows: self_play.Rows, rejected: tuple[Code, ...], probe: Code) -> None:
        """Only a dictionary that was kept from the adviser may turn its probe away."""
        game, text = self._game, self._game.text(probe)
        if self._is_untold:
            game = replace(game, rules=replace(game.rules, words=None))
        if probe in rejected or probe in dict(rows):
            raise InputError(f"{text} is illegal, as it was tried before")
        if objection := probe_objection(game, rows, probe):
            raise InputError(f"{text} is illegal: {objection}")
