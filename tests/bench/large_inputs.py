"""Speed, memory and scaling on the files of inputs.py. Usage: large_inputs.py PROGRAM FOLDER

It leaves NumPy alone, because a child's peak memory is never less than its parent's.
"""
import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ROUNDS = 5
MEGABYTE = 1e6
KINDS = {
    "result.json": "JSON, 20,000 requests",
    "requests.jsonl": "JSON Lines, a million requests",
    "requests.csv": "CSV, a million requests",
    "files": "500 files",
}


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


def measure(*commands):
    """The median costs. The commands take turns, so that other load falls on all alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(ROUNDS)]
    return [
        Cost(*(sorted(figures)[ROUNDS // 2] for figures in zip(*costs))) for costs in zip(*rounds)
    ]


def show(what, figure, at_least=None, at_most=None):
    if at_least is None:
        wanted, holds = f"at most {at_most}", figure <= at_most
    else:
        wanted, holds = f"at least {at_least}", figure >= at_least
    print(f"  {what:<42}{figure:6.2f}  wanted: {wanted}{'' if holds else ' (missed)'}", flush=True)


def require(holds, what):
    if not holds:
        sys.exit(f"The measurement is void: {what}")


def require_same_work(program, baseline, result):
    """A time counts only if the whole audit ran, and the figures are the baseline's."""
    ours = json.loads(subprocess.check_output([program, "report", result, "--format", "json"]))
    theirs = json.loads(subprocess.check_output(baseline))
    verdicts = {check["verdict"] for check in ours["checks"]}
    require(verdicts - {"consistent"} == {"recomputed"}, f"the audit's verdicts are {verdicts}")
    require(ours["sources"][0]["sha256"] == theirs["sha256"], "the hashes differ")
    values = {(value["metric"], value["stat"]): value["value"] for value in ours["values"]}
    for metric, figures in theirs["metrics"].items():
        for stat, figure in figures.items():
            require(math.isclose(values[metric, stat], figure), f"{metric} {stat} differs")


def compare_with_baseline(program, folder):
    result = folder / "large-result.json"
    native_html, wasm_html = folder / "native.html", folder / "wasm.html"
    baseline_command = [sys.executable, HERE / "baseline.py", result]
    require_same_work(program, baseline_command, result)
    baseline, native, wasm = measure(
        baseline_command,
        [program, "report", result, "-o", native_html],
        ["node", HERE / "wasm-report.mjs", result, wasm_html],
    )
    require(native_html.read_bytes() == wasm_html.read_bytes(), "the two builds' reports differ")
    size = result.stat().st_size
    print(f"The audited HTML report of a {size / MEGABYTE:.0f} MB vLLM result")
    print(f"  Python: {baseline}\n  native: {native}\n  WebAssembly: {wasm}")
    show("native, times as fast as Python", baseline.seconds / native.seconds, at_least=4)
    show("WebAssembly, times as fast as Python", baseline.seconds / wasm.seconds, at_least=1)
    show("native peak memory, times the file's size", native.peak_bytes / size, at_most=2)


def scale_by_ten(program, folder, name):
    html = folder / "scaled.html"
    inputs = [folder / f"{size}-{name}" for size in ("small", "large")]
    small, large = measure(*([program, "report", path, "-o", html] for path in inputs))
    print(f"{KINDS[name]}, against a tenth of that\n  large: {large}\n  small: {small}")
    show("times the time", large.seconds / small.seconds, at_most=12)
    show("times the memory", large.peak_bytes / small.peak_bytes, at_most=12)
    if inputs[-1].is_file():
        show("HTML of the large run, MB", html.stat().st_size / MEGABYTE, at_most=1)


def main():
    program, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    compare_with_baseline(program, folder)
    for name in KINDS:
        scale_by_ten(program, folder, name)


if __name__ == "__main__":
    main()
