"""Show what each position can still hold, and how likely that is.

nextprobe deduce codebreaker RRGB=1,1 RYOG=0,2
nextprobe deduce word-guess --notebook rows.txt
"""

from argparse import ArgumentParser, Namespace

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, options, output
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.exit_status import ExitStatus, status_of_answer
from nextprobe_server.cli.output import Cell

_RULED_OUT = Cell(".")


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_notebook(parser)
    options.add_backend(parser)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        request = requests.deduce_facts(**game_options.read_notebook(arguments, backend))
        remembering = game_options.open_memory(arguments, backend, request.notebook.game)
        facts = remembering.call(backend.deduce_facts, request)
    has_facts = any(position.possible for position in facts.positions)
    if arguments.json:
        output.as_json(facts)
    else:
        output.warnings(facts.warnings)
        output.line(facts.state_message)
        if has_facts:
            _print_grid(facts)
    return status_of_answer(facts.state, has_results=facts.candidate_count.value > 0)


def _print_grid(facts: pb.DeduceFactsResponse) -> None:
    """Symbols go down the page, since they can be many and their names long."""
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


def _cell(possibility: pb.Possibility, rivals: int) -> Cell:
    """Only what is proven shows as 100, and nothing that is possible as 0."""
    if rivals == 1:
        return Cell("100", 1)
    if not possibility.HasField("chance"):
        return Cell("?")
    percent = round(100 * possibility.chance)
    return Cell({0: "<1", 100: ">99"}.get(percent, str(percent)), possibility.chance)


def _copies(symbol: pb.SymbolFacts) -> str:
    fewest, most = symbol.min_count, symbol.max_count
    return str(most) if fewest == most else f"{fewest}-{most}"
