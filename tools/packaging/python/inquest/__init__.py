"""Audited reports from the files that LLM-serving benchmarks leave behind.

Each function runs the `inquest` program that is installed with this module, and computes nothing
itself. Options are the program's flags, with `_` for `-`::

    report = inquest.report("runs/", slo="ttft_ms<=500", slo_target=0.95)
    report["values"]
    report.save("report.pdf")
"""

import importlib.metadata

from ._arguments import Option, Paths
from ._arguments import expand as _expand
from ._arguments import flags as _flags
from ._program import InquestError, program
from ._report import Report

__all__ = [
    "InquestError",
    "Option",
    "Paths",
    "Report",
    "calibrate",
    "check",
    "compare",
    "history",
    "program",
    "report",
]
__version__: str = importlib.metadata.version(__name__)


def report(paths: Paths, **options: Option) -> Report:
    """Analyse and audit files, folders or patterns such as "runs/*.json"."""
    return Report("report", [*_flags(options), "--", *_expand(paths)])


def check(paths: Paths, **options: Option) -> Report:
    """Like `report`, but `passed` is false after a contradiction or a missed objective."""
    return Report("check", [*_flags(options), "--", *_expand(paths)])


def history(paths: Paths, **options: Option) -> Report:
    """Say when dated runs got slower, and with which commit."""
    return Report("history", [*_flags(options), "--", *_expand(paths)])


def compare(base: Paths, candidate: Paths, **options: Option) -> Report:
    """Say whether the candidate's runs are better than the base's."""
    sides = {"base": _expand(base), "candidate": _expand(candidate)}
    return Report("compare", _flags({**sides, **options}))


def calibrate(real: Paths, sim: Paths, **options: Option) -> Report:
    """Measure a simulator's error against real trials."""
    sides = {"real": _expand(real), "sim": _expand(sim)}
    return Report("calibrate", _flags({**sides, **options}))
