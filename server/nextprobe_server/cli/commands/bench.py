"""Holds `bench`, which measures the advice by playing whole games."""

import math
import random
import statistics
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from nextprobe import Memory, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, options, output, word_options
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.options import number, option
from nextprobe_solver import Catalog, Game, InputError, Limits, Row, Rules
from nextprobe_solver.arena.samples import Sample, choose_sample, independent_deals, sample_size
from nextprobe_solver.arena.self_play import Ending, Outcome, Rows, play
from nextprobe_solver.base.codes import Code, is_listed
from nextprobe_solver.base.errors import counted, within
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.notebook import probe_objection

MAX_GAMES = 1_000_000
_LONGEST_BAR = 40


class Answer(NamedTuple):
    seconds: float
    is_proven: bool


@command(
    game_options.GAME,
    option("--sample", "N", "play N random games", type=number(1)),
    option("--seed", "S", "of the sample (0)", type=number(0), default=0),
    option("--opening", "PROBE", "start every game with this probe"),
    option("--dictionary", "FILE", "the game's true words, which the solver is not told"),
    option("--learn", "N", "first play N games to fill a memory", type=number(0)),
    options.ADVICE,
    options.ENGINE,
    options.SERVER,
    options.GAMES,  # The games are scored here, so their rules are needed even with a server.
    options.TLS,
    options.JSON,
)
def bench(arguments: Namespace) -> ExitStatus:
    """Play every secret, or a sample, by following the advice.

    nextprobe bench mothfolio --round 5
    nextprobe bench --length 6 --alphabet-size 9 --sample 100 --seed 1
    nextprobe bench word-guess --dictionary my-list.txt --learn 200
    nextprobe bench quordle --words my-list.txt --sample 100
    """
    if (arguments.learn or 0) > MAX_GAMES:
        raise InputError(f"that is too many games; give up to {MAX_GAMES:,}", "--learn")
    with open_backend(arguments) as backend:
        message = game_options.read_game(arguments, backend)
        game = _true_game(message, backend, arguments)
        opening = game_options.read_opening(game, arguments.opening)
        if opening:  # It takes the place of a first probe that the game would draw.
            game = replace(game, random_first_probe=False)
        adviser = _Adviser(arguments, backend, message, game, opening)
        sample = _choose_sample(game, arguments.sample, arguments.seed)
        output.warnings(game.warnings)
        if arguments.learn:
            lessons = adviser.learn(arguments.learn, arguments.seed)
            _with_progress(lessons, arguments.learn, "Learning")
        games = play(game.rules, sample.deals, adviser, partial(_accepts, game.rules))
        outcomes = _with_progress(games, len(sample.deals), "Playing")
    learning_games = None if arguments.dictionary is None else arguments.learn or 0
    report = summarize(game.rules, outcomes, adviser.answers, learning_games, sample.population)
    if arguments.json:
        output.as_json(report)
    else:
        _print_report(report)
    return ExitStatus.UNDECIDED if report["gamesUndecided"] else ExitStatus.ANSWER


def _choose_sample(game: Game, wanted: int | None, seed: int) -> Sample:
    if not game.rules.secret_count:
        raise InputError("the game's constraints allow no secret")
    size = sample_size(game, wanted)
    if size > MAX_GAMES:
        raise InputError(f"{size:.7g} games are too many; give --sample N, up to {MAX_GAMES:,}")
    return choose_sample(game, size, random.Random(seed))


def _with_progress(outcomes: Iterable[Outcome], total: int, description: str) -> list[Outcome]:
    with output.progress_bar() as progress:
        return list(progress.track(outcomes, total, description=description))


def _true_game(message: pb.Game, backend: Backend, arguments: Namespace) -> Game:
    """Return the game that is really played: that of the message, with any `--dictionary`."""
    catalog = Catalog(arguments.games)
    told = game_options.refereed_game(message, catalog, backend)
    if arguments.dictionary is None:
        if arguments.learn is not None:
            raise InputError("there is nothing to learn without --dictionary FILE", "--learn")
        if told.dictionary:
            raise InputError(
                f"{told.name} has no secrets to play; give --words FILE, "
                "or --dictionary FILE to keep them from the solver"
            )
        return told
    if not told.dictionary:
        raise InputError(
            "needs a game whose dictionary is guessed, such as word-guess without --words",
            "--dictionary",
        )
    game = word_options.with_dictionary(message, told, arguments.dictionary, catalog)
    return replace(game, listed=told.listed)  # A memory takes only the letters A to Z.


def _accepts(rules: Rules, probe: Code) -> bool:
    return not rules.words or is_listed(rules.words.probes, probe)


