"""The bodies, shapes and joints of a batch, as arrays whose first axis runs over the copies."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import Array, Booleans, Floats, Ids, Shape, booleans, layout, select
from ._fields import Collection, Field, Table, Truth
from ._handles import Kind
from ._state import BodyState, JointState, ShapeState
from .errors import Error, LimitError, SelectionError

if TYPE_CHECKING:
    from .batch import Batch

_Self = TypeVar("_Self", bound="InBatch")


def chosen_copies(copies: int, mask: object, indices: Any) -> Array | None:
    """The indices of the copies that one of the two chooses, or None if neither is given.

    They are separate arguments because [0, 1] could be either.
    """
    if mask is not None and indices is not None:
        raise Error("mask and indices cannot be given together")
    if mask is not None:
        try:
            chosen = booleans("mask", mask)
            if chosen.shape != (copies,):
                raise Error(f"mask has shape {chosen.shape}; it must have shape ({copies},)")
        except Error as error:
            raise SelectionError(f"{error}. To choose copies by number, give indices=") from None
        return np.flatnonzero(chosen)
    if indices is None:
        return None
    chosen = select(np.arange(copies), list(indices) if isinstance(indices, tuple) else indices)
    if chosen.ndim > 1:
        raise SelectionError(f"indices has shape {chosen.shape}; it must have one axis")
    return chosen


def copy_mask(chosen: Array | None, copies: int) -> Array | None:
    """The mask that C takes."""
    if chosen is None:
        return None
    mask = np.zeros(copies, np.uint8)
    mask[chosen] = 1
    return mask


def strides_of(records: Array, items: int) -> c.scree_strides:
    """Of a contiguous array that has so many items for each copy."""
    if items * records.itemsize >= 2**32:
        raise LimitError(f"{items} items for each copy are too many for one call")
    return c.scree_strides(items * records.itemsize, records.itemsize)


class InBatch(Collection):
    """The same bodies, shapes or joints in each copy. Indexing chooses among them."""

    __slots__ = ("_copies",)
    _owner: Batch

    def __init__(self, batch: Batch, kind: Kind, ids: Ids, copies: Array | None = None) -> None:
        super().__init__(batch, kind, ids)
        self._copies = copies

    def _like(self: _Self, ids: Ids) -> _Self:
        return type(self)(self._owner, self._kind, ids, self._copies)

    def where(
        self: _Self, mask: ArrayLike | None = None, *, indices: ArrayLike | slice | None = None
    ) -> _Self:
        """The same in some of the batch's copies, which are chosen as for `Batch.reset`.

        Its arrays have a row for each chosen copy, as `array[mask]` or `array[indices]` would.
        """
        chosen = chosen_copies(len(self._owner), mask, indices)
        return type(self)(self._owner, self._kind, self._ids, chosen)

    @property
    def _extent(self) -> Shape:
        copies = (len(self._owner),) if self._copies is None else self._copies.shape
        return (*copies, *self.shape)

    def _read(self, table: str) -> Array:
        ctype, get, _ = self._TABLES[table]
        records = np.empty((len(self._owner), *self.shape), layout(ctype))
        self._exchange(get, records)
        return records if self._copies is None else select(records, self._copies)

    def _write(self, table: str, records: Array, *more: object) -> None:
        if self._copies is not None:
            some, records = records, np.zeros((len(self._owner), *self.shape), records.dtype)
            records[self._copies] = some
        self._exchange(self._TABLES[table].set, records, copy_mask(self._copies, len(self._owner)))

    def _exchange(self, function: Callable[..., int] | None, records: Array, *mask: object) -> None:
        assert function is not None
        count = self._ids.size
        self._owner._call(function, *mask, self._ids, count, records, strides_of(records, count))


class BatchBodies(InBatch, BodyState):
    """Bodies in every copy. An array has shape (copies, bodies), or (copies,) for a single body."""

    __slots__ = ()
    _TABLES = {
        "poses": Table(c.scree_pose, c.scree_batch_get_poses, c.scree_batch_set_poses),
        "transforms": Table(c.scree_transform, c.scree_batch_get_transforms),
        "velocities": Table(
            c.scree_velocity, c.scree_batch_get_velocities, c.scree_batch_set_velocities
        ),
        "states": Table(c.scree_body_state, c.scree_batch_get_body_states),
        "totals": Table(c.scree_contact_total, c.scree_batch_get_contact_totals),
        "masses": Table(c.scree_body_mass, set=c.scree_batch_set_masses),
        "force": Table(c.scree_push, set=c.scree_batch_apply_forces),
        "force_at": Table(c.scree_push_at, set=c.scree_batch_apply_forces_at),
        "impulse": Table(c.scree_push, set=c.scree_batch_apply_impulses),
        "impulse_at": Table(c.scree_push_at, set=c.scree_batch_apply_impulses_at),
    }

    contact_force = Field[Floats]("totals", "force", "The sum of its contacts' forces on it.")
    touching = Truth[Booleans]("totals", "touching", "Whether it touches anything.")


class BatchShapes(InBatch, ShapeState):
    """Shapes in every copy, whose materials may differ by copy."""

    __slots__ = ()
    _TABLES = {
        "materials": Table(
            c.scree_material, c.scree_batch_get_materials, c.scree_batch_set_materials
        ),
    }


class BatchJoints(InBatch, JointState):
    """Joints in every copy. Where one has broken, it reads as zero and ignores its motor."""

    __slots__ = ()
    _TABLES = {
        "states": Table(c.scree_joint_state, c.scree_batch_get_joint_states),
        "motors": Table(c.scree_motor, c.scree_batch_get_motors, c.scree_batch_set_motors),
    }

    broken = Truth[Booleans]("states", "flags", "Whether it has broken.", c.SCREE_JOINT_BROKEN)
