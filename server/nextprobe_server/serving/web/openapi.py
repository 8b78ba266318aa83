"""Describes every RPC as an OpenAPI document, from the proto's descriptors and comments."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from grpc import StatusCode

from nextprobe import __version__
from nextprobe.rpcs import SERVICE
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.serving.web.json_requests import SCHEMA_TYPES
from nextprobe_server.serving.web.protocol import BUSY_STATUS, RPC_PATHS, STATUSES

Json = dict[str, Any]

_FORMS = (
    "Over HTTP, messages are in protobuf's JSON form, and an error has only a code and a message. "
    "This document has the canonical form of a request. The server also takes snake_case names, "
    "an enum's number, null for a default, and text in place of a Row or a Code."
)
_CAUSES = {
    400: "The request is malformed, or past a limit.",
    401: "The token is missing or wrong.",
    403: "The request comes from a web page or a host name that the server does not allow.",
    404: "There is no such game.",
    413: "The body is too large.",
    429: "The server is busy.",
    500: "The server is at fault.",
    503: "The server is stopping.",
    504: "The deadline passed with no answer.",
}
_TIMEOUT = {
    "name": "Timeout-Seconds",
    "in": "header",
    "description": "Sets a deadline, near which the answer is the best so far.",
    "schema": {"type": "number", "exclusiveMinimum": 0},
}
_RETRY_AFTER = {
    "description": "The seconds to wait before sending the call again.",
    "required": True,
    "schema": {"type": "integer"},
}
_TOKEN = {"type": "http", "scheme": "bearer", "description": "Needed if the server has tokens."}


@cache
def document() -> Json:
    requests = set(_types_within(rpc.input_type for rpc in SERVICE.methods))
    types = requests | set(_types_within(rpc.output_type for rpc in SERVICE.methods))
    description = [_comment(SERVICE.file.package), _comment(SERVICE.full_name), _FORMS]
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "nextprobe",
            "version": __version__,
            "description": "\n\n".join(description),
        },
        "servers": [{"url": "."}],  # A relative URL keeps the prefix of a proxy.
        "security": [{}, {"token": []}],
        "paths": {
            path: {"post": _operation(SERVICE.methods_by_name[rpc])}
            for path, rpc in RPC_PATHS.items()
        },
        "components": {
            "schemas": {
                kind.name: _schema(kind, is_in_requests=kind in requests)
                for kind in sorted(types, key=lambda kind: kind.name)
            },
            "parameters": {"Timeout": _TIMEOUT},
            "responses": {f"Error{status}": _error(status) for status in _CAUSES},
            "securitySchemes": {"token": _TOKEN},
        },
    }


def _operation(rpc: Any) -> Json:
    answer = _content(_reference("schemas", rpc.output_type.name))
    return {
        "operationId": rpc.name,
        "summary": _comment(rpc.full_name).partition("\n")[0],
        "description": _comment(rpc.full_name),
        "parameters": [_reference("parameters", "Timeout")],
        "requestBody": {
            "required": bool(rpc.input_type.fields),
            **_content(_reference("schemas", rpc.input_type.name)),
        },
        "responses": {
            "200": {"description": _comment(rpc.output_type.full_name), **answer},
            **{str(status): _reference("responses", f"Error{status}") for status in _CAUSES},
        },
    }


def _error(status: int) -> Json:
    statuses = [*STATUSES.items(), (StatusCode.RESOURCE_EXHAUSTED, BUSY_STATUS)]
    codes = [code.name for code, its_status in statuses if its_status == status]
    fields = {
        "code": {"type": "string", "enum": codes, "description": "The name of the gRPC status."},
        "message": {"type": "string", "description": "The cause, written for people."},
    }
    of_a_field = pb.RequestError.DESCRIPTOR.fields_by_name
    cause = {name: _field(of_a_field[name]) for name in ("field", "phrases", "reason")}
    # An error leaves out what is empty, as a request may.
    cause["phrases"]["items"] = _schema(pb.Phrase.DESCRIPTOR, is_in_requests=True)
    headers = {"headers": {"Retry-After": _RETRY_AFTER}} if status == BUSY_STATUS else {}
    body = _object(fields | cause, list(fields))
    return {"description": _CAUSES[status], **headers, **_content(body)}


def _schema(kind: Any, *, is_in_requests: bool) -> Json:
    """A request may leave out any field, but a response has every one that cannot be unset."""
    comment = _comment(kind.full_name)
    if not hasattr(kind, "fields"):
        names = [value.name for value in kind.values]
        meanings = (f"- `{name}`: {_comment(f'{kind.full_name}.{name}')}" for name in names)
        return {"description": "\n".join([comment, "", *meanings]), "type": "string", "enum": names}
    always = [field.json_name for field in kind.fields if not field.has_presence]
    fields = {field.json_name: _field(field) for field in kind.fields}
    return {"description": comment, **_object(fields, [] if is_in_requests else always)}


def _field(field: Any) -> Json:
    if kind := field.message_type or field.enum_type:
        schema = _reference("schemas", kind.name)
    elif field.type == field.TYPE_INT64:
        schema = {"type": "string", "format": "int64"}  # Protobuf's JSON quotes such a number.
    elif field.type == field.TYPE_BYTES:
        schema = {"type": "string", "contentEncoding": "base64"}
    else:
        schema = {"type": SCHEMA_TYPES[field.type]}
        if form := {field.TYPE_INT32: "int32", field.TYPE_DOUBLE: "double"}.get(field.type):
            schema["format"] = form
    if field.is_repeated:
        schema = {"type": "array", "items": schema}
    return {"description": _comment(field.full_name), **schema}


def _types_within(kinds: Iterable[Any]) -> Iterator[Any]:
    """Yields these messages, and each message and enum that they hold at any depth."""
    waiting = list(kinds)
    seen = set()
    while waiting:
        if (kind := waiting.pop()) and kind not in seen:
            seen.add(kind)
            waiting += [each.message_type or each.enum_type for each in getattr(kind, "fields", ())]
            yield kind


def _object(fields: Json, required: list[str]) -> Json:
    schema = {"type": "object", "properties": fields, "additionalProperties": False}
    return schema | ({"required": required} if required else {})


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def _reference(section: str, name: str) -> Json:
    return {"$ref": f"#/components/{section}/{name}"}


def _comment(full_name: str) -> str:
    return _comments().get(full_name, "")


@cache
def _comments() -> dict[str, str]:
    """The stubs hold no comments, so `make stubs` writes them to this file."""
    return dict(json.loads(Path(__file__).with_name("proto_comments.json").read_bytes()))
