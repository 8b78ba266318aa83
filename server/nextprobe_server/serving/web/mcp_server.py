"""Defines the MCP tools and all that an agent is told of them, and serves them through the SDK."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Collection, Iterator
from functools import partial
from threading import Thread
from typing import Any, NamedTuple

from google.protobuf.message import Message
from grpc import StatusCode
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from nextprobe import __version__
from nextprobe.errors import NextprobeError, error_for
from nextprobe.rpcs import RPCS
from nextprobe.statuses import error_of_result
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.service import Service
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.queues import Caller
from nextprobe_server.serving.settings import Settings
from nextprobe_server.serving.web import tool_answers as answers
from nextprobe_server.serving.web.async_dispatcher import AsyncDispatcher
from nextprobe_server.serving.web.tool_arguments import input_schema, to_request
from nextprobe_server.serving.web.tool_guide import ARGUMENTS, ROWS
from nextprobe_server.serving.web.tool_terms import error_text
from nextprobe_solver.base.errors import show

CALLER_KEY = "nextprobe.caller"
"""Over HTTP, the request's ASGI scope holds its `Caller` under this key."""
_BYTES_PER_ITEM = 8
_DEADLINE_SECONDS = 55
"""Hosts give up on a call after 60 s."""
_MARGIN_SECONDS = 10
"""A search stops this long before that deadline, so that even a busy machine answers in time."""

_INSTRUCTIONS = """\
A solver for deduction games: Mothfolio, Codebreaker, Word Guess, Mastermind, Wordle and custom \
ones. A game hides a secret. A probe is a guess, a row is a probe with the game's feedback, and a \
candidate is a secret that agrees with every row.

To play, call suggest_probe, send its action to the game, add the row "PROBE=FEEDBACK" to rows, \
and call again. The description of suggest_probe has the notation, and list_games the rest. \
The tools remember nothing and do not play for you, so every call needs the game and all its \
rows so far. If no secret fits the rows, check_notebook says which row is wrong."""

# Not every host passes the instructions on, so this alone must be enough to play.
_SUGGEST_PROBE = """\
The best next probe (guess). Send its action to the game as it is, add "PROBE=FEEDBACK" to rows, \
and call again with all of this secret's rows.
mothfolio: round is the signal's number. "0012=1,2" is 1 in place, 2 elsewhere. After a solve, \
send {"type":"next"} to go on, or {"type":"bank"} to keep the score.
codebreaker, codebreaker-hard: "RGBY=1,2" is 1 black, 2 white; K is the colour black.
word-guess, wordle: "trade=BYBBG", G correct, Y present, B absent. A refused word is no row: \
keep it in rejected_words for good, and past secrets in known_words.
0 and false mean unset."""

# No argument of the first release may leave the schema of a tool that had it.
_RAREST_RULES = frozenset(
    {"words_text", "secret_constraints", "probe_constraints", "marks_per_row"}
    | {"ignore_accents", "same_symbols", "custom_feedback", "turn_off"}
)
_RARER_RULES = (
    _RAREST_RULES
    | {"extra_probes", "weights", "alphabet", "distinct_secret_symbols", "distinct_probe_symbols"}
    | {"probe_rule", "max_probes", "max_wrong_rows", "boards"}
    | {"last_probe_points", "points_per_spare_probe", "loss_points_per_in_place"}
)


class _Tool(NamedTuple):
    """A host puts every tool's description and schema in each prompt, so both are kept short."""

    write: Callable[[answers.Answer], Iterator[str]]
    description: str
    unlisted: Collection[str] = _RAREST_RULES
    """The tool takes these arguments, but its schema has no room for them."""


_TOOLS = {
    "ListGames": _Tool(answers.games_text, "Games, rows and arguments."),
    "SuggestProbe": _Tool(answers.advice_text, _SUGGEST_PROBE, unlisted=()),
    "ListCandidates": _Tool(answers.candidates_text, "The secrets that fit."),
    "CheckNotebook": _Tool(answers.check_text, "Finds wrong rows."),
    "DeduceFacts": _Tool(answers.facts_text, "Each position's symbol chances."),
    "ReviewNotebook": _Tool(answers.review_text, "Each row's regret and luck."),
    "GeneratePuzzles": _Tool(
        answers.puzzles_text,
        "Makes puzzles: rows that leave one secret. Difficulty is the most rows that one step of "
        "the solution needs.",
        unlisted=_RARER_RULES,
    ),
    "ComputeFeedback": _Tool(
        answers.feedback_text,
        "The game's feedback to probe when it hides secret.",
        unlisted=_RARER_RULES,
    ),
    "GradeProbes": _Tool(
        answers.grades_text,
        "Grades probes to follow the rows, each by its regret and a reward from 0 to 1. "
        "Text that is no legal probe earns 0.",
        unlisted=_RARER_RULES,
    ),
}
_RPC_OF_TOOL = {RPCS[name].method: RPCS[name] for name in _TOOLS}
# The protocol gives the other two hints no meaning for a tool that only reads.
_READ_ONLY = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)


