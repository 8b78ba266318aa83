import json
import venv

import pytest

from support.installing import install_wheel, run
from support.programs import address_once_serving, started


@pytest.mark.wheel
def test_the_wheel_works_outside_the_checkout(tmp_path, monkeypatch):
    install_wheel(tmp_path, monkeypatch)
    nextprobe = "venv/bin/nextprobe"
    suggest = nextprobe, "suggest", "mothfolio", "--round", "5", "0012=1,1"
    first, second = run(*suggest), run(*suggest, "--engine", "cp-sat")
    assert "(proven optimal)" in first.stdout
    assert "compiling" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, "")

    assert "Play 52-34=18" in run(nextprobe, "suggest", "nerdle").stdout

    with started(nextprobe, "serve", "--port", "0") as server:
        assert run(*suggest, "--server", address_once_serving(server)).stdout == first.stdout
        server.terminate()
        assert server.wait() == 0


@pytest.mark.wheel
def test_the_client_installs_alone_and_wins_a_game(pytestconfig, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    source = pytestconfig.rootpath / "clients/python"
    venv.create("venv", with_pip=True, symlinks=True)
    run("venv/bin/pip", "install", source)

    installed = json.loads(run("venv/bin/pip", "list", "--format", "json").stdout)
    names = {each["name"].lower() for each in installed}
    assert "nextprobe-client" in names
    assert not names & {"nextprobe", "numba", "numpy", "ortools"}
    assert list(tmp_path.glob("venv/lib/*/site-packages/nextprobe/py.typed"))

    game = run("venv/bin/python", source / "examples/play.py", server.address, "POGR")
    assert "POGR=4,0" in game.stdout
    run("venv/bin/python", "-c", "import nextprobe; nextprobe.Memory('memory').learn('wordle')")
