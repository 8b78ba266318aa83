"""Say whether the rows can all be right, and which cannot.

nextprobe check codebreaker-hard BYGPR=0,5 PRBGY=1,0
nextprobe check wordle dodge=YBGGG --secret wedge
nextprobe check --notebook game.json
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, options, output
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.exit_status import ExitStatus, status_of_check

_VERDICTS = {pb.VERDICT_VALID: "Valid.", pb.VERDICT_INVALID: "Invalid."}
_MOST_FEEDBACKS = 10


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_notebook(parser)
    parser.add_argument("--secret", metavar="CODE", help="hold every row against this secret")
    options.add_backend(parser)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        request = requests.check_notebook(**game_options.read_notebook(arguments, backend))
        remembering = game_options.open_memory(arguments, backend, request.notebook.game)
        response = remembering.call(backend.check_notebook, request)
    if arguments.json:
        output.as_json(response)
    else:
        _print_check(response, request.notebook.rows)
    return status_of_check(response, has_secret=request.HasField("secret"))


def _print_check(check: pb.CheckNotebookResponse, rows: Sequence[pb.Row]) -> None:
    output.warnings(check.warnings)
    output.line(f"{_VERDICTS.get(check.verdict, 'Undecided.')} {check.state_message}")
    if check.verdict == pb.VERDICT_VALID and check.HasField("witness"):
        output.line(f"{'Only ' if check.unique else ''}{check.witness.text} fits every row.")
    if not (check.conflict_rows or check.repairs or check.mismatches):
        return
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
    output.table(table, text_columns=table[0].keys() - {"Row"})


def _first_few(feedbacks: Sequence[pb.Feedback]) -> str:
    shown = "  ".join(feedback.text for feedback in feedbacks[:_MOST_FEEDBACKS])
    others = len(feedbacks) - _MOST_FEEDBACKS
    return f"{shown} and {others:,} more" if others > 0 else shown
