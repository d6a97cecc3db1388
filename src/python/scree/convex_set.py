"""Many pairs of convex shapes at once, with no world."""

from __future__ import annotations

import ctypes

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as c
from ._arrays import (
    Array,
    Booleans,
    Floats,
    common_shape,
    defaults,
    floats,
    integers,
    layout,
    require,
    rotations,
)
from ._assembly import assembled
from ._guard import Native
from ._paths import as_complex
from ._records import Column, Records
from .errors import Error, check
from .geometry import Geometry, geometry_of


class Collisions(Records):
    """How each pair overlaps. All is zero for a pair that is apart, or only touches."""

    __slots__ = ()
    colliding = Column[Booleans]("point_count", "Whether the two overlap.", bool)
    depth = Column[Floats]("depth", "How far they overlap.")
    normal = Column[Floats]("normal", "Unit, from a to b.")
    mtv = Column[Floats]("mtv", "The shortest move that takes b clear of a.")
    point_count = Column[NDArray[np.uint32]]("point_count", "How many of `points` there are.")
    points = Column[Floats]("points", "Up to two contact points, midway through the overlap.")
    point_depths = Column[Floats]("point_depths", "The depth at each.")

    def __bool__(self) -> bool:
        return bool(self.colliding.any())


def transforms(position: object, angle: object, suffix: str = "") -> Array:
    """An array of `scree_transform`. The suffix completes the arguments' names."""
    fields = {
        "position" + suffix: ("position", floats("position" + suffix, position, (2,))),
        "angle" + suffix: ("rotation", rotations("angle" + suffix, angle)),
    }
    return assembled(layout(c.scree_transform), fields)


class ConvexSet(Native):
    """Convex shapes of up to eight corners, laid out once for tests of many pairs.

    The shapes are numbered in order, and one that has arrays of sizes counts as that many.
    """

    __slots__ = ("_pieces",)

    def __init__(self, *shapes: Geometry) -> None:
        parts = [geometry_of(f"shapes[{i}]", s)._convex().ravel() for i, s in enumerate(shapes)]
        none = np.empty(0, layout(c.scree_convex))
        self.__setstate__({"pieces": np.concatenate([none, *parts])})

    def bounds(
        self, position: ArrayLike, angle: ArrayLike = 0, shape: ArrayLike | None = None
    ) -> NDArray[np.float64]:
        """The tight box of each object, as (min, max), for a `BroadPhase`. See `collide`."""
        at, numbers = self._objects(position, angle, shape)
        counts, corners = self._pieces["count"], as_complex(self._pieces["vertices"]).T
        corners = corners[: counts.max(initial=1)]
        corners = np.where(np.arange(len(corners))[:, None] < counts, corners, corners[0])
        turned = corners.take(numbers, 1) * as_complex(at["rotation"])
        radius = self._pieces["radius"].take(numbers)
        boxes = np.empty((len(at), 2, 2))
        for axis, along in enumerate([turned.real, turned.imag]):
            boxes[:, 0, axis] = at["position"][:, axis] + along.min(0) - radius
            boxes[:, 1, axis] = at["position"][:, axis] + along.max(0) + radius
        return boxes

    def collide(
        self,
        pairs: ArrayLike,
        position: ArrayLike,
        angle: ArrayLike = 0,
        shape: ArrayLike | None = None,
    ) -> Collisions:
        """Tests pairs of objects, given by their indices as from `BroadPhase.find_pairs`.

        Each object has a position, an angle, and the number of its `shape`. By default object i has
        shape i, or the only one.
        """
        indices = np.array(integers("pairs", pairs, np.uint32), order="C")
        if indices.shape == (0,):
            indices = indices.reshape(0, 2)
        if indices.shape[-1:] != (2,):
            raise Error(f"pairs has shape {indices.shape}; it must have shape (..., 2)")
        return self._collide(indices, *self._objects(position, angle, shape))

    def _objects(self, position: object, angle: object, shape: object) -> tuple[Array, Array]:
        at = transforms(position, angle)
        numbers = integers("shape", np.arange(len(self)) if shape is None else shape, np.uint32)
        require("shape", numbers, numbers < len(self), f"less than {len(self)}")
        count = common_shape(position=at.shape, shape=numbers.shape) or (1,)
        if len(count) > 1:
            raise Error(f"the objects have shape {count}; they must be a flat list")
        return np.broadcast_to(at, count).copy(), np.broadcast_to(numbers, count).copy()

    def _collide(self, pairs: Array, at: Array, numbers: Array) -> Collisions:
        batch = defaults(c.scree_pair_batch_def)
        batch["transforms"], batch["object_count"] = at.ctypes.data, len(at)
        batch["shapes"] = numbers.ctypes.data
        batch["pairs"], batch["pair_count"] = pairs.ctypes.data, pairs.size // 2
        collisions = np.empty(pairs.shape[:-1], layout(c.scree_collision))
        # A set never changes, so threads need not take turns.
        check(c.scree_convex_set_collide, self._open(), batch, collisions, collisions.itemsize)
        return Collisions(None, collisions)

    def __len__(self) -> int:
        return len(self._pieces)

    def __getstate__(self) -> dict[str, Array]:
        self._open()
        return {"pieces": self._pieces}

    def __setstate__(self, state: dict[str, Array]) -> None:
        self._pieces = state["pieces"]
        definition, address = defaults(c.scree_convex_set_def), ctypes.c_void_p()
        definition["shapes"], definition["count"] = self._pieces.ctypes.data, len(self._pieces)
        check(c.scree_convex_set_create, definition, ctypes.byref(address))
        super().__init__(address.value, c.scree_convex_set_destroy)

    def __repr__(self) -> str:
        return f"<scree.ConvexSet of {len(self)} shapes>"
