"""A report's data, and its other formats."""

import html
import json
import os
import re
import warnings
from collections.abc import Sequence
from typing import Any

from ._arguments import Path
from ._program import InquestError, Result, run

_FRAME = (
    '<iframe title="{title}" srcdoc="{page}" sandbox="allow-popups allow-popups-to-escape-sandbox"'
    ' style="width: 100%; height: 640px; border: 0; resize: vertical"></iframe>'
)


def _sources_of(result: Result) -> object:
    return json.loads(result.output)["sources"]


class Report(dict[str, Any]):
    """The data of the JSON output, as a dictionary. In Jupyter it shows as the HTML report."""

    passed: bool
    """False where the command exits with 1, as after a failed gate."""

    def __init__(self, command: str, arguments: Sequence[str]) -> None:
        self._command = command
        self._arguments = list(arguments)
        self._folder = os.getcwd()
        result = self._run("--format=json")
        super().__init__(json.loads(result.output))
        self.passed = result.passed
        self._sources = _sources_of(result)
        self._remarks = result.remarks
        for remark in result.remarks:
            warnings.warn(remark, stacklevel=3)

    def render(self, format: str) -> bytes:
        """The report in a format of `--format`: "html", "pdf", "csv", "text", "comment"..."""
        return self._write(f"--format={format}")

    def save(self, *paths: Path) -> None:
        """Writes a file for each path, in the format that its extension names."""
        self._write(*(f"--output={os.path.abspath(os.path.expanduser(path))}" for path in paths))

    def __repr__(self) -> str:
        return f"<inquest.Report {self.get('title')!r}>"

    def __str__(self) -> str:
        return self.render("text").decode()

    def _repr_html_(self) -> str:
        # Inside `srcdoc`, a bare "#id" would open the notebook's own address in the frame.
        page = re.sub(r'(<a\b[^>]* href=")#', r"\1about:srcdoc#", self.render("html").decode())
        return _FRAME.format(title=html.escape(self["title"]), page=html.escape(page))

    def _run(self, *flags: str) -> Result:
        return run([self._command, *flags, *self._arguments], self._folder)

    def _write(self, *flags: str) -> bytes:
        # The program reads the files again, and a benchmark may have run again since.
        if _sources_of(self._run("--format=json")) != self._sources:
            raise InquestError("the files have changed since this report was made; make it again")
        result = self._run(*flags)
        for remark in result.remarks:
            if remark not in self._remarks:
                warnings.warn(remark, stacklevel=3)
        return result.output
