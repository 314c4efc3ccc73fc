"""Times whole processes."""

import os
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float  # Peak resident memory.

    def __str__(self) -> str:
        return f"{self.seconds:8.2f} s {self.cpu_seconds:8.2f} s CPU {self.mebibytes:6.0f} MiB"


def read_ahead(folder: Path) -> None:
    """Brings the files into the system's cache, so that no contestant waits for the disk."""
    for path in folder.rglob("*"):
        if path.is_file():
            path.read_bytes()


def measure(command: Sequence[object], folder: Path, statuses: Sequence[int] = (0,)) -> Cost:
    words = [str(word) for word in command]
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(words, cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise SystemExit(f"exit status {process.returncode} from {' '.join(words)}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.cpu_seconds for cost in costs),
        statistics.median(cost.mebibytes for cost in costs),
    )
