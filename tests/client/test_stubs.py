import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[2]

NEW_RPC = """service SolverService {
  // Repeats a code.
  rpc EchoCode(Code) returns (Code);
"""
CALLS_THE_NEW_RPC = """
import asyncio
from nextprobe import AsyncClient, Client
from nextprobe.connection import AsyncConnection, Connection
from nextprobe.v1.solver_pb2 import Code
from support.scripted import scripted

async def main(address, code):
    for kind in Client, Connection:
        with kind(address) as client:
            print(client.echo_code(code).text)
    for kind in AsyncClient, AsyncConnection:
        async with kind(address) as client:
            print((await client.echo_code(code)).text)

with scripted(EchoCode=lambda request, _: request) as address:
    asyncio.run(main(address, Code(text="RGBY")))
"""


def test_the_committed_stubs_and_methods_match_the_proto(tmp_path):
    subprocess.run([sys.executable, ROOT / "proto" / "generate.py", tmp_path], check=True)
    fresh = [path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()]
    names = {path.name for path in fresh}
    assert names >= {"solver_pb2.py", "rpc_methods.py", "RpcMethods.java", "methods.ts", "v1.ts"}
    assert names >= {path.name for path in ROOT.glob("clients/python/nextprobe/v1/*_pb2*")}
    for path in fresh:
        assert (ROOT / path).read_text() == (tmp_path / path).read_text(), "run: make stubs"


def test_a_new_rpc_needs_only_the_proto(tmp_path):
    for folder in "proto", "clients/python":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    proto = tmp_path / "proto/nextprobe/v1/solver.proto"
    proto.write_text(proto.read_text().replace("service SolverService {\n", NEW_RPC))
    subprocess.run([sys.executable, tmp_path / "proto" / "generate.py"], check=True)
    paths = os.pathsep.join(map(str, [tmp_path / "clients/python", ROOT / "tests"]))
    command = [sys.executable, "-c", CALLS_THE_NEW_RPC]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths}, text=True)
    assert output.split() == ["RGBY"] * 4


def test_the_proto_passes_buf_lint():
    buf = Path(sysconfig.get_path("scripts")) / "buf"
    lint = subprocess.run([buf, "lint", ROOT / "proto"], capture_output=True, text=True)
    assert lint.returncode == 0, lint.stdout + lint.stderr
