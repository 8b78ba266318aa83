import subprocess
import sys

UNRELATED_TEST = """
import sys

def test_unrelated(pytestconfig):
    assert pytestconfig.pluginmanager.has_plugin("nextprobe")
    ours = {name for name in sys.modules if name.startswith("nextprobe")}
    assert ours == {f"nextprobe_server{rest}" for rest in ("", ".testing", ".testing.plugin")}
    assert not {"google.protobuf", "grpc", "numba", "numpy", "ortools"} & set(sys.modules)
"""


def test_an_unrelated_run_loads_the_plugin_and_nothing_else(tmp_path):
    (tmp_path / "test_unrelated.py").write_text(UNRELATED_TEST)
    command = [sys.executable, "-m", "pytest", "-q"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in result.stdout, result.stdout + result.stderr


def test_the_fixtures(nextprobe_solver, nextprobe_server, nextprobe_client):
    catalog = nextprobe_solver.catalog
    notebook = catalog.notebook(catalog.game("mastermind"), ["0011=1,1"])
    assert nextprobe_solver.list_candidates(notebook).candidate_count.value == 208
    assert nextprobe_server.address.startswith("127.0.0.1:")
    assert nextprobe_client.list_candidates("mastermind", ["0011=1,1"]).candidate_count.value == 208
