"""Between the contract's messages and the solver's values.

An enum's values pair up by name: `STRATEGY_MOST_PARTS` is `Strategy.MOST_PARTS`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from enum import Enum
from typing import Any, TypeVar

from google.protobuf.descriptor import EnumDescriptor
from google.protobuf.message import Message

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import answers
from nextprobe_solver.game.catalog import Catalog
from nextprobe_solver.game.errors import InputError, counted, show, within
from nextprobe_solver.game.feedback import Feedback, Mark
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.notation import read_code, read_feedback
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, FeedbackKind, ProbeRule, Rules

_Enum = TypeVar("_Enum", bound=Enum)
_Value = TypeVar("_Value")

_ENUMS: dict[type[Enum], EnumDescriptor] = {
    answers.Basis: pb.Basis.DESCRIPTOR,
    answers.Effort: pb.Effort.DESCRIPTOR,
    answers.Engine: pb.Engine.DESCRIPTOR,
    answers.NotebookState: pb.NotebookState.DESCRIPTOR,
    answers.Precision: pb.Precision.DESCRIPTOR,
    answers.Strategy: pb.Strategy.DESCRIPTOR,
    FeedbackKind: pb.FeedbackKind.DESCRIPTOR,
    Mark: pb.Mark.DESCRIPTOR,
    ProbeRule: pb.ProbeRule.DESCRIPTOR,
}

# Requests


def to_notebook(catalog: Catalog, message: pb.Notebook) -> Notebook:
    with within("game"):
        game = to_game(catalog, message.game)
    rows = _to_rows(game, message.rows)
    return catalog.notebook(game, rows, message.rejected_words, message.known_words)


def to_game(catalog: Catalog, message: pb.Game, *, words_optional: bool = False) -> Game:
    with within("rules"):
        rules = _set_fields(message.rules)
        for name, kind in ("feedback_kind", FeedbackKind), ("probe_rule", ProbeRule):
            with within(name):
                rules[name] = to_option(kind, getattr(message.rules, name))
    return catalog.game(message.name, message.round or None, rules, words_optional=words_optional)


def to_code(game: Game, message: pb.Code) -> Code:
    typed = read_code(game, message.symbols) if message.symbols else None
    written = read_code(game, message.text) if message.text else None
    return _agreed(typed, written, game.text, "symbols")


def to_option(kind: type[_Enum], number: int) -> _Enum | None:
    """None where the field is unset."""
    return _to_enum(kind, number) if number else None


def _to_rows(game: Game, rows: Sequence[pb.Row]) -> Iterator[tuple[Code, Feedback]]:
    """Lazy, so that the catalog refuses too many rows without reading them all."""
    for index, row in enumerate(rows):
        with within("rows", index):
            with within("probe"):
                probe = to_code(game, row.probe)
            with within("feedback"):
                feedback = _to_feedback(game.rules, row.feedback)
        yield probe, feedback


def _to_feedback(rules: Rules, message: pb.Feedback) -> Feedback:
    given = _typed_feedback(rules, message)
    typed = read_feedback(rules, given) if given else None
    written = read_feedback(rules, message.text) if message.text else None
    fields = {
        FeedbackKind.COUNTS: "in_place and elsewhere",
        FeedbackKind.IN_PLACE_ONLY: "in_place",
        FeedbackKind.MARKS: "marks",
    }
    return _agreed(typed, written, str, fields[rules.feedback_kind])


def _typed_feedback(rules: Rules, message: pb.Feedback) -> Feedback | None:
    if len(message.marks) > rules.length:
        problem = f"there are {counted(len(message.marks), 'mark')}"
        raise InputError(f"{problem}, but the game's length is {rules.length}", "marks")
    marks = []
    for index, number in enumerate(message.marks):
        with within("marks", index):
            marks.append(_to_enum(Mark, number))
    elsewhere = message.elsewhere if message.HasField("elsewhere") else None
    if message.HasField("in_place"):
        return Feedback(message.in_place, elsewhere, tuple(marks))
    if marks:
        return Feedback(marks.count(Mark.CORRECT), elsewhere, tuple(marks))
    if elsewhere is not None:
        raise InputError(f"missing beside elsewhere {elsewhere}; set it even to 0", "in_place")
    return None


def _agreed(
    typed: _Value | None, written: _Value | None, write: Callable[[_Value], str], fields: str
) -> _Value:
    """The one value of a message that has a typed form and a text."""
    value = written if typed is None else typed
    if value is None:
        raise InputError(f"missing; set {fields}, or text")
    if written is not None and written != value:
        raise InputError(
            f"{show(write(written))} in text differs from {show(write(value))} in {fields}; "
            "set either one, or both alike"
        )
    return value


def _set_fields(message: Message) -> dict[str, object]:
    return {
        field.name: _set_fields(value) if isinstance(value, Message) else value
        for field, value in message.ListFields()
    }


def _to_enum(kind: type[_Enum], number: int) -> _Enum:
    members = {_number(member): member for member in kind}
    if number not in members:
        allowed = (f"{_ENUMS[kind].values_by_number[n].name} ({n})" for n in sorted(members))
        raise InputError(f"{number} is none of {', '.join(allowed)}")
    return members[number]


# Responses


def from_catalog(catalog: Catalog) -> pb.ListGamesResponse:
    games = (
        pb.GameInfo(
            name=game.name,
            description=game.description,
            rules=_from_rules(game.rules),
            guesses_dictionary=game.dictionary is not None,
        )
        for game in catalog.games()
    )
    return pb.ListGamesResponse(games=games, limits=pb.Limits(**asdict(catalog.limits)))


def from_feedback(feedback: Feedback) -> pb.Feedback:
    if feedback.marks:
        return pb.Feedback(marks=map(_number, feedback.marks), text=str(feedback))
    return pb.Feedback(in_place=feedback.in_place, elsewhere=feedback.elsewhere, text=str(feedback))


def from_page(game: Game, page: answers.CandidatePage, token: str) -> pb.ListCandidatesResponse:
    return pb.ListCandidatesResponse(
        **_status_fields(page.status),
        candidates=(_from_code(game, code) for code in page.candidates),
        candidate_count=_from_count(page.candidate_count),
        next_page_token=token,
        engine=_number(page.engine),
    )


def from_advice(game: Game, advice: answers.Advice) -> pb.SuggestProbeResponse:
    return pb.SuggestProbeResponse(
        **_status_fields(advice.status),
        suggestions=(_from_suggestion(game, suggestion) for suggestion in advice.suggestions),
        candidate_count=_from_count(advice.candidate_count),
        proven_optimal=advice.proven_optimal,
        engine=_number(advice.engine),
    )


def _from_rules(rules: Rules) -> pb.Rules:
    return pb.Rules(
        length=rules.length,
        alphabet_size=rules.alphabet_size,
        alphabet=rules.alphabet,
        feedback_kind=_number(rules.feedback_kind),
        distinct_secret_symbols=rules.distinct_secret_symbols,
        distinct_probe_symbols=rules.distinct_probe_symbols,
        probe_rule=_number(rules.probe_rule),
        max_probes=rules.max_probes,
        scoring=pb.Scoring(**asdict(rules.scoring)) if rules.scoring else None,
    )


def _from_suggestion(game: Game, suggestion: answers.Suggestion) -> pb.Suggestion:
    outlook = suggestion.outlook
    figures = asdict(outlook) | {"basis": _number(outlook.basis)} if outlook else {}
    return pb.Suggestion(
        probe=_from_code(game, suggestion.probe),
        is_candidate=suggestion.is_candidate,
        largest_part=_from_count(suggestion.largest_part),
        entropy_bits=suggestion.entropy_bits,
        acceptance_chance=suggestion.acceptance_chance,
        reason=suggestion.reason,
        action=game.action(suggestion.probe),
        **figures,
    )


def _status_fields(status: answers.Status) -> dict[str, Any]:
    return {
        "state": _number(status.state),
        "state_message": status.message,
        "warnings": status.warnings,
        "cut_short": status.cut_short,
    }


def _from_code(game: Game, code: Code) -> pb.Code:
    return pb.Code(text=game.text(code), symbols=code)


def _from_count(count: answers.Count) -> pb.Count:
    return pb.Count(value=count.value, precision=_number(count.precision))


def _number(member: Enum) -> Any:
    enum = _ENUMS[type(member)]
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return enum.values_by_name[prefix + member.name].number
