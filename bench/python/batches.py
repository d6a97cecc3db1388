"""Batches of the small worlds in bench/batch/, kept busy by random pushes and scattered resets."""

import itertools
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from common import DT, print_table, read_state, stepper, take_turns

import scree

COPIES, EPISODE, STEPS = 4096, 200, 600
# The mean and the spread of the force and torque on the first body, as in bench/batch/main.c.
PUSHES = {
    "cart-pole": ((0, 0, 0), (10, 0, 0)),
    "lander": ((0, 20, 0), (10, 20, 3)),
    "stack": ((0, 0, 0), (8, 0, 0)),
    "car": ((0, 0, 0), (5, 0, 1)),
}


def scene_path(name: str) -> Path:
    """Return the scene file of a small world."""
    return Path(__file__).parents[1] / "batch" / f"{name}.json"


def commands(name: str) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Return, for step after step, the copies to reset and the push on each."""
    random = np.random.default_rng(1)
    mean, spread = PUSHES[name]
    pushes = (mean + spread * random.uniform(-1, 1, (EPISODE, COPIES, 3))).astype(np.float32)
    masks = random.integers(EPISODE, size=COPIES) == np.arange(EPISODE)[:, None]
    return itertools.cycle(zip(masks, pushes, strict=True))


class Fleet:
    """A batch of one small world, whose episodes are already out of phase."""

    def __init__(self, name: str) -> None:
        world = scree.load(scene_path(name), threads=1)
        self.moving = np.count_nonzero(world.bodies.mass)
        self.batch = scree.Batch(world, COPIES)
        self.pushed = self.batch.bodies[0]
        self.commands = commands(name)
        self.command_seconds = 0.0
        for _ in range(EPISODE):
            self.advance()
        self.command_seconds = 0.0

    def advance(self) -> object:
        """Reset, push, step and read."""
        start = time.process_time()
        mask, pushes = next(self.commands)
        self.batch.reset(mask)
        self.pushed.apply_force(pushes[:, :2], torque=pushes[:, 2])
        self.command_seconds += time.process_time() - start
        self.batch.step(DT)
        return read_state(self.batch)


def measure(name: str) -> list[object]:
    """Return a row of the table."""
    fleet, pile = Fleet(name), scree.load("pile", threads=1)
    whole, in_pile = 1e9 * take_turns([fleet.advance, stepper(pile)], STEPS, turn=60)
    in_pile /= np.count_nonzero(pile.bodies.mass)
    whole /= COPIES * fleet.moving
    bare = whole - 1e9 * fleet.command_seconds / (STEPS * COPIES * fleet.moving)
    ratios = [f"{ns / in_pile:.2f}" for ns in (bare, whole)]
    return [
        name,
        fleet.moving,
        f"{in_pile:.0f}",
        f"{bare:.0f}",
        ratios[0],
        f"{whole:.0f}",
        ratios[1],
    ]


def compare_with_pile() -> None:
    """Print the cost of a moving body in each batch."""
    print_table(
        f"Nanoseconds to step and read a moving body, in `pile` and among {COPIES:,} small worlds.",
        ["World", "Bodies", "`pile`", "Batch", "Ratio", "With resets and forces", "Ratio"],
        map(measure, PUSHES),
    )
