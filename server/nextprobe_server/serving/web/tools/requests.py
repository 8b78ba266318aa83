"""From a tool's flat arguments to a request, and from the request's errors back to them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from google.protobuf.message import Message

from nextprobe import NextprobeError, requests
from nextprobe_server.serving.web.tools.arguments import RULES, SCORING

_NESTING = re.compile(r"^(notebook\.)?(game\.(rules\.(scoring\.|words\.)?)?)?")
_RENAMED = re.compile(r"^(name|rules|secrets)\b")
_ARGUMENTS = {"name": "game", "rules": "game", "secrets": "words"}
_PHRASES = {
    "and the secrets": "and the words",
    "for each secret": "for each word",
    "in secrets and": "in words and",
    "a list of secrets": "a list of words",
    "or give rules": "or give length and alphabet_size",
}


def to_request(build: Callable[..., Message], arguments: dict[str, Any]) -> Message:
    """`build` is one of `nextprobe.requests`. It gets the arguments that are not the game's."""
    rules = _taken(arguments, RULES)
    rules["scoring"] = _taken(arguments, SCORING) or None
    rules["words"] = _taken(arguments, ["extra_probes", "weights"]) or None
    game = requests.game(
        arguments.pop("game", None),
        rules=rules if any(value is not None for value in rules.values()) else None,
        **_taken(arguments, ["round", "words"]),
    )
    return build(game, **arguments)


def _taken(arguments: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: arguments.pop(name) for name in names if name in arguments}


def in_flat_terms(error: NextprobeError) -> str:
    """The message, with an argument in place of a path such as `notebook.game.rules.length`."""
    if not error.field:
        return error.message
    path = _RENAMED.sub(lambda match: _ARGUMENTS[match[0]], _NESTING.sub("", error.field))
    argument, _, part = path.partition(".")
    aside, _, problem = error.message.removeprefix(error.field).partition(": ")
    for phrase, flat in _PHRASES.items():
        problem = problem.replace(phrase, flat)
    return f"{argument}{aside}{f', its {part}' if part else ''}: {problem}"
