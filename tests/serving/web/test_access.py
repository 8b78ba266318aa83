"""TLS, tokens, and requests from web pages."""

import asyncio
import ssl

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from nextprobe_server.serving import Certificate, Tokens
from support.certificates import make_certificates
from support.web import MCP_HEADERS, SERVICE, get, running, send, tool_call

BEARER = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def guarded(server, tmp_path_factory):
    """The address of a server with TLS and a token, and a context that trusts it."""
    files = make_certificates(tmp_path_factory.mktemp("tls"))
    with running(certificate=Certificate(files.chain, files.key), tokens=Tokens(["sesame"])) as it:
        yield it.http_address, ssl.create_default_context(cafile=files.ca)


def each_path(address, headers, **options):
    return [
        send(address, SERVICE + "ListGames", b"", headers, **options),
        send(address, "/mcp", tool_call("list_games", {}), MCP_HEADERS | headers, **options),
        get(address, "/metrics", headers, **options),
    ]


@pytest.mark.parametrize("value", [None, "Bearer other", "sesame", "Bearer sésame"])
def test_rpcs_mcp_and_metrics_need_the_token_and_health_does_not(guarded, value):
    address, tls = guarded
    for reply in each_path(address, {"Authorization": value} if value else {}, tls=tls):
        assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert b"Bearer TOKEN" in reply.body
    assert get(address, "/health", tls=tls).json == {"status": "NOT_SERVING"}


def test_the_token_lets_in_any_host_and_origin(guarded):
    address, tls = guarded
    headers = BEARER | {"Host": "solver.example", "Origin": "https://app.example"}
    assert [reply.status for reply in each_path(address, headers, tls=tls)] == [200] * 3


def test_a_server_with_tls_takes_no_plain_call(guarded):
    with pytest.raises(ConnectionError):
        get(guarded[0], "/health")


def test_the_mcp_client_calls_with_tls_and_a_token_and_is_told_if_it_has_none(guarded):
    address, tls = guarded

    async def call(headers):
        async with httpx2.AsyncClient(verify=tls, headers=headers) as http:
            transport = streamable_http_client(f"https://{address}/mcp", http_client=http)
            async with Client(transport) as client:
                return await client.call_tool("list_games")

    assert "mothfolio" in asyncio.run(call(BEARER)).content[0].text
    with pytest.RaisesGroup(
        pytest.RaisesExc(MCPError, match="a token is needed"), flatten_subgroups=True
    ):
        asyncio.run(call({}))


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example:8080"},
        {"Host": "localhost.example"},
        {"Host": "127.0.0.1.example"},
        {"Origin": "https://site.example"},
        {"Origin": "http://localhost.example"},
        {"Origin": "http://192.0.2.1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_server_with_no_token_refuses_web_pages(address, headers):
    for reply in each_path(address, headers):
        assert reply.status == 403
        assert b"--allow-anonymous" in reply.body
    assert get(address, "/health", headers).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "LOCALHOST:8080", "Origin": "http://localhost:6274"},
        {"Host": "[::1]:8080", "Origin": "http://[::1]"},
        {"Host": "nextprobe_replicas", "X-Forwarded-For": "192.0.2.1"},
        {"Host": "192.0.2.1"},
    ],
    ids=str,
)
def test_it_takes_local_pages_and_proxies(address, headers):
    assert [reply.status for reply in each_path(address, headers)] == [200] * 3


def test_an_anonymous_server_takes_any_host():
    with running(allow_anonymous=True) as server:
        replies = each_path(server.http_address, {"Host": "solver.example"})
    assert [reply.status for reply in replies] == [200] * 3
