"""Prints the service's responses as text, and gives the exit status that they imply."""

from collections.abc import Sequence
from typing import Any

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server import review_wording
from nextprobe_server.cli import output, rules_wording
from nextprobe_server.cli.commands import ExitStatus
from nextprobe_server.cli.option_terms import state_text
from nextprobe_server.cli.output import Cell
from nextprobe_solver.formats.row_text import SOLVED
from nextprobe_solver.words.dictionaries import plausible_text

GAME_OVER = (pb.NOTEBOOK_STATE_SOLVED, pb.NOTEBOOK_STATE_OUT_OF_PROBES)

_VERDICTS = {pb.VERDICT_VALID: "Valid.", pb.VERDICT_INVALID: "Invalid."}
_BOARD_STATES = {
    pb.NOTEBOOK_STATE_SOLVED: "solved",
    pb.NOTEBOOK_STATE_CONTRADICTORY: "nothing fits",
    pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST: "no listed word fits",
    pb.NOTEBOOK_STATE_UNDECIDED: "undecided",
}
_MOST_FEEDBACKS = 10
_RULED_OUT = Cell(".")


def exit_status(state: pb.NotebookState.ValueType, *, has_results: bool) -> ExitStatus:
    """Choose the status for a response. Its results are its suggestions or its candidates."""
    if has_results or state in GAME_OVER:
        return ExitStatus.ANSWER
    if state in (pb.NOTEBOOK_STATE_CONTRADICTORY, pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST):
        return ExitStatus.NOTHING_FITS
    return ExitStatus.UNDECIDED


def print_advice(advice: pb.SuggestProbeResponse, *, with_action: bool = True) -> None:
    """Print the state of the game and the best probe, with the reason for it."""
    output.line(state_text(advice))
    print_boards(advice)
    print_best(advice, with_action=with_action)


def print_boards(advice: pb.SuggestProbeResponse) -> None:
    for number, board in enumerate(advice.boards, 1):
        noun = "candidate" if board.candidate_count.value == 1 else "candidates"
        count = f"{_count(board.candidate_count)} {noun}"
        if board.HasField("plausible_count"):
            count = plausible_text(board.plausible_count, int(board.candidate_count.value))
        output.line(f"Board {number}: {_BOARD_STATES.get(board.state, count)}.")


def print_best(advice: pb.SuggestProbeResponse, *, with_action: bool = True) -> None:
    for best in advice.suggestions[:1]:
        proof = " (proven optimal)" if advice.proven_optimal else ""
        output.line(f"Play {best.probe.text}{proof}.")
        output.line(best.reason)
        if with_action and best.action != best.probe.text:
            output.line(f"Action: {best.action}")


def print_suggestions(advice: pb.SuggestProbeResponse) -> None:
    """Print the advice, a table of its probes, and one of their parts if it has any."""
    print_advice(advice)
    rows = [
        {
            "Probe": each.probe.text,
            "Candidate": "yes" if each.is_candidate else "no",
            "Accepted": _chance(each.acceptance_chance) if _is_guessed(each) else "",
            "Probes": _figure(each, "expected_probes", ".3f"),
            "Worst": _figure(each, "worst_case_probes", "d"),
            "Score": _figure(each, "expected_score", ".2f"),
            "Win chance": _chance(each.win_chance) if each.HasField("win_chance") else "",
            "Basis": _basis(each.basis),
            "Largest part": _secrets(_figure(each, "most_plausible_left", ","), each.largest_part),
            "Bits": _figure(each, "entropy_bits", ".2f"),
        }
        for each in advice.suggestions
    ]
    if rows:
        output.line()
        output.table(rows, text_columns={"Probe", "Candidate", "Basis"})
    parts = [
        {
            "Probe": each.probe.text,
            "Board": str(part.board or ""),
            "Feedback": part.feedback.text,
            "Chance": _small_chance(part.chance) if part.HasField("chance") else "",
            "Plausible": _figure(part, "plausible_count", ","),
            "Candidates": _count(part.count),
        }
        for each in advice.suggestions
        for part in sorted(each.parts, key=lambda part: (part.board, -part.chance))
    ]
    if parts:
        output.line()
        output.table(parts, text_columns={"Probe", "Feedback"})


