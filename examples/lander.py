"""A Gymnasium vector environment on a batch: craft that land on a pad between hills.

Run it to see how a simple pilot does: python examples/lander.py [--landers N] [--picture FILE]

An action is two numbers from -1 to 1: the main engine, which is off at -1, and the side jets, which
turn the craft anticlockwise at 1. An observation is the hull's position, velocity, angle and
angular velocity, whether each foot is down, and the fraction of five range finders that is clear.
"""

import argparse
import time
from collections.abc import Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import scree

Array = NDArray[Any]
Info = dict[str, Any]

GRAVITY = 4.0
THRUST, TORQUE = 60.0, 8.0  # at full power
PAD, RANGE = 2.0, 12.0  # half the pad's width; the reach of a range finder
SKY = (10.0, 16.0)  # how far the craft may stray, sideways and up
MAX_STEPS = 900
HILLS = [(-12, 3), (-9, 0.8), (-7, 2), (-4.5, 1.1), (-PAD, 0), (PAD, 0), (4, 1.4), (6.5, 0.6),
         (9, 2.4), (12, 1.5)]  # fmt: skip
HULL = [(-0.6, -0.35), (0.6, -0.35), (0.6, 0.1), (0.35, 0.55), (-0.35, 0.55), (-0.6, 0.1)]
BEARINGS = np.radians([-150, -120, -90, -60, -30], dtype=np.float32)

# The least and the most of a start's position, velocity and angular velocity.
START = ((-6, 8, -2, -2, -1), (6, 11, 2, 0, 1))
LIMITS = np.array([20, 20, 30, 30, np.pi, 30], np.float32)


def make_spaces() -> tuple[gym.spaces.Box, gym.spaces.Box]:
    """Return the spaces of one craft's observations and actions."""
    sensors = np.ones(2 + len(BEARINGS), np.float32)
    observations = gym.spaces.Box(np.r_[-LIMITS, 0 * sensors], np.r_[LIMITS, sensors])
    return observations, gym.spaces.Box(-1, 1, (2,), np.float32)


