"""The properties of bodies, shapes and joints that are the same in a world and in a batch."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, Booleans, Floats, floats, put
from ._fields import Collection, Field, Settable, Truth
from .errors import Error


class _Mass(Field[Floats]):
    """The mass or the inertia, which C sets together."""

    def __set__(self, items: Any, value: ArrayLike) -> None:
        with items._owner._lock:
            items.set_mass(**{"mass": items.mass, self.path: floats(self.name, value)})


class _Position(Field[Floats]):
    """Is read without working out the angles, and written as part of a pose."""

    def __set__(self, items: Any, value: ArrayLike) -> None:
        given = floats(self.name, value, (2,), dtype=float)
        is_float = getattr(value, "dtype", None) == np.float32
        table = "poses" if is_float else items._poses_for(given)
        with items._owner._lock:
            poses = items._read(table)
            put(poses, "position", self.name, given)
            items._write(table, poses)


class _Angle(Field[Floats]):
    """Is written as part of a pose, which must not round the position of a far body."""

    def __set__(self, items: Any, value: ArrayLike) -> None:
        with items._owner._lock:
            poses = items._read("poses")
            was = poses["angle"].copy()
            put(poses, "angle", self.name, value)
            table = items._poses_for(poses["position"])
            if table != "poses":  # an angle that is written back as it was read keeps its precision
                angles, poses = poses["angle"], items._read(table)
                np.copyto(poses["angle"], angles, where=angles != was)
            items._write(table, poses)


class _Friction(Settable[Floats]):
    """Takes the static friction with it, unless that has been set higher."""

    def store(self, records: Array, value: object) -> None:
        static = records["static_friction"]
        static[...] = np.where(static > records["friction"], static, 0)
        super().store(records, value)


class BodyState(Collection):
    """What bodies have wherever they are."""

    __slots__ = ()

    position = _Position("transforms", "position", "Of the origin. Setting it teleports.")
    positions = _Position("transforms", "position", "The same as `position`.")
    rotation = Field[Floats]("transforms", "rotation", "The cosine and sine of the angle.")
    angle = _Angle("poses", "angle", "In radians, from -pi to pi.")
    angles = _Angle("poses", "angle", "The same as `angle`.")
    velocity = Settable[Floats]("velocities", "linear", "Of the centre of mass.")
    velocities = Settable[Floats]("velocities", "linear", "The same as `velocity`.")
    angular_velocity = Settable[Floats]("velocities", "angular", "In radians a second.")
    angular_velocities = Settable[Floats]("velocities", "angular", "As `angular_velocity`.")
    center = Field[Floats]("states", "center", "The centre of mass, in the world.")
    awake = Truth[Booleans]("states", "awake", "False if static, asleep or disabled.")
    lost = Truth[Booleans]("states", "lost", "Whether it was disabled for leaving the range.")
    mass = _Mass("states", "mass", "0 unless dynamic. Setting it scales the inertia too.")
    inertia = _Mass("states", "inertia", "About the centre of mass; 0 if no torque turns it.")

    def set_mass(
        self, mass: ArrayLike, inertia: ArrayLike | None = None, center: ArrayLike | None = None
    ) -> None:
        """Overrides the mass of dynamic bodies. A mass of 0 goes back to weighing the shapes.

        By default the inertia changes in proportion, and the centre, which is in body coordinates,
        stays where it is.
        """
        masses = self._blank("masses")
        put(masses, "mass", "mass", mass)
        with self._owner._lock:
            now = self._read("states")["mass_properties"]
            if inertia is None:
                was = np.where(now["mass"] > 0, now["mass"], np.inf).astype(float)
                inertia = now["inertia"] * (masses["mass"] / was)
            put(masses, "inertia", "inertia", inertia)
            put(masses, "center", "center", now["center"] if center is None else center)
            self._write("masses", masses)

    def apply_force(
        self, force: ArrayLike = (0, 0), torque: ArrayLike = 0, *, point: ArrayLike | None = None
    ) -> None:
        """Pushes throughout the next step: at a point in the world, or else at the centre of mass.

        Forces add up, and only dynamic bodies respond.
        """
        self._push("force", force, "torque", torque, point)

    def apply_impulse(
        self,
        impulse: ArrayLike = (0, 0),
        angular_impulse: ArrayLike = 0,
        *,
        point: ArrayLike | None = None,
    ) -> None:
        """Changes the velocity at once, as `apply_force` does over a step."""
        self._push("impulse", impulse, "angular_impulse", angular_impulse, point)

    def _poses_for(self, positions: Array) -> str:
        """The table that these positions are written through."""
        return "poses"

    def _push(self, name: str, linear: object, turn: str, angular: object, point: object) -> None:
        table = name if point is None else name + "_at"
        pushes = self._blank(table)
        put(pushes, "linear", name, linear)
        if point is None:
            put(pushes, "angular", turn, angular)
        elif floats(turn, angular).any():
            raise Error(f"{turn} and point cannot be given together; make a call for each")
        else:
            put(pushes, "point", "point", point)
        self._write(table, pushes)


class ShapeState(Collection):
    """What shapes are made of, wherever they are."""

    __slots__ = ()

    density = Settable[Floats]("materials", "density", "Mass per square unit.")
    friction = _Friction("materials", "friction", "The coefficient while sliding.")
    static_friction = Settable[Floats]("materials", "static_friction", "The one while stuck.")
    restitution = Settable[Floats]("materials", "restitution", "From 0 to 1.")
    rolling_resistance = Settable[Floats]("materials", "rolling_resistance", "A length.")
    surface_speed = Settable[Floats]("materials", "surface_speed", "A conveyor's, towards +x.")


class JointState(Collection):
    """What joints have wherever they are.

    The motor is that of `linear` for a prismatic or distance joint, and of `angular` for the rest.
    """

    __slots__ = ()

    angle = Field[Floats]("states", "angle", "That of b, less that of a, less the reference.")
    position = Field[Floats]("states", "position", "Along the axis, or else between the anchors.")
    separation = Field[Floats]("states", "separation", "How far the joint has been pulled apart.")
    force = Field[Floats]("states", "force", "On b at its anchor, as the last step ended.")
    torque = Field[Floats]("states", "torque", "On b, beside that of the force.")
    anchor_a = Field[Floats]("states", "anchor_a", "In the world.")
    anchor_b = Field[Floats]("states", "anchor_b", "In the world.")
    motor_speed = Settable[Floats]("motors", "speed", "The speed that the motor aims for.")
    motor_force = Settable[Floats]("motors", "force", "The most that it exerts.", infinite=True)
    rest = Settable[Floats]("motors", "rest", "Where the spring pulls to, which makes a servo.")
