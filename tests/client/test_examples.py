import random
import subprocess
import sys
from pathlib import Path

from nextprobe_solver import Solver

EXAMPLES = Path(__file__).parents[2] / "clients/python/examples"

# Parts of TextArena download data. gRPC's sockets are not Python's, so only they get past this.
OFFLINE = """
import os, runpy, sys

def guard(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print(event, details, file=sys.stderr, flush=True)
        os._exit(1)

sys.addaudithook(guard)
del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
runpy.run_path(sys.argv[0], run_name="__main__")
assert not {"nextprobe_solver", "nextprobe_server"} & sys.modules.keys()
"""


def run(example, *arguments):
    command = [sys.executable, "-c", OFFLINE, EXAMPLES / example, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_the_first_example_wins_its_game(server):
    *_, last_row, ending = run("play.py", server.address, "POGR")
    assert last_row == "POGR=4,0"
    assert ending.startswith("The secret was POGR. ")


def test_textarena_is_won_in_each_variant(server):
    assert [line.partition(",")[0] for line in run("textarena_mastermind.py", server.address)] == [
        "Mastermind-v0: won 1 of 1",
        "Mastermind-v0-hard: won 1 of 1",
        "Mastermind-v0-extreme: won 1 of 1",
    ]


def test_textarenas_episodes_are_rewarded_as_the_library_grades_them(server):
    lines = run("reward_textarena.py", server.address)
    turns = [line.split(": ")[1].split(" ", 1) for line in lines]
    assert all(earned == "0.000" for earned, reply in turns if "[" not in reply)
    # The game is replayed here with the solver's own feedback, and none of TextArena's text.
    secret = " ".join(map(str, random.Random(0).sample(range(1, 7), 4)))
    rules = {"length": 4, "alphabet": [*"123456"], "max_probes": 20}
    rules |= {"distinct_secret_symbols": True, "distinct_probe_symbols": True}
    solver = Solver()
    game = solver.catalog.game(rules=rules)
    played = []
    for start in range(0, 12, 4):
        rewards, replies = zip(*turns[start : start + 4], strict=True)
        notebook = solver.catalog.notebook(game, played, secret=secret)
        grades = solver.grade_probes(notebook, replies=replies).grades
        assert rewards == tuple(f"{grade.reward:.3f}" for grade in grades)
        played += [game.text(grades[0].probe)] if grades[0].probe else []
    assert len(played) > 1


def test_transcripts_are_graded_and_a_policy_learns_from_the_reward(server):
    lines = run("grade_and_train.py", server.address)
    assert lines[0] == "Game 1: 0.941 1.000 0.812"
    assert lines[-1] == "The policy prefers 0234"
