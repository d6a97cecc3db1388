"""A batch of landers beside the same bodies and joints in separate worlds of Box2D's binding."""

import json
import time

import Box2D
import numpy as np
from batches import COPIES, EPISODE, Fleet, commands, scene_path
from common import DT, FRICTION, GRAVITY, Json, print_table, take_turns, vertices

# Steps in each of scree's, and the iterations of velocity and position in each of those. The first
# has scree's sub-steps and as many passes; the second is what Box2D's manual suggests.
SETTINGS = [(4, 2, 1), (1, 8, 3)]
STEPS = 200


def build_world(scene: Json) -> tuple[Box2D.b2World, list[Box2D.b2Body]]:
    """Return a Box2D world of the scene, and its moving bodies."""
    world = Box2D.b2World(gravity=GRAVITY)
    bodies = []
    for entry in scene["bodies"]:
        [shape] = entry["shapes"]
        if "chain" in shape:
            ground = Box2D.b2ChainShape(vertices_chain=shape["chain"])
            world.CreateStaticBody().CreateFixture(shape=ground, friction=FRICTION)
            continue
        body = world.CreateDynamicBody(position=entry["position"], angle=entry.get("angle", 0))
        body.CreatePolygonFixture(
            vertices=vertices(shape),
            density=shape["density"],
            friction=FRICTION,
            groupIndex=shape["group"],
        )
        bodies.append(body)
    for joint in scene["joints"]:
        (a, b), motion = joint["bodies"], joint["angular"]
        world.CreateRevoluteJoint(
            bodyA=bodies[a],
            bodyB=bodies[b],
            anchor=joint["anchor"],
            enableLimit=True,
            lowerAngle=motion["lower"],
            upperAngle=motion["upper"],
            enableMotor=True,
            motorSpeed=motion["motor_speed"],
            maxMotorTorque=motion["motor_force"],
        )
    return world, bodies


class Box2DFleet:
    """A world for each lander, with the pushes and resets of a `Fleet`."""

    def __init__(self, substeps: int, *iterations: int) -> None:
        self.substeps, self.iterations = substeps, iterations
        self.scene = json.loads(scene_path("lander").read_text())
        self.worlds, self.craft = zip(
            *(build_world(self.scene) for _ in range(COPIES)), strict=True
        )
        for world in self.worlds:
            world.autoClearForces = substeps == 1
        self.bodies = [body for craft in self.craft for body in craft]
        self.commands = commands("lander")
        self.step_seconds = 0.0
        for _ in range(EPISODE):
            self.step()
        self.step_seconds = 0.0

    def step(self) -> None:
        """Reset, push and step. A reset only moves the bodies, which is the cheapest way."""
        mask, pushes = next(self.commands)
        for copy in np.flatnonzero(mask):
            for body, entry in zip(self.craft[copy], self.scene["bodies"], strict=False):
                body.transform = entry["position"], entry.get("angle", 0)
                body.linearVelocity, body.angularVelocity, body.awake = (0, 0), 0, True
        for (hull, *_), (x, y, torque) in zip(self.craft, pushes.tolist(), strict=True):
            hull.ApplyForceToCenter((x, y), True)
            hull.ApplyTorque(torque, True)
        start = time.process_time()
        dt, (velocity, position) = DT / self.substeps, self.iterations
        for world in self.worlds:
            world.Step(dt, velocity, position)
            if self.substeps > 1:
                for _ in range(1, self.substeps):
                    world.Step(dt, velocity, position)
                world.ClearForces()
        self.step_seconds += time.process_time() - start

    def advance(self) -> np.ndarray:
        """Step, and read every moving body."""
        self.step()
        state = []
        for body in self.bodies:
            position, velocity = body.position, body.linearVelocity
            state += (
                position.x,
                position.y,
                body.angle,
                velocity.x,
                velocity.y,
                body.angularVelocity,
            )
        return np.array(state, np.float32).reshape(COPIES, -1, 6)

    def grounded(self) -> float:
        """Return the share of landers that touch the ground."""
        return float(np.mean([any(c.touching for c in world.contacts) for world in self.worlds]))


def compare_with_box2d() -> None:
    """Print the steps of a lander that each takes in a second."""
    ours, theirs = Fleet("lander"), [Box2DFleet(*setting) for setting in SETTINGS]
    own, *whole = take_turns([ours.advance, *(fleet.advance for fleet in theirs)], STEPS, turn=20)
    grounded = ours.batch.bodies[: ours.moving].touching.any(axis=1).mean()
    rows = [["scree, 4 sub-steps", f"{COPIES / own:,.0f}", "1.0", "", f"{grounded:.0%}"]]
    for setting, fleet, seconds in zip(SETTINGS, theirs, whole, strict=True):
        rows.append(
            [
                "Box2D, {} × ({} + {}) iterations".format(*setting),
                f"{COPIES / seconds:,.0f}",
                f"{seconds / own:.1f}",
                f"{fleet.step_seconds / STEPS / own:.1f}",
                f"{fleet.grounded():.0%}",
            ]
        )
    print_table(
        f"{COPIES:,} landers with the same thrusts and resets, beside separate worlds of Box2D "
        f"{Box2D.__version__}, whose iterations are of velocity and position.",
        ["", "Steps of a lander a second", "Ratio", "For Box2D's `Step` alone", "On the ground"],
        rows,
    )
