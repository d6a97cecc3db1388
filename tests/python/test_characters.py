import copy
import pickle

import numpy as np
import pytest
import scree
from pytest import approx

DT = 1 / 60


def level(y_down=False):
    """A floor whose top is at y = 0."""
    world = scree.World(y_down=y_down)
    world.add_bodies(scree.Box(200, 2), type="static", position=(0, 1 if y_down else -1))
    return world


def people(world, position=(0, 1), **keywords):
    return scree.Characters(world, position, **{"width": 1, "height": 2, **keywords})


def play(heroes, ticks, speed=0):
    for _ in range(ticks):
        heroes.walk(speed)
        heroes.world.step()
        heroes.move()


def test_each_lands_on_its_own_feet_and_walks_at_its_own_speed():
    world, heights, speeds = level(), np.array([1, 2, 3]), np.array([-1, 0, 4])
    heroes = people(world, (0, 2), height=heights, type=["capsule", "box", "capsule"])
    play(heroes, 60, speeds)
    assert heroes.position == approx(np.column_stack([speeds, heights / 2]), abs=0.01)
    assert heroes.grounded.all() and not heroes.at_wall.any()
    assert (heroes.ground.body == world.bodies[0]).all()
    assert heroes.ground.normal == approx(np.tile((0, 1), (3, 1)))


@pytest.mark.parametrize("up", [1, -1])
def test_a_jump_rises_by_its_energy_and_cannot_be_repeated_in_the_air(up):
    heroes = people(level(y_down=up < 0), [(0, up), (5, up)])
    play(heroes, 2)
    heights = []
    for _ in range(50):
        heroes.jump([6, 0])
        play(heroes, 1)
        heights.append(up * heroes.position[:, 1] - 1)
    assert np.max(heights, 0) == approx([6**2 / 20, 0], abs=6 * DT)


def test_a_wall_stops_it_and_is_reported():
    world = level()
    wall = world.add_bodies(scree.Box(2, 10), type="static", position=(3, 5))
    hero = people(world)
    play(hero, 40, 5)
    assert hero.position[0] == approx(1.5, abs=0.01)
    assert hero.at_wall and hero.wall.body == wall and not hero.ceiling.body
    assert hero.wall.normal == approx([-1, 0])


def test_drop_takes_only_the_chosen_through_a_one_way_platform():
    world = level()
    world.add_bodies(scree.Box(20, 0.2, one_way=True), type="static", position=(0, 2.9))
    heroes = people(world, [(0, 4), (3, 4)])
    play(heroes, 5)
    heroes[1].drop = True
    assert heroes.drop.tolist() == [False, True]
    play(heroes, 60)
    assert heroes.position[:, 1] == approx([4, 1], abs=0.01)


def test_it_rides_a_platform_and_its_body_follows_it():
    world = scree.World()
    world.add_bodies(scree.Box(9, 2), type="kinematic", position=(0, -1), velocity=(2, 0))
    marker = world.add_bodies(scree.Circle(0.5, sensor=True), type="kinematic")
    hero = people(world, body=marker)
    play(hero, 30)
    assert hero.carried == approx([2, 0])
    assert marker.position == approx(hero.position)
    assert hero.position[0] == approx(1, abs=3 * DT)


def test_a_selection_moves_alone_and_a_sum_has_copies_of_both():
    heroes = people(level(), [(0, 9), (3, 9)], width=[0.5, 1])
    heroes[1].move(0.1)
    assert heroes.velocity[:, 1] == approx([0, -1])
    both = heroes[1] + heroes
    assert both.width.tolist() == [1, 0.5, 1]
    both.velocity = 0
    assert heroes[1].velocity[1] == approx(-1)


def pushing():
    world = level()
    world.add_bodies(scree.Box(1, 1), position=[(2, 0.5), (12, 0.5)])
    heroes = people(world, [(0, 1), (10, 1)])
    play(heroes, 30, 3)
    return heroes


def outcome(heroes):
    play(heroes, 20, 3)
    return heroes.world.hash(), heroes.position.tobytes()


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.deepcopy,
        lambda heroes: pickle.loads(pickle.dumps(heroes, 5)),
        lambda heroes: heroes.copy(heroes.world.copy()),
    ],
)
def test_a_copy_goes_on_with_the_same_bits(duplicate):
    heroes = pushing()
    twins = duplicate(heroes)
    assert outcome(twins) == outcome(heroes)


def test_a_rollback_undoes_moves_and_settings():
    heroes = pushing()
    saved, state = heroes.world.snapshot(), heroes.snapshot()
    first = outcome(heroes)
    heroes.height = 1
    heroes.world.restore(saved)
    heroes.restore(state)
    assert outcome(heroes) == first


def test_a_damaged_snapshot_is_refused_or_harmless():
    heroes, rng, refused = pushing(), np.random.default_rng(1), 0
    state = heroes.snapshot()
    for place in range(len(state)):
        damaged = bytearray(state)
        damaged[place] ^= int(rng.integers(1, 256))
        try:
            heroes.restore(damaged)
            heroes.move()
        except scree.Error:
            refused += 1
        else:
            assert np.isfinite(heroes.position).all()
    assert refused


@pytest.mark.parametrize(
    "change, named",
    [
        (lambda h: setattr(h, "height", [2, 0.5]), r"height\[1\]"),
        (lambda h: setattr(h, "type", "ball"), "type"),
        (lambda h: setattr(h, "position", [(0, 0), (np.nan, 0)]), r"position\[1, 0\]"),
        (lambda h: setattr(h, "mask", -1), "mask"),
        (lambda h: h.walk([1, 2, 3]), "speed"),
        (lambda h: h.jump(-7), "speed"),
        (lambda h: h.move(-1), "dt"),
        (lambda h: h.restore(h[0].snapshot()), "snapshot"),
        (lambda h: h.copy(level()), "world"),
        (lambda h: h + people(level()), "this world"),
        (lambda h: people(h.world, body=level().bodies), "body"),
        (lambda h: people(h.world, slope=1), "max_slope"),
        (lambda h: people(None), "world"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(change, named):
    heroes = people(level(), [(0, 1), (3, 1)])
    before = heroes.snapshot()
    with pytest.raises(scree.Error, match=named):
        change(heroes)
    assert heroes.snapshot() == before


def test_a_write_that_would_be_lost_raises():
    heroes = people(level(), [(0, 1), (3, 1)])
    with pytest.raises(ValueError, match="read-only"):
        heroes.velocity[0] = 1
    with pytest.raises(AttributeError):
        heroes.speed = 1


def test_a_removed_body_or_a_closed_world_stops_the_move():
    world = level()
    hero = people(world, body=world.add_bodies(type="kinematic"))
    hero.body.remove()
    with pytest.raises(scree.StaleError):
        hero.move()
    hero.body = None
    hero.move()
    world.close()
    with pytest.raises(scree.ClosedError):
        hero.move()
