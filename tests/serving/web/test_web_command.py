"""`nextprobe web`, as a process."""

import os
import re
import signal
import socket
from dataclasses import replace

import pytest

from nextprobe_server.cli.program import run
from nextprobe_server.serving import process
from support.held import eventually
from support.programs import SCRIPTS, started
from support.web import SERVICE, get, send


def test_it_opens_its_page_and_prints_nothing_but_the_address(tmp_path):
    (tmp_path / "tiny.toml").write_text("format = 1\n[rules]\nlength = 2\nalphabet_size = 3\n")
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    environment = os.environ | {"BROWSER": str(browser), "NEXTPROBE_PORT": "of no concern"}
    command = SCRIPTS / "nextprobe", "web", "--port", "0", "--games", tmp_path
    with started(*command, env=environment) as web:
        url, address = re.search(r"(http://(127\.0\.0\.1:\d+)/) ", web.stdout.readline()).groups()
        eventually(lambda: opened.exists() and opened.read_text() == f"{url}\n")
        assert get(address, "/").headers["Content-Type"].startswith("text/html")
        games = send(address, SERVICE + "ListGames").json["games"]
        assert "tiny" in [game["name"] for game in games]
        web.send_signal(signal.SIGINT)
        assert web.communicate(timeout=60) == ("", "")
    assert web.returncode == 0


def test_its_port_is_fixed_and_it_can_leave_the_browser_closed(web, monkeypatch, capsys):
    served, threads = [], []

    def serve(service, settings, announce):
        served.append(settings)
        announce(web)

    monkeypatch.setattr(process, "serve", serve)
    monkeypatch.setattr(
        "nextprobe_server.cli.commands.serve.Thread", lambda **it: threads.append(it)
    )
    run(["web", "--no-browser"])
    assert [(each.http_port, each.port) for each in served] == [(8642, 0)]
    assert f"http://{web.http_address}/" in capsys.readouterr().out
    assert threads == []


@pytest.mark.parametrize(
    ("host", "shown"), [("0.0.0.0", "127.0.0.1"), ("::", "[::1]"), ("localhost", "localhost")]
)
def test_it_shares_the_options_of_serve(web, monkeypatch, capsys, host, shown):
    served = []

    def serve(service, settings, announce=None):
        served.append(settings)
        if announce:
            announce(web)

    monkeypatch.setattr(process, "serve", serve)
    monkeypatch.setenv("NEXTPROBE_WORKERS", "3")
    shared = ["--host", host, "--http-port", "9", "--allow-anonymous", "--drain-seconds", "1"]
    shared += ["--allow-origin", "https://app.example"]
    run(["web", "--no-browser", *shared])
    run(["serve", "--port", "0", "--no-call-log", *shared])
    assert served[0] == replace(served[1], tokens=served[0].tokens)
    assert (served[0].workers, served[0].allowed_origins) == (3, {"https://app.example"})
    port = web.http_address.rpartition(":")[2]
    assert f" http://{shown}:{port}/ " in capsys.readouterr().out


def test_a_port_that_is_taken_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with started(SCRIPTS / "nextprobe", "web", "--no-browser", "--port", port) as web:
            out, err = web.communicate(timeout=60)
    assert (web.returncode, out) == (2, "")
    assert f"its page is at http://127.0.0.1:{port}/, and otherwise choose another --port" in err
