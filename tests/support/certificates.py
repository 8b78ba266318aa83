"""A throw-away certificate authority, and its certificate for a server on loopback."""

from pathlib import Path
from typing import NamedTuple

import trustme


class Certificates(NamedTuple):
    """PEM files. A client trusts `ca`, and the server takes `chain` and `key`."""

    ca: Path
    chain: Path
    key: Path


def make_certificates(folder):
    files = Certificates(*(Path(folder) / f"{name}.pem" for name in Certificates._fields))
    authority = trustme.CA()
    server = authority.issue_cert("localhost", "127.0.0.1")
    authority.cert_pem.write_to_path(files.ca)
    files.chain.write_bytes(b"".join(pem.bytes() for pem in server.cert_chain_pems))
    server.private_key_pem.write_to_path(files.key)
    return files
