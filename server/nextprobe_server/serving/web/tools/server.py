"""The tools as a server of the MCP SDK."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from importlib.metadata import version
from typing import Any

from google.protobuf.message import Message
from grpc import StatusCode
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from nextprobe.errors import NextprobeError, error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.web.bridge import Bridge
from nextprobe_server.serving.web.tools.answers import answer_of
from nextprobe_server.serving.web.tools.arguments import read_arguments
from nextprobe_server.serving.web.tools.catalog import INSTRUCTIONS, TOOLS, Tool
from nextprobe_server.serving.web.tools.requests import in_flat_terms, to_request
from nextprobe_solver import Limits
from nextprobe_solver.game.errors import show

_Context = ServerRequestContext[Any, Any]

_BYTES_PER_ITEM = 8


def make_server(bridge: Bridge, caller_of: Callable[[_Context], Caller]) -> Server[Any]:
    logging.getLogger("mcp").setLevel(logging.ERROR)  # Its warnings quote what a client sent.
    listed = [_listed(name, tool) for name, tool in TOOLS.items()]

    async def list_tools(_: _Context, __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(
        context: _Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        return await _call(bridge, call.name, call.arguments or {}, caller_of(context))

    return Server(
        "nextprobe",
        version=version("nextprobe"),
        instructions=INSTRUCTIONS,
        get_tool_input_schema=lambda _: None,  # No argument travels in a header.
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _listed(name: str, tool: Tool) -> types.Tool:
    return types.Tool(
        name=name,
        description=tool.description,
        input_schema={"type": "object", "properties": tool.schemas, "additionalProperties": False},
        annotations=types.ToolAnnotations(
            read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
        ),
    )


async def _call(
    bridge: Bridge, name: str, given: Mapping[str, Any], caller: Caller
) -> types.CallToolResult:
    if name not in TOOLS:
        message = f"there is no tool {show(name)}; the tools are {', '.join(TOOLS)}"
        bridge.monitor.record("other", caller, error=error_for(StatusCode.NOT_FOUND, message))
        raise MCPError(types.INVALID_PARAMS, message)
    tool = TOOLS[name]
    size = _BYTES_PER_ITEM * sum(len(value) for value in given.values() if isinstance(value, list))
    read = partial(_request, tool, given, bridge.limits)
    outcome = await bridge.answer(tool.rpc, caller, size, read, partial(_result, tool))
    return _refusal(outcome) if isinstance(outcome, NextprobeError) else outcome


@refusing_bad_input()
def _request(tool: Tool, given: Mapping[str, Any], limits: Limits) -> Message:
    arguments = read_arguments(tool.schemas, given, limits)
    return to_request(tool.build, arguments) if tool.build else pb.ListGamesRequest()


def _result(tool: Tool, response: Message) -> types.CallToolResult:
    answer = answer_of(response)
    text = types.TextContent(text="\n".join(tool.word(answer)))
    return types.CallToolResult(content=[text], structured_content=answer)


def _refusal(error: NextprobeError) -> types.CallToolResult:
    message = in_flat_terms(error)
    return types.CallToolResult(
        content=[types.TextContent(text=message)],
        structured_content={"code": error.code.name, "message": message},
        is_error=True,
    )
