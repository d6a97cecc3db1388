"""The joints of a world, as arrays."""

from __future__ import annotations

import dataclasses
import math
import reprlib
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as c
from ._arrays import Array, Booleans, Floats, Ids, constants, floats, frozen, layout, put, spelled
from ._fields import Flag, InWorld, Link, Settable, Table
from ._state import JointState
from .errors import Error

if TYPE_CHECKING:
    from .bodies import Bodies

JOINT_TYPES = constants(
    "SCREE_JOINT_", "revolute", "prismatic", "distance", "weld", "wheel", "target"
)

_MOTOR = {"speed": "motor_speed", "force": "motor_force", "rest": "rest"}


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Motion:
    """A spring, a motor and limits on one motion of a joint. For an angle, read torque for force.

    Any number may be an array, with one for each joint.
    """

    hertz: ArrayLike = 0
    """The spring's natural frequency, whatever the masses; 0 for no spring."""
    damping_ratio: ArrayLike = 0
    """1 is critical."""
    rest: ArrayLike = 0
    """Where the spring pulls to."""
    spring_force: ArrayLike = math.inf
    """The most that the spring exerts."""
    motor_speed: ArrayLike = 0
    motor_force: ArrayLike = 0
    """The most that the motor exerts; 0 for no motor. At speed 0 it is friction."""
    lower: ArrayLike = -math.inf
    upper: ArrayLike = math.inf
    """An angle has both limits or neither, less than a turn apart."""


def motion_fields(name: str, motion: object) -> dict[str, Array]:
    """The numbers of a `Motion`, by their paths in a joint's definition."""
    if not isinstance(motion, Motion):
        raise Error(f"{name} is {reprlib.repr(motion)}; it must be a scree.Motion")
    paths = {f"{name}.{key}": value for key, value in vars(motion).items()}
    return {path: floats(path, value, infinite=True) for path, value in paths.items()}


class _Defined(InWorld):
    """Joints, whose definitions are read and written whole."""

    __slots__ = ()
    _KIND = "joints"
    _TABLES = {
        "states": Table(c.scree_joint_state, c.scree_joints_get_states),
        "defs": Table(c.scree_joint_def, c.scree_joints_get_defs),
    }

    def _redefine(self, defs: Array) -> None:
        self._call(c.scree_joints_set_defs, defs)


class JointMotion(_Defined):
    """The `linear` or `angular` motion of some joints, with the fields of `Motion` as arrays."""

    __slots__ = ()
    _NAME: ClassVar[str]

    hertz = Settable[Floats]("motion", "hertz", "The spring's natural frequency.")
    damping_ratio = Settable[Floats]("motion", "damping_ratio", "1 is critical.")
    rest = Settable[Floats]("motion", "rest", "Where the spring pulls to.")
    spring_force = Settable[Floats]("motion", "spring_force", "Its most.", infinite=True)
    motor_speed = Settable[Floats]("motion", "motor_speed", "The speed that the motor aims for.")
    motor_force = Settable[Floats]("motion", "motor_force", "Its most.", infinite=True)
    lower = Settable[Floats]("motion", "lower", "The lower limit, or -inf.", infinite=True)
    upper = Settable[Floats]("motion", "upper", "The upper limit, or inf.", infinite=True)

    def set_limits(self, lower: ArrayLike = -math.inf, upper: ArrayLike = math.inf) -> None:
        """Sets both limits at once, as an angle needs when it gains or loses them."""
        with self._owner._lock:
            motions = self._read("motion")
            put(motions, "lower", "lower", lower, infinite=True)
            put(motions, "upper", "upper", upper, infinite=True)
            self._write("motion", motions)

    def _read(self, table: str) -> Array:
        return super()._read("defs")[self._NAME]

    def _write(self, table: str, records: Array, *more: object) -> None:
        defs = super()._read("defs")
        defs[self._NAME] = records
        self._redefine(defs)


class LinearMotion(JointMotion):
    """Along the axis, or the length."""

    __slots__ = ()
    _NAME = "linear"


class AngularMotion(JointMotion):
    """The angle."""

    __slots__ = ()
    _NAME = "angular"


class Joints(_Defined, JointState):
    """Some of a world's joints. It is indexed, read and assigned as `Bodies` is."""

    __slots__ = ()

    body_a: Link[Bodies] = Link("defs", "body_a", "Null, and so false, for the fixed world.")
    body_b: Link[Bodies] = Link("defs", "body_b", "The other body.")
    axis = Settable[Floats]("defs", "axis", "In the coordinates of a.")
    reference_angle = Settable[Floats]("defs", "reference_angle", "Where `angle` is 0.")
    break_force = Settable[Floats]("defs", "break_force", "More destroys it.", infinite=True)
    break_torque = Settable[Floats]("defs", "break_torque", "More destroys it.", infinite=True)
    collide = Flag[Booleans]("defs", c.SCREE_JOINT_COLLIDE, "Whether its bodies still collide.")
    tag = Settable[Ids]("defs", "tag", "An integer of yours.")

    @property
    def type(self) -> Any:
        """One of "revolute", "prismatic", "distance", "weld", "wheel" and "target"."""
        return frozen(spelled(self._read("defs")["type"], JOINT_TYPES))

    @property
    def linear(self) -> JointMotion:
        """The spring, motor and limits along the axis, or of the length."""
        return LinearMotion(self._owner, self._ids)

    @property
    def angular(self) -> JointMotion:
        """The spring, motor and limits of the angle."""
        return AngularMotion(self._owner, self._ids)

    @property
    def target(self) -> NDArray[np.float64]:
        """Anchor a, in the coordinates of body a or of the world. Set it to drag a target joint."""
        defs = self._read("defs")
        target: NDArray[np.float64] = frozen(defs["anchor_a"] + defs["offset"])
        return target

    @target.setter
    def target(self, value: ArrayLike) -> None:
        with self._owner._lock:
            defs = self._read("defs")
            points = defs.copy()
            put(points, "offset", "target", value)
            put(defs, "anchor_a", "target", points["offset"] - defs["offset"])
            self._redefine(defs)

    def remove(self) -> None:
        """Destroys them."""
        self._destroy(c.scree_joints_destroy)

    def _read(self, table: str) -> Array:
        if table != "motors":
            return super()._read(table)
        defs, motors = super()._read("defs"), np.empty(self.shape, layout(c.scree_motor))
        for key, name in _MOTOR.items():
            motors[key] = np.where(_slides(defs), defs["linear"][name], defs["angular"][name])
        return motors

    def _write(self, table: str, records: Array, *more: object) -> None:
        if table != "motors":
            return self._redefine(records)
        defs = self._read("defs")
        slides = _slides(defs)
        for key, name in _MOTOR.items():
            np.copyto(defs["linear"][name], records[key], where=slides)
            np.copyto(defs["angular"][name], records[key], where=~slides)
        self._redefine(defs)


def _slides(defs: Array) -> Array:
    """Whether it is the linear motion that drives each joint."""
    kind = defs["type"]
    return np.asarray((kind == c.SCREE_JOINT_PRISMATIC) | (kind == c.SCREE_JOINT_DISTANCE))
