"""The solver's answers as the contract's messages."""

from dataclasses import asdict
from typing import Any

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.enums import from_enum
from nextprobe_solver import answers
from nextprobe_solver.game.catalog import Catalog
from nextprobe_solver.game.feedback import Feedback
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, Rules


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
        return pb.Feedback(marks=map(from_enum, feedback.marks), text=str(feedback))
    return pb.Feedback(in_place=feedback.in_place, elsewhere=feedback.elsewhere, text=str(feedback))


def from_page(game: Game, page: answers.CandidatePage, token: str) -> pb.ListCandidatesResponse:
    return pb.ListCandidatesResponse(
        **_status_fields(page.status),
        candidates=(_from_code(game, code) for code in page.candidates),
        candidate_count=_from_count(page.candidate_count),
        next_page_token=token,
        engine=from_enum(page.engine),
    )


def from_advice(game: Game, advice: answers.Advice) -> pb.SuggestProbeResponse:
    return pb.SuggestProbeResponse(
        **_status_fields(advice.status),
        suggestions=(_from_suggestion(game, suggestion) for suggestion in advice.suggestions),
        candidate_count=_from_count(advice.candidate_count),
        proven_optimal=advice.proven_optimal,
        engine=from_enum(advice.engine),
    )


def from_check(game: Game, check: answers.Check) -> pb.CheckNotebookResponse:
    return pb.CheckNotebookResponse(
        **_status_fields(check.status),
        verdict=from_enum(check.verdict),
        witness=None if check.witness is None else _from_code(game, check.witness),
        unique=check.unique,
        conflict_rows=check.conflict_rows,
        repairs=(
            pb.Repair(row=repair.row, feedbacks=map(from_feedback, repair.feedbacks))
            for repair in check.repairs
        ),
        mismatches=(
            pb.Mismatch(row=mismatch.row, expected=from_feedback(mismatch.expected))
            for mismatch in check.mismatches
        ),
        suspected_faults=map(from_enum, check.suspected_faults),
    )


def from_facts(game: Game, facts: answers.Facts) -> pb.DeduceFactsResponse:
    names = game.rules.alphabet
    positions = (
        pb.PositionFacts(
            position=number,
            possible=(pb.Possibility(name=names[each.symbol], **asdict(each)) for each in possible),
        )
        for number, possible in enumerate(facts.positions, 1)
    )
    return pb.DeduceFactsResponse(
        **_status_fields(facts.status),
        positions=positions,
        symbols=(pb.SymbolFacts(name=names[each.symbol], **asdict(each)) for each in facts.symbols),
        candidate_count=_from_count(facts.candidate_count),
    )


def from_review(notebook: Notebook, review: answers.Review) -> pb.ReviewNotebookResponse:
    response = pb.ReviewNotebookResponse(**_status_fields(review.status))
    for number, (row, own) in enumerate(zip(notebook.rows, review.rows, strict=True), 1):
        grade = own.grade
        response.rows.add(
            row=number,
            probe=_from_code(notebook.game, row.probe),
            feedback=from_feedback(row.feedback),
            candidates_before=own.candidates_before and _from_count(own.candidates_before),
            candidates_after=own.candidates_after and _from_count(own.candidates_after),
            was_candidate=own.was_candidate,
            bits_expected=own.bits_expected,
            bits_gained=own.bits_gained,
            best_probe=_from_code(notebook.game, own.best_probe) if own.best_probe else None,
            legal=own.legal,
            problem=own.problem,
            regret=grade and grade.regret,
            win_chance_lost=grade and grade.win_chance_lost,
            basis=grade and from_enum(grade.basis),
        )
    return response


def _from_rules(rules: Rules) -> pb.Rules:
    return pb.Rules(
        length=rules.length,
        alphabet_size=rules.alphabet_size,
        alphabet=rules.alphabet,
        feedback_kind=from_enum(rules.feedback_kind),
        distinct_secret_symbols=rules.distinct_secret_symbols,
        distinct_probe_symbols=rules.distinct_probe_symbols,
        probe_rule=from_enum(rules.probe_rule),
        max_probes=rules.max_probes,
        scoring=pb.Scoring(**asdict(rules.scoring)) if rules.scoring else None,
    )


def _from_suggestion(game: Game, suggestion: answers.Suggestion) -> pb.Suggestion:
    outlook = suggestion.outlook
    figures = asdict(outlook) | {"basis": from_enum(outlook.basis)} if outlook else {}
    return pb.Suggestion(
        probe=_from_code(game, suggestion.probe),
        is_candidate=suggestion.is_candidate,
        largest_part=_from_count(suggestion.largest_part) if suggestion.largest_part else None,
        entropy_bits=suggestion.entropy_bits,
        acceptance_chance=suggestion.acceptance_chance,
        reason=suggestion.reason,
        action=game.action(suggestion.probe),
        **figures,
    )


def _status_fields(status: answers.Status) -> dict[str, Any]:
    return {
        "state": from_enum(status.state),
        "state_message": status.message,
        "warnings": status.warnings,
        "cut_short": status.cut_short,
    }


def _from_code(game: Game, code: Code) -> pb.Code:
    return pb.Code(text=game.text(code), symbols=code)


def _from_count(count: answers.Count) -> pb.Count:
    return pb.Count(value=count.value, precision=from_enum(count.precision))
