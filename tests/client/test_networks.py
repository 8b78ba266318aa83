"""Proxies, a folder of authorities, and Ctrl-C."""

import asyncio
import os
import subprocess
import sys
import threading

import pytest

from nextprobe import AsyncClient, Client, NextprobeError
from nextprobe_server.errors import busy
from nextprobe_server.serving import Certificate
from nextprobe_server.serving.grpc_front import _abort
from support.certificates import make_certificates
from support.held import PATIENCE, eventually, light_server
from support.proxy import LOCAL_HOSTS, REMOTE, refusing_proxy
from support.scripted import scripted
from support.toolchains import require_program

# As on Windows, this interruption is noted, but it does not wake a thread that waits for a lock.
INTERRUPTED = """
import _thread, signal, sys, threading
from nextprobe import Client

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, _thread.interrupt_main).start()
try:
    Client(sys.argv[1], timeout=None, wait_when_busy=True).list_games()
except KeyboardInterrupt:
    print("interrupted")
"""


def fails(address, **options):
    with Client(address, timeout=0.3, **options) as client, pytest.raises(NextprobeError):
        client.list_games()
    return True


def test_only_a_call_to_another_machine_goes_through_a_proxy(monkeypatch):
    async def list_games(address):
        async with AsyncClient(address) as client:
            return await client.list_games()

    with refusing_proxy() as proxy, light_server() as server:
        for name, value in proxy.variables.items():
            monkeypatch.setenv(name, value)
        for host in LOCAL_HOSTS:
            with Client(server.address.replace("127.0.0.1", host)) as client:
                assert client.list_games().games
        assert asyncio.run(list_games(server.address)).games
        assert not proxy.targets
        eventually(lambda: fails(REMOTE) and proxy.targets)
    assert set(proxy.targets) == {REMOTE}


def test_the_authorities_in_ssl_cert_dir_are_trusted(tmp_path, monkeypatch):
    files, folder = make_certificates(tmp_path), tmp_path / "trusted"
    folder.mkdir()
    (folder / "ours.pem").write_bytes(files.ca.read_bytes())
    monkeypatch.setenv("SSL_CERT_DIR", os.pathsep.join([str(tmp_path / "missing"), str(folder)]))
    with light_server(certificate=Certificate(files.chain, files.key)) as server:
        assert fails(server.address, tls=True)
        subprocess.run([require_program("openssl"), "rehash", folder], check=True)
        (folder / "0badf11e.0").write_text("Not a certificate.")
        with Client(server.address, tls=True) as client:
            assert client.list_games().games


@pytest.mark.parametrize("is_busy", [True, False], ids=["pausing", "calling"])
def test_ctrl_c_ends_a_wait_that_no_signal_wakes(is_busy):
    over = threading.Event()

    def answer(_, context):
        if not is_busy:
            over.wait()
        _abort(context, busy("the test says so", 1_000))

    with scripted(ListGames=answer) as address:
        try:
            command = [sys.executable, "-c", INTERRUPTED, address]
            assert subprocess.check_output(command, timeout=PATIENCE).strip() == b"interrupted"
        finally:
            over.set()


@pytest.mark.parametrize("kind", [Client, AsyncClient])
def test_a_token_for_another_machine_needs_a_choice_about_tls(kind):
    """No client connects before its first call."""
    with pytest.raises(NextprobeError, match="in the clear") as refusal:
        kind(REMOTE, token="sesame")
    assert refusal.value.field == "tls"
    assert "sesame" not in str(refusal.value)
    for options in {"tls": True}, {"tls": False}, {"token": " "}:
        kind(REMOTE, **{"token": "sesame"} | options)
