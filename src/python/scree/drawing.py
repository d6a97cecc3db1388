"""Drawing a world with Matplotlib, which is imported only when something is drawn."""

from __future__ import annotations

import importlib
import reprlib
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import Array, floats, known, layout, number
from ._handles import ids_of, places
from ._overlays import OVERLAYS, Overlay, drawn
from ._paths import as_complex, as_vectors, piece_bounds, piece_outlines, shape_paths
from .errors import Error

if TYPE_CHECKING:
    from .bodies import Bodies
    from .world import World

_GREYS = {c.SCREE_BODY_STATIC: "#6b7280", c.SCREE_BODY_KINEMATIC: "#7f93b8"}
_PLAIN, _EDGE, _SENSOR = "#c4c9d1", "#1f2937", "#2fb58f50"
_QUANTITIES = ("order", "speed", "island", "sleep")


def draw(
    world: World,
    ax: Any = None,
    *,
    color: Any = "order",
    bodies: Bodies | None = None,
    cmap: Any = None,
    vmin: float | None = None,
    vmax: float | None = None,
    colorbar: bool | str = False,
    show: str | Collection[str] = "joints",
    view: ArrayLike | None = None,
) -> Any:
    """Draws the world on Matplotlib axes, the current ones by default, and returns the axes.

    `color` is "order", "speed", "island" or "sleep"; an array with a number for each body; a
    Matplotlib colour; or a list of colours. Numbers go through `cmap`, from `vmin` to `vmax`, and
    `colorbar` adds their scale, with a label if it is a string.

    The colours are for `bodies`, and the rest are grey. By default they are for `world.bodies`, and
    show on the dynamic ones.

    `show` names what to draw on top: any of "joints", "contacts", "forces", "boxes" and "cells".
    `view` is the (min, max) corners of the part to draw, by default the whole world.
    """
    names = [show] if isinstance(show, str) else show
    if not isinstance(names, Collection) or not all(isinstance(name, str) for name in names):
        raise Error(f"show is {reprlib.repr(show)}; it must be a list of names")
    known("something to show", names, OVERLAYS)
    box = None if view is None else _view_box(view)
    with world._lock:
        if isinstance(color, str) and color == "island":
            world._call(c.scree_world_label_islands)
        pieces = drawn(world, c.scree_world_draw_pieces, c.scree_drawn_piece, box)
        ids = world._ids("bodies") if bodies is None else ids_of("bodies", bodies, world, "bodies")
        overlays = [OVERLAYS[name](world, box) for name in names]
        y_down = world.y_down

    members = places(pieces["body"], ids.ravel())
    if bodies is None:
        members[pieces["type"] != c.SCREE_BODY_DYNAMIC] = -1
    scale = _scale(cmap, vmin, vmax)
    colours = _colours(pieces, members, ids, color, scale)
    if colorbar and scale.get_array() is None:
        raise Error("colorbar needs a color that is numbers, or the name of a quantity")

    ax = _axes(ax)
    bounds = piece_bounds(pieces["convex"])
    _frame(ax, bounds, box, y_down)
    sizes = np.ptp(bounds, axis=1).max(1) * _points_per_unit(ax)
    _add_shapes(ax, pieces, colours, sizes)
    for overlay in overlays:
        _add_overlay(ax, overlay, np.median(sizes) if len(sizes) else np.inf)
    if colorbar:
        share = ax.get_position().height / ax.get_position(original=True).height
        label = colorbar if isinstance(colorbar, str) else ""
        ax.figure.colorbar(scale, ax=ax, label=label, shrink=max(share, 0.3))
    return ax


