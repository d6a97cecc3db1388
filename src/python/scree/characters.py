"""Characters: upright capsules and boxes that walk, jump and ride platforms."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as c
from ._arrays import (
    Array,
    Booleans,
    Floats,
    Shape,
    assign,
    booleans,
    choices,
    common_shape,
    constants,
    convert,
    defaults,
    floats,
    frozen,
    known,
    layout,
    number,
    require,
    select,
)
from ._fields import Choice, Field, Settable, Tables, Truth
from ._handles import ids_of
from ._records import Column, Records
from .bodies import Bodies
from .drawing import draw_characters
from .errors import Error
from .shapes import Shapes
from .world import World

_TABLES = {"state": layout(c.scree_character), "def": layout(c.scree_character_def)}
_TYPES = constants("SCREE_CHARACTER_", "capsule", "box")
_SETTINGS = [name for name in _TABLES["def"].names or () if name not in ("size", "shape")]


class CharacterContacts(Records):
    """What each character touches on one side. All is zero where it touches nothing."""

    __slots__ = ()
    body: Column[Bodies] = Column("body", "The body that it touches.", "bodies")
    shape: Column[Shapes] = Column("shape", "The shape that it touches.", "shapes")
    point: Column[Floats] = Column("point", "Where they touch.")
    normal: Column[Floats] = Column("normal", "The unit normal, out of the shape.")
    velocity: Column[Floats] = Column("velocity", "That of the surface, a conveyor's included.")


class _Switch(Settable[Booleans]):
    """A field that C has as 0 or 1."""

    def present(self, items: Tables, values: Array) -> Any:
        return frozen(values.astype(bool))

    def store(self, records: Array, value: object) -> None:
        assign(records[self.path], self.name, booleans(self.name, value))


class _Follower(Settable[Bodies]):
    """A field that names a body."""

    def present(self, items: Tables, values: Array) -> Any:
        return items._owner._handles("bodies", values)

    def __set__(self, items: Tables, value: Any) -> None:
        super().__set__(items, ids_of(self.name, value, items._owner, "bodies", optional=True))


def _flag(bit: int, doc: str) -> Truth[Booleans]:
    return Truth("state", "flags", doc, bit)


def _setting(name: str, doc: str) -> Settable[Any]:
    return Settable("def", name, doc)


class Characters:
    """Capsules or boxes that go where you tell them, as far as the world allows.

    Any argument may be an array, with a value for each character. The keywords are the attributes
    from `max_slope` to `mask`. Indexing gives a view: `heroes[0].jump(7)` changes `heroes`.

        heroes.walk(stick * 6)
        heroes.jump(button * 7)
        world.step()
        heroes.move()

    The world keeps nothing of a character, so to roll back, `snapshot` and `restore` both. Pickling
    takes the world along.
    """

    __slots__ = ("_memory", "_owner", "_rows")

    position: Settable[Floats] = Settable("state", "position", "Of its centre. Set it to teleport.")
    velocity: Settable[Floats] = Settable("state", "velocity", "Its own, on top of `carried`.")
    drop = _Switch("state", "drop", "True takes it down through one-way shapes in the next move.")
    carried: Field[Floats] = Field("state", "carried", "The velocity that it has from its ground.")
    body = _Follower(
        "state", "body", "A kinematic body that it moves, for queries to find; or None."
    )

    grounded = _flag(c.SCREE_CHARACTER_GROUNDED, "Whether it stands on `ground`.")
    at_wall = _flag(c.SCREE_CHARACTER_AT_WALL, "Whether `wall` stopped or shoved it.")
    at_ceiling = _flag(c.SCREE_CHARACTER_AT_CEILING, "Whether `ceiling` stopped or shoved it.")
    crushed = _flag(c.SCREE_CHARACTER_CRUSHED, "Whether it has no room to get out of an overlap.")
    buried = _flag(c.SCREE_CHARACTER_BURIED, "Whether it is crushed inside a fixed shape.")

    type: Choice[Any] = Choice("def", "shape", _TYPES, "'capsule' or 'box'.")
    width = _setting("width", "Its full width. A capsule is no wider than it is high.")
    height = _setting("height", "Its full height.")
    max_slope = _setting("max_slope", "The steepest ground, in radians; 0.87 by default.")
    step_ratio = _setting("step_ratio", "The highest step that it climbs, over its height; 0.25.")
    snap_ratio = _setting("snap_ratio", "The deepest step that it walks down, likewise; 0.25.")
    gravity_scale = _setting("gravity_scale", "Its share of the world's gravity; 1.")
    density = _setting("density", "Its mass over its area; 1.")
    strength = _setting("strength", "Its hardest push, in multiples of its weight on Earth; 3.")
    debris_ratio = _setting(
        "debris_ratio", "It wades through bodies of this share of its mass; 0.1."
    )
    group = _setting("group", "As of a shape.")
    category = _setting("category", "As of a shape.")
    mask = _setting("mask", "As of a shape.")

    def __init__(
        self,
        world: World,
        position: ArrayLike,
        *,
        width: ArrayLike,
        height: ArrayLike,
        type: ArrayLike = "capsule",
        velocity: ArrayLike = 0,
        body: Bodies | None = None,
        **keywords: ArrayLike,
    ) -> None:
        known("a keyword of a character", keywords, _SETTINGS)
        self._owner = _world_of(world)
        given = {"width": width, "height": height, **keywords}
        settings = {key: convert(key, value, _TABLES["def"][key]) for key, value in given.items()}
        types = choices("type", type, _TYPES)
        places, speeds = floats("position", position, (2,)), floats("velocity", velocity, (2,))
        bodies = ids_of("body", body, world, "bodies", optional=True)
        shape = common_shape(
            position=places.shape[:-1],
            velocity=speeds.shape[:-1],
            type=types.shape,
            body=bodies.shape,
            **{key: value.shape for key, value in settings.items()},
        )

        defs = defaults(c.scree_character_def, shape)
        for key, value in {"shape": types, **settings}.items():
            defs[key] = value
        self._check(defs)
        states = np.zeros(shape, _TABLES["state"])
        states["position"], states["velocity"], states["body"] = places, speeds, bodies
        self._memory = {"state": bytearray(states.tobytes()), "def": bytearray(defs.tobytes())}
        self._rows: NDArray[np.intp] = np.arange(states.size).reshape(shape)

    def move(self, dt: float | None = None) -> None:
        """Moves them for `dt` seconds, the world's by default. Call it after each `world.step`."""
        with self._owner._lock:
            seconds = self._owner.dt if dt is None else number("dt", dt)
            each = _made(self._owner, self._memory, np.unique(self._rows))
            defs, states = each._read("def"), each._read("state")
            count = len(states)
            states["def_"] = np.arange(count)
            self._owner._call(
                c.scree_world_move_characters, defs, count, states, states.itemsize, count, seconds
            )
            each._write("state", states)

    def walk(self, speed: ArrayLike) -> None:
        """Sets the x of their velocities, on the ground or in the air."""
        with self._owner._lock:
            states = self._read("state")
            assign(states["velocity"][..., 0], "speed", floats("speed", speed))
            self._write("state", states)

    def jump(self, speed: ArrayLike) -> None:
        """Sends those that are on the ground upwards, whichever way that is. 0 is no jump."""
        given, speeds = floats("speed", speed), np.empty(self.shape, np.float32)
        require("speed", given, given >= 0, "at least 0")
        assign(speeds, "speed", given)
        with self._owner._lock:
            states = self._read("state")
            rise = -speeds if self._owner.y_down else speeds
            np.copyto(states["velocity"][..., 1], rise, where=self.grounded & (speeds > 0))
            self._write("state", states)

    @property
    def ground(self) -> CharacterContacts:
        """What each stands on, where it is `grounded`."""
        return CharacterContacts(self._owner, self._read("state")["ground"])

    @property
    def wall(self) -> CharacterContacts:
        """What stopped or shoved each, where it is `at_wall`."""
        return CharacterContacts(self._owner, self._read("state")["wall"])

    @property
    def ceiling(self) -> CharacterContacts:
        """What is over each, where it is `at_ceiling`."""
        return CharacterContacts(self._owner, self._read("state")["ceiling"])

    @property
    def world(self) -> World:
        """The world that they move in."""
        return self._owner

    @property
    def shape(self) -> Shape:
        """Its shape as an array, which is () for a single character."""
        return self._rows.shape

    def draw(self, ax: Any = None, *, color: Any = "C3") -> Any:
        """Adds them to Matplotlib axes, as after `world.draw`, and returns the axes."""
        with self._owner._lock:
            return draw_characters(self._read("def").ravel(), self.position, ax, color)

    def snapshot(self) -> bytes:
        """All their state and settings, to keep beside the world's snapshot."""
        with self._owner._lock:
            return self._read("state").tobytes() + self._read("def").tobytes()

    def restore(self, snapshot: bytes) -> None:
        """Goes back to a snapshot of as many characters."""
        count = self._rows.size
        size = count * sum(dtype.itemsize for dtype in _TABLES.values())
        if not isinstance(snapshot, (bytes, bytearray, memoryview)) or len(bytes(snapshot)) != size:
            raise Error(
                f"snapshot is {reprlib.repr(snapshot)}; it must be one of {count} characters"
            )
        data = bytearray(snapshot)
        states = np.frombuffer(data, _TABLES["state"], count)
        defs = np.frombuffer(data, _TABLES["def"], count, states.nbytes)
        defs["size"] = defs.itemsize  # C takes it for the stride, so it cannot be left to the bytes
        with self._owner._lock:
            self._write("def", defs.reshape(self.shape))
            self._write("state", states.reshape(self.shape))

    def copy(self, world: World | None = None) -> Characters:
        """Separate characters in the same state, in this world or in a copy of it."""
        world = self._owner if world is None else _world_of(world)
        if world._lineage != self._owner._lineage:
            raise Error("world is not a copy of the one that these characters are in")
        return _gathered(world, [self], self.shape)

    __copy__ = copy

    def __add__(self, other: Characters) -> Characters:
        """Copies of both, flattened and end to end, which one call can then move."""
        if not isinstance(other, Characters) or other._owner is not self._owner:
            raise Error(
                f"{reprlib.repr(other)} cannot be added; it must be characters of this world"
            )
        return _gathered(self._owner, [self, other], (self._rows.size + other._rows.size,))

    def __len__(self) -> int:
        return len(self._rows) if self.shape else 1

    def __getitem__(self, key: Any) -> Characters:
        return _made(self._owner, self._memory, select(np.atleast_1d(self._rows), key))

    def __iter__(self) -> Iterator[Characters]:
        return (self[i] for i in range(len(self)))

    def __repr__(self) -> str:
        return f"<scree.Characters of shape {self.shape}>"

    def _table(self, table: str) -> Array:
        """Opaque records, which NumPy copies many times faster than it does nested fields."""
        return np.frombuffer(self._memory[table], f"V{_TABLES[table].itemsize}")

    def _read(self, table: str) -> Array:
        rows = self._table(table).take(self._rows.ravel())
        return rows.view(_TABLES[table]).reshape(self.shape)

    def _write(self, table: str, records: Array) -> None:
        if table == "def":
            self._check(records)
        rows = self._table(table)
        rows[self._rows.ravel()] = records.reshape(-1).view(rows.dtype)

    def _check(self, defs: Array) -> None:
        """A move of no characters still checks the definitions."""
        self._owner._call(c.scree_world_move_characters, defs, defs.size, None, 0, 0, 1.0)


def _world_of(value: object) -> World:
    if not isinstance(value, World):
        raise Error(f"world is {reprlib.repr(value)}; it must be a scree.World")
    return value


def _made(world: World, memory: dict[str, bytearray], rows: Array) -> Characters:
    characters = object.__new__(Characters)
    characters._owner, characters._memory, characters._rows = world, memory, rows
    return characters


def _gathered(world: World, parts: list[Characters], shape: Shape) -> Characters:
    with parts[0]._owner._lock:
        memory = {t: bytearray().join(part._read(t).tobytes() for part in parts) for t in _TABLES}
    return _made(world, memory, np.arange(math.prod(shape)).reshape(shape))
