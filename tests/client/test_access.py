import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from nextprobe import AuthenticationError, BadRequestError, Client, UnavailableError
from nextprobe_server.serving import Certificate, Server, Settings, Tokens
from support.certificates import make_certificates

TOKEN = "s3cret-Token_+/="


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return make_certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def guarded():
    with Server(settings=Settings(tokens=Tokens([TOKEN]))) as server:
        yield server.address


@pytest.fixture(scope="module")
def secure(files):
    settings = Settings(certificate=Certificate(files.chain, files.key), tokens=Tokens([TOKEN]))
    with Server(settings=settings) as server:
        yield server.address


@pytest.mark.parametrize("token", [TOKEN, f"{TOKEN}\n", f" {TOKEN}\r\n"])
def test_a_token_is_sent_without_tls_too_however_it_was_pasted(connect, guarded, token):
    assert connect(guarded, token=token).list_games().games


@pytest.mark.parametrize(
    ("token", "cause"),
    [(None, "is needed"), ("\n", "is needed"), ("s3cret-other", "not one of this server's")],
)
def test_a_missing_or_wrong_token(connect, guarded, token, cause):
    with pytest.raises(AuthenticationError, match=cause) as refusal:
        connect(guarded, token=token).list_games()
    assert "s3cret" not in repr(refusal.value)


@pytest.mark.parametrize(
    "token", ["s3cret\nmore", "s3cret é", "s3cret\u200b", "s3cret\0", "Bearer s3cret", b"s3cret"]
)
def test_a_token_that_cannot_be_sent_is_refused_and_not_shown(connect, guarded, token):
    with pytest.raises(BadRequestError, match=r"^token: .*printable ASCII") as refusal:
        connect(guarded, token=token)
    assert "s3cret" not in "".join(traceback.format_exception(refusal.value)) + repr(refusal.value)


def test_a_ca_file_turns_tls_on(connect, secure, files):
    assert connect(secure, tls_ca=str(files.ca), token=TOKEN).list_games().games


def test_a_ca_file_as_an_editor_saves_it(connect, secure, files, tmp_path):
    file = tmp_path / "bundle.pem"
    file.write_text(f"# Autorité\n{files.ca.read_text()}", encoding="utf-8-sig", newline="\r\n")
    assert connect(secure, tls=True, tls_ca=file, token=TOKEN).list_games().games


def test_tls_trusts_what_the_system_does(connect, secure, files, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(files.ca))
    assert connect(secure, tls=True, token=TOKEN).list_games().games


def test_a_connection_that_is_not_as_asked_for_fails(secure, guarded, files, tmp_path):
    def failure(address, **options):
        with (
            Client(address, token=TOKEN, **options) as client,
            pytest.raises(UnavailableError) as raised,
        ):
            client.list_games()
        assert TOKEN not in repr(raised.value) + repr(client)
        return raised.value.message

    with ThreadPoolExecutor(4) as threads:  # Each waits for its retries.
        untrusted = threads.submit(failure, secure, tls=True)
        other_ca = threads.submit(failure, secure, tls_ca=make_certificates(tmp_path).ca)
        client_without = threads.submit(failure, secure)
        server_without = threads.submit(failure, guarded, tls_ca=files.ca)
    assert "CERTIFICATE_VERIFY_FAILED" in untrusted.result()
    assert "CERTIFICATE_VERIFY_FAILED" in other_ca.result()
    assert f"{secure} without TLS" in client_without.result()
    assert f"{guarded} with TLS" in server_without.result()


def test_what_is_no_ca_file_is_refused_at_once(secure, files, tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "large").write_bytes(bytes(5 * 2**20))
    for tls_ca, cause in [
        (tmp_path / "missing", "cannot read .*missing.*No such file"),
        ("", "cannot read ''"),
        (tmp_path / "empty", "is not a file of PEM certificates"),
        (files.key, "key.pem' is not a file of PEM certificates"),
        (tmp_path / "large", "has more than 4,194,304 bytes"),
        (files.ca.read_text(), "must be a file's name"),
        (files.ca.read_bytes(), "must be a file's name"),
    ]:
        with pytest.raises(BadRequestError, match=f"^tls_ca: .*{cause}"):
            Client(secure, tls_ca=tls_ca)
    with pytest.raises(BadRequestError, match="a CA file goes in tls_ca"):
        Client(secure, tls=files.ca)
