"""What happened in the last step, and what touches what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Booleans, Floats, Ids, constants, frozen
from ._records import Column, Records

if TYPE_CHECKING:
    from .bodies import Bodies
    from .joints import Joints
    from .shapes import Shapes

Counts = NDArray[np.uint32]
Indices = NDArray[np.intp]

_TYPES = constants("SCREE_EVENT_", "begin", "end", "enter", "leave", "slept", "woke", "lost")


class _Pairs(Records):
    """Records of two shapes. Events keep the tags, since what they name may be gone."""

    __slots__ = ()
    body_a: Column[Bodies] = Column("a.body", "The first body.", "bodies")
    body_b: Column[Bodies] = Column("b.body", "The second body.", "bodies")
    shape_a: Column[Shapes] = Column("a.shape", "The first shape.", "shapes")
    shape_b: Column[Shapes] = Column("b.shape", "The second shape.", "shapes")
    body_tag_a = Column[Ids]("a.body_tag", "The tag of the first body.")
    body_tag_b = Column[Ids]("b.body_tag", "The tag of the second body.")
    shape_tag_a = Column[Ids]("a.shape_tag", "The tag of the first shape.")
    shape_tag_b = Column[Ids]("b.shape_tag", "The tag of the second shape.")


class ContactEvents(_Pairs):
    """Two shapes, either of which has `contact_events`, began or ceased to touch."""

    __slots__ = ()
    type = Column[Any]("type", 'Either "begin" or "end".', _TYPES)


class HitEvents(_Pairs):
    """Two shapes, either of which has `hit_events`, met faster than the world's `hit_speed`."""

    __slots__ = ()
    point = Column[Floats]("point", "In the world.")
    normal = Column[Floats]("normal", "Unit, from a to b.")
    speed = Column[Floats]("speed", "Of approach along the normal, before the hit.")
    impulse = Column[Floats]("impulse", "Along the normal over the step, with the bounce.")


class SensorEvents(Records):
    """A solid shape of a dynamic or kinematic body entered a sensor, or left it."""

    __slots__ = ()
    type = Column[Any]("type", 'Either "enter" or "leave".', _TYPES)
    sensor: Column[Shapes] = Column("sensor.shape", "The sensor.", "shapes")
    body: Column[Bodies] = Column("visitor.body", "The visitor's body.", "bodies")
    shape: Column[Shapes] = Column("visitor.shape", "The visitor's shape.", "shapes")
    sensor_tag = Column[Ids]("sensor.shape_tag", "The tag of the sensor.")
    body_tag = Column[Ids]("visitor.body_tag", "The tag of the visitor's body.")
    shape_tag = Column[Ids]("visitor.shape_tag", "The tag of the visitor's shape.")


class BodyEvents(Records):
    """A body was lost, or, in a world with `sleep_events`, fell asleep or woke."""

    __slots__ = ()
    type = Column[Any]("type", 'One of "slept", "woke" and "lost".', _TYPES)
    body: Column[Bodies] = Column("body", "The body.", "bodies")
    tag = Column[Ids]("tag", "Its tag.")


class JointEvents(Records):
    """A joint broke, and so was destroyed."""

    __slots__ = ()
    joint: Column[Joints] = Column("joint", "The joint, which is gone.", "joints")
    body_a: Column[Bodies] = Column("body_a", "Null for the fixed world.", "bodies")
    body_b: Column[Bodies] = Column("body_b", "The other body.", "bodies")
    tag = Column[Ids]("tag", "The joint's tag.")
    force = Column[Floats]("force", "On b, as it broke.")
    torque = Column[Floats]("torque", "On b, as it broke.")


class _Manifolds(Records):
    """Where two convex pieces touch, or nearly. Each has one point or two."""

    __slots__ = ()
    normal = Column[Floats]("normal", "Unit, from the first body to the second.")
    points = Column[Floats]("points", "Two each, in the world; a single point is given twice.")
    point_count = Column[Counts]("point_count", "1 or 2.")
    separations = Column[Floats]("gaps", "At each point; negative in overlap.")
    normal_forces = Column[Floats]("normal_forces", "At each point; 0 for a repeated one.")
    friction_force = Column[Floats]("friction_force", "Along (-normal.y, normal.x).")
    touching = Column[Booleans]("touching", "False if they are only near.", bool)

    @property
    def force(self) -> Floats:
        """The whole force on the second body, as the last step ended. It leaves out an impact."""
        x, y = np.moveaxis(self.normal, -1, 0)
        pressing, friction = self.normal_forces.sum(-1), self.friction_force
        parts = pressing * x - friction * y, pressing * y + friction * x
        force: Floats = frozen(np.stack(parts, -1))
        return force


class Contacts(_Pairs, _Manifolds):
    """Touches, each given once for its two bodies, of which a is dynamic."""

    __slots__ = ()
    awake = Column[Booleans]("awake", "False in a sleeping island.", bool)


class BatchContacts(Contacts):
    """The contacts of a batch, copy after copy. Their collections are bare `Handles`."""

    __slots__ = ()
    copy = Column[Indices]("", "The copy that it is in.")


class Touches(_Manifolds):
    """The touches of some bodies. The first body is the one that was asked about."""

    __slots__ = ()
    index = Column[Indices]("", "Where that body is in the flattened collection.")
    shape: Column[Shapes] = Column("shape", "Its own shape.", "shapes")
    other_body: Column[Bodies] = Column("other.body", "The second body.", "bodies")
    other_shape: Column[Shapes] = Column("other.shape", "The second shape.", "shapes")
    impulse = Column[Floats]("impulse", "The sum of the normal forces, times the step's length.")


class IgnoredPairs(Records):
    """Pairs of bodies that pass through each other."""

    __slots__ = ()
    body_a: Column[Bodies] = Column("a", "The first body.", "bodies")
    body_b: Column[Bodies] = Column("b", "The second body.", "bodies")
    mode = Column[Any](
        "mode",
        'Either "ignore" or "ignore_until_parted".',
        constants("SCREE_PAIR_", "ignore", "ignore_until_parted"),
    )
