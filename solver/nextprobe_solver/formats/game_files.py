"""Reads a game's TOML file into a Definition, and checks that every stage of it can be played."""

import hashlib
import json
import tomllib
import unicodedata
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.resources.abc import Traversable
from string import Template
from typing import NamedTuple

from nextprobe_solver.base.errors import InputError, counted, show, within
from nextprobe_solver.base.files import read_text_file
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.phrases import named, phrased
from nextprobe_solver.base.spelling import fold, slug
from nextprobe_solver.base.values import (
    Readers,
    read_choice,
    read_flag,
    read_list,
    read_number,
    read_table,
    read_text,
)
from nextprobe_solver.formats.rules import (
    LieFields,
    RuleFields,
    build_game,
    override,
    read_names,
    read_rule_fields,
    with_constraints,
)
from nextprobe_solver.model.game import ACTION_PLACEHOLDERS, Game
from nextprobe_solver.model.rules import Dictionary, Rules
from nextprobe_solver.words.built_in import BuiltInList, read_built_in_list
from nextprobe_solver.words.dictionaries import GUESSED_WARNING, guess_words
from nextprobe_solver.words.lists import Words
from nextprobe_solver.words.spelling import latin_alphabet, resize_alphabet

_FORMAT = 1
SUFFIX = ".toml"
_MAX_TEXT = 1000
_MOST_SISTERS = 8
"""A row that is refused is tried in each sister, so a game has no more than this."""


class Stage(NamedTuple):
    """A stage changes some rules in the rounds after the previous stage, up to `last_round`."""

    last_round: int
    rules: RuleFields


@dataclass(frozen=True)
class Definition:
    """A definition is a game as its file gives it, before a request picks a round or changes rules.

    The defaults describe the nameless game that a request's rules define alone.
    """

    name: str = ""
    description: str = ""
    action: str = "$text"
    dictionary: Dictionary | None = None
    word_list: BuiltInList | None = None
    random_first_probe: bool = False
    spare_symbols: tuple[str, ...] = ()
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    rules: RuleFields = field(default_factory=lambda: RuleFields())
    stages: tuple[Stage, ...] = ()
    digest: str = ""
    sisters: tuple[Game, ...] = ()

    def outline(self, limits: Limits) -> Game:
        """Build the game with no round chosen, and without any words that another file holds."""
        return replace(replace(self, word_list=None).game(None, {}, limits), warnings=())

    def game(
        self, round: int | None, changes: RuleFields, limits: Limits, *, guess: bool = False
    ) -> Game:
        """Build the game for a round. Without `guess`, a guessed dictionary is left out."""
        stage = next((each for each in self.stages if round and round <= each.last_round), None)
        own = override(self.rules, stage.rules if stage else {})
        if self.word_list:
            own = override({"words": read_built_in_list(self.word_list)}, own)
        if "alphabet" in own:
            own["alphabet"] += self.spare_symbols
        fields = override(own, changes)
        words = fields.get("words", Words())
        dictionary = None if words.has_secrets else self.dictionary
        if dictionary:
            fields = override({"alphabet": latin_alphabet(), "alphabet_size": 26}, fields)
            fields.pop("words", None)

        def aliases_of(alphabet: tuple[str, ...]) -> tuple[tuple[str, int], ...]:
            if "alphabet" not in changes:
                return self._aliases_for(alphabet, alphabet)
            own_names = resize_alphabet(own.get("alphabet", ()), len(alphabet))
            return self._aliases_for(alphabet, own_names)

        with within("rules"):
            try:
                built = build_game(fields, limits, aliases_of)
            except InputError as error:
                raise self._blaming_change(error, changes) from None
            rules = built.rules
            warnings = built.warnings
            if dictionary and guess:
                if rules.length > (longest := limits.longest_word):
                    found = f"the game's words have {rules.length} letters"
                    raise InputError(f"{found}; the limit is {longest}", "length")
                with within("words"):
                    guessed = guess_words(dictionary, rules, words.extra_probes, limits)
                rules = replace(rules, words=guessed)
                warnings = (*warnings, GUESSED_WARNING)
        hint = stage and f"The rules change after round {stage.last_round}, so check the round."
        word_list = None if changes.get("words", Words()).has_secrets else self.word_list
        game = replace(
            built,
            rules=rules,
            name=self.name,
            description=self.description,
            digest=self.digest,
            sisters=self.sisters,
            action_template=self.action,
            warnings=self._round_warnings(round, changes, rules) + warnings,
            dictionary=dictionary,
            round_hint=hint or "",
            random_first_probe=self.random_first_probe,
            secret_noun=word_list.noun if word_list else "",
            first_rounds=(1, *(each.last_round + 1 for each in self.stages)) if self.stages else (),
        )
        with within("rules"):
            return with_constraints(game, fields)

    def _blaming_change(self, error: InputError, changes: RuleFields) -> InputError:
        """Lay an error about one of the game's own words to the changed rule that it breaks."""
        is_own = not changes.get("words", Words()).has_secrets
        changed = [name for name in ("length", "alphabet", "alphabet_size") if name in changes]
        if not (is_own and changed and error.field.startswith(("words.secrets[", "words.text"))):
            return error
        rule = changed[0]
        length = changes.get("length")
        fitting = [each.name for each in self.sisters if each.rules.length == length]
        problem = phrased(
            f"{self.name} has its own list of secrets, in which {error.problem}; leave out ",
            named(rule),
            ", or give your own ",
            named("words"),
            f", or play {fitting[0]}" if fitting else "",
        )
        return InputError(problem, rule)

    def _aliases_for(
        self, alphabet: tuple[str, ...], own_names: tuple[str, ...]
    ) -> tuple[tuple[str, int], ...]:
        """Pair each alias with its symbol, unless a request has renamed or moved that symbol."""
        taken = set(map(fold, alphabet))
        return tuple(
            (alias, symbol)
            for symbol, (name, own_name) in enumerate(zip(alphabet, own_names, strict=True))
            if fold(name) == fold(own_name)
            for alias in self.aliases.get(fold(name), ())
            if fold(alias) not in taken
        )

    def _round_warnings(
        self, round: int | None, changes: RuleFields, rules: Rules
    ) -> tuple[str, ...]:
        if round and not self.stages:
            return (f"This game is the same in every round, so round {round} changes nothing.",)
        if not round and any(stage.rules.keys() - changes.keys() for stage in self.stages):
            return (
                f"No round was given, so the rules from round {self.stages[-1].last_round + 1} on "
                f"apply, with {counted(rules.alphabet_size, 'symbol')}.",
            )
        return ()


