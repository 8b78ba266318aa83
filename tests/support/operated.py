"""`nextprobe serve` as a process that gets signals. Its solver is a `HeldSolver`."""

import os
import re
import sys
from contextlib import contextmanager

import grpc
import psutil

from nextprobe import requests
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from support.held import PATIENCE
from support.programs import messages_until, started
from support.toolchains import ROOT

_SERVE = """
import sys
from nextprobe_server.cli import main
from nextprobe_server.cli.commands import serve
from support.held import HeldSolver

HeldSolver.kernels_are_cached = lambda _: True
serve.Solver = lambda catalog, **_: HeldSolver(catalog)
{prelude}
sys.exit(main())
"""
OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1)]


class Operated:
    """A server that listens. `address` is for gRPC, and `http_address` for HTTP."""

    def __init__(self, process):
        self.process = process
        self.address = self.wait_for(r"Listening on (\S+)")[1]
        self.http_address = self.wait_for(r"HTTP is at \w+://(\S+)")[1]

    @property
    def children(self):
        return psutil.Process(self.process.pid).children()

    def wait_for(self, pattern):
        """Reads the server's messages up to the next that matches."""
        return re.search(pattern, messages_until(self.process, pattern, 4 * PATIENCE)[-1])

    def channel_to(self, child):
        """Connects again and again, until the kernel gives a connection to this process."""
        for _ in range(200):
            before = peers_of(child)
            channel = grpc.insecure_channel(self.address, OWN_CONNECTION)
            grpc.channel_ready_future(channel).result(PATIENCE)
            if peers_of(child) - before:
                return channel
            channel.close()
        raise AssertionError("the process got no connection")


def peers_of(child):
    return {each.raddr for each in child.net_connections() if each.raddr}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def held_search(channel, number, effort="prove"):
    """Begins a search that goes on until it is cancelled. Each number is another request."""
    request = requests.suggest_probe("mastermind", limit=2 + number, effort=effort)
    return SolverServiceStub(channel).SuggestProbe.future(request)


@contextmanager
def operated(folder, *words, prelude="", **options):
    """`prelude` is Python that runs first. The server's temporary files go in the folder."""
    program = sys.executable, "-c", _SERVE.format(prelude=prelude)
    variables = os.environ | {"PYTHONPATH": str(ROOT / "tests"), "TMPDIR": str(folder)}
    command = *program, "serve", "--port", "0", "--http-port", "0", *words
    with started(*command, env=variables, **options) as process:
        yield Operated(process)
