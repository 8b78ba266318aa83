"""These functions turn rows, codes and feedback into the fields of their messages."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from numbers import Integral
from typing import Any

from google.protobuf.message import Message

from nextprobe.filling import is_list, items_of, plain, refusal
from nextprobe.v1 import solver_pb2 as pb

_WHOLE_FEEDBACK = re.compile(r"[\d?]+\s*[,/ ]\s*[\d?]+|\d+[ab]\d+[bw]|\d+[, ]+(not.?)?won", re.I)


def rows_of(game: pb.Game, rows: object, path: str) -> list[object]:
    return [_row(game, row, index, path) for index, row in enumerate(items_of(rows, path))]


def _row(game: pb.Game, row: object, index: int, path: str) -> object:
    match plain(row):
        case pb.Row():
            return row
        case pb.Code():
            return {"probe": row}
        case str(text) if text.strip():
            return {"text": row}
        case [probe, None]:
            return {"probe": code_of(probe)}
        case [None, feedback] if not _holds_mapping(None, feedback):
            return _feedback_fields(game, feedback)
        case [probe, feedback] if not _holds_mapping(probe, feedback):
            return {"probe": code_of(probe), **_feedback_fields(game, feedback)}
        case Mapping() | [_, *_]:
            with suppress(TypeError, ValueError, RecursionError):
                return {"text": json.dumps(row, ensure_ascii=False, default=_for_json)}
    allowed = "PROBE=FEEDBACK, a pair of the two, or a mapping of plain values"
    raise refusal(f"{path}[{index}]", row, allowed)


def _holds_mapping(probe: object, feedback: object) -> bool:
    parts = feedback if isinstance(feedback, list | tuple) else [feedback]
    return any(isinstance(each, Mapping) for each in (probe, *parts))


def _for_json(value: Any) -> object:
    """Convert what JSON lacks: a message, a NumPy integer, or another kind of mapping or list."""
    if isinstance(value, Message):
        return {field.name: each for field, each in value.ListFields()}
    if isinstance(value, Mapping):
        return dict(value)
    return int(value) if isinstance(value, Integral) else list(value)


def attempts_of(probes: object) -> list[object]:
    """Convert probes of which the service answers even the unreadable ones."""
    return [code_of(_sendable(probe)) for probe in items_of(probes, "probes")]


def possible_secrets_of(codes: object) -> list[object]:
    """Convert a list of codes. A message cannot tell an empty one from none, so that is refused."""
    path = "notebook.possible_secrets"
    given = items_of(plain(codes), path)
    if items := [code if isinstance(code, Mapping) else code_of(code) for code in given]:
        return items
    raise refusal(path, [], "a list of at least one code")


def replies_of(replies: object) -> list[object]:
    """Convert a model's replies. None, which some APIs give for no text, is an empty one."""
    return ["" if reply is None else _sendable(reply) for reply in items_of(replies, "replies")]


def _sendable(value: object) -> object:
    """Replace any half of a surrogate pair, which a model may write and no message can carry."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def code_of(code: object) -> object:
    match code:
        case pb.Code():
            return code
        case str():
            return {"text": code}
        case [str(), *_]:
            return {"text": " ".join(map(str, code))}
    return {"symbols": code}


def _feedback_fields(game: pb.Game, feedback: object) -> dict[str, object]:
    """Return the field of a row that holds its feedback.

    A list of single words may be one feedback's marks, or the feedback of each board. Only the
    service knows which in a named game, so such a list is sent as text, which it reads either way.
    """
    if not is_list(feedback):
        return {"feedback": _feedback(feedback)}
    parts = list(feedback)
    if game.rules.boards > 1 or (len(parts) > 1 and any(map(_is_whole_feedback, parts))):
        return {"board_feedbacks": [{} if part is None else _feedback(part) for part in parts]}
    return {"feedback": _feedback(parts)}


def _is_whole_feedback(part: object) -> bool:
    """Say whether an item of a list is a board's feedback, and cannot be a count or a mark."""
    if isinstance(part, str):
        return bool(_WHOLE_FEEDBACK.fullmatch(part.strip())) or len(part.split()) > 3
    return part is None or isinstance(part, pb.Feedback) or is_list(part)


def _is_count(number: Integral) -> bool:
    return not isinstance(number, bool) and 0 <= int(number) < 2**31


def _feedback(feedback: object) -> object:
    match list(feedback) if is_list(feedback) else feedback:
        case pb.Feedback():
            return feedback
        case [Integral() as one, Integral() as other]:
            if _is_count(one) and _is_count(other):
                return {"text": f"{one},{other}"}  # Only the game knows what they count.
            return {"in_place": one, "elsewhere": other}  # These are refused, by their names.
        case Integral() as count if not isinstance(count, bool) and abs(int(count)) < 2**31:
            return {"text": str(feedback)}
        case Integral():
            return {"in_place": feedback}
        case [*parts]:
            return {"text": " ".join(map(str, parts))}
    return {"text": feedback}
