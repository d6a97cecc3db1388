"""A 2D rigid-body engine for very many bodies, with NumPy arrays in and out.

For example:

    world = scree.World()
    world.add_bodies(scree.Box(100, 1), type="static")
    balls = world.add_bodies(scree.Circle(0.2), position=np.random.uniform(1, 30, (1000, 2)))
    world.step(1 / 60, steps=100)
    balls.positions
"""

from . import _native
from ._handles import Handles
from .batch import Batch
from .batch_views import BatchBodies, BatchJoints, BatchShapes
from .bodies import Bodies
from .broadphase import BroadPhase
from .characters import CharacterContacts, Characters
from .convex_set import Collisions, ConvexSet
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
from .outlines import Decomposition, convex_hull, decompose, is_convex
from .pairs import ClosestPoints, Explanation, SeparatingAxes, closest_points, collide, explain
from .queries import AllHits, BodiesInBounds, Filter, Hits
from .scene_files import load, loads, scenes
from .shapes import Shapes
from .stats import Measures, Stats
from .world import World

__version__: str = _native.scree_version().decode()

__all__ = [
    "AllHits",
    "Batch",
    "BatchBodies",
    "BatchContacts",
    "BatchJoints",
    "BatchShapes",
    "Bodies",
    "BodiesInBounds",
    "BodyEvents",
    "Box",
    "BroadPhase",
    "Capsule",
    "Chain",
    "CharacterContacts",
    "Characters",
    "Circle",
    "ClosedError",
    "ClosestPoints",
    "Collisions",
    "ContactEvents",
    "Contacts",
    "ConvexSet",
    "Decomposition",
    "Error",
    "Explanation",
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
    "SeparatingAxes",
    "Shapes",
    "StaleError",
    "Stats",
    "Touches",
    "UnsupportedError",
    "World",
    "closest_points",
    "collide",
    "convex_hull",
    "decompose",
    "explain",
    "is_convex",
    "load",
    "loads",
    "scenes",
]
