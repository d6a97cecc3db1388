"""The examples, in small form."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def gym():
    return pytest.importorskip("gymnasium")


@pytest.fixture(scope="module")
def lander(gym):
    spec = importlib.util.spec_from_file_location("lander", EXAMPLES / "lander.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run_example(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.filterwarnings("error")
def test_a_lander_passes_gymnasiums_checks(gym, lander):
    from gymnasium.utils.env_checker import check_env

    check_env(gym.make("Lander-v0", render_mode="rgb_array").unwrapped)


def test_the_batch_gives_what_gymnasiums_own_vector_of_single_landers_does(gym, lander):
    ours = gym.make_vec("Lander-v0", 3)
    theirs = gym.make_vec("Lander-v0", 3, vectorization_mode="sync")
    assert isinstance(ours, lander.LanderVectorEnv)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
    ours.action_space.seed(1)
    episodes = 0
    for step in range(300):
        if step == 40:
            mask = np.array([False, True, False])
            results = [envs.reset(options={"reset_mask": mask.copy()}) for envs in (ours, theirs)]
            np.testing.assert_equal(*results)
        actions = ours.action_space.sample()
        actions[0, 0] = -1
        result, expected = ours.step(actions), theirs.step(actions)
        assert result[0] in ours.observation_space
        for array, other in zip(result[:4], expected[:4], strict=True):
            np.testing.assert_array_equal(array, other, strict=True)
        episodes += np.count_nonzero(result[2])
    assert episodes >= 3


def test_vector_wrappers_see_whole_episodes(gym, lander, monkeypatch):
    monkeypatch.setattr(lander, "MAX_STEPS", 10)
    wrappers = gym.wrappers.vector
    envs = wrappers.RecordEpisodeStatistics(gym.make_vec("Lander-v0", 2, render_mode="rgb_array"))
    envs = wrappers.DictInfoToList(wrappers.NormalizeObservation(wrappers.ClipAction(envs)))
    envs.reset(seed=0)
    for _ in range(2):
        results = [envs.step(np.full((2, 2), 3, np.float32)) for _ in range(11)]
        _, rewards, terminated, truncated, infos = zip(*results, strict=True)
        assert not np.any(terminated)
        assert np.all(truncated, axis=1).tolist() == 9 * [False] + [True, False]
        assert not rewards[10].any()
        assert infos[9][1]["episode"]["l"] == 10
        assert infos[9][1]["episode"]["r"] == pytest.approx(np.sum(rewards, axis=0)[1])
    first, second = envs.render()
    assert first.shape == (400, 600, 3) and (first != second).any()
    envs.close()
    assert envs.unwrapped.fleet.batch.closed


def test_with_its_engine_off_a_lander_falls_freely_and_ranges_the_pad(lander):
    fleet = lander.Fleet(1)
    fleet.craft.position = fleet.craft.position + (0, 9)
    for _ in range(60):
        fleet.fly(np.array([[-1.0, 0.0]]))
    [observation] = fleet.observe()
    height = 9 - lander.GRAVITY / 2
    assert observation[[1, 3]] == pytest.approx([height, -lander.GRAVITY], rel=0.01)
    assert observation[10] * lander.RANGE == pytest.approx(height, rel=0.01)


def test_the_pilot_lands(gym, tmp_path):
    picture = tmp_path / "descent.png"
    words = run_example("lander.py", "--landers", 32, "--picture", picture).split()
    landings, episodes = int(words[0]), int(words[3])
    assert landings == episodes >= 32
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_the_hoppers_flow_follows_beverloos_law(tmp_path):
    pytest.importorskip("distributed")
    pytest.importorskip("matplotlib")
    plot = tmp_path / "hopper.png"
    options = "--openings 8 10 12 --width 28 --seconds 6 --workers 2".split()
    lines = run_example("hopper.py", *options, "--plot", plot).splitlines()
    openings, flows, law = np.loadtxt(lines[1:-1], unpack=True)
    # An independent measure: Box2D's flows in docs/validation.md, from a wider hopper.
    assert openings.tolist() == [8, 10, 12]
    assert flows == pytest.approx([55.7, 84.9, 117.5], rel=0.15)
    assert flows == pytest.approx(law, rel=0.05)
    assert plot.read_bytes().startswith(b"\x89PNG")
