"""The bodies of a world, as arrays."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as c
from ._arrays import (
    Array,
    Booleans,
    Floats,
    Ids,
    common_shape,
    constants,
    frozen,
    number,
    put,
    truth,
)
from ._fields import Choice, Flag, InWorld, Settable, Table
from ._handles import ids_of
from ._records import grouped_listing
from ._state import BodyState
from .events import Touches
from .geometry import Geometry, geometry_of
from .shapes import Shapes

if TYPE_CHECKING:
    from .joints import Joints

BODY_TYPES = constants("SCREE_BODY_", "dynamic", "static", "kinematic")

_NEAR = 2000  # in body sizes, as in a scene file


def is_near(points: Array, body_size: float) -> Array:
    """Where floats will do. The library forgives their rounding, which far out hides real gaps."""
    return np.asarray(np.abs(points[..., 0]) + np.abs(points[..., 1]) < _NEAR * body_size)


class Bodies(InWorld, BodyState):
    """Some of a world's bodies. It is indexed as an array is, and each property is an array.

    What you read is a read-only copy. To change something, assign to the property, which
    broadcasts: `bodies[3].velocity = (0, 5)` or `bodies.positions = bodies.positions + (1, 0)`.
    """

    __slots__ = ()
    _KIND = "bodies"
    _TABLES = {
        "poses": Table(c.scree_pose, c.scree_bodies_get_poses, c.scree_bodies_set_poses),
        "precise": Table(
            c.scree_precise_pose, c.scree_bodies_get_precise_poses, c.scree_bodies_set_precise_poses
        ),
        "velocities": Table(
            c.scree_velocity, c.scree_bodies_get_velocities, c.scree_bodies_set_velocities
        ),
        "transforms": Table(c.scree_transform, c.scree_bodies_get_transforms),
        "bounds": Table(c.scree_aabb, c.scree_bodies_get_bounds),
        "states": Table(c.scree_body_state, c.scree_bodies_get_states),
        "targets": Table(c.scree_precise_pose, set=c.scree_bodies_set_precise_targets),
        "types": Table(ctypes.c_int32, set=c.scree_bodies_set_types),
        "flags": Table(ctypes.c_uint32, set=c.scree_bodies_set_flags),
        "tags": Table(ctypes.c_uint64, set=c.scree_bodies_set_tags),
        "masses": Table(c.scree_body_mass, set=c.scree_bodies_set_masses),
        "dampings": Table(c.scree_body_damping, set=c.scree_bodies_set_dampings),
        "force": Table(c.scree_push, set=c.scree_bodies_apply_forces),
        "force_at": Table(c.scree_push_at, set=c.scree_bodies_apply_forces_at),
        "impulse": Table(c.scree_push, set=c.scree_bodies_apply_impulses),
        "impulse_at": Table(c.scree_push_at, set=c.scree_bodies_apply_impulses_at),
    }

    precise_position = Settable[NDArray[np.float64]](
        "precise", "position", "The position in doubles, for bodies far from the origin."
    )
    type = Choice[Any]("states", "type", BODY_TYPES, '"dynamic", "static" or "kinematic".', "types")
    tag = Settable[Ids]("states", "tag", "An integer of yours.", "tags")
    linear_damping = Settable[Floats]("states", "damping.linear_damping", "A second.", "dampings")
    angular_damping = Settable[Floats]("states", "damping.angular_damping", "A second.", "dampings")
    gravity_scale = Settable[Floats]("states", "damping.gravity_scale", "1 at first.", "dampings")
    fixed_rotation = Flag[Booleans]("states", c.SCREE_BODY_FIXED_ROTATION, "Never turns.", "flags")
    bullet = Flag[Booleans]("states", c.SCREE_BODY_BULLET, "Stops at its first touch.", "flags")
    can_sleep = Flag[Booleans](
        "states", c.SCREE_BODY_NEVER_SLEEP, "False keeps its island awake.", "flags", inverted=True
    )
    enabled = Flag[Booleans](
        "states", c.SCREE_BODY_DISABLED, "False takes it out of play.", "flags", inverted=True
    )

    @property
    def bounds(self) -> Floats:
        """The tight box around each, as [[min x, min y], [max x, max y]]."""
        boxes = self._read("bounds")
        bounds: Floats = frozen(np.stack([boxes["min"], boxes["max"]], -2))
        return bounds

    @property
    def shapes(self) -> Shapes:
        """Their shapes in one flat collection: body after body, and the oldest first."""
        with self._owner._lock:
            ids = np.empty(self._read("states")["shape_count"].sum(), np.uint64)
            self._call(c.scree_bodies_get_shapes, ids, len(ids), None)
        return Shapes(self._owner, ids)

    @property
    def joints(self) -> Joints:
        """The joints that hold any of them, each once."""
        ids = np.unique(self._joint_ids())
        joints: Joints = self._owner._handles("joints", ids)
        return joints

    @property
    def touches(self) -> Touches:
        """What they touch, body after body."""

        def fill(touches: Array, starts: Array) -> None:
            size, capacity = touches.itemsize, len(touches)
            self._call(c.scree_bodies_get_touches, touches, size, capacity, starts, None)

        return Touches(
            self._owner, *grouped_listing(self._owner, c.scree_touch, self._ids.size, fill)
        )

    def _poses_for(self, positions: Array) -> str:
        return "poses" if is_near(positions, self._owner.body_size).all() else "precise"

    def _joint_ids(self) -> Ids:
        with self._owner._lock:
            counts = self._read("states")["joint_count"].ravel()
            ids = np.zeros(counts.sum(), np.uint64)
            world, address = self._owner._open(), ids.ctypes.data
            for body, count in zip(self._ids.ravel().tolist(), counts.tolist(), strict=True):
                c.scree_body_get_joints(world, c.scree_body(body), address, count, None, None)
                address += count * ids.itemsize
        return ids

    def add_shapes(self, geometry: Geometry) -> Shapes:
        """Gives each body another shape. The two broadcast, so one body can be given many."""
        geometry = geometry_of("geometry", geometry)
        count = common_shape(bodies=self.shape, geometry=geometry._count())
        bodies, ids = np.broadcast_to(self._ids, count).copy(), np.empty(count, np.uint64)
        world, size = self._owner, ids.itemsize
        with world._lock, world._changing(), geometry._definitions(world) as some:
            shapes = np.empty(count, some.dtype)
            shapes[...] = some
            world._call(c.scree_shapes_create, bodies, size, shapes, ids.size, ids, size)
        return Shapes(world, ids)

    def remove(self) -> None:
        """Destroys them, with their shapes and joints."""
        self._destroy(c.scree_bodies_destroy)

    def wake(self) -> None:
        """Wakes them, and all that sleep in their islands."""
        self._call(c.scree_bodies_wake)

    def move_to(
        self,
        position: ArrayLike | None = None,
        angle: ArrayLike | None = None,
        dt: float | None = None,
    ) -> None:
        """Gives them the velocity that takes them to a pose in `dt`, by default the world's.

        This is how to move a kinematic body so that it pushes and carries. The velocity lasts.
        """
        with self._owner._lock:
            poses = self._read("precise")
            for name, value in ("position", position), ("angle", angle):
                if value is not None:
                    put(poses, name, name, value)
            self._write("targets", poses, number("dt", self._owner.dt if dt is None else dt))

    def ignore(self, others: Bodies, *, until_parted: bool = False) -> None:
        """Lets each pass through its counterpart in `others`: for good, or until the two part."""
        brief = truth("until_parted", until_parted)
        self._pair(others, c.SCREE_PAIR_IGNORE_UNTIL_PARTED if brief else c.SCREE_PAIR_IGNORE)

    def stop_ignoring(self, others: Bodies) -> None:
        """Undoes `ignore`."""
        self._pair(others, c.SCREE_PAIR_COLLIDE)

    def ignores(self, others: Bodies) -> Booleans:
        """Whether each ignores its counterpart in `others`."""
        modes = self._pair(others, c.SCREE_PAIR_COLLIDE, c.scree_pairs_get_modes)
        ignored: Booleans = frozen(np.asarray(modes != c.SCREE_PAIR_COLLIDE))
        return ignored

    def _pair(
        self, others: Bodies, mode: int, function: Callable[..., int] = c.scree_pairs_set_modes
    ) -> Array:
        ids = ids_of("others", others, self._owner, "bodies")
        count = common_shape(bodies=self.shape, others=ids.shape)
        a, b = (np.broadcast_to(side, count).copy() for side in (self._ids, ids))
        modes = np.full(count, mode, np.int32)
        self._owner._call(function, a, a.itemsize, b, b.itemsize, a.size, modes, modes.itemsize)
        return modes
