import os

import pytest

from handrail.agent.local import runtime
from handrail.errors import HandrailError


def test_a_container_s_memory_limit_is_seen(tmp_path):
    for path, text in {
        "proc/self/cgroup": "4:memory:/box\n1:cpu:/\n0::/user/app\n",
        "sys/fs/cgroup/memory/box/memory.limit_in_bytes": "5\n",
        "sys/fs/cgroup/user/app/memory.max": "max\n",
        "sys/fs/cgroup/user/memory.max": "7\n",
    }.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    assert runtime.read_cgroup_memory_limits(tmp_path) == [5, 7]


@pytest.mark.parametrize(("quota", "limits"), [("max", []), ("250000", [2]), ("50000", [1])])
def test_a_container_s_share_of_the_cores_is_seen(tmp_path, quota, limits):
    for path, text in {"proc/self/cgroup": "0::/app\n", "sys/fs/cgroup/cpu.max": f"{quota} 100000\n"}.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    assert runtime.read_core_limits(tmp_path) == [*limits, len(os.sched_getaffinity(0))]


@pytest.mark.parametrize(("setting", "limits", "expected"), [("", [64, 2], 2), ("", [64], 32), ("3", [2], 3)])
def test_thread_count_follows_setting_then_core_limits(monkeypatch, setting, limits, expected):
    monkeypatch.setenv("HANDRAIL_THREADS", setting)
    monkeypatch.setattr(runtime.psutil, "cpu_count", lambda logical: 32)
    monkeypatch.setattr(runtime, "read_core_limits", lambda: limits)
    assert runtime.get_thread_count() == expected


@pytest.mark.parametrize("setting", ["0", "many"])
def test_invalid_thread_count_is_rejected(monkeypatch, setting):
    monkeypatch.setenv("HANDRAIL_THREADS", setting)
    with pytest.raises(HandrailError, match="HANDRAIL_THREADS"):
        runtime.get_thread_count()
