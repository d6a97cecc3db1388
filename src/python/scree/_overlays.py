"""The lines that can be drawn over a world's shapes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _native as c
from ._arrays import Array
from ._records import listing

if TYPE_CHECKING:
    from .world import World


class Overlay(NamedTuple):
    """Polylines of shape (lines, points, 2), the keywords of their collection, and any dots."""

    lines: Array
    style: dict[str, Any]
    dots: Array | None = None


def drawn(world: World, function: Callable[..., int], ctype: Any, view: Array | None) -> Array:
    """What a call of `draw.h` lists within a view."""
    box = None if view is None else view.ctypes.data
    return listing(world, lambda pointer, *rest: function(pointer, box, *rest), ctype)


def _rectangles(boxes: Array) -> Array:
    low, high = boxes["min"][:, None], boxes["max"][:, None]
    return np.where([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], high, low)


def _joints(world: World, view: Array | None) -> Overlay:
    joints = drawn(world, c.scree_world_draw_joints, c.scree_drawn_joint, view)
    lines = np.stack([joints["anchor_a"], joints["anchor_b"]], 1)
    return Overlay(lines, {"color": "#c2410c", "linewidth": 0.8}, lines.reshape(-1, 2))


def _contacts(world: World, view: Array | None) -> Overlay:
    contacts = drawn(world, c.scree_world_draw_contacts, c.scree_drawn_contact, view)
    points = contacts["point"]
    lines = np.stack([points, points + contacts["normal"] * world.body_size / 4], 1)
    return Overlay(lines, {"color": "#dc2626", "linewidth": 0.6}, points)


def _forces(world: World, view: Array | None) -> Overlay:
    """Force chains: from centre to centre through each contact, and wider for a greater force."""
    contacts = listing(world, c.scree_world_get_contacts, c.scree_contact)
    contacts = contacts[contacts["normal_forces"].sum(1) > 0]
    forces, points = contacts["normal_forces"].sum(1), contacts["points"].mean(1)
    ends = []
    for side in "ab":
        bodies = world._handles("bodies", contacts[side]["body"])
        ends.append(np.where((bodies.type == "dynamic")[:, None], bodies.center, points))
    # A few contacts bear far more than the rest, and would leave those too thin to see.
    widths = np.minimum(forces / np.percentile(forces, 98), 1) * 2 if len(forces) else 0
    return Overlay(
        np.stack([ends[0], points, ends[1]], 1), {"color": "#b91c1c", "linewidth": widths}
    )


def _boxes(world: World, view: Array | None) -> Overlay:
    boxes = drawn(world, c.scree_world_draw_boxes, c.scree_aabb, view)
    return Overlay(_rectangles(boxes), {"color": "#db2777", "linewidth": 0.4})


def _cells(world: World, view: Array | None) -> Overlay:
    cells = drawn(world, c.scree_world_draw_cells, c.scree_drawn_cell, view)
    return Overlay(_rectangles(cells["box"]), {"color": "#2563eb", "linewidth": 0.4})


OVERLAYS = {
    "joints": _joints,
    "contacts": _contacts,
    "forces": _forces,
    "boxes": _boxes,
    "cells": _cells,
}
