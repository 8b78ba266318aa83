"""The quota is read from folders laid out as Linux lays out its control groups."""

import pytest

from nextprobe_solver.base import machine
from nextprobe_solver.base.cpu_quota import cpu_quota

V1, V2 = "cgroup cgroup rw,cpu,cpuacct", "cgroup2 cgroup2 rw,nsdelegate"


def v1(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": 100_000}


@pytest.mark.parametrize(
    ("groups", "root", "kind", "files", "cores"),
    [
        ("0::/", "/", V2, {"cpu.max": "200000 100000"}, 2),
        ("0::/", "/", V2, {"cpu.max": "125000 50000"}, 3),
        ("0::/", "/", V2, {"cpu.max": "10000 100000"}, 1),
        ("0::/", "/", V2, {"cpu.max": "max 100000"}, None),
        ("0::/", "/", V2, {"cpu.max": "1 0"}, None),
        ("0::/", "/", V2, {}, None),
        ("0::/a/b:c", "/", V2, {"a/cpu.max": "3 1", "a/b:c/cpu.max": "5 1", "d/cpu.max": "1 1"}, 3),
        ("0::/a/b", "/", V2, {"a/cpu.max": "max 1", "a/b/cpu.max": "5 1"}, 5),
        ("3:cpuset:/x\n2:cpu,cpuacct:/a\n0::/", "/", V1, v1("a", 400_000) | v1("x", 1), 4),
        ("2:cpu,cpuacct:/docker/1f", "/docker/1f", V1, v1(".", 150_000), 2),
        ("2:cpu,cpuacct:/elsewhere", "/docker/1f", V1, v1(".", 150_000), None),
        ("2:cpu,cpuacct:/", "/", V1, v1(".", -1), None),
        ("nonsense", "/", V2, {"cpu.max": "1 1"}, None),
    ],
)
def test_the_tightest_quota_is_rounded_up(tmp_path, groups, root, kind, files, cores):
    point = tmp_path / "control groups"
    for name, value in files.items():
        (point / name).parent.mkdir(parents=True, exist_ok=True)
        (point / name).write_text(f"{value}\n")
    escaped = str(point).replace(" ", r"\040")
    mounts = f"1 0 8:1 / / rw - ext4 /dev/a rw\n9 1 0:3 {root} {escaped} ro shared:4 - {kind}\n"
    (tmp_path / "mountinfo").write_text(mounts)
    (tmp_path / "cgroup").write_text(groups + "\n")
    assert cpu_quota(tmp_path) == cores


def test_a_system_without_control_groups_has_no_quota(tmp_path):
    assert cpu_quota(tmp_path) is None


@pytest.mark.parametrize(("quota", "cores"), [(None, 64), (3, 3), (100, 64)])
def test_the_usable_cores_follow_the_quota(monkeypatch, quota, cores):
    monkeypatch.setattr(machine.os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(machine, "cpu_quota", lambda: quota)
    assert machine.usable_cores() == cores
