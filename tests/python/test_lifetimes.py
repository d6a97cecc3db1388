import copy
import pickle
import threading

import pytest

import scree


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy, scree.World.copy])
def test_a_copy_goes_on_with_the_same_bits(duplicate):
    world = scree.load("ragdolls", bodies=60, threads=2, dt=0.02, broadphase="grid", substeps=3)
    world.step(steps=20)
    world.bodies[-1].apply_force((50, 0))
    other = duplicate(world)
    assert other.settings == world.settings
    world.step(steps=20)
    assert other.hash() != world.hash()
    other.step(steps=20)
    assert other.hash() == world.hash()


def test_collections_travel_with_their_world(world, row):
    balls = world.add_bodies(scree.Circle(0.5), position=row(3, 1))
    other, theirs = pickled((world, balls[1:]))
    assert theirs.world is other
    other.bodies[balls[2]].velocity = (1, 0)
    assert theirs.velocities[:, 0].tolist() == [0, 1] and not balls.velocities.any()


def test_a_restore_brings_back_what_was_removed(world, tmp_path):
    ball = world.add_bodies(scree.Circle(0.5), position=(0, 3))
    snapshot = world.snapshot()
    world.save(tmp_path / "saved")
    ball.remove()
    assert len(world.bodies) == 1
    for bad in snapshot[:-9], b"", "text", None:
        with pytest.raises(ValueError, match="snapshot"):
            world.restore(bad)
    world.restore(bytearray(snapshot))
    assert ball.position.tolist() == [0, 3] and len(world.bodies) == 2
    assert scree.World.open(tmp_path / "saved").hash() == world.hash()


def test_a_collection_keeps_its_world_alive():
    assert scree.World().add_bodies(position=(1, 2)).position.tolist() == [1, 2]


def test_a_closed_world_refuses_everything(world):
    floor = world.bodies
    world.close()
    for use in world.step, world.hash, world.copy, world.add_bodies, floor.remove, floor.wake:
        with pytest.raises(scree.ClosedError):
            use()
    assert world.closed and "closed" in repr(world)


@pytest.mark.parametrize("arguments", [(-1,), (float("nan"),), ("1",), (0.1, -1), (0.1, 1.5)])
def test_a_bad_step_is_refused(world, arguments):
    with pytest.raises(ValueError, match="dt|steps"):
        world.step(*arguments)
    assert world.stats.steps == 0


def test_threads_take_turns():
    shared, alone = scree.load("pile", bodies=100), scree.load("pile", bodies=100)

    def work():
        for _ in range(25):
            shared.step()
            shared.cast_rays_all((0, 50), (0, -100))

    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    alone.step(steps=100)
    assert shared.hash() == alone.hash()


def test_closing_ends_another_threads_steps():
    world, errors = scree.load("pile", bodies=200, sleep=False), []

    def work():
        try:
            world.step(steps=10**9)
        except scree.ClosedError as error:
            errors.append(error)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    while world.stats.steps == 0:
        pass
    world.close()
    thread.join()
    assert len(errors) == 1


def test_signals_forks_and_exit_are_safe(script):
    assert script(SIGNALS_AND_FORKS) == ["True", "closed", "True", "True", "0"]


SIGNALS_AND_FORKS = """
import multiprocessing, os, signal, threading, warnings
import scree

def pile(**settings):
    return scree.load("pile", bodies=2000, **settings)

def finish(world):
    world.step(steps=3)
    return world.hash()

def step_until_alarm(world, handler):
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.01)
    world.step(steps=10**9)

if __name__ == "__main__":
    warnings.simplefilter("ignore", DeprecationWarning)  # of a fork among threads
    world, twin = pile(), pile()
    try:
        step_until_alarm(world, signal.default_int_handler)
    except KeyboardInterrupt:
        twin.step(steps=world.stats.steps)
        print(finish(world) == finish(twin))
    try:
        step_until_alarm(world, lambda *_: (world.bodies[5].remove(), world.close()))
    except scree.ClosedError:
        print("closed")

    world = pile(threads=2)
    world.step(steps=3)
    for method in "fork", "spawn":
        pool = multiprocessing.get_context(method).Pool(1)
        print(pool.apply(finish, [world]) == finish(world), flush=True)
        pool.close()
        pool.join()

    threading.Thread(target=world.step, args=(None, 10**9), daemon=True).start()
    if (child := os.fork()) == 0:
        try:
            world.step()
        except scree.ClosedError:
            pass
        os._exit(0)
    print(os.waitpid(child, 0)[1])
"""
