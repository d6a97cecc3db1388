import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scree


def scattered(count, seed=0):
    rng = np.random.default_rng(seed)
    low = rng.uniform(0, 30, (count, 2))
    return np.hstack([low, low + rng.exponential(1, (count, 2))])


def every_pair(boxes, allowed=True):
    reaches = (boxes[:, None, :2] <= boxes[None, :, 2:]).all(2)
    return np.argwhere(np.triu(reaches & reaches.T & allowed, 1)).tolist()


@pytest.mark.parametrize("strategy", ["hybrid", "sweep", "quadtree", "grid", "brute"])
def test_every_strategy_finds_the_pairs_of_each_frame(strategy):
    rng, boxes = np.random.default_rng(1), scattered(400)
    static, (category, mask) = rng.random(400) < 0.6, rng.integers(1, 4, (2, 400))
    meets = category[:, None] & mask != 0
    allowed = meets & meets.T & ~(static[:, None] & static)
    with scree.BroadPhase(strategy, threads=2) as broad:
        for _ in range(3):
            boxes[~static] += 0.3
            pairs = broad.find_pairs(
                boxes, static=static, category=category, mask=mask, same_static=True
            )
            assert pairs.tolist() == every_pair(boxes, allowed)
        assert broad.find_pairs(boxes[:200]).tolist() == every_pair(boxes[:200])


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda boxes: boxes.reshape(-1, 2, 2),
        lambda boxes: boxes.astype(">f4"),
        lambda boxes: boxes.astype(np.int16),
        lambda boxes: boxes[::-1].astype(np.float32)[::-1],
    ],
)
def test_boxes_may_be_in_any_form_and_touching_counts(form):
    boxes = scattered(150).round()
    assert scree.BroadPhase().find_pairs(form(boxes)).tolist() == every_pair(boxes)


def test_doubles_give_exact_pairs_where_floats_are_too_coarse():
    boxes = scattered(300) + 1e8
    assert scree.BroadPhase().find_pairs(boxes).tolist() == every_pair(boxes)


def test_no_boxes_give_no_pairs():
    assert scree.BroadPhase().find_pairs([]).shape == (0, 2)


def test_threads_that_share_one_each_get_their_own_pairs():
    broad, frames = scree.BroadPhase(), [scattered(200 + seed, seed) for seed in range(16)]
    with ThreadPoolExecutor(4) as pool:
        found = [pairs.tolist() for pairs in pool.map(broad.find_pairs, frames)]
    assert found == [every_pair(boxes) for boxes in frames]


def test_a_pickle_keeps_the_settings():
    broad = pickle.loads(pickle.dumps(scree.BroadPhase("grid", grid_cell_size=2.5)))
    broad.find_pairs(scattered(300))
    assert broad.strategy == "grid" and broad.grid_cell == (2.5, 2.5)
    assert broad.peak_memory_bytes > 0


@pytest.mark.parametrize(
    "call, named",
    [
        (lambda: scree.BroadPhase("octree"), "strategy"),
        (lambda: scree.BroadPhase(threads=2**32 + 1), "threads"),
        (lambda: scree.BroadPhase(quadtree_capacity=0), "quadtree_capacity"),
        (lambda: scree.BroadPhase(max_pairs=5).find_pairs(np.zeros((9, 4))), "max_pairs"),
        (lambda: scree.BroadPhase().find_pairs([(0, 0, 1)]), "shape"),
        (
            lambda: scree.BroadPhase().find_pairs([(0, 0, 1, 1), (1 + 1e-12, 0, 1, 1)]),
            r"boxes\[1\]",
        ),
        (lambda: scree.BroadPhase().find_pairs([(0, 0, np.nan, 1)]), r"boxes\[0, 2\]"),
        (lambda: scree.BroadPhase().find_pairs(scattered(3), static=[0, 1]), "static"),
        (lambda: scree.BroadPhase().find_pairs(scattered(3), mask=-1), "mask"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises(scree.Error, match=named):
        call()


def test_a_closed_one_refuses():
    with scree.BroadPhase() as broad:
        pass
    with pytest.raises(scree.ClosedError):
        broad.find_pairs([])
