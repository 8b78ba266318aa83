import subprocess
import sys
import venv

import pytest

from support.programs import address_once_serving, started


@pytest.mark.wheel
def test_the_wheel_works_outside_the_checkout(pytestconfig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", pytestconfig.rootpath)
    [wheel] = tmp_path.glob("*.whl")
    venv.create("venv", with_pip=True, symlinks=True)
    run("venv/bin/pip", "install", wheel)

    nextprobe = "venv/bin/nextprobe"
    suggest = nextprobe, "suggest", "mothfolio", "--round", "5", "0012=1,1"
    first, second = run(*suggest), run(*suggest, "--engine", "cp-sat")
    assert "(proven optimal)" in first.stdout
    assert "compiling" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, "")

    with started(nextprobe, "serve", "--port", "0") as server:
        assert run(*suggest, "--server", address_once_serving(server)).stdout == first.stdout
        server.terminate()
        assert server.wait() == 0


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result
