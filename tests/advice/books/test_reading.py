"""Which rows may be taken for a book's own."""

import subprocess

from nextprobe_solver import Effort, Solver
from support.programs import SCRIPTS


def test_under_marks_a_book_is_not_used_for_its_opening_in_another_order(tmp_path):
    game = "--length 3 --alphabet-size 20 --feedback-kind marks --max-probes 2"
    build = f"book build {game} --opening 0,0,1 --width 1 --jobs 1 --output marks.book"
    command = [SCRIPTS / "nextprobe", *build.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    booked, plain = Solver(books_dir=tmp_path), Solver()
    rules = {"length": 3, "alphabet_size": 20, "feedback_kind": "marks", "max_probes": 2}
    notebook = plain.catalog.notebook(plain.catalog.game(rules=rules), ["1 0 0=YBB"])
    advice = booked.suggest_probe(notebook, effort=Effort.QUICK)
    assert advice == plain.suggest_probe(notebook, effort=Effort.QUICK)