def draw_characters(defs: Array, positions: Array, ax: Any, color: Any) -> Any:
    """Adds upright capsules and boxes, of these definitions, to the axes."""
    convex = np.zeros(len(defs), layout(c.scree_convex))
    is_box = defs["shape"] == c.SCREE_CHARACTER_BOX
    convex["radius"] = np.where(is_box, 0, defs["width"] / 2)
    half = np.stack([defs["width"], defs["height"]], -1) / 2 - convex["radius"][:, None]
    convex["count"] = np.where(is_box, 4, 1 + (half[:, 1] > 0))
    corners = half[:, None] * [(1, -1), (1, 1), (-1, 1), (-1, -1)]
    convex["vertices"][:, :4] = corners + positions.reshape(-1, 1, 2)

    path, faces, ax = _matplotlib("path").Path, _rgba(color, len(defs)), _axes(ax)
    paths = [path(*outline) for outline in piece_outlines(convex, path)]
    style = {"facecolors": faces, "edgecolors": _EDGE, "linewidths": 0.6, "zorder": 1.5}
    ax.add_collection(_matplotlib("collections").PathCollection(paths, **style))
    ax.autoscale_view()
    return ax


def _matplotlib(module: str) -> Any:
    try:
        return importlib.import_module(f"matplotlib.{module}")
    except ImportError as error:
        raise ImportError("drawing needs Matplotlib; run `pip install matplotlib`") from error


def _axes(ax: Any) -> Any:
    if ax is None:
        return _matplotlib("pyplot").gca()
    if not isinstance(ax, _matplotlib("axes").Axes):
        raise Error(f"ax is {reprlib.repr(ax)}; it must be Matplotlib axes")
    return ax


def _view_box(view: object) -> Array:
    box = np.array(floats("view", view), order="C")
    if box.shape != (2, 2) or (box[0] >= box[1]).any():
        raise Error(f"view is {reprlib.repr(view)}; it must be ((min x, min y), (max x, max y))")
    return box


def _rgba(color: Any, count: int) -> Array:
    try:
        return np.broadcast_to(_matplotlib("colors").to_rgba_array(color), (count, 4))
    except (ValueError, TypeError):
        wanted = f"a colour, or {count} colours or numbers"
        raise Error(f"color is {reprlib.repr(color)}; it must be {wanted}") from None


def _scale(cmap: Any, vmin: object, vmax: object) -> Any:
    low = None if vmin is None else number("vmin", vmin)
    high = None if vmax is None else number("vmax", vmax)
    if low is not None and high is not None and low > high:
        raise Error(f"vmin is {low}; it must not be above vmax, {high}")
    try:
        return _matplotlib("cm").ScalarMappable(_matplotlib("colors").Normalize(low, high), cmap)
    except (ValueError, TypeError):
        raise Error(f"cmap is {reprlib.repr(cmap)}; it must be a colour map, or its name") from None


def _quantity(name: str, pieces: Array, members: Array) -> Array:
    if name == "island":  # neighbours have near numbers, which the golden ratio spreads apart
        return np.asarray(pieces["island"] * 0.6180339887 % 1)
    if name == "sleep":
        return np.asarray(pieces["flags"] & c.SCREE_PIECE_AWAKE != 0, float)
    return pieces["speed"] if name == "speed" else members


def _numbers(color: Any, ids: Array) -> Array | None:
    """The colour as a number for each body, if it is that. A tuple may be an RGB colour."""
    try:
        numbers = np.asarray(color)
    except (ValueError, TypeError):
        return None
    if numbers.dtype.kind not in "fiub" or numbers.shape not in (ids.shape, (ids.size,)):
        return None
    if isinstance(color, tuple) and _matplotlib("colors").is_color_like(color):
        return None
    return numbers.astype(float).ravel()


def _colours(pieces: Array, members: Array, ids: Array, color: Any, scale: Any) -> Array:
    """The RGBA of each piece. `members` says which of `ids` its body is, or -1 for none."""
    to_rgba, chosen = _matplotlib("colors").to_rgba, members >= 0
    colours = np.tile(to_rgba(_PLAIN), (len(pieces), 1))
    for body_type, grey in _GREYS.items():
        colours[pieces["type"] == body_type] = to_rgba(grey)

    if isinstance(color, str) and color in _QUANTITIES:
        scale.set_array(_quantity(color, pieces, members)[chosen])
        if color == "sleep":
            scale.set_clim(0, 1)
    elif (numbers := _numbers(color, ids)) is not None:
        scale.set_array(numbers[members[chosen]])
    else:
        colours[chosen] = _rgba(color, ids.size)[members[chosen]]
    if scale.get_array() is not None and chosen.any():
        mapped = scale.to_rgba(scale.get_array())  # clear for NaN, which would hide the body
        colours[chosen] = np.where(mapped[:, 3:] > 0, mapped, to_rgba(_PLAIN))

    colours[pieces["flags"] & c.SCREE_PIECE_SENSOR != 0] = to_rgba(_SENSOR)
    return colours


