import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import scree

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def test_every_number_broadcasts(space, row):
    radii, density = np.linspace(0.1, 0.9, 6).reshape(2, 3), np.array([1, 2, 3])
    balls = space.add_bodies(
        scree.Circle(radii, density=density),
        position=row(6).reshape(2, 3, 2),
        velocity=(1, 2),
        type=[["dynamic"], ["kinematic"]],
    )
    assert balls.shape == (2, 3) and len(space.bodies) == 6
    assert_allclose(balls.mass, np.pi * radii**2 * density * [[1], [0]], rtol=1e-6)
    space.step(0.5)
    assert_allclose(space.bodies.positions, row(6) + (0.5, 1), atol=1e-6)


@pytest.mark.parametrize(
    "shapes, area",
    [
        ([scree.Box([1, 2], 3)], [3, 6]),
        ([scree.Capsule(2, 0.5)], 2 + np.pi / 4),
        ([scree.Regular(4, 1)], 2),
        ([scree.Polygon(SQUARE * 2, holes=[SQUARE])], 12),
        ([scree.Polygon([SQUARE, SQUARE[::-1] * 3])], [4, 36]),
        ([scree.Polygon([(0, 0), (2, 0), (2, 2), (1, 1), (0, 2)])], 3),
        ([scree.Hull([*SQUARE, (0, 0.5)])], 4),
        ([scree.Box(1, 1, round=0.5)], 3 + np.pi / 4),
        ([scree.Box(1, 1), scree.Box([1, 2], 2, offset=(3, 0))], [3, 5]),
    ],
)
def test_a_body_weighs_its_area(space, shapes, area):
    assert_allclose(space.add_bodies(*shapes).mass, area, rtol=1e-6)


def test_a_chain_holds_a_ball():
    world = scree.World()
    world.add_bodies(scree.Chain([(-5, 1), (0, 1), (5, 1)]), type="static")
    ball = world.add_bodies(scree.Circle(0.5), position=(1, 2))
    world.step(steps=90)
    assert ball.position == pytest.approx((1, 1.5), abs=0.01)
    assert not ball.awake


def test_collections_index_as_arrays(space, row):
    bodies = space.add_bodies(scree.Circle(0.5), position=row(6), tag=np.arange(6))
    for key in 2, -1, slice(None, None, -2), [4, 0], np.arange(6) > 3, [], np.array([[1], [2]]):
        assert_array_equal(bodies[key].tag, np.arange(6)[key])
        assert_array_equal(bodies[key].indices, np.arange(6)[key])
        assert_array_equal(bodies[key].positions, row(6)[key])
    assert [body.tag for body in bodies[:2] + bodies[5]] == [0, 1, 5]
    assert bodies[1] in bodies[:2] and bodies[2] not in bodies[:2]
    assert (bodies == bodies[1]).tolist() == [False, True, False, False, False, False]
    assert {bodies[1]: "found"}[space.bodies[1]] == "found"
    for key in 6, [True], 0.5, "a":
        with pytest.raises(scree.SelectionError):
            bodies[key]


def test_the_order_of_creation_survives_removals_and_snapshots(space):
    rng, tags, made = np.random.default_rng(0), [], 0
    for _ in range(30):
        count = int(rng.integers(1, 4))
        new = space.add_bodies(tag=np.arange(made, made + count))
        space.add_joints("weld", None, new, tag=new.tag)
        tags += range(made, made + count)
        made += count
        gone = int(rng.integers(len(tags)))
        space.bodies[gone].remove()
        del tags[gone]
    for world in space, pickle.loads(pickle.dumps(space)):
        assert world.bodies.tag.tolist() == world.joints.tag.tolist() == tags


