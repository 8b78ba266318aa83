"""Reads a game's TOML file, and checks that every stage of it can be played."""

import tomllib
import unicodedata
from collections.abc import Mapping
from functools import partial
from importlib.resources.abc import Traversable
from string import Template

from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.base.files import read_text_file
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import fold, slug
from nextprobe_solver.base.values import (
    Readers,
    read_choice,
    read_list,
    read_number,
    read_table,
    read_text,
)
from nextprobe_solver.formats.definition import Definition, Stage
from nextprobe_solver.formats.rule_fields import read_names, read_rule_fields
from nextprobe_solver.model.game import ACTION_PLACEHOLDERS
from nextprobe_solver.model.rules import Dictionary

FORMAT = 1
SUFFIX = ".toml"
_MAX_TEXT = 1000


def read_game_file(file: Traversable, limits: Limits) -> Definition:
    """The game takes its name from the file's."""
    most_bytes = max(limits.max_message_bytes, Limits.max_message_bytes)  # It is no request.
    try:
        name = slug(file.name[: -len(SUFFIX)])
        if not name or not name.isprintable():
            raise InputError("the file's name, which names the game, must be visible text")
        table = tomllib.loads(read_text_file(file, most_bytes))
        definition = _read_definition(name, table, limits)
        _check(definition, limits)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: not valid TOML: {error}") from None
    return definition


def _read_definition(name: str, table: dict[str, object], limits: Limits) -> Definition:
    version = table.pop("format", None)
    if type(version) is not int or version != FORMAT:
        found = "missing" if version is None else f"{show(version)} is not the number {FORMAT}"
        raise InputError(f"{found}; this release reads files with `format = {FORMAT}`", "format")
    parts = read_table(
        table,
        {
            "description": _read_description,
            "action": _read_action,
            "dictionary": partial(read_choice, choices=Dictionary),
            "spare_symbols": partial(read_names, limits=limits),
            "rules": partial(read_rule_fields, limits=limits),
            "aliases": partial(_read_aliases, limits=limits),
            "stages": partial(_read_stages, limits=limits),
        },
    )
    return Definition(name, **parts)


def _read_description(value: object) -> str:
    description = " ".join(read_text(value, _MAX_TEXT).split())
    if any(unicodedata.category(char) == "Cc" for char in description):
        raise InputError(f"{show(value)} holds a control character; a description is plain text")
    return description


def _read_action(value: object) -> str:
    template = Template(read_text(value, _MAX_TEXT))
    used = set(template.get_identifiers())
    if not (template.is_valid() and used and used <= set(ACTION_PLACEHOLDERS)):
        allowed = ", ".join(f"${name}" for name in ACTION_PLACEHOLDERS)
        raise InputError(f"{show(value)} must use one of {allowed}, and write any other $ as $$")
    if not template.template.isprintable():
        raise InputError(f"{show(value)} must be one line of visible text")
    return template.template


def _read_aliases(value: object, limits: Limits) -> dict[str, tuple[str, ...]]:
    if not isinstance(value, Mapping):
        raise InputError(f'{show(value)} is not a table such as {{ R = ["red"] }}')
    aliases = {}
    for name, names in zip(read_names(list(value), limits), value.values(), strict=True):
        with within(name):
            aliases[fold(name)] = read_names([names] if isinstance(names, str) else names, limits)
    return aliases


def _read_stages(value: object, limits: Limits) -> tuple[Stage, ...]:
    stages: list[Stage] = []
    for index, item in enumerate(read_list(value, "tables, each headed [[stages]]")):
        first_round = stages[-1].last_round + 1 if stages else 1
        readers: Readers = {
            "last_round": partial(read_number, least=first_round),
            "rules": partial(read_rule_fields, limits=limits),
        }
        with within("", index):
            parts = read_table(item, readers)
            if len(parts) < len(readers):
                raise InputError("a stage needs both last_round and rules")
        stages.append(Stage(**parts))
    return tuple(stages)


def _check(definition: Definition, limits: Limits) -> None:
    names = [*definition.game(None, {}, limits).rules.alphabet, *definition.spare_symbols]
    if definition.spare_symbols and "alphabet" not in definition.rules:
        raise InputError("these follow rules.alphabet, which is missing", "spare_symbols")
    if definition.dictionary:
        _check_one_dictionary(definition, limits)
    for index, stage in enumerate(definition.stages):
        with within("stages", index):
            names += definition.game(stage.last_round, {}, limits).rules.alphabet

    symbols = dict.fromkeys(map(fold, names))
    meanings = {name: name for name in symbols}
    for name, aliases in definition.aliases.items():
        if name not in symbols:
            raise InputError(f"{show(name)} is none of the symbols {' '.join(symbols)}", "aliases")
        for alias in aliases:
            if (other := meanings.setdefault(fold(alias), name)) != name:
                raise InputError(f"{show(alias)} would mean both {other} and {name}", "aliases")


def _check_one_dictionary(definition: Definition, limits: Limits) -> None:
    """A client's memory of a game's words must hold in every round."""
    if "words" in definition.rules:
        if definition.rules["words"].secrets:
            raise InputError("the game lists its secrets; give those or a dictionary", "dictionary")
        definition.game(None, {}, limits, guess=True)  # This checks its extra probes.
    for index, stage in enumerate(definition.stages):
        if changed := sorted(stage.rules.keys() & {"length", "words"}):
            problem = "a game with a dictionary has the same words in every round"
            raise InputError(problem, f"stages[{index}].rules.{changed[0]}")
