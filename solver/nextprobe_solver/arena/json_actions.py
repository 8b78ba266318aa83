"""Actions that are JSON objects with a `type`."""

import json
from collections.abc import Mapping, Sequence

from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import read_text


def read_action(action: object, grammar: Mapping[str, Sequence[str]]) -> Mapping[str, object]:
    """`grammar` gives the fields that each type of action needs besides `type`."""
    if isinstance(action, str):
        text = read_text(action, MAX_TYPED)
        try:
            action = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{show(text)} is not JSON: {error}") from None
    if not isinstance(action, Mapping):
        raise InputError(f"{show(action)} is not a JSON object with a type")
    kind = action.get("type")
    if not isinstance(kind, str) or kind not in grammar:
        problem = f"{show(kind)} is no action" if "type" in action else "missing"
        raise InputError(f"{problem}; use {', '.join(grammar)}", "type")
    for field in grammar[kind]:
        if field not in action:
            raise InputError(f"missing; a {kind} needs it", field)
    return action
