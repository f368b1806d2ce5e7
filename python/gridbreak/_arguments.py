"""Turning what users pass into what the native half takes. There a cell is its flat index."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Shape = tuple[int, int]

_MOST_CELLS = 2**28
# The native half reads these as they lie.
_NATIVE = frozenset(map(np.dtype, ["f8", "f4", "u1", "i4", "i8"]))


def numbers(cost: ArrayLike) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """Some real numbers, and their mask if they have one."""
    array = np.asanyarray(cost)
    if array.dtype.kind == "b":
        raise TypeError(
            "a boolean cost can be read two ways. If True is a door, pass cost.astype(int). "
            "If True is open ground, pass np.ones(cost.shape) with walls=~cost"
        )
    if array.dtype.kind not in "iuf":
        raise TypeError(f"costs must be real numbers, not {array.dtype}")
    if type(array) is np.ndarray:
        return array, None
    return np.asarray(array), np.ma.getmaskarray(array) if np.ma.is_masked(array) else None


def costs_and_walls(
    cost: ArrayLike, walls: ArrayLike | None
) -> tuple[NDArray[Any], NDArray[np.uint8] | None]:
    """Both in C order, aligned, and in this machine's byte order."""
    array, masked = numbers(cost)
    if array.ndim != 2:
        raise ValueError(f"cost must have two dimensions, but its shape is {array.shape}")
    if not 0 < array.size <= _MOST_CELLS:
        raise ValueError(f"cost must have 1 to 2**28 cells, but its shape is {array.shape}")
    if walls is not None:
        listed = mask(np.ma.filled(np.asanyarray(walls), True), array.shape, "walls")
        masked = listed if masked is None else masked | listed
    if not (array.dtype in _NATIVE and array.flags.c_contiguous and array.flags.aligned):
        fits = array.dtype.itemsize <= 2 or array.dtype.char == "f"
        wide = np.float32 if fits else np.float64
        # A long double that is too large must not turn into inf, which is a wall.
        with np.errstate(over="raise"):
            array = array.astype(array.dtype if array.dtype in _NATIVE else wide, order="C")
    return array, None if masked is None else np.ascontiguousarray(masked).view(np.uint8)


def mask(array: NDArray[Any], shape: tuple[int, ...], name: str) -> NDArray[np.bool_]:
    if array.dtype.kind != "b":
        raise TypeError(f"{name} must be a boolean mask, not {array.dtype}")
    if array.shape != shape:
        raise IndexError(f"the mask for {name} has shape {array.shape}, but the grid has {shape}")
    return array


def length(diagonal: bool | float) -> float | None:
    """The length of a diagonal step, if there are any."""
    if isinstance(diagonal, bool | np.bool_):
        return math.sqrt(2) if diagonal else None
    return diagonal


def cells(points: ArrayLike, shape: Shape, name: str) -> list[int]:
    """The cells of a point, of an (n, 2) array of points, or of a mask."""
    height, width = shape
    # A plain pair takes a twentieth of the time that NumPy would.
    if isinstance(points, tuple) and len(points) == 2:
        row, column = points
        if type(row) is int and type(column) is int and 0 <= row < height and 0 <= column < width:
            return [row * width + column]
        if isinstance(row, np.ndarray) and row.ndim == 1:
            raise ValueError(
                f"{name} is two arrays, which may be two points or rows and columns: "
                "pass np.stack(points), or np.column_stack(np.nonzero(mask))"
            )
    array = np.asanyarray(points)
    if array.dtype.kind == "b":
        array = np.flatnonzero(mask(np.ma.filled(array, False), shape, name))
    elif array.size:
        array = _indices(np.asarray(array), shape, name)
    found: list[int] = array.ravel().tolist()
    return found


def some_cells(points: ArrayLike, shape: Shape, name: str) -> list[int]:
    found = cells(points, shape, name)
    if not found:
        raise ValueError(f"there is no {name}: it must hold at least one point")
    return found


def one_cell(point: ArrayLike, shape: Shape, name: str) -> int:
    found = cells(point, shape, name)
    if len(found) != 1:
        raise ValueError(f"{name} must be one point, not {len(found)}")
    return found[0]


def _indices(points: NDArray[Any], shape: Shape, name: str) -> NDArray[np.intp]:
    if points.dtype.kind not in "iu":
        raise IndexError(f"{name} must be integers or a boolean mask, not {points.dtype}")
    if points.ndim not in (1, 2) or points.shape[-1] != 2:
        raise ValueError(
            f"{name} must be (row, column), or an (n, 2) array, but its shape is {points.shape}"
        )
    points, sides = points.reshape(-1, 2), np.array(shape)
    is_outside = ((points < -sides) | (points >= sides)).any(axis=1)
    if is_outside.any():
        row, column = points[is_outside.argmax()].tolist()
        would_fit = 0 <= column < shape[0] and 0 <= row < shape[1]
        hint = f"; a point is (row, column), so did you mean {column, row}?" if would_fit else ""
        raise IndexError(f"{name} {row, column} is outside the grid, of shape {shape}{hint}")
    rows, columns = (points.astype(np.intp) % sides).T
    flat: NDArray[np.intp] = rows * shape[1] + columns
    return flat
