"""Grade each probe of a game by its regret and its luck.

nextprobe review mothfolio --round 5 0011=1,0 0223=0,2 2415=2,1 3415=4,0
nextprobe review --notebook game.json

Regret is the probes that a choice costs on average, beside the best choice. Luck is the bits that
its feedback gave, less those that were to be expected.
"""

from argparse import ArgumentParser, Namespace

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import figures, game_options, options, output
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.exit_status import ExitStatus, status_of_answer
from nextprobe_solver.game.errors import counted


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_notebook(parser, with_memory=False)  # A memory would give the secret away.
    options.add_effort(parser)
    options.add_backend(parser)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        notebook = game_options.read_notebook(arguments, backend)
        request = requests.review_notebook(**notebook, effort=arguments.effort)
        response = backend.review_notebook(request)
    if arguments.json:
        output.as_json(response)
    else:
        _print_review(response)
    return status_of_answer(response.state, has_results=response.state == pb.NOTEBOOK_STATE_OPEN)


def _print_review(review: pb.ReviewNotebookResponse) -> None:
    output.warnings(review.warnings)
    output.line(review.state_message)
    if not review.rows:
        output.line("There is no row to grade; give each as PROBE=FEEDBACK.")
        return
    output.line()
    texts = {"Probe", "Feedback", "Candidate", "Best", "Basis"}
    output.table([_row(row) for row in review.rows], text_columns=texts)
    output.line()
    _print_totals(list(review.rows))


def _print_totals(rows: list[pb.RowReview]) -> None:
    """An illegal row has no regret, so it is counted apart and never passes for a flawless one."""
    illegal = [row for row in rows if row.HasField("legal") and not row.legal]
    graded = [row for row in rows if row not in illegal]
    for row in rows:
        if row.problem:
            verdict = "broke" if row in illegal else "may have broken"
            output.line(f"Row {row.row} {verdict} the rules: {row.problem}.")
    regret = sum(row.regret for row in graded)
    luck = sum(_luck(row) for row in graded if _has_luck(row))
    totals = f"{regret:z.3f} probes of regret and {luck:+z.2f} bits of luck"
    apart = f"{counted(len(illegal), 'illegal row')}, and in the others " if illegal else ""
    output.line(f"In all, {apart}{totals}." if graded else "No row is legal, so none has a grade.")
    if (lost := sum(row.win_chance_lost for row in graded)) >= 0.0005:
        output.line(f"Win chance lost, summed over the rows: {lost:.1%}.")


def _row(row: pb.RowReview) -> dict[str, str]:
    given = {field.name for field, _ in row.ListFields()}
    is_illegal = "legal" in given and not row.legal
    return {
        "Row": str(row.row),
        "Probe": row.probe.text,
        "Feedback": row.feedback.text,
        "Candidate": "yes" if row.was_candidate else "no",
        "Before": figures.count(row.candidates_before),
        "After": figures.count(row.candidates_after),
        "Bits": f"{row.bits_expected:.2f}" if "bits_expected" in given else "",
        "Luck": f"{_luck(row):+z.2f}" if _has_luck(row) else "",
        "Best": row.best_probe.text,
        "Regret": f"{row.regret:z.3f}" if "regret" in given else "illegal" * is_illegal,
        "Win chance lost": f"{row.win_chance_lost:.1%}" if row.win_chance_lost else "",
        "Basis": figures.basis(row.basis),
    }


def _has_luck(row: pb.RowReview) -> bool:
    return row.HasField("bits_gained") and row.HasField("bits_expected")


def _luck(row: pb.RowReview) -> float:
    return row.bits_gained - row.bits_expected
