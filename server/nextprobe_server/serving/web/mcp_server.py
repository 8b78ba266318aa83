"""Defines the MCP tools and all that an agent is told of them, and serves them through the SDK."""

import asyncio
import logging
import os
import sys
from functools import partial
from importlib.metadata import version
from threading import Thread
from typing import Any

from google.protobuf.message import Message
from grpc import StatusCode
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from nextprobe.errors import NextprobeError, error_for
from nextprobe.rpcs import RPCS
from nextprobe_server.service import Service
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.queues import Caller
from nextprobe_server.serving.settings import Settings
from nextprobe_server.serving.web import tool_answers as answers
from nextprobe_server.serving.web.async_dispatcher import AsyncDispatcher
from nextprobe_server.serving.web.tool_arguments import in_flat_terms, input_schema, to_request
from nextprobe_solver.base.errors import show

CALLER_KEY = "nextprobe.caller"
"""Over HTTP, the request's ASGI scope holds its `Caller` under this key."""
_BYTES_PER_ITEM = 8

_INSTRUCTIONS = """\
A solver for deduction games: Mothfolio, Codebreaker, Word Guess, Mastermind, Wordle and custom \
ones. A game hides a secret. A probe is a guess, a row is a probe with the game's feedback, and a \
candidate is a secret that agrees with every row.

To play, call suggest_probe, send its action to the game, add the row "PROBE=FEEDBACK" to rows, \
and call again. The description of suggest_probe has each game's notation. The tools remember \
nothing and do not play for you, so every call needs the game and all its rows so far. If no \
secret fits the rows, check_notebook says which row is wrong."""

# Not every host passes the instructions on, so this alone must be enough to play.
_SUGGEST_PROBE = """\
The best next probe (guess) in Mothfolio, Codebreaker, Word Guess, Mastermind, Wordle or a custom \
game. Send the answer's action to the game exactly as it is, add "PROBE=FEEDBACK" to rows, and \
call again until the game is won. Nothing is remembered: give all the rows each time, and start \
with none for each new secret.

mothfolio: set round to the signal's number, from 1, since the early signals have fewer symbols. \
A probe is four symbol IDs, and feedback is In place, then Elsewhere: [0,0,1,2] with 1 in place \
and 2 elsewhere is "0012=1,2". After a solve, send the game {"type":"next"} and go on with the \
next round and no rows, or {"type":"bank"} to end the run and keep the score.

codebreaker (4 pegs), codebreaker-hard (5 pegs): a probe is colour letters, RGBYOP and in hard \
mode W and K (black). Feedback is black pegs, then white pegs: "RGBY=1,2".

word-guess, wordle: feedback is a letter for each position, G correct, Y present, B absent: \
"trade=BYBBG". The game's own words work too: "trade=absent present absent absent correct". If \
the game refuses a word, it costs no turn and makes no row: add it to rejected_words and call \
again. Keep rejected_words from game to game, and put past secrets in known_words. If you have \
the game's word list, give it as words.

nerdle, mini-nerdle, primel: marks as in wordle, after the last "=": "52-34=18=BYBBBGYB".

jotto: the count of shared letters: "trade=2".

word500: in place, then elsewhere: "trade=1,2".

dordle, quordle, octordle: each board's marks in order, with - for one solved earlier: \
"trade=BYBBG/-/GGBBB/BBBBY".

fibble: marks as shown, though one is false. Start with the row that the game played itself.

There is no suggestion once the game is over, or if nothing fits the rows; the answer says why."""

# Each RPC here is a tool, with this function to write its answer as text, and this description.
_TOOLS = {
    "ListGames": (
        answers.games_text,
        "The names that the other tools take as game, each with its rules and symbols.",
    ),
    "SuggestProbe": (answers.advice_text, _SUGGEST_PROBE),
    "ListCandidates": (
        answers.candidates_text,
        "The secrets that still fit the rows, in order, a page at a time, and their count. "
        "Rows are written as for suggest_probe.",
    ),
    "CheckNotebook": (
        answers.check_text,
        "Whether the rows can all be right. If not: which rows and constraints conflict, what "
        "feedback would mend them, and any known fault of a game that explains them. Given the "
        "secret, it names each wrong row. Rows are written as for suggest_probe.",
    ),
    "DeduceFacts": (
        answers.facts_text,
        "What the rows imply: the symbols that each position can hold, with their chances, and "
        "the least and most copies of each symbol. Rows are written as for suggest_probe.",
    ),
    "ReviewNotebook": (
        answers.review_text,
        "Grades each probe of a game, finished or not. Regret is the probes that it cost on "
        "average beside the best probe; luck is the bits gained less the bits expected. "
        "Rows are written as for suggest_probe; given the secret, they may be probes alone.",
    ),
    "GeneratePuzzles": (
        answers.puzzles_text,
        "Makes puzzles: rows that leave one secret, with none to spare. A puzzle's difficulty is "
        "the most rows that one step of its solution needs; deduce_facts explains the steps.",
    ),
}
_RPC_OF_TOOL = {RPCS[name].method: RPCS[name] for name in _TOOLS}
_READ_ONLY = types.ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


def make_server(dispatcher: AsyncDispatcher) -> Server[Any]:
    logging.getLogger("mcp").setLevel(logging.ERROR)  # Its warnings quote what a client sent.
    tools = [
        types.Tool(
            name=name,
            description=_TOOLS[rpc.name][1],
            input_schema=input_schema(rpc),
            annotations=_READ_ONLY,
        )
        for name, rpc in _RPC_OF_TOOL.items()
    ]

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    return Server(
        "nextprobe",
        version=version("nextprobe"),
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
    caller = context.request.scope[CALLER_KEY] if context.request else Caller("mcp")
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
    answer = answers.answer_of(response)
    text = types.TextContent(text="\n".join(_TOOLS[rpc][0](answer)))
    return types.CallToolResult(content=[text], structured_content=answer)


def _error_result(error: NextprobeError, given: dict[str, Any]) -> types.CallToolResult:
    message = in_flat_terms(error, given)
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
