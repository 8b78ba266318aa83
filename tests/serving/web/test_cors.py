"""What `--allow-origin` gives to the origins that it names, and to others."""

import pytest

from nextprobe_server.cli.program import run
from nextprobe_server.serving import Settings, Tokens, process
from nextprobe_solver import InputError
from support.held import light_server
from support.web import MCP_HEADERS, SERVICE, get, send, tool_call

LIST, APP = SERVICE + "ListGames", "https://app.example"
ASKED = "authorization,connect-protocol-version,content-type,timeout-seconds"


@pytest.fixture(scope="module")
def tokenless():
    with light_server(http_port=0, allowed_origins=[APP, "http://localhost:5173"]) as server:
        yield server.http_address


def preflight(address, origin, path=LIST):
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": ASKED}
    return send(address, path, None, {"Origin": origin} | asked, "OPTIONS")


def cors_headers(reply):
    return [name for name in reply.headers if name.lower().startswith("access-control-")]


def test_a_preflight_needs_no_token_but_a_call_does_and_can_read_that():
    with light_server(http_port=0, allowed_origins=[APP], tokens=Tokens(["sesame"])) as server:
        asked = preflight(server.http_address, APP)
        refused = send(server.http_address, LIST, b"", {"Origin": APP})
    assert (asked.status, asked.headers["Access-Control-Allow-Headers"]) == (200, ASKED)
    assert refused.status == 401
    assert "Retry-After" in refused.headers["Access-Control-Expose-Headers"]
    for reply in asked, refused:
        assert reply.headers["Access-Control-Allow-Origin"] == APP
        assert "Origin" in reply.headers["Vary"]


def test_an_allowed_origin_may_use_every_path_of_a_server_with_no_token(tokenless):
    page = {"Origin": APP}
    for reply in [
        send(tokenless, LIST, b"", page),
        preflight(tokenless, APP, "/mcp"),
        send(tokenless, "/mcp", tool_call("list_games", {}), MCP_HEADERS | page),
        get(tokenless, "/openapi.json", page),
    ]:
        assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (200, APP)
    assert send(tokenless, LIST, b"", page | {"Host": "rebound.example"}).status == 403


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://app.example", 403),
        ("https://app.example:8443", 403),
        ("https://app.example.test", 403),
        ("null", 403),
        ("http://localhost:5174", 200),
    ],
)
def test_no_other_origin_gets_the_headers(tokenless, origin, status):
    reply = send(tokenless, LIST, b"", {"Origin": origin})
    assert (reply.status, reply.headers["Vary"]) == (status, "Origin")
    assert cors_headers(reply) == cors_headers(preflight(tokenless, origin)) == []


def test_a_cache_is_told_that_even_an_answer_with_no_origin_varies(tokenless):
    assert get(tokenless, "/openapi.json").headers["Vary"] == "Origin"


@pytest.mark.parametrize("origin", [APP, "http://localhost:5173"])
def test_by_default_no_origin_gets_them(address, origin):
    for reply in send(address, LIST, b"", {"Origin": origin}), preflight(address, origin):
        assert cors_headers(reply) == []


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        (" HTTPS://App.Example:443/ ", APP),
        ("http://app.example:80", "http://app.example"),
        ("http://app.example:443", "http://app.example:443"),
        ("http://[0:0::1]:05173", "http://[::1]:5173"),
        ("chrome-extension://abcdef", "chrome-extension://abcdef"),
    ],
)
def test_an_origin_is_taken_as_people_type_it(typed, sent):
    assert Settings(allowed_origins=[typed]).allowed_origins == {sent}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("https://*.example", "wildcards"),
        ("null", "local file"),
        ("file:///home/page.html", "local file"),
        ("localhost:5173", "scheme, such as"),
        ("", "scheme, such as"),
        ("https://app.example/play", "only a scheme"),
        ("https://me@app.example", "only a scheme"),
        ("https://app.example:99999", "port is malformed"),
        ("https://[::1", "address or"),
        ("https://", "host is missing"),
        ("https://a.example,b.example", "host is missing or malformed"),
        ("https://bücher.example", "xn--"),
    ],
)
def test_anything_else_is_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        Settings(allowed_origins=[typed])


def test_the_flag_repeats_and_wins_over_its_variable_and_needs_a_port(monkeypatch, capsys):
    served = []
    monkeypatch.setattr(process, "serve", lambda _, settings: served.append(settings))
    monkeypatch.setenv("NEXTPROBE_ALLOW_ORIGIN", "http://a.example, http://b.example")
    run(["serve", "--http-port", "0"])
    run(["serve", "--http-port", "0", "--allow-origin", APP, "--allow-origin", "http://c.example"])
    assert [each.allowed_origins for each in served] == [
        {"http://a.example", "http://b.example"},
        {APP, "http://c.example"},
    ]
    assert run(["serve"]) == 2
    assert "--allow-origin needs --http-port" in capsys.readouterr().err
