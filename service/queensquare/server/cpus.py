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
    # Each line is id:controllers:path. A container sees its own group as the top one.
    lines = [line.split(":", 2) for line in _words(root / "proc/self/cgroup") if ":/" in line]
    groups = {
        Path(path.lstrip("/")) for _, names, path in lines if not names or "cpu" in names.split(",")
    }
    for group in {Path(), *groups, *(above for own in groups for above in own.parents)}:
        version_1 = (
            _words(folder / "cpu.cfs_quota_us") + _words(folder / "cpu.cfs_period_us")
            for folder in (top / "cpu" / group, top / "cpu,cpuacct" / group)
        )
        for limit in (_words(top / group / "cpu.max"), *version_1):
            if len(limit) == 2 and limit[0].isdigit():  # else "max" or -1
                yield ceil(int(limit[0]) / int(limit[1]))


def _words(path: Path) -> list[str]:
    try:
        return path.read_text().split()
    except OSError:
        return []
