import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[2]


def stubs_in(directory):
    return {path.name: path.read_text() for path in directory.glob("nextprobe/v1/*_pb2*")}


def test_the_committed_stubs_match_the_proto(tmp_path):
    subprocess.run([sys.executable, ROOT / "proto" / "generate.py", tmp_path], check=True)
    fresh = stubs_in(tmp_path)
    assert "solver_pb2.py" in fresh
    assert stubs_in(ROOT / "clients" / "python") == fresh, "run: make stubs"


def test_the_proto_passes_buf_lint():
    buf = Path(sysconfig.get_path("scripts")) / "buf"
    lint = subprocess.run([buf, "lint", ROOT / "proto"], capture_output=True, text=True)
    assert lint.returncode == 0, lint.stdout + lint.stderr
