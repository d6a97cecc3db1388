"""Worlds: stepping them, reading what happened, and saving them."""

from __future__ import annotations

import contextlib
import ctypes
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import _native as c
from . import drawing, explosions
from ._arrays import Array, layout
from ._querying import Queried
from ._records import listing
from ._settings import MACHINE, SETTINGS, define
from ._snapshots import path_text, saved, snapshot_bytes
from .bodies import Bodies
from .errors import Error, UnsupportedError, check
from .events import (
    BodyEvents,
    ContactEvents,
    Contacts,
    HitEvents,
    IgnoredPairs,
    JointEvents,
    SensorEvents,
)
from .stats import Measures, Stats, measures_of, stats_of


class World(Queried):
    """Bodies and joints, and the settings under which they move.

    Each keyword is a property of the same name, such as `gravity`, `substeps` and `threads`, and is
    in the world's own units. The defaults follow `units_per_meter`, `body_size` and `y_down`.

    A world can be pickled and copied, and the copy goes on with the same bits.
    """

    __slots__ = ("_scene_steps",)
    draw = drawing.draw
    explode = explosions.explode

    def __init__(self, **settings: Any) -> None:
        definition, dt = define(settings)
        address = ctypes.c_void_p()
        check(c.scree_world_create, ctypes.byref(definition), ctypes.byref(address))
        self._adopt(address.value, dt)

    def _adopt(self, address: int | None, dt: float, scene_steps: int | None = None) -> None:
        super().__init__(address, c.scree_world_destroy)
        self._dt, self._lineage, self._listed = dt, os.urandom(16), {}
        self._scene_steps = scene_steps

    @property
    def scene_steps(self) -> int | None:
        """The `steps` of the scene that it was loaded from, which `scree run` takes; or None."""
        return self._scene_steps

    def step(self, dt: float | None = None, steps: int = 1) -> None:
        """Takes `steps` steps of `dt` seconds, by default `world.dt`.

        Applied forces act in the first step, and the events are those of the last. Ctrl-C stops it
        between two steps.
        """
        self._advance(c.scree_world_step, self._dt if dt is None else dt, steps)

    def hash(self) -> str:
        """Of every pose and velocity, as `scree run` reports it: 16 hexadecimal digits."""
        return f"{self._ask(c.scree_world_hash):016x}"

    @property
    def stats(self) -> Stats:
        """Its counts, and the times of its last step."""
        return stats_of(self)

    def measure(self) -> Measures:
        """Its energy and its deepest overlap."""
        return measures_of(self)

    @property
    def contacts(self) -> Contacts:
        """Every touch in the world, awake or asleep, with its points and forces."""
        return Contacts(self, listing(self, c.scree_world_get_contacts, c.scree_contact))

    @property
    def ignored_pairs(self) -> IgnoredPairs:
        """The pairs of bodies that pass through each other; see `Bodies.ignore`."""
        pairs = listing(self, c.scree_world_get_ignored_pairs, c.scree_ignored_pair)
        return IgnoredPairs(self, pairs)

    @property
    def contact_events(self) -> ContactEvents:
        """The contacts that began and ended in the last step, of shapes with `contact_events`."""
        events = self._events(c.scree_world_get_contact_events, c.scree_contact_event)
        return ContactEvents(self, events)

    @property
    def hit_events(self) -> HitEvents:
        """The impacts of the last step, of shapes with `hit_events`."""
        return HitEvents(self, self._events(c.scree_world_get_hit_events, c.scree_hit_event))

    @property
    def sensor_events(self) -> SensorEvents:
        """What entered and left the sensors in the last step."""
        events = self._events(c.scree_world_get_sensor_events, c.scree_sensor_event)
        return SensorEvents(self, events)

    @property
    def body_events(self) -> BodyEvents:
        """The bodies that the last step lost, or, with `sleep_events`, put to sleep or woke."""
        return BodyEvents(self, self._events(c.scree_world_get_body_events, c.scree_body_event))

    @property
    def joint_events(self) -> JointEvents:
        """The joints that the last step broke."""
        return JointEvents(self, self._events(c.scree_world_get_joint_events, c.scree_joint_event))

    @property
    def moved_bodies(self) -> Bodies:
        """The bodies that the last step may have moved, which are all that need drawing again."""
        moved = self._events(c.scree_world_get_moved_bodies, c.scree_moved_body)
        return Bodies(self, moved["body"])

    def _events(self, get: Callable[..., int], ctype: Any) -> Array:
        dtype = layout(ctype)
        with self._lock:
            events = np.zeros(self._ask(get, None, dtype.itemsize, 0), dtype)
            return events[: self._ask(get, events, dtype.itemsize, len(events))]

    def snapshot(self) -> bytes:
        """The whole world as bytes, for `restore`."""
        return saved(self, c.scree_world_save)

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Becomes the world that was saved, whose collections are then valid again.

        The physical settings come from the snapshot. `dt`, `threads` and the others that change no
        result stay as they are.
        """
        data = snapshot_bytes(snapshot)
        with self._lock, self._changing():
            self._call(c.scree_world_restore, data, len(data))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a snapshot to a file, as `scree run --save` does."""
        Path(path_text("path", path)).write_bytes(self.snapshot())

    @classmethod
    def from_snapshot(cls, snapshot: bytes | bytearray | memoryview, **settings: Any) -> World:
        """A new world from a snapshot, with any settings changed.

        A snapshot holds no `dt`, so that is the default for its `body_size` unless you give it.
        """
        world = cls()
        world.restore(snapshot)
        _, dt = define({"units_per_meter": world.units_per_meter, "body_size": world.body_size})
        world.configure(**{"dt": dt, **settings})
        return world

    @classmethod
    def open(cls, path: str | os.PathLike[str], **settings: Any) -> World:
        """`from_snapshot` for a file that `save` or `scree run --save` wrote."""
        name = path_text("path", path)
        try:
            return cls.from_snapshot(Path(name).read_bytes(), **settings)
        except OSError as error:
            raise Error(f"{name}: {error.strerror}") from error
        except Error as error:
            raise type(error)(f"{name}: {error}") from None

    def trim(self) -> None:
        """Gives back the memory that it no longer needs, as after most bodies are removed."""
        self._call(c.scree_world_trim)

    def copy(self) -> World:
        """An independent world in the same state. `copy.bodies[some]` finds bodies in it."""
        world = type(self).__new__(type(self))
        world.__setstate__(self.__getstate__())
        return world

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            definition = self._definition()
            machine = {name: SETTINGS[name].read(definition) for name in MACHINE}
            return {
                "snapshot": self.snapshot(),
                "settings": {"dt": self._dt, **machine},
                "lineage": self._lineage,
                "scene_steps": self._scene_steps,
                "attributes": getattr(self, "__dict__", {}),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        World.__init__(self)
        self.restore(state["snapshot"])
        settings = dict(state["settings"])
        isa = settings.pop("isa")
        self.configure(**settings)
        with contextlib.suppress(UnsupportedError):  # another machine gives the same bits without
            self.isa = isa
        self._lineage, self._scene_steps = state["lineage"], state["scene_steps"]
        for name, value in state["attributes"].items():  # those of a subclass
            setattr(self, name, value)

    def __repr__(self) -> str:
        with self._lock:
            if self.closed:
                return "<scree.World, closed>"
            stats = self.stats
        return f"<scree.World of {stats.bodies} bodies, {stats.joints} joints, step {stats.steps}>"
