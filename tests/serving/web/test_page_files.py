"""How the page's files are served, and which servers let the page call them."""

import mimetypes

import pytest

from nextprobe_server.serving import Tokens
from nextprobe_server.serving.web import page_files
from support.held import light_server
from support.web import MCP_HEADERS, SERVICE, get, send, tool_call

FILES = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/page/icon.svg": ("icon.svg", "image/svg+xml"),
    "/page/look.css": ("look.css", "text/css; charset=utf-8"),
    "/page/views/solve.js": ("views/solve.js", "text/javascript; charset=utf-8"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package") / "page"
    (folder / "views").mkdir(parents=True)
    (folder.parent / "private.js").write_text("private")
    for name, _ in FILES.values():
        (folder / name).write_text(name)
    return folder


@pytest.fixture(scope="module")
def guarded(folder):
    """The address of a server that wants a token, and whose page is in the folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(page_files, "FOLDER", folder)
        with light_server(http_port=0, tokens=Tokens(["sesame"])) as server:
            patch.undo()
            yield server.http_address


def test_the_root_gives_the_shipped_page_under_a_strict_policy(address):
    reply = get(address, "/?from=link")
    assert reply.body == (page_files.FOLDER / "index.html").read_bytes()
    policy = dict(
        each.split(" ", 1) for each in reply.headers["Content-Security-Policy"].split("; ")
    )
    assert policy == {
        **dict.fromkeys(["default-src", "base-uri", "form-action", "frame-ancestors"], "'none'"),
        **dict.fromkeys(["script-src", "style-src", "img-src", "connect-src"], "'self'"),
        "require-trusted-types-for": "'script'",
    }
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert reply.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize("path", FILES)
def test_a_file_needs_no_token_and_has_its_type_whatever_the_machine_says(
    guarded, path, monkeypatch
):
    name, media_type = FILES[path]
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, name[name.index(".") :], "text/plain")
    whole, head = get(guarded, path), send(guarded, path, None, method="HEAD")
    assert (whole.body, head.body) == (name.encode(), b"")
    for reply in whole, head:
        assert (reply.status, reply.headers["Content-Type"]) == (200, media_type)
        assert reply.headers["Content-Length"] == str(len(name))


def test_a_browser_revalidates_its_copy(guarded, folder):
    (folder / "main.js").write_text("old")
    first = get(guarded, "/page/main.js")
    assert first.headers["Cache-Control"] == "no-cache"
    cached = {"If-None-Match": first.headers["ETag"]}
    assert get(guarded, "/page/main.js", cached).status == 304
    (folder / "main.js").write_text("newer")
    assert get(guarded, "/page/main.js", cached).body == b"newer"


@pytest.mark.parametrize(
    "name",
    ["", "views", "none.js", "index.html", "../private.js", "%2e%2e/private.js", "a%00", "x" * 999],
    ids=lambda name: name[:20],
)
def test_nothing_else_is_served(guarded, name):
    reply = get(guarded, f"/page/{name}")
    assert (reply.status, reply.json["code"]) == (404, "NOT_FOUND")


def test_an_absolute_path_is_not_served(guarded, folder):
    assert get(guarded, f"/page/{folder.parent}/private.js").status == 404


@pytest.mark.parametrize("host", ["192.0.2.1:8080", "[2001:db8::1]:8080", "192.0.2.1"])
def test_a_page_that_is_reached_by_an_address_may_call_its_own_server(address, host):
    own = {"Host": host, "Origin": f"http://{host}"}
    assert get(address, "/page/icon.svg", own).status == 200
    assert send(address, SERVICE + "ListGames", b"", own).status == 200
    assert send(address, "/mcp", tool_call("list_games", {}), MCP_HEADERS | own).status == 403
    other = own | {"Origin": "http://192.0.2.1:9090"}
    assert send(address, SERVICE + "ListGames", b"", other).status == 403


def test_a_name_that_was_rebound_gets_neither_the_page_nor_an_answer(address):
    rebound = {"Host": "rebound.example:8080", "Origin": "http://rebound.example:8080"}
    assert get(address, "/", {"Host": rebound["Host"]}).status == 403
    assert send(address, SERVICE + "ListGames", b"", rebound).status == 403
