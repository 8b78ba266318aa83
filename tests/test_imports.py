import subprocess

from support.programs import SCRIPTS


def test_imports_point_one_way(pytestconfig):
    """The contracts are in pyproject.toml."""
    command = [SCRIPTS / "lint-imports", "--no-cache"]
    result = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
