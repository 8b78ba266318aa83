"""The rules of a game, as frozen values that are valid by the time anything reads them."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Code, Codes, places_in
from nextprobe_solver.base.spelling import Spelling
from nextprobe_solver.feedback import DEFAULT_KIND, FeedbackKind, rule_for
from nextprobe_solver.feedback.custom import CustomFeedback
from nextprobe_solver.feedback.description import FeedbackDescription
from nextprobe_solver.feedback.lying import Liar
from nextprobe_solver.feedback.marking import MarkingRule
from nextprobe_solver.feedback.rule import FeedbackRule, Packing
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.constraints import Constraint
from nextprobe_solver.model.space import CodeSpace
from nextprobe_solver.model.word_classes import WordClasses


class ProbeRule(StrEnum):
    ANY = "any"
    REUSE_HINTS = "reuse-hints"
    CONSISTENT = "consistent"


class Dictionary(StrEnum):
    """What to assume of a game that keeps its words to itself."""

    NARROW = "narrow"
    """A few hundred common words are both the secrets and the only probes."""
    WIDE = "wide"
    """The secrets are fairly common words, and most words are probes."""


@dataclass(frozen=True)
class Scoring:
    """A game's points. Its methods take a number, a fraction or an array, and give the same."""

    last_probe_points: int
    points_per_spare_probe: int
    loss_points_per_in_place: int = 0

    def for_win(self, spare_probes: Any) -> Any:
        """Give the points for a win with so many probes to spare."""
        return self.last_probe_points + self.points_per_spare_probe * spare_probes

    def for_loss(self, best_in_place: Any) -> Any:
        """Give the points for a loss whose best row had so many symbols in place."""
        return self.loss_points_per_in_place * best_in_place


@dataclass(frozen=True)
class Lies:
    """How far the feedback may be false."""

    max_wrong_rows: int = 0
    """Up to this many rows may have any feedback."""
    marks_per_row: int = 0
    """Exactly this many marks are false in each row that does not win."""


@dataclass(frozen=True)
class WordList:
    """The words of a game. Two lists are equal when their contents are.

    `secrets` and `probes` are read-only, sorted and free of repeats, and each obeys its own rule
    on distinct symbols. `probes` holds every secret that may be played: all of them, unless only
    the probes must have distinct symbols. `weights` go with `secrets`; None means all alike.

    Under a guessed dictionary, `weights` are each word's chance of being among the game's secrets,
    and `acceptance` is each probe's chance of being taken. A known list has no `acceptance`,
    and no `classes`.
    """

    secrets: Codes = field(compare=False, repr=False)
    probes: Codes = field(compare=False, repr=False)
    weights: NDArray[np.float64] | None = field(compare=False, repr=False)
    digest: str
    acceptance: NDArray[np.float64] | None = field(default=None, compare=False, repr=False)
    classes: WordClasses | None = field(default=None, compare=False, repr=False)

    @property
    def is_guessed(self) -> bool:
        return self.acceptance is not None

    @cached_property
    def are_everyday(self) -> NDArray[np.bool_]:
        """Say of each probe whether it is familiar and inoffensive. In a known list all are."""
        if self.classes is None:
            return np.ones(len(self.probes), np.bool_)
        return self.classes.are_familiar(self.probes) & ~self.classes.are_offensive(self.probes)


