"""Batches: many copies of a small world, stepped together."""

from __future__ import annotations

import ctypes
import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import Array, Floats, Ids, integer, layout
from ._assembly import assembled
from ._guard import Native
from ._handles import Handles, Kind, Owner
from ._querying import ray_fields
from ._records import grouped_listing
from ._snapshots import saved, snapshot_bytes
from .batch_views import BatchBodies, BatchJoints, BatchShapes, chosen_copies, copy_mask, strides_of
from .errors import Error
from .events import BatchContacts
from .queries import Filter, Hits, filter_records
from .world import World

_KINDS: tuple[Kind, ...] = ("bodies", "shapes", "joints")


class _OfEveryBody:
    """A property of `batch.bodies`, offered by the batch itself."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, batch: Batch | None, owner: type | None = None) -> Floats:
        values: Any = self if batch is None else getattr(batch.bodies, self.name)
        return values  # type: ignore[no-any-return]

    def __set__(self, batch: Batch, value: ArrayLike) -> None:
        setattr(batch.bodies, self.name, value)


class Batch(Native):
    """Copies of a world as it stands, which is their start. `threads` defaults to the world's.

    Each copy moves as the world would by itself, bit for bit. The batch keeps nothing of the world,
    whose collections name the same things here: `batch.bodies[ship]`. It can be pickled and copied.
    """

    __slots__ = ("_copies", "_lineage", "_listed", "_start")

    positions = _OfEveryBody("Of shape (copies, bodies, 2). Assignments broadcast.")
    angles = _OfEveryBody("Of shape (copies, bodies).")
    velocities = _OfEveryBody("Of shape (copies, bodies, 2).")
    angular_velocities = _OfEveryBody("Of shape (copies, bodies).")

    def __init__(self, world: World, copies: int, *, threads: int | None = None) -> None:
        if not isinstance(world, World):
            raise Error(f"world is {reprlib.repr(world)}; it must be a scree.World")
        self._copies = integer("copies", copies, 1)
        if threads is not None:
            world = World.copy(world)
            world.threads = threads
        address = ctypes.c_void_p()
        with world._lock:
            self._start: dict[str, Any] = {**World.__getstate__(world), "attributes": {}}
            self._listed = {kind: world._ids(kind) for kind in _KINDS}
            self._lineage = world._lineage
            world._call(c.scree_batch_create, self._copies, ctypes.byref(address))
        super().__init__(address.value, c.scree_batch_destroy)

    def __len__(self) -> int:
        return self._copies

    @property
    def dt(self) -> float:
        """The default of `step`, which is the world's."""
        return float(self._start["settings"]["dt"])

    @property
    def threads(self) -> int:
        """The most that it steps on."""
        return int(self._start["settings"]["threads"])

    @property
    def bodies(self) -> BatchBodies:
        """The bodies, in the world's order."""
        return BatchBodies(self, "bodies", self._ids("bodies"))

    @property
    def shapes(self) -> BatchShapes:
        """The shapes, in the world's order."""
        return BatchShapes(self, "shapes", self._ids("shapes"))

    @property
    def joints(self) -> BatchJoints:
        """The joints of the start, in the world's order."""
        return BatchJoints(self, "joints", self._ids("joints"))

    def step(self, dt: float | None = None, steps: int = 1) -> None:
        """Steps every copy, as `World.step` does."""
        self._advance(c.scree_batch_step, self.dt if dt is None else dt, steps)

    def reset(
        self, mask: ArrayLike | None = None, *, indices: ArrayLike | slice | None = None
    ) -> None:
        """Takes copies back to the start: those of a mask or of some indices, or else all.

        A mask has a truth value for every copy, which may be written as 0 or 1.
        The copies keep the masses and materials that you gave them.
        """
        self._call(c.scree_batch_reset, self._mask(mask, indices))

    def restore(
        self,
        snapshot: World | bytes | bytearray | memoryview,
        mask: ArrayLike | None = None,
        *,
        indices: ArrayLike | slice | None = None,
    ) -> None:
        """Makes copies, chosen as for `reset`, into a world or a snapshot of one.

        It must have the settings, bodies, shapes and joints of the start, but for broken joints.
        """
        data = snapshot.snapshot() if isinstance(snapshot, World) else snapshot_bytes(snapshot)
        self._call(c.scree_batch_restore, self._mask(mask, indices), data, len(data))

    def snapshot(self, index: int) -> bytes:
        """One copy as bytes, for `restore` or `World.restore`."""
        copy = integer("index", index, -self._copies, self._copies - 1) % self._copies
        return saved(self, c.scree_batch_save, copy)

    def world(self, index: int) -> World:
        """One copy as a world of its own, to draw or to look at more closely."""
        return self._world_of(self.snapshot(index), self._start)

    def hashes(self) -> list[str]:
        """`World.hash` for each copy."""
        hashes = np.empty(self._copies, np.uint64)
        self._call(c.scree_batch_get_hashes, hashes)
        return [f"{value:016x}" for value in hashes.tolist()]

    @property
    def contacts(self) -> BatchContacts:
        """Every touch in every copy."""

        def fill(contacts: Array, starts: Array) -> None:
            size, capacity = contacts.itemsize, len(contacts)
            self._call(c.scree_batch_get_contacts, contacts, size, capacity, starts)

        return BatchContacts(self, *grouped_listing(self, c.scree_contact, self._copies, fill))

    def cast_rays(
        self, origin: ArrayLike, translation: ArrayLike, filter: Filter | None = None
    ) -> Hits:
        """The closest hits of rays, whose two arrays broadcast to (copies, rays, 2).

        So an array of shape (rays, 2) is the same in every copy, and one ray for each copy has
        shape (copies, 1, 2). One filter serves them all.
        """
        filters = filter_records(filter, self)
        if filters is not None and filters.size != 1:
            raise Error(f"filter has shape {filters.shape}; a batch takes one for all its rays")
        fields = ray_fields(origin, translation)
        rays = assembled(layout(c.scree_ray), fields, copies=(self._copies, 1))
        if rays.shape[:-1] != (self._copies,):
            raise Error(f"the rays have shape {rays.shape}; it must be ({self._copies}, rays)")
        hits, count = np.empty(rays.shape, layout(c.scree_query_hit)), rays.shape[1]
        steps = strides_of(rays, count), strides_of(hits, count)
        self._call(c.scree_batch_cast_rays, filters, rays, count, steps[0], hits, steps[1])
        return Hits(self, hits)

    def copy(self) -> Batch:
        """An independent batch with the same start, whose copies are in the same states."""
        batch = Batch.__new__(type(self))
        batch.__setstate__(self.__getstate__())
        return batch

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            snapshots = [self.snapshot(i) for i in range(self._copies)]
        distinct = {snapshot: snapshot for snapshot in snapshots}  # pickle writes each object once
        return {
            "start": self._start,
            "copies": [distinct[snapshot] for snapshot in snapshots],
            "attributes": getattr(self, "__dict__", {}),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        start = state["start"]
        with self._world_of(start["snapshot"], start) as world:
            Batch.__init__(self, world, len(state["copies"]))
        for i, snapshot in enumerate(state["copies"]):
            if snapshot != start["snapshot"]:
                self.restore(snapshot, indices=i)
        for name, value in state["attributes"].items():  # those of a subclass
            setattr(self, name, value)

    def __repr__(self) -> str:
        if self.closed:
            return "<scree.Batch, closed>"
        return f"<scree.Batch of {self._copies} copies of {len(self._listed['bodies'])} bodies>"

    @staticmethod
    def _world_of(snapshot: bytes, start: dict[str, Any]) -> World:
        world = World.__new__(World)
        world.__setstate__({**start, "snapshot": snapshot})
        return world

    def _mask(self, mask: object, indices: object) -> Array | None:
        return copy_mask(chosen_copies(self._copies, mask, indices), self._copies)

    def _ids(self, kind: Kind) -> Ids:
        self._open()
        return self._listed[kind]

    def _handles(self, kind: Kind, ids: Ids) -> Handles:
        return Handles(self, kind, ids)

    def _borrows(self, other: Owner) -> bool:
        return other._lineage == self._lineage
