"""Results: arrays of C structs, whose fields are attributes."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar, overload

import numpy as np

from ._arrays import Array, field, frozen, layout, select, spelled
from ._guard import Native
from ._handles import Kind, Owner

T = TypeVar("T")
_Self = TypeVar("_Self", bound="Records")


class Records:
    """A table of results. Each attribute is an array with an entry for every record.

    Index it as an array to keep some of the records, or loop over it to have them one at a time.
    """

    __slots__ = ("_array", "_groups", "_owner")

    def __init__(self, owner: Owner | None, array: Array, groups: Array | None = None) -> None:
        self._owner: Any = owner
        self._array = array
        self._groups = groups  # the query, body or copy that each record is for

    def __len__(self) -> int:
        return len(self._array) if self._array.ndim else 1

    def __getitem__(self: _Self, key: Any) -> _Self:
        groups = None if self._groups is None else select(self._groups, key)
        return type(self)(self._owner, select(self._array, key), groups)

    def __iter__(self: _Self) -> Iterator[_Self]:
        return (self[i] for i in range(len(self))) if self._array.ndim else iter([self])

    def __repr__(self) -> str:
        columns = [name for name in dir(self) if not name.startswith("_")]
        return f"<scree.{type(self).__name__} of shape {self._array.shape}: {', '.join(columns)}>"


class Column(Generic[T]):
    """The field at `path`. It may hold handles of some kind, truth values, or options."""

    def __init__(
        self, path: str, doc: str, holds: Kind | type[bool] | Mapping[str, int] | None = None
    ) -> None:
        self.path, self.__doc__, self.holds = path, doc, holds

    @overload
    def __get__(self, records: None, owner: type) -> Column[T]: ...

    @overload
    def __get__(self, records: Records, owner: type | None = None) -> T: ...

    def __get__(self, records: Records | None, owner: type | None = None) -> Any:
        if records is None:
            return self
        values: Any = field(records._array, self.path) if self.path else records._groups
        if isinstance(self.holds, str):
            return records._owner._handles(self.holds, values)
        if isinstance(self.holds, Mapping):
            return frozen(spelled(values, self.holds))
        return frozen(values.astype(bool) if self.holds else values)


def listing(native: Native, function: Callable[..., int], ctype: Any) -> Array:
    """All that a call lists, whose arguments are an array, its stride, its capacity and a count."""
    dtype, count = layout(ctype), ctypes.c_uint32()
    with native._lock:
        native._call(function, None, dtype.itemsize, 0, ctypes.byref(count))
        records = np.zeros(count.value, dtype)
        native._call(function, records, dtype.itemsize, len(records), ctypes.byref(count))
    return records[: count.value]


def grouped_listing(
    native: Native, ctype: Any, groups: int, fill: Callable[[Array, Array], None]
) -> tuple[Array, Array]:
    """The records that `fill(records, starts)` lists group after group, and the group of each."""
    records, starts = np.empty(0, layout(ctype)), np.zeros(groups + 1, np.uint32)
    with native._lock:
        fill(records, starts)
        while len(records) != starts[-1]:
            records = np.empty(int(starts[-1]), records.dtype)
            fill(records, starts)
    return records, np.repeat(np.arange(groups), np.diff(starts))
