"""Arrays of handles, which is what collections of bodies, shapes and joints are."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from typing import Any, Literal, NoReturn, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._arrays import Booleans, Ids, Shape, common_shape, frozen, select
from .errors import Error, SelectionError

Kind = Literal["bodies", "shapes", "joints"]
_Self = TypeVar("_Self", bound="Handles")


class Owner(Protocol):
    """A world or a batch."""

    _lineage: bytes  # shared with its copies and batches, whose handles are the same

    def _ids(self, kind: Kind) -> Ids: ...

    def _handles(self, kind: Kind, ids: Ids) -> Any: ...

    def _borrows(self, other: Owner) -> bool:
        """Whether it takes the other's collections for its own."""


def places(ids: Ids, among: Ids) -> NDArray[np.intp]:
    """Where each id is in a flat array, or -1."""
    if not among.size:
        return np.full(ids.shape, -1, np.intp)
    order = np.argsort(among, kind="stable")
    found = order[np.searchsorted(among[order], ids).clip(max=among.size - 1)]
    return np.where(among[found] == ids, found, -1)


class Handles:
    """Names bodies, shapes or joints. It has any shape, and is indexed and compared as an array is.

    It can also be indexed by a collection from the world that its own was copied from.
    """

    __slots__ = ("_ids", "_kind", "_owner")

    def __init__(self, owner: Owner, kind: Kind, ids: Ids) -> None:
        self._owner = owner
        self._kind = kind
        self._ids: Ids = np.asarray(ids, np.uint64, order="C")

    def _like(self: _Self, ids: Ids) -> _Self:
        """A collection of the same sort with other members."""
        other = object.__new__(type(self))
        Handles.__init__(other, self._owner, self._kind, ids)
        return other

    def _related(self, other: Handles) -> bool:
        return other._kind == self._kind and other._owner._lineage == self._owner._lineage

    @property
    def ids(self) -> Ids:
        """The handles as integers, with 0 for none."""
        ids: Ids = frozen(self._ids.copy())
        return ids

    @property
    def indices(self) -> NDArray[np.intp]:
        """Where each is now in `world.bodies`, `.shapes` or `.joints`; -1 if it is not there."""
        indices: NDArray[np.intp] = frozen(places(self._ids, self._owner._ids(self._kind)))
        return indices

    @property
    def exists(self) -> Booleans:
        """Whether each is still there."""
        exists: Booleans = frozen(np.asarray(self.indices >= 0))
        return exists

    @property
    def shape(self) -> Shape:
        """Its shape as an array, which is () for a single one."""
        return self._ids.shape

    def isin(self, other: Handles) -> Booleans:
        """Whether each is in another collection."""
        if not isinstance(other, Handles):
            raise Error(f"other is {reprlib.repr(other)}; it must be a collection of {self._kind}")
        return np.isin(self._ids, other._ids) & self._related(other)

    def __array__(self, dtype: object = None, copy: object = None) -> NoReturn:
        """NumPy would otherwise descend for ever, since a single one is a sequence of itself."""
        raise TypeError(f"{self!r} is no NumPy array; use its .indices, or join collections with +")

    def __len__(self) -> int:
        return len(self._ids) if self.shape else 1

    def __bool__(self) -> bool:
        return bool(self._ids.any())

    def __iter__(self: _Self) -> Iterator[_Self]:
        return map(self._like, np.atleast_1d(self._ids))

    def __contains__(self, other: object) -> bool:
        return isinstance(other, Handles) and bool(other.isin(self).all())

    def __getitem__(self: _Self, key: Any) -> _Self:
        if not isinstance(key, Handles):
            return self._like(select(self._ids if self.shape else self._ids[None], key))
        if key not in self:
            raise SelectionError(f"{key!r} is not among these {self._kind}")
        return self._like(key._ids)

    def __add__(self: _Self, other: _Self) -> _Self:
        """Both collections, flattened and end to end."""
        return self._like(np.append(self._ids, ids_of("other", other, self._owner, self._kind)))

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Handles):
            return NotImplemented
        common_shape(left=self.shape, right=other.shape)
        return (self._ids == other._ids) & self._related(other)

    def __ne__(self, other: object) -> Any:
        return np.logical_not(self == other)

    def __hash__(self) -> int:
        return hash(self._ids.tobytes())

    def __repr__(self) -> str:
        what = f"shape {self.shape}" if self.shape else f"id {int(self._ids):#x}"
        return f"<scree.{type(self).__name__} of {what}>"


def ids_of(name: str, value: object, owner: Owner, kind: Kind, *, optional: bool = False) -> Ids:
    """The ids of a collection, or of a list of them, which must be the owner's."""
    if value is None and optional:
        return np.zeros((), np.uint64)
    if isinstance(value, (list, tuple)):
        parts = [ids_of(name, part, owner, kind, optional=optional).ravel() for part in value]
        return np.concatenate([np.empty(0, np.uint64), *parts])
    if not isinstance(value, Handles) or value._kind != kind:
        raise Error(f"{name} is {reprlib.repr(value)}; it must be {kind}, as from world.{kind}[i]")
    if value._owner is not owner and not owner._borrows(value._owner):
        raise Error(f"{name} belongs to another world; if this is its copy, use .{kind}[{name}]")
    return value._ids
