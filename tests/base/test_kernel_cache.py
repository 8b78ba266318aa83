"""Whatever the state of the cache, a kernel gives the same answer, with at most a warning."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from nextprobe_solver.base import kernel_cache
from nextprobe_solver.base.compiler import entry
from nextprobe_solver.base.errors import PreconditionError
from nextprobe_solver.base.trust import others_can_write

PROGRAM = Path(__file__).parents[1] / "support" / "tiny_kernels.py"
LOADED, COMPILED, NOT_KEPT = [], ["INFO"], ["INFO", "WARNING"]
REFUSED = ["WARNING", "INFO"]
NOBODY = 65534
STRANGER = 65533
as_root = pytest.mark.skipif(os.getuid() != 0, reason="only root can give a file away")


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Starts processes that call the tiny kernel, and gives what the last of them reports."""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path_factory.mktemp("kernels"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-P", PROGRAM], env=env, text=True, **pipes) as forker:

        def start(cache, **options):
            print(json.dumps({"cache": str(cache), **options}), file=forker.stdin, flush=True)
            for _ in range(options.get("processes", 1)):
                report = json.loads(forker.stdout.readline())
                assert report.get("answer") == (-42 if options.get("negates") else 42), report
            return report

        yield start


def give(folder, user=NOBODY):
    """Give a folder and its contents to a user. By default it is the one who runs the kernels."""
    if os.getuid() == 0:
        for path in [Path(folder), *Path(folder).rglob("*")]:
            os.chown(path, user, -1)


@pytest.fixture
def cache():
    """Unlike `tmp_path`, this folder can be reached by another user."""
    with tempfile.TemporaryDirectory() as folder:
        give(folder)
        yield Path(folder)


@pytest.fixture(scope="module")
def filled_once(start):
    with tempfile.TemporaryDirectory() as folder:
        give(folder)
        assert start(folder, completes=True)["is_complete"]
        yield folder


@pytest.fixture
def filled(filled_once, cache):
    shutil.copytree(filled_once, cache, dirs_exist_ok=True)
    give(cache)
    [folder] = cache.iterdir()
    return folder


def test_a_deferred_kernel_is_compiled_only_when_it_is_reached_and_then_kept(start, cache):
    assert not start(cache)["has_deferred"]
    assert start(cache)["said"] == LOADED
    assert start(cache, negates=True)["said"] == COMPILED
    again = start(cache, negates=True)
    assert (again["said"], again["has_deferred"], again["is_complete"]) == (LOADED, True, False)


def test_a_full_cache_serves_from_another_place_and_read_only(start, filled):
    for path in [*filled.iterdir(), filled, filled.parent]:
        path.chmod(0o555)
    report = start(filled.parent, negates=True, completes=True)
    assert (report["said"], report["is_complete"]) == (LOADED, True)
    assert start(filled.parent, processor="another")["said"] == NOT_KEPT


@pytest.mark.parametrize(
    ("exposed", "mode"), [(".", 0o777), (".", 0o775), (".", 0o1777), ("..", 0o777), ("..", 0o775)]
)
def test_a_cache_that_others_can_write_is_not_used(start, filled, exposed, mode):
    if os.getuid() != 0 and not mode & 0o002:
        pytest.skip("this user's group may be a private one")
    before = {file: file.stat().st_ino for file in filled.iterdir()}
    (filled / exposed).chmod(mode)
    report = start(filled.parent, negates=True, completes=True)
    assert (report["said"], report["is_complete"]) == (REFUSED, False)
    assert {file: file.stat().st_ino for file in filled.iterdir()} == before


def test_a_folder_above_the_cache_may_be_open_to_all_only_if_it_is_sticky(start, cache):
    cache.chmod(0o777)
    assert start(cache / "inner")["said"] == REFUSED
    assert [*cache.iterdir()] == []
    cache.chmod(0o1777)
    for place in cache / "inner", cache:
        assert start(place)["said"] == COMPILED
        assert start(place)["said"] == LOADED


def test_a_link_is_followed_to_the_folder_that_it_names(start, filled):
    link = filled.parent / "link"
    link.symlink_to(filled.parent)
    assert start(link)["said"] == LOADED
    filled.parent.chmod(0o777)
    assert start(link)["said"] == REFUSED


def test_a_file_that_others_can_write_is_replaced(start, filled):
    [file] = filled.glob("total-*")
    file.chmod(0o666)
    assert start(filled.parent)["said"] == REFUSED
    assert start(filled.parent)["said"] == LOADED


@as_root
@pytest.mark.parametrize(("owner", "said"), [(0, LOADED), (STRANGER, REFUSED)])
def test_a_cache_may_belong_to_root_but_not_to_a_stranger(start, filled, owner, said):
    filled.parent.chmod(0o755)
    give(filled.parent, owner)
    assert start(filled.parent, negates=True)["said"] == said


@pytest.mark.parametrize(("members", "is_open"), [([], False), (["bob"], True)])
def test_a_group_may_write_only_if_it_is_the_owners_alone(monkeypatch, members, is_open):
    owner = SimpleNamespace(pw_name="ann", pw_uid=1000, pw_gid=1000)
    group = SimpleNamespace(gr_name="ann", gr_gid=1000, gr_mem=members)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("pwd.getpwuid", lambda _: owner)
    monkeypatch.setattr("grp.getgrgid", lambda _: group)
    assert others_can_write(SimpleNamespace(st_uid=1000, st_gid=1000, st_mode=0o775)) == is_open


def test_what_is_made_is_closed_to_others_whatever_the_umask(start, cache):
    assert start(cache / "new/kernels", umask=0)["said"] == COMPILED
    assert {path.stat().st_mode & 0o777 for path in cache.rglob("*")} == {0o755, 0o644}
    assert start(cache / "new/kernels")["said"] == LOADED


@pytest.mark.parametrize("kernel", ["total", "total_from", "negated"])
def test_an_interrupt_while_compiling_is_raised_and_the_next_call_works(start, cache, kernel):
    report = start(cache, negates=True, interrupts=kernel)
    assert (report["raised"], report["said"]) == ("KeyboardInterrupt", COMPILED)
    assert start(cache, negates=True)["said"] == LOADED


def test_with_no_writable_cache_there_is_one_warning(start, cache):
    cache.chmod(0o555)
    report = start(cache, completes=True)
    assert (report["said"], report["is_complete"]) == (NOT_KEPT, False)


def test_a_full_disk_leaves_no_file_behind(start, cache):
    assert start(cache, most_bytes=100)["said"] == NOT_KEPT
    assert [*cache.glob("*/*")] == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: data[: len(data) // 2],
        lambda data, other: data[:900] + bytes([data[900] ^ 1]) + data[901:],
        lambda data, other: other,
    ],
    ids=["truncated", "one bit", "another kernel's"],
)
def test_a_damaged_file_is_replaced(start, filled, damage):
    [file], [other] = filled.glob("negated-*"), filled.glob("total-*")
    file.write_bytes(damage(file.read_bytes(), other.read_bytes()))
    assert not start(filled.parent)["is_complete"]
    assert start(filled.parent, negates=True)["said"] == COMPILED
    assert start(filled.parent, negates=True)["said"] == LOADED