@dataclass(frozen=True)
class Rules:
    """The rules of a game.

    `max_probes` is 0 for no limit, and `words` is None where any string of symbols is a code.
    """

    length: int
    alphabet: tuple[str, ...]
    feedback_kind: FeedbackKind = DEFAULT_KIND
    distinct_secret_symbols: bool = False
    distinct_probe_symbols: bool = False
    probe_rule: ProbeRule = ProbeRule.ANY
    max_probes: int = 0
    scoring: Scoring | None = None
    words: WordList | None = None
    secret_constraints: tuple[Constraint, ...] = ()
    probe_constraints: tuple[Constraint, ...] = ()
    lies: Lies | None = None
    boards: int = 1
    ignore_accents: bool = False
    same_symbols: tuple[str, ...] = ()
    custom_feedback: CustomFeedback | None = None

    def __getstate__(self) -> dict[str, Any]:
        """Give only the fields to pickle, since a cached hash is wrong in another process."""
        return fields_of(self)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(fields_of(self).values()))

    @property
    def alphabet_size(self) -> int:
        return len(self.alphabet)

    @property
    def spelling(self) -> Spelling:
        """The spelling that the rules give. Read text by `Game.spelling`, which adds to it."""
        return Spelling.of(self.alphabet, self.ignore_accents, self.same_symbols)

    @property
    def secret_count(self) -> int:
        """The number of secrets, or an upper bound if constraints narrow too many to list."""
        space = self.secret_space
        return len(space.listed()) if space.constraints and space.can_be_listed else space.size

    @property
    def most_wrong_rows(self) -> int:
        return self.lies.max_wrong_rows if self.lies else 0

    @property
    def false_marks(self) -> int:
        return self.lies.marks_per_row if self.lies else 0

    @cached_property
    def secret_space(self) -> CodeSpace:
        """The codes that may be the secret."""
        words = self.words.secrets if self.words else None
        is_distinct = self.distinct_secret_symbols
        constraints = self.secret_constraints
        return CodeSpace(self.length, self.alphabet_size, is_distinct, words, constraints)

    @cached_property
    def probe_space(self) -> CodeSpace:
        """The codes that may be played. The probe rule may forbid some of them later in a game."""
        words = self.words.probes if self.words else None
        is_distinct = self.distinct_probe_symbols
        constraints = self.probe_constraints
        return CodeSpace(self.length, self.alphabet_size, is_distinct, words, constraints)

    @cached_property
    def feedback_rule(self) -> FeedbackRule:
        return rule_for(self.feedback_kind, self.custom_feedback)

    @cached_property
    def feedback_description(self) -> FeedbackDescription:
        """What the feedback is made of. Under lies, any kind needs `won` to tell a win."""
        description = self.feedback_rule.describe(self.length)
        return replace(description, needs_won=True) if self.lies else description

    @cached_property
    def liar(self) -> Liar | None:
        """What makes the marks false, in a game that has false marks."""
        rule = self.feedback_rule
        if self.false_marks and isinstance(rule, MarkingRule):
            return Liar(rule, self.length, self.false_marks)
        return None

    @cached_property
    def packing(self) -> Packing:
        return self.feedback_rule.packing(self.length, self.alphabet_size)

    @property
    def pays_for_losses(self) -> bool:
        return self.scoring is not None and self.scoring.loss_points_per_in_place > 0

    @property
    def guesses_words(self) -> bool:
        return self.words is not None and self.words.is_guessed

    @property
    def word_classes(self) -> WordClasses | None:
        """Only a guessed dictionary has these."""
        return self.words.classes if self.words else None

    @property
    def without_words(self) -> "Rules":
        return replace(self, words=None)

    @property
    def binding(self) -> "Rules":
        """The rules that a probe must obey. A known word list is one, and a guessed one is not."""
        return self.without_words if self.guesses_words else self

    @cached_property
    def takes_any_probe(self) -> bool:
        """Whether every string of symbols may be played, whatever the rows."""
        is_free = self.probe_rule is ProbeRule.ANY and not self.distinct_probe_symbols
        return is_free and self.words is None and not self.probe_constraints

    @property
    def is_symmetric(self) -> bool:
        """Whether renaming the symbols gives the same game."""
        spaces = self.secret_space.is_symmetric and self.probe_space.is_symmetric
        return spaces and self.feedback_rule.may_rename_symbols

    def feedback(self, secret: Code, probe: Code) -> Feedback:
        return self.feedback_rule.feedback(secret, probe)

    def shown(self, secret: Code, probe: Code, rng: np.random.Generator) -> Feedback:
        """Give the feedback with as many false marks as the rules demand, drawn at random."""
        feedback = self.feedback(secret, probe)
        if self.liar and tuple(secret) != tuple(probe):
            return self.liar.random_lie(probe, feedback, rng)
        return feedback

    def pack(self, feedback: Feedback) -> int:
        """Give the feedback as the kernels and the books hold it, or -1 if it is impossible."""
        if feedback.won:
            return self.packing.win
        return self.feedback_rule.number(feedback, self.length)

    @cached_property
    def has_unplayable_secrets(self) -> bool:
        """Whether a secret may be no probe, in which case it can never be won."""
        must_differ = self.distinct_probe_symbols and not self.distinct_secret_symbols
        return must_differ or not set(self.probe_constraints) <= set(self.secret_constraints)

    @property
    def with_playable_secrets(self) -> "Rules":
        """The rules without the secrets that are no probes, unless the secrets are listed words."""
        is_distinct = self.distinct_secret_symbols or self.distinct_probe_symbols
        constraints = self.secret_constraints + self.probe_constraints
        return replace(self, distinct_secret_symbols=is_distinct, secret_constraints=constraints)

    @property
    def with_probes_as_secrets(self) -> "Rules":
        """The rules under which an engine finds probes, not secrets, in a game without words."""
        is_distinct = self.distinct_probe_symbols
        constraints = self.probe_constraints
        return replace(self, distinct_secret_symbols=is_distinct, secret_constraints=constraints)

    def are_playable(self, secrets: Codes) -> NDArray[np.bool_]:
        """Say of each secret whether it may be played as a probe."""
        if self.has_unplayable_secrets:
            return self.probe_space.allows(secrets)
        return np.ones(len(secrets), np.bool_)

    def weights_of(self, secrets: Codes) -> NDArray[np.float64] | None:
        """Give the weights of some secrets, or None if all secrets are equally likely."""
        if self.words is None or self.words.weights is None:
            return None
        return self.words.weights[places_in(self.words.secrets, secrets)]


def fields_of(rules: Rules) -> dict[str, Any]:
    """Give the fields by name. `vars` would give the cached properties too."""
    return {name: getattr(rules, name) for name in rules.__dataclass_fields__}
