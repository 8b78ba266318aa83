"""Advise on a game that is played elsewhere, row by row.

nextprobe assist mothfolio --round 1
nextprobe assist codebreaker RRGB=1,1
nextprobe assist word-guess --memory memory.json
"""

from argparse import ArgumentParser, Namespace

from nextprobe import NextprobeError
from nextprobe_server.cli import dialogue, game_options, options, output
from nextprobe_server.cli.assistant import Assistant
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.exit_status import ExitStatus, status_of_answer
from nextprobe_solver import InputError

_INSTRUCTIONS = (
    "FEEDBACK          the game's answer to the suggested probe, such as 1,2 or GYBBG",
    "PROBE=FEEDBACK    you played another probe",
    "reject [WORD...]  the game refused the suggested word, or these",
    "fix N FEEDBACK    row N was wrong; PROBE=FEEDBACK changes its probe too",
    "undo              take back the last change",
    "next              start on the next secret",
    "quit              stop",
)


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_notebook(parser)
    options.add_advice(parser)
    dialogue.add_server(parser, with_games=True)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        assistant = Assistant(arguments, backend)
        output.line("Type the feedback to each suggestion, or PROBE=FEEDBACK; help lists the rest.")
        warned = _print(assistant, [])
        for text in dialogue.typed_lines(_INSTRUCTIONS):
            try:
                _obey(assistant, text)
            except (InputError, NextprobeError) as error:
                dialogue.print_error(error)
            else:
                warned = _print(assistant, warned)
        assistant.remember()
    advice = assistant.advice
    return status_of_answer(advice.state, has_results=bool(advice.suggestions))


def _obey(assistant: Assistant, text: str) -> None:
    verb, *rest = text.split()
    match verb.lower(), rest:
        case "undo", []:
            assistant.undo()
        case "next", []:
            assistant.next_secret()
        case (("reject" | "rejected"), _):
            assistant.reject(" ".join(rest).replace(",", " ").split())
        case "fix", [number, first, *others] if number.isdecimal() and len(number) < 10:
            assistant.fix(int(number), " ".join([first, *others]))
        case "fix", _:
            raise InputError(
                "write fix N FEEDBACK or fix N PROBE=FEEDBACK, where N is a row's number"
            )
        case _:
            assistant.add(text)


def _print(assistant: Assistant, warned: list[str]) -> list[str]:
    """Gives only the warnings that are new, and returns those that stand."""
    advice = assistant.advice
    output.line()
    output.warnings(warning for warning in advice.warnings if warning not in warned)
    if assistant.round:
        output.line(f"Round {assistant.round}")
    for number, row in enumerate(assistant.rows, 1):
        output.line(f"{number}. {row}")
    dialogue.print_advice(advice)
    if not advice.suggestions:
        output.line("Type next for a new secret, undo or fix to mend a row, or quit.")
    elif (best := advice.suggestions[0]).action != best.probe.text:
        output.line(f"Action: {best.action}")
    return list(advice.warnings)
