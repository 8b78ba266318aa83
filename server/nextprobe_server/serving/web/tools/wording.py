"""Each tool's answer in a few lines, which are all that some hosts show their agent."""

from collections.abc import Iterator

from nextprobe_server.serving.web.tools.answers import Answer


def games(answer: Answer) -> Iterator[str]:
    for game in answer["games"]:
        rules = game["rules"]
        symbols, kind = " ".join(rules["alphabet"]), rules["feedback_kind"]
        notation = f"Length {rules['length']}; symbols {symbols}; feedback {kind}."
        yield " ".join(filter(None, [f"{game['name']}:", game.get("description"), notation]))


def advice(answer: Answer) -> Iterator[str]:
    yield from _status(answer)
    for rank, suggestion in enumerate(answer.get("suggestions", ())):
        proof = " (proven optimal)" if answer["proven_optimal"] and not rank else ""
        yield f"{'Or' if rank else 'Play'} {suggestion['probe']}{proof}. {suggestion['reason']}"
        yield f"action: {suggestion['action']}"


def candidates(answer: Answer) -> Iterator[str]:
    yield from _status(answer)
    if "candidates" in answer:
        yield ", ".join(answer["candidates"])
    if "next_page_token" in answer:
        yield f"next_page_token: {answer['next_page_token']}"


def check(answer: Answer) -> Iterator[str]:
    yield f"Verdict: {answer['verdict']}."
    yield from _status(answer)
    if "witness" in answer:
        yield f"{'Only ' if answer.get('unique') else ''}{answer['witness']} fits every row."


def facts(answer: Answer) -> Iterator[str]:
    yield from _status(answer)
    for number, chances in enumerate(answer.get("positions", ()), 1):
        listed = (_with_chance(name, chance) for name, chance in chances.items())
        yield f"Position {number}: {', '.join(listed)}"
    by_copies: dict[str, list[str]] = {}
    for name, (least, most) in answer.get("symbols", {}).items():
        by_copies.setdefault(f"{least}" if least == most else f"{least} to {most}", []).append(name)
    for copies, names in sorted(by_copies.items()):
        yield f"Copies in the secret, {copies}: {' '.join(names)}"


def review(answer: Answer) -> Iterator[str]:
    yield from _status(answer)
    for row in answer.get("rows", ()):
        grades = "; ".join(_grades(row)) or "no figures"
        yield f"Row {row['row']}, {row['probe']}={row['feedback']}: {grades}."


def _grades(row: Answer) -> Iterator[str]:
    if "problem" in row:
        yield f"{'illegal' if 'legal' in row else 'perhaps illegal'}, as {row['problem']}"
    if "candidates_before" in row and "candidates_after" in row:
        yield f"candidates {_count(row, 'candidates_before')} to {_count(row, 'candidates_after')}"
    if "bits_gained" in row and "bits_expected" in row:
        yield f"luck {row['bits_gained'] - row['bits_expected']:+.2f} bits"
    if "regret" in row:
        yield f"regret {row['regret']:.2f} probes ({row['basis']})"
    if row.get("win_chance_lost"):
        yield f"win chance lost {_percent(row['win_chance_lost'])}"
    if "best_probe" in row:
        yield f"best probe {row['best_probe']}"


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
    if answer.get("cut_short"):
        yield "The deadline cut the search short, so this is its best so far."
    for warning in answer.get("warnings", ()):
        yield f"Warning: {warning}"
