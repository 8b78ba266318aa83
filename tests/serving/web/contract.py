"""Checks requests and replies against the OpenAPI document that a server gives."""

from functools import cache

from jsonschema import Draft202012Validator

from support.web import get


@cache
def document_of(address):
    return get(address, "/openapi.json").json


def check_exchange(address, path, request, reply):
    body = document_of(address)["paths"][path]["post"]["requestBody"]
    check_value(address, body["content"]["application/json"]["schema"], request)
    check_reply(address, path, reply)


def check_reply(address, path, reply):
    document = document_of(address)
    described = document["paths"][path]["post"]["responses"][str(reply.status)]
    if "$ref" in described:
        described = document["components"]["responses"][described["$ref"].rpartition("/")[2]]
    assert all(name in reply.headers for name in described.get("headers", ()))
    check_value(address, described["content"][reply.headers["Content-Type"]]["schema"], reply.json)


def check_value(address, schema, value):
    components = {"components": document_of(address)["components"]}
    Draft202012Validator(schema | components).validate(value)