def _is_guessed(suggestion: pb.Suggestion) -> bool:
    return suggestion.HasField("most_plausible_left")


def print_page(page: pb.ListCandidatesResponse, *, is_first: bool, with_chances: bool) -> None:
    if is_first:
        output.line(state_text(page))
    if with_chances and page.chances:
        for code, chance in zip(page.candidates, page.chances, strict=True):
            output.line(f"{code.text}  {_small_chance(chance)}")
    else:
        output.columns([code.text for code in page.candidates])


def print_check(check: pb.CheckNotebookResponse, notebook: pb.Notebook) -> None:
    output.line(f"{_VERDICTS.get(check.verdict, 'Undecided.')} {state_text(check)}")
    if check.verdict == pb.VERDICT_VALID and check.HasField("witness"):
        fitted = f"board {check.board}" if check.board else "the notebook"
        output.line(f"{'Only ' if check.unique else ''}{check.witness.text} fits {fitted}.")
    if check.conflict_rows or check.repairs or check.mismatches:
        _print_checked_rows(check, notebook.rows)
    if check.conflict_constraints:
        table = [
            {
                "Constraint": str(number),
                "Text": " ".join(text.split()),
                "In conflict": "yes" if number in check.conflict_constraints else "",
            }
            for number, text in enumerate(notebook.constraints, 1)
        ]
        output.line()
        output.table(table, text_columns={"Text", "In conflict"})


def _print_checked_rows(check: pb.CheckNotebookResponse, rows: Sequence[pb.Row]) -> None:
    repairs = {repair.row: repair.feedbacks for repair in check.repairs}
    expected = {mismatch.row: mismatch.expected.text for mismatch in check.mismatches}
    table = [
        {
            "Row": str(number),
            "Probe": row.probe.text.strip(),
            "Feedback": row.feedback.text.strip(),
            "In conflict": "yes" if number in check.conflict_rows else "",
            "Should be": expected.get(number, ""),
            "Could be": _first_few(repairs.get(number, ())),
        }
        for number, row in enumerate(rows, 1)
    ]
    output.line()
    if check.board:
        output.line(f"The findings are for board {check.board}.")
    output.table(table, text_columns=table[0].keys() - {"Row"})


def _first_few(feedbacks: Sequence[pb.Feedback]) -> str:
    shown = "  ".join(feedback.text for feedback in feedbacks[:_MOST_FEEDBACKS])
    others = len(feedbacks) - _MOST_FEEDBACKS
    return f"{shown} and {others:,} more" if others > 0 else shown


def print_facts(facts: pb.DeduceFactsResponse) -> None:
    output.line(state_text(facts))
    if any(position.possible for position in facts.positions):
        _print_chances(facts)
    if facts.steps:
        output.line()
    for number, step in enumerate(facts.steps, 1):
        output.line(f"{number}. {step.reason}")


def _print_chances(facts: pb.DeduceFactsResponse) -> None:
    """Print a grid of chances with a row for each symbol, since symbols can have long names."""
    columns = [
        {each.symbol: _cell(each, len(position.possible)) for each in position.possible}
        for position in facts.positions
    ]
    rows = [
        ((each.name, _copies(each)), [column.get(each.symbol, _RULED_OUT) for column in columns])
        for each in facts.symbols
        if each.max_count
    ]
    is_exact = facts.candidate_count.precision == pb.PRECISION_EXACT
    output.line(f"{'Chances' if is_exact else 'Estimated chances'} in percent, by position:")
    output.grid(("Symbol", "Copies"), [str(each.position) for each in facts.positions], rows)
    if absent := [each.name for each in facts.symbols if not each.max_count]:
        output.line()
        output.line(f"Not in the secret: {' '.join(absent)}")


def _cell(possibility: pb.Possibility, possibilities: int) -> Cell:
    """Show a chance in percent. Only a proven symbol gets 100, and no possible one gets 0."""
    if possibilities == 1:
        return Cell("100", 1)
    if not possibility.HasField("chance"):
        return Cell("?")
    percent = round(100 * possibility.chance)
    return Cell({0: "<1", 100: ">99"}.get(percent, str(percent)), possibility.chance)


