"""The shapes of a world, as arrays."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _native as c
from ._arrays import Array, Booleans, Ids
from ._fields import Flag, InWorld, Link, Settable, Table
from ._state import ShapeState

if TYPE_CHECKING:
    from .bodies import Bodies


class Shapes(InWorld, ShapeState):
    """Some of a world's shapes. It is indexed, read and assigned as `Bodies` is."""

    __slots__ = ()
    _KIND = "shapes"
    _TABLES = {
        "states": Table(c.scree_shape_state, c.scree_shapes_get_states),
        "materials": Table(c.scree_material, set=c.scree_shapes_set_materials),
        "filters": Table(c.scree_filter, set=c.scree_shapes_set_filters),
        "groups": Table(ctypes.c_int32, set=c.scree_shapes_set_groups),
        "flags": Table(ctypes.c_uint32, set=c.scree_shapes_set_flags),
        "tags": Table(ctypes.c_uint64, set=c.scree_shapes_set_tags),
    }

    body: Link[Bodies] = Link("states", "body", "The body that each is on.")
    tag = Settable[Ids]("states", "tag", "An integer of yours.", "tags")
    category = Settable[Ids]("states", "filter.category", "64 bits: what it is.", "filters")
    mask = Settable[Ids]("states", "filter.mask", "The categories that it meets.", "filters")
    group = Settable[NDArray[np.int32]](
        "states", "group", "Those that share one always collide, or never if it is < 0.", "groups"
    )
    sensor = Flag[Booleans]("states", c.SCREE_SHAPE_SENSOR, "Stops nothing, and reports.", "flags")
    one_way = Flag[Booleans]("states", c.SCREE_SHAPE_ONE_WAY, "Holds only from above.", "flags")
    contact_events = Flag[Booleans](
        "states", c.SCREE_SHAPE_CONTACT_EVENTS, "Reports when contacts begin and end.", "flags"
    )
    hit_events = Flag[Booleans]("states", c.SCREE_SHAPE_HIT_EVENTS, "Reports impacts.", "flags")

    def _read(self, table: str) -> Array:
        if table == "materials":
            return super()._read("states")["material"].copy()
        return super()._read(table)

    def remove(self) -> None:
        """Destroys them. The masses of their bodies follow."""
        self._destroy(c.scree_shapes_destroy)