def caller_in_time(peer: str = "") -> Caller:
    """Gives the caller of a tool that set no deadline, with one that its host will wait for."""
    return Caller("mcp", peer, _DEADLINE_SECONDS, _MARGIN_SECONDS)


def make_server(dispatcher: AsyncDispatcher) -> Server[Any]:
    logging.getLogger("mcp").setLevel(logging.ERROR)  # Its warnings quote what a client sent.
    tools = [
        types.Tool(
            name=name,
            description=_TOOLS[rpc.name].description,
            input_schema=input_schema(rpc, _TOOLS[rpc.name].unlisted),
            annotations=_READ_ONLY,
        )
        for name, rpc in _RPC_OF_TOOL.items()
    ]

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    return Server(
        "nextprobe",
        version=__version__,
        instructions=_INSTRUCTIONS,
        get_tool_input_schema=lambda _: None,  # No argument travels in a header.
        on_list_tools=list_tools,
        on_call_tool=partial(_call_tool, dispatcher),
    )


async def _call_tool(
    dispatcher: AsyncDispatcher,
    context: ServerRequestContext[Any, Any],
    call: types.CallToolRequestParams,
) -> types.CallToolResult:
    caller = context.request.scope[CALLER_KEY] if context.request else caller_in_time()
    if call.name not in _RPC_OF_TOOL:
        message = f"there is no tool {show(call.name)}; the tools are {', '.join(_RPC_OF_TOOL)}"
        dispatcher.monitor.record("other", caller, error=error_for(StatusCode.NOT_FOUND, message))
        raise MCPError(types.INVALID_PARAMS, message)
    rpc, given = _RPC_OF_TOOL[call.name], call.arguments or {}
    size = _BYTES_PER_ITEM * sum(len(value) for value in given.values() if isinstance(value, list))
    size += sum(len(value) for value in given.values() if isinstance(value, str))
    read = partial(to_request, rpc, given, dispatcher.limits)
    outcome = await dispatcher.answer(rpc.name, caller, size, read, partial(_result, rpc.name))
    return _error_result(outcome, given) if isinstance(outcome, NextprobeError) else outcome


def _result(rpc: str, response: Message) -> types.CallToolResult:
    if isinstance(response, pb.GradeProbesResponse):
        (response,) = response.results  # The tool asks about one position.
        if response.HasField("error"):
            raise error_of_result(response.error)
    answer = answers.answer_of(response)
    if isinstance(response, pb.ListGamesResponse):
        answer |= {"rows": ROWS, "arguments": ARGUMENTS}
    text = types.TextContent(text="\n".join(_TOOLS[rpc].write(answer)))
    return types.CallToolResult(content=[text], structured_content=answer)


def _error_result(error: NextprobeError, given: dict[str, Any]) -> types.CallToolResult:
    message = error_text(error, given)
    return types.CallToolResult(
        content=[types.TextContent(text=message)],
        structured_content={"code": error.code.name, "message": message},
        is_error=True,
    )


def serve_stdio(service: Service) -> None:
    """Serves MCP on standard input and output until the input closes. Call it last in a program.

    If the kernels are not ready by then, it ends the process with status 0 instead of returning:
    a compiler at work can neither be interrupted nor survive the interpreter's shutdown.
    """
    if sys.stdin is None:  # The process was started without one.
        return
    dispatcher = Dispatcher(service, Settings())
    warming = Thread(target=service.solver.warm_up, name="nextprobe-warm-up", daemon=True)
    try:
        asyncio.run(_serve(make_server(AsyncDispatcher(dispatcher)), warming))
    except* BrokenPipeError:
        pass  # The host has gone.
    finally:
        dispatcher.close()
    if warming.is_alive():
        os._exit(0)


async def _serve(server: Server[Any], warming: Thread) -> None:
    async with stdio_server() as (reader, writer):
        warming.start()  # From here on, a stray print cannot corrupt the protocol's stream.
        await server.run(reader, writer, server.create_initialization_options())
