"""Properties that read and write one field of a C struct for a whole collection."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    NamedTuple,
    Protocol,
    TypeVar,
    cast,
    overload,
)

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import (
    Array,
    Ids,
    Shape,
    assign,
    booleans,
    choices,
    field,
    frozen,
    layout,
    put,
    spelled,
)
from ._handles import Handles, Kind
from ._readings import Reading

if TYPE_CHECKING:
    from ._building import Populated
    from .world import World

T = TypeVar("T")


class Table(NamedTuple):
    """A struct that C reads or writes for many handles, and the calls that do so."""

    ctype: Any
    get: Callable[..., int] | None = None
    set: Callable[..., int] | None = None


class Collection(Handles):
    """Handles with state, in a world or in the copies of a batch."""

    __slots__ = ()
    _owner: Any
    _TABLES: ClassVar[Mapping[str, Table]]

    @property
    def _extent(self) -> Shape:
        """The shape of its arrays, but for the axes of a vector."""
        return self.shape

    def _blank(self, table: str) -> Array:
        return np.zeros(self._extent, layout(self._TABLES[table].ctype))

    def _read(self, table: str) -> Array:
        ctype, get, _ = self._TABLES[table]
        records = np.empty(self.shape, layout(ctype))
        self._call(get, records, records.itemsize)
        return records

    def _write(self, table: str, records: Array, *more: object) -> None:
        self._call(self._TABLES[table].set, records, records.itemsize, *more)

    def _call(self, function: Callable[..., int] | None, *arguments: object) -> None:
        self._owner._call(function, self._ids, self._ids.itemsize, self._ids.size, *arguments)


class InWorld(Collection):
    """A collection of one world's bodies, shapes or joints."""

    __slots__ = ()
    _owner: Populated
    _KIND: ClassVar[Kind]

    def __init__(self, world: Populated, ids: Ids) -> None:
        super().__init__(world, self._KIND, ids)

    @property
    def world(self) -> World:
        """The world that they are in."""
        return cast("World", self._owner)

    def _destroy(self, destroy: Callable[..., int]) -> None:
        """C refuses a repeat, which is common in a selection that was made from events."""
        _, firsts = np.unique(self._ids, return_index=True)
        with self._owner._lock, self._owner._changing():
            self._like(self._ids.ravel()[np.sort(firsts)])._call(destroy)


class Tables(Protocol):
    """Whatever has fields: a collection, or characters."""

    @property
    def _owner(self) -> Any: ...

    def _read(self, table: str) -> Array: ...

    def _write(self, table: str, records: Array) -> None: ...


class Field(Generic[T]):
    """The field at `path` in a table's struct. It cannot be assigned."""

    def __init__(self, table: str, path: str, doc: str) -> None:
        self.table, self.path, self.__doc__ = table, path, doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, items: None, owner: type) -> Field[T]: ...

    @overload
    def __get__(self, items: Tables, owner: type | None = None) -> T: ...

    def __get__(self, items: Tables | None, owner: type | None = None) -> Any:
        if items is None:
            return self
        return self.present(items, field(items._read(self.table), self.path))

    def __set__(self, items: Tables, value: ArrayLike) -> None:
        raise AttributeError(f"{self.name} is read-only")

    def present(self, items: Tables, values: Array) -> Any:
        return frozen(values).view(Reading) if values.ndim else values[()]


class Truth(Field[T]):
    """Whether any of the given bits is set."""

    def __init__(self, table: str, path: str, doc: str, bits: int = 2**32 - 1) -> None:
        super().__init__(table, path, doc)
        self.bits = np.uint32(bits)

    def present(self, items: Tables, values: Array) -> Any:
        return frozen(np.asarray(values & self.bits != 0))


class Link(Field[T]):
    """A field that names bodies."""

    def present(self, items: Tables, values: Array) -> Any:
        return items._owner._handles("bodies", values)


class Settable(Field[T]):
    """A field that can be assigned, with broadcasting.

    C writes whole structs, so the others are read first. `through` names the table that is written,
    if that is another, and then the first part of `path` leads to its struct.
    """

    def __init__(
        self, table: str, path: str, doc: str, through: str = "", *, infinite: bool = False
    ) -> None:
        super().__init__(table, path, doc)
        self.through, self.infinite = through, infinite

    def __set__(self, items: Tables, value: ArrayLike) -> None:
        with items._owner._lock:
            records = items._read(self.table)
            self.store(records, value)
            if self.through:
                part = records[self.path.partition(".")[0]]
                items._write(self.through, np.asarray(part, order="C"))
            else:
                items._write(self.table, records)

    def store(self, records: Array, value: object) -> None:
        put(records, self.path, self.name, value, infinite=self.infinite)


class Flag(Settable[T]):
    """One bit of `flags`. If it is `inverted`, the bit is set for False."""

    def __init__(
        self, table: str, bit: int, doc: str, through: str = "", *, inverted: bool = False
    ) -> None:
        super().__init__(table, "flags", doc, through)
        self.bit, self.inverted = np.uint32(bit), inverted

    def present(self, items: Tables, values: Array) -> Any:
        return frozen(np.asarray((values & self.bit != 0) != self.inverted))

    def store(self, records: Array, value: object) -> None:
        wanted = np.empty(records.shape, bool)
        assign(wanted, self.name, booleans(self.name, value))
        flags = records["flags"]
        flags[...] = np.where(wanted != self.inverted, flags | self.bit, flags & ~self.bit)


class Choice(Settable[T]):
    """A field whose values are strings."""

    def __init__(
        self, table: str, path: str, options: Mapping[str, int], doc: str, through: str = ""
    ) -> None:
        super().__init__(table, path, doc, through)
        self.options = options

    def present(self, items: Tables, values: Array) -> Any:
        words = frozen(spelled(values, self.options))
        return words if values.ndim else str(words)

    def store(self, records: Array, value: object) -> None:
        assign(records[self.path], self.name, choices(self.name, value, self.options))
