import subprocess
import sys

import numpy as np
import pytest
import scree
from pytest import approx

figure = pytest.importorskip("matplotlib.figure")
agg = pytest.importorskip("matplotlib.backends.backend_agg")

RED, BLUE, WHITE = [255, 0, 0], [0, 0, 255], [255, 255, 255]
VIEW = (-5, -5), (5, 5)
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@pytest.fixture
def ax():
    axes = figure.Figure((2, 2), dpi=100).add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    return axes


def pixels(ax):
    canvas = agg.FigureCanvasAgg(ax.figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[::-1, :, :3]


def colours_at(ax, points):
    picture = pixels(ax)
    x, y = ax.transData.transform(points).astype(int).T
    return picture[y, x]


@pytest.mark.parametrize(
    "shape",
    [
        scree.Circle(3),
        scree.Capsule(4, 1.5),
        scree.Box(5, 2, round=1.5),
        scree.Regular(20, 4),
        scree.Polygon(3 * SQUARE, holes=[1.5 * SQUARE]),
        scree.Polygon([(-3, -3), (3, -3), (3, -1), (-1, -1), (-1, 3), (-3, 3)], round=0.6),
    ],
    ids=repr,
)
def test_a_picture_is_solid_just_where_a_query_finds_the_shape(ax, shape):
    world = scree.World()
    world.add_bodies(shape, angle=0.4)
    points = np.random.default_rng(0).uniform(-4.9, 4.9, (3000, 2))
    rings = points[:, None] + 0.2 * SQUARE
    inside = np.bincount(world.overlap_points(rings).query // 4, minlength=len(points))
    world.draw(ax, color="red", view=VIEW)
    ax.collections[1].remove()  # a circle's spoke
    seen = colours_at(ax, points)
    assert (inside == 4).sum() > 200 and np.abs(seen[inside == 4] - RED).max() < 8
    far = np.setdiff1d(
        np.arange(len(points)), world.overlap_shapes(scree.Circle(0.2), points).query
    )
    assert (seen[far] == WHITE).all()


def three_boxes():
    world = scree.World(gravity=(0, 0))
    world.add_bodies(scree.Box(2, 2), type="static", position=(-3, 0))
    return world, world.add_bodies(
        scree.Box(2, 2), position=[(0, 0), (3, 0)], velocity=[(0, 2), (0, 0)]
    )


@pytest.mark.parametrize(
    "options",
    [
        lambda boxes: {"color": [50, 9, 1], "cmap": "bwr"},
        lambda boxes: {"color": [1, 9], "bodies": boxes[::-1], "cmap": "bwr"},
        lambda boxes: {"color": "speed", "cmap": "bwr", "vmax": 1},
        lambda boxes: {"color": ["red", "blue"], "bodies": boxes},
    ],
)
def test_colours_go_to_their_own_bodies_and_the_ground_stays_grey(ax, options):
    world, boxes = three_boxes()
    ground, *rest = colours_at(world.draw(ax, **options(boxes)), world.bodies.position).tolist()
    assert rest == [RED, BLUE] and np.ptp(ground) < 30


def test_a_body_with_no_number_is_still_drawn(ax):
    world, boxes = three_boxes()
    world.draw(ax, color=[np.nan, 1], bodies=boxes)
    assert colours_at(ax, boxes.position)[0].tolist() != WHITE


def test_a_colorbar_has_the_range_of_the_numbers(ax):
    three_boxes()[0].draw(ax, color="speed", colorbar="m/s")
    bar = ax.figure.axes[-1]
    assert bar.get_ylim() == approx((0, 2)) and bar.get_ylabel() == "m/s"


@pytest.mark.parametrize("y_down", [False, True])
def test_the_frame_holds_the_world_with_up_at_the_top(ax, y_down):
    world = scree.World(y_down=y_down)
    world.add_bodies(scree.Chain([(10, 20), (30, 25), (50, 60)]), type="static")
    world.draw(ax)
    assert ax.viewLim.contains(10, 20) and ax.viewLim.contains(50, 60)
    assert ax.yaxis_inverted() == y_down
    assert colours_at(ax, [(20, 22.5)]).max() < 240


@pytest.mark.parametrize("name", ["joints", "contacts", "forces", "boxes", "cells"])
def test_each_overlay_adds_lines_and_none_changes_the_motion(ax, name):
    world = scree.load("ragdolls", bodies=220, broadphase="quadtree")
    world.step(steps=40)
    twin = world.copy()
    world.draw(ax, color="island", show=name)
    assert len(ax.collections[-1].get_segments()) > 5
    world.step(steps=5)
    twin.step(steps=5)
    assert world.hash() == twin.hash()


def test_an_empty_world_draws_nothing(ax):
    scree.World().draw(ax, show=["joints", "contacts", "forces", "boxes", "cells"])
    assert (pixels(ax) == WHITE).all()


def test_characters_are_drawn_in_their_own_shapes(ax):
    world = scree.World()
    heroes = scree.Characters(world, [(-2, 0), (2, 0)], width=3, height=6, type=["capsule", "box"])
    heroes.draw(world.draw(ax, view=VIEW), color="red")
    assert colours_at(ax, [(-2, 2.8), (-3.3, 2.8), (3.3, 2.8)]).tolist() == [RED, WHITE, RED]


@pytest.mark.parametrize(
    "options",
    [
        {"color": "mauvish"},
        {"color": [1, 2]},
        {"show": "springs"},
        {"show": None},
        {"view": (0, 1)},
        {"bodies": [0]},
        {"cmap": "plaid"},
        {"vmin": "low"},
        {"vmin": 2, "vmax": 1},
        {"colorbar": True, "color": "red"},
    ],
    ids=str,
)
def test_bad_input_is_named_and_draws_nothing(ax, options):
    with pytest.raises(scree.Error, match=next(iter(options)) + "|springs"):
        three_boxes()[0].draw(ax, **options)
    assert not ax.collections


def test_matplotlib_is_needed_only_to_draw():
    script = """
import sys, scree
assert "matplotlib" not in sys.modules
sys.modules["matplotlib"] = None
scree.World().draw()
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "ImportError: drawing needs Matplotlib" in said
