"""The package's exceptions, and the call that turns the library's refusals into them."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from . import _native as c


class Error(ValueError):
    """Bad input, which the message names. The call that raised it has changed nothing."""


class StaleError(Error):
    """A body, shape or joint is gone."""


class ClosedError(Error):
    """The world, batch or other native object has been closed."""


class LimitError(Error):
    """A stated limit on a count would be passed."""


class UnsupportedError(Error):
    """This CPU or this build cannot do what was asked."""


class SelectionError(Error, IndexError):
    """An index, a slice or a mask does not fit what it selects from."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    c.SCREE_STALE_HANDLE: StaleError,
    c.SCREE_NO_MEMORY: MemoryError,
    c.SCREE_LIMIT: LimitError,
    c.SCREE_UNSUPPORTED: UnsupportedError,
}

# C names a field of an array of structs, where Python has an array for each field.
_DEFINITION = re.compile(r"^defs\[(\d+)\]\.((?:shapes\[\d+\]\.|linear\.|angular\.)?[a-z_]+)")


def addresses(arguments: Iterable[object]) -> list[Any]:
    """The arguments, with each array's address in its place. The caller keeps the arrays alive."""
    return [a.ctypes.data if isinstance(a, np.ndarray) else a for a in arguments]


def check(function: Callable[..., int], *arguments: object) -> None:
    """Calls a C function that ends with a `scree_error`, and raises if it fails."""
    error = c.scree_error()
    if status := function(*addresses(arguments), ctypes.byref(error)):
        message = _DEFINITION.sub(r"\2[\1]", error.message.decode(errors="replace"))
        raise _EXCEPTIONS.get(status, Error)(message.removeprefix("def."))
