import json
import os
import subprocess
import sys

import numpy as np
import pytest

import scree


@pytest.fixture
def world():
    """A floor whose top is at y = 0."""
    with scree.World() as world:
        world.add_bodies(scree.Box(100, 2), type="static", position=(0, -1))
        yield world


@pytest.fixture
def space():
    """Nothing, not even gravity."""
    with scree.World(gravity=(0, 0)) as world:
        yield world


@pytest.fixture
def row():
    """Makes positions two apart."""
    return lambda count, y=0: np.stack([2.0 * np.arange(count), np.full(count, y)], -1)


@pytest.fixture
def run():
    """The report of `scree run`."""
    if "SCREE" not in os.environ:
        pytest.skip("SCREE does not name the scree program")

    def report(*arguments):
        command = [os.environ["SCREE"], "run", "--json", "--threads", "1", *map(str, arguments)]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    return report


@pytest.fixture
def script(tmp_path):
    """What a program prints in an interpreter of its own, which must end well."""

    def output(source):
        path = tmp_path / "script.py"
        path.write_text(source)
        done = subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    return output
