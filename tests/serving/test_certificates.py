"""A certificate is either refused at the start, or served."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from nextprobe import Client
from nextprobe_server.serving import Certificate
from nextprobe_solver import InputError
from support.held import light_server

KEYS = {
    "RSA": lambda: rsa.generate_private_key(65537, 2048),
    "P-256": lambda: ec.generate_private_key(ec.SECP256R1()),
    "P-384": lambda: ec.generate_private_key(ec.SECP384R1()),
    "P-521": lambda: ec.generate_private_key(ec.SECP521R1()),
    "secp256k1": lambda: ec.generate_private_key(ec.SECP256K1()),
    "Ed25519": ed25519.Ed25519PrivateKey.generate,
    "Ed448": ed448.Ed448PrivateKey.generate,
}


def self_signed(kind, folder):
    key, name = KEYS[kind](), x509.Name.from_rfc4514_string("CN=localhost")
    days = [datetime.now(UTC) + timedelta(days) for days in (-1, 1)]
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *days)
    signed = builder.sign(key, None if kind.startswith("Ed") else hashes.SHA256())
    files = folder / "chain.pem", folder / "key.pem"
    files[0].write_bytes(signed.public_bytes(Encoding.PEM))
    files[1].write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return files


@pytest.mark.parametrize("kind", ["RSA", "P-256", "P-384"])
def test_each_key_that_the_refusal_advises_is_served(kind, tmp_path):
    chain, key = self_signed(kind, tmp_path)
    with (
        light_server(certificate=Certificate(chain, key)) as server,
        Client(server.address.replace("127.0.0.1", "localhost"), tls_ca=chain) as client,
    ):
        assert client.list_games().games


@pytest.mark.parametrize("kind", ["P-521", "secp256k1", "Ed25519", "Ed448"])
def test_a_key_that_grpc_cannot_use_is_refused_by_name(kind, tmp_path):
    chain, key = self_signed(kind, tmp_path)
    with pytest.raises(InputError, match=re.escape(f"{chain} and {key}; the key must be RSA")):
        Certificate(chain, key)
