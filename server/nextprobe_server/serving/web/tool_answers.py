"""Writes a response as an MCP tool's structured content, and that as a few lines of text.

The text must be enough by itself, because some hosts show their agent nothing else.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from google.protobuf.message import Message

from nextprobe.filling import short_name
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server import review_wording
from nextprobe_server.phrasing import in_terms
from nextprobe_server.serving.web.tool_terms import as_argument
from nextprobe_solver.formats.row_text import SOLVED
from nextprobe_solver.words.dictionaries import plausible_text

Answer = dict[str, Any]

_LEFT_OUT = {"engine", "limits", "digest", "state_phrases"}
_SAID_IF_ZERO = {"is_candidate", "was_candidate", "proven_optimal", "reward"}


def answer_of(message: Message) -> Answer:
    """Shortens a response: codes and feedback become text, and empty fields are left out."""
    values = {field.name: value for field, value in message.ListFields()}
    answer: Answer = {}
    for field in message.DESCRIPTOR.fields:
        name, value = field.name, values.get(field.name)
        if value is None or name in _LEFT_OUT:
            if name in _SAID_IF_ZERO:
                answer[name] = field.default_value
        elif isinstance(value, pb.Count):
            is_exact = value.precision == pb.PRECISION_EXACT
            answer[name] = int(value.value) if is_exact else value.value
            if not is_exact:
                answer[f"{name}_precision"] = short_name(pb.Precision.DESCRIPTOR, value.precision)
        else:
            answer[name] = _brief(field, value)
    if phrases := values.get("state_phrases"):
        answer["state_message"] = in_terms(phrases, as_argument)
    if isinstance(message, pb.ReviewNotebookResponse) and message.rows:
        answer["summary"] = " ".join(review_wording.summary(message))
    return answer


def _brief(field: Any, value: Any) -> object:
    if field.message_type is pb.PositionFacts.DESCRIPTOR:
        return [{each.name: _chance(each) for each in facts.possible} for facts in value]
    if field.message_type is pb.SymbolFacts.DESCRIPTOR:
        return {facts.name: [facts.min_count, facts.max_count] for facts in value}
    return [_item(field, item) for item in value] if field.is_repeated else _item(field, value)


def _item(field: Any, value: Any) -> object:
    match value:
        case pb.Code():
            return value.text
        case pb.Feedback():
            return value.text or SOLVED
        case pb.Cell():
            return {"position": value.position, "symbol": value.name}
        case pb.Puzzle():
            rows = [f"{row.probe.text}={row.feedback.text}" for row in value.notebook.rows]
            return {"rows": rows, "secret": value.secret.text, "difficulty": value.difficulty}
        case Message():
            return answer_of(value)
        case float():
            return _rounded(value)
    return short_name(field.enum_type, value) if field.enum_type else value


def _chance(possibility: pb.Possibility) -> float | None:
    return _rounded(possibility.chance) if possibility.HasField("chance") else None


def _rounded(value: float) -> float:
    """Rounds to five digits, but never rounds a chance up to a certainty."""
    return value if 0.999 < value < 1 else float(f"{value:.5g}")


def games_text(answer: Answer) -> Iterator[str]:
    for game in answer["games"]:
        rules = game["rules"]
        symbols, kind = " ".join(rules["alphabet"]), rules["feedback_kind"]
        notation = f"Length {rules['length']}; symbols {symbols}; feedback {kind}."
        yield " ".join(filter(None, [f"{game['name']}:", game.get("description"), notation]))
        for name in "secret_constraints", "probe_constraints":
            if name in rules:
                yield f"  {name}: {'; '.join(rules[name])}"
        for name, terms in rules.get("custom_feedback", {}).items():
            each = (f"{term['name']}: {term.get('when') or 'otherwise'}" for term in terms)
            yield f"  {name}: {'; '.join(each)}"
        for name, count in rules.get("lies", {}).items():
            if count:
                yield f"  {name}: {count}"
        if "boards" in rules:
            yield f"  boards: {rules['boards']}"
    for title, name in ("A row in each game", "rows"), ("The tools' arguments", "arguments"):
        yield f"{title}:"
        yield from (f"  {key}: {text}" for key, text in answer[name].items())


def advice_text(answer: Answer) -> Iterator[str]:
    yield from _status(answer)
    for number, board in enumerate(answer.get("boards", ()), 1):
        count = "" if board["state"] == "solved" else f", {_board_count(board)}"
        yield f"Board {number}: {board['state']}{count}."
    for rank, suggestion in enumerate(answer.get("suggestions", ())):
        proof = " (proven optimal)" if answer["proven_optimal"] and not rank else ""
        yield f"{'Or' if rank else 'Play'} {suggestion['probe']}{proof}. {suggestion['reason']}"
        yield f"action: {suggestion['action']}"
        for board, parts in groupby(suggestion.get("parts", ()), lambda part: part.get("board")):
            likeliest = sorted(parts, key=lambda part: -part.get("chance", 0))
            listed = "; ".join(map(_part_text, likeliest))
            noun = "Plausible secrets" if "plausible_count" in likeliest[0] else "Candidates"
            yield f"{noun} by feedback{f' on board {board}' if board else ''}: {listed}"


def _board_count(board: Answer) -> str:
    if "plausible_count" in board:
        return plausible_text(board["plausible_count"], board["candidate_count"])
    return f"candidates {_count(board, 'candidate_count')}"


def _part_text(part: Answer) -> str:
    count = _count(part, "plausible_count" if "plausible_count" in part else "count")
    chance = f" ({_percent(part['chance'])})" if "chance" in part else ""
    return f"{part['feedback']}: {count}{chance}"


def feedback_text(answer: Answer) -> Iterator[str]:
    yield answer["feedback"]


def grades_text(answer: Answer) -> Iterator[str]:
    yield f"Best probe: {answer['best_probe']}."
    yield from _warnings(answer)
    for number, grade in enumerate(answer["grades"], 1):
        probe = f", {grade['probe']}" if "probe" in grade else ""
        figures = "; ".join([f"reward {grade['reward']:g}", *_grades(grade)])
        yield f"Probe {number}{probe}: {figures}."


def candidates_text(answer: Answer) -> Iterator[str]:
    yield from _status(answer)
    if "chances" in answer:
        pairs = zip(answer["candidates"], answer["chances"], strict=True)
        yield ", ".join(
            f"{code} {_percent(chance) if chance >= 0.01 else f'{100 * chance:.2g}%'}"
            for code, chance in pairs
        )
    elif "candidates" in answer:
        if answer.get("plausible_count", 0) not in (0, answer["candidate_count"]):
            yield "Rare words are mixed in. Set order to likeliest for the plausible ones first."
        yield ", ".join(answer["candidates"])
    if "next_page_token" in answer:
        yield f"next_page_token: {answer['next_page_token']}"


def check_text(answer: Answer) -> Iterator[str]:
    yield f"Verdict: {answer['verdict']}."
    yield from _status(answer)
    if "witness" in answer:
        fitted = f"board {answer['board']}" if "board" in answer else "the notebook"
        yield f"{'Only ' if answer.get('unique') else ''}{answer['witness']} fits {fitted}."


def facts_text(answer: Answer) -> Iterator[str]:
    yield from _status(answer)
    for number, chances in enumerate(answer.get("positions", ()), 1):
        listed = (_with_chance(name, chance) for name, chance in chances.items())
        yield f"Position {number}: {', '.join(listed)}"
    by_copies: dict[str, list[str]] = {}
    for name, (least, most) in answer.get("symbols", {}).items():
        by_copies.setdefault(f"{least}" if least == most else f"{least} to {most}", []).append(name)
    for copies, names in sorted(by_copies.items()):
        yield f"Copies in the secret, {copies}: {' '.join(names)}"
    for number, step in enumerate(answer.get("steps", ()), 1):
        yield f"Step {number}. {step['reason']}"


def puzzles_text(answer: Answer) -> Iterator[str]:
    for number, puzzle in enumerate(answer.get("puzzles", ()), 1):
        rows = "; ".join(puzzle["rows"]) or "no rows"
        yield f"Puzzle {number}, difficulty {puzzle['difficulty']}: {rows}"
        yield f"secret: {puzzle['secret']}"
    yield from _warnings(answer)


def review_text(answer: Answer) -> Iterator[str]:
    yield from _status(answer)
    for row in answer.get("rows", ()):
        grades = "; ".join(_grades(row)) or "no figures"
        feedback = row.get("feedback") or "/".join(row["board_feedbacks"])
        yield f"Row {row['row']}, {row['probe']}={feedback}: {grades}."
    if answer.get("summary"):
        yield answer["summary"]


def _grades(row: Answer) -> Iterator[str]:
    if "problem" in row:
        yield f"{'illegal' if 'legal' in row else 'perhaps illegal'}, as {row['problem']}"
    if {"candidates_before", "candidates_after"} <= row.keys() and "board_feedbacks" not in row:
        yield _narrowing(row)
    if "luck" in row:
        yield f"luck {row['luck']:+z.2f} probes"
    if "regret" in row:
        yield f"regret {row['regret']:z.2f} probes ({row['basis']})"
    if row.get("win_chance_lost", 0) >= review_wording.LEAST_CHANCE:
        yield f"win chance lost {_percent(row['win_chance_lost'])}"
    if "best_probe" in row:
        yield f"best probe {row['best_probe']}"


def _narrowing(row: Answer) -> str:
    if row.get("plausible_before") and "plausible_after" in row:
        return f"plausible secrets {row['plausible_before']:,} to {row['plausible_after']:,}"
    return f"candidates {_count(row, 'candidates_before')} to {_count(row, 'candidates_after')}"


def _count(answer: Answer, name: str) -> str:
    precision = answer.get(f"{name}_precision")
    return f"{answer[name]:.3g} ({precision})" if precision else f"{answer[name]:,}"


def _with_chance(name: str, chance: float | None) -> str:
    return name if chance is None else f"{name} {_percent(chance)}"


def _percent(chance: float) -> str:
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _status(answer: Answer) -> Iterator[str]:
    yield answer["state_message"]
    yield from _warnings(answer)


def _warnings(answer: Answer) -> Iterator[str]:
    if answer.get("cut_short"):
        yield "The deadline cut the search short, so this is its best so far."
    for warning in answer.get("warnings", ()):
        yield f"Warning: {warning}"
