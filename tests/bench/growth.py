"""What ten times the campaign costs, on the files of growth_inputs.py.

Usage: growth.py PROGRAM FOLDER [WORD], where WORD picks the jobs whose titles hold it.
"""
import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from measuring import MEGABYTE, medians, run_rounds

MOST_GROWTH = 12
OUTPUTS = ["html", "pdf", "md", "json", "csv", "txt"]
COMMANDS = [
    ("5,000 runs", "runs", "report {}"),
    ("5,000 set-ups", "setups", "report {} --slo p99(ttft_ms)<=300 --price 2 --gpus 1"),
    ("2,000 studies", "studies", "report {}"),
    ("5,000 set-ups compared", "sides", "compare --base {}/base --candidate {}/candidate"),
    ("5,000 nightly runs", "nights", "history {}"),
    ("1,000 trials", "trials", "calibrate --real {}/real --sim {}/sim.csv"),
]


def jobs():
    """Each has a title, the name of its inputs, and a command in which {} is their folder."""
    for title, name, command in COMMANDS:
        for output in OUTPUTS:
            yield f"{title}, {output}", name, f"{command} -o {{}}-out/r.{output}"
        yield f"{title}, full pdf", name, f"{command} --detail full -o {{}}-out/r.pdf"
        yield f"{title}, verify", name, "verify {}-out/r.pdf"
    for title, name, _ in COMMANDS[:3]:
        yield f"{title}, check", name, "check {}"
    yield "5,000 nightly runs, report", "nights", "report {}"
    yield "5,000 runs, site", "runs", "site {} -o {}-out/site"
    yield "500 models, site", "models", "site {} -o {}-out/site"


def instructions(command):
    """Unlike a time, this count is the same on a busy machine."""
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
    log = subprocess.run([*counter, *command], capture_output=True, text=True, check=True).stderr
    return int(re.search(r"I +refs: +([\d,]+)", log)[1].replace(",", ""))


def time_growth(*costs):
    """Of one round: medians of short runs would shed the bursts of load that a long one meets."""
    *tenths, large = (cost.processor_seconds for cost in costs)
    return large / statistics.mean(tenths)


def show_growth(title, small_command, large_command):
    """The small job runs ten times, so that both sides meet as much of the machine's other load."""
    rounds = run_rounds(*[small_command] * 10, large_command)
    time = statistics.median(time_growth(*costs) for costs in rounds)
    small, *_, large = medians(rounds)
    memory = large.peak_bytes / small.peak_bytes
    remark = " (missed)" if max(time, memory) > MOST_GROWTH else ""
    if time > MOST_GROWTH and shutil.which("valgrind"):
        remark += f", instructions x{instructions(large_command) / instructions(small_command):.1f}"
    print(
        f"  {title:<34}{large.seconds:6.2f} s{large.peak_bytes / MEGABYTE:6.0f} MB"
        f"  time x{time:4.1f}, memory x{memory:4.1f}{remark}",
        flush=True,
    )


def main():
    program, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    wanted = "".join(sys.argv[3:])
    print(f"Ten times the campaign: at most {MOST_GROWTH} times the processor time and memory")
    for title, name, command in (job for job in jobs() if wanted in job[0]):
        inputs = [folder / f"{size}-{name}" for size in ("small", "large")]
        for path in inputs:
            Path(f"{path}-out").mkdir(exist_ok=True)
        words = command.split()
        show_growth(
            title,
            *([program, *(word.replace("{}", str(path)) for word in words)] for path in inputs),
        )
    for output in folder.glob("*-out"):
        shutil.rmtree(output)


if __name__ == "__main__":
    main()
