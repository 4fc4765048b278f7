"""Finds and runs the program."""

import functools
import importlib.metadata
import os
import pathlib
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

_STATUS_FOUND_FAULT = 1


class InquestError(Exception):
    """A file or an option was refused. The message names the file, the place and the cause."""


class Result(NamedTuple):
    output: bytes
    remarks: list[str]
    passed: bool


@functools.cache
def program() -> pathlib.Path:
    """The path of the `inquest` program that was installed with this module."""
    recorded = importlib.metadata.files("inquest") or []
    # `pip install --target` moves the program after it has recorded its place.
    moved = pathlib.Path(__file__).parent.parent / "bin" / "inquest"
    listed = [str(file.locate()) for file in recorded if file.name == "inquest"]
    for path in [str(moved), *listed]:
        if os.path.isfile(path):
            return pathlib.Path(path).resolve()
    raise InquestError("the inquest program is missing; install the wheel again")


def run(arguments: Sequence[str], folder: str) -> Result:
    done = subprocess.run(
        [program(), *arguments], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True
    )
    lines = done.stderr.decode(errors="replace").splitlines()
    remarks = [line.removeprefix("inquest: ") for line in lines]
    if done.returncode not in (0, _STATUS_FOUND_FAULT):
        raise InquestError("\n".join(remarks) or f"the program ended with {done.returncode}")
    return Result(done.stdout, remarks, done.returncode == 0)
