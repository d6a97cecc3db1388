"""A 2D rigid-body engine for very many bodies, with NumPy arrays in and out.

world = scree.World()
world.add_bodies(scree.Box(100, 1), type="static")
balls = world.add_bodies(scree.Circle(0.2), position=rng.uniform((-20, 1), (20, 30), (1000, 2)))
world.step(1 / 60, steps=100)
balls.positions
"""

from . import _native
from ._handles import Handles
from .bodies import Bodies
from .errors import ClosedError, Error, LimitError, SelectionError, StaleError, UnsupportedError
from .events import (
    BatchContacts,
    BodyEvents,
    ContactEvents,
    Contacts,
    HitEvents,
    IgnoredPairs,
    JointEvents,
    SensorEvents,
    Touches,
)
from .geometry import Box, Capsule, Chain, Circle, Geometry, Hull, Polygon, Regular
from .joints import JointMotion, Joints, Motion
from .queries import AllHits, BodiesInBounds, Filter, Hits
from .scene_files import load, loads, scenes
from .shapes import Shapes
from .stats import Measures, Stats
from .world import World

__version__: str = _native.scree_version().decode()

__all__ = [
    "AllHits",
    "BatchContacts",
    "Bodies",
    "BodiesInBounds",
    "BodyEvents",
    "Box",
    "Capsule",
    "Chain",
    "Circle",
    "ClosedError",
    "ContactEvents",
    "Contacts",
    "Error",
    "Filter",
    "Geometry",
    "Handles",
    "HitEvents",
    "Hits",
    "Hull",
    "IgnoredPairs",
    "JointEvents",
    "JointMotion",
    "Joints",
    "LimitError",
    "Measures",
    "Motion",
    "Polygon",
    "Regular",
    "SelectionError",
    "SensorEvents",
    "Shapes",
    "StaleError",
    "Stats",
    "Touches",
    "UnsupportedError",
    "World",
    "load",
    "loads",
    "scenes",
]
