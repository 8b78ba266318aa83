import pytest

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.serving import Certificate, Server, Settings, Tokens
from support.certificates import make_certificates
from support.proxy import REMOTE, refusing_proxy
from support.scripted import scripted

TOKEN = "s3cret"
FEEDBACK = "feedback codebreaker RGBY RYOP"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return make_certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def secure(files):
    settings = Settings(certificate=Certificate(files.chain, files.key), tokens=Tokens([TOKEN]))
    with Server(settings=settings) as server:
        yield f"--server {server.address}"


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("NEXTPROBE_TOKEN", f"{TOKEN}\n")


def test_a_ca_file_and_the_token_reach_a_guarded_server(cli, secure, files):
    assert cli(f"{FEEDBACK} {secure} --tls-ca {files.ca}") == (0, "1,1\n", "")


def test_tls_alone_trusts_the_systems_cas(cli, secure, files, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(files.ca))
    assert cli(f"{FEEDBACK} {secure} --tls") == (0, "1,1\n", "")


@pytest.mark.parametrize(
    ("token", "status", "cause"),
    [
        ("", 3, "needs a token; put one from its operator in NEXTPROBE_TOKEN"),
        ("s3cret-other", 3, "refuses the token in NEXTPROBE_TOKEN"),
        ("s3cret é", 2, "NEXTPROBE_TOKEN: it must be text, in printable ASCII"),
    ],
)
def test_a_token_that_does_not_do(cli, secure, files, monkeypatch, token, status, cause):
    monkeypatch.setenv("NEXTPROBE_TOKEN", token)
    result = cli(f"{FEEDBACK} {secure} --tls-ca {files.ca}")
    assert (result.status, result.out) == (status, "")
    assert cause in " ".join(result.err.split())
    assert "s3cret" not in result.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--tls", "--tls: it needs --server"),
        ("--tls-ca ca.pem", "--tls-ca: it needs --server"),
        ("{secure} --tls-ca ca.pem", "--tls-ca: cannot read 'ca.pem'"),
    ],
)
def test_options_that_cannot_work(cli, secure, options, cause):
    result = cli(f"{FEEDBACK} {options.format(secure=secure)}")
    assert result.status == 2
    assert cause in result.err


def test_a_command_sets_no_deadline(cli):
    told = []

    def list_games(_, context):
        told.append(context.time_remaining())
        return pb.ListGamesResponse()

    with scripted(ListGames=list_games) as address:
        assert cli(f"games --json --server {address}").status == 0
    assert told[0] > 365 * 86_400


def test_the_token_leaves_this_machine_in_the_clear_only_on_request(cli, monkeypatch):
    with refusing_proxy() as proxy:
        for name, value in proxy.variables.items():
            monkeypatch.setenv(name, value)
        refused = cli(f"{FEEDBACK} --server {REMOTE}")
        assert (refused.status, proxy.targets) == (2, [])
        assert "give --tls, or --no-tls" in " ".join(refused.err.split())
        assert cli(f"--no-tls {FEEDBACK} --server {REMOTE}").status == 3
    assert set(proxy.targets) == {REMOTE}
