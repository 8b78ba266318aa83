"""Makes puzzles: notebooks that have one candidate, no winning row and no row to spare.

A puzzle starts from a random secret that may be played. Rows are added until no other secret fits,
and then each is taken out again unless another secret would then fit. It is kept if its difficulty
is as asked.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from nextprobe_solver.base.codes import Code, as_code, pack_codes
from nextprobe_solver.base.errors import InputError, counted, within
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.base.values import INT32_MAX, read_number
from nextprobe_solver.feedback.rule import is_probe
from nextprobe_solver.model.answers import Puzzle, PuzzleSet
from nextprobe_solver.model.clues import LinearClue, Row, fitting, probe_clues
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import CodeSpace
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.params import PuzzleParams
from nextprobe_solver.questions.puzzle_words import UnlistedRivals, answer_words, row_words
from nextprobe_solver.questions.steps import TooHardError, solve_in_steps
from nextprobe_solver.questions.witnesses import Work

MAX_PUZZLES = 100

_WORK_PER_ROW = 5_000
"""Looking for a rival secret costs this much for each row, in the units of `StepParams.work`."""
_WORK_PER_WEIGHING = 50_000


@dataclass(frozen=True)
class PuzzleRequest:
    """The puzzles that are asked for, checked on creation. A `max_difficulty` of 0 is no limit."""

    count: int
    seed: int
    min_difficulty: int
    max_difficulty: int

    def __post_init__(self) -> None:
        ranges = {"count": (1, MAX_PUZZLES), "seed": (-INT32_MAX - 1, INT32_MAX)}
        for field, value in vars(self).items():
            with within(field):
                number = read_number(value, *ranges.get(field, (0, INT32_MAX)))
            object.__setattr__(self, field, number)
        if 0 < self.max_difficulty < self.min_difficulty:
            problem = f"{self.max_difficulty} is less than min_difficulty; give 0 for no limit"
            raise InputError(problem, "max_difficulty")


def generate_puzzles(context: Context, game: Game, request: PuzzleRequest) -> PuzzleSet:
    """Make different puzzles until there are enough, or the budget or the tries run out."""
    count = request.count
    least = request.min_difficulty
    if game.rules.boards > 1:
        raise InputError(f"a puzzle has one board, not {game.rules.boards}", "game.rules.boards")
    # A puzzle leaves one probe for its answer.
    most_rows = min(context.limits.max_rows, (game.rules.max_probes or INT32_MAX) - 1)
    if least > most_rows:
        warning = (
            f"0 of {counted(count, 'puzzle')} could be made: this game has none so hard, "
            f"as its puzzles have at most {counted(most_rows, 'row')}."
        )
        return PuzzleSet((), (*game.warnings, warning))
    stop = context.stop
    params = context.params.puzzles
    maker = _PuzzleMaker(game, request, most_rows, Work(context, params.explanations), params)
    puzzles: dict[tuple[Code, frozenset[Row]], Puzzle] = {}
    repeats = 0
    with suppress(StoppedError):
        while len(puzzles) < count and repeats < params.max_failed_tries and maker.is_within_reach:
            puzzle = maker.attempt()
            repeats += 1
            if puzzle and (key := (puzzle.secret, frozenset(puzzle.notebook.rows))) not in puzzles:
                puzzles[key] = puzzle
                repeats = 0
    warnings = game.warnings
    if len(puzzles) < count:
        found = f"{len(puzzles)} of {counted(count, 'puzzle')}"
        if not maker.is_within_reach:
            warning = (
                f"{found} could be made: this game has few or none so hard, as hardly any of "
                f"{params.tries_to_judge} tries reached even difficulty {least - 1}."
            )
        elif repeats == params.max_failed_tries:
            warning = f"Many tries gave {found}; the game may have no more of this kind."
        else:
            warning = f"{stop.cause} after {found}; try another seed or other difficulties."
        warnings += (warning,)
    return PuzzleSet(tuple(puzzles.values()), warnings, len(puzzles) < count and stop.is_set)


class _PuzzleMaker:
    def __init__(
        self, game: Game, request: PuzzleRequest, most_rows: int, work: Work, params: PuzzleParams
    ) -> None:
        self._empty = Notebook(game)
        self._rules = game.rules
        self._rng = np.random.default_rng(request.seed % 2**32)
        self._least = request.min_difficulty
        self._most = request.max_difficulty or None
        self._misses_wanted = params.min_near_misses if self._least > 1 else 0
        """So many more near misses would show that the difficulty is within reach."""
        self._made = 0
        self._most_rows = most_rows
        self._work = work
        self._params = params
        self._answers = _playable_secrets(game.rules)
        words = game.rules.words
        self._row_words = row_words(game.rules, words) if words else []
        self._unlisted = None
        is_short = game.rules.length <= params.max_weighed_length
        if words and words.is_guessed and words.secrets.size and is_short:
            self._unlisted = UnlistedRivals(game.rules, words, work.stop)

    @property
    def is_within_reach(self) -> bool:
        """Whether to go on. Each difficulty is much rarer than the one below it."""
        return not self._misses_wanted or self._made < self._params.tries_to_judge

    def attempt(self) -> Puzzle | None:
        """Make one puzzle, and give it if it is within the game's limit and the difficulties."""
        secret = self._draw_secret()
        notebook = self._with_enough_rows(secret)
        if notebook is None:
            return None
        for index in reversed(range(len(notebook.rows))):
            fewer = notebook.with_rows(notebook.rows[:index] + notebook.rows[index + 1 :])
            notebook = notebook if self._find_rival(fewer, secret) else fewer
        if len(notebook.rows) > self._most_rows:
            return None
        self._made += 1
        if len(notebook.rows) < (self._least - 1 if self._misses_wanted else self._least):
            return None
        try:
            sizes = [len(step.rows) for step in solve_in_steps(notebook, self._work, self._most)]
        except TooHardError:
            self._misses_wanted = 0
            return None
        difficulty = max(sizes, default=0)
        if difficulty >= self._least:
            self._misses_wanted = 0
            return Puzzle(notebook, secret, difficulty) if self._is_safe(notebook, secret) else None
        if difficulty == self._least - 1 and self._misses_wanted:
            self._misses_wanted -= 1
        return None

    def _is_safe(self, notebook: Notebook, secret: Code) -> bool:
        """Say whether a player who knows more words is unlikely to find a second answer."""
        if self._unlisted is None:
            return True
        self._work.spend(_WORK_PER_WEIGHING)
        return self._unlisted.weight(notebook, secret) <= self._params.max_unlisted_rivals

    def _draw_secret(self) -> Code:
        """Draw a puzzle's answer. It raises StoppedError if no secret may be played."""
        if (words := self._answers.words) is not None:
            if not len(words):
                raise StoppedError
            if (weights := self._rules.weights_of(words)) is not None:
                return as_code(self._rng.choice(words, p=weights / weights.sum()))
        count = self._params.drawn_codes
        if len(drawn := self._answers.sample(count, self._rng, self._work.stop)):
            return as_code(drawn[0])
        # The constraints let few codes through, so an engine has to find them.
        if not (found := self._work.find(self._rules.with_playable_secrets, [], count * count)):
            raise StoppedError
        return found[self._rng.integers(len(found))]

    def _with_enough_rows(self, secret: Code) -> Notebook | None:
        """Add rows that each speak against some other secret. Some of them may be lies."""
        notebook = self._empty
        lies = self._rng.integers(self._rules.most_wrong_rows + 1)
        symbols = int(self._rng.integers(1, self._rules.length + 1)) * 2
        while rival := self._find_rival(notebook, secret):
            drawn = (
                self._words(notebook)
                if self._rules.words
                else self._probes(notebook, rival, symbols)
            )
            probes = (p for p in drawn if p != secret)
            telling = (
                p
                for p in probes
                if notebook.rules.feedback(secret, p) != notebook.rules.feedback(rival, p)
            )
            probe = self._choose((p for p in telling if notebook.may_advise(p)), secret)
            if probe is None or len(notebook.rows) > 2 * self._most_rows + self._rules.length:
                return None
            is_lie = len(notebook.rows) < lies and probe != rival
            shown = self._rules.shown(rival if is_lie else secret, probe, self._rng)
            notebook = notebook.with_rows([*notebook.rows, Row(probe, shown)])
        return notebook

    def _choose(self, probes: Iterable[Code], secret: Code) -> Code | None:
        """Take the first probe, or for a hard word puzzle one of the first with few in place."""
        more = self._params.rows_compared * max(self._least - 2, 0) if self._rules.words else 0
        return min(
            islice(probes, more or 1),
            key=lambda probe: self._rules.feedback(secret, probe).in_place,
            default=None,
        )

    def _probes(self, notebook: Notebook, rival: Code, symbols: int) -> Iterable[Code]:
        """Give random probes, and last the rival, which no probe rule forbids.

        A probe of few symbols makes an easier row, so each puzzle has its own limit on them.
        """
        space = self._rules.probe_space
        drawn = space.sample(self._params.drawn_codes, self._rng, self._work.stop)
        if not space.is_distinct and symbols < space.alphabet_size:
            some = self._rng.permutation(space.alphabet_size)[:symbols].astype(np.uint8)
            drawn = np.concatenate([some[drawn % symbols], drawn])
        drawn = drawn[fitting(probe_clues(self._rules, notebook.rows), pack_codes(drawn))]
        yield from map(as_code, drawn)
        yield rival

    def _words(self, notebook: Notebook) -> Iterable[Code]:
        """Give random words that a puzzle may show and that the probe rule allows."""
        clues = probe_clues(self._rules, notebook.rows)
        for words in self._row_words:
            allowed = fitting(clues, words, self._work.stop)
            count = min(self._params.drawn_words, len(allowed))
            yield from map(as_code, words[self._rng.choice(allowed, count, replace=False)])

    def _find_rival(self, notebook: Notebook, secret: Code) -> Code | None:
        """Find another secret that fits."""
        self._work.spend(_WORK_PER_ROW * (1 + len(notebook.rows)))
        other = LinearClue((is_probe(secret, False),))
        return next(iter(self._work.find(self._rules, [*notebook.clues, other], 1)), None)


def _playable_secrets(rules: Rules) -> CodeSpace:
    """Give the secrets that are also probes."""
    space = rules.secret_space
    if rules.words:
        return replace(space, words=answer_words(rules, rules.words))
    return rules.with_playable_secrets.secret_space if rules.has_unplayable_secrets else space
