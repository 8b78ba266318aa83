"""Installs the project as its users do, away from the checkout."""

import subprocess
import sys
import venv

from support.toolchains import ROOT


def install_wheel(folder, monkeypatch, extras=""):
    """Moves into the folder, and installs a new wheel in `venv` there."""
    monkeypatch.chdir(folder)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder / "kernels"))
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
    [wheel] = folder.glob("*.whl")
    venv.create("venv", with_pip=True, symlinks=True)
    run("venv/bin/pip", "install", f"{wheel}{extras}")


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result
