"""The `pile` scene from Python, beside the program and beside pymunk."""

import json
import os
import resource
import subprocess
import time

import numpy as np
import pymunk
import pymunk.batch
from common import (
    DT,
    FRICTION,
    GRAVITY,
    Advance,
    Json,
    print_table,
    read_state,
    stepper,
    take_turns,
    vertices,
)

import scree

STEPS, RUNS = 600, 7
PYMUNK_STEPS = 300  # the collapse and the start of the rest; all 600 would take minutes
# Steps in each of scree's, and iterations in each of those. The first has scree's sub-steps and as
# many passes over the contacts; the second is pymunk's default.
PYMUNK_SETTINGS = [(4, 2), (1, 10)]


def run_program(*arguments: str) -> bytes:
    """Run `scree`, which the variable SCREE may name, and return its output."""
    program = os.environ.get("SCREE", "scree")
    return subprocess.run([program, *arguments], check=True, capture_output=True).stdout


def time_program(steps: int) -> tuple[float, str]:
    """Return the CPU seconds of a whole run of the program, and its hash."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    report = json.loads(run_program("run", "pile", "--threads=1", f"--steps={steps}", "--json"))
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, report["hash"]


def time_in_c() -> tuple[float, str]:
    """Return the CPU milliseconds of the mean step, without the start-up, and the hash."""
    (start_up, _), (whole, end) = time_program(0), time_program(STEPS)
    return 1e3 * (whole - start_up) / STEPS, end


def time_in_python() -> tuple[float, float, float, str]:
    """Return the milliseconds of the library's step, of Python's call and of the reading."""
    inside = called = reading = 0.0
    with scree.load("pile", threads=1) as world:
        for _ in range(STEPS):
            start = time.perf_counter()
            world.step(DT)
            stepped = time.perf_counter()
            read_state(world.bodies)
            reading += 1e3 * (time.perf_counter() - stepped)
            called += 1e3 * (stepped - start)
            inside += world.stats.step_ms
        return inside / STEPS, called / STEPS, reading / STEPS, world.hash()


def compare_with_c() -> None:
    """Print what Python adds to a step."""
    runs = [(*time_in_c(), *time_in_python()) for _ in range(RUNS)]
    program, program_hashes, inside, called, reading, hashes = map(
        np.array, zip(*runs, strict=True)
    )
    if len({*program_hashes, *hashes}) != 1:
        raise SystemExit("pile has another hash in Python than in C")
    rows = {
        "`scree run`, which reads nothing": program,
        "The library's own time, under Python": inside,
        "Python, the step alone": called,
        "Python, with the state": called + reading,
    }
    print_table(
        f"`pile`, 10,000 bodies for {STEPS} steps: medians of {RUNS} alternating runs. The last "
        "three rows are timed in the same steps, so the last column is nearly free of noise.",
        ["", "ms a step", "Beyond `scree run`", "Beyond the library"],
        (
            [
                name,
                f"{np.median(ms):.3f}",
                *(f"{np.median(ms / base) - 1:+.1%}" for base in (program, inside)),
            ]
            for name, ms in rows.items()
        ),
    )


def build_space(scene: Json, iterations: int) -> pymunk.Space:
    """Return a pymunk space with the scene's bodies, tuned as its manual advises."""
    space = pymunk.Space()
    space.gravity, space.iterations = GRAVITY, iterations
    space.collision_slop = 0.01  # the default suits pixels
    space.use_spatial_hash(1.0, 10 * len(scene["bodies"]))
    for entry in scene["bodies"]:
        static = entry.get("type") == "static"
        body = pymunk.Body(body_type=pymunk.Body.STATIC if static else pymunk.Body.DYNAMIC)
        body.position, body.angle = entry["position"], entry.get("angle", 0)
        [outline] = entry["shapes"]
        if "circle" in outline:
            shape = pymunk.Circle(body, outline["circle"])
        else:
            shape = pymunk.Poly(body, vertices(outline))
        shape.density, shape.friction = 1, FRICTION**0.5  # a pair multiplies its two
        space.add(body, shape)
    return space


def pymunk_stepper(space: pymunk.Space, substeps: int) -> Advance:
    """Return a function that steps the space and reads its state through the batch API."""
    fields = pymunk.batch.BodyFields
    wanted = fields.POSITION | fields.ANGLE | fields.VELOCITY | fields.ANGULAR_VELOCITY
    buffer = pymunk.batch.Buffer()

    def advance() -> object:
        for _ in range(substeps):
            space.step(DT / substeps)
        buffer.clear()
        pymunk.batch.get_space_bodies(space, wanted, buffer)
        return np.frombuffer(buffer.float_buf()).reshape(-1, 6)

    return advance


def overlaps(scene: Json, positions: np.ndarray, angles: np.ndarray) -> list[str]:
    """Return the mean and the deepest overlap in those poses, by one measure for both engines."""
    with scree.loads(json.dumps(scene)) as world:
        world.bodies.positions, world.bodies.angles = positions, angles
        world.step(1e-9)
        depths = -world.contacts.separations.min(axis=-1)
    return [f"{1e3 * depth:.1f}" for depth in (depths[depths > 0].mean(), depths.max())]


def compare_with_pymunk() -> None:
    """Print the time of a step in both engines, and how far their bodies end up overlapping."""
    scene = json.loads(run_program("export", "pile"))
    world = scree.load("pile", threads=1)
    spaces = [build_space(scene, iterations) for _, iterations in PYMUNK_SETTINGS]
    peers = [pymunk_stepper(s, n) for s, (n, _) in zip(spaces, PYMUNK_SETTINGS, strict=True)]
    seconds = take_turns([stepper(world), *peers], PYMUNK_STEPS, turn=30)

    names = [f"scree, {world.substeps} sub-steps"]
    poses = [(world.bodies.positions, world.bodies.angles)]
    for space, (substeps, iterations) in zip(spaces, PYMUNK_SETTINGS, strict=True):
        names.append(f"pymunk, {substeps} × {iterations} iterations")
        poses.append(([b.position for b in space.bodies], [b.angle for b in space.bodies]))
    print_table(
        f"The first {PYMUNK_STEPS} steps of `pile`, beside pymunk {pymunk.version} with its "
        "batch API and spatial hash.",
        ["", "ms a step", "Ratio", "Mean overlap at the end, mm", "Deepest"],
        (
            [name, f"{1e3 * s:.2f}", f"{s / seconds[0]:.1f}", *overlaps(scene, *pose)]
            for name, s, pose in zip(names, seconds, poses, strict=True)
        ),
    )