class Fleet:
    """The simulation: a craft in each copy of a batch."""

    def __init__(self, count: int, threads: int = 1) -> None:
        world = scree.World(gravity=(0, -GRAVITY), sleep=False, threads=threads)
        world.add_bodies(scree.Chain(HILLS, friction=1), type="static")
        hull = world.add_bodies(scree.Polygon(HULL, density=6))
        side = np.array([-1.0, 1.0])
        legs = world.add_bodies(
            scree.Capsule(0.6, 0.06, density=4, friction=1),
            position=[(-0.65, -0.5), (0.65, -0.5)],
            angle=side * np.radians(120),
        )
        # Each motor holds its leg against a stop, and gives way in a hard landing.
        hip = scree.Motion(motor_speed=-side, motor_force=15, lower=[-0.7, 0], upper=[0, 0.7])
        world.add_joints("revolute", hull, legs, anchor=[(-0.5, -0.24), (0.5, -0.24)], angular=hip)

        self.batch = scree.Batch(world, count)
        self.craft = self.batch.bodies[1:]
        self.hull, self.legs = self.batch.bodies[hull], self.batch.bodies[legs]
        self.steps = np.zeros(count, int)
        self.observations = np.zeros((count, len(LIMITS) + 2 + len(BEARINGS)), np.float32)

    def launch(self, mask: Array, generators: Sequence[np.random.Generator]) -> None:
        """Start a new episode in the chosen copies, each by its own generator."""
        if not mask.any():
            return
        starts = np.array([generators[i].uniform(*START) for i in np.flatnonzero(mask)])
        self.batch.reset(mask)
        craft = self.craft.where(mask)
        craft.position = craft.position + starts[:, None, :2]
        craft.velocity = starts[:, None, 2:4]
        self.hull.where(mask).angular_velocity = starts[:, 4]
        self.steps[mask] = 0

    def fly(self, actions: Array) -> Array:
        """Fire the engines for one step, and return the fuel that each craft burnt."""
        actions = np.clip(actions, -1, 1)
        throttle, jets, angle = (actions[:, 0] + 1) / 2, actions[:, 1], self.observations[:, 4]
        nose = np.stack([-np.sin(angle), np.cos(angle)], axis=-1)
        self.hull.apply_force(THRUST * throttle[:, None] * nose, torque=TORQUE * jets)
        self.batch.step()
        self.steps += 1
        return throttle + 0.1 * np.abs(jets)

    def observe(self) -> Array:
        """Read every craft's instruments, and return them as a new array."""
        hull = self.hull
        position, angle = hull.position, hull.angle
        bearings = angle[:, None] + BEARINGS
        beams = RANGE * np.stack([np.cos(bearings), np.sin(bearings)], axis=-1)
        hits = self.batch.cast_rays(position[:, None], beams, filter=scree.Filter(dynamic=False))
        motion = np.column_stack([position, hull.velocity, angle, hull.angular_velocity])
        self.observations = np.column_stack(
            [np.clip(motion, -LIMITS, LIMITS), self.legs.touching, hits.fraction]
        ).astype(np.float32)
        return self.observations.copy()

    def judge(self, before: Array, fuel: Array) -> tuple[Array, Array, Array, Array]:
        """Return the step's rewards, and who has finished, run out of time, and landed."""
        x, y, vx, vy, _, spin, left, right = self.observations.T[:8]
        wrecked = self.hull.touching | (np.abs(x) > SKY[0]) | (y > SKY[1])
        resting = (left * right > 0) & (np.hypot(vx, vy) + np.abs(spin) < 0.05) & ~wrecked
        landed = resting & (np.abs(x) < PAD)
        progress = _error(before) - _error(self.observations)
        rewards = progress - 0.02 * fuel + 10.0 * landed - 10.0 * wrecked
        terminated = wrecked | resting
        return rewards, terminated, (self.steps >= MAX_STEPS) & ~terminated, landed

    def picture(self, copy: int) -> Array:
        """Draw one copy, as rows of RGB bytes."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        canvas = FigureCanvasAgg(Figure(figsize=(6, 4), dpi=100))
        ax = canvas.figure.add_axes((0, 0, 1, 1))
        with self.batch.world(copy) as world:
            world.draw(ax, color="lightsteelblue", show=())
        ax.plot([-PAD, PAD], [0, 0], color="tab:orange", linewidth=3)
        ax.set(xlim=(-10.5, 10.5), ylim=(-1, 13))
        ax.set_axis_off()
        canvas.draw()
        return np.array(canvas.buffer_rgba())[..., :3]


def _error(observations: Array) -> Array:
    """How far each craft is from standing upright and still on the pad."""
    x, y, vx, vy, angle = observations.T[:5]
    return np.hypot(x, y) + np.hypot(vx, vy) + 2 * np.abs(angle)


class LanderVectorEnv(VectorEnv):
    """Many landers. With `seed`, lander i has the episodes of a `LanderEnv` with `seed + i`."""

    metadata = {
        "render_modes": ["rgb_array"],
        "render_fps": 60,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(self, num_envs: int = 1, threads: int = 1, render_mode: str | None = None) -> None:
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space, self.single_action_space = make_spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.fleet = Fleet(num_envs, threads)
        self.generators = [np.random.default_rng() for _ in range(num_envs)]
        self.finished = np.ones(num_envs, bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start new episodes: in every lander, or in those of `options["reset_mask"]`."""
        super().reset(seed=seed)
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), bool)
        if seed is not None:
            for i in np.flatnonzero(mask).tolist():
                self.generators[i] = np.random.default_rng(seed + i)
        self.fleet.launch(mask, self.generators)
        self.finished &= ~mask
        return self.fleet.observe(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        """Step every lander. One whose episode has just ended starts afresh instead."""
        before, flying = self.fleet.observations, ~self.finished
        fuel = self.fleet.fly(actions)
        self.fleet.launch(self.finished, self.generators)
        observations = self.fleet.observe()
        rewards, terminated, truncated, landed = (
            part * flying for part in self.fleet.judge(before, fuel)
        )
        self.finished = terminated | truncated
        return observations, rewards, terminated, truncated, {"landed": landed, "_landed": flying}

    def render(self) -> tuple[Array, ...] | None:
        """Return a picture of each lander, if there is a render mode."""
        return tuple(map(self.fleet.picture, range(self.num_envs))) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        """Free the batch."""
        self.fleet.batch.close()


class LanderEnv(gym.Env):
    """One lander, for tools that take a plain environment."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 60}

    def __init__(self, render_mode: str | None = None) -> None:
        self.render_mode = render_mode
        self.observation_space, self.action_space = make_spaces()
        self.fleet = Fleet(1)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start a new episode."""
        super().reset(seed=seed)
        self.fleet.launch(np.ones(1, bool), [self.np_random])
        return self.fleet.observe()[0], {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, Info]:
        """Fly for a sixtieth of a second."""
        before = self.fleet.observations
        fuel = self.fleet.fly(np.asarray(action)[None])
        observation = self.fleet.observe()[0]
        reward, terminated, truncated, landed = (p.item() for p in self.fleet.judge(before, fuel))
        return observation, reward, terminated, truncated, {"landed": landed}

    def render(self) -> Array | None:
        """Return a picture, if there is a render mode."""
        return self.fleet.picture(0) if self.render_mode else None

    def close(self) -> None:
        """Free the batch."""
        self.fleet.batch.close()


gym.register("Lander-v0", entry_point=LanderEnv, vector_entry_point=LanderVectorEnv)


def pilot(observations: Array) -> Array:
    """Lean towards the pad, sink once above it, and cut the engine when a foot is down."""
    x, y, vx, vy, angle, spin, left, right = observations.T[:8]
    lean = np.clip(0.12 * x + 0.3 * vx, -0.5, 0.5)
    climb = np.clip(0.8 * (0.4 + np.minimum(1.5 * np.abs(x), 5) - y), -2.5, 1)
    throttle = np.where(left + right > 0, 0, 0.45 + 0.4 * (climb - vy))
    return np.clip(np.stack([2 * throttle - 1, 4 * (lean - angle) - 1.5 * spin], axis=-1), -1, 1)


def main() -> None:
    """Fly the pilot for the length of the longest episode, and say how it did."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--landers", type=int, default=1024)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--picture", metavar="FILE", help="draw the first lander's descent")
    arguments = parser.parse_args()

    envs = LanderVectorEnv(arguments.landers, arguments.threads)
    observations, _ = envs.reset(seed=0)
    episodes = landings = 0
    frames, descending = [], bool(arguments.picture)
    start = time.perf_counter()
    for step in range(MAX_STEPS):
        observations, _, terminated, truncated, info = envs.step(pilot(observations))
        episodes += np.count_nonzero(terminated | truncated)
        landings += np.count_nonzero(info["landed"])
        if descending and (step % 40 == 0 or terminated[0]):
            frames.append(envs.fleet.picture(0))
            descending = not terminated[0]
    rate = MAX_STEPS * arguments.landers / (time.perf_counter() - start)
    print(f"{landings} landings in {episodes} episodes, at {rate:,.0f} steps a second")
    if frames:
        from matplotlib.image import imsave

        imsave(arguments.picture, np.min(frames, axis=0))  # a multiple exposure
    envs.close()


if __name__ == "__main__":
    main()
