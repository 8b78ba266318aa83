import re
import sys

import pytest

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.service import Service

ESCAPE = re.compile(r"\x1b\[[\d;]*m")


@pytest.fixture
def terminal(monkeypatch):
    def terminal(columns):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        for name in "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE":
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setenv("COLUMNS", str(columns))

    return terminal


def test_a_conflict_is_laid_out_by_row(cli):
    result = cli("check codebreaker-hard BYGPR=0,5 PRBGY=1,0")
    assert result.status == 1
    assert result.out.startswith("Invalid. Rows 1 and 2 ")
    assert result.out.splitlines()[2:] == [
        "Row  Probe  Feedback  In conflict  Could be",
        "  1  BYGPR  0,5       yes          0,1  1,0",
        "  2  PRBGY  1,0       yes          0,5  1,4  2,3  3,2  5,0",
    ]


def test_a_long_list_of_repairs_is_cut(cli):
    assert cli("check mastermind 0123=3,1").out.endswith(" and 4 more\n")


def test_a_secret_is_held_against_the_rows(cli):
    wrong = cli("check wordle dodge=YBGGG --secret wedge")
    assert (wrong.status, wrong.out.split()[-4:]) == (1, ["1", "dodge", "YBGGG", "BBGGG"])
    assert cli("check wordle dodge=BBGGG --secret wedge").status == 0


def test_a_valid_notebook_shows_a_candidate(cli):
    assert cli("check mastermind 0011=0,4").out.splitlines()[1] == "Only 1100 fits the notebook."


def test_a_word_outside_a_guessed_dictionary_fits_only_when_it_is_given(cli):
    line = "check wordle qqqqz=GGGGB"
    assert (cli(line).status, cli(f"{line} --secret qqqqq").status) == (1, 0)


@pytest.mark.parametrize("command", ["check", "deduce"])
def test_undecided(cli, set_params, command):
    set_params(engines={"budget": 0, "sampler": {"completion_budget_per_cell": 0}}, facts_budget=0)
    rows = f"{'0' * 12}=7,0 {'1' * 12}=7,0"  # Only a search can tell that nothing fits.
    assert cli(f"{command} --length 12 --alphabet-size 10 {rows}").status == 4


def test_the_grid_in_a_pipe(cli):
    result = cli("deduce --length 3 --alphabet RGBY RRR=2,0 YYY=0,0 RGG=1,0")
    assert result.out.splitlines()[1:] == [
        "Chances in percent, by position:",
        "",
        "Symbol  Copies     1   2   3",
        "R       2        100  50  50",
        "B       1          .  50  50",
        "",
        "Not in the secret: G Y",
    ]


def test_the_largest_grid_is_shaded_and_fits_a_terminal(cli, monkeypatch, terminal):
    possible = [{"symbol": n, "chance": (0.999, 0.001, 0)[min(n, 2)]} for n in range(63)]
    facts = pb.DeduceFactsResponse(
        positions=[{"position": n + 1, "possible": [*possible, {"symbol": 63}]} for n in range(32)],
        symbols=[{"symbol": n, "name": f"\x1b{n}", "max_count": 32} for n in range(64)],
    )
    monkeypatch.setattr(Service, "deduce_facts", lambda *_: facts)
    terminal(80)
    out = cli("deduce mastermind").out
    plain = ESCAPE.sub("", out)
    assert len(set(ESCAPE.findall(out))) == 3  # Two shades, and the end of one.
    assert "\x1b" not in plain
    assert max(map(len, plain.splitlines())) <= 80
    assert [plain.split().count(cell) for cell in (">99", "<1", "?")] == [32, 62 * 32, 32]
    assert "Estimated chances" in plain
