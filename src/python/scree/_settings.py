"""A world's settings. They are in its own units, and go through the code that scene files use."""

from __future__ import annotations

import ctypes
from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._arrays import (
    choices,
    floats,
    integer,
    known,
    listed_names,
    number,
    single,
    truth,
)
from ._guard import Native
from .errors import Error, check

T = TypeVar("T")

MACHINE = ("threads", "isa", "broadphase", "quadtree_capacity", "grid_cell_size", "max_pairs")
_FIXED = ("units_per_meter", "body_size", "y_down")
_RULES = listed_names(c.scree_combine_rule_name)


def decimal(value: float) -> float:
    """The shortest decimal that gives the same C float, so that 9.81 reads back as 9.81."""
    return float(str(np.float32(value)))


class Setting(Generic[T]):
    """A field of `scree_world_def`, which means the same there as here."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, world: None, owner: type) -> Setting[T]: ...

    @overload
    def __get__(self, world: Configured, owner: type | None = None) -> T: ...

    def __get__(self, world: Configured | None, owner: type | None = None) -> Any:
        return self if world is None else self.read(world._definition())

    def __set__(self, world: Configured, value: T | ArrayLike) -> None:
        world.configure(**{self.name: value})

    def read(self, definition: c.scree_world_def) -> Any:
        """The value for Python."""
        return getattr(definition, self.name)

    def parse(self, value: object) -> Any:
        """The value for C."""
        return integer(self.name, value, high=2**64 - 1 if self.name == "max_pairs" else 2**31 - 1)


class _Switch(Setting[bool]):
    def read(self, definition: c.scree_world_def) -> bool:
        return bool(super().read(definition))

    def parse(self, value: object) -> Any:
        return truth(self.name, value)


class _Choice(Setting[str]):
    def __init__(self, doc: str, options: Mapping[str, int]) -> None:
        super().__init__(f"{doc} One of {', '.join(map(repr, options))}.")
        self.options = options

    def read(self, definition: c.scree_world_def) -> str:
        return list(self.options)[int(super().read(definition))]

    def parse(self, value: object) -> Any:
        return single(self.name, choices(self.name, value, self.options))


class _Quantity(Setting[float]):
    """C has it in metres, and in proportion to the body size raised to the power of `size`."""

    def __init__(self, doc: str, *, length: bool = False, size: float = 0) -> None:
        super().__init__(doc)
        self.length, self.size = length, size

    def read(self, definition: c.scree_world_def) -> float:
        units = definition.units_per_meter if self.length else 1
        return decimal(super().read(definition) * units * definition.body_size**self.size)

    def parse(self, value: object) -> float:
        return number(self.name, value, infinite=True)


class _Gravity(Setting[tuple[float, float]]):
    def read(self, definition: c.scree_world_def) -> tuple[float, float]:
        gravity, units = definition.gravity, definition.units_per_meter
        return decimal(gravity.x * units), decimal(gravity.y * units)

    def parse(self, value: object) -> c.scree_vec2:
        return c.scree_vec2(*single(self.name, floats(self.name, value, (2,)), (2,)))


class Configured(Native):
    """The part of a world that holds its settings."""

    __slots__ = ("_dt",)
    _dt: float

    units_per_meter = _Quantity("100 suits pixels. It cannot change.")
    body_size = _Quantity("How far it is across a typical body. It cannot change.", length=True)
    y_down = _Switch("Whether up is -y, as on a screen. It cannot change.")
    gravity = _Gravity("10 m/s² downwards at first, in the world's units.")
    substeps = Setting[int]("The solver's sub-steps in each step.")
    contact_hertz = _Quantity("The stiffness of contacts.", size=-0.5)
    contact_damping_ratio = _Quantity("The damping of contacts.")
    contact_slop = _Quantity("The overlap that is left uncorrected.", length=True, size=1)
    max_push_speed = _Quantity("How fast overlap is corrected.", length=True, size=0.5)
    bounce_threshold = _Quantity("Slower impacts do not bounce.", length=True, size=0.5)
    max_speed = _Quantity("A cap on the speed of dynamic bodies, or inf.", length=True)
    joint_hertz = _Quantity("The stiffness of joints.", size=-0.5)
    joint_damping_ratio = _Quantity("The damping of joints.")
    friction_rule = _Choice("How two shapes' frictions make that of their contact.", _RULES)
    restitution_rule = _Choice("The same for restitution.", _RULES)
    sleep = _Switch("Whether islands at rest stop costing time.")
    sleep_speed = _Quantity("A body rests while no point of it is faster.", length=True, size=0.5)
    sleep_time = _Quantity("How long an island must rest before it sleeps.", size=0.5)
    sleep_events = _Switch("Whether `body_events` lists those that fall asleep and wake.")
    continuous = _Switch("Whether fast bodies are swept, so that they pass through nothing.")
    hit_speed = _Quantity("Slower impacts make no hit event.", length=True, size=0.5)
    threads = Setting[int]("1 at first. It changes no result, and nor do those that follow.")
    isa = _Choice("The instruction set.", listed_names(c.scree_isa_name))
    broadphase = _Choice("How pairs are found.", listed_names(c.scree_strategy_name))
    quadtree_capacity = Setting[int]("The boxes in a quadtree's node before it splits.")
    grid_cell_size = _Quantity("The side of a grid's cell, or 0 to choose one.", length=True)
    max_pairs = Setting[int]("A step that would have more pairs raises `LimitError`.")

    @property
    def dt(self) -> float:
        """The default of `step`: the scene's own, or else 1/60 s among bodies of 1 m."""
        return self._dt

    @dt.setter
    def dt(self, value: float) -> None:
        self.configure(dt=value)

    @property
    def settings(self) -> Mapping[str, Any]:
        """Every setting by name. `World(**world.settings)` makes an empty world like this one."""
        definition = self._definition()
        values = {name: setting.read(definition) for name, setting in SETTINGS.items()}
        return MappingProxyType({"dt": self._dt, **values})

    def configure(self, **settings: Any) -> None:
        """Changes several settings at once: all of them, or none if one is refused."""
        for name in _FIXED:
            if name in settings:
                raise Error(f"{name} cannot change once the world is made")
        with self._lock:
            definition = self._definition()
            scales = {name: SETTINGS[name].read(definition) for name in _FIXED}
            changed, dt = define({**scales, "dt": self._dt, **settings})
            for name in settings.keys() & SETTINGS.keys():
                setattr(definition, name, getattr(changed, name))
            self._call(c.scree_world_set_def, ctypes.byref(definition))
            self._dt = dt

    def _definition(self) -> c.scree_world_def:
        definition = c.scree_world_def()
        self._ask(c.scree_world_get_def, ctypes.byref(definition), ctypes.sizeof(definition))
        return definition


