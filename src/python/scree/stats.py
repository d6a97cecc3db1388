"""What a world holds, its energy, and where its last step spent its time."""

from __future__ import annotations

import ctypes
import dataclasses
from typing import Any

from . import _native as c
from ._guard import Native


@dataclasses.dataclass(frozen=True)
class Stats:
    """A world's counts, and the times of its last step."""

    steps: int
    bodies: int
    awake: int
    asleep: int
    lost: int
    shapes: int
    joints: int
    pairs: int
    """Of convex pieces, in the broad phase's list."""
    contacts: int
    """The pairs that touch, or nearly, and went to the solver."""
    workers: int
    """The threads that the last step ran on."""
    isa: str
    memory_bytes: int
    peak_memory_bytes: int
    step_ms: float
    serial_ms: float
    """The part of `step_ms` that more threads could not have shared."""
    stages_ms: dict[str, float]


@dataclasses.dataclass(frozen=True)
class Measures:
    """Over the dynamic bodies that are in play, in the world's units."""

    kinetic_energy: float
    potential_energy: float
    """In gravity, with 0 at the origin."""
    max_overlap: float


def _filled(result: Any, source: ctypes.Structure, **others: object) -> Any:
    names = [field.name for field in dataclasses.fields(result) if field.name not in others]
    return result(**{name: getattr(source, name) for name in names}, **others)


def stats_of(world: Native) -> Stats:
    stats, size = c.scree_stats(), ctypes.sizeof(c.scree_stage)
    with world._lock:
        world._ask(c.scree_world_get_stats, ctypes.byref(stats), ctypes.sizeof(stats))
        stages = (c.scree_stage * world._ask(c.scree_world_get_stages, None, size, 0))()
        world._ask(c.scree_world_get_stages, stages, size, len(stages))
    times = {stage.name.decode(): stage.ms for stage in stages}
    result: Stats = _filled(Stats, stats, isa=c.scree_isa_name(stats.isa).decode(), stages_ms=times)
    return result


def measures_of(world: Native) -> Measures:
    measures = c.scree_measures()
    world._ask(c.scree_world_measure, ctypes.byref(measures), ctypes.sizeof(measures))
    result: Measures = _filled(Measures, measures)
    return result
