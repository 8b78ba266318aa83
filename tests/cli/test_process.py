"""What only a real process shows: signals, pipes, a terminal and what it imports."""

import contextlib
import os
import pty
import signal
import subprocess

import pytest

from nextprobe import Memory
from support.programs import SCRIPTS, address_once_serving, started

NEXTPROBE = SCRIPTS / "nextprobe"

pytestmark = pytest.mark.usefixtures("server")  # It compiles the kernels.


def test_serve_answers_with_an_operators_games_and_stops_cleanly(cli, games_dir):
    with started(NEXTPROBE, "serve", "--port", "0", "--games", games_dir) as process:
        address = address_once_serving(process)
        assert cli(f"feedback coins HT TH --server {address}").out == "0,2\n"
        process.terminate()
        assert process.wait() == 0


def test_a_closed_pipe_is_quiet():
    with started(NEXTPROBE, "candidates", "codebreaker-hard", "--all") as process:
        assert process.stdout.readline().startswith("32,768 candidates")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_process_with_no_output_still_has_its_exit_status():
    with started("sh", "-c", '"$0" games >&- 2>&-', NEXTPROBE) as process:
        assert process.wait() == 0


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_is_quiet():
    reader, terminal = pty.openpty()
    with started(
        *(NEXTPROBE, "bench", "codebreaker-hard"),
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while b"/32768" not in shown:
            shown += os.read(reader, 4096)
        process.send_signal(signal.SIGINT)
        # Python would end by the signal too, but only after its traceback.
        assert process.wait() == -signal.SIGINT
    with contextlib.suppress(OSError):  # A terminal that nothing holds open ends with an error.
        while more := os.read(reader, 4096):
            shown += more
    os.close(reader)
    assert b"Traceback" not in shown
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l"), "the cursor is left hidden"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP])
def test_an_interrupted_assistant_keeps_the_words_of_its_game(tmp_path, ending):
    memory = tmp_path / "memory.json"
    with started(
        *(NEXTPROBE, "assist", "word-guess", "crane=BBGBG", "--memory", memory),
        stdin=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
    ) as process:
        print("reject fjord\nhelp", file=process.stdin, flush=True)
        assert any(line.startswith("quit") for line in process.stdout)
        process.send_signal(ending)
        assert process.wait() == -ending
        assert "Traceback" not in process.stderr.read()
    assert Memory(memory).recall("word-guess") == (("fjord",), ("crane",))


@pytest.mark.parametrize(
    ("line", "heavy"),
    [
        ("suggest mothfolio --round 5 0012=1,1", {"numba"}),
        ("suggest mothfolio --round 5 0012=1,1 --server {address}", set()),
        ("feedback codebreaker RRGB RGRR", set()),
    ],
)
def test_an_engine_is_imported_only_when_it_is_needed(server, line, heavy):
    command = [NEXTPROBE, *line.format(address=server.address).split()]
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    log = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert imported & {"numba", "ortools", "pandas"} == heavy
