"""Snapshots on their way to and from C."""

from __future__ import annotations

import ctypes
import os
import reprlib
from collections.abc import Callable
from typing import Any

from ._guard import Native
from .errors import Error


def saved(native: Native, save: Callable[..., int], *which: object) -> bytes:
    """What `scree_world_save` or `scree_batch_save` writes."""
    size = ctypes.c_uint64()
    with native._lock:
        native._call(save, *which, None, 0, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        native._call(save, *which, buffer, size.value, ctypes.byref(size))
    return buffer.raw[: size.value]


def snapshot_bytes(snapshot: Any) -> bytes:
    """Any buffer as bytes, which no other thread can change or resize while C reads them."""
    try:
        return snapshot if isinstance(snapshot, bytes) else memoryview(snapshot).tobytes()
    except TypeError:
        raise Error(f"snapshot is {reprlib.repr(snapshot)}; it must be bytes") from None


def path_text(name: str, path: Any) -> str:
    """A file's name, which C would cut short at a null."""
    try:
        text = os.fsdecode(path)
        if b"\0" not in os.fsencode(text):
            return text
    except (TypeError, UnicodeError):
        pass
    raise Error(f"{name} is {reprlib.repr(path)}; it must be the name of a file")