def _frame(ax: Any, bounds: Array, box: Array | None, y_down: bool) -> None:
    """Sets the limits, but leaves any that the caller has fixed unless there is a view."""
    ax.set_aspect("equal")
    if box is not None:
        ax.set(xlim=box[:, 0], ylim=box[:, 1])
    elif len(bounds):
        ax.update_datalim([bounds[:, 0].min(0), bounds[:, 1].max(0)])
        ax.autoscale_view()
    if y_down:
        ax.yaxis.set_inverted(True)


def _points_per_unit(ax: Any) -> float:
    inches = ax.get_position(original=True).size * ax.figure.bbox.size / ax.figure.dpi
    return float(72 * np.min(inches / np.abs(ax.viewLim.size)))


def _add_shapes(ax: Any, pieces: Array, colours: Array, sizes: Array) -> None:
    """Adds one collection for the shapes, and one for the circles' spokes. Sizes are in points."""
    collections, edge = _matplotlib("collections"), _matplotlib("colors").to_rgba(_EDGE)
    paths, firsts = shape_paths(pieces, _matplotlib("path").Path)
    flags, faces, size = pieces["flags"][firsts], colours[firsts], sizes[firsts]
    is_link, is_opaque = flags & c.SCREE_PIECE_LINK != 0, faces[:, 3] == 1
    has_parts = (flags & c.SCREE_PIECE_PART != 0) & ~is_link

    # Fixed shapes have edges of their own colour, so that tiles join up, and so have those that
    # would otherwise be too small to see.
    is_outlined = (pieces["type"][firsts] == c.SCREE_BODY_DYNAMIC) & ~is_link
    is_outlined &= (size > 2) | has_parts
    edges = np.where(is_outlined[:, None], edge, faces)
    widths = np.select([is_link, is_outlined], [1.2, np.clip(size / 20, 0.1, 0.6)], 0.4)
    widths[has_parts & ~is_opaque] = 0

    # A shape of several pieces is filled again with no edge, which hides the lines inside it.
    twice = has_parts & is_outlined & is_opaque
    widths[twice] *= 2
    order = np.repeat(np.arange(len(paths)), 1 + twice)
    widths = np.where(np.diff(order, prepend=-1), widths[order], 0)
    style = {"facecolors": faces[order], "edgecolors": edges[order], "linewidths": widths}
    shapes = collections.PathCollection([paths[i] for i in order.tolist()], **style)
    shapes.set(snap=False, joinstyle="round")
    ax.add_collection(shapes, autolim=False)

    is_wheel = (pieces["convex"]["count"] == 1) & (pieces["type"] != c.SCREE_BODY_STATIC)
    wheels = pieces[is_wheel & (sizes > 10)]
    centres = as_complex(wheels["convex"]["vertices"][:, 0])
    rims = centres + wheels["convex"]["radius"] * as_complex(wheels["rotation"])
    spokes = as_vectors(np.stack([centres, rims], 1))
    ax.add_collection(collections.LineCollection(spokes, color=edge, linewidth=0.5), autolim=False)


def _add_overlay(ax: Any, overlay: Overlay, typical_size: float) -> None:
    """Dots shrink with the shapes, or they would hide them."""
    lines = _matplotlib("collections").LineCollection(overlay.lines, zorder=2, **overlay.style)
    ax.add_collection(lines, autolim=False)
    if overlay.dots is not None and len(overlay.dots):
        dots = _matplotlib("lines").Line2D(*overlay.dots.T, color=overlay.style["color"])
        dots.set(
            linestyle="none", marker="o", markersize=min(typical_size / 4, 3), markeredgewidth=0
        )
        ax.add_artist(dots)
