"""The arrays that properties give, which refuse a write and say what to do instead."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np

from .errors import Error


class Reading(np.ndarray[Any, np.dtype[Any]]):
    """A read-only copy of some state. Arithmetic on it, copying and pickling give plain arrays.

    Writes could be passed on to the world, but then `offsets = bodies.positions; offsets -= goal`
    would teleport the bodies.
    """

    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        _writable(self)[key] = value

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        if method == "at":  # NumPy itself would write, whatever the flag says
            _writable(inputs[0])
        keywords = {key: _plain(value) for key, value in keywords.items()}
        if "out" in keywords:
            keywords["out"] = tuple(map(_writable, keywords["out"]))
        return getattr(ufunc, method)(*map(_plain, inputs), **keywords)

    def copy(self, order: Any = "C") -> Any:
        return _plain(self).copy(order)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return self.copy().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(_plain(self))


def _plain(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, Reading) else value


def _writable(value: Any) -> Any:
    if isinstance(value, Reading) and not value.flags.writeable:
        raise Error(
            "this array is a read-only copy. To change the state, assign to the property, as in"
            " `bodies.positions = bodies.positions + shift` or `bodies[3].velocity = v`."
            " For an array of your own, take .copy()"
        )
    return _plain(value)