SETTINGS: dict[str, Setting[Any]] = {
    name: value for name, value in vars(Configured).items() if isinstance(value, Setting)
}


def require_settings(names: Collection[str]) -> None:
    """Refuses any other name."""
    if "steps" in names:  # the nearest name, `substeps`, would be bad advice
        raise Error("'steps' is not a setting; call world.step(steps=...)")
    known("a setting", names, ("dt", *SETTINGS))


def define(settings: Mapping[str, object]) -> tuple[c.scree_world_def, float]:
    """The definition and the time step of a world with these settings, and no others."""
    require_settings(settings)
    values = {name: SETTINGS[name].parse(settings[name]) for name in settings if name != "dt"}
    units = values.get("units_per_meter", 1)
    if not 0.001 <= decimal(units) <= 10000:
        raise Error(f"units_per_meter is {units:g}; it must be from 0.001 to 10000")
    scene = c.scene_default_settings(units, values.get("body_size", units), values.get("y_down", 0))

    definition = c.scree_world_def()
    c.scree_world_def_init(ctypes.byref(definition), ctypes.sizeof(definition))
    for name, value in values.items():
        setattr(definition if name in MACHINE else scene, name, value)
    definition.grid_cell_size /= units
    check(c.scene_apply_settings, ctypes.byref(scene), ctypes.byref(definition))

    dt = number("dt", settings.get("dt", decimal(scene.dt)))
    if not 1e-9 <= decimal(dt) <= 1000:
        raise Error(f"dt is {dt:g}; it must be from 1e-09 to 1000")
    return definition, dt
