"""Adding bodies and joints to a world, with one call to C for any number of them."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import (
    Array,
    Struct,
    booleans,
    choices,
    common_shape,
    defaults,
    floats,
    layout,
    put,
    row_addresses,
    truth,
)
from ._assembly import converted, definitions
from ._handles import Kind, Owner, ids_of
from ._records import listing
from ._settings import Configured
from .bodies import BODY_TYPES, Bodies, is_near
from .errors import Error
from .geometry import Geometry, geometry_of
from .joints import JOINT_TYPES, Joints, Motion, motion_fields
from .shapes import Shapes

_COLLECTIONS = {"bodies": Bodies, "shapes": Shapes, "joints": Joints}
_USERS = {
    "axis": ("prismatic", "wheel"),
    "linear": ("prismatic", "distance", "weld", "wheel", "target"),
    "angular": ("revolute", "weld", "wheel", "target"),
}


class Populated(Configured):
    """The part of a world that makes and lists its bodies, shapes and joints."""

    __slots__ = ("_lineage", "_listed")
    _lineage: bytes
    _listed: dict[Kind, Array]

    @property
    def bodies(self) -> Bodies:
        """Every body, in the order of creation."""
        return Bodies(self, self._ids("bodies"))

    @property
    def shapes(self) -> Shapes:
        """Every shape, body after body."""
        return Shapes(self, self._ids("shapes"))

    @property
    def joints(self) -> Joints:
        """Every joint, in the order of creation."""
        return Joints(self, self._ids("joints"))

    def add_bodies(
        self,
        *shapes: Geometry,
        position: ArrayLike = (0, 0),
        angle: ArrayLike = 0,
        velocity: ArrayLike = (0, 0),
        angular_velocity: ArrayLike = 0,
        type: ArrayLike = "dynamic",
        linear_damping: ArrayLike = 0,
        angular_damping: ArrayLike = 0,
        gravity_scale: ArrayLike = 1,
        fixed_rotation: ArrayLike = False,
        bullet: ArrayLike = False,
        can_sleep: ArrayLike = True,
        enabled: ArrayLike = True,
        tag: ArrayLike = 0,
    ) -> Bodies:
        """Makes bodies, each of which has all the shapes. The keywords are those of `Bodies`.

        Every number, here and in the shapes, broadcasts with the others. The result has their
        common shape: positions of shape (1000, 2) make 1,000 bodies, and (x, y) makes one.
        """
        parts = [geometry_of(f"shapes[{i}]", shape) for i, shape in enumerate(shapes)]
        point = floats("position", position, (2,), dtype=float)
        fields = converted(
            c.scree_body_def,
            angle=angle,
            velocity=velocity,
            angular_velocity=angular_velocity,
            linear_damping=linear_damping,
            angular_damping=angular_damping,
            gravity_scale=gravity_scale,
            tag=tag,
        )
        fields["position"], offset = self._split(point)
        fields["type"] = choices("type", type, BODY_TYPES)
        flags = {
            "fixed_rotation": booleans("fixed_rotation", fixed_rotation)
            * c.SCREE_BODY_FIXED_ROTATION,
            "bullet": booleans("bullet", bullet) * c.SCREE_BODY_BULLET,
            "can_sleep": ~booleans("can_sleep", can_sleep) * c.SCREE_BODY_NEVER_SLEEP,
            "enabled": ~booleans("enabled", enabled) * c.SCREE_BODY_DISABLED,
        }
        counts = {f"shapes[{i}]": part._count() for i, part in enumerate(parts)}
        counts.update({name: bits.shape for name, bits in flags.items()})
        defs = definitions(c.scree_body_def, fields, counts)
        defs["flags"], defs["offset"] = sum(flags.values()), offset

        kinds = common_shape(**{name: counts[name] for name in counts if name not in flags})
        rows = np.empty((*kinds, len(parts)), layout(c.scree_shape_def))
        defs["shapes"], defs["shape_count"] = row_addresses(rows, kinds), len(parts)
        with self._lock, self._changing(), ExitStack() as geometries:
            for i, part in enumerate(parts):
                rows[..., i] = geometries.enter_context(part._definitions(self))
            ids = self._create(c.scree_bodies_create, defs)
        return Bodies(self, ids)

    def add_joints(
        self,
        type: str,
        body_a: Bodies | None,
        body_b: Bodies,
        *,
        anchor: ArrayLike | None = None,
        anchor_a: ArrayLike | None = None,
        anchor_b: ArrayLike | None = None,
        axis: ArrayLike | None = None,
        linear: Motion | None = None,
        angular: Motion | None = None,
        collide: ArrayLike = False,
        break_force: ArrayLike = np.inf,
        break_torque: ArrayLike = np.inf,
        tag: ArrayLike = 0,
        local: bool = False,
    ) -> Joints:
        """Joins each of `body_b` to its counterpart in `body_a`, or to the fixed world for None.

        `type` is "revolute", "prismatic", "distance", "weld", "wheel" or "target". The rest
        broadcast together. `anchor` gives both anchors. Without one, the anchors are at the origin
        of b, except that a distance joint starts from the origin of a.

        The anchors and the axis are in world coordinates, and the angle is 0 as the bodies now
        stand. With `local` they are in their bodies' coordinates, and it is 0 when those line up.
        """
        if not isinstance(type, str):
            raise Error(f"type is {reprlib.repr(type)}; it must be a string, such as 'revolute'")
        fields = converted(
            c.scree_joint_def, True, break_force=break_force, break_torque=break_torque, tag=tag
        )
        fields["type"] = choices("type", type, JOINT_TYPES)
        a = fields["body_a"] = ids_of("body_a", body_a, self, "bodies", optional=True)
        b = fields["body_b"] = ids_of("body_b", body_b, self, "bodies")
        for name, value in ("axis", axis), ("linear", linear), ("angular", angular):
            if value is not None and type not in _USERS[name]:
                raise Error(f"{name} is not for a {type} joint")
        if axis is not None:
            fields["axis"] = floats("axis", axis, (2,))
        for name, motion in ("linear", linear), ("angular", angular):
            fields |= {} if motion is None else motion_fields(name, motion)
        collides, local = booleans("collide", collide), truth("local", local)
        if anchor is not None:
            if anchor_a is not None or anchor_b is not None:
                raise Error("anchor gives both anchors; leave out anchor_a and anchor_b")
            anchor_a = anchor_b = floats("anchor", anchor, (2,), dtype=float)

        with self._lock:
            if anchor_b is None:
                anchor_b = (0, 0) if local else Bodies(self, b).precise_position
            if anchor_a is None and not local:
                from_a = type == "distance" and a.all()
                anchor_a = Bodies(self, a).precise_position if from_a else anchor_b
            start = floats("anchor_a", 0 if anchor_a is None else anchor_a, (2,), dtype=float)
            end = floats("anchor_b", anchor_b, (2,), dtype=float)
            vector, offset = (start, np.zeros(2)) if local else self._split(start)
            fields["anchor_a"] = floats("anchor_a", vector)
            counts = {"anchor_b": end.shape[:-1], "collide": collides.shape}
            defs = definitions(c.scree_joint_def, fields, counts)
            put(defs, "anchor_b", "anchor_b", end - offset)
            defs["offset"] = offset
            defs["flags"] = collides * c.SCREE_JOINT_COLLIDE | (not local) * c.SCREE_JOINT_IN_WORLD
            return Joints(self, self._create(c.scree_joints_create, defs))

    def _split(self, points: Array) -> tuple[Array, Array]:
        """Points as floats and the offsets that make them exact, as a scene file has them."""
        rounded = np.where(is_near(points, self.body_size)[..., None], points, 0)
        rounded = rounded.astype(np.float32)
        return rounded, points - rounded

    def _create(self, create: Any, defs: Array) -> Array:
        ids = np.empty(defs.shape, np.uint64)
        self._call(create, defs, ids.size, ids, ids.itemsize)
        self._outdate_ids()
        return ids

    def _outdate_ids(self) -> None:
        """Makes later ids greater than all so far, by destroying a newest body and joint.

        The order of creation is then that of the ids, and so is kept by any snapshot.
        """
        body, joint = defaults(c.scree_body_def), defaults(c.scree_joint_def)
        body["flags"] = c.SCREE_BODY_DISABLED
        self._call(c.scree_bodies_create, body, 1, joint["body_b"], 0)
        try:
            self._call(c.scree_joints_create, joint, 1, None, 0)
        finally:
            self._call(c.scree_bodies_destroy, joint["body_b"], 0, 1)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Surrounds, inside the lock, whatever may make or destroy a body or a shape."""
        self._listed.clear()
        try:
            yield
        finally:
            self._listed.clear()

    def _ids(self, kind: Kind) -> Array:
        with self._lock:
            self._open()
            if kind == "joints":  # a step may break some
                return self._sorted(c.scree_world_get_joints, c.scree_joint)
            ids = self._listed.get(kind)
            if ids is None:
                ids = self._listed[kind] = (
                    self._sorted(c.scree_world_get_bodies, c.scree_body)
                    if kind == "bodies"
                    else self.bodies.shapes._ids
                )
            return ids

    def _sorted(self, list_all: Any, handle: Struct) -> Array:
        return np.sort(listing(self, list_all, handle), kind="stable")  # quick if nearly sorted

    def _handles(self, kind: Kind, ids: Array) -> Any:
        return _COLLECTIONS[kind](self, ids)

    def _borrows(self, other: Owner) -> bool:
        return False
