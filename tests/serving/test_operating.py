"""`nextprobe serve` as an operator sets it up: access, limits, the log and metrics."""

import json
import os
import signal
import urllib.request

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from prometheus_client.parser import text_string_to_metric_families

from nextprobe import AuthenticationError, BadRequestError, Client, NextprobeError, requests
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from nextprobe_server.serving import Settings, Tokens, monitor
from nextprobe_server.serving.listening import check_exposure
from nextprobe_solver import InputError
from support.certificates import make_certificates
from support.held import light_server
from support.programs import SCRIPTS, address_once_serving, started

TOKEN = "s3cret-t0ken"
HOSTILE = 'x\n{"code": "OK"}\x1b[2J'


def test_flags_and_the_environment_set_up_a_private_server(server, tmp_path):
    files = make_certificates(tmp_path)
    variables = {"NEXTPROBE_TOKEN": TOKEN, "NEXTPROBE_MAX_ROWS": "1", "NEXTPROBE_MAX_LENGTH": "?"}
    command = SCRIPTS / "nextprobe", "serve", "--port", "0", "--max-length", "6"
    tls = "--tls-cert", files.chain, "--tls-key", files.key
    with started(*command, *tls, env=os.environ | variables) as process:
        address = address_once_serving(process)
        with Client(address, tls_ca=files.ca, token=TOKEN) as client:
            limits = client.list_games().limits
            assert (limits.max_rows, limits.max_length, limits.max_words) == (1, 6, 200_000)
            for _ in range(2):
                assert client.suggest_probe("codebreaker", ["RRGB=1,1"]).proven_optimal
            with pytest.raises(BadRequestError, match="more than 1 row"):
                client.suggest_probe("codebreaker", ["RRGB=1,1", "RYOG=0,2"])
            with pytest.raises(BadRequestError):
                client.suggest_probe(HOSTILE)
        with (
            Client(address, tls_ca=files.ca, token="guess") as client,
            pytest.raises(AuthenticationError),
        ):
            client.list_games()
        process.send_signal(signal.SIGTERM)
        calls, messages = process.communicate()
    lines = [json.loads(line) for line in calls.splitlines()]
    assert [(line["rpc"], line["code"], line["cached"], line["field"]) for line in lines] == [
        ("ListGames", "OK", False, ""),
        ("SuggestProbe", "OK", False, ""),
        ("SuggestProbe", "OK", True, ""),
        ("SuggestProbe", "INVALID_ARGUMENT", False, "notebook.rows"),
        ("SuggestProbe", "NOT_FOUND", False, "notebook.game.name"),
        ("ListGames", "UNAUTHENTICATED", False, ""),
    ]
    assert not any(text in calls + messages for text in (TOKEN, "guess", "\x1b"))
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("header", "is_let_in"),
    [
        (f"Bearer {TOKEN}", True),
        (f"bearer  {TOKEN}", True),
        ("Bearer second", True),
        (TOKEN, False),
        (f"Basic {TOKEN}", False),
        (f"Bearer {TOKEN[:-1]}", False),
        ("Bearer", False),
    ],
)
def test_only_a_bearer_of_a_token_is_let_in(header, is_let_in):
    with (
        light_server(tokens=Tokens([TOKEN, "second"])) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        rpc = channel.unary_unary("/nextprobe.v1.SolverService/ListGames")
        code = rpc.future(b"", metadata=[("authorization", header)]).code()
    assert code == (grpc.StatusCode.OK if is_let_in else grpc.StatusCode.UNAUTHENTICATED)


def test_health_needs_no_token_but_reflection_does():
    with (
        light_server(tokens=Tokens([TOKEN])) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        assert HealthStub(channel).Check(HealthCheckRequest()).status == HealthCheckResponse.SERVING
        with pytest.raises(grpc.RpcError) as refused:
            ProtoReflectionDescriptorDatabase(channel).get_services()
        assert refused.value.code() == grpc.StatusCode.UNAUTHENTICATED


@pytest.mark.parametrize("ip", ["0.0.0.0", "::", "192.0.2.1"])
def test_listening_beyond_loopback_takes_a_token_or_a_flag(ip):
    with pytest.raises(InputError, match="--allow-anonymous"):
        check_exposure(Settings(ip), ip)
    check_exposure(Settings(ip, allow_anonymous=True), ip)
    check_exposure(Settings(ip, tokens=Tokens([TOKEN])), ip)


@pytest.mark.parametrize(
    ("words", "variables", "message"),
    [
        ("--host 0.0.0.0", {}, "anyone who can reach 0.0.0.0 could use this server"),
        ("--tls-cert empty", {}, "TLS needs both --tls-cert and --tls-key"),
        ("--tls-cert empty --tls-key empty", {}, "not a PEM certificate"),
        ("--token-file empty", {}, "empty: it holds no token"),
        ("--token-file missing", {}, "missing: cannot read its tokens"),
        ("--token-file spaced", {}, "spaced: a token must be printable ASCII with no spaces"),
        ("--max-length 33", {}, "'33' is not a whole number from 1 to 32"),
        ("", {"NEXTPROBE_MAX_ROWS": "many"}, "NEXTPROBE_MAX_ROWS: 'many' is not a whole number"),
        ("", {"NEXTPROBE_ALLOW_ANONYMOUS": "maybe"}, "'maybe' is neither true nor false"),
    ],
)
def test_a_bad_setting_is_named(words, variables, message, tmp_path):
    (tmp_path / "empty").write_text("# None yet.\n")
    (tmp_path / "spaced").write_text(f"{TOKEN} for Tuesday\n")
    command = SCRIPTS / "nextprobe", "serve", "--port", "0", *words.split()
    with started(*command, env=os.environ | variables, cwd=tmp_path) as process:
        _, errors = process.communicate(timeout=30)
    assert (process.returncode, errors.count("\n")) == (2, 1)
    assert message in errors
    assert TOKEN not in errors


def test_a_token_file_is_read_as_people_save_it(tmp_path):
    (tmp_path / "tokens").write_bytes(b"\xef\xbb\xbf# Ours\r\n\r\n  first \r\nsecond")
    tokens = Tokens.read(tmp_path / "tokens")
    for token in "first", "second":
        tokens.check(f"Bearer {token}")
    with pytest.raises(AuthenticationError):
        tokens.check("Bearer # Ours")


def test_pings_each_second_end_neither_a_long_call_nor_an_idle_connection():
    options = [
        ("grpc.keepalive_time_ms", 1_000),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.use_local_subchannel_pool", 1),
    ]
    held = requests.suggest_probe(requests.game("mastermind"), limit=2)
    states = []
    with (
        light_server() as server,
        grpc.insecure_channel(server.address, options) as busy,
        grpc.insecure_channel(server.address, options) as idle,
    ):
        SolverServiceStub(idle).ListGames(requests.list_games())
        idle.subscribe(states.append)
        # The search answers near its deadline. By default, the fourth ping would end the call.
        assert SolverServiceStub(busy).SuggestProbe(held, timeout=6).cut_short
        assert states == [grpc.ChannelConnectivity.READY]
        idle.unsubscribe(states.append)


def test_metrics_count_the_calls():
    with light_server(http_port=0) as server, Client(server.address) as client:
        for _ in range(3):
            client.suggest_probe("mastermind")
        with pytest.raises(NextprobeError):
            client.suggest_probe(HOSTILE)
        with urllib.request.urlopen(f"http://{server.http_address}/metrics") as page:
            families = list(text_string_to_metric_families(page.read().decode()))
    found = {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}
    assert found["nextprobe_calls_total", "OK", "grpc", "SuggestProbe"] == 3
    assert found["nextprobe_calls_total", "NOT_FOUND", "grpc", "SuggestProbe"] == 1
    assert found["nextprobe_call_seconds_count", "SuggestProbe"] == 4
    assert found["nextprobe_cached_calls_total",] == 2
    assert found["nextprobe_searches_waiting", "proof"] == 0


def test_a_log_that_nobody_reads_drops_lines_and_holds_up_no_call(monkeypatch):
    monkeypatch.setattr(monitor, "_MOST_UNWRITTEN", 10)
    reading, writing = os.pipe()
    with light_server(call_log=writing) as server, Client(server.address) as client:
        registry = server._dispatcher.monitor.registry
        for _ in range(1_000):
            client.list_games()
        assert registry.get_sample_value("nextprobe_log_lines_dropped_total") > 0
        os.close(reading)
    os.close(writing)
