"""Building an array of C structs from arguments that broadcast together."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import Array, Shape, Struct, assign, common_shape, convert, defaults, field, layout

Dtype = np.dtype[Any]
Fields = dict[str, tuple[str, Array]]  # for each argument, its path in a struct and its values


def converted(struct: Struct, infinite: bool = False, /, **values: object) -> dict[str, Array]:
    """Arguments that are named as the struct's fields, each checked and in its field's type."""
    dtype = layout(struct)
    return {k: convert(k, value, dtype[k], infinite=infinite) for k, value in values.items()}


def assembled(dtype: Dtype, fields: Fields, **counts: Shape) -> Array:
    """As many structs as the fields and the other counts broadcast to, with zeros for the rest."""
    return _filled(np.zeros(_count(dtype, fields, counts), dtype), fields)


def definitions(struct: Struct, values: Mapping[str, Array], counts: Mapping[str, Shape]) -> Array:
    """The same for definitions, with defaults for the rest. Each value is named by its path."""
    fields = {path: (path, array) for path, array in values.items()}
    return _filled(defaults(struct, _count(layout(struct), fields, counts)), fields)


def _count(dtype: Dtype, fields: Fields, others: Mapping[str, Shape]) -> Shape:
    own = {k: v.shape[: v.ndim - field(dtype, path).ndim] for k, (path, v) in fields.items()}
    return common_shape(**own, **others)


def _filled(records: Array, fields: Fields) -> Array:
    for name, (path, values) in fields.items():
        assign(field(records, path), name, values)
    return records
