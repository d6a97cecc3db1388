"""Asking a world what is where. Every query takes arrays, and runs on the world's threads."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import Array, Booleans, defaults, floats, frozen, layout, rotations
from ._assembly import Dtype, Fields, assembled
from ._building import Populated
from .geometry import Geometry, geometry_of
from .queries import AllHits, BodiesInBounds, Filter, Hits, filter_records

_POINT = np.dtype([("point", layout(c.scree_vec2))])
_BODY = np.dtype([("body", layout(c.scree_body))])


def ray_fields(origin: object, translation: object) -> Fields:
    given = {"origin": origin, "translation": translation}
    return {name: (name, floats(name, value, (2,))) for name, value in given.items()}


@dataclasses.dataclass
class _Queries:
    """Rays, points, boxes or probes, with a filter for each or with none."""

    function: Callable[..., int]
    elements: Array
    filters: Array | None

    def __getitem__(self, key: Array) -> _Queries:
        filters = None if self.filters is None else self.filters.ravel()[key]
        return _Queries(self.function, self.elements.ravel()[key], filters)

    def ask(self, world: Populated, definition: Array) -> None:
        if self.filters is not None:
            definition["filters"] = self.filters.ctypes.data
            definition["filter_stride"] = self.filters.itemsize
        elements = self.elements
        world._call(self.function, definition, elements, elements.itemsize, elements.size)

    def count(self, world: Populated, definition: Array) -> Array:
        counts = np.zeros(self.elements.shape, np.uint32)
        definition["counts"], definition["capacity"] = counts.ctypes.data, 0
        self.ask(world, definition)
        definition["counts"] = 0
        return counts

    def gather(
        self, world: Populated, definition: Array, output: str, stride: str, dtype: Dtype
    ) -> tuple[Array, Array]:
        """Every answer, and the query that it is for."""
        with world._lock:
            counts = self.count(world, definition).ravel().astype(np.intp)
            answers, starts = np.zeros(counts.sum(), dtype), np.cumsum(counts) - counts
            for chosen, room in _by_size(counts):
                rows = np.zeros((len(chosen), room), dtype)
                definition[output], definition[stride] = rows.ctypes.data, room * dtype.itemsize
                definition["capacity"] = room
                self[chosen].ask(world, definition)
                used = np.arange(room) < counts[chosen, None]
                answers[(starts[chosen, None] + np.arange(room))[used]] = rows[used]
        return answers, np.repeat(np.arange(len(counts)), counts)


def _by_size(counts: Array) -> Iterator[tuple[Array, int]]:
    """Groups queries whose counts are alike, since C gives all in one call the same room."""
    _, sizes = np.frexp(counts)
    for size in np.unique(sizes[counts > 0]):
        chosen = np.flatnonzero(sizes == size)
        yield chosen, int(counts[chosen].max())


class Queried(Populated):
    """The part of a world that answers queries. The arguments of each broadcast together."""

    __slots__ = ()

    def cast_rays(
        self, origin: ArrayLike, translation: ArrayLike, filter: Filter | None = None
    ) -> Hits:
        """The closest hit of each ray from `origin` to `origin + translation`."""
        return self._closest(self._rays(origin, translation, filter))

    def cast_rays_all(
        self, origin: ArrayLike, translation: ArrayLike, filter: Filter | None = None
    ) -> AllHits:
        """Every shape that each ray enters."""
        return self._all(self._rays(origin, translation, filter))

    def test_rays(
        self, origin: ArrayLike, translation: ArrayLike, filter: Filter | None = None
    ) -> Booleans:
        """Whether each ray hits anything, which is quicker than finding what."""
        definition = defaults(c.scree_query_def)
        definition["mode"] = c.SCREE_QUERY_MODE_ANY
        counts = self._rays(origin, translation, filter).count(self, definition)
        blocked: Booleans = frozen(counts.astype(bool))
        return blocked

    def cast_shapes(
        self,
        shape: Geometry,
        position: ArrayLike,
        translation: ArrayLike,
        angle: ArrayLike = 0,
        filter: Filter | None = None,
    ) -> Hits:
        """The first hit of a convex shape of up to eight corners, as it slides from `position`."""
        cast = c.scree_world_cast_probes
        return self._closest(self._probes(cast, shape, position, angle, translation, filter))

    def cast_shapes_all(
        self,
        shape: Geometry,
        position: ArrayLike,
        translation: ArrayLike,
        angle: ArrayLike = 0,
        filter: Filter | None = None,
    ) -> AllHits:
        """Every hit of such a shape."""
        cast = c.scree_world_cast_probes
        return self._all(self._probes(cast, shape, position, angle, translation, filter))

    def overlap_shapes(
        self,
        shape: Geometry,
        position: ArrayLike,
        angle: ArrayLike = 0,
        filter: Filter | None = None,
    ) -> AllHits:
        """The shapes that a convex shape of up to eight corners touches."""
        overlap = c.scree_world_overlap_probes
        return self._all(self._probes(overlap, shape, position, angle, 0, filter))

    def overlap_points(self, point: ArrayLike, filter: Filter | None = None) -> AllHits:
        """The shapes that hold each point."""
        fields = {"point": ("point", floats("point", point, (2,)))}
        return self._all(self._queries(c.scree_world_overlap_points, _POINT, fields, filter))

    def overlap_boxes(
        self, lower: ArrayLike, upper: ArrayLike, filter: Filter | None = None
    ) -> AllHits:
        """The shapes that touch each upright box, whose corners may be infinite."""
        return self._all(self._boxes(c.scree_world_overlap_boxes, lower, upper, filter))

    def overlap_bounds(
        self, lower: ArrayLike, upper: ArrayLike, filter: Filter | None = None
    ) -> BodiesInBounds:
        """The bodies with a piece whose bounds touch each box: rougher, and many times faster."""
        definition = defaults(c.scree_bounds_def)
        definition["output"] = c.SCREE_BOUNDS_BODIES
        boxes = self._boxes(c.scree_world_overlap_bounds, lower, upper, filter)
        return BodiesInBounds(self, *boxes.gather(self, definition, "found", "found_stride", _BODY))

    def _closest(self, queries: _Queries) -> Hits:
        hits = np.empty(queries.elements.shape, layout(c.scree_query_hit))
        definition = defaults(c.scree_query_def)
        definition["hits"] = hits.ctypes.data
        queries.ask(self, definition)
        return Hits(self, hits)

    def _all(self, queries: _Queries) -> AllHits:
        definition = defaults(c.scree_query_def)
        definition["mode"] = c.SCREE_QUERY_MODE_ALL
        dtype = layout(c.scree_query_hit)
        return AllHits(self, *queries.gather(self, definition, "hits", "hit_stride", dtype))

    def _rays(self, origin: object, translation: object, filter: object) -> _Queries:
        fields = ray_fields(origin, translation)
        return self._queries(c.scree_world_cast_rays, layout(c.scree_ray), fields, filter)

    def _boxes(
        self, function: Callable[..., int], lower: object, upper: object, filter: object
    ) -> _Queries:
        fields = {
            "lower": ("min", floats("lower", lower, (2,), infinite=True)),
            "upper": ("max", floats("upper", upper, (2,), infinite=True)),
        }
        return self._queries(function, layout(c.scree_aabb), fields, filter)

    def _probes(
        self,
        function: Callable[..., int],
        shape: object,
        position: object,
        angle: object,
        translation: object,
        filter: object,
    ) -> _Queries:
        fields = {
            "shape": ("convex", geometry_of("shape", shape)._convex()),
            "position": ("at.position", floats("position", position, (2,))),
            "angle": ("at.rotation", rotations("angle", angle)),
            "translation": ("translation", floats("translation", translation, (2,))),
        }
        return self._queries(function, layout(c.scree_probe), fields, filter)

    def _queries(
        self, function: Callable[..., int], dtype: Dtype, fields: Fields, filter: object
    ) -> _Queries:
        filters = filter_records(filter, self)
        if filters is None:
            return _Queries(function, assembled(dtype, fields), None)
        elements = assembled(dtype, fields, filter=filters.shape)
        return _Queries(function, elements, np.broadcast_to(filters, elements.shape).copy())
