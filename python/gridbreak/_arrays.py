"""Turning the arrays that users pass into what the native half takes."""

from typing import Any, TypeAlias

import numpy as np

# NumPy would import this on first use. A child that was forked meanwhile would wait for that for ever.
import numpy.ma
from numpy.typing import ArrayLike, NDArray

from . import _attributes

Shape: TypeAlias = tuple[int, int]
Masked: TypeAlias = tuple[NDArray[Any], NDArray[np.uint8] | None]
"""Numbers in C order, aligned and in this machine's byte order; and which of them are no data."""

MOST_CELLS = 2**28
# The native half reads these as they lie.
_NATIVE = frozenset(map(np.dtype, ["f8", "f4", "u1", "i4", "i8"]))


def masking(array: NDArray[Any], no_data: list[float]) -> NDArray[Any]:
    """An array, masked where it holds one of these values as rounded to its own precision."""
    if not no_data or array.dtype.kind not in "iuf":
        return array
    with np.errstate(over="ignore"):
        values = np.array(no_data, array.dtype if array.dtype.kind == "f" else None)
    return np.ma.array(array, mask=np.isin(np.asarray(array), values))


def loaded(source: Any, name: str = "the DataArray") -> NDArray[Any]:  # whatever holds an array
    """An array that keeps every mask, which NumPy's own conversion would drop."""
    if type(source) is np.ndarray:
        return source
    no_data = _attributes.no_data(source, name)
    if hasattr(source, "dims"):
        source = getattr(source, "data", source)
    if hasattr(source, "__dask_graph__"):
        source = source.compute()
    if isinstance(source, list | tuple) and any(map(_has_mask, source)):
        source = np.ma.stack([loaded(row, name) for row in source])
    return masking(np.asanyarray(source), no_data)


def _has_mask(part: object) -> bool:
    if isinstance(part, list | tuple):
        return len(part) > 0 and _has_mask(part[0])
    return isinstance(part, np.ma.MaskedArray) or hasattr(part, "attrs")


def numbers(source: ArrayLike, name: str) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """Some real numbers, and their mask if they have one."""
    if type(source) is np.ndarray and source.dtype.kind in "iuf":
        return source, None
    array = loaded(source, name)
    if array.dtype.kind == "b" and name == "cost":
        raise TypeError(
            "a boolean cost can be read two ways. If True is a door, pass cost.astype(int). "
            "If True is open ground, pass np.ones(cost.shape) with walls=~cost"
        )
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    return np.asarray(array), np.ma.getmaskarray(array) if np.ma.is_masked(array) else None


def plane_shape(shape: tuple[int, ...], name: str) -> Shape:
    """The rows and the columns of one grid, which may be a raster's only band."""
    if len(shape) != 2 and (len(shape) != 3 or shape[0] != 1):
        raise ValueError(f"{name} must have two dimensions, but its shape is {shape}")
    return shape[-2], shape[-1]


def checked_size(shape: Shape, name: str) -> Shape:
    if not 0 < shape[0] * shape[1] <= MOST_CELLS:
        larger = "; gridbreak.chunked takes more" if 0 not in shape else ""
        raise ValueError(f"{name} must have 1 to 2**28 cells, but its shape is {shape}{larger}")
    return shape


def fits(found: tuple[int, ...], shape: tuple[int, ...]) -> bool:
    """Whether an array has this shape, or is one grid of it."""
    return found in (shape, shape[-2:], (1, *shape[-2:]))


def mask(
    source: ArrayLike, shape: tuple[int, ...], name: str, if_masked: bool
) -> NDArray[np.bool_]:
    array: NDArray[Any] = np.asarray(np.ma.filled(loaded(source), if_masked))
    if array.dtype.kind != "b":
        raise TypeError(f"{name} must be a boolean mask, not {array.dtype}")
    if not fits(array.shape, shape):
        raise IndexError(f"the mask for {name} has shape {array.shape}, but the grid has {shape}")
    return array


def native(
    array: NDArray[Any], masked: NDArray[np.bool_] | None, walls: ArrayLike | None = None
) -> Masked:
    if walls is not None:
        listed = mask(walls, array.shape, "walls", if_masked=True)
        masked = listed if masked is None else masked | listed
    flags = array.flags
    if not (array.dtype in _NATIVE and flags.c_contiguous and flags.aligned):
        is_short = array.dtype.itemsize <= 2 or array.dtype.char == "f"
        wide = np.float32 if is_short else np.float64
        # A long double that is too large must not turn into inf, which is a wall.
        with np.errstate(over="raise"):
            array = array.astype(array.dtype if array.dtype in _NATIVE else wide, order="C")
    return array, None if masked is None else np.ascontiguousarray(masked).view(np.uint8)


def heights(elevation: ArrayLike | None, shape: tuple[int, ...]) -> Masked | None:
    if elevation is None:
        return None
    array, masked = numbers(elevation, "elevation")
    if not fits(array.shape, shape):
        raise ValueError(f"elevation has shape {array.shape}, but the cost has {shape}")
    return native(array, masked)
