import pytest
from distributed import LocalCluster

from nextprobe_solver.advice.books.jobs import open_journal

SUMMARY = "360 secrets take 1,435 probes"


def test_a_book_is_built_verified_and_used(cli, tmp_path):
    built = cli("book build codebreaker")
    assert (built.status, SUMMARY in built.out) == (0, True)
    assert "searching: " in built.err
    assert [path.name for path in tmp_path.iterdir()] == ["codebreaker.book"]
    assert cli("book verify codebreaker.book --game codebreaker").out == built.out
    assert "Play RRGB" in cli("suggest codebreaker --books .").out

    mismatched = cli("book verify . --game mastermind")
    assert mismatched.status == 2
    assert "codebreaker.book: it was built for other rules" in mismatched.err


def test_a_build_replaces_neither_another_file_nor_a_better_book(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert cli("book build codebreaker --output notes.txt").status == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"

    cli("book build codebreaker")
    worse = cli("book build codebreaker --opening RRRR")
    assert ("is kept" in worse.err, SUMMARY in worse.out) == (True, True)
    assert cli("book build mastermind --output codebreaker.book").status == 2


def test_a_bad_output_is_found_before_the_search(cli, tmp_path):
    (tmp_path / "link.book").symlink_to("gone/far.book")
    (tmp_path / "folder.book").mkdir()
    with open_journal(tmp_path / "busy.book.partial"):
        for name, cause in [
            ("link.book", "cannot be written"),
            ("x" * 300, "cannot be written"),
            ("folder.book", "give another name"),
            ("busy.book", "another build is using it"),
        ]:
            refused = cli(f"book build codebreaker --output {name}")
            assert (refused.status, cause in refused.err) == (2, True), refused.err
            assert "searching" not in refused.err


def test_a_second_book_for_the_same_rules_is_warned_of_first(cli, games_dir):
    assert "same rules" not in cli("book build coins --games games").err
    again = cli("book build coins --games games --output other.book")
    assert again.err.index("coins.book is for the same rules") < again.err.index("searching")


def test_a_book_needs_no_game_file(cli, games_dir):
    cli("book build coins --games games")
    assert cli("book verify coins.book").status == 0


def test_a_cluster_builds_the_same_book_as_threads_do(cli, tmp_path):
    cli("book build codebreaker --width 4 --output here.book")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        address = cluster.scheduler_address
        built = cli(f"book build codebreaker --width 4 --output far.book --scheduler {address}")
        assert cluster.scheduler.n_tasks > 0
    assert built.status == 0
    assert (tmp_path / "far.book").read_bytes() == (tmp_path / "here.book").read_bytes()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("book build --length 8 --alphabet-size 8", "at most 65,535 secrets"),
        ("book build word-guess", "--words"),
        ("book build bulls-and-cows --opening 0011", "repeats 0"),
        ("book build codebreaker --output no/such.book", "no/such.book"),
        ("book build codebreaker --scheduler what://x", "--scheduler"),
        ("book build codebreaker --scheduler tls://127.0.0.1:1", "--scheduler"),
        ("book build codebreaker --scheduler ''", "--scheduler"),
        ("book verify .", "holds no file"),
        ("book verify lost.book", "lost.book: there is no such file"),
        ("serve --books nowhere", "nowhere: cannot list its books"),
        ("book", "book build"),
    ],
)
def test_refusals(cli, tmp_path, line, cause):
    refused = cli(line)
    assert (refused.status, cause in refused.err) == (2, True), refused.err
    assert not list(tmp_path.iterdir())
