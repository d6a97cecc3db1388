import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import scree


@pytest.fixture
def balls(space, row):
    return space.add_bodies(scree.Circle(0.5, category=[1, 2, 4, 8]), position=row(4))


def test_rays_find_the_closest_hit(space, balls):
    hits = space.cast_rays([(2, 5), (3, 5), (4.3, 5)], (0, -10))
    assert hits.hit.tolist() == [True, False, True]
    assert hits.body.indices.tolist() == hits.shape.indices.tolist() == [1, -1, 2]
    assert_allclose(hits.fraction, [0.45, 1, 0.46], atol=1e-6)
    assert_allclose(hits.normal, [(0, 1), (0, 0), (0.6, 0.8)], atol=1e-5)
    assert_array_equal(hits[hits.hit].body.positions, [(2, 0), (4, 0)])
    assert_array_equal(space.test_rays([(2, 5), (3, 5), (4.3, 5)], (0, -10)), hits.hit)
    assert space.cast_rays((0, 5), (0, -10)).body == balls[0]
    assert not space.cast_rays((0, 5), (0, 10))


def test_each_query_may_have_its_own_filter(space, balls):
    def found(**keywords):
        return space.cast_rays((0, 0), (10, 0), scree.Filter(**keywords)).body.indices.tolist()

    assert found(mask=[8, 6]) == [3, 1]
    assert found(ignore=balls[:2]) == found(initial=[False, True]) == [1, 0]
    assert found(dynamic=False) == -1
    balls[0].shapes.sensor = True
    assert found(sensors=[False, True]) == [1, 0]


def test_all_hits_are_listed_nearest_first(space, balls):
    hits = space.cast_rays_all([(9, 0), (9, 9), (3, 0)], (-10, 0))
    assert hits.query.tolist() == [0, 0, 0, 0, 2, 2]
    assert hits.body.indices.tolist() == [3, 2, 1, 0, 1, 0]
    assert hits[4:].query.tolist() == [2, 2]


def test_overlaps_agree_with_distances(space):
    rng = np.random.default_rng(1)
    centers, radii = rng.uniform(-5, 5, (60, 2)), rng.uniform(0.2, 2, 60)
    space.add_bodies(scree.Circle(radii), position=centers)
    points, reach = rng.uniform(-8, 8, (40, 2)), rng.uniform(0.1, 3, (40, 1))
    apart = np.abs(points[:, None] - centers)
    outside = np.maximum(apart - reach[..., None], 0)

    def table(found):
        assert np.all(np.diff(found.query) >= 0)
        result = np.zeros((40, 60), int)
        np.add.at(result, (found.query, found.body.indices), 1)
        return result

    distances, boxes = np.linalg.norm(apart, axis=2), (points - reach, points + reach)
    assert_array_equal(table(space.overlap_points(points)), distances < radii)
    discs = space.overlap_shapes(scree.Circle(reach[:, 0]), points)
    assert_array_equal(table(discs), distances < radii + reach)
    assert_array_equal(table(space.overlap_boxes(*boxes)), np.linalg.norm(outside, axis=2) < radii)
    assert_array_equal(table(space.overlap_bounds(*boxes)), outside.max(2) < radii)
    assert len(space.overlap_boxes((-np.inf, -np.inf), (np.inf, np.inf))) == 60


@pytest.mark.parametrize(
    "shape, angle, depth",
    [
        (scree.Circle(1, offset=(0, -1)), 0, 2),
        (scree.Box(2, 2), np.pi / 4, np.sqrt(2)),
        (scree.Capsule(2, 0.5, angle=np.pi / 2), 0, 1.5),
        (scree.Regular(3, 1, round=0.25), -np.pi / 2, 1.25),
        (scree.Polygon([(0, -3), (-1, 0), (1, 0), (0, -3)]), 0, 3),
    ],
)
def test_a_cast_shape_stops_on_the_floor(world, shape, angle, depth):
    for cast in world.cast_shapes, world.cast_shapes_all:
        assert_allclose(cast(shape, (0, 10), (0, -10), angle).fraction, 1 - depth / 10, atol=1e-3)


def test_a_concave_probe_is_refused(world):
    with pytest.raises(ValueError, match="convex"):
        world.overlap_shapes(scree.Polygon([(0, 0), (2, 0), (2, 2), (1, 1), (0, 2)]), (0, 0))


def test_contacts_bear_the_weight(world):
    world.gravity = (2, -10)
    floor, box = world.bodies[0], world.add_bodies(scree.Box(2, 1), position=(0, 0.5))
    world.step(steps=60)
    (contact,) = world.contacts
    assert (contact.body_a, contact.body_b, contact.point_count) == (box, floor, 2)
    assert_allclose(contact.force, (4, -20), rtol=0.01)
    touches = world.bodies.touches
    assert touches.index.tolist() == [0, 1] and touches.other_body.indices.tolist() == [1, 0]
    assert_allclose(touches.force, [(-4, 20), (4, -20)], rtol=0.01)
    assert (world.stats.steps, world.stats.asleep) == (60, 1)


def test_events_tell_the_story_of_a_fall(world):
    world.sleep_events = True
    gate = world.add_bodies(scree.Box(2, 0.2, sensor=True), type="static", position=(0, 3))
    ball = world.add_bodies(
        scree.Circle(0.5, contact_events=True, hit_events=True), position=(0, 5.5), tag=7
    )
    story, speeds = [], []
    for _ in range(120):
        world.step()
        story += [e.type for e in world.sensor_events if e.body == ball and e.sensor.body == gate]
        story += [e.type for e in world.contact_events if 7 in (e.body_tag_a, e.body_tag_b)]
        story += [e.type for e in world.body_events if e.body == ball]
        speeds += world.hit_events.speed.tolist()
    assert story == ["enter", "leave", "begin", "slept"]
    assert speeds == pytest.approx([np.sqrt(2 * 10 * 5)], rel=0.03)
