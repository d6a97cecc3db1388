"""Descriptions of shapes: an outline with a material and a filter, for any number of bodies."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import (
    Array,
    Shape,
    booleans,
    common_shape,
    constants,
    convert,
    defaults,
    floats,
    known,
    layout,
    require,
    row_addresses,
    single,
)
from ._guard import Native
from .errors import Error

_OUTLINE, _SHAPE = layout(c.scree_geometry_def), layout(c.scree_shape_def)
_PLACEMENT = ("offset", "angle", "round")
_NUMBERS = (*(layout(c.scree_material).names or ()), "category", "mask", "group", "tag")
_FLAGS = constants("SCREE_SHAPE_", "sensor", "one_way", "contact_events", "hit_events")
_MAX_CORNERS = layout(c.scree_convex)["vertices"].shape[0]


def _ring(name: str, points: object) -> Array:
    ring = np.array(floats(name, points, (2,)), order="C")
    if ring.ndim < 2:
        raise Error(f"{name} has shape {ring.shape}; it must have shape (..., points, 2)")
    return ring


class Geometry:
    """What `Circle`, `Box` and the others share. Any number may be an array, one for each body.

    Each takes these keywords, which mean what they do in a scene file:

    - its place in the body: `offset`, `angle`, `round`;
    - its material: `density`, `friction`, `static_friction`, `restitution`, `rolling_resistance`,
      `surface_speed`;
    - what it meets: `category`, `mask`, `group`, `sensor`, `one_way`;
    - what it reports: `contact_events`, `hit_events`, and a `tag` of yours.
    """

    __slots__ = ("_flags", "_holes", "_numbers", "_outline", "_points")

    def __init__(self, kind: int, sizes: dict[str, Any], keywords: dict[str, Any]) -> None:
        known("a keyword of a shape", keywords, (*_PLACEMENT, *_NUMBERS, *_FLAGS))
        sizes = {"type": kind, **sizes, **{k: keywords[k] for k in _PLACEMENT if k in keywords}}
        self._outline = {k: convert(k, v, _OUTLINE[k]).copy() for k, v in sizes.items()}
        self._numbers = {
            k: convert(k, keywords[k], _SHAPE[k]).copy() for k in _NUMBERS if k in keywords
        }
        self._flags = {k: booleans(k, keywords[k]).copy() for k in _FLAGS if k in keywords}
        self._points: Array | None = None
        self._holes: list[Array] = []

    def _outline_counts(self) -> dict[str, Shape]:
        counts = {k: v.shape[: v.ndim - _OUTLINE[k].ndim] for k, v in self._outline.items()}
        return counts if self._points is None else {**counts, "points": self._points.shape[:-2]}

    def _count(self) -> Shape:
        """The shape of the array of shapes that this describes."""
        others = {k: v.shape for k, v in {**self._numbers, **self._flags}.items()}
        return common_shape(**self._outline_counts(), **others)

    @contextmanager
    def _definitions(self, world: Native) -> Iterator[Array]:
        """Shape definitions whose geometries are in the world. Equal numbers share one."""
        outlines = defaults(c.scree_geometry_def, common_shape(**self._outline_counts()))
        for key, value in self._outline.items():
            outlines[key] = value
        if self._points is not None:
            outlines["points"] = row_addresses(self._points, self._points.shape[:-2])
            outlines["point_count"] = self._points.shape[-2]
        holes = np.array([(h.ctypes.data, len(h)) for h in self._holes], layout(c.scree_ring))
        outlines["holes"], outlines["hole_count"] = holes.ctypes.data, len(holes)

        shapes = defaults(c.scree_shape_def, self._count())
        for key, value in self._numbers.items():
            shapes[key] = value
        for key, value in self._flags.items():
            shapes["flags"] |= value * np.uint32(_FLAGS[key])

        ids = np.empty(outlines.shape, np.uint64)
        world._call(c.scree_geometries_create, outlines, ids.size, ids, ids.itemsize)
        try:
            shapes["geometry"] = ids
            yield shapes
        finally:
            world._call(c.scree_geometries_release, ids, ids.itemsize, ids.size)

    def _corners(self) -> tuple[Array, ArrayLike]:
        """The vertices of the one convex piece that this is, anticlockwise, and its radius."""
        raise Error(f"a {type(self).__name__} cannot be used here; use a convex Polygon")

    def _convex(self) -> Array:
        """An array of `scree_convex`, for queries."""
        corners, radius = self._corners()
        count = corners.shape[-2]
        if count > _MAX_CORNERS:
            raise Error(f"the shape has {count} corners; here it may have {_MAX_CORNERS} at most")
        pieces = np.zeros(common_shape(**self._outline_counts()), layout(c.scree_convex))
        angle = np.asarray(self._outline.get("angle", 0), float)[..., None]
        offset = self._outline.get("offset", np.zeros(2))[..., None, :]
        turned = (corners[..., 0] + 1j * corners[..., 1]) * np.exp(1j * angle)
        pieces["vertices"][..., :count, :] = np.stack([turned.real, turned.imag], -1) + offset
        pieces["count"] = count
        pieces["radius"] = np.add(radius, self._outline.get("round", 0))
        return pieces

    def _size(self, name: str) -> Array:
        size = self._outline[name]
        require(name, size, size > 0, "positive")
        return size

    def __repr__(self) -> str:
        given = {**self._outline, **self._numbers, **self._flags}
        if self._points is not None:
            given["points"] = self._points
        listed = (
            f"{key}={f'<array {value.shape}>' if value.size > 2 else value!s}"
            for key, value in given.items()
            if key not in ("type", "flags")
        )
        return f"scree.{type(self).__name__}({', '.join(listed)})"


class Circle(Geometry):
    """A disc. See `Geometry` for the keywords."""

    __slots__ = ()

    def __init__(self, radius: ArrayLike, **keywords: ArrayLike) -> None:
        super().__init__(c.SCREE_GEOMETRY_CIRCLE, {"radius": radius}, keywords)

    def _corners(self) -> tuple[Array, ArrayLike]:
        return np.zeros((1, 2)), self._size("radius")


class Box(Geometry):
    """A centred rectangle of these full sizes. See `Geometry` for the keywords."""

    __slots__ = ()

    def __init__(self, width: ArrayLike, height: ArrayLike, **keywords: ArrayLike) -> None:
        super().__init__(c.SCREE_GEOMETRY_BOX, {"width": width, "height": height}, keywords)

    def _corners(self) -> tuple[Array, ArrayLike]:
        self._count()
        size = np.stack(np.broadcast_arrays(self._size("width"), self._size("height")), -1)
        return size[..., None, :] / 2 * [(-1, -1), (1, -1), (1, 1), (-1, 1)], 0


class Capsule(Geometry):
    """Lies along x, with `length` between its two centres. See `Geometry` for the keywords."""

    __slots__ = ()

    def __init__(self, length: ArrayLike, radius: ArrayLike, **keywords: ArrayLike) -> None:
        super().__init__(c.SCREE_GEOMETRY_CAPSULE, {"length": length, "radius": radius}, keywords)

    def _corners(self) -> tuple[Array, ArrayLike]:
        return self._size("length")[..., None, None] * [(-0.5, 0), (0.5, 0)], self._size("radius")


class Regular(Geometry):
    """A regular polygon whose first vertex is at (radius, 0). See `Geometry` for the keywords."""

    __slots__ = ()

    def __init__(self, sides: ArrayLike, radius: ArrayLike, **keywords: ArrayLike) -> None:
        super().__init__(c.SCREE_GEOMETRY_REGULAR, {"sides": sides, "radius": radius}, keywords)

    def _corners(self) -> tuple[Array, ArrayLike]:
        sides = self._outline["sides"]
        require("sides", sides, (sides >= 3) & (sides <= _MAX_CORNERS), f"3 to {_MAX_CORNERS} here")
        turns = np.linspace(0, 2 * np.pi, single("sides", sides), endpoint=False)
        unit = np.stack([np.cos(turns), np.sin(turns)], -1)
        return self._size("radius")[..., None, None] * unit, 0


class Polygon(Geometry):
    """An outline in either winding, convex or not. See `Geometry` for the keywords.

    `points` has shape (points, 2), or (bodies, points, 2) for an outline each. `holes` is a list of
    rings, which are the same for all.
    """

    __slots__ = ()

    def __init__(
        self, points: ArrayLike, holes: Sequence[ArrayLike] = (), **keywords: ArrayLike
    ) -> None:
        super().__init__(c.SCREE_GEOMETRY_POLYGON, {}, keywords)
        self._points = _ring("points", points)
        if not isinstance(holes, Iterable):
            raise Error(f"holes is {reprlib.repr(holes)}; it must be a list of rings")
        for i, hole in enumerate(holes):
            ring = _ring(f"holes[{i}]", hole)
            if ring.ndim > 2:
                raise Error(f"holes[{i}] has shape {ring.shape}; it must have shape (points, 2)")
            self._holes.append(ring)

    def _corners(self) -> tuple[Array, ArrayLike]:
        if self._holes or self._points is None:
            raise Error("a Polygon with holes is not one convex piece")
        ring = self._points
        if ring.shape[-2] > 3 and np.array_equal(ring[..., 0, :], ring[..., -1, :]):
            ring = ring[..., :-1, :]
        x, y = np.moveaxis(ring - ring[..., :1, :].astype(float), -1, 0)
        clockwise = np.sum(x * np.roll(y, -1, -1) - y * np.roll(x, -1, -1), -1) < 0
        return np.where(clockwise[..., None, None], ring[..., ::-1, :], ring), 0


class Hull(Geometry):
    """The convex hull of a cloud of points. See `Geometry` for the keywords."""

    __slots__ = ()

    def __init__(self, points: ArrayLike, **keywords: ArrayLike) -> None:
        super().__init__(c.SCREE_GEOMETRY_HULL, {}, keywords)
        self._points = _ring("points", points)

    def _corners(self) -> tuple[Array, ArrayLike]:
        raise Error("a Hull cannot be used here; use scree.Polygon(scree.convex_hull(points))")


class Chain(Geometry):
    """A line with no mass, for terrain. See `Geometry` for the keywords.

    It is solid below if it runs from left to right. A `loop` that runs clockwise is solid inside.
    """

    __slots__ = ()

    def __init__(self, points: ArrayLike, loop: bool = False, **keywords: ArrayLike) -> None:
        flags = booleans("loop", loop) * c.SCREE_GEOMETRY_LOOP
        super().__init__(c.SCREE_GEOMETRY_CHAIN, {"flags": flags}, keywords)
        self._points = _ring("points", points)


def geometry_of(name: str, value: object) -> Geometry:
    """The value, if it describes a shape."""
    if not isinstance(value, Geometry):
        raise Error(f"{name} is {reprlib.repr(value)}; it must be a shape, such as scree.Circle(1)")
    return value
