"""The fields of a request's `rules` or a game file's `[rules]`, each checked by itself."""

import unicodedata
from dataclasses import fields
from functools import partial
from typing import TypedDict, cast

from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.base.values import (
    read_choice,
    read_flag,
    read_list,
    read_number,
    read_table,
    read_text,
)
from nextprobe_solver.feedback import FeedbackKind
from nextprobe_solver.model.rules import ProbeRule, Scoring
from nextprobe_solver.words.word_lists import Words
from nextprobe_solver.words.word_sizes import check_word_count

MAX_POINTS = 1_000_000
MAX_PROBES = 10_000
MAX_NAME_LENGTH = 32


class RuleFields(TypedDict, total=False):
    """An absent field inherits."""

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
        },
    )
    # Protobuf cannot tell an empty list from an absent one.
    table = {key: item for key, item in table.items() if item not in ((), Words())}
    if "alphabet" in table:
        named = len(table["alphabet"])
        if table.setdefault("alphabet_size", named) != named:
            raise InputError(
                f"{table['alphabet_size']} is not the size of the alphabet, which is {named}; "
                "give either one, or both alike",
                "alphabet_size",
            )
    return cast(RuleFields, table)


def override(base: RuleFields, changes: RuleFields) -> RuleFields:
    """Each changed field replaces its base whole, except that extra probes alone add to a list."""
    merged = base | changes
    if "words" in base and "words" in changes and not changes["words"].secrets:
        listed = base["words"]
        extra_probes = changes["words"].extra_probes + listed.extra_probes
        merged["words"] = Words(listed.secrets, extra_probes, listed.weights)
    return merged


def read_names(value: object, limits: Limits) -> tuple[str, ...]:
    """Names of symbols, in NFC. They differ in more than case, and each can be typed as a word."""
    items = read_list(value, 'names, such as ["R", "G", "B"]')
    if len(items) > limits.max_alphabet_size:
        raise InputError(f"there are {len(items):,} names; the limit is {limits.max_alphabet_size}")
    names: dict[str, str] = {}
    for index, item in enumerate(items):
        with within("", index):
            name = unicodedata.normalize("NFC", read_text(item, MAX_NAME_LENGTH).strip())
            if not name or " " in name or not name.isprintable():
                raise InputError(f"{show(item)} is not a name: visible characters, with no space")
            if twin := names.get(fold(name)):
                raise InputError(
                    f"{show(name)} repeats {show(twin)}; names must differ in more than case"
                )
            names[fold(name)] = name
    return tuple(names.values())


def _read_scoring(value: object) -> Scoring:
    names = [field.name for field in fields(Scoring)]
    points = read_table(value, dict.fromkeys(names, partial(read_number, least=0, most=MAX_POINTS)))
    return Scoring(*(points.get(name, 0) for name in names))


def _read_words(value: object, limits: Limits) -> Words:
    read_words = partial(read_list, of="words")
    read_weights = partial(read_list, of="numbers")
    lists = read_table(
        value, {"secrets": read_words, "extra_probes": read_words, "weights": read_weights}
    )
    check_word_count({key: lists.get(key, ()) for key in ("secrets", "extra_probes")}, limits)
    weights, secrets = (len(lists.get(key, ())) for key in ("weights", "secrets"))
    if weights and weights != secrets:
        raise InputError(
            f"the weights number {weights:,} and the secrets {secrets:,}; "
            "give one weight for each secret, or none",
            "weights",
        )
    return Words(**{key: tuple(items) for key, items in lists.items()})
