import numpy as np
import pytest
import scree
from pytest import approx

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def turns(ring):
    """The cross product at each corner."""
    x, y = (np.roll(ring, -1, 0) - ring).T
    return x * np.roll(y, -1) - y * np.roll(x, -1)


def area(ring):
    x, y = np.transpose(ring).astype(float)
    return np.sum(x * np.roll(y, -1) - y * np.roll(x, -1)) / 2


def test_a_frame_has_the_mass_of_one_square_less_another():
    frame = scree.decompose(3 * SQUARE[::-1] + (5, 7), holes=[SQUARE + (5, 7)])
    assert frame.area == approx(6**2 - 2**2)
    assert frame.centroid == approx([5, 7])
    assert frame.inertia == approx((6**4 - 2**4) / 6)
    assert sum(map(area, frame.pieces)) == approx(frame.area)


def test_the_pieces_of_a_star_are_convex_and_made_of_its_points():
    angles = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    radii = np.random.default_rng(0).uniform(1, 3, (200, 1))
    star = (radii * np.column_stack([np.cos(angles), np.sin(angles)])).astype(np.float32)
    pieces = scree.decompose(star).pieces
    assert all(3 <= len(piece) <= 8 and (turns(piece) > 0).all() for piece in pieces)
    assert set(map(tuple, np.vstack(pieces))) == set(map(tuple, star))
    assert sum(map(area, pieces)) == approx(area(star))


def test_a_hull_keeps_only_the_corners():
    cloud = np.vstack([np.random.default_rng(0).uniform(-1, 1, (50, 2)), SQUARE, [(0, 1)]])
    assert scree.convex_hull(cloud).tolist() == SQUARE.tolist()
    assert scree.convex_hull([(2, 2), (0, 0), (1, 1)]).tolist() == [[0, 0], [2, 2]]


def test_a_dent_is_not_convex():
    assert scree.is_convex(SQUARE) and scree.is_convex(SQUARE[::-1])
    assert not scree.is_convex([*SQUARE, (-0.999, 0)])


@pytest.mark.parametrize(
    "points, holes, named",
    [
        (SQUARE[[0, 2, 1, 3]], (), "crosses"),
        (SQUARE, [SQUARE + 5], r"holes\[0\]"),
        (SQUARE, [SQUARE[:2]], r"holes\[0\]"),
        (SQUARE[:2], (), "^points"),
        ([SQUARE, SQUARE], (), "^points"),
        (SQUARE * np.nan, (), "^points"),
        (None, (), "^points"),
    ],
)
def test_a_bad_outline_is_named(points, holes, named):
    with pytest.raises(scree.Error, match=named):
        scree.decompose(points, holes)
