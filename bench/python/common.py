"""What the parts share: scene files as the peers need them, timing and tables."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

import scree

Json = dict[str, Any]
Advance = Callable[[], object]

DT, GRAVITY, FRICTION = 1 / 60, (0, -10), 0.6  # the defaults of a scene file


def vertices(shape: Json) -> list[tuple[float, float]]:
    """Return the corners of a scene file's box, regular polygon or polygon."""
    if "box" in shape:
        x, y = np.divide(shape["box"], 2)
        return [(-x, -y), (x, -y), (x, y), (-x, y)]
    if "regular" in shape:
        sides, radius = shape["regular"]
        angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
        return [(radius * np.cos(angle), radius * np.sin(angle)) for angle in angles]
    return [(x, y) for x, y in shape["polygon"]]


def read_state(bodies: Any) -> tuple[np.ndarray, ...]:
    """Read the pose and velocity of every body of a batch, or of `world.bodies`."""
    return bodies.positions, bodies.angles, bodies.velocities, bodies.angular_velocities


def stepper(world: scree.World) -> Advance:
    """Return a function that steps the world and reads its state."""

    def advance() -> object:
        world.step(DT)
        return read_state(world.bodies)

    return advance


def take_turns(contenders: Sequence[Advance], steps: int, turn: int) -> np.ndarray:
    """Return the CPU seconds of each one's mean step.

    They run `turn` steps at a time, so that a change in the machine's speed affects them alike.
    """
    seconds = np.zeros(len(contenders))
    for _ in range(steps // turn):
        for i, advance in enumerate(contenders):
            start = time.process_time()
            for _ in range(turn):
                advance()
            seconds[i] += time.process_time() - start
    return seconds / steps


def print_table(caption: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table in Markdown, each row as soon as it is measured."""
    print(f"{caption}\n\n| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
