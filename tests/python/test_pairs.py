import pickle

import numpy as np
import pytest
import scree
from pytest import approx

CUP = scree.Polygon([(0, 0), (6, 0), (6, 4), (5, 4), (5, 1), (1, 1), (1, 4), (0, 4)])


def test_circles_overlap_and_part_by_their_radii():
    rng = np.random.default_rng(0)
    radii, places = rng.uniform(0.5, 2, (5, 1)), rng.uniform(-3, 3, (40, 2))
    shapes, lengths = (scree.Circle(1), scree.Circle(radii)), np.hypot(*places.T)
    gaps = lengths - 1 - radii

    hits = scree.collide(*shapes, position_b=places)
    assert (hits.colliding == (gaps < 0)).all()
    away = places / lengths[:, None]
    assert hits.mtv == approx(np.maximum(-gaps, 0)[..., None] * away, abs=1e-5)
    closest = scree.closest_points(*shapes, position_b=places)
    assert closest.distance == approx(np.maximum(gaps, 0), abs=1e-5)
    assert closest.on_a[gaps > 0] == approx(np.broadcast_to(away, (5, 40, 2))[gaps > 0], abs=1e-5)


def test_a_box_meets_a_slab_at_two_points_when_flat_and_one_when_turned():
    hits = scree.collide(
        scree.Box(10, 2),
        scree.Box(2, 2),
        position_a=(0, -1),
        position_b=(0, 0.9),
        angle_b=[0, np.pi / 4],
    )
    assert hits.point_count.tolist() == [2, 1]
    assert hits.depth == approx([0.1, np.sqrt(2) - 0.9], abs=1e-5)
    assert np.sort(hits[0].points[:, 0]) == approx([-1, 1])


def test_one_pair_is_true_only_if_it_overlaps():
    assert scree.collide(scree.Box(2, 2), scree.Circle(1), position_b=(1.9, 0))
    assert not scree.collide(scree.Box(2, 2), scree.Circle(1), position_b=(2, 0))


def test_the_broad_phase_and_a_set_find_what_testing_every_pair_does():
    rng = np.random.default_rng(2)
    kinds = scree.Circle([0.3, 0.7]), scree.Box(2, 0.4), scree.Regular(5, 1), scree.Capsule(1, 0.2)
    shapes = pickle.loads(pickle.dumps(scree.ConvexSet(*kinds)))
    objects = rng.uniform(0, 12, (80, 2)), rng.uniform(0, 7, 80), rng.integers(0, 5, 80)
    near = scree.BroadPhase().find_pairs(shapes.bounds(*objects))
    every = np.column_stack(np.triu_indices(80, 1))
    expected = every[shapes.collide(every, *objects).colliding]
    assert 10 < len(expected) < len(near) < len(every) / 10
    assert near[shapes.collide(near, *objects).colliding].tolist() == expected.tolist()


def test_bounds_are_tight():
    shapes = scree.ConvexSet(scree.Box(4, 2), scree.Capsule(2, 0.5, offset=(5, 0)))
    expected = [[(9, -2), (11, 2)], [(9.5, 3.5), (10.5, 6.5)]]
    assert shapes.bounds((10, 0), np.pi / 2) == approx(np.array(expected), abs=1e-6)
    assert len(shapes.collide([], (0, 0))) == 0


def test_an_explanation_lists_the_projections_on_every_axis():
    why = scree.explain(scree.Box(2, 2), scree.Regular(3, 1), position_b=(4, 0))
    assert why.convex and not why.collision and why.distance == approx(2.5)
    assert why.axes.source.tolist() == ["face_a"] * 2 + ["face_b"] * 3
    reach = np.abs(why.axes.axis).sum(1)
    assert why.axes.a == approx(np.column_stack([-reach, reach]))
    assert why.axes.overlap.min() == approx(-2.5)


def test_an_explanation_follows_a_concave_outline():
    assert scree.explain(CUP, scree.Circle(1), position_b=(3, 2.5)).distance == approx(0.5)
    why = scree.explain(CUP, scree.Circle(1), position_b=(3, 1.75))
    assert not why.convex and why.collision.mtv == approx([0, 0.25], abs=1e-3)


BALL = scree.Circle(1)


@pytest.mark.parametrize(
    "call, named",
    [
        (lambda: scree.collide(BALL, CUP), r"^b\b.*convex"),
        (lambda: scree.closest_points(CUP, BALL), r"^a\b.*convex"),
        (lambda: scree.collide(BALL, "box"), "^b is"),
        (lambda: scree.collide(BALL, BALL, position_b=[(0, 0), (1e20, 0)]), r"^position_b\[1\]"),
        (lambda: scree.closest_points(BALL, BALL, position_a=(1e20, 0)), "^position_a"),
        (lambda: scree.collide(BALL, BALL, angle_a=np.nan), "^angle_a"),
        (lambda: scree.collide(scree.Circle([1, 2]), scree.Circle([1, 2, 3])), "broadcast"),
        (lambda: scree.explain(scree.Circle([1, 2]), BALL), "^a "),
        (lambda: scree.explain(BALL, BALL, angle_b=[0, 1]), "angle_b"),
        (lambda: scree.ConvexSet(BALL).collide([(0, 1)], (0, 0)), r"^pairs\[0\]"),
        (lambda: scree.ConvexSet(BALL).collide([(0, -1)], (0, 0)), "^pairs"),
        (lambda: scree.ConvexSet(BALL).collide([0, 0, 0], (0, 0)), "^pairs"),
        (lambda: scree.ConvexSet(BALL).bounds((0, 0), shape=1), "^shape"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises(scree.Error, match=named):
        call()
