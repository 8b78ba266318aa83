"""`book build --prove`, and what a build does when its cluster fails."""

import re
from pathlib import Path

import pytest
from distributed import LocalCluster

from nextprobe_server.cli import runners
from nextprobe_server.cli.commands import books
from nextprobe_solver.advice.books.jobs import Journal
from nextprobe_solver.advice.books.proving import Prover

BUILD = "book build --length 4 --alphabet-size 5 --width 1 --opening 0000 --output a.book --prove"
PROVEN = "625 secrets take 2,463 probes"


def small_cluster(workers):
    options = {"processes": False, "protocol": "tcp", "dashboard_address": None}
    return LocalCluster(host="127.0.0.1", n_workers=workers, threads_per_worker=1, **options)


def test_a_proof_that_runs_out_of_time_gives_a_bound_and_goes_on_later(cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(books, "_MINUTE", -1)
        cut = cli(f"{BUILD} --minutes 1")
    bound = int(re.search(r"fewer than ([\d,]+) probes", cut.out)[1].replace(",", ""))
    assert (cut.status, "not proven" in cut.out, 625 * 3 < bound < 2_463) == (4, True, True)
    assert cli("book verify a.book").status == 0
    assert cli(BUILD.removesuffix(" --prove")).status == 0
    assert Path("a.book.partial").exists()
    done = cli(BUILD)
    assert (done.status, PROVEN in done.out, "is proven optimal" in done.out) == (0, True, True)
    assert [path.name for path in Path().iterdir()] == ["a.book"]


def test_a_loss_is_never_counted_as_probes(cli, monkeypatch):
    monkeypatch.setattr(books, "_MINUTE", -1)
    cut = cli(f"{BUILD} --max-probes 3 --minutes 1")
    assert (cut.status, "Every strategy loses some game." in cut.out) == (4, True)
    assert "probes a secret" not in cut.err


def test_a_limit_that_is_too_short_for_any_job_is_named(cli, monkeypatch):
    monkeypatch.setattr(Prover, "run", lambda *_: None)
    assert "give more --minutes" in cli(f"{BUILD} --minutes 1").err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("codebreaker --minutes 1", "needs --prove"),
        ("codebreaker --prove --scoring 1,1,5", "no loss earns more than a win"),
    ],
)
def test_what_cannot_be_proven_is_refused_before_any_search(cli, options, cause):
    result = cli(f"book build {options}")
    assert (result.status, cause in result.err, [*Path().iterdir()]) == (2, True, [])


def test_a_cluster_with_no_worker_is_named(cli, monkeypatch):
    monkeypatch.setattr(runners, "_PATIENCE_SECONDS", 0.9)
    with small_cluster(0) as cluster:
        result = cli(f"{BUILD} --scheduler {cluster.scheduler_address}")
    assert (result.status, "it has no worker" in result.err) == (3, True)


def test_a_proof_outlives_its_scheduler(cli, monkeypatch):
    record, recorded = Journal.record, []

    def record_and_fail(journal, job, result):
        record(journal, job, result)
        assert job not in recorded[:4]
        recorded.append(job)
        if len(recorded) == 12:
            cluster.close()

    monkeypatch.setattr(Journal, "record", record_and_fail)
    monkeypatch.setattr(runners, "_PATIENCE_SECONDS", 2)
    with small_cluster(1) as cluster:
        failed = cli(f"{BUILD} --scheduler {cluster.scheduler_address}")
    assert (failed.status, "The same command resumes" in failed.err) == (3, True), failed.err
    with small_cluster(1) as cluster:
        resumed = cli(f"{BUILD} --scheduler {cluster.scheduler_address}")
    assert (resumed.status, PROVEN in resumed.out) == (0, True)
