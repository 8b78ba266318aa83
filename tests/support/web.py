"""Calls to the web fronts through real sockets, and what a server shows of them."""

import json
import re
import socket
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from typing import NamedTuple

from nextprobe_server.service import Service
from nextprobe_server.serving import Server, Settings
from nextprobe_solver import Catalog, Limits, Solver

SERVICE = "/nextprobe.v1.SolverService/"
MCP_HEADERS = {"Content-Type": "application/json", "Accept": "application/json"}
CONNECT = {"Connect-Protocol-Version": "1", "Content-Type": "application/json"}
CONNECT_BINARY = CONNECT | {"Content-Type": "application/proto"}

ENDLESS_ARGUMENTS = {"length": 5, "alphabet_size": 9, "effort": "prove"}
ENDLESS = {"notebook": {"game": {"rules": {"length": 5, "alphabetSize": 9}}}, "effort": 3}


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def send(address, path, body=b"", headers=None, method="POST", tls=None):
    connection = HTTPSConnection(address, context=tls) if tls else HTTPConnection(address)
    try:
        body = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method, path, body, headers or {})
        return _read(connection.getresponse())
    finally:
        connection.close()


def get(address, path, headers=None, **options):
    return send(address, path, None, headers, "GET", **options)


def tool_call(name, arguments):
    params = {"name": name, "arguments": arguments}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}


def call_tool(address, name, **arguments):
    return send(address, "/mcp", tool_call(name, arguments), MCP_HEADERS).json["result"]


def connect(address):
    host, _, port = address.rpartition(":")
    return socket.create_connection((host, int(port)), timeout=60)


@contextmanager
def begun(address, path, body, headers=MCP_HEADERS, *, size=None):
    """A socket that has sent `body` as the start of one of `size` bytes, or as the whole."""
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    headers = {"Host": "localhost", "Content-Length": size or len(body), **headers}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with connect(address) as line:
        line.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\n".encode() + body)
        yield line


def reply_on(line):
    with HTTPResponse(line) as response:
        response.begin()
        return _read(response)


def _read(response):
    return Reply(response.status, response.headers, response.read())


@contextmanager
def running(limits=None, **settings):
    """A server that has not warmed up, which the `server` fixture has done for the process."""
    service = Service(Solver(Catalog(limits=limits or Limits())))
    server = Server(service, Settings(**{"http_port": 0, **settings}))
    server.start()
    try:
        yield server
    finally:
        server.stop()


def metric(address, name, **labels):
    """The sum of the samples that have these labels."""
    samples = re.findall(rf"^{name}\{{(.*)\}} (\S+)$", get(address, "/metrics").body.decode(), re.M)
    wanted = {f'{label}="{value}"' for label, value in labels.items()}
    return sum(float(value) for have, value in samples if wanted <= set(have.split(",")))


def proofs_running(address):
    return metric(address, "nextprobe_searches_running", queue="proof")
