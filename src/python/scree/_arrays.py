"""Turning what the caller gave into arrays that C can trust, and C's structs into dtypes."""

from __future__ import annotations

import ctypes
import difflib
import functools
import math
import operator
import reprlib
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native as c
from .errors import Error, LimitError, SelectionError

Array = NDArray[Any]
Floats = NDArray[np.float32]
Booleans = NDArray[np.bool_]
Ids = NDArray[np.uint64]
Shape = tuple[int, ...]
Struct = type[ctypes.Structure]

MAX_COUNT = 2**32 - 1
MAX_DEFINITIONS = 2**26  # no world holds more of anything


def _as_array(name: str, value: object, kinds: str, wanted: str) -> Array:
    # NumPy 1.23 and earlier only warn of a ragged list, and make an array of objects.
    try:
        array = np.asarray(value)
    except ValueError:
        raise Error(f"{name} is ragged; it must be an array of {wanted}") from None
    except TypeError:
        raise Error(f"{name} is {reprlib.repr(value)}; it must hold {wanted}") from None
    if array.dtype.kind not in kinds and array.size:
        raise Error(f"{name} is {reprlib.repr(value)}; it must hold {wanted}")
    return array


def require(name: str, array: Array, valid: Any, rule: str) -> None:
    """Raises an error that names the first element which is not valid."""
    if not np.all(valid):
        index = tuple(np.argwhere(np.logical_not(valid))[0].tolist()) if array.ndim else ()
        raise Error(f"{name}{list(index) or ''} is {array.item(*index)!r}; it must be {rule}")


def floats(
    name: str,
    value: object,
    tail: Shape = (),
    *,
    infinite: bool = False,
    dtype: DTypeLike = np.float32,
) -> Array:
    """Real numbers whose last axes are `tail`. A lone 0 also stands for a zero vector."""
    given = _as_array(name, value, "fiub", "numbers")
    if tail and given.shape[-len(tail) :] != tail:
        if given.shape == (0,):
            return np.empty((0, *tail), dtype)
        if given.ndim or given != 0:
            wanted = ", ".join(map(str, tail))
            raise Error(f"{name} has shape {given.shape}; it must have shape (..., {wanted})")
        return np.zeros(tail, dtype)
    with np.errstate(all="ignore"):
        array = given.astype(dtype, copy=False)
    finite = np.isfinite(array)
    if not finite.all():
        require(name, given, np.isfinite(given) | (infinite & np.isinf(given)), "a finite number")
        require(name, given, finite | np.isinf(given), "within the range of a 32-bit float")
    return array


def rotations(name: str, angle: object) -> Array:
    """The cosine and sine of each angle."""
    turn = floats(name, angle, dtype=float)
    return np.stack([np.cos(turn), np.sin(turn)], -1)


def integers(name: str, value: object, dtype: DTypeLike) -> Array:
    """Whole numbers that fit the type."""
    given = _as_array(name, value, "iubfO", "integers")
    if given.dtype.kind in "fO":  # as NumPy makes a list that has 2**63 beside small integers
        given = np.asarray(value, object)
        whole = [isinstance(item, (int, np.integer)) for item in given.flat]
        require(name, given, np.reshape(whole, given.shape), "an integer")
    limits: Any = np.iinfo(np.dtype(dtype).name)
    if given.size and not limits.min <= int(given.min()) <= int(given.max()) <= limits.max:
        exact = given.astype(object)
        valid = (exact >= limits.min) & (exact <= limits.max)
        require(name, given, valid, f"from {limits.min} to {limits.max}")
    return given.astype(dtype, copy=False)


def booleans(name: str, value: object) -> Booleans:
    """Truth values, which may be written as 0 and 1."""
    given = _as_array(name, value, "biuf", "True or False")
    if given.dtype != bool:
        require(name, given, (given == 0) | (given == 1), "True or False")
    return given.astype(bool, copy=False)


def choices(name: str, value: object, options: Mapping[str, int]) -> Array:
    """The numbers that strings stand for."""
    wanted = "one of " + ", ".join(map(repr, options))
    given = _as_array(name, value, "U", wanted).astype(str)
    numbers = np.full(given.shape, -1, np.int32)
    for option, code in options.items():
        numbers[given == option] = code
    require(name, given, numbers >= 0, wanted)
    return numbers


def spelled(numbers: Array, options: Mapping[str, int]) -> Array:
    """The strings that numbers stand for."""
    words = {code: option for option, code in options.items()}
    return np.array([words.get(code, "") for code in range(max(words) + 1)])[numbers, ...]


def single(name: str, array: Array, tail: Shape = ()) -> Any:
    """The one value of an array, in Python's own types."""
    if array.shape != tail:
        raise Error(f"{name} has shape {array.shape}; it must have shape {tail}")
    return array.tolist()


def number(name: str, value: object, *, infinite: bool = False) -> float:
    """One real number that a C float can hold."""
    if type(value) is float and abs(value) < 1e38:
        return value
    return float(single(name, floats(name, value, infinite=infinite)))


def truth(name: str, value: object) -> bool:
    """One truth value."""
    return bool(single(name, booleans(name, value)))