def test_two_processes_may_fill_it_at_once(start, cache):
    assert "WARNING" not in start(cache, processes=2)["said"]
    assert start(cache)["said"] == LOADED


@pytest.mark.parametrize("other", [{"processor": "another"}, {"version": "0.1"}])
def test_another_processor_or_version_has_files_of_its_own(start, filled, other):
    report = start(filled.parent, **other)
    assert (report["said"], report["is_complete"]) == (COMPILED, False)
    assert start(filled.parent)["said"] == LOADED


def test_a_user_with_no_home_has_no_cache(monkeypatch, tmp_path, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(kernel_cache, "user_cache_path", lambda name: Path("~/.cache", name))
    monkeypatch.setattr(kernel_cache, "_said", set())
    kernel_cache.write("name", b"contents")
    assert "no home folder" in caplog.text
    assert [*tmp_path.iterdir()] == []


def test_an_upgrade_under_a_running_process_puts_nothing_stale_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    package = shutil.copytree(kernel_cache._PACKAGE, tmp_path / "package")

    def load():
        return SimpleNamespace(**runpy.run_path(str(package / "base/kernel_cache.py")))

    old = load()
    old.write("before", b"old code")
    assert old.read("before") == b"old code"
    with (package / "feedback/kernels.py").open("a") as source:
        source.write("# A later release.")
    old.write("after", b"old code")
    assert [path.name for path in tmp_path.glob("cache/*/*")] == ["before"]
    assert (old.read("before"), load().read("before")) == (None, None)


def test_every_kernel_is_in_a_file_that_names_the_cache():
    declares = re.compile(r"^@(entry|kernel|inline|view|deferred)$", re.MULTILINE)
    files = {
        each for each in kernel_cache._PACKAGE.rglob("*.py") if declares.search(each.read_text())
    }
    assert set() < files <= set(kernel_cache._FILES)


def test_a_disabled_compiler_is_named(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", 1)
    with pytest.raises(PreconditionError, match="NUMBA_DISABLE_JIT"):
        entry(lambda: 1)()
