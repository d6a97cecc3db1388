"""What keeps a native object safe from threads, signal handlers, `close` and `fork`."""

from __future__ import annotations

import math
import os
import threading
import time
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

from ._arrays import integer, number
from .errors import ClosedError, addresses, check

_Self = TypeVar("_Self", bound="Native")

_TURN = 0.02  # seconds for which a run of steps may keep other threads waiting


class _Pointer:
    """Frees its object with its last reference.

    Every call holds one, so a signal handler that closes the object cannot free it under a call.
    """

    _process = 0  # in case Ctrl-C cuts `__init__` short

    def __init__(self, address: int | None, destroy: Callable[[Any], None]) -> None:
        self._as_parameter_ = address
        self._destroy = destroy
        self._process = os.getpid()

    def __del__(self, process: Callable[[], int] = os.getpid) -> None:
        # A fork may have copied the object in the middle of another thread's call.
        if process() == self._process:
            self._destroy(self._as_parameter_)


class Native:
    """An object of the C library. Calls on it take turns, and release the GIL."""

    __slots__ = ("__weakref__", "_fate", "_lock", "_pointer")

    def __init__(self, address: int | None, destroy: Callable[[Any], None]) -> None:
        self._pointer: _Pointer | None = _Pointer(address, destroy)
        self._lock = threading.RLock()
        self._fate = "is closed"
        _living[id(self)] = self

    def close(self) -> None:
        """Frees its memory now. Any later use raises `ClosedError`."""
        with self._lock:
            self._pointer = None

    @property
    def closed(self) -> bool:
        """Whether it has been closed."""
        return self._pointer is None

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> _Pointer:
        pointer = self._pointer
        if pointer is None:
            raise ClosedError(f"the {type(self).__name__} {self._fate}")
        return pointer

    def _call(self, function: Callable[..., int], *arguments: object) -> None:
        """Calls a function that takes the object first and an error last."""
        with self._lock:
            check(function, self._open(), *arguments)

    def _ask(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Calls a function that takes the object first and cannot fail."""
        with self._lock:
            return function(self._open(), *addresses(arguments))

    def _advance(self, step: Callable[..., int], dt: object, steps: object) -> None:
        """Takes the steps one by one, so that signals and other threads are served between them."""
        seconds, count = number("dt", dt), integer("steps", steps, high=math.inf)
        self._open()
        began = time.monotonic()
        for _ in range(count):
            self._call(step, seconds)
            if count > 1 and time.monotonic() - began > _TURN and threading.active_count() > 1:
                time.sleep(1e-4)  # or this thread would take the lock again before a waiter woke
                began = time.monotonic()


_living: weakref.WeakValueDictionary[int, Native] = weakref.WeakValueDictionary()


def _abandon_busy_objects() -> None:
    """A fork leaves the other threads behind, so their calls will never finish."""
    for native in list(_living.values()):
        if native._lock.acquire(blocking=False):
            native._lock.release()
        else:
            native._lock = threading.RLock()
            native._pointer = None
            native._fate = "was in use on another thread when this process was forked"


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_busy_objects)
