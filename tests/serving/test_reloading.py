"""SIGHUP reads the tokens and the certificate again, in one process or in several."""

import signal
import ssl
import sys

import grpc
import pytest
from grpc import StatusCode

from nextprobe import requests
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from support.certificates import make_certificates
from support.held import PATIENCE, eventually
from support.operated import OWN_CONNECTION, operated
from support.web import SERVICE, get, send

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="--processes needs Linux")

CONNECTIONS = 6
"""So many new connections of each front nearly always reach both processes."""
# The signal comes before the server has a handler for it.
EARLY_HANGUP = """
import signal
serve.Solver = lambda catalog, **_: signal.raise_signal(signal.SIGHUP) or HeldSolver(catalog)
"""


def bearer(token):
    return [("authorization", f"Bearer {token}")]


def channel_trusting(server, authority):
    credentials = grpc.ssl_channel_credentials(authority)
    return grpc.secure_channel(server.address, credentials, OWN_CONNECTION)


def outcomes(server, authority, token):
    """Gives what new connections of both fronts get, if they trust only this authority."""
    context = ssl.create_default_context(cadata=authority.decode())
    found = set()
    for _ in range(CONNECTIONS):
        with channel_trusting(server, authority) as channel:
            rpc = SolverServiceStub(channel).ListGames
            code = rpc.future(requests.list_games(), metadata=bearer(token)).code()
        path = SERVICE + "ListGames"
        reply = send(server.http_address, path, headers=dict(bearer(token)), tls=context)
        found.add((code, reply.status))
    return found


@pytest.mark.parametrize("processes", [1, 2])
def test_sighup_takes_good_files_keeps_the_old_for_faulty_ones_and_fails_no_call(
    processes, tmp_path
):
    let_in = {(StatusCode.OK, 200)}
    refused = {(StatusCode.UNAUTHENTICATED, 401)}
    tokens = tmp_path / "tokens"
    tokens.write_text("old\nkept\n")
    files = make_certificates(tmp_path)
    old_authority = files.ca.read_bytes()
    words = "--token-file", tokens, "--tls-cert", files.chain, "--tls-key", files.key
    more = "--processes", str(processes), "--drain-seconds", "0", "--no-call-log"
    with (
        operated(tmp_path, *words, *more) as server,
        channel_trusting(server, old_authority) as open_channel,
    ):
        stub = SolverServiceStub(open_channel)
        request = requests.suggest_probe("mastermind", limit=2)
        in_flight = stub.SuggestProbe.future(request, metadata=bearer("old"))
        old_context = ssl.create_default_context(cadata=old_authority.decode())

        def is_running():
            page = get(server.http_address, "/metrics", dict(bearer("old")), tls=old_context)
            return b'nextprobe_searches_running{queue="short"} 1.0' in page.body

        eventually(is_running)
        tokens.write_text("kept\nnew\n")
        authority = make_certificates(tmp_path).ca.read_bytes()
        server.process.send_signal(signal.SIGHUP)
        server.wait_for("Reloaded the certificate")
        assert outcomes(server, authority, "old") == refused
        assert outcomes(server, authority, "new") == let_in
        on_open = stub.ListGames.future(requests.list_games(), metadata=bearer("old"))
        assert on_open.code() == StatusCode.UNAUTHENTICATED

        tokens.write_text("new\n")
        files.key.write_text("half a key")
        server.process.send_signal(signal.SIGHUP)
        server.wait_for(r"The old certificate stays in force: .*key\.pem")
        assert outcomes(server, authority, "kept") == refused

        tokens.write_text("two words\n")
        server.process.send_signal(signal.SIGHUP)
        server.wait_for("The old tokens stay in force: .*tokens: a token must be printable")
        assert outcomes(server, authority, "new") == let_in

        assert not in_flight.done()
        if processes == 1:
            server.process.terminate()
            assert in_flight.result(PATIENCE).suggestions
            return
        # A process that starts now gets what is in force, and not what the files hold.
        for child in server.children:
            child.terminate()
        assert in_flight.result(PATIENCE).suggestions
        for _ in range(processes):
            server.wait_for("replaces it")
        with channel_trusting(server, authority) as channel:
            grpc.channel_ready_future(channel).result(PATIENCE)
        assert outcomes(server, authority, "new") == let_in


def test_sighup_while_the_server_starts_waits_for_it(tmp_path):
    with operated(tmp_path, prelude=EARLY_HANGUP) as server:
        server.wait_for("SIGHUP changes nothing")
