"""Explosions: a sudden push on every dynamic body near a point."""

from __future__ import annotations

from numpy.typing import ArrayLike

from . import _native as c
from ._assembly import converted, definitions
from ._building import Populated
from .queries import Filter, filter_records


def explode(
    world: Populated,
    position: ArrayLike,
    *,
    impulse: ArrayLike,
    radius: ArrayLike,
    falloff: ArrayLike = 0,
    filter: Filter | None = None,
) -> None:
    """Pushes the dynamic shapes near each position away from it, and wakes them.

    `impulse` is on each unit of a shape's width, and pulls if it is negative. It has its full
    strength out to `radius`, and falls to nothing over `falloff` more. Nothing gives cover.
    """
    fields = converted(
        c.scree_explosion_def, position=position, impulse=impulse, radius=radius, falloff=falloff
    )
    if (filters := filter_records(filter, world)) is not None:
        fields["filter"] = filters
    defs = definitions(c.scree_explosion_def, fields, {})
    world._call(c.scree_world_explode, defs, defs.size)
