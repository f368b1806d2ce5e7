"""One question on each grid of a stack, on every core.

Small grids of whole costs are searched 32 at a time, with one in each lane of a vector. The keywords
are those of `Grid`, where `walls` and `elevation` are one grid for all, or a stack.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native, _points, _rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["costs", "fields"]


class _Stack:
    def __init__(
        self,
        stack: ArrayLike,
        walls: ArrayLike | None = None,
        elevation: ArrayLike | None = None,
        **rules: Any,
    ) -> None:
        self.options = _rules.options(elevation is not None, **rules)
        array, masked = _arrays.numbers(stack, "cost")
        if array.ndim != 3:
            raise ValueError(f"a stack must have the shape (n, rows, columns), not {array.shape}")
        self.count = len(array)
        self.shape = _arrays.checked_size((array.shape[1], array.shape[2]), "each grid")
        self.costs = _arrays.native(array, masked, walls)
        self.heights = _arrays.heights(elevation, array.shape)

    def ends(self, points: ArrayLike, name: str) -> NDArray[np.intp]:
        """A cell for each grid."""
        if np.asarray(points).dtype.kind == "b":
            raise TypeError(
                f"in a batch, {name} must be one point or one for each grid, not a mask"
            )
        cells = _points.array_of_cells(points, self.shape, name)
        if cells.shape not in ((), (1,), (self.count,)):
            raise ValueError(
                f"{name} must be one point, or one for each of the {self.count} grids, but its shape is {(*cells.shape, 2)}"
            )
        return np.broadcast_to(cells, self.count).flatten()


def costs(
    stack: ArrayLike, starts: ArrayLike, goals: ArrayLike, **keywords: Unpack[_rules.Keywords]
) -> NDArray[np.float64]:
    """The least cost on each grid of an (n, rows, columns) stack, or inf if the goal is unreachable.

    Each end is one point for all, or an (n, 2) array.

    >>> costs([[[0, 1, 1]], [[0, -1, 0]]], (0, 0), (0, 2)).tolist()
    [2.0, inf]
    """
    it = _Stack(stack, **keywords)
    return _native.batch_costs(
        it.options, it.shape, it.costs, it.heights, it.ends(starts, "start"), it.ends(goals, "goal")
    )


def fields(
    stack: ArrayLike, starts: ArrayLike, **keywords: Unpack[_rules.Keywords]
) -> NDArray[np.float64]:
    """The field of each grid, in an array of the stack's shape.

    >>> fields([[[1, 2]], [[3, 4]]], [(0, 0), (0, 1)]).tolist()
    [[[0.0, 2.0]], [[3.0, 0.0]]]
    """
    it = _Stack(stack, **keywords)
    found = np.empty((it.count, *it.shape))
    _native.batch_fields(
        it.options, it.shape, it.costs, it.heights, it.ends(starts, "start"), found.reshape(-1)
    )
    return found
