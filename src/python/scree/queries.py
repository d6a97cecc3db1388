"""What queries look for, and what they find."""

from __future__ import annotations

import dataclasses
import reprlib
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import Array, Booleans, Floats, Ids, booleans, common_shape, frozen, integers, layout
from ._handles import Handles, Owner, ids_of
from ._records import Column, Records
from .errors import Error
from .events import Indices

if TYPE_CHECKING:
    from .bodies import Bodies
    from .shapes import Shapes

_EVERYTHING = 2**64 - 1


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Filter:
    """What a query finds. Any field may be an array, with a value for each query."""

    category: ArrayLike = _EVERYTHING
    mask: ArrayLike = _EVERYTHING
    """It finds the shapes that would collide with one of this category and mask."""
    ignore: Handles | None = None
    """A body that it passes over, such as the one that asks."""
    dynamic: ArrayLike = True
    static: ArrayLike = True
    kinematic: ArrayLike = True
    sensors: ArrayLike = False
    initial: ArrayLike = True
    """False makes a ray or a cast pass over the shapes that it starts in."""

    def _records(self, owner: Owner) -> Array:
        """An array of `scree_query_filter`."""
        fields = {
            "category": integers("category", self.category, np.uint64),
            "mask": integers("mask", self.mask, np.uint64),
            "ignored": ids_of("ignore", self.ignore, owner, "bodies", optional=True),
        }
        flags = {"sensors": booleans("sensors", self.sensors) * c.SCREE_QUERY_SENSORS}
        for name in "dynamic", "static", "kinematic", "initial":
            skip = getattr(c, "SCREE_QUERY_SKIP_" + name.upper())
            flags[name] = ~booleans(name, getattr(self, name)) * skip
        count = common_shape(**{name: value.shape for name, value in {**fields, **flags}.items()})
        records = np.zeros(count, layout(c.scree_query_filter))
        for name, value in fields.items():
            records[name] = value
        records["flags"] = sum(flags.values())
        return records


def filter_records(value: object, owner: Owner) -> Array | None:
    """The records of a `Filter`, or None for None."""
    if value is not None and not isinstance(value, Filter):
        raise Error(f"filter is {reprlib.repr(value)}; it must be a scree.Filter")
    return None if value is None else value._records(owner)


class _Found(Records):
    __slots__ = ()
    body: Column[Bodies] = Column("body", "Null for a miss, which has the index -1.", "bodies")
    shape: Column[Shapes] = Column("shape", "Null for a miss, which has the index -1.", "shapes")
    body_tag = Column[Ids]("body_tag", "The tag of the body.")
    shape_tag = Column[Ids]("shape_tag", "The tag of the shape.")
    point = Column[Floats]("point", "On the shape's surface; zero for a miss.")
    normal = Column[Floats]("normal", "Unit, out of the shape; zero for a miss or if `initial`.")
    initial = Column[Booleans]("initial", "Whether the two overlap from the start.", bool)

    @property
    def fraction(self) -> Floats:
        """How much of its translation it travelled: from 0 to 1, and 1 for a miss."""
        hits = self._array
        fraction: Floats = frozen(np.where(hits["shape"], hits["fraction"], np.float32(1)))
        return fraction


class Hits(_Found):
    """The closest hit of each query, in an array of the queries' shape."""

    __slots__ = ()
    hit = Column[Booleans]("shape", "False for a miss.", bool)

    def __bool__(self) -> bool:
        return bool(self._array["shape"].any())


class AllHits(_Found):
    """All that some queries found, in one flat list: query after query, and the nearest first."""

    __slots__ = ()
    query = Column[Indices]("", "Where its query is in the flattened queries.")


class BodiesInBounds(Records):
    """The bodies that some boxes reach, in one flat list: box after box."""

    __slots__ = ()
    query = Column[Indices]("", "Where its box is in the flattened boxes.")
    body: Column[Bodies] = Column("body", "The body.", "bodies")
