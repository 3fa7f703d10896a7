"""The time and memory that a command takes, its workers included."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

KGBUILD = (sys.executable, "-m", "kgbuild")


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    """The most memory that any one process held."""

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.cpu_seconds:7.1f} s CPU {self.peak_megabytes:5.0f} MB"


def measure(*command: object) -> Cost:
    """Run a command to its end, start-up included. It must succeed."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{command} failed:\n{output.read().decode(errors='replace')}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)
