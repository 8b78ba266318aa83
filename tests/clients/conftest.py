"""The Go, TypeScript and Java clients, each behind a driver: a program that makes calls to order.

An order is a line of JSON with the client's options, the RPC and its request. `Candidates` stands
for the iterator. The answer is a line too. Messages are in protobuf's wire form, as base64.
An order's `rows` are texts, which the client's helper adds to a `ListCandidates` request.
"""

import json
import os
import subprocess
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import grpc
import pytest

from nextprobe.v1 import solver_pb2 as pb
from support.programs import started
from support.toolchains import build_client, require_program

ROOT = Path(__file__).parents[2]
QUICK_START = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"
JAVA = ["java", *QUICK_START, "-cp", f"build/java{os.pathsep}build/java/*"]


class Language(NamedTuple):
    name: str
    programs: list
    example: list
    driver: list

    @contextmanager
    def driven(self, **environment):
        options = {"stdin": subprocess.PIPE, "stderr": None, "encoding": "utf-8"}
        with started(*self.driver, cwd=ROOT, env=os.environ | environment, **options) as process:
            yield Driver(process)


LANGUAGES = [
    Language("go", ["go"], ["build/go/play"], ["build/go/driver"]),
    Language(
        "typescript",
        ["node", "npm"],
        ["node", "clients/typescript/build/play.mjs"],
        ["node", "tests/clients/drivers/driver.mjs"],
    ),
    Language("java", ["java", "javac", "mvn"], [*JAVA, "Play"], [*JAVA, "Driver"]),
]
CODES = {key: code for code in grpc.StatusCode for key in (code.name, code.value[0])}


class Driver:
    def __init__(self, process):
        self._process = process

    def call(self, address, rpc="ListGames", request=None, **options):
        """Gives `messages`, `error` and `printed`, or the `refusal` to make such a client."""
        data = request.SerializeToString() if request else b""
        order = {"address": address, "rpc": rpc, "request": b64encode(data).decode(), **options}
        print(json.dumps(order, default=str), file=self._process.stdin, flush=True)
        answer = {"messages": [], "error": None} | json.loads(self._process.stdout.readline())
        kind = pb.Code if rpc == "Candidates" else getattr(pb, f"{rpc}Response")
        answer["messages"] = [kind.FromString(b64decode(each)) for each in answer["messages"]]
        if error := answer["error"]:
            answer["error"] = SimpleNamespace(**error | {"code": CODES[error["code"]]})
        return SimpleNamespace(**answer)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """The summary then has one line for a missing program, and not one for each test."""
    report = yield
    if report.skipped:
        report.longrepr = (str(Path(__file__).parent), None, report.longrepr[2])
    return report


@pytest.fixture(scope="session", params=[language.name for language in LANGUAGES])
def language(request):
    return next(language for language in LANGUAGES if language.name == request.param)


@pytest.fixture(scope="session")
def toolchain(language):
    for program in language.programs:
        require_program(program)


@pytest.fixture(scope="session")
def built(language, toolchain):
    build_client(language.name)
    return language


@pytest.fixture(scope="session")
def driver(built):
    with built.driven() as driver:
        yield driver


@pytest.fixture
def node(built):
    """Runs a module that may import the TypeScript client by name, and gives what it prints."""

    def run(script, *arguments):
        command = ["node", "--input-type=module", "--eval", script, *arguments]
        return subprocess.check_output(command, cwd=ROOT / "clients/typescript", text=True)

    return run


@pytest.fixture
def scripted():
    """A server for what the real one cannot be made to do on cue.

    Each call takes the next of its `script`: a response, or a function of the call's context.
    """
    fake = SimpleNamespace(script=[], calls=[])

    def answer(data, context):
        metadata, seconds = dict(context.invocation_metadata()), context.time_remaining()
        fake.calls.append(SimpleNamespace(data=data, metadata=metadata, seconds=seconds))
        step = fake.script.pop(0)
        return (step(context) if callable(step) else step).SerializeToString()

    service = pb.DESCRIPTOR.services_by_name["SolverService"]
    handlers = {rpc.name: grpc.unary_unary_rpc_method_handler(answer) for rpc in service.methods}
    with ThreadPoolExecutor(2) as threads:
        server = grpc.server(
            threads, [grpc.method_handlers_generic_handler(service.full_name, handlers)]
        )
        fake.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        server.start()
        yield fake
        server.stop(None).wait()