def test_any_layout_of_numbers_is_accepted(space, row):
    bodies, wanted = space.add_bodies(position=row(4)), row(4, 3)
    read_only = np.broadcast_to(wanted, (4, 2))
    backwards, fortran = wanted[::-1].copy()[::-1], np.asfortranarray(wanted)
    for given in wanted.tolist(), wanted.astype(">f4"), wanted.astype(int), read_only, backwards:
        bodies.positions = bodies.velocities = 0
        bodies.positions, bodies.velocities = given, fortran
        assert_array_equal([bodies.positions, bodies.velocities], [wanted, wanted])


@pytest.mark.parametrize(
    "name, value, message",
    [
        ("positions", [(1, 1), (np.nan, 0)], r"positions\[1, 0\] is nan"),
        ("positions", [(1, 1), (1e9, 0)], r"position"),
        ("velocities", [(1, 1), (1e300, 0)], r"velocities\[1, 0\] is 1e\+300"),
        ("velocities", np.ones((3, 2)), r"velocities has shape \(3, 2\)"),
        ("velocities", np.ones((2, 3)), r"velocities has shape \(2, 3\)"),
        ("velocities", [(1, 1), (1,)], "velocities is ragged"),
        ("angles", None, "angles is None"),
        ("angles", "1", "angles is '1'"),
        ("angles", 1j, "angles"),
        ("tag", [1, -1], r"tag\[1\] is -1"),
        ("tag", 2**64, "tag is 1844"),
        ("tag", 1.5, "tag is 1.5"),
        ("type", ["static", "fixed"], r"type\[1\] is 'fixed'"),
        ("bullet", 2, "bullet is 2"),
        ("mass", [1, -1], "mass"),
        ("linear_damping", [1, -1], "linear_damping"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(space, row, name, value, message):
    bodies = space.add_bodies(scree.Circle(1), position=row(2))
    before = space.snapshot()
    with pytest.raises(ValueError, match=message):
        setattr(bodies, name, value)
    assert space.snapshot() == before


def test_many_vectors_broadcast_as_few_do(space, row):
    bodies = space.add_bodies(position=row(1200).reshape(600, 2, 2), velocity=[(1, 2), (3, 4)])
    bodies.positions = bodies.positions[:, :1]
    assert_array_equal(bodies.velocities, np.broadcast_to([(1, 2), (3, 4)], (600, 2, 2)))
    assert_array_equal(space.bodies.positions, row(1200)[::2].repeat(2, 0))
    with pytest.raises(ValueError, match=r"velocities has shape \(3, 2\)"):
        bodies.velocities = row(3)


def test_a_refused_body_makes_none(space, row):
    with pytest.raises(ValueError, match=r"radius\[2\] is -1"):
        space.add_bodies(scree.Box(1, 1), scree.Circle([1, 1, -1]))
    with pytest.raises(ValueError, match=r"linear_damping\[1\] is -1"):
        space.add_bodies(scree.Circle(1), linear_damping=[0, -1])
    with pytest.raises(ValueError, match=r"position \(3,\), shapes\[0\] \(2,\)"):
        space.add_bodies(scree.Circle([1, 2]), position=row(3))
    with pytest.raises(ValueError, match="did you mean 'friction'"):
        scree.Circle(1, fricton=0)
    assert len(space.add_bodies(scree.Circle([]), position=[])) == len(space.bodies) == 0


def test_turning_a_far_body_leaves_it_where_it_is(space):
    places = [(1e6 + 0.01, 0.3), (1, 2)]
    bodies = space.add_bodies(scree.Box(1, 1), position=places)
    bodies.angles = [1, 2]
    bodies[0].angle = 0.5
    assert_allclose(bodies.precise_position, places, rtol=0, atol=1e-6)
    assert_allclose(bodies.angles, [0.5, 2], atol=1e-6)
    bodies.angular_velocities = 1
    space.step(steps=7)
    before = space.snapshot()
    bodies.angles = bodies.angles
    assert space.snapshot() == before


def test_what_is_made_from_a_reading_is_a_plain_array(space, row):
    read = space.add_bodies(position=row(3)).positions
    for made in read * 1, read.copy(), pickle.loads(pickle.dumps(read)), read[[0, 1, 2]] + 0:
        made += read
        assert type(made) is np.ndarray and made.tolist() == (2 * row(3)).tolist()
    assert repr(read) == repr(np.float32(row(3)))
    assert type(read.sum()) is np.float32


def test_a_collection_is_not_taken_for_numbers(space, row):
    bodies = space.add_bodies(position=row(3))
    with pytest.raises(TypeError, match="indices"):
        np.concatenate([bodies, bodies])
    with pytest.raises(ValueError, match="positions is <scree.Bodies"):
        bodies.positions = bodies
    with pytest.raises(ValueError, match="broadcast"):
        assert bodies == bodies[:2]


def test_no_write_is_lost_in_silence(space, row):
    bodies = space.add_bodies(position=row(2))
    for write in (
        "bodies.positions += 1",
        "bodies[0].velocity *= 2",
        "bodies.velocities[1] = (1, 0)",
        "bodies.positions[:, 1] -= 1",
        "np.add.at(bodies.angles, [0], 1)",
        "np.clip(bodies.angles, 0, 1, out=bodies.angles)",
    ):
        with pytest.raises(scree.Error, match="assign to the property"):
            exec(write, {"np": np, "bodies": bodies})
    with pytest.raises(AttributeError):
        bodies.velocitys = (1, 0)
    with pytest.raises(AttributeError):
        bodies.center = (1, 0)
    with pytest.raises(AttributeError):
        space.gravty = (1, 0)
    with pytest.raises(AttributeError):
        scree.Circle(1).friction = 0
    assert_array_equal(bodies.positions, row(2))


def test_each_property_is_set_without_touching_the_others(space, row):
    bodies = space.add_bodies(scree.Circle(0.5), position=row(2))
    of_body = dict(tag=2**64 - 1, linear_damping=2, angular_damping=3, gravity_scale=4, bullet=True)
    of_body |= dict(fixed_rotation=True, can_sleep=False, enabled=False, type="kinematic")
    of_shape = dict(density=2, friction=0.25, static_friction=3, restitution=0.5, surface_speed=4)
    of_shape |= dict(category=2**63, mask=5, group=-6, tag=7, rolling_resistance=8, one_way=True)
    of_shape |= dict(sensor=True, contact_events=True, hit_events=True)
    made = space.add_bodies(scree.Circle(1, **of_shape), **of_body)
    for items, twin, values in (bodies, made, of_body), (bodies.shapes, made.shapes[0], of_shape):
        others = {name: getattr(items[0], name) for name in values}
        for name, value in values.items():
            setattr(items[1], name, value)
        for name, value in values.items():
            assert getattr(items, name).tolist() == [others[name], value]
            assert getattr(twin, name) == value


def test_lowering_friction_lowers_the_static_friction_too(world):
    world.gravity = (3, -10)
    box = world.add_bodies(scree.Box(1, 1), position=(0, 0.5))
    world.shapes.friction = 0.1
    world.step(steps=60)
    assert box.velocity[0] == pytest.approx(3 - 0.1 * 10, rel=0.02)


def test_setting_half_a_pose_leaves_the_other_half(space, row):
    bodies = space.add_bodies(scree.Box(1, 1), position=row(50) + 1e6, angular_velocity=range(50))
    bodies.velocity = (0.01, 0)
    space.step(steps=7)
    rotations, positions = bodies.rotation, bodies.precise_position
    assert_allclose(positions, row(50) + 1e6 + (0.07 / 60, 0), rtol=0, atol=1e-7)
    for moved in positions + 0.001, row(50, 3):
        bodies.positions = moved
        assert_allclose(bodies.precise_position, moved, rtol=0, atol=1e-7)
        assert_array_equal(bodies.rotation, rotations)
    bodies.positions = positions
    bodies.angles = 1
    assert_allclose(bodies.precise_position, positions, rtol=0, atol=1e-7)


def test_pushes_obey_newton(space, row):
    boxes = space.add_bodies(scree.Box(1, 1, density=[1, 2, 4, 8]), position=row(4))
    boxes[0].apply_force((6, 0), torque=1)
    boxes[1].apply_force((0, 6), point=(3, 0))
    boxes[2].apply_impulse((6, 0), 1)
    boxes[3].apply_impulse((0, 8), point=(5, 0))
    space.step(0.01, steps=2)
    assert_allclose(boxes.velocities, [(0.06, 0), (0, 0.03), (1.5, 0), (0, 1)], rtol=1e-5)
    assert_allclose(boxes.angular_velocities, [0.06, 0.18, 1.5, -6], rtol=1e-5)
    energy = boxes.mass @ (boxes.velocities**2).sum(1) + boxes.inertia @ boxes.angular_velocity**2
    assert space.measure().kinetic_energy == pytest.approx(energy / 2)


def test_a_new_mass_keeps_the_centre_and_scales_the_inertia(space):
    box = space.add_bodies(scree.Box(1, 1, offset=(2, 0)), position=(1, 1), angle=np.pi / 2)
    box.mass = 12
    assert (box.mass, box.inertia, *box.center) == pytest.approx((12, 2, 1, 3))
    box.inertia = 5
    assert (box.mass, box.inertia) == (12, 5)
    box.set_mass(0)
    assert box.mass == 1
    assert_allclose(box.bounds, [(0.5, 2.5), (1.5, 3.5)], atol=1e-6)


def test_a_kinematic_body_reaches_its_target(space):
    paddle = space.add_bodies(scree.Box(1, 1), type="kinematic")
    paddle.move_to((1, 2), 0.5)
    space.step()
    assert (*paddle.position, paddle.angle) == pytest.approx((1, 2, 0.5), abs=1e-3)
    assert paddle in space.moved_bodies


def test_shapes_come_and_go(space, row):
    bodies = space.add_bodies(scree.Box(1, 1), position=row(2))
    assert len(space.shapes) == 2
    added = bodies[0].add_shapes(scree.Box([2, 3], 1))
    assert space.shapes.body.indices.tolist() == [0, 0, 0, 1]
    added[[0, 0]].remove()
    assert bodies.mass.tolist() == [4, 1] and added.exists.tolist() == [False, True]


def test_an_ignored_pair_passes_through(world, row):
    floor, balls = world.bodies[0], world.add_bodies(scree.Circle(0.5), position=row(3, 0.5))
    balls[1:].ignore(floor)
    balls[2].stop_ignoring(floor)
    world.step(steps=60)
    assert (balls.positions[:, 1] < 0).tolist() == balls.ignores(floor).tolist() == [0, 1, 0]
    assert world.ignored_pairs.mode.tolist() == ["ignore"]


def test_stale_and_foreign_handles_are_refused(world, space, row):
    bodies = space.add_bodies(position=row(2))
    bodies[1].remove()
    space.add_bodies()
    with pytest.raises(scree.StaleError, match=r"bodies\[1\]"):
        bodies.velocity = (1, 0)
    assert not space.bodies.velocity.any()
    with pytest.raises(ValueError, match="body_a belongs to another world"):
        space.add_joints("weld", world.bodies[0], bodies[0])
    with pytest.raises(ValueError, match="others .* must be bodies"):
        world.bodies.ignore(world.shapes)
    with pytest.raises(scree.SelectionError):
        space.bodies[world.bodies[0]]


def test_a_mass_that_is_set_under_fixed_rotation_keeps_an_inertia_for_later():
    box = scree.World().add_bodies(scree.Box(2, 1), fixed_rotation=True)
    box.mass = 3
    box.fixed_rotation = False
    assert box.inertia == pytest.approx(3 * (2**2 + 1**2) / 12)
