import numpy as np
import pytest
import scree
from pytest import approx


def test_a_disc_gains_the_impulse_on_its_width_over_its_mass():
    world, radii = scree.World(), np.array([0.5, 1, 1])
    discs = world.add_bodies(scree.Circle(radii), position=[(3, 0), (0, -3), (20, 0)])
    world.explode((0, 0), impulse=10, radius=6)
    speeds = 10 * 2 * radii / (np.pi * radii**2)
    assert discs.velocity == approx(speeds[:, None] * [(1, 0), (0, -1), (0, 0)], abs=1e-3)


def test_each_of_many_has_its_own_strength_and_filter():
    world, x = scree.World(), np.array([0, 100, 200])
    boxes = world.add_bodies(scree.Box(1, 1), position=np.column_stack([x, [2, 2, 2]]))
    blasts = np.column_stack([x, 0 * x])
    world.explode(blasts, impulse=[4, -2, 9], radius=5, filter=scree.Filter(mask=[1, 1, 2]))
    assert boxes.velocity[:, 1] == approx([4, -2, 0])


def test_one_bad_explosion_stops_them_all():
    world = scree.World()
    box = world.add_bodies(scree.Box(1, 1), position=(0, 2))
    with pytest.raises(scree.Error, match=r"radius\[1\]"):
        world.explode((0, 0), impulse=1, radius=[5, -1])
    assert not box.velocity.any()
