"""The image's health check: exits with 0 if the server in this container is SERVING.

It runs often, so it imports nothing of nextprobe. It finds the server by the same environment
variables, and tries both with and without TLS.
"""

import os
import ssl
import sys
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

_LOOPBACK_WITHIN = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_TIMEOUT_SECONDS = 2


def is_serving(host: str, port: int) -> bool:
    # The certificate is for the server's public name, and the check sends nothing secret.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    for connection in (
        HTTPConnection(host, port, timeout=_TIMEOUT_SECONDS),
        HTTPSConnection(host, port, timeout=_TIMEOUT_SECONDS, context=context),
    ):
        with suppress(OSError, HTTPException):
            connection.request("GET", "/health")
            return connection.getresponse().status == HTTPStatus.OK
    return False


if __name__ == "__main__":
    host = os.environ["NEXTPROBE_HOST"].strip().strip("[]")
    port = int(os.environ["NEXTPROBE_HTTP_PORT"])
    sys.exit(0 if is_serving(_LOOPBACK_WITHIN.get(host, host), port) else "not serving")
