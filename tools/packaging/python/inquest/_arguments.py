"""Turns Python's values into the program's arguments."""

import datetime
import glob
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Union

Path = Union[str, "os.PathLike[str]"]
Paths = Union[Path, Iterable[Path]]
Scalar = Union[Path, float, datetime.date]
Option = Union[None, bool, Scalar, Iterable[Scalar], Mapping[str, Union[Scalar, Iterable[Scalar]]]]


def _items(value: object) -> list[object]:
    is_one = isinstance(value, (str, bytes, os.PathLike))
    return list(value) if isinstance(value, Iterable) and not is_one else [value]


def _path_text(path: object) -> str:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise TypeError(f"expected the path of a file, not {type(path).__name__}")
    return os.path.expanduser(os.fsdecode(path))


def expand(paths: Paths) -> list[str]:
    """Expands `~` and patterns. One that matches nothing stays, for the program to name."""
    names: list[str] = []
    for name in map(_path_text, _items(paths)):
        matches = [] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True))
        names += matches or [name]
    return names


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()
    return _path_text(value) if isinstance(value, os.PathLike) else str(value)


def _flags_of(name: str, value: object) -> Iterator[str]:
    if value is True:
        yield f"--{name}"
    elif value is False and name == "attach":
        yield "--no-attach"
    elif isinstance(value, Mapping):
        for key, items in value.items():
            yield from (f"--{name}={key}={_text(item)}" for item in _items(items))
    elif value is not None and value is not False:
        yield from (f"--{name}={_text(item)}" for item in _items(value))


def flags(options: Mapping[str, object]) -> list[str]:
    """The program knows the options, and refuses those that it does not."""
    for name in ("output", "format", "help", "version"):
        if name in options:
            raise TypeError(f"there is no option {name}; a report's save() and render() write it")
    return [
        flag for name, value in options.items() for flag in _flags_of(name.replace("_", "-"), value)
    ]
