"""An HTTP proxy on loopback, which notes where each client wanted to go and lets none through."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

LOCAL_HOSTS = "127.0.0.1", "localhost", "LOCALHOST"
REMOTE = "localhost.invalid:50051"
"""Only the proxy is ever asked for this address."""


@contextmanager
def refusing_proxy():
    """Yields the `targets` asked for, and the `variables` that send every client through it."""
    targets = []

    class Handler(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            targets.append(self.path)
            self.send_error(403)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        url = f"http://127.0.0.1:{server.server_port}"
        java = f"-Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort={server.server_port}"
        variables = dict.fromkeys(["grpc_proxy", "https_proxy", "HTTPS_PROXY"], url)
        variables |= dict.fromkeys(["no_grpc_proxy", "no_proxy", "NO_PROXY"], "")
        variables["JAVA_TOOL_OPTIONS"] = f"{java} -Dhttp.nonProxyHosts="
        try:
            yield SimpleNamespace(targets=targets, variables=variables)
        finally:
            server.shutdown()
