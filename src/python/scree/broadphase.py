"""The broad phase alone, with no world: boxes in, overlapping pairs out."""

from __future__ import annotations

import ctypes
import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as c
from ._arrays import (
    Array,
    assign,
    booleans,
    choices,
    defaults,
    floats,
    known,
    layout,
    listed_names,
    put,
    single,
    truth,
)
from ._guard import Native
from .errors import Error, check

_NUMBERS = ("quadtree_capacity", "grid_cell_size", "threads", "max_pairs")


def _boxes(value: object) -> Array:
    """Rows of (min x, min y, max x, max y), as precise as they were given."""
    rounded = floats("boxes", value)
    if rounded.shape[1:] not in ((4,), (2, 2)) and rounded.shape != (0,):
        raise Error(f"boxes has shape {rounded.shape}; it must have shape (n, 4) or (n, 2, 2)")
    boxes = np.asarray(value).reshape(-1, 4)
    inverted = (boxes[:, 0] > boxes[:, 2]) | (boxes[:, 1] > boxes[:, 3])
    if inverted.any():
        i = int(inverted.argmax())
        raise Error(f"boxes[{i}] is {boxes[i].tolist()}; its min must not be above its max")
    return boxes


def _confirmed(pairs: Array, boxes: Array) -> Array:
    """Rounding to float32 never parts two boxes, but can join two that nearly touch."""
    a, b = boxes.take(pairs[:, 0], 0), boxes.take(pairs[:, 1], 0)
    apart = (a[:, 0] > b[:, 2]) | (b[:, 0] > a[:, 2]) | (a[:, 1] > b[:, 3]) | (b[:, 1] > a[:, 3])
    return pairs[~apart] if apart.any() else pairs


class BroadPhase(Native):
    """Finds the boxes that overlap, frame after frame. Keep one, as it reuses its memory.

    `strategy` is "hybrid", "sweep", "quadtree", "grid" or "brute"; all give the same pairs. The
    keywords are `threads`, `quadtree_capacity`, `grid_cell_size` and `max_pairs`.
    """

    __slots__ = ("_settings",)

    def __init__(self, strategy: str = "hybrid", *, isa: str = "auto", **keywords: float) -> None:
        known("a keyword of a broad phase", keywords, _NUMBERS)
        definition = defaults(c.scree_broadphase_def)
        for key, value, name_of in [
            ("strategy", strategy, c.scree_strategy_name),
            ("isa", isa, c.scree_isa_name),
        ]:
            definition[key] = single(key, choices(key, value, listed_names(name_of)))
        for key, amount in keywords.items():
            put(definition, key, key, amount)
        address = ctypes.c_void_p()
        check(c.scree_broadphase_create, definition, ctypes.byref(address))
        super().__init__(address.value, c.scree_broadphase_destroy)
        self._settings: dict[str, Any] = {"strategy": strategy, "isa": isa, **keywords}

    def find_pairs(
        self,
        boxes: ArrayLike,
        *,
        static: ArrayLike | None = None,
        category: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        same_static: bool = False,
    ) -> NDArray[np.intp]:
        """The indices (a, b) of all boxes that overlap or touch, with a < b, in sorted order.

        `boxes` has rows of (min x, min y, max x, max y), or of (min, max). The pairs are exact in
        their precision, and float32 is fastest. Two `static` boxes make no pair, nor do two unless
        each one's `category` has a bit in the other's `mask`.

        `same_static` promises that the static boxes, with their filters, are those of the last
        call. "hybrid" and "quadtree" then skip them.
        """
        exact = _boxes(boxes)
        # Always a copy: C checks the boxes once, and another thread may be writing to the caller's.
        rounded = np.array(exact, np.float32, order="C")
        frame = defaults(c.scree_frame_def)
        frame["count"], frame["boxes"] = len(rounded), rounded.ctypes.data
        if truth("same_static", same_static):
            frame["flags"] = c.SCREE_FRAME_SAME_STATIC

        if static is not None:
            is_static = np.empty(len(rounded), bool)
            assign(is_static, "static", booleans("static", static))
            frame["is_static"] = is_static.ctypes.data
        if category is not None or mask is not None:
            filters = np.empty(len(rounded), layout(c.scree_filter))
            shape = defaults(c.scree_shape_def)
            for key, bits in {"category": category, "mask": mask}.items():
                put(filters, key, key, shape[key] if bits is None else bits)
            frame["filters"] = filters.ctypes.data

        pairs = self._search(frame)
        return pairs if exact.dtype == np.float32 else _confirmed(pairs, exact)

    def _search(self, frame: Array) -> Array:
        results = address, count = ctypes.c_void_p(), ctypes.c_uint32()
        with self._lock:
            # The pairs are the broad phase's, so it must outlast a signal handler that closes it.
            pointer = self._open()
            check(c.scree_broadphase_find_pairs, pointer, frame, *map(ctypes.byref, results))
            pairs = np.empty((count.value, 2), np.uint32)
            ctypes.memmove(pairs.ctypes.data, address, pairs.nbytes)
        return pairs.astype(np.intp)

    @property
    def strategy(self) -> str:
        """The name of its method."""
        return str(self._settings["strategy"])

    @property
    def grid_cell(self) -> tuple[float, float]:
        """The width and height of the cells in the last search, or zeros if it used no grid."""
        cell = self._ask(c.scree_broadphase_get_grid_cell)
        return cell.x, cell.y

    @property
    def peak_memory_bytes(self) -> int:
        """The most memory that it has held."""
        return int(self._ask(c.scree_broadphase_get_peak_memory))

    def __reduce__(self) -> tuple[Any, ...]:
        self._open()
        return functools.partial(type(self), **self._settings), ()

    def __repr__(self) -> str:
        listed = ", ".join(f"{key}={value!r}" for key, value in self._settings.items())
        return f"scree.BroadPhase({listed})"
