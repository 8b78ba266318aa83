"""Reads a request's `rules` or a game file's `[rules]` field by field, and builds the Rules."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import TypedDict, cast

from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.base.limits import CEILINGS, Limits
from nextprobe_solver.base.phrases import named, phrased, setting
from nextprobe_solver.base.spelling import ListedSpellings, Spelling, compose, splits_turkish_pair
from nextprobe_solver.base.values import (
    read_choice,
    read_flag,
    read_list,
    read_number,
    read_table,
    read_text,
)
from nextprobe_solver.feedback import DEFAULT_KIND, FeedbackKind
from nextprobe_solver.formats.constraints import read_constraint_texts, read_constraints
from nextprobe_solver.formats.custom_feedback import (
    GivenFeedback,
    build_feedback,
    read_given_feedback,
)
from nextprobe_solver.formats.rule_checks import check_combination, check_sizes
from nextprobe_solver.formats.word_files import prepare_word_file
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Lies, ProbeRule, Rules, Scoring
from nextprobe_solver.words.lists import EditableWords, WordRules, Words, prepare_words
from nextprobe_solver.words.spelling import check_word_count, resize_alphabet

_SECRETS = named("words.secrets", "secrets")
_SPLIT_PAIR_WARNING = (
    "The alphabet names a Turkish i and its capital as two symbols, so i is read as I. "
    "For Turkish, name I and İ."
)
MAX_BOARDS = 32
MAX_POINTS = 1_000_000
MAX_PROBES = 10_000
MAX_NAME_LENGTH = 32


class LieFields(TypedDict, total=False):
    """These are the fields of `Lies` that were given."""

    max_wrong_rows: int
    marks_per_row: int


class RuleFields(TypedDict, total=False):
    """These are the rules that were given. An absent one keeps the game's value or the default."""

    length: int
    alphabet_size: int
    alphabet: tuple[str, ...]
    feedback_kind: FeedbackKind
    distinct_secret_symbols: bool
    distinct_probe_symbols: bool
    probe_rule: ProbeRule
    max_probes: int
    scoring: Scoring
    words: Words
    secret_constraints: tuple[str, ...]
    probe_constraints: tuple[str, ...]
    lies: LieFields
    boards: int
    ignore_accents: bool
    same_symbols: tuple[str, ...]
    custom_feedback: GivenFeedback


def read_rule_fields(value: object, limits: Limits) -> RuleFields:
    table = read_table(
        value,
        {
            "length": partial(read_number, least=1, most=limits.max_length),
            "alphabet_size": partial(read_number, least=1, most=limits.max_alphabet_size),
            "alphabet": partial(read_names, limits=limits),
            "feedback_kind": partial(read_choice, choices=FeedbackKind),
            "distinct_secret_symbols": read_flag,
            "distinct_probe_symbols": read_flag,
            "probe_rule": partial(read_choice, choices=ProbeRule),
            "max_probes": partial(read_number, least=0, most=MAX_PROBES),
            "scoring": _read_scoring,
            "words": partial(_read_words, limits=limits),
            "secret_constraints": read_constraint_texts,
            "probe_constraints": read_constraint_texts,
            "lies": _read_lies,
            "boards": partial(read_number, least=1, most=MAX_BOARDS),
            "ignore_accents": read_flag,
            "same_symbols": _read_groups,
            "custom_feedback": read_given_feedback,
        },
    )
    # Protobuf cannot tell an empty list from an absent one.
    table = {key: item for key, item in table.items() if item not in ((), Words())}
    if "alphabet" in table:
        size = len(table["alphabet"])
        if table.setdefault("alphabet_size", size) != size:
            raise InputError(
                f"{table['alphabet_size']} is not the size of the alphabet, which is {size}; "
                "give either one, or both alike",
                "alphabet_size",
            )
    if "custom_feedback" in table:
        kind = table.setdefault("feedback_kind", FeedbackKind.CUSTOM)
        if kind is not FeedbackKind.CUSTOM:
            cure = setting("feedback_kind", FeedbackKind.CUSTOM)
            problem = phrased(named("feedback_kind"), f" is {kind}; ", cure, ", or leave this out")
            raise InputError(problem, "custom_feedback")
    return cast(RuleFields, table)


