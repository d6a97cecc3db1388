import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import scree

COPIES = 5


@pytest.fixture
def cart(world):
    """The floor, a chassis and two driven wheels."""
    chassis = world.add_bodies(scree.Box(2, 0.4), position=(0, 0.8))
    wheels = world.add_bodies(scree.Circle(0.4), position=[(-0.8, 0.4), (0.8, 0.4)])
    world.add_joints("revolute", chassis, wheels, angular=scree.Motion(motor_force=5))
    return world


@pytest.fixture
def batch(cart):
    with scree.Batch(cart, COPIES, threads=2) as batch:
        yield batch


def drive(target, amounts):
    """The same calls suit a world and a batch."""
    vector = np.multiply.outer(amounts, (1, 0.5))
    target.bodies[1].mass = 1 + amounts
    target.shapes[2].friction = amounts / 10
    target.bodies[1].velocity = vector
    target.bodies[2].angle = amounts / 10
    target.bodies[3].position = (0.8, 0.4) + vector / 100
    target.joints[0].motor_speed = -amounts
    for _ in range(10):
        target.bodies[1].apply_force(vector, amounts)
        target.bodies[2].apply_impulse(vector / 100, point=(0, 1))
        target.step(steps=2)


def test_each_copy_moves_as_a_world_that_is_treated_alike(cart, batch):
    drive(batch, np.arange(COPIES))
    for i in range(COPIES):
        world = cart.copy()
        drive(world, i)
        assert batch.hashes()[i] == batch.world(i).hash() == world.hash()
        for name in "positions", "angles", "velocities", "angular_velocities":
            assert_array_equal(getattr(batch, name)[i], getattr(world.bodies, name))
        assert_array_equal(batch.joints.force[i], world.joints.force)
        contacts = batch.contacts
        assert_array_equal(contacts[contacts.copy == i].points, world.contacts.points)
    assert len(set(batch.hashes())) == COPIES


@pytest.mark.parametrize(
    "chosen",
    [
        {"mask": np.arange(COPIES) % 2 == 1},
        {"mask": [0, 1, 0, 1, 0]},
        {"mask": np.float32([0, 1, 0, 1, 0])},
        {"indices": [3, 1]},
        {"indices": (1, -2)},
        {"indices": slice(1, None, 2)},
    ],
)
def test_a_reset_takes_only_the_chosen_back(cart, batch, chosen):
    batch.velocities = (1, 0)
    batch.step(steps=3)
    moved, start = batch.hashes()[0], cart.hash()
    batch.reset(**chosen)
    assert batch.hashes() == [moved, start, moved, start, moved]
    batch.reset(indices=[])
    assert batch.hashes()[0] == moved
    batch.reset()
    assert batch.hashes() == [start] * COPIES


@pytest.mark.parametrize("mask", [[0], [1], [0, 0], [0, 1], [1, 0], [1, 1]])
def test_zeros_and_ones_are_a_mask_in_the_smallest_batches_too(cart, mask):
    batch = scree.Batch(cart, len(mask))
    batch.velocities = (1, 0)
    batch.reset(mask)
    assert [each == cart.hash() for each in batch.hashes()] == mask


def test_a_view_of_some_copies_has_a_row_for_each(cart, batch):
    wheels = batch.bodies[cart.bodies[2:]]
    wheels.where(indices=[4, 0]).angular_velocity = [(1, 2), (3, 4)]
    wheels.where(indices=2)[1].angular_velocity = 5
    assert wheels.angular_velocity.tolist() == [[3, 4], [0, 0], [0, 5], [0, 0], [1, 2]]
    assert wheels.where(indices=[4, 2]).angular_velocity.tolist() == [[1, 2], [0, 5]]


def test_contacts_bear_each_copys_weight(batch):
    batch.bodies[1].mass = 1 + np.arange(COPIES)
    batch.step(steps=60)
    assert batch.bodies.touching.tolist() == [[True, False, True, True]] * COPIES
    weights = 10 * batch.bodies.mass.sum(1)
    assert_allclose(batch.bodies[2:].contact_force.sum(1)[:, 1], weights, rtol=0.02)


def test_rays_see_their_own_copy(cart, batch):
    batch.positions = batch.positions + np.multiply.outer(np.arange(COPIES), [(0, 1)])
    hits = batch.cast_rays([(0, 10), (5, 10), (500, 10)], (0, -20))
    assert_allclose(hits.point[:, :2, 1], np.arange(COPIES)[:, None] + (1, 0), atol=1e-5)
    assert hits.body.indices.tolist() == [[1, 0, -1]] * COPIES
    origins, past = batch.bodies[1].position[:, None], scree.Filter(ignore=cart.bodies[1])
    assert_allclose(batch.cast_rays(origins, (0, -1), past).fraction, 0.8, atol=1e-5)


def test_a_joint_breaks_in_one_copy(cart):
    cart.joints.break_force = 1000
    batch = scree.Batch(cart, 2)
    batch.bodies[2].where(indices=1).apply_force((-1e4, 0))
    batch.step()
    assert batch.joints.broken[:, 0].tolist() == [False, True]
    assert batch.copy().joints.broken.tolist() == batch.joints.broken.tolist()


def test_a_batch_outlives_its_world(cart, batch):
    chassis, start = cart.bodies[1], cart.hash()
    chassis.remove()
    cart.close()
    batch.step()
    batch.reset()
    assert batch.hashes() == [start] * COPIES
    assert_allclose(batch.bodies[chassis].position, [(0, 0.8)] * COPIES)


def test_copies_can_become_a_later_state(cart, batch):
    start = cart.hash()
    drive(cart, 2)
    batch.restore(cart, [0, 1, 0, 0, 0])
    batch.restore(batch.snapshot(1), indices=-1)
    assert batch.hashes() == [start, cart.hash(), start, start, cart.hash()]
    cart.add_bodies()
    with pytest.raises(ValueError):
        batch.restore(cart)


@pytest.mark.parametrize("duplicate", [lambda b: pickle.loads(pickle.dumps(b)), copy.deepcopy])
def test_a_pickled_batch_keeps_its_states_and_its_start(batch, duplicate):
    drive(batch, np.arange(COPIES))
    other = duplicate(batch)
    for each in batch, other:
        each.reset(indices=[1, 2])
        each.step(steps=10)
    assert other.hashes() == batch.hashes()
    assert other.threads == 2
    assert_array_equal(other.bodies.mass, batch.bodies.mass)


def test_bad_input_changes_no_copy(cart, batch):
    before, fast = batch.hashes(), np.ones((COPIES, 4, 2))
    fast[3, 2, 0] = 1e20
    for value in fast, np.ones((COPIES + 1, 4, 2)), np.nan, None:
        with pytest.raises(ValueError, match="velocities"):
            batch.velocities = value
    with pytest.raises(ValueError):
        batch.positions[0] = 0
    for mask in [True, False], [0, 1], range(COPIES), [0.5] * COPIES, True, [[1]] * COPIES, "all":
        with pytest.raises(ValueError, match="mask.*indices="):
            batch.reset(mask)
    for indices in [COPIES], [0.5], [[0]], "all":
        with pytest.raises(ValueError):
            batch.reset(indices=indices)
    for copies in 0, -1, 2**32 + 1, 2**31, 1.5:
        with pytest.raises(ValueError, match="copies"):
            scree.Batch(cart, copies)
    assert batch.hashes() == before
    batch.close()
    with pytest.raises(scree.ClosedError):
        batch.step()