@dataclass
class _Adviser:
    """This adviser asks the backend for each probe, times the answer and checks that it is legal.

    The backend is told the game in `message`, and the words that `learn` has gathered.
    """

    arguments: Namespace
    backend: Backend
    message: pb.Game
    game: Game
    opening: Code | None
    answers: list[Answer] = field(default_factory=list)
    rejected_words: Sequence[str] = ()
    known_words: Sequence[str] = ()

    def __call__(self, rows: Rows, rejected: tuple[Code, ...]) -> Code | None:
        if self.opening and not rows:
            return self.opening
        if len(rows) > Limits.max_rows:
            return None
        request = requests.suggest_probe(
            self.message,
            [(row.probe, row.feedback_text) for row in rows],
            rejected_words=[*self.rejected_words, *map(self.game.text, rejected)],
            known_words=self.known_words,
            **{name: vars(self.arguments)[name] for name in ("strategy", "effort", "engine")},
        )
        started = time.perf_counter()
        advice = self.backend.suggest_probe(request)
        self.answers.append(Answer(time.perf_counter() - started, advice.proven_optimal))
        if not advice.suggestions:
            return None
        with within("the suggested probe"):  # A server may know another game by the same name.
            probe = read_code(self.game, advice.suggestions[0].probe.symbols)
            self._check(rows, rejected, probe)
        return probe

    def _check(self, rows: Rows, rejected: tuple[Code, ...], probe: Code) -> None:
        """Refuse an illegal probe. A word that only `--dictionary` lacks is not illegal."""
        game = self.game
        text = game.text(probe)
        if self.arguments.dictionary is not None:
            game = replace(game, rules=replace(game.rules, words=None))
        if probe in rejected or probe in dict(rows):
            raise InputError(f"{text} is illegal, as it was tried before")
        # Only a probe rule reads the rows, and only a game of one board can have such a rule.
        first_board = (Row(played, feedback) for played, (feedback, *_) in rows if feedback)
        if objection := probe_objection(game, first_board, probe):
            raise InputError(f"{text} is illegal: {objection}")

    def learn(self, count: int, seed: int) -> Iterator[Outcome]:
        """Play games in turn, whose secrets may repeat, and remember which words were accepted."""
        game = self.game
        memory = Memory()

        def accepts(probe: Code) -> bool:
            is_known = _accepts(game.rules, probe)
            name = "known_words" if is_known else "rejected_words"
            memory.learn(game.name, **{name: [game.text(probe)]})
            words = memory.recall(game.name, game.rules.length)
            self.rejected_words = words.rejected_words
            self.known_words = words.known_words
            return is_known

        # A separate generator keeps these secrets independent of those that are measured.
        rng = random.Random(f"learn {seed}")
        for deal in independent_deals(game, count, rng):
            yield from play(game.rules, [deal], self, accepts)
        self.answers.clear()


def summarize(
    rules: Rules,
    outcomes: Sequence[Outcome],
    answers: Sequence[Answer],
    learning_games: int | None = None,
    population: float | None = None,
) -> dict[str, Any]:
    """Return the report in its JSON form. `learning_games` is None without `--dictionary`.

    `population` is the number of games that could be played, by default one for each secret. It is
    infinite if the games were drawn independently.
    """
    population = population or rules.secret_count
    is_hidden = learning_games is not None
    rejections = [outcome.rejections for outcome in outcomes]
    probes = [outcome.probes for outcome in outcomes]
    endings = Counter(outcome.ending for outcome in outcomes)
    wins = Counter(outcome.probes for outcome in outcomes if outcome.ending is Ending.WON)
    return {
        "games": len(outcomes),
        "isSample": len(outcomes) < population,
        "totalProbes": sum(probes),
        "meanProbes": statistics.fmean(probes),
        "standardError": _standard_error(probes, population),
        "meanScore": statistics.fmean(o.score for o in outcomes) if rules.scoring else None,
        "shareWon": endings[Ending.WON] / len(outcomes),
        "gamesLost": endings[Ending.LOST],
        "gamesUndecided": endings[Ending.UNDECIDED],
        "meanRejections": statistics.fmean(rejections) if is_hidden else None,
        "mostRejections": max(rejections) if is_hidden else None,
        "learningGames": learning_games,
        "histogram": {str(count): wins[count] for count in sorted(wins)},
        "answers": len(answers),
        "answersProven": sum(answer.is_proven for answer in answers),
        "answerSeconds": _times([answer.seconds for answer in answers]) if answers else None,
    }


def _print_report(report: dict[str, Any]) -> None:
    def line(name: str, text: str) -> None:
        output.line(f"{name:17}{text}")

    error = report["standardError"]
    margin = "" if error is None else f" (standard error {error:.4f})"
    line("Games", f"{report['games']:,} ({'a sample' if report['isSample'] else 'every secret'})")
    line("Total probes", f"{report['totalProbes']:,}")
    line("Mean probes", f"{report['meanProbes']:.4f}{margin}")
    if (score := report["meanScore"]) is not None:
        line("Mean score", f"{score:.2f}")
    line("Games lost", f"{report['gamesLost']:,}")
    line("Share won", f"{math.floor(10_000 * report['shareWon'] + 1e-6) / 10_000:.2%}")
    if undecided := report["gamesUndecided"]:
        line("Games undecided", f"{undecided:,}")
    if (rejections := report["meanRejections"]) is not None:
        line("Rejections", f"{rejections:.2f} a game, at most {report['mostRejections']:,}")
    if learnt := report["learningGames"]:
        line("Memory", f"from {counted(learnt, 'earlier game')}")
    line("Proven optimal", f"{report['answersProven']:,} of {counted(report['answers'], 'answer')}")
    if times := report["answerSeconds"]:
        first, median, slow = (f"{1000 * seconds:,.1f} ms" for seconds in times.values())
        line("Answer times", f"first {first}, median {median}, 99th percentile {slow}")
    if wins := report["histogram"]:
        scale = _LONGEST_BAR / max(wins.values())
        rows = [
            {"Won in": probes, "Games": f"{games:,}", "": "#" * math.ceil(games * scale)}
            for probes, games in wins.items()
        ]
        output.line()
        output.table(rows, text_columns={""})


def _standard_error(sample: Sequence[int], population: float) -> float | None:
    """Return the standard error of the mean of a sample that was drawn without replacement."""
    if not 1 < len(sample) < population:
        return None
    return statistics.stdev(sample) * math.sqrt(1 / len(sample) - 1 / population)


def _times(seconds: Sequence[float]) -> dict[str, float]:
    return {
        "first": seconds[0],
        "median": statistics.median(seconds),
        "percentile99": sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1],
    }
