"""The TypeScript client's browser entry, bundled, and run in the pages of other origins."""

import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from nextprobe.rpcs import RPCS
from nextprobe_server.serving import Tokens
from support.held import eventually, light_server
from support.toolchains import ROOT, build_client, require_program
from support.web import SERVICE, metric, proofs_running, running

ENTRY = """
export * from "nextprobe/browser";
export { play } from "./example/browser/play.js";
export const failure = (promise) =>
  promise.then(() => null, ({ name, code, message, field, retryAfterMs }) =>
    ({ name, code, message, field, retryAfterMs }));
"""
PAGE = '<link rel="icon" href="data:,"><script src="bundle.js"></script>'
HELD = {"notebook": {"game": {"name": "mastermind"}}, "limit": 2, "effort": "EFFORT_PROVE"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The port of a web site whose page has the client. A module of Node would fail the bundle."""
    for program in "node", "npm":
        require_program(program)
    build_client("typescript")
    folder, package = tmp_path_factory.mktemp("site"), ROOT / "clients/typescript"
    options = "--bundle", "--platform=browser", "--global-name=nextprobe"
    command = [package / "node_modules/.bin/esbuild", *options]
    bundle = subprocess.check_output(command, input=ENTRY.encode(), cwd=package)
    (folder / "bundle.js").write_bytes(bundle)
    (folder / "index.html").write_text(PAGE)
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield site.server_port
        site.shutdown()


@pytest.fixture(scope="module")
def origin(site):
    return f"http://localhost:{site}"


@pytest.fixture(scope="module")
def solver(server, origin):
    with running(allowed_origins=[origin]) as solver:
        yield solver.http_address


@contextmanager
def page_at(browser, origin):
    """Gives a function that runs a function's body in the page, with `url` and `input`."""
    with browser.new_page() as page:
        page.goto(origin)

        def run(body, address, input=None):
            names = "const { Client, failure, play } = nextprobe;"
            script = f"async ([url, input]) => {{ {names} {body} }}"
            return page.evaluate(script, [f"http://{address}", input])

        yield run


@pytest.fixture(scope="module")
def run(browser, origin):
    with page_at(browser, origin) as run:
        yield run


def test_it_wins_a_game_from_an_origin_that_is_allowed(run, solver):
    rows = run('return play(url, "codebreaker", "PGYB")', solver)
    assert len(rows) > 1
    assert rows[-1] == "PGYB=4,0"


def test_it_is_refused_from_an_origin_that_is_not_after_five_attempts(browser, site, solver):
    count = partial(metric, solver, "nextprobe_calls_total", rpc="ListGames")
    before = count(), count(code="OK")
    with page_at(browser, f"http://127.0.0.1:{site}") as run:
        error = run(
            """const later = setTimeout;
            window.setTimeout = (work) => later(work);
            return failure(new Client(url, { timeoutMs: Infinity }).listGames())""",
            solver,
        )
    assert (error["name"], error["code"]) == ("NextprobeError", "UNAVAILABLE")
    assert "--allow-origin" in error["message"]
    assert (count(), count(code="OK")) == (before[0] + 5, before[1])


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_servers_own_page_needs_no_flag(browser, host):
    call = "async (path) => (await fetch(path, { method: 'POST' })).status"
    with light_server(http_port=0) as server, browser.new_page() as page:
        page.goto(f"http://{server.http_address.replace('127.0.0.1', host)}/")
        assert page.evaluate(call, SERVICE + "ListGames") == 200


def test_it_has_every_rpc_and_pages_through_the_candidates(run, solver, client):
    names = [name[0].lower() + name[1:] for name in RPCS]
    kinds = run("return input.map((name) => typeof new Client(url)[name])", solver, names)
    assert set(kinds) == {"function"}
    notebook = {"game": {"name": "mastermind"}, "rows": [{"text": "0012=2,2"}]}
    listed = run(
        """const texts = [];
        for await (const code of new Client(url + "/").candidates(input)) texts.push(code.text);
        return texts""",
        solver,
        {"notebook": notebook, "pageSize": 2},
    )
    expected = client.list_candidates("mastermind", ["0012=2,2"]).candidates
    assert len(listed) > 2
    assert listed == [code.text for code in expected]


@pytest.mark.parametrize(
    ("game", "code", "field"),
    [
        ({"name": "chess"}, "NOT_FOUND", "notebook.game.name"),
        ({"title": "chess"}, "INVALID_ARGUMENT", "notebook.game.title"),
    ],
)
def test_an_error_names_its_field(run, solver, game, code, field):
    error = run(
        "return failure(new Client(url).deduceFacts({ notebook: input }))", solver, {"game": game}
    )
    assert (error["name"], error["code"], error["field"]) == ("NextprobeError", code, field)
    assert error["message"].startswith(field)


def test_it_sends_a_token(run, origin):
    call = "return failure(new Client(url, { token: input }).listGames())"
    with light_server(http_port=0, allowed_origins=[origin], tokens=Tokens(["sesame"])) as server:
        assert run(call, server.http_address, "sesame") is None
        assert run(call, server.http_address, "other")["code"] == "UNAUTHENTICATED"


def test_a_busy_server_gives_a_hint_and_an_abort_stops_its_search(run, origin):
    with light_server(http_port=0, allowed_origins=[origin], workers=1, queue_size=0) as server:
        address = server.http_address
        start = """window.stopper = new AbortController();
            const { signal } = stopper;
            window.held = failure(new Client(url).suggestProbe(input, { signal }))"""
        run(start, address, HELD)
        eventually(lambda: proofs_running(address))
        call = "return failure(new Client(url).suggestProbe(input))"
        busy = run(call, address, HELD | {"limit": 3})
        assert (busy["code"], busy["retryAfterMs"]) == ("RESOURCE_EXHAUSTED", 10_000)
        assert run("stopper.abort(); return held", address)["name"] == "AbortError"
        eventually(lambda: not proofs_running(address))


def test_a_timeout_reaches_the_server_in_whole_milliseconds(run, solver):
    sent = run(
        """const real = fetch, sent = [];
        window.fetch = (to, call) => {
          sent.push(call.headers.get("connect-timeout-ms"));
          return real(to, call);
        };
        for (const timeoutMs of input) await new Client(url).listGames({}, { timeoutMs });
        window.fetch = real;
        return sent""",
        solver,
        [600_000.5, float("inf")],
    )
    assert 60_000 < int(sent[0]) <= 600_001
    assert sent[1] is None


@pytest.mark.parametrize(
    "arguments", ['"127.0.0.1:8080"', '"http://me:pw@a"', "url, { tls: true }"]
)
def test_a_wrong_url_or_option_is_a_type_error(run, solver, arguments):
    error = run(f"return failure((async () => new Client({arguments}))())", solver)
    assert error["name"] == "TypeError"
