"""Convex pieces as bounds and as Matplotlib's paths. Points are complex numbers here."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._arrays import Array


def as_complex(vectors: Array) -> Array:
    points: Array = vectors[..., 0].astype(float) + 1j * vectors[..., 1]
    return points


def as_vectors(points: Array) -> Array:
    return np.stack([points.real, points.imag], -1)


def _rounded(corners: Array, radius: Array) -> Array:
    """Each corner as the start of its arc and two cubic Béziers, smooth at any zoom."""
    if corners.shape[1] == 1:  # a circle is a capsule of no length
        corners, normals = np.repeat(corners, 2, 1), np.array([[0, np.pi]])
    else:
        normals = np.angle(np.roll(corners, -1, 1) - corners) - np.pi / 2
    start = np.roll(normals, 1, 1)
    # A corner turns by 0 to π, and rounding must not wrap one that is nearly straight.
    half = ((normals - start + np.pi / 2) % (2 * np.pi) - np.pi / 2) / 2
    a, b, c = (np.exp(1j * (start + k * half)) for k in range(3))
    handle = 4j / 3 * np.tan(half / 4)
    arcs = [a, a * (1 + handle), b * (1 - handle), b, b * (1 + handle), c * (1 - handle), c]
    points: Array = corners[..., None] + radius[:, None, None] * np.stack(arcs, -1)
    return points.reshape(len(corners), -1)


def piece_outlines(convex: Array, path: Any) -> list[tuple[Array, Array]]:
    """The closed outline of each piece. `path` is Matplotlib's class, which has the codes."""
    outlines: list[Any] = [None] * len(convex)
    counts, is_round = convex["count"], convex["radius"] > 0
    for count, rounded in set(zip(counts.tolist(), is_round.tolist(), strict=True)):
        chosen = np.flatnonzero((counts == count) & (is_round == rounded))
        points = as_complex(convex["vertices"][chosen, :count])
        if rounded:
            points = _rounded(points, convex["radius"][chosen])
        corner = [path.LINETO] + [path.CURVE4] * 6 * rounded
        codes = np.resize(np.array(corner, path.code_type), points.shape[1] + 1)
        codes[0], codes[-1] = path.MOVETO, path.CLOSEPOLY
        closed = as_vectors(np.append(points, points[:, :1], 1))
        for index, vertices in zip(chosen.tolist(), closed, strict=True):
            outlines[index] = vertices, codes
    return outlines


def shape_paths(pieces: Array, path: Any) -> tuple[list[Any], Array]:
    """A path for each shape, and the index of its first piece.

    All the pieces of a shape are in one path, so that it is filled with no seams.
    """
    order = np.argsort(pieces["shape"], kind="stable")
    outlines = piece_outlines(pieces["convex"][order], path)
    _, starts, counts = np.unique(pieces["shape"][order], return_index=True, return_counts=True)
    paths = [
        path(*outlines[start])
        if count == 1
        else path(*map(np.concatenate, zip(*outlines[start : start + count], strict=True)))
        for start, count in zip(starts.tolist(), counts.tolist(), strict=True)
    ]
    return paths, order[starts]


def piece_bounds(convex: Array) -> Array:
    """The (min, max) of each drawn piece, whose spare vertices repeat its first."""
    vertices, radius = convex["vertices"], convex["radius"][:, None]
    return np.stack([vertices.min(1) - radius, vertices.max(1) + radius], 1)
