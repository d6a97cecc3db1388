"""How fast grains leave a hopper, for a range of openings, measured on a local Dask cluster.

    python examples/hopper.py [--openings 6 8 10 12] [--plot hopper.png]

By Beverloo's law, C sqrt(g) (D - k)^1.5 discs a second pass an opening D diameters wide. One hopper
is filled here, and Dask sends a copy to each task. To use other machines, give `Client` the address
of their scheduler.
"""

import argparse

import numpy as np
from dask.distributed import Client, LocalCluster
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

import scree

GRAVITY = 10.0
FRICTION = 0.5
PITCH = 1.2  # between discs as they are set down
GATES, GRAINS = slice(0, 2), slice(4, None)  # among the world's bodies
STEPS_PER_COUNT = 10
STARTING_SECONDS = 4  # for the flow to become steady


def fill_hopper(width: int, rows: int) -> scree.World:
    """Return a flat-bottomed hopper, shut and full of settled discs of mean diameter 1."""
    world = scree.World(gravity=(0, -GRAVITY), sleep=False)
    sides = np.array([[-1, 0], [1, 0]])
    gate, wall = scree.Box(width, 1, friction=FRICTION), scree.Box(1, 6 * rows, friction=FRICTION)
    world.add_bodies(gate, type="static", position=sides * width / 2 - (0, 0.5))
    world.add_bodies(wall, type="static", position=sides * (width + 1) / 2 + (0, 3 * rows))

    random = np.random.default_rng(1)
    across = np.arange(1 - width / 2, width / 2 - 0.9, PITCH)
    x, y = np.meshgrid(across, PITCH * np.arange(0.5, rows))
    x += random.uniform(-0.3, 0.3, (rows, 1))
    sites = np.column_stack([x.ravel(), y.ravel()])
    radii = random.uniform(0.425, 0.575, len(sites))  # discs of one size would crystallise
    world.add_bodies(scree.Circle(radii, friction=FRICTION), position=sites)
    world.step(steps=180)
    return world


def drain(hopper: scree.World, opening: float, seconds: float) -> tuple[float, scree.World]:
    """Open a copy of the hopper. Return the discs that leave in a second, and the copy."""
    world = hopper.copy()  # tasks on one worker share their arguments
    gates, grains = world.bodies[GATES], world.bodies[GRAINS]
    gates.position = gates.position + [(-opening / 2, 0), (opening / 2, 0)]
    right, top = grains.position.max(axis=0)
    sites = np.arange(-right, right, PITCH)
    random = np.random.default_rng(2)

    interval = STEPS_PER_COUNT * world.dt
    counts = []
    for _ in range(round((STARTING_SECONDS + seconds) / interval)):
        world.step(steps=STEPS_PER_COUNT)
        fallen = grains[grains.position[:, 1] < -4]
        counts.append(len(fallen))
        # Pouring them in again keeps the hopper full. They fall fast enough to clear the next lot.
        row, column = np.divmod(np.arange(len(fallen)), len(sites))
        x, y = random.permutation(sites)[column], top + 6 + PITCH * row
        fallen.position = np.column_stack([x, y])
        fallen.velocity = (0, -PITCH * (row.max(initial=0) + 1) / interval)
    return float(np.mean(counts[round(STARTING_SECONDS / interval) :]) / interval), world


def fit_beverloo(openings: ArrayLike, flows: ArrayLike) -> tuple[float, float]:
    """Return C and k. By the law, flow^(2/3) is a straight line in the opening."""
    slope, intercept = np.polyfit(openings, (np.asarray(flows) / np.sqrt(GRAVITY)) ** (2 / 3), 1)
    return slope**1.5, -intercept / slope


def beverloo(openings: ArrayLike, c: float, k: float) -> NDArray[np.float64]:
    """Return the law's flow through each opening."""
    return c * np.sqrt(GRAVITY) * np.maximum(np.asarray(openings) - k, 0) ** 1.5


def plot(openings: ArrayLike, flows: ArrayLike, world: scree.World) -> Figure:
    """Draw a draining hopper, and the flows beside the fitted law."""
    figure = Figure(figsize=(10, 4.5), layout="constrained")
    picture, chart = figure.subplots(1, 2)
    world.draw(picture, color="speed", vmax=10, colorbar="speed")
    right, top = world.bodies[GRAINS].position.max(axis=0)
    picture.set(xlim=(-right - 2, right + 2), ylim=(-6, top + 1), xlabel="diameters")

    c, k = fit_beverloo(openings, flows)
    line = np.linspace(0, 1.05 * np.max(openings), 200)
    chart.plot(
        line, beverloo(line, c, k), color="grey", label=f"Beverloo: C = {c:.2f}, k = {k:.1f}"
    )
    chart.plot(openings, flows, "o", label="measured")
    chart.set(xlabel="opening, in diameters", ylabel="discs a second", xlim=0, ylim=0)
    chart.legend()
    return figure


def main() -> None:
    """Sweep the opening, print the flows, and plot them."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--openings", type=float, nargs="+", default=range(7, 17), metavar="D")
    parser.add_argument("--width", type=int, default=48, help="of the hopper, in diameters")
    parser.add_argument("--seconds", type=float, default=20, help="for which each flow is counted")
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    parser.add_argument("--plot", default="hopper.png", metavar="FILE")
    arguments = parser.parse_args()
    openings = list(arguments.openings)
    if len(set(openings)) < 2 or not 0 < min(openings) <= max(openings) < arguments.width:
        parser.error("the fit needs two or more openings, each narrower than the hopper")

    hopper = fill_hopper(arguments.width, rows=3 * arguments.width // 2)
    with (
        LocalCluster(
            n_workers=arguments.workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
        ) as cluster,
        Client(cluster) as client,
    ):
        shared = client.scatter(hopper, broadcast=True)
        tasks = [client.submit(drain, shared, opening, arguments.seconds) for opening in openings]
        flows, worlds = zip(*client.gather(tasks), strict=True)

    c, k = fit_beverloo(openings, flows)
    print("opening    flow     law")
    for row in zip(openings, flows, beverloo(openings, c, k), strict=True):
        print("{:7.1f} {:7.1f} {:7.1f}".format(*row))
    print(f"C = {c:.2f}, k = {k:.2f}")
    plot(openings, flows, worlds[-1]).savefig(arguments.plot)


if __name__ == "__main__":
    main()
