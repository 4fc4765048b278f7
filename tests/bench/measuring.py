"""Times commands that take turns, and prints ratios beside what is wanted of them.

It leaves NumPy alone, because a child's peak memory is never less than its parent's.
"""
import os
import subprocess
import sys
import time
from typing import NamedTuple

ROUNDS = int(os.environ.get("BENCH_ROUNDS", 3))
MEGABYTE = 1e6


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_bytes: int

    def __str__(self):
        return (
            f"{self.seconds:.2f} s ({self.processor_seconds:.2f} s of processor), "
            f"{self.peak_bytes / MEGABYTE:.0f} MB"
        )


def run_once(command):
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise subprocess.CalledProcessError(child.returncode, command)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def run_rounds(*commands):
    """The commands take turns, so that other load falls on all alike."""
    return [[run_once(command) for command in commands] for _ in range(ROUNDS)]


def medians(rounds):
    return [
        Cost(*(sorted(figures)[ROUNDS // 2] for figures in zip(*costs))) for costs in zip(*rounds)
    ]


def measure(*commands):
    return medians(run_rounds(*commands))


def show(what, figure, at_least=None, at_most=None):
    if at_least is None:
        wanted, holds = f"at most {at_most}", figure <= at_most
    else:
        wanted, holds = f"at least {at_least}", figure >= at_least
    print(f"  {what:<42}{figure:6.2f}  wanted: {wanted}{'' if holds else ' (missed)'}", flush=True)


def require(holds, what):
    if not holds:
        sys.exit(f"The measurement is void: {what}")
