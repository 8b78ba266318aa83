"""Gives each job of a build or a proof the key under which a journal keeps its result.

A journal outlives a release, so the text that is hashed here is part of its format. It is spelled
out, and follows no class's name or `repr`. Another text needs another `FORMAT`.
"""

import hashlib
import json
from collections.abc import Iterable
from enum import Enum

from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.rules import Rules, fields_of

FORMAT = 1


def key_of(rules: Rules, job: object) -> str:
    text = _tuple_text([_rules_text(rules), _job_text(job)])
    return hashlib.sha256(text.encode()).hexdigest()


def _job_text(job: object) -> str:
    """Write a build's job, a proof's part of an opening, or the name of a setting."""
    match job:
        case (Row(probe, feedback), width, size):
            row = _record("Row", probe=repr(probe), feedback=_feedback_text(feedback))
            return _record("_Job", row=row, width=width, size=size)
        case (opening, feedback):
            return _record("_Part", opening=opening, feedback=feedback)
        case str():
            return repr(job)
    raise TypeError(f"{job!r} is no job of a journal")


def _rules_text(rules: Rules) -> str:
    """Write the rules: nine of them always, and any other only where it is set.

    So a new rule changes no key.
    """
    scoring = rules.scoring and _record(
        "Scoring",
        last_probe_points=rules.scoring.last_probe_points,
        points_per_spare_probe=rules.scoring.points_per_spare_probe,
        loss_points_per_in_place=rules.scoring.loss_points_per_in_place,
    )
    texts = {
        "length": rules.length,
        "alphabet": repr(rules.alphabet),
        "feedback_kind": _member_text("FeedbackKind", rules.feedback_kind),
        "distinct_secret_symbols": rules.distinct_secret_symbols,
        "distinct_probe_symbols": rules.distinct_probe_symbols,
        "probe_rule": _member_text("ProbeRule", rules.probe_rule),
        "max_probes": rules.max_probes,
        "scoring": scoring,
        "words": rules.words and _record("WordList", digest=repr(rules.words.digest)),
    }
    for name, value in fields_of(rules).items():
        if name in texts or value == getattr(Rules, name):
            continue
        if name in ("secret_constraints", "probe_constraints"):
            texts[name] = _tuple_text(_record("Constraint", text=repr(each.text)) for each in value)
        elif name == "custom_feedback":
            texts[name] = json.dumps(value.as_given())
        else:
            texts[name] = repr(value)
    return _record("Rules", **texts)


def _feedback_text(feedback: Feedback) -> str:
    marks = _tuple_text(_member_text("Mark", mark) for mark in feedback.marks)
    texts = {"in_place": feedback.in_place, "elsewhere": feedback.elsewhere, "marks": marks}
    if feedback.total is not None:
        texts["total"] = feedback.total
    if feedback.values:
        texts["values"] = repr(feedback.values)
    if feedback.won is not None:
        texts["won"] = feedback.won
    return _record("Feedback", **texts)


def _record(title: str, **texts: object) -> str:
    return f"{title}({', '.join(f'{name}={text}' for name, text in texts.items())})"


def _member_text(title: str, member: Enum) -> str:
    return f"<{title}.{member.name}: {member.value!r}>"


def _tuple_text(items: Iterable[str]) -> str:
    texts = list(items)
    return f"({', '.join(texts)}{',' if len(texts) == 1 else ''})"
