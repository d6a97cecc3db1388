"""Outlines with no world: convex pieces, mass properties, convexity and hulls."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import Array, Floats, defaults, frozen, layout
from .errors import Error, check
from .geometry import Polygon


@dataclass(frozen=True, eq=False)
class Decomposition:
    """An outline's convex pieces, with its area and centroid.

    Each piece has 3 to 8 of the outline's points, anticlockwise. `inertia` is about the centroid,
    at a density of 1.
    """

    pieces: tuple[Floats, ...]
    area: float
    centroid: Floats
    inertia: float

    def __repr__(self) -> str:
        return f"<scree.Decomposition of {len(self.pieces)} pieces, with area {self.area:g}>"


class _Outline:
    """Rings that have been checked, and that stay alive while C reads them."""

    def __init__(self, points: ArrayLike, holes: Sequence[ArrayLike] = (), fewest: int = 3) -> None:
        polygon = Polygon(points, holes)
        self.points, self.holes = np.asarray(polygon._points), polygon._holes
        if self.points.ndim != 2:
            raise Error(f"points has shape {self.points.shape}; it must have shape (points, 2)")
        if len(self.points) < fewest:
            raise Error(f"points has {len(self.points)} rows; it must have at least {fewest}")

    def call(self, function: Callable[..., int], *arguments: object) -> None:
        rings = np.array([(h.ctypes.data, len(h)) for h in self.holes], layout(c.scree_ring))
        outline = defaults(c.scree_outline_def)
        outline["points"], outline["point_count"] = self.points.ctypes.data, len(self.points)
        outline["holes"], outline["hole_count"] = rings.ctypes.data, len(rings)
        check(function, outline, *arguments)


def decompose(points: ArrayLike, holes: Sequence[ArrayLike] = ()) -> Decomposition:
    """Cuts an outline into convex pieces that do not overlap, as a world does with a `Polygon`.

    Rings run either way round, and may touch but not cross. Points are rounded to float32, so
    subtract a nearby origin from a map's coordinates first.
    """
    outline = _Outline(points, holes)
    most = 2 * sum(map(len, [outline.points, *outline.holes]))
    pieces, info = (
        np.empty(most, layout(c.scree_convex)),
        np.empty((), layout(c.scree_outline_info)),
    )
    outline.call(c.scree_outline_decompose, pieces, most, info, info.itemsize)
    pieces = pieces[: int(info["piece_count"])]
    vertices: Array = frozen(pieces["vertices"].copy())
    return Decomposition(
        tuple(vertices[i, :count] for i, count in enumerate(pieces["count"].tolist())),
        float(info["area"]),
        frozen(info["centroid"]),
        float(info["inertia"]),
    )


def is_convex(points: ArrayLike) -> bool:
    """Whether a ring is a convex polygon with some area. The test is exact in float32."""
    answer = ctypes.c_uint32()
    _Outline(points).call(c.scree_outline_is_convex, ctypes.byref(answer))
    return bool(answer.value)


def convex_hull(points: ArrayLike) -> Floats:
    """The corners of a cloud's hull, anticlockwise from the leftmost; two if it is a line."""
    cloud, count = _Outline(points, fewest=1), ctypes.c_uint32()
    corners = np.empty_like(cloud.points)
    cloud.call(c.scree_outline_hull, corners, len(corners), ctypes.byref(count))
    return corners[: count.value].copy()
