"""Drives the library named on the command line through ctypes: bodies fall for a second."""

import math
import sys
from ctypes import (CDLL, Array, Structure, byref, c_char, c_float, c_int32, c_uint32, c_uint64,
                    c_void_p, sizeof)

SCREE_STALE_HANDLE = 2


class Error(Structure):
    _fields_ = [("status", c_int32), ("index", c_uint32), ("message", c_char * 248)]


class BodyDef(Structure):
    _fields_ = [("size", c_uint32), ("type", c_int32), ("position", c_float * 2),
                ("angle", c_float), ("velocity", c_float * 2), ("angular_velocity", c_float),
                ("linear_damping", c_float), ("angular_damping", c_float),
                ("gravity_scale", c_float), ("flags", c_uint32), ("tag", c_uint64),
                ("shapes", c_void_p), ("shape_count", c_uint64)]


class Thing(Structure):
    """The caller's own record, which strides let the library fill."""

    _fields_ = [("body", c_uint64), ("velocity", c_float * 3)]


class ScreeError(Exception):
    def __init__(self, error: Error) -> None:
        super().__init__(error.message.decode())
        self.status: int = error.status
        self.index: int = error.index


def call(scree: CDLL, name: str, *arguments: object) -> None:
    error = Error()
    if scree[f"scree_{name}"](*arguments, byref(error)) != 0:
        raise ScreeError(error)


def read_velocities(scree: CDLL, world: c_void_p, things: "Array[Thing]") -> None:
    call(scree, "bodies_get_velocities", world, things, sizeof(Thing), len(things),
         byref(things, Thing.velocity.offset), sizeof(Thing))


def main(path: str) -> None:
    scree = CDLL(path)
    world = c_void_p()
    call(scree, "world_create", None, byref(world))

    defs = (BodyDef * 3)()
    for i, body in enumerate(defs):
        scree.scree_body_def_init(byref(body), sizeof(body))
        body.gravity_scale = i
    things = (Thing * len(defs))()
    call(scree, "bodies_create", world, defs, len(defs), things, sizeof(Thing))
    for _ in range(60):
        call(scree, "world_step", world, c_float(1 / 60))
    read_velocities(scree, world, things)
    for i, thing in enumerate(things):
        assert math.isclose(thing.velocity[1], -10 * i, abs_tol=0.01), thing.velocity[1]

    call(scree, "bodies_destroy", world, byref(things[1]), 0, 1)
    try:
        read_velocities(scree, world, things)
    except ScreeError as error:
        assert (error.status, error.index) == (SCREE_STALE_HANDLE, 1), error
    else:
        raise AssertionError("a destroyed body was read")
    scree.scree_world_destroy(world)


if __name__ == "__main__":
    main(sys.argv[1])
