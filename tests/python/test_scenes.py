import json
from pathlib import Path

import numpy as np
import pytest

import scree

HOPPER = Path(__file__).parents[2] / "examples" / "hopper.json"


@pytest.mark.parametrize("name", scree.scenes())
def test_a_built_in_scene_has_the_programs_hash(name, run):
    world = scree.load(name, bodies=60, seed=3)
    world.step(steps=10)
    assert world.hash() == run(name, "--bodies", 60, "--seed", 3, "--steps", 10)["hash"]


def test_a_scenes_own_steps_end_where_the_program_does(run, tmp_path):
    path = tmp_path / "fall.json"
    path.write_text(json.dumps({"steps": 7, "bodies": [{"shapes": [{"circle": 1}]}]}))
    world = scree.load(path).copy()
    world.step(steps=world.scene_steps)
    assert (world.stats.steps, world.hash()) == (7, run(path)["hash"])
    with pytest.raises(ValueError, match=r"step\(steps="):
        scree.load(path, steps=3)


def test_a_file_with_overrides_has_the_programs_hash(run):
    world = scree.load(HOPPER, bodies=100, threads=2, gravity=np.array([1, -3.7]), dt=0.01)
    world.step(steps=20)
    overrides = "--set", "gravity=1,-3.7", "--set", "dt=0.01"
    assert world.hash() == run(HOPPER, "--bodies", 100, "--steps", 20, *overrides)["hash"]
    assert (world.threads, world.gravity, world.dt) == (2, (1, -3.7), 0.01)


@pytest.mark.parametrize("x", [0.1, 1e6 + 0.1])
@pytest.mark.parametrize("settings", [{}, {"units_per_meter": 30, "body_size": 2, "y_down": True}])
def test_a_world_built_here_moves_as_its_scene_file(x, settings):
    bodies = [
        {"position": [x, 0.3], "angle": 0.2, "shapes": [{"box": [2, 1], "density": 3}]},
        {"position": [x + 1.1, 0.7], "shapes": [{"circle": 0.7}, {"capsule": [1, 0.2]}]},
    ]
    joint = {"type": "revolute", "bodies": [None, 0], "anchor": [x + 0.3, 1.1]}
    loaded = scree.loads({**settings, "bodies": bodies, "joints": [joint]})
    built = scree.World(**settings)
    box = built.add_bodies(scree.Box(2, 1, density=3), position=(x, 0.3), angle=0.2)
    built.add_bodies(scree.Circle(0.7), scree.Capsule(1, 0.2), position=(x + 1.1, 0.7))
    built.add_joints("revolute", None, box, anchor=(x + 0.3, 1.1))
    for world in loaded, built:
        world.step(steps=30)
    assert built.hash() == loaded.hash()
    assert built.settings == loaded.settings


def test_the_programs_snapshot_goes_on_here(run, tmp_path):
    run("ragdolls", "--bodies", 60, "--steps", 10, "--save", tmp_path / "saved")
    world = scree.World.open(tmp_path / "saved", threads=2)
    world.step(steps=10)
    assert world.hash() == run("ragdolls", "--bodies", 60, "--steps", 20)["hash"]


def test_a_path_is_never_a_built_in_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pile").write_text('{"bodies": [{}]}')
    assert len(scree.load(Path("pile")).bodies) == 1
    assert len(scree.load("pile", bodies=10).bodies) > 10


def test_an_error_names_the_file_and_the_place(tmp_path):
    path = tmp_path / "bad.json"
    path.write_text(json.dumps({"bodies": [{}, {"shapes": [{"circle": -1}]}]}))
    with pytest.raises(ValueError, match=r"bad\.json: bodies\[1\]\.shapes\[0\]\.circle"):
        scree.load(path)
    with pytest.raises(ValueError, match=r"bad\.json: .*snapshot"):
        scree.World.open(path)


@pytest.mark.parametrize(
    "source, keywords, message",
    [
        ("pyle", {}, "pyle: no such file or built-in scene"),
        ("-", {}, "-: No such file"),
        ("pile\0", {}, "source"),
        (None, {}, "source"),
        ("pile", {"bodies": -1}, "bodies is -1"),
        ("pile", {"seed": 2**64}, "seed"),
        ("pile", {"threads": 2**32 + 1}, "threads"),
        ("pile", {"bodies": 1, "threads": 0}, "threads is 0"),
        ("pile", {"gravty": 0}, "did you mean 'gravity'"),
        ("pile", {"gravity": (0, np.nan)}, "gravity"),
    ],
)
def test_bad_choices_are_named(source, keywords, message):
    with pytest.raises(ValueError, match=message):
        scree.load(source, **keywords)


def test_a_scene_with_no_fill_cannot_be_resized():
    with pytest.raises(ValueError, match="no fill"):
        scree.loads('{"bodies": []}', bodies=5)


def test_gravity_is_in_the_worlds_units():
    world = scree.World(units_per_meter=100, y_down=True)
    assert world.gravity == (0, 1000)
    world.gravity = (0, 981)
    ball = world.add_bodies(scree.Circle(50))
    world.step(0.01, steps=100)
    assert ball.velocity == pytest.approx((0, 981), rel=1e-4)


def test_every_setting_reads_back_as_it_was_given():
    world = scree.World(units_per_meter=50, body_size=2)
    fixed = "units_per_meter", "body_size"
    numbers = [k for k, v in world.settings.items() if type(v) is float and k not in fixed]
    world.configure(**dict.fromkeys(numbers, 1.5), friction_rule="min", sleep=False, substeps=7)
    assert [getattr(world, name) for name in numbers] == pytest.approx([1.5] * len(numbers))
    assert (world.friction_rule, world.sleep, world.substeps) == ("min", False, 7)
    assert scree.World(**world.settings).settings == world.settings


@pytest.mark.parametrize(
    "name, value",
    [("substeps", 0), ("substeps", 2.5), ("sleep", "no"), ("isa", "mmx"), ("dt", 0)]
    + [("body_size", 2), ("gravity", -10), ("contact_hertz", -1), ("threads", -1)],
)
def test_a_refused_setting_changes_none(world, name, value):
    before = world.settings
    with pytest.raises(ValueError, match=name):
        world.configure(hit_speed=5, **{name: value})
    assert world.settings == before
