"""How many CPUs this process may really use. In a container, os.cpu_count() gives the host's."""

import os
from collections.abc import Iterator
from math import ceil
from pathlib import Path


def usable_cpus(root: Path = Path("/")) -> int:
    affinity = getattr(os, "sched_getaffinity", None)  # macOS has none
    return min([len(affinity(0)) if affinity else os.cpu_count() or 1, *_quotas(root)])


def _quotas(root: Path) -> Iterator[int]:
    """The CPU quota of this process's cgroup and of each above it, in version 2 or version 1."""
    top = root / "sys/fs/cgroup"
    own = [line[4:] for line in _words(root / "proc/self/cgroup") if line.startswith("0::/")]
    groups = [Path(name) for name in own or [""]]
    limits = [
        _words(top / each / "cpu.max") for group in groups for each in (group, *group.parents)
    ]
    limits.append(_words(top / "cpu/cpu.cfs_quota_us") + _words(top / "cpu/cpu.cfs_period_us"))
    for limit in limits:
        if len(limit) == 2 and limit[0].isdigit():  # else "max" or -1
            yield ceil(int(limit[0]) / int(limit[1]))


def _words(path: Path) -> list[str]:
    try:
        return path.read_text().split()
    except OSError:
        return []
