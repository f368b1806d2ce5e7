"""What a DataArray's attributes say of its numbers, and whether to believe them.

xarray keeps attributes through arithmetic. So an array that was computed from a file's still has
the file's no-data value, scale and unit, though they may no longer be true of it.
"""

import math
from typing import Any

import numpy as np

# The attributes in which xarray and rioxarray declare a value to mean no data.
_NO_DATA = ("_FillValue", "missing_value", "nodata", "nodatavals")
# A raster gets these from its file.
_OF_A_FILE = ("AREA_OR_POINT", "scale_factor")

READ_IT = "open its file with gridbreak.geo.read, and compute from that"


def is_as_opened(source: Any) -> bool:  # a DataArray
    """Slicing, chunking and resampling keep the name of the file in the encoding. Arithmetic drops it."""
    return "source" in getattr(source, "encoding", {})


def is_computed(source: Any) -> bool:  # a DataArray
    """Whether it has a file's attributes, but perhaps not that file's numbers."""
    return any(name in source.attrs for name in _OF_A_FILE) and not is_as_opened(source)


def no_data(source: Any, name: str) -> list[float]:  # whatever holds an array
    """The values that a DataArray says are no data. It is refused if they may be another array's."""
    attributes = getattr(source, "attrs", {})
    if not attributes or not hasattr(source, "dtype") or source.dtype.kind not in "iuf":
        return []
    values = []
    for declared in (attributes[key] for key in _NO_DATA if key in attributes):
        for value in np.ravel(declared).tolist():
            if not isinstance(value, int | float) or math.isnan(value):
                continue
            if _is_in_doubt(source, value, getattr(declared, "dtype", source.dtype)):
                raise ValueError(
                    f"{name} declares {value!r} as no data, but may have inherited that from the array "
                    f"it was computed from: {READ_IT}. Or put NaN where it has no data, with .where, "
                    "and then call .drop_attrs(deep=False)"
                )
            values.append(value)
    return values


def _is_in_doubt(source: Any, value: float, declared_type: np.dtype[Any]) -> bool:
    stored_type = (
        source.encoding.get("dtype", declared_type) if is_as_opened(source) else declared_type
    )
    has_new_type = source.dtype not in (declared_type, stored_type)
    if not has_new_type and not is_computed(source):
        return False
    # A sum may well give 0, or any cost. And if no cell has the value, a sum may have changed it.
    if value == 0 or (value > 0 and has_new_type):
        return True
    with np.errstate(over="ignore"):
        rounded = source.dtype.type(value) if source.dtype.kind == "f" else value
    return not (source == rounded).any()
