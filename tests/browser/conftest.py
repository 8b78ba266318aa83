"""One headless Chromium, the machine's own, shared by the tests that ask for it."""

import asyncio
import shutil

import pytest
from playwright.sync_api import sync_playwright

from browser.player import playing
from support.toolchains import make, require_program
from support.web import running

# With these, Chromium calls no host that a test does not name.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def _browser_and_loop():
    # The shell is the same browser without its windows, and starts a page much faster.
    program = shutil.which("chromium-headless-shell") or require_program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        loop = asyncio.get_running_loop()
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture(scope="session")
def browser(_browser_and_loop):
    return _browser_and_loop[0]


@pytest.fixture(scope="module", autouse=True)
def _loop_runs_only_here(_browser_and_loop):
    """Playwright leaves its event loop marked as running, and `asyncio.run` then refuses to start.

    So the mark is removed after each module, for the sake of the tests in other folders.
    """
    asyncio._set_running_loop(_browser_and_loop[1])
    yield
    asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def axe():
    for program in "node", "npm":
        require_program(program)
    make("server/page/node_modules/.package-lock.json")


@pytest.fixture(scope="module")
def web(server):
    with running() as web:
        yield web


@pytest.fixture
def player(browser, web):
    with playing(browser, web.http_address) as player:
        yield player