def override(base: RuleFields, changes: RuleFields) -> RuleFields:
    """Replace each changed field, and keep the others.

    Each kind of lie is a field of its own. Extra probes alone are added to a word list. Another
    kind of feedback takes the place of custom feedback.
    """
    merged = base | changes
    if merged.get("feedback_kind") is not FeedbackKind.CUSTOM:
        merged.pop("custom_feedback", None)
    if "lies" in base and "lies" in changes:
        merged["lies"] = base["lies"] | changes["lies"]
    if "words" in base and "words" in changes and not changes["words"].has_secrets:
        extra_probes = changes["words"].extra_probes + base["words"].extra_probes
        merged["words"] = replace(base["words"], extra_probes=extra_probes, built_in_name="")
    return merged


def refuse_empty_secrets(rules: Mapping[str, object]) -> None:
    """Refuse a caller's empty list of secrets, which would pass for the game's own words."""
    words = rules.get("words")
    if not isinstance(words, Mapping) or words.get("text") or words.get("secrets") is None:
        return
    if len(words["secrets"]) == 0:
        raise InputError("[] is not a list of at least one word", "words.secrets")


def read_names(value: object, limits: Limits) -> tuple[str, ...]:
    """Read symbol names into NFC. Each must be one visible word, and differ in more than case."""
    items = read_list(value, 'names, such as ["R", "G", "B"]')
    if len(items) > limits.max_alphabet_size:
        raise InputError(f"there are {len(items):,} names; the limit is {limits.max_alphabet_size}")
    names = []
    for index, item in enumerate(items):
        with within("", index):
            name = compose(read_text(item, MAX_NAME_LENGTH).strip())
            if not name or " " in name or not name.isprintable():
                raise InputError(f"{show(item)} is not a name: visible characters, with no space")
            names.append(name)
    keys = Spelling.of(tuple(names)).keys(names)
    for index, key in enumerate(keys):
        if (earlier := keys.index(key)) < index:
            problem = f"{show(names[index])} repeats {show(names[earlier])}"
            raise InputError(f"{problem}; names must differ in more than case", f"[{index}]")
    return tuple(names)


def _read_groups(value: object) -> tuple[str, ...]:
    items = read_list(value, 'groups of letters, such as ["OØ"]')
    most = CEILINGS["max_alphabet_size"]
    if len(items) > most:
        raise InputError(f"there are {len(items):,} groups; the limit is {most}")
    groups = []
    for index, item in enumerate(items):
        with within("", index):
            group = compose(read_text(item, MAX_NAME_LENGTH).strip())
            is_visible = group.isprintable() and not re.search("[ ,;=|]", group)
            if not is_visible or not 2 <= len(set(group)) == len(group):
                raise InputError(
                    f"{show(item)} is not a group: two or more different letters with nothing "
                    "between them, such as OØ"
                )
            groups.append(group)
    return tuple(groups)


def _read_scoring(value: object) -> Scoring:
    names = [field.name for field in fields(Scoring)]
    points = read_table(value, dict.fromkeys(names, partial(read_number, least=0, most=MAX_POINTS)))
    return Scoring(*(points.get(name, 0) for name in names))


def _read_lies(value: object) -> LieFields:
    most = {"max_wrong_rows": CEILINGS["max_rows"], "marks_per_row": CEILINGS["max_length"]}
    readers = {name: partial(read_number, least=0, most=own) for name, own in most.items()}
    return cast(LieFields, read_table(value, readers))


def _read_words(value: object, limits: Limits) -> Words:
    read_words = partial(read_list, of="words")
    read_weights = partial(read_list, of="numbers")
    # A game file is not a request, so a lowered limit on messages does not apply to its text.
    longest = max(limits.max_message_bytes, Limits.max_message_bytes)
    readers = {"secrets": read_words, "extra_probes": read_words, "weights": read_weights}
    lists = read_table(value, {**readers, "text": partial(read_text, longest=longest)})
    if "text" in lists and any(len(lists.get(key, ())) for key in ("secrets", "weights")):
        raise InputError(
            phrased("give either this or ", _SECRETS, " and weights, not both"), "text"
        )
    check_word_count({key: lists.get(key, ()) for key in ("secrets", "extra_probes")}, limits)
    weights, secrets = (len(lists.get(key, ())) for key in ("weights", "secrets"))
    if weights and weights != secrets:
        problem = phrased(f"the weights number {weights:,} and the ", _SECRETS, f" {secrets:,}")
        raise InputError(phrased(problem, "; give one weight for each, or none"), "weights")
    return Words(
        secrets=tuple(lists.get("secrets", ())),
        extra_probes=tuple(lists.get("extra_probes", ())),
        weights=tuple(lists.get("weights", ())),
        text=lists.get("text"),
    )


