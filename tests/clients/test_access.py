import subprocess

import pytest
from grpc import StatusCode

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.service import Service
from nextprobe_server.serving import Certificate, Server, Settings, Tokens
from support.certificates import make_certificates
from support.toolchains import require_program

TOKEN = "open-sesame"


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    return make_certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="session")
def guarded(certificates):
    """The address of a server that wants TLS and a token."""
    certificate = Certificate(certificates.chain, certificates.key)
    with Server(Service(), Settings(certificate=certificate, tokens=Tokens([TOKEN]))) as server:
        yield server.address


def test_a_token_and_a_ca_file_let_a_client_in(driver, guarded, certificates):
    answer = driver.call(guarded, token=TOKEN, caFile=certificates.ca)
    assert "mothfolio" in [game.name for game in answer.messages[0].games]
    assert TOKEN not in answer.printed


@pytest.mark.parametrize(
    ("token", "cause"), [("open-barley", "not one of this server's"), ("", "a token is needed")]
)
def test_a_wrong_token_is_refused(driver, guarded, certificates, token, cause):
    answer = driver.call(guarded, token=token, caFile=certificates.ca)
    assert answer.error.code == StatusCode.UNAUTHENTICATED
    assert cause in answer.error.message
    assert "barley" not in answer.printed


def test_an_unknown_authority_is_not_trusted(driver, guarded):
    answer = driver.call(guarded, token=TOKEN, tls=True)
    assert answer.error.code == StatusCode.UNAVAILABLE
    assert "certificat" in answer.error.message
    assert TOKEN not in answer.printed


def test_an_authority_that_the_system_knows_is_trusted(built, guarded, certificates, tmp_path):
    ca, store = str(certificates.ca), tmp_path / "store.p12"
    if built.name == "java":
        command = ["-importcert", "-noprompt", "-storepass", "unused", "-keystore", store]
        subprocess.run([require_program("keytool"), *command, "-file", ca], check=True)
    java = f"-Djavax.net.ssl.trustStore={store} -Djavax.net.ssl.trustStorePassword=unused"
    node = {"NODE_EXTRA_CA_CERTS": ca, "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH": ""}
    with built.driven(SSL_CERT_FILE=ca, JAVA_TOOL_OPTIONS=java, **node) as driver:
        assert driver.call(guarded, token=TOKEN, tls=True).messages[0].games


@pytest.mark.parametrize(
    ("token", "header"),
    [(TOKEN, f"Bearer {TOKEN}"), (f" {TOKEN}\r\n", f"Bearer {TOKEN}"), ("", None)],
)
def test_a_token_is_sent_to_this_machine_without_tls(driver, scripted, token, header):
    scripted.script = [pb.ListGamesResponse()]
    driver.call(scripted.address, token=token)
    assert scripted.calls[0].metadata.get("authorization") == header


@pytest.mark.parametrize("token", ["sesame é", "sesame\nseed", "Bearer sesame"])
def test_a_token_that_cannot_be_sent_is_refused_unquoted(driver, scripted, token):
    refusal = driver.call(scripted.address, token=token).refusal
    assert "printable ASCII" in refusal
    assert "sesame" not in refusal


def test_a_ca_file_that_cannot_serve_is_named(driver, guarded, certificates, tmp_path):
    (empty := tmp_path / "empty.pem").touch()
    for file in [tmp_path / "missing.pem", empty, certificates.key, tmp_path, ""]:
        refusal = driver.call(guarded, caFile=file).refusal
        assert f'cannot read PEM certificates from "{file}"' in refusal
