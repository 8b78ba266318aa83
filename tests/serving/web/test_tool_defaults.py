"""What hosts do to a call: they fill every listed argument, and give up after a minute."""

import asyncio
import select

import pytest
from mcp import Client

from nextprobe.rpcs import RPCS
from nextprobe_server.service import Service
from nextprobe_server.serving import Settings
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.web.async_dispatcher import AsyncDispatcher
from nextprobe_server.serving.web.mcp_server import make_server
from nextprobe_server.serving.web.tool_arguments import to_request
from nextprobe_solver import Catalog, Limits, Solver
from support.held import HeldClock, eventually
from support.web import MCP_HEADERS, begun, call_tool, reply_on, send, tool_call

RPC_OF_TOOL = {rpc.method: rpc for rpc in RPCS.values()}
BLANKS = {"string": "", "integer": 0, "number": 0.0, "boolean": False, "array": []}
CODEBREAKER = {"game": "codebreaker", "rows": ["RGBY=1,2"]}
NEEDED = {"secret": "RGYO", "probe": "RGBY", "probes": ["RGYO"]}
LARGE = {"length": 12, "alphabet_size": 9, "rows": ["001122334455=2,3"]}
SEARCHES = {
    "suggest_probe": CODEBREAKER | {"effort": "prove"},
    "list_candidates": LARGE,
    "check_notebook": LARGE,
    "deduce_facts": CODEBREAKER | {"explain": True},
    "review_notebook": CODEBREAKER,
    "generate_puzzles": {"game": "codebreaker"},
    "grade_probes": CODEBREAKER | {"effort": "prove"} | {"probes": ["RGYO"]},
}


@pytest.fixture(scope="module")
def schemas(address):
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    tools = send(address, "/mcp", body, MCP_HEADERS).json["result"]["tools"]
    return {tool["name"]: tool["inputSchema"] for tool in tools}


def filled(schema):
    return {
        name: each["enum"][0] if "enum" in each else BLANKS[each["type"]]
        for name, each in schema["properties"].items()
    }


def needed(schema, **given):
    given |= {name: NEEDED[name] for name in ("probes", *schema.get("required", ()))}
    return {name: value for name, value in given.items() if name in schema["properties"]}


@pytest.mark.parametrize("game", [game.name for game in Catalog().games()])
def test_filled_arguments_make_the_same_request_of_every_game(schemas, game):
    for tool, schema in schemas.items():
        given = needed(schema, game=game)
        plain = to_request(RPC_OF_TOOL[tool], given, Limits())
        assert to_request(RPC_OF_TOOL[tool], filled(schema) | given, Limits()) == plain


def test_filled_arguments_get_the_named_games_own_answer(address, schemas):
    for tool, schema in schemas.items():
        given = needed(schema, **CODEBREAKER)
        answer = call_tool(address, tool, **filled(schema) | given)
        assert not answer.get("isError")
        assert answer == call_tool(address, tool, **given)
    advice = call_tool(address, "suggest_probe", **filled(schemas["suggest_probe"]) | CODEBREAKER)
    assert advice["structuredContent"]["candidate_count"] == 72


def test_a_rule_is_lifted_by_its_name(address):
    lifted = {"turn_off": ["distinct_secret_symbols"], "distinct_secret_symbols": False}
    answer = call_tool(address, "list_candidates", **CODEBREAKER, **lifted)
    assert answer["structuredContent"]["candidate_count"] == 132


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"turn_off": ["length"]}, "turn_off: 'length' is not one of distinct_secret_symbols, "),
        ({"turn_off": [[]]}, "is not one of distinct_secret_symbols, "),
        ({"turn_off": "scoring"}, "turn_off: 'scoring' is not a list"),
        ({"turn_off": ["max_probes"], "max_probes": 3}, "but max_probes is given too"),
        ({"turn_off": ["scoring"], "last_probe_points": 3}, "but last_probe_points is given too"),
        (
            {"game": "fibble", "max_wrong_rows": 1},
            "put marks_per_row in turn_off, or put max",
        ),
        ({"length": 7}, "or put distinct_secret_symbols in turn_off"),
        ({"boards": 2}, "or put scoring in turn_off"),
    ],
)
def test_an_error_says_how_to_lift_a_rule(address, arguments, message):
    answer = call_tool(address, "suggest_probe", **{"game": "codebreaker"} | arguments)
    assert message in answer["content"][0]["text"]


@pytest.fixture(params=SEARCHES)
def endless_tool(request, monkeypatch):
    """Gives a tool whose search does not begin until it is told to stop, and its calls so far."""
    search = getattr(Solver, request.param)
    stops = []

    def held(self, *arguments, stop, **options):
        stops.append(stop)
        eventually(lambda: stop.is_set)
        return search(self, *arguments, stop=stop, **options)

    monkeypatch.setattr(Solver, request.param, held)
    return request.param, stops


def test_a_search_over_http_ends_before_its_host_gives_up(address, endless_tool, monkeypatch):
    tool, stops = endless_tool
    clock = HeldClock(monkeypatch)
    start = clock.monotonic()
    body = tool_call(tool, SEARCHES[tool] | {"max_probes": 77})  # No other test has cached this.
    with begun(address, "/mcp", body, MCP_HEADERS) as line:
        eventually(lambda: stops)
        clock.run_until(lambda: select.select([line], [], [], 0)[0])
        answer = reply_on(line).json["result"]
    assert 40 < clock.monotonic() - start < 55
    assert not answer.get("isError"), answer


def test_a_search_without_http_ends_before_its_host_gives_up(endless_tool, monkeypatch):
    tool, stops = endless_tool
    clock = HeldClock(monkeypatch)
    start = clock.monotonic()
    dispatcher = Dispatcher(Service(), Settings())

    async def ask():
        async with Client(make_server(AsyncDispatcher(dispatcher))) as client:
            call = asyncio.create_task(client.call_tool(tool, SEARCHES[tool]))
            await asyncio.to_thread(eventually, lambda: stops)
            await asyncio.to_thread(clock.run_until, call.done)
            return await call

    try:
        answer = asyncio.run(ask())
    finally:
        dispatcher.close()
    assert 40 < clock.monotonic() - start < 55
    assert not answer.is_error, answer
