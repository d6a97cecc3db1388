"""Tests of pairs of shapes, with no world: overlap, contact points and distance."""

from __future__ import annotations

import ctypes
import dataclasses
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as c
from ._arrays import Array, Floats, Shape, common_shape, constants, defaults, layout, row_addresses
from ._records import Column, Records
from .convex_set import Collisions, ConvexSet, transforms
from .errors import Error, check
from .geometry import Geometry, geometry_of
from .world import World

_SOURCES = constants("SCREE_AXIS_", "face_a", "face_b", "nearest")


class ClosestPoints(Records):
    """Where the shapes of each pair are nearest."""

    __slots__ = ()
    distance = Column[Floats]("distance", "0 if they touch or overlap.")
    normal = Column[Floats]("normal", "Unit, from a to b; zero if the distance is.")
    on_a = Column[Floats]("on_a", "The nearest point of a. At distance 0, one that they share.")
    on_b = Column[Floats]("on_b", "The nearest point of b.")


class SeparatingAxes(Records):
    """The axes of a separating axis test, in the order of testing."""

    __slots__ = ()
    axis = Column[Floats]("axis", "Its unit direction.")
    a = Column[Floats]("a", "The projection of a, as (min, max).")
    b = Column[Floats]("b", "The projection of b.")
    overlap = Column[Floats]("overlap", "The shortest move that parts them; negative for a gap.")
    source = Column[NDArray[np.str_]]("source", "'face_a', 'face_b' or 'nearest'.", _SOURCES)


@dataclasses.dataclass(frozen=True, eq=False)
class Explanation:
    """The whole test of one pair, as `scree collide` reports it.

    Unless both shapes are `convex`, the axes and the contact points are those of the two pieces
    that overlap most, or are nearest.
    """

    collision: Collisions
    distance: float
    convex: bool
    axes: SeparatingAxes


def collide(
    a: Geometry,
    b: Geometry,
    *,
    position_a: ArrayLike = (0, 0),
    angle_a: ArrayLike = 0,
    position_b: ArrayLike = (0, 0),
    angle_b: ArrayLike = 0,
) -> Collisions:
    """The separating axis test, for convex shapes of up to eight corners; `explain` takes any.

    The shapes' sizes, the positions and the angles broadcast together.
    """
    (count_a, count_b), at = _paired(a, b, position_a, angle_a, position_b, angle_b)
    split = math.prod(count_a)
    numbers = np.empty(at.shape, np.uint32)
    numbers[0] = np.arange(split).reshape(count_a)
    numbers[1] = np.arange(math.prod(count_b)).reshape(count_b) + split
    pairs = np.stack(list(np.arange(at.size, dtype=np.uint32).reshape(at.shape)), -1)
    with _naming_sides(split, at.size // 2), ConvexSet(a, b) as shapes:
        return shapes._collide(pairs, at.ravel(), numbers)


def closest_points(
    a: Geometry,
    b: Geometry,
    *,
    position_a: ArrayLike = (0, 0),
    angle_a: ArrayLike = 0,
    position_b: ArrayLike = (0, 0),
    angle_b: ArrayLike = 0,
) -> ClosestPoints:
    """The distance between shapes, and their nearest points. The arguments are as for `collide`."""
    _, at = _paired(a, b, position_a, angle_a, position_b, angle_b)
    closest = np.empty(at.shape[1:], layout(c.scree_closest))
    arrays = a._convex(), b._convex(), closest
    addresses = np.stack(np.broadcast_arrays(*(row_addresses(x, x.shape) for x in arrays)), -1)
    poses = (c.scree_transform * at.size).from_address(at.ctypes.data)
    with _naming_sides():
        for i, (one, other, out) in enumerate(addresses.reshape(-1, 3).tolist()):
            check(c.scree_convex_distance, one, poses[i], other, poses[closest.size + i], out)
    return ClosestPoints(None, closest)


def explain(
    a: Geometry,
    b: Geometry,
    *,
    position_a: ArrayLike = (0, 0),
    angle_a: ArrayLike = 0,
    position_b: ArrayLike = (0, 0),
    angle_b: ArrayLike = 0,
) -> Explanation:
    """Tests one pair of any shapes, concave ones too, and lists every axis."""
    pair = defaults(c.scree_pieces_def)
    pieces = {"a": _all_pieces("a", a), "b": _all_pieces("b", b)}
    for side, position, angle in ("a", position_a, angle_a), ("b", position_b, angle_b):
        at = transforms(position, angle, f"_{side}")
        if at.shape:
            raise Error(f"position_{side} and angle_{side} give {at.shape} poses; it takes one")
        pair[f"at_{side}"], pair[f"count_{side}"] = at, len(pieces[side])
        pair[side] = pieces[side].ctypes.data

    result = np.empty((), layout(c.scree_pieces_result))
    axes = np.empty(
        1 + sum(int(side["count"].sum()) for side in pieces.values()), layout(c.scree_axis)
    )
    with _naming_sides():
        check(c.scree_pieces_explain, pair, result, result.itemsize, axes, len(axes))
    return Explanation(
        Collisions(None, result["collision"]),
        float(result["distance"]),
        bool(result["convex"]),
        SeparatingAxes(None, axes[: int(result["axis_count"])]),
    )


def _paired(
    a: object, b: object, position_a: object, angle_a: object, position_b: object, angle_b: object
) -> tuple[list[Shape], Array]:
    """How many shapes a and b each describe, and their transforms, of shape (2, *pairs)."""
    sides = geometry_of("a", a), geometry_of("b", b)
    counts = [common_shape(**side._outline_counts()) for side in sides]
    at_a, at_b = transforms(position_a, angle_a, "_a"), transforms(position_b, angle_b, "_b")
    count = common_shape(a=counts[0], b=counts[1], position_a=at_a.shape, position_b=at_b.shape)
    at = np.empty((2, *count), at_a.dtype)
    at[0], at[1] = at_a, at_b
    return counts, at


def _all_pieces(name: str, value: object) -> Array:
    """The convex pieces of one shape, as a world would cut it."""
    geometry, count = geometry_of(name, value), ctypes.c_uint32()
    if geometry._count():
        raise Error(f"{name} describes {geometry._count()} shapes; it must be one")
    with World() as world, geometry._definitions(world) as shape:
        handle = c.scree_geometry(int(shape["geometry"]))
        world._call(c.scree_geometry_get_pieces, handle, None, 0, ctypes.byref(count))
        pieces = np.empty(count.value, layout(c.scree_convex))
        world._call(c.scree_geometry_get_pieces, handle, pieces, len(pieces), None)
    return pieces


@contextmanager
def _naming_sides(shapes_of_a: int = 0, pairs: int = 0) -> Iterator[None]:
    """Rewrites C's errors, which may know a and b as the two parts of one array."""

    def argument(match: re.Match[str]) -> str:
        prefix, split = ("", shapes_of_a) if match[1] == "shapes" else ("position_", pairs)
        index = int(match[2])
        return f"{prefix}a[{index}]" if index < split else f"{prefix}b[{index - split}]"

    try:
        yield
    except Error as error:
        message = re.sub(r"^(shapes|transforms)\[(\d+)\](?:\.position)?", argument, str(error))
        raise type(error)(re.sub(r"^at_([ab])\.position", r"position_\1", message)) from None
