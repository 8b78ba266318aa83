"""Holds the command that writes a whole strategy."""

from argparse import Namespace

from nextprobe import requests
from nextprobe.remembering import Remembering
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, notebook_options, options, output
from nextprobe_server.cli.answers import exit_status
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.commands import ExitStatus
from nextprobe_server.cli.commands.questions import question
from nextprobe_server.cli.option_terms import state_text
from nextprobe_server.cli.strategy_tree import build_tree, check_count, check_rules
from nextprobe_server.cli.tree_formats import TreeFormat, print_tree
from nextprobe_solver import Catalog, InputError

_GUESSED = "The dictionary is guessed, so the game may refuse a probe or hide another word."


@question(
    game_options.NOTEBOOK,
    options.ADVICE,
    options.choice("--format", TreeFormat, "what to write (the last is for Graphviz)"),
)
def tree(arguments: Namespace, backend: Backend) -> ExitStatus:
    """Write the whole strategy: what to play after every feedback.

    nextprobe tree codebreaker RRGB=1,1 RYOG=0,2
    nextprobe tree mastermind --strategy knuth --json > knuth.json
    nextprobe tree wordle --words answers.txt --format dot | dot -Tsvg > tree.svg

    It takes up to 50,000 candidates, on one board and with true feedback.
    """
    form = TreeFormat(arguments.format or ("json" if arguments.json else "text"))
    if arguments.json and form is not TreeFormat.JSON:
        raise InputError("give either this or --json", "--format")
    notebook = notebook_options.read_notebook(arguments, backend)
    check_rules(game_options.full_rules(notebook["game"], Catalog(arguments.games), backend))
    page = backend.list_candidates(requests.list_candidates(**notebook, page_size=1))
    if page.state != pb.NOTEBOOK_STATE_OPEN:
        output.warnings(page.warnings)
        output.note(f"there is no tree. {state_text(page)}")
        return exit_status(page.state, has_results=False)
    check_count(page.candidate_count)
    advice = {"strategy": arguments.strategy, "effort": arguments.effort, "include_parts": True}
    with output.progress_bar() as progress:
        task = progress.add_task("Candidates", total=page.candidate_count.value)
        request = requests.suggest_probe(**notebook, **advice)
        built = build_tree(backend, request, lambda count: progress.advance(task, count))
    if Remembering(backend, None).guessed_length(notebook["game"]):
        built.warnings[_GUESSED] = None
    if form is not TreeFormat.JSON or built.root is None:
        output.warnings(built.warnings)
    if built.root is None:
        output.note("there is no tree, as no probe is of use.")
        return ExitStatus.UNDECIDED
    print_tree(built, built.root, form)
    return ExitStatus.ANSWER
