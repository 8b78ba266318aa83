"""Seeded custom feedback, and its naive twin, which has Python evaluate each statement."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from nextprobe_solver import Catalog, FeedbackKind
from support.random_constraints import values_of

_CATALOG = Catalog()
_SAME = "probe == secret"
_WHENS = [
    _SAME,
    "probe != secret",
    "probe > secret",
    "probe < secret",
    "probe <= secret",
    "abs(probe - secret) == 1",
    "(probe + secret) % 2 == 0",
    "secret % 2 == 1",
    "max(probe, secret) >= 2",
    "probe == secret and position == 1",
    "probe == secret and position > 1",
    "secret + position > probe + 1",
    "position == 2",
]


def random_feedback(rng, field=None):
    """Give a `custom_feedback`. Some keep each symmetry, and some cannot tell a win."""
    field = field or rng.choice(["marks", "counts"])
    whens = rng.sample(_WHENS, rng.choice([1, 1, 2]))
    if rng.random() < 0.4:
        whens.insert(0, _SAME)
    if field == "counts":
        return {field: [{"name": n, "when": w} for n, w in zip("abc", whens, strict=False)]}
    whens.append("")
    return {field: [{"name": n, "when": w} for n, w in zip("GUDN", whens, strict=False)]}


def with_kind(rng, rules, kind, field=None):
    """Give Rules with another kind of feedback, which is drawn if the kind is custom."""
    custom = None
    if kind == FeedbackKind.CUSTOM:
        given = random_feedback(rng, field)
        fields = {"length": rules.length, "alphabet": rules.alphabet, "custom_feedback": given}
        custom = _CATALOG.game(rules=fields).rules.custom_feedback
    return replace(rules, feedback_kind=kind, custom_feedback=custom)


class NaiveFeedback(NamedTuple):
    are_marks: bool
    names: tuple
    whens: tuple
    values: tuple

    @classmethod
    def of(cls, given, alphabet):
        [(field, terms)] = given.items()
        names = tuple(term["name"] for term in terms)
        whens = tuple(term.get("when") or "True" for term in terms)
        return cls(field == "marks", names, whens, tuple(values_of(alphabet)))

    def shown(self, secret, probe):
        """Give the name of each position's mark, or each count as text."""
        truths = [
            [_holds(when, self.values[hidden], self.values[played], place) for when in self.whens]
            for place, (hidden, played) in enumerate(zip(secret, probe, strict=True), 1)
        ]
        if self.are_marks:
            return tuple(self.names[own.index(True)] for own in truths)
        return tuple(str(sum(own)) for own in zip(*truths, strict=True))


@cache
def _holds(when, secret, probe, position):
    """Evaluate a test's own statement. No other text may be given."""
    return bool(eval(when, {"secret": secret, "probe": probe, "position": position}))