def sisters_of(game: Game, games: Iterable[Game]) -> tuple[Game, ...]:
    """Find the games for which a player may take this one, and whose rows differ from its own.

    One's name is within the other's, or they are games of words that have one alphabet and length.
    """

    def is_sister(other: Game) -> bool:
        one, two = (set(each.name.split("-")) for each in (game, other))
        are_alike = game.dictionary and other.dictionary and _codes_of(game) == _codes_of(other)
        return bool(one < two or two < one or are_alike)

    by_rows = {_rows_of(game): game}
    # Of those whose rows look alike, the one with no lies and the shortest name stands for all.
    for other in sorted(filter(is_sister, games), key=lambda x: (bool(x.rules.lies), len(x.name))):
        by_rows.setdefault(_rows_of(other), other)
    return tuple(by_rows.values())[1 : 1 + _MOST_SISTERS]


def _codes_of(game: Game) -> Hashable:
    return game.rules.length, game.rules.alphabet


def _rows_of(game: Game) -> Hashable:
    return _codes_of(game), game.rules.feedback_kind, game.rules.boards


def read_game_file(file: Traversable, limits: Limits, *, is_built_in: bool = False) -> Definition:
    """Read a game file, and check it unless it is built in. The file's name names the game."""
    # A game file is not a request, so a lowered limit on messages does not apply to it.
    most_bytes = max(limits.max_message_bytes, Limits.max_message_bytes)
    try:
        name = slug(file.name[: -len(SUFFIX)])
        if not name or not name.isprintable():
            raise InputError("the file's name, which names the game, must be visible text")
        table = tomllib.loads(read_text_file(file, most_bytes))
        definition = _read_definition(name, table, limits)
        if not is_built_in:
            _check(definition, limits)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: not valid TOML: {error}") from None
    return definition


def _read_definition(name: str, table: dict[str, object], limits: Limits) -> Definition:
    version = table.pop("format", None)
    if type(version) is not int or version != _FORMAT:
        found = "missing" if version is None else f"{show(version)} is not the number {_FORMAT}"
        raise InputError(f"{found}; this release reads files with `format = {_FORMAT}`", "format")
    parts = read_table(
        table,
        {
            "description": _read_description,
            "action": _read_action,
            "dictionary": partial(read_choice, choices=Dictionary),
            "random_first_probe": read_flag,
            "word_list": partial(read_choice, choices=BuiltInList),
            "spare_symbols": partial(read_names, limits=limits),
            "rules": partial(read_rule_fields, limits=limits),
            "aliases": partial(_read_aliases, limits=limits),
            "stages": partial(_read_stages, limits=limits),
        },
    )
    return Definition(name, digest=_digest(table), **parts)


def _digest(table: dict[str, object]) -> str:
    """Hash what a file says of play, whatever its layout, comments and description."""
    played = {key: value for key, value in table.items() if key != "description"}
    text = json.dumps(played, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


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
        stage = Stage(**parts)
        if "lies" in stage.rules:  # In format 1, a stage's table states all of its lies.
            stage.rules["lies"] = LieFields(max_wrong_rows=0, marks_per_row=0) | stage.rules["lies"]
        stages.append(stage)
    return tuple(stages)


def _check(definition: Definition, limits: Limits) -> None:
    if definition.word_list:
        _check_word_list(definition, limits)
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


def _check_word_list(definition: Definition, limits: Limits) -> None:
    """Require rules that stand without the list, since games are listed without reading it."""
    if definition.dictionary or "words" in definition.rules:
        raise InputError("give only one of word_list, dictionary and rules.words", "word_list")
    definition.outline(limits)


def _check_one_dictionary(definition: Definition, limits: Limits) -> None:
    """Require the same words in every round, as a client remembers them between rounds."""
    if "words" in definition.rules:
        if definition.rules["words"].has_secrets:
            raise InputError("the game lists its secrets; give those or a dictionary", "dictionary")
        definition.game(None, {}, limits, guess=True)  # This checks its extra probes.
    for index, stage in enumerate(definition.stages):
        if changed := sorted(stage.rules.keys() & {"length", "words"}):
            problem = "a game with a dictionary has the same words in every round"
            raise InputError(problem, f"stages[{index}].rules.{changed[0]}")
