"""The comparison of two surfaces lets additions pass, and nothing that would break a program."""

import pytest

from release.compatibility import breaks
from release.surface import flags_in, types_of


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("call a", "call a b= * c="),
        ("call a", "call a="),
        ("call a /", "call b"),
        ("call * a= b=", "call b= * a="),
        ("call a", "static-call a"),
        ("class ValueError", "class InputError ValueError"),
        ("fields a b", "fields a b c"),
        ("flags --all", "flags --all --limit="),
        ("requires game", "requires"),
        ("types array:integer", "types array:number null"),
        ("types string:knuth", "types string"),
    ],
)
def test_a_wider_form_passes_and_a_narrower_one_fails(was, now):
    assert not breaks({"name": was}, {"name": now})
    assert breaks({"name": now}, {"name": was})


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("call a", "call b"),
        ("call a", "call a b"),
        ("call a", "call a * b"),
        ("call a= b=", "call b= a="),
        ("call a=", "call * a="),
        ("call **options", "call"),
        ("call", "async"),
        ("attribute", "call"),
        ("fields a b", "fields b a"),
        ("tuple a b", "tuple a b c"),
        ("member 1", "member 2"),
        ("flags --limit=", "flags --limit"),
        ("types string", "types integer"),
    ],
)
def test_a_changed_form_fails(was, now):
    assert breaks({"name": was}, {"name": now})


def test_a_name_may_come_but_not_go():
    one, two = {"a": "route"}, {"a": "route", "b": "route"}
    assert not breaks(one, two)
    assert breaks(two, one) == ["b was `route`, and is gone"]


def test_a_flag_that_is_only_mentioned_is_not_offered():
    text = "Try --gone.\n\n  -h, --help  like --lost\n  --limit N   how many\n"
    assert flags_in(text) == ["--help", "--limit=", "-h"]


def test_a_schema_is_read_through_its_references_and_unions():
    root = {"$defs": {"Effort": {"type": "string", "enum": ["quick"]}}}
    schema = {"anyOf": [{"type": "array", "items": {"$ref": "#/$defs/Effort"}}, {"type": "null"}]}
    assert types_of(schema, root) == ["array:string:quick", "null"]
