"""Say what to play next.

nextprobe suggest mothfolio --round 5 0012=1,1 3345=0,1
nextprobe suggest word-guess trade=BYBBG --rejected prose --memory memory.json
nextprobe suggest word-guess --words my-list.txt trade=BYBBG
nextprobe suggest --length 5 --alphabet RGBYOP RRGGB=1,2
"""

from argparse import ArgumentParser, Namespace

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import figures, game_options, options, output
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.exit_status import ExitStatus, status_of_answer
from nextprobe_solver import Limits


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_notebook(parser)
    options.add_advice(parser)
    parser.add_argument(
        "--limit",
        type=options.number_between(1, Limits.max_suggestions),
        metavar="N",
        help="show the N best probes (1)",
    )
    options.add_engine(parser)
    options.add_backend(parser)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        request = requests.suggest_probe(
            **game_options.read_notebook(arguments, backend),
            strategy=arguments.strategy,
            effort=arguments.effort,
            limit=arguments.limit,
            engine=arguments.engine,
        )
        game = request.notebook.game
        remembering = game_options.open_memory(arguments, backend, game)
        response = remembering.call(backend.suggest_probe, request)
        has_words = any(each.HasField("acceptance_chance") for each in response.suggestions)
        is_guessed = has_words and bool(remembering.guessed_length(game))
    if arguments.json:
        output.as_json(response)
    else:
        _print_advice(response, is_guessed)
    return status_of_answer(response.state, has_results=bool(response.suggestions))


def _print_advice(advice: pb.SuggestProbeResponse, is_guessed: bool) -> None:
    output.warnings(advice.warnings)
    output.line(advice.state_message)
    if not advice.suggestions:
        return
    best = advice.suggestions[0]
    output.line(f"Play {best.probe.text}{' (proven optimal)' if advice.proven_optimal else ''}.")
    output.line(best.reason)
    if best.action != best.probe.text:
        output.line(f"Action: {best.action}")
    output.line()
    rows = [_row(suggestion, is_guessed) for suggestion in advice.suggestions]
    output.table(rows, text_columns={"Probe", "Candidate", "Basis"})


def _row(suggestion: pb.Suggestion, is_guessed: bool) -> dict[str, str]:
    given = {field.name: value for field, value in suggestion.ListFields()}

    def figure(name: str, form: str) -> str:
        return format(given[name], form) if name in given else ""

    return {
        "Probe": suggestion.probe.text,
        "Candidate": "yes" if suggestion.is_candidate else "no",
        "Accepted": _chance(suggestion.acceptance_chance) if is_guessed else "",
        "Probes": figure("expected_probes", ".3f"),
        "Worst": figure("worst_case_probes", "d"),
        "Score": figure("expected_score", ".2f"),
        "Win chance": _chance(given["win_chance"]) if "win_chance" in given else "",
        "Basis": figures.basis(suggestion.basis),
        "Largest part": figures.count(suggestion.largest_part),
        "Bits": figure("entropy_bits", ".2f"),
    }


def _chance(chance: float) -> str:
    """Only a certainty is shown as 100%."""
    return "100%" if chance == 1 else f"{min(chance, 0.999):.1%}"