def build_game(
    fields: RuleFields,
    limits: Limits,
    aliases_of: Callable[[tuple[str, ...]], tuple[tuple[str, int], ...]],
) -> Game:
    """Fill in defaults and check the fields together. Also warn of input that has no effect.

    `aliases_of` gives the game's aliases, once its alphabet is known.
    """
    length = fields.get("length")
    size = fields.get("alphabet_size")
    alphabet = None
    if size and "alphabet" in fields:
        alphabet = resize_alphabet(fields["alphabet"], size)
    ignore_accents = fields.get("ignore_accents", False)
    groups = fields.get("same_symbols", ())
    spelling = Spelling.of(alphabet or (), ignore_accents, groups)
    alphabet = alphabet and spelling.distinct(alphabet)
    distinct_secrets = fields.get("distinct_secret_symbols", False)
    distinct_probes = fields.get("distinct_probe_symbols", False)

    words = None
    listed = ListedSpellings()
    warnings: tuple[str, ...] = ()
    if "words" in fields:
        with within("words"):
            if not (given := fields["words"]).has_secrets:
                problem = phrased("missing; extra probes need a list of ", _SECRETS, " to join")
                raise InputError(problem, "secrets")
            asked = WordRules(length, alphabet, size, distinct_secrets, distinct_probes, spelling)
            prepare = prepare_words if given.text is None else prepare_word_file
            words, alphabet, warnings, spelling, listed = prepare(given, asked, limits)
        length = words.secrets.shape[1]
    if spelling.is_turkish:  # The rules must read the same without the list, as a book's do.
        groups = tuple(each if "İ" in each else each.replace("i", "İ") for each in groups)
    if not length:
        raise InputError(f"missing; give the positions, 1 to {limits.max_length}", "length")
    if not alphabet:
        if not size:
            ways = named("alphabet_size"), ", ", named("alphabet"), " or ", named("words")
            raise InputError(phrased("missing; give ", *ways), "alphabet_size")
        alphabet = spelling.distinct(resize_alphabet((), size))
    if splits_turkish_pair(alphabet):
        warnings += (_SPLIT_PAIR_WARNING,)

    scoring = fields.get("scoring")
    max_probes = fields.get("max_probes", 0)
    if scoring == Scoring(0, 0, 0):
        scoring = None
    if scoring and not max_probes:
        scoring = None
        warnings += ("Points count from the last probe, so without a limit nothing is scored.",)

    lies = Lies(**fields.get("lies", {}))
    rules = Rules(
        length=length,
        alphabet=alphabet,
        feedback_kind=fields.get("feedback_kind", DEFAULT_KIND),
        distinct_secret_symbols=distinct_secrets,
        distinct_probe_symbols=distinct_probes,
        probe_rule=fields.get("probe_rule", ProbeRule.ANY),
        max_probes=max_probes,
        scoring=scoring,
        words=words,
        lies=None if lies == Lies() else lies,
        boards=fields.get("boards", 1),
        ignore_accents=ignore_accents,
        same_symbols=groups,
    )
    check_sizes(rules, limits)
    own = spelling if spelling.is_turkish or spelling.merges_letters else None
    aliases = aliases_of(alphabet)
    game = Game(rules, aliases=aliases, warnings=warnings, list_spelling=own, listed=listed)
    if rules.feedback_kind is FeedbackKind.CUSTOM:
        with within("custom_feedback"):
            custom = build_feedback(game, fields.get("custom_feedback"))
        game = replace(game, rules=replace(rules, custom_feedback=custom))
    check_combination(game.rules)
    return game


def with_constraints(game: Game, fields: RuleFields) -> Game:
    """Add the rules' constraints, which may use the game's aliases, and narrow its words."""
    secret = read_constraints(game, fields.get("secret_constraints", ()), "secret_constraints")
    probe = read_constraints(game, fields.get("probe_constraints", ()), "probe_constraints")
    if not (secret or probe):
        return game
    rules = replace(game.rules, secret_constraints=secret, probe_constraints=probe)
    if words := rules.words:
        editable = EditableWords.of(words, words.secrets[:0])
        rules = replace(rules, words=editable.to_word_list(rules))
    return replace(game, rules=rules)
