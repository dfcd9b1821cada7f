"""The memory limit. Watching what is resident, unlike a cap on address space, leaves untouched tables free."""

import contextlib
import math
from pathlib import Path

import psutil

from .options import size_in_words

_SHARE = 0.8
_LAST_OF_THE_MACHINE = 0.02
_CONTROL_GROUPS = Path("/sys/fs/cgroup")


class MemoryWatch:
    """With no `limit`, a worker and its own workers may take most of the memory that is free when the watch starts."""

    def __init__(self, pid: int, limit: int | None) -> None:
        self._pid, self._looks, self._family = pid, 0, list[psutil.Process]()
        self.used = self._measure("rss")
        self._limit = limit or _SHARE * min(psutil.virtual_memory().available + self.used, _allowance())

    def excess(self) -> str | None:
        """The reason to stop, if there is one."""
        self.used = self._measure("rss")
        # Resident sizes count shared pages more than once. The exact figure is slow, so it only confirms.
        if self.used > self._limit and (len(self._family) == 1 or self._measure("pss") > self._limit):
            return f"the memory limit of {size_in_words(self._limit)} was reached"
        machine = psutil.virtual_memory()
        if machine.available < _LAST_OF_THE_MACHINE * machine.total < self.used:
            return f"the machine is out of memory, of which this run holds {size_in_words(self.used)}"
        return None

    def _measure(self, kind: str) -> int:
        # Listing the children reads the table of all processes.
        if self._looks % 10 == 0:
            with contextlib.suppress(psutil.Error):
                worker = psutil.Process(self._pid)
                self._family = [worker, *worker.children(recursive=True)]
        self._looks, total = self._looks + 1, 0
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                sizes = process.memory_info() if kind == "rss" else process.memory_full_info()
                total += getattr(sizes, kind, sizes.rss)
        return total


def _allowance() -> float:
    """What a container or a batch system allows this process, under either version of Linux's control groups."""
    limits = [math.inf]
    with contextlib.suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controller, name = line.split(":", 2)
            group = Path(name.lstrip("/"))
            for folder in (group, *group.parents) if controller in ("", "memory") else ():
                file = _CONTROL_GROUPS / controller / folder / ("memory.limit_in_bytes" if controller else "memory.max")
                with contextlib.suppress(OSError, ValueError):
                    limits.append(int(file.read_text()))
    return min(limits)
