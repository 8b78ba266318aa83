import pickle
import socket
import subprocess
import sys

import grpc
import pytest

from nextprobe import Client, NextprobeError


def test_a_game_is_won_with_nothing_but_the_responses(client):
    rows = []
    while suggestions := client.suggest_probe("mothfolio", rows, round=1).suggestions:
        probe = suggestions[0].probe
        rows.append((probe, client.compute_feedback("mothfolio", "3102", probe, round=1).feedback))
    assert rows[-1][0].text == "3102"


def test_an_error_reads_as_its_message_and_survives_pickling(client):
    with pytest.raises(NextprobeError) as refusal:
        client.suggest_probe("codebreaker", ["RGBX=1,1"])
    error = pickle.loads(pickle.dumps(refusal.value))
    assert str(error).startswith("notebook.rows[0].probe (row 1): 'RGBX'")
    assert (error.code, error.field) == (grpc.StatusCode.INVALID_ARGUMENT, "notebook.rows[0].probe")


def test_a_server_that_is_not_there_is_named():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with Client(address) as client, pytest.raises(NextprobeError, match=address) as failure:
            client.list_games()
    assert failure.value.code is grpc.StatusCode.UNAVAILABLE


def test_the_client_imports_no_solver_code():
    script = "import sys, nextprobe; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "nextprobe.client" in modules
    assert not modules & {"nextprobe_solver", "nextprobe_server", "numpy"}
