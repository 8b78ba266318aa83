"""Request messages from plain Python values.

Only a value's shape is checked here. The service reads the notation and knows the rules.
"""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from numbers import Integral
from typing import Any, TypeGuard, TypeVar

import grpc
from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor
from google.protobuf.message import Message

from nextprobe.errors import BadRequestError
from nextprobe.v1 import solver_pb2 as pb

__all__ = [
    "CodeLike",
    "FeedbackLike",
    "RowLike",
    "RulesLike",
    "batch_suggest_probes",
    "check_notebook",
    "compute_feedback",
    "deduce_facts",
    "game",
    "list_candidates",
    "review_notebook",
    "suggest_probe",
]

CodeLike = str | Sequence[int] | Sequence[str] | pb.Code
"""`"RGBY"`, `[0, 1, 2, 3]`, `["red", "green", "blue", "yellow"]`, or a code from a response."""

FeedbackLike = str | int | Sequence[int] | Sequence[str] | pb.Feedback
"""`"1,2"`, `(1, 2)`, `1` (in place only), `"GYBBG"`, marks by name, or feedback from a response."""

RowLike = str | tuple[CodeLike, FeedbackLike] | pb.Row
"""`"PROBE=FEEDBACK"`, or the pair of them."""

RulesLike = Mapping[str, Any]
"""The fields of `Rules`, with mappings for `scoring` and `words`."""

_Message = TypeVar("_Message", bound=Message)

_SCALARS = {
    FieldDescriptor.TYPE_BOOL: "True or False",
    FieldDescriptor.TYPE_DOUBLE: "a number",
    FieldDescriptor.TYPE_INT32: "a whole number of at most 32 bits",
    FieldDescriptor.TYPE_STRING: "Unicode text",
}


def game(
    name: str | None = None,
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
) -> pb.Game:
    """`words` are the secrets, in place of any that `rules` hold."""
    message = _fill(pb.Game(), {"name": name, "round": round, "rules": rules}, "game")
    if words is not None:
        message.rules.words.ClearField("secrets")
        _fill(message.rules.words, {"secrets": words}, "game.rules.words")
        if not message.rules.words.secrets:
            raise _refusal("game.rules.words.secrets", [], "a list of at least one word")
    return message


def compute_feedback(game: pb.Game, secret: CodeLike, probe: CodeLike) -> pb.ComputeFeedbackRequest:
    fields = {"game": game, "secret": _code(secret), "probe": _code(probe)}
    return _fill(pb.ComputeFeedbackRequest(), fields)


def list_candidates(
    game: pb.Game,
    rows: Iterable[RowLike] = (),
    *,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    page_size: int | None = None,
    page_token: str | None = None,
    engine: str | None = None,
) -> pb.ListCandidatesRequest:
    fields = {"page_size": page_size, "page_token": page_token, "engine": engine}
    notebook = _notebook(game, rows, rejected_words=rejected_words, known_words=known_words)
    return _fill(pb.ListCandidatesRequest(), {"notebook": notebook, **fields})


def suggest_probe(
    game: pb.Game,
    rows: Iterable[RowLike] = (),
    *,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    strategy: str | None = None,
    effort: str | None = None,
    limit: int | None = None,
    engine: str | None = None,
) -> pb.SuggestProbeRequest:
    fields = {"strategy": strategy, "effort": effort, "limit": limit, "engine": engine}
    notebook = _notebook(game, rows, rejected_words=rejected_words, known_words=known_words)
    return _fill(pb.SuggestProbeRequest(), {"notebook": notebook, **fields})


def check_notebook(
    game: pb.Game,
    rows: Iterable[RowLike] = (),
    *,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    secret: CodeLike | None = None,
) -> pb.CheckNotebookRequest:
    fields = {"secret": None if secret is None else _code(secret)}
    notebook = _notebook(game, rows, rejected_words=rejected_words, known_words=known_words)
    return _fill(pb.CheckNotebookRequest(), {"notebook": notebook, **fields})


def deduce_facts(
    game: pb.Game,
    rows: Iterable[RowLike] = (),
    *,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
) -> pb.DeduceFactsRequest:
    notebook = _notebook(game, rows, rejected_words=rejected_words, known_words=known_words)
    return _fill(pb.DeduceFactsRequest(), {"notebook": notebook})


def review_notebook(
    game: pb.Game,
    rows: Iterable[RowLike] = (),
    *,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    effort: str | None = None,
) -> pb.ReviewNotebookRequest:
    notebook = _notebook(game, rows, rejected_words=rejected_words, known_words=known_words)
    return _fill(pb.ReviewNotebookRequest(), {"notebook": notebook, "effort": effort})


