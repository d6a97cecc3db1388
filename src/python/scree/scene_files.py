"""Scene files and built-in scenes, read by the same code as in the `scree` program."""

from __future__ import annotations

import ctypes
import itertools
import json
import os
import reprlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from . import _native as c
from ._arrays import integer
from ._settings import MACHINE, decimal, define, require_settings
from ._snapshots import path_text
from .errors import Error, check
from .world import World


def scenes() -> dict[str, str]:
    """The names of the built-in scenes, with a line about each."""
    found = itertools.takewhile(bool, map(c.scene_builtin_at, itertools.count()))
    builtins = map(c.scene_builtin.from_address, found)
    return {scene.name.decode(): scene.summary.decode() for scene in builtins}


def load(
    source: str | os.PathLike[str],
    *,
    bodies: int | None = None,
    seed: int | None = None,
    **settings: Any,
) -> World:
    """Makes the world of a scene file, or of a built-in scene such as "pile".

    `bodies` and `seed` choose the size and the random numbers of a built-in scene or of a file's
    fills. The other keywords are the settings of `World`, and take the place of the scene's own.
    """
    name = path_text("source", source)
    # C would take a bare name for a built-in scene, and "-" for standard input.
    is_file = not isinstance(source, str) or name == "-"
    path = os.fsencode(os.path.join(os.curdir, name) if is_file else name)
    with _errors_in(name):
        return _world(c.scene_load, (path,), bodies, seed, settings)


def loads(
    text: str | bytes | Mapping[str, Any],
    *,
    bodies: int | None = None,
    seed: int | None = None,
    **settings: Any,
) -> World:
    """`load` for the text of a scene file, or for the dictionary that its JSON stands for."""
    if isinstance(text, Mapping):
        text = _json("the scene", dict(text))
    if not isinstance(text, (str, bytes)):
        raise Error(f"text is {reprlib.repr(text)}; it must be a string, bytes or a dictionary")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return _world(c.scene_parse, (data, len(data)), bodies, seed, settings)


@contextmanager
def _errors_in(name: str) -> Iterator[None]:
    try:
        yield
    except Error as error:
        message = str(error).replace("'scree scenes'", "scree.scenes()")
        raise type(error)(f"{name}: {message}") from None


def _json(name: str, value: object) -> str:
    def plain(item: object) -> object:
        if isinstance(item, (np.ndarray, np.generic)):
            return (item.astype(float) if item.dtype.kind == "f" else item).tolist()
        raise TypeError(f"{reprlib.repr(item)} is not JSON")

    try:
        return json.dumps(value, default=plain, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Error(f"{name} cannot be part of a scene: {error}") from None


def _world(
    read: Callable[..., int],
    source: tuple[object, ...],
    bodies: int | None,
    seed: int | None,
    settings: dict[str, Any],
) -> World:
    require_settings(settings)
    # JSON cannot say infinity, so such settings are made afterwards, as are the machine's.
    later = {
        name: value
        for name, value in settings.items()
        if name in MACHINE or (isinstance(value, float) and value == np.inf)
    }
    define(later)
    overrides = [f"{k}={_json(k, v)}".encode() for k, v in settings.items() if k not in later]
    texts = (ctypes.c_char_p * len(overrides))(*overrides)
    choices = c.scene_choices(
        bodies=0 if bodies is None else integer("bodies", bodies, 1, c.SCENE_MAX_BODIES),
        seed=1 if seed is None else integer("seed", seed, 0, 2**64 - 1),
        settings=ctypes.addressof(texts),
        setting_count=len(texts),
    )

    scene, instance = c.scene(), c.scene_instance()
    try:
        check(read, ctypes.byref(scene), *source, ctypes.byref(choices))
        if not scene.size and (bodies is not None or seed is not None):
            raise Error("the scene has no fill that makes bodies, so bodies and seed cannot apply")
        check(c.scene_instantiate, ctypes.byref(scene), None, ctypes.byref(instance))
        address, instance.world = instance.world, None
        world = World.__new__(World)
        world._adopt(address, decimal(scene.settings.dt), scene.settings.steps)
    finally:
        c.scene_instance_destroy(ctypes.byref(instance))
        c.scene_free(ctypes.byref(scene))
    world.configure(**later)
    return world
