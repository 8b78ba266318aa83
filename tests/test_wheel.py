import json
import sys
import venv

import pytest

from nextprobe import __version__
from support.installing import install_wheel, run
from support.programs import address_once_serving, started
from support.toolchains import ROOT

FIRST_RELEASE = "d16466a"
PLAY = "clients/python/examples/play.py"


def assert_serves_a_game():
    assert f"Version: {__version__}\n" in run("venv/bin/pip", "show", "nextprobe").stdout
    with started("venv/bin/nextprobe", "serve", "--port", "0") as server:
        game = run("venv/bin/python", ROOT / PLAY, address_once_serving(server), "POGR")
        assert "POGR=4,0" in game.stdout
        server.terminate()
        assert server.wait() == 0


@pytest.mark.wheel
def test_the_wheel_and_a_git_url_work_outside_the_checkout(tmp_path, monkeypatch):
    install_wheel(tmp_path, monkeypatch)
    nextprobe = "venv/bin/nextprobe"
    suggest = nextprobe, "suggest", "mothfolio", "--round", "5", "0012=1,1"
    first, second = run(*suggest), run(*suggest, "--engine", "cp-sat")
    assert "(proven optimal)" in first.stdout
    assert "compiling" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, "")

    assert "Play 52-34=18" in run(nextprobe, "suggest", "nerdle").stdout

    with started(nextprobe, "serve", "--port", "0") as server:
        address = address_once_serving(server)
        assert run(*suggest, "--server", address).stdout == first.stdout
        assert "POGR=4,0" in run("venv/bin/python", ROOT / PLAY, address, "POGR").stdout
        server.terminate()
        assert server.wait() == 0

    # The last commit takes the wheel's place, and keeps its dependencies and its kernels.
    run("venv/bin/pip", "uninstall", "--yes", "nextprobe")
    run("venv/bin/pip", "install", f"git+{ROOT.as_uri()}")
    assert_serves_a_game()


@pytest.mark.wheel
def test_the_python_client_of_the_first_release_works(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    archive = tmp_path / "client.tar"
    run("git", "-C", ROOT, "archive", "--output", archive, FIRST_RELEASE, "clients/python")
    run("tar", "-xf", archive)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "clients/python"))
    assert "POGR=4,0" in run(sys.executable, PLAY, server.address, "POGR").stdout
    run(sys.executable, ROOT / "tests/release/first_client.py", server.address)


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
