import numpy as np
import pytest
from numpy.testing import assert_allclose

import scree


def test_a_pendulum_has_its_period():
    world, lengths = scree.World(sleep=False), np.array([1.0, 2.0])
    pivots = np.array([(0, 0), (5, 0)])
    bobs = world.add_bodies(scree.Circle(0.1), position=pivots + np.outer(lengths, (0.05, -1)))
    rods = world.add_joints("distance", None, bobs, anchor_a=pivots)
    swings = []
    for _ in range(60):
        world.step()
        swings.append(bobs.positions[:, 0] - pivots[:, 0])
    phases = np.outer(np.arange(1, 61) / 60, np.sqrt(10 / lengths))
    assert_allclose(swings, 0.05 * lengths * np.cos(phases), atol=0.003)
    assert_allclose(rods.position, lengths, rtol=0.005)


def test_motors_drive_to_their_limits(space, row):
    bodies = space.add_bodies(scree.Box(1, 1), position=row(2))
    motor = scree.Motion(motor_speed=1, motor_force=100, lower=0, upper=0.5)
    hinge = space.add_joints("revolute", None, bodies[0], angular=motor)
    slider = space.add_joints("prismatic", None, bodies[1], axis=(0, 1), linear=motor)
    space.step(steps=60)
    assert (hinge.angle, slider.position) == pytest.approx((0.5, 0.5), abs=0.01)
    space.joints.motor_speed = [-2, -3]
    assert (hinge.angular.motor_speed, slider.linear.motor_speed) == (-2, -3)
    hinge.angular.set_limits()
    slider.linear.lower = -1
    space.step(steps=60)
    assert_allclose([bodies[0].angle, bodies[1].position[1]], [-1.5, -1], atol=0.02)
    assert space.joints.type.tolist() == ["revolute", "prismatic"]


def test_a_wheels_spring_sags_by_its_frequency():
    world = scree.World()
    wheel = world.add_bodies(scree.Circle(0.5), position=(3, 4))
    spring = scree.Motion(hertz=2, damping_ratio=1)
    joint = world.add_joints(
        "wheel", None, wheel, anchor_a=(3, 4), axis=(0, 1), linear=spring, local=True
    )
    world.step(steps=90)
    assert joint.position == pytest.approx(-10 / (4 * np.pi) ** 2, rel=0.02)


def test_a_target_drags_its_body_far_from_the_origin(space):
    ball = space.add_bodies(scree.Circle(0.5), position=(1e6, 0))
    hand = space.add_joints("target", None, ball, linear=scree.Motion(hertz=5, damping_ratio=1))
    hand.target = (1e6 + 1.01, 2)
    space.step(steps=60)
    assert_allclose(ball.precise_position, (1e6 + 1.01, 2), rtol=0, atol=1e-3)


def test_a_weld_bears_a_weight_or_breaks(row):
    world = scree.World()
    boxes = world.add_bodies(scree.Box(1, 1), position=row(2))
    welds = world.add_joints("weld", None, boxes, break_force=[11, 9], tag=[5, 6])
    events = []
    for _ in range(30):
        world.step()
        events += world.joint_events
    assert [(event.tag, event.body_b) for event in events if event.tag == 6] == [(6, boxes[1])]
    assert not welds[1].exists
    welds = world.add_joints("weld", None, boxes[0])
    world.joints[:-1].remove()
    world.step(steps=30)
    assert welds.force == pytest.approx((0, 10), abs=0.01)
    assert boxes.joints == welds and not welds.body_a


@pytest.mark.parametrize(
    "kind, keywords, message",
    [
        ("hinge", {}, "type is 'hinge'"),
        ("revolute", {"linear": scree.Motion()}, "linear is not for a revolute"),
        ("revolute", {"angular": {"hertz": 1}}, "must be a scree.Motion"),
        ("revolute", {"angular": scree.Motion(hertz=[1, -1])}, r"angular\.hertz\[1\] is -1"),
        ("revolute", {"anchor": (0, np.inf)}, r"anchor\[1\] is inf"),
        ("revolute", {"anchor": np.zeros((3, 2))}, "do not broadcast"),
    ],
)
def test_a_refused_joint_makes_none(space, row, kind, keywords, message):
    bodies = space.add_bodies(position=row(2))
    with pytest.raises(ValueError, match=message):
        space.add_joints(kind, None, bodies, **keywords)
    assert len(space.joints) == 0
