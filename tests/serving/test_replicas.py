"""Two replicas behind nginx, set up as the operations page says."""

import json
import random
import re
import socket
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from nextprobe import Client
from support.held import PATIENCE, eventually
from support.programs import SCRIPTS, address_once_serving, started
from support.toolchains import require_program

MAIN = """daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
{}
}}"""


def free_ports(count):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [str(each.getsockname()[1]) for each in sockets]


def is_open(port):
    with socket.socket() as trial:
        return trial.connect_ex(("127.0.0.1", int(port))) == 0


@pytest.fixture
def cluster(server, pytestconfig, tmp_path):
    """The documented ports, as the free ones that stand in for them, and the two processes."""
    nginx = require_program("nginx")
    page = (pytestconfig.rootpath / "docs/operations.md").read_text(encoding="utf-8")
    ports = dict(
        zip(["50051", "8080", "50061", "8081", "50062", "8082"], free_ports(6), strict=True)
    )
    page = re.sub(rf"\b({'|'.join(ports)})\b", lambda port: ports[port[0]], page)
    (tmp_path / "nginx.conf").write_text(
        MAIN.format(re.findall(r"```nginx\n(.*?)```", page, re.S)[0])
    )
    with ExitStack() as stack:
        replicas = [
            stack.enter_context(started(SCRIPTS / "nextprobe", "serve", *flags.split()))
            for flags in re.findall(r"`(--port \d+ --http-port \d+)`", page)
        ]
        stack.enter_context(started(nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"))
        assert len({address_once_serving(replica) for replica in replicas}) == 2
        eventually(lambda: is_open(ports["50051"]))
        yield {port: f"127.0.0.1:{free}" for port, free in ports.items()}, replicas


def play(client, seed, turns, killed):
    """The later games wait after their first turn, so that the death finds some unfinished."""
    secret, rows = random.Random(seed).choices(range(6), k=4), []
    while not rows or rows[-1][1] != "4,0":
        probe = client.suggest_probe("mothfolio", rows).suggestions[0].probe.text
        feedback = client.compute_feedback("mothfolio", secret, probe).feedback
        rows.append((probe, feedback.text))
        turns.append(seed)
        assert seed < 40 or killed.wait(PATIENCE)
    return len(rows)


def test_the_death_of_a_replica_loses_no_game_and_no_list(cluster):
    addresses, (doomed, _) = cluster
    with Client(addresses["50061"]) as first:
        whole = first.list_candidates("codebreaker", page_size=10).candidates
        token = first.list_candidates("codebreaker", page_size=5).next_page_token

    with Client(addresses["50051"]) as client, ThreadPoolExecutor(4) as players:
        turns, killed = [], threading.Event()
        games = [players.submit(play, client, seed, turns, killed) for seed in range(60)]
        eventually(lambda: len(turns) > 40)
        assert any("SuggestProbe" in line for line in doomed.stdout)
        doomed.kill()
        killed.set()
        assert all(game.result() <= 6 for game in games)
        page = client.list_candidates("codebreaker", page_size=5, page_token=token)
        assert page.candidates[:] == whole[5:]
    for _ in range(2):
        url = f"http://{addresses['8080']}/nextprobe.v1.SolverService/ListGames"
        with urllib.request.urlopen(url, b"{}") as response:
            assert json.load(response)["games"]
