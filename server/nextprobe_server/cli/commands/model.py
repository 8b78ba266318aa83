"""Holds the command that writes a notebook's constraint model."""

from argparse import Namespace
from pathlib import Path

from nextprobe import requests
from nextprobe_server.cli import game_options, notebook_options, output
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.commands import ExitStatus
from nextprobe_server.cli.commands.questions import question
from nextprobe_server.cli.options import option
from nextprobe_solver import InputError
from nextprobe_solver.base.files import write_atomically
from nextprobe_solver.engines.cpsat.named import as_text


@question(
    game_options.NOTEBOOK,
    game_options.BOARD,
    option(
        "--output", "FILE", "write a binary CpModelProto, or text if FILE ends in txt", type=Path
    ),
)
def model(arguments: Namespace, backend: Backend) -> ExitStatus:
    """Write the CP-SAT model whose solutions are the candidates.

    nextprobe model mastermind 0011=1,1 --where 'sum == 11'
    nextprobe model wordle trade=BYBBG --output model.pb

    Without --output it prints protobuf's text form. The variables p1, p2 and so on hold each
    position's symbol, as its place in the alphabet, from 0.
    """
    path = arguments.output
    if path and arguments.json:
        raise InputError("give either this or --json", "--output")
    notebook = notebook_options.read_notebook(arguments, backend)
    response = backend.export_model(requests.export_model(**notebook, board=arguments.board))
    if arguments.json:
        output.as_json(response)
        return ExitStatus.ANSWER
    output.warnings(response.warnings)
    if path and not path.name.endswith("txt"):  # OR-Tools tells the two forms apart so too.
        write_atomically(path, response.model)
        return ExitStatus.ANSWER
    text = f"# position_variables: {list(response.position_variables)}\n{as_text(response.model)}"
    if path:
        write_atomically(path, text.encode())
    else:
        for line in text.splitlines():
            output.line(line)
    return ExitStatus.ANSWER
