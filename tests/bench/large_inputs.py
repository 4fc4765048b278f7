"""Speed, memory and scaling on the files of inputs.py. Usage: large_inputs.py PROGRAM FOLDER"""
import json
import math
import os
import subprocess
import sys
from pathlib import Path

from measuring import MEGABYTE, measure, require, show

HERE = Path(__file__).parent
KINDS = {
    "result.json": "JSON, 20,000 requests",
    "requests.jsonl": "JSON Lines, a million requests",
    "requests.csv": "CSV, a million requests",
    "files": "500 files",
}


def require_same_figures(program, baseline, result):
    """A time counts only if the figures are the baseline's. Returns the report."""
    ours = json.loads(subprocess.check_output([program, "report", result, "--format", "json"]))
    theirs = json.loads(subprocess.check_output(baseline))
    require(ours["sources"][0]["sha256"] == theirs["sha256"], "the hashes differ")
    values = {(value["metric"], value["stat"]): value["value"] for value in ours["values"]}
    for metric, figures in theirs["metrics"].items():
        for stat, figure in figures.items():
            require(math.isclose(values[metric, stat], figure), f"{metric} {stat} differs")
    return ours


def compare_with_baseline(program, folder):
    result = folder / "large-result.json"
    native_html, wasm_html = folder / "native.html", folder / "wasm.html"
    api = program.parent / "web" / "inquest.mjs"
    baseline_command = [sys.executable, HERE / "baseline.py", result]
    checks = require_same_figures(program, baseline_command, result)["checks"]
    verdicts = {check["verdict"] for check in checks}
    require(verdicts - {"consistent"} == {"recomputed"}, f"the audit's verdicts are {verdicts}")
    baseline, native, wasm = measure(
        baseline_command,
        [program, "report", result, "-o", native_html],
        ["node", HERE / "wasm-report.mjs", api, result, wasm_html],
    )
    require(native_html.read_bytes() == wasm_html.read_bytes(), "the two builds' reports differ")
    size = result.stat().st_size
    print(f"The audited HTML report of a {size / MEGABYTE:.0f} MB vLLM result")
    print(f"  Python: {baseline}\n  native: {native}\n  WebAssembly: {wasm}")
    show("native, times as fast as Python", baseline.seconds / native.seconds, at_least=10)
    show("WebAssembly, times as fast as Python", baseline.seconds / wasm.seconds, at_least=3.5)
    show("native peak memory, times the file's size", native.peak_bytes / size, at_most=1.5)


def compare_lines_with_baseline(program, folder):
    lines = folder / "large-requests.jsonl"
    baseline_command = [sys.executable, HERE / "baseline_lines.py", lines]
    require_same_figures(program, baseline_command, lines)
    command = [program, "report", lines, "-o", folder / "native.html"]
    baseline, native = measure(baseline_command, command)
    print(f"A million requests as JSON Lines\n  Python: {baseline}\n  native: {native}")
    show("times as fast as Python", baseline.seconds / native.seconds, at_least=5)
    show("peak memory, MB", native.peak_bytes / MEGABYTE, at_most=300)


def hold_write_up(program, folder):
    plain = [program, "report", folder / "large-files", "-o", folder / "native.html"]
    alone, held = measure(plain, [*plain, "--write-up", folder / "large-post.md"])
    print(f"A write-up of 2,000 numbers against 500 files\n  with: {held}\n  without: {alone}")
    show("times the report without it", held.seconds / alone.seconds, at_most=4)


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
    # With this set, any Node program spends its first 60 ms reading certificates.
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)
    compare_with_baseline(program, folder)
    compare_lines_with_baseline(program, folder)
    hold_write_up(program, folder)
    for name in KINDS:
        scale_by_ten(program, folder, name)


if __name__ == "__main__":
    main()