def _copies(symbol: pb.SymbolFacts) -> str:
    fewest, most = symbol.min_count, symbol.max_count
    return str(most) if fewest == most else f"{fewest}-{most}"


def print_review(review: pb.ReviewNotebookResponse, is_first_dealt: bool) -> None:
    """Print a table of the rows and what they add up to. The game may have dealt the first."""
    output.line(state_text(review))
    if not review.rows:
        output.line("There is no row to grade; give each as PROBE=FEEDBACK.")
        return
    output.line()
    texts = {"Probe", "Feedback", "Candidate", "Best", "Basis"}
    output.table([_review_row(row) for row in review.rows], text_columns=texts)
    output.line()
    if review.rows[0].HasField("plausible_before") and not review.rows[0].board_feedbacks:
        output.line("Before and After count plausible secrets.")
    if is_first_dealt:
        output.line("The game played row 1, so that row's regret is not the player's.")
    for row in review.rows:
        if row.problem:
            verdict = "broke" if review_wording.is_illegal(row) else "may have broken"
            output.line(f"Row {row.row} {verdict} the rules: {row.problem}.")
    for sentence in review_wording.summary(review):
        output.line(sentence)


def _review_row(row: pb.RowReview) -> dict[str, str]:
    lost = row.win_chance_lost
    counts = {
        "Before": _secrets(_figure(row, "plausible_before", ","), row.candidates_before),
        "After": _secrets(_figure(row, "plausible_after", ","), row.candidates_after),
    }
    return {
        "Row": str(row.row),
        "Probe": row.probe.text,
        "Feedback": row.feedback.text or "/".join(f.text or SOLVED for f in row.board_feedbacks),
        "Candidate": "yes" if row.was_candidate else "no",
        **({} if row.board_feedbacks else counts),  # A product over boards tells a player nothing.
        "Best": row.best_probe.text,
        "Regret": "illegal" if review_wording.is_illegal(row) else _figure(row, "regret", "z.2f"),
        "Win chance lost": f"{lost:.1%}" if lost >= review_wording.LEAST_CHANCE else "",
        "Luck": _figure(row, "luck", "+z.2f"),
        "Basis": _basis(row.basis),
    }


def _secrets(plausible: str, candidates: pb.Count) -> str:
    """Show the plausible secrets if they were counted, and the candidates if there are none."""
    if not plausible or not candidates.value:
        return _count(candidates)
    return f"{_count(candidates)} rare" if plausible == "0" else plausible


def print_games(listing: pb.ListGamesResponse) -> None:
    rows = [
        {
            "Game": game.name,
            "Board": f"{game.rules.length}x{game.rules.alphabet_size}",
            "Secrets": str(game.rules.boards or 1),
            "Probes": str(game.rules.max_probes or "any"),
            "Description": " ".join(
                [game.description, *rules_wording.constraints_and_lies(game.rules)]
            ).strip(),
        }
        for game in listing.games
    ]
    output.table(rows, text_columns={"Game", "Description"})


def _figure(message: Any, name: str, form: str) -> str:
    """Format a field of a message. Like the functions below, it gives "" for an unset figure."""
    given = {field.name: value for field, value in message.ListFields()}
    return format(given[name], form) if name in given else ""


def _basis(value: pb.Basis.ValueType) -> str:
    return pb.Basis.Name(value).removeprefix("BASIS_").lower() if value else ""


def _count(value: pb.Count) -> str:
    if value.precision == pb.PRECISION_ESTIMATE:
        return f"about {value.value:.3g}"
    at_least = "at least " if value.precision == pb.PRECISION_AT_LEAST else ""
    return f"{at_least}{value.value:,.0f}" if value.precision else ""


def _chance(chance: float) -> str:
    """Format a chance as a percentage that is 100% only for a certainty."""
    return "100%" if chance == 1 else f"{min(chance, 0.999):.1%}"


def _small_chance(chance: float) -> str:
    """Format a chance with two digits at least, however small it is."""
    if chance >= 0.01:
        return _chance(chance)
    return f"{100 * chance:.2g}%" if chance >= 1e-6 else "<0.0001%"
