"""Turning the points that users pass into cells. For the native half, a cell is its flat index."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _rules
from ._arrays import Shape

Cells: TypeAlias = int | NDArray[np.intp] | NDArray[np.uint8]
"""One cell, a list of them, or a flat mask."""
FieldArguments: TypeAlias = tuple[Cells, NDArray[np.float64], float | None, bool]

_FREE = np.zeros(0)


def _read(points: ArrayLike, shape: Shape, name: str) -> NDArray[Any]:
    """A mask, or the cells of some points in the shape that those have."""
    is_pair = isinstance(points, tuple | list) and len(points) == 2
    if is_pair and all(_is_run_of_integers(part) for part in points):  # type: ignore[union-attr]
        raise ValueError(
            f"{name} is two arrays, which may be two points or rows and columns: "
            "pass np.stack(points), or np.column_stack(np.nonzero(mask))"
        )
    array = _arrays.loaded(points)
    if array.dtype.kind == "b":
        return _arrays.mask(array, shape, name, if_masked=False)
    require_unmasked(array, name)
    if not array.size:
        return np.zeros(array.shape[:-1] if array.ndim > 1 else 0, np.intp)
    if array.dtype.kind not in "iu":
        raise IndexError(f"{name} must be integers or a boolean mask, not {array.dtype}")
    if array.shape[-1:] != (2,):
        raise ValueError(
            f"{name} must be (row, column), or an (n, 2) array, but its shape is {array.shape}"
        )
    array = np.asarray(array)
    is_outside = ((array < 0) | (array >= np.array(shape))).any(axis=-1)
    if is_outside.any():
        row, column = array.reshape(-1, 2)[is_outside.argmax()].tolist()
        raise IndexError(
            f"{name} {row, column} is outside the grid, of shape {shape}{_hint(row, column, shape)}"
        )
    return np.asarray(array[..., 0].astype(np.intp) * shape[1] + array[..., 1].astype(np.intp))


def require_unmasked(points: NDArray[Any], name: str) -> None:
    """Refuses points of which any is masked. To leave one out would renumber those after it."""
    if np.ma.is_masked(points):
        is_masked = np.atleast_2d(np.ma.getmaskarray(points)).any(axis=-1)
        raise ValueError(
            f"{name} number {is_masked.argmax()} is masked, so it is no point: "
            "leave such rows out, as np.ma.compress_rows does"
        )


def _is_run_of_integers(part: object) -> bool:
    return isinstance(part, np.ndarray) and part.ndim == 1 and part.dtype.kind != "b"


def _hint(row: int, column: int, shape: Shape) -> str:
    if min(row, column) < 0:
        return "; a point does not count from the end"
    would_fit = column < shape[0] and row < shape[1]
    return f"; a point is (row, column), so did you mean {column, row}?" if would_fit else ""


def array_of_cells(points: ArrayLike, shape: Shape, name: str) -> NDArray[np.intp]:
    """The cells of points in any shape; or those of a mask, as `np.argwhere` lists them."""
    found = _read(points, shape, name)
    return np.flatnonzero(found) if found.dtype.kind == "b" else found


def some_cells(points: ArrayLike, shape: Shape, name: str) -> Cells:
    """The cells of a point, of an (n, 2) array of points, or of a mask. There is at least one."""
    # A plain pair takes a twentieth of the time that NumPy would.
    if isinstance(points, tuple) and len(points) == 2:
        row, column = points
        if (
            type(row) is int
            and type(column) is int
            and 0 <= row < shape[0]
            and 0 <= column < shape[1]
        ):
            return row * shape[1] + column
    found = _read(points, shape, name)
    is_mask = found.dtype.kind == "b"
    if not (found.any() if is_mask else found.size):
        raise ValueError(f"there is no {name}: it must hold at least one point")
    if found.ndim > 1 and not is_mask:
        raise ValueError(
            f"{name} must be (row, column), or an (n, 2) array, but its shape is {(*found.shape, 2)}"
        )
    return found.flatten().view(np.uint8) if is_mask else found.ravel()


def count(cells: Cells) -> int:
    if isinstance(cells, int):
        return 1
    return int(np.count_nonzero(cells)) if cells.dtype == np.uint8 else len(cells)


def one_cell(point: ArrayLike, shape: Shape, name: str) -> int:
    found = some_cells(point, shape, name)
    if isinstance(found, int):
        return found
    if count(found) != 1:
        raise ValueError(f"{name} must be one point, not {count(found)}")
    return int(found.argmax() if found.dtype == np.uint8 else found[0])


def start_costs(start_cost: ArrayLike | None, starts: int) -> NDArray[np.float64]:
    """One cost for each start, or one for all, or none."""
    if start_cost is None:
        return _FREE
    given, masked = _arrays.numbers(start_cost, "start_cost")
    costs = np.array(given if masked is None else np.where(masked, np.nan, given), np.float64)
    if costs.shape not in ((), (starts,)):
        raise ValueError(
            f"start_cost must be one number, or one for each of the {starts} starts, but its shape is {costs.shape}"
        )
    costs = costs.ravel()
    is_sound = (costs >= 0) & (costs < np.inf)
    if not is_sound.all():
        raise ValueError(
            f"start_cost must be finite numbers from 0 up, not {costs[is_sound.argmin()]}"
        )
    return costs


def field_arguments(
    start: ArrayLike, shape: Shape, limit: float | None, start_cost: ArrayLike | None, toward: bool
) -> FieldArguments:
    starts = some_cells(start, shape, "start")
    costs = _FREE if start_cost is None else start_costs(start_cost, count(starts))
    return starts, costs, limit, toward is not False and _rules.flag(toward, "toward")