def integer(name: str, value: Any, low: int = 0, high: float = MAX_COUNT) -> int:
    """One whole number in a range."""
    try:
        whole = operator.index(value)
    except TypeError:
        raise Error(f"{name} is {reprlib.repr(value)}; it must be an integer") from None
    if not low <= whole <= high:
        rule = f"at least {low}" if high == math.inf else f"from {low} to {high}"
        raise Error(f"{name} is {whole}; it must be {rule}")
    return whole


def known(what: str, given: Collection[str], options: Collection[str]) -> None:
    """Refuses a keyword that is not among the options."""
    for key in given:
        if key not in options:
            close = difflib.get_close_matches(key, options, 1)
            advice = f"did you mean {close[0]!r}?" if close else "there are " + ", ".join(options)
            raise Error(f"{key!r} is not {what}; {advice}")


def common_shape(**shapes: Shape) -> Shape:
    """The shape to which the named ones broadcast."""
    try:
        shape = np.broadcast_shapes(*set(shapes.values()))
    except ValueError:
        listed = ", ".join(f"{name} {shape}" for name, shape in shapes.items() if shape)
        raise Error(f"these counts do not broadcast together: {listed}") from None
    if math.prod(shape) > MAX_DEFINITIONS:
        raise LimitError(f"the arguments broadcast to {shape}; the limit is {MAX_DEFINITIONS}")
    return shape


def assign(target: Array, name: str, array: Array) -> None:
    """Broadcasts an array that has been checked into the target."""
    try:
        if target.size > 1000 and target.shape[-1:] == array.shape[-1:] == (2,):
            for axis in 0, 1:  # NumPy would run its inner loop over the two numbers of each vector
                target[..., axis] = array[..., axis]
        else:
            target[...] = array
    except ValueError:
        raise Error(
            f"{name} has shape {array.shape}, which does not broadcast to {target.shape}"
        ) from None


def convert(name: str, value: object, dtype: np.dtype[Any], *, infinite: bool = False) -> Array:
    """A value for a struct's field of that type, which may be a vector."""
    if dtype.base.kind == "f":
        return floats(name, value, dtype.shape, infinite=infinite, dtype=dtype.base)
    return integers(name, value, dtype)


def put(records: Array, path: str, name: str, value: object, *, infinite: bool = False) -> None:
    """Converts a value, and broadcasts it into the field at a dotted path."""
    array = convert(name, value, field(records.dtype, path), infinite=infinite)
    assign(field(records, path), name, array)


def field(records: Any, path: str) -> Any:
    """The field of an array, or of a dtype, at a dotted path. An empty path gives the whole."""
    for key in path.split(".") if path else ():
        records = records[key]
    return records


def frozen(array: Array) -> Any:
    """The array made read-only, so that no write to it is lost in silence; or its lone value."""
    array.flags.writeable = False
    return array if array.ndim else array[()]


def select(array: Array, key: Any) -> Array:
    """NumPy's indexing, with this package's error and never a scalar."""
    try:
        return np.asarray(array[key])
    except (IndexError, TypeError, ValueError, OverflowError) as error:
        raise SelectionError(f"cannot select {reprlib.repr(key)}: {error}") from None


def constants(prefix: str, *options: str) -> dict[str, int]:
    """The values of C's constants, by their last words in lower case."""
    return {option: getattr(c, prefix + option.upper()) for option in options}


def listed_names(name_of: Callable[[int], bytes | None]) -> dict[str, int]:
    """The options that a function such as `scree_isa_name` knows."""
    options: dict[str, int] = {}
    while name := name_of(len(options)):
        options[name.decode()] = len(options)
    return options


@functools.cache
def layout(ctype: Any) -> np.dtype[Any]:
    """A C type's dtype, in which a vector is two numbers and a handle is its id."""
    if issubclass(ctype, ctypes.Array):
        item = layout(ctype._type_)
        return np.dtype((item.base, (ctype._length_, *item.shape)))
    if not issubclass(ctype, ctypes.Structure):
        return np.dtype(np.uintp if ctype in (ctypes.c_void_p, ctypes.c_char_p) else ctype)
    names = [member[0] for member in ctype._fields_]
    formats = [layout(member[1]) for member in ctype._fields_]
    if names == ["id"]:
        return formats[0]
    if names == ["x", "y"]:
        return np.dtype((formats[0], (2,)))
    offsets = [getattr(ctype, name).offset for name in names]
    size = ctypes.sizeof(ctype)
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": size})


def defaults(struct: Struct, shape: Shape = ()) -> Array:
    """An array of definitions, each as its `init` function leaves it."""
    dtype = layout(struct)
    one = np.empty(dtype.itemsize, np.uint8)
    getattr(c, struct.__name__ + "_init")(one.ctypes.data, dtype.itemsize)
    return np.tile(one, math.prod(shape)).view(dtype).reshape(shape)


def row_addresses(array: Array, shape: Shape) -> Array:
    """Where each element begins in a contiguous array whose first axes are `shape`."""
    count = math.prod(shape)
    offsets = np.arange(count, dtype=np.uintp) * np.uintp(array.nbytes // max(count, 1))
    return (offsets + np.uintp(array.ctypes.data)).reshape(shape)
