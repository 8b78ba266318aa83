import json
from pathlib import Path

from nextprobe_server.service import Service
from nextprobe_server.serving import Server, Settings
from nextprobe_solver import Catalog, Solver

LINE = "puzzle mastermind --count 2 --seed 3 --min-difficulty 2 --max-difficulty 2"


def test_each_printed_puzzle_has_its_printed_solution_and_no_other(cli):
    rules, *puzzles, solutions = cli(LINE).out.strip().split("\n\n")
    assert "4 symbols out of 0 1 2 3 4 5, which may repeat" in rules
    assert len(puzzles) == 2
    for puzzle, solution in zip(puzzles, solutions.splitlines()[1:], strict=True):
        title, rows = puzzle.split("\n", 1)
        assert title.endswith("(difficulty 2)")
        Path("rows").write_text(rows)
        assert cli("candidates mastermind --notebook rows").out.split("\n")[1:] == [
            solution[3:],
            "",
        ]


def test_a_puzzle_in_json_is_a_notebook_file_whose_steps_are_printed(cli):
    puzzle = cli(f"{LINE} --json").json["puzzles"][0]
    Path("a.json").write_text(json.dumps(puzzle))
    assert f"Only {puzzle['secret']['text']} fits" in cli("check --notebook a.json").out
    steps = cli("deduce --notebook a.json --explain --json").json["steps"]
    assert max(len(step["rows"]) for step in steps) == 2
    lines = cli("deduce --notebook a.json --explain").out.split("\n\n")[-1].splitlines()
    assert lines == [f"{number}. {step['reason']}" for number, step in enumerate(steps, 1)]


def test_a_server_prints_the_same(cli, server):
    assert cli(f"{LINE} --server {server.address}") == cli(LINE)


def test_a_game_that_only_the_server_has_is_described_and_its_files_are_read(cli, games_dir):
    (games_dir / "dice.toml").write_text(
        'format = 1\n[rules]\nlength = 2\nalphabet = ["A", "B", "C"]\n'
        'secret_constraints = ["p1 != ace"]\n[aliases]\nA = ["ace"]\n'
    )
    Path("rows").write_text("BB=1,?")
    with Server(Service(Solver(Catalog(games_dir))), Settings(port=0)) as server:
        for line in "puzzle dice", "candidates dice --notebook rows":
            expected = cli(f"{line} --games {games_dir}")
            assert expected.status == 0
            assert cli(f"{line} --server {server.address}") == expected


def test_the_rules_are_those_of_the_round_and_the_options(cli):
    line = "puzzle mothfolio --round 1 --secret-constraint 'p1 != Star' --feedback-kind marks"
    rules = cli(line).out.split("\n\n")[0]
    for words in "out of 0 1 2 3,", "a mark for each symbol", "p1 != Star", "from the left":
        assert words in rules


def test_too_few_puzzles_are_undecided_and_crossed_bounds_are_refused(cli):
    result = cli("puzzle --length 1 --alphabet-size 2 --count 5")
    assert (result.status, "of 5 puzzles" in result.err) == (4, True)
    assert cli("puzzle mastermind --min-difficulty 3 --max-difficulty 2").status == 2