def batch_suggest_probes(
    requests: Iterable[pb.SuggestProbeRequest],
) -> pb.BatchSuggestProbesRequest:
    return _fill(pb.BatchSuggestProbesRequest(), {"requests": requests})


def batch_like(
    request: pb.SuggestProbeRequest, notebooks: Iterable[Iterable[RowLike]]
) -> pb.BatchSuggestProbesRequest:
    """A copy of `request` for each list of rows, which follow any rows of its own."""
    batch = pb.BatchSuggestProbesRequest()
    for index, rows in enumerate(_items(notebooks, "requests")):
        batch.requests.append(request)
        path = f"requests[{index}].notebook"
        _fill(batch.requests[index].notebook, {"rows": _rows(rows, f"{path}.rows")}, path)
    return batch


def _notebook(game: pb.Game, rows: Iterable[RowLike], **words: object) -> object:
    return {"game": game, "rows": _rows(rows, "notebook.rows"), **words}


def _rows(rows: object, path: str) -> list[object]:
    return [_row(row, index, path) for index, row in enumerate(_items(rows, path))]


def _row(row: object, index: int, path: str) -> object:
    match row.rsplit("=", 1) if isinstance(row, str) else row:
        case pb.Row():
            return row
        case [probe, feedback]:
            return {"probe": _code(probe), "feedback": _feedback(feedback)}
    allowed = "PROBE=FEEDBACK or a pair of the two"
    raise _refusal(f"{path}[{index}]", row, allowed, f" (row {index + 1})")


def _code(code: object) -> object:
    match code:
        case pb.Code():
            return code
        case str():
            return {"text": code}
        case [str(), *_]:
            return {"text": " ".join(map(str, code))}
    return {"symbols": code}


def _feedback(feedback: object) -> object:
    match list(feedback) if _is_list(feedback) else feedback:
        case pb.Feedback():
            return feedback
        case [Integral() as in_place, Integral() as elsewhere]:
            return {"in_place": in_place, "elsewhere": elsewhere}
        case Integral():
            return {"in_place": feedback}
        case [*parts]:
            return {"text": " ".join(map(str, parts))}
    return {"text": feedback}


def _fill(message: _Message, values: object, path: str = "") -> _Message:
    """Set a message's fields from a mapping, in which None stands for unset."""
    if isinstance(values, type(message)):
        message.CopyFrom(values)
        return message
    if not isinstance(values, Mapping):
        raise _refusal(path, values, "a mapping")
    fields = message.DESCRIPTOR.fields_by_name
    message.SetInParent()
    for name, value in values.items():
        if name not in fields:
            raise _refusal(path, name, f"one of its fields: {', '.join(fields)}")
        if value is not None:
            _set(message, fields[name], value, f"{path}.{name}".lstrip("."))
    return message


def _set(message: Message, field: Any, value: object, path: str) -> None:
    target = getattr(message, field.name)
    if field.is_repeated:
        for index, item in enumerate(_items(value, path)):
            if field.message_type:
                _fill(target.add(), item, f"{path}[{index}]")
            else:
                _store(target.append, field, item, f"{path}[{index}]")
    elif field.message_type:
        _fill(target, value, path)
    else:
        _store(partial(setattr, message, field.name), field, value, path)


def _store(store: Callable[[object], None], field: Any, value: object, path: str) -> None:
    if field.enum_type:
        store(_enum_number(field.enum_type, value, path))
        return
    # Protobuf checks types and ranges, except that it takes a Boolean for a number and back.
    if isinstance(value, bool) == (field.type == FieldDescriptor.TYPE_BOOL):
        with suppress(TypeError, ValueError, OverflowError):
            store(value)
            return
    raise _refusal(path, value, _SCALARS[field.type])


def _enum_number(enum: EnumDescriptor, value: object, path: str) -> int:
    """Take a short name in any case (`most-parts`), the full name or the number."""
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    name = prefix + str(value).upper().replace("-", "_").removeprefix(prefix)
    for known in enum.values:
        if name == known.name or value == known.number:
            return int(known.number)
    names = (known.name.removeprefix(prefix).lower().replace("_", "-") for known in enum.values)
    raise _refusal(path, value, f"one of {', '.join(list(names)[1:])}")


def _items(value: object, path: str) -> Iterable[object]:
    if not _is_list(value):
        raise _refusal(path, value, "a list")
    return value


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _refusal(path: str, value: object, allowed: str, aside: str = "") -> BadRequestError:
    message = f"{path}{aside}: {reprlib.repr(value)} is not {allowed}"
    return BadRequestError(grpc.StatusCode.INVALID_ARGUMENT, message, path)
