"""The tools' flat arguments: their schemas, and the check of a call against them."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any

from nextprobe_server.serving.web.json_values import (
    is_not,
    read_boolean,
    read_double,
    read_integer,
    read_items,
    read_text,
    shown,
)
from nextprobe_solver import Effort, InputError, Limits, Strategy
from nextprobe_solver.game.errors import within
from nextprobe_solver.game.rules import FeedbackKind, ProbeRule

Schemas = Mapping[str, Mapping[str, Any]]


def _one(kind: str, description: str) -> dict[str, Any]:
    return {"type": kind, "description": description}


def _many(kind: str, description: str) -> dict[str, Any]:
    return {"type": "array", "items": {"type": kind}, "description": description}


def _choice(kind: type[StrEnum], description: str) -> dict[str, Any]:
    return _one("string", description) | {"enum": [member.value for member in kind]}


RULES = {
    "length": _one("integer", "Custom rule: positions in a code."),
    "alphabet_size": _one("integer", "Custom rule: the number of symbols, named from 0."),
    "alphabet": _many("string", "Custom rule: the symbols' names."),
    "feedback_kind": _choice(FeedbackKind, "Custom rule: feedback is like 1,2 or 1 or GYBBG."),
    "distinct_secret_symbols": _one("boolean", "Custom rule: a secret has no symbol twice."),
    "distinct_probe_symbols": _one("boolean", "Custom rule: a probe has no symbol twice."),
    "probe_rule": _choice(ProbeRule, "Custom rule: reuse-hints is Wordle's hard mode."),
    "max_probes": _one("integer", "Custom rule: probes allowed; 0 for no limit."),
}
SCORING = {
    "last_probe_points": _one("integer", "Custom scoring: a win on the last probe."),
    "points_per_spare_probe": _one("integer", "Custom scoring: each probe left unused."),
    "loss_points_per_in_place": _one("integer", "Custom scoring: each symbol in place in a loss."),
}
NOTEBOOK = {
    "game": _one(
        "string",
        "mothfolio, codebreaker, codebreaker-hard, word-guess, or another name from list_games. "
        "Custom rules override its own; with no name, they define the game.",
    ),
    "rows": _many(
        "string",
        'Every turn on this secret so far, oldest first, as PROBE=FEEDBACK: "0012=1,2", '
        '"RGBY=1,2" or "trade=BYBBG".',
    ),
    "round": _one("integer", "Mothfolio's signal number, from 1."),
    "rejected_words": _many("string", "Words that the game refused."),
    "known_words": _many("string", "Words that the game took or revealed before."),
    "words": _many("string", "Every word that the secret can be, if you have the game's list."),
    "extra_probes": _many("string", "Words that may be played but are never the secret."),
    "weights": _many("number", "How likely each of words is, if not all alike."),
    **RULES,
    **SCORING,
}
EFFORT = {"effort": _choice(Effort, "normal by default; prove can take minutes.")}
ADVICE = {
    "limit": _one("integer", "How many suggestions, best first; 1 by default."),
    "strategy": _choice(Strategy, "best-score by default."),
    **EFFORT,
}
PAGING = {
    "page_size": _one("integer", "100 by default."),
    "page_token": _one("string", "The last answer's next_page_token."),
}
SECRET = {"secret": _one("string", "The secret, if the game has revealed it.")}

_READERS: dict[str, Callable[[object], object]] = {
    "boolean": read_boolean,
    "integer": read_integer,
    "number": read_double,
    "string": read_text,
}


def read_arguments(schemas: Schemas, given: Mapping[str, Any], limits: Limits) -> dict[str, Any]:
    """An argument that is null or empty is left out, as agents send those to mean unset."""
    for name in given:
        if name not in schemas:
            known = f"the arguments are {', '.join(schemas)}" if schemas else "this tool has none"
            raise InputError(f"{shown(name)} is not an argument; {known}")
    _check_lengths(given, limits)
    arguments = {}
    for name, value in given.items():
        if value not in (None, "", []):
            with within(name):
                arguments[name] = _read(name, schemas[name], value)
    if schemas and not arguments.keys() & {"game", "words", *RULES}:
        advice = "give a name from list_games, or custom rules such as length and alphabet_size"
        raise InputError(f"missing; {advice}", "game")
    return arguments


def _check_lengths(given: Mapping[str, Any], limits: Limits) -> None:
    for names, most in [
        (["rows"], limits.max_rows),
        (["alphabet"], limits.max_alphabet_size),
        (["words", "extra_probes"], limits.max_words),
        (["weights"], limits.max_words),
        (["rejected_words", "known_words"], limits.max_words),
    ]:
        lists = {name: given[name] for name in names if isinstance(given.get(name), list)}
        if (count := sum(map(len, lists.values()))) > most:
            first, *others = lists
            together = "".join(f" with {other}" for other in others)
            raise InputError(f"there are {count:,}{together}; the limit is {most:,}", first)


def _read(name: str, schema: Mapping[str, Any], value: object) -> object:
    if "items" not in schema:
        return _READERS[schema["type"]](value)
    kind = schema["items"]["type"]
    if not isinstance(value, list):
        raise is_not(value, f"a list of {kind}s, in square brackets")
    return read_items(_read_row if name == "rows" else _READERS[kind], value)


def _read_row(value: object) -> str:
    probe, _, feedback = value.rpartition("=") if isinstance(value, str) else ("", "", "")
    if not (probe and feedback):
        raise is_not(value, 'a string PROBE=FEEDBACK, such as "0012=1,2" or "trade=BYBBG"')
    return read_text(value)
