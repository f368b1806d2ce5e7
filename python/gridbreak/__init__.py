"""Least-cost routes and fields on a grid of costs.

A point is ``(row, column)``. Walls are ``inf``, NaN, negative numbers and masked cells, and 0 is
free floor. The start is not charged. For many questions about one array, make a `Grid`.
"""

from typing import Literal

from numpy import float64
from numpy.typing import ArrayLike, NDArray

from ._grid import Grid, Route

__all__ = ["Grid", "Route", "field", "route"]


def route(
    cost: ArrayLike,
    start: ArrayLike,
    goal: ArrayLike,
    *,
    walls: ArrayLike | None = None,
    diagonal: bool | float = False,
    cut_corners: bool = False,
    step: Literal["enter", "mean"] = "enter",
    solver: str = "auto",
) -> Route | None:
    """The cheapest route, or None if there is no way. See `Grid` and `Grid.route`.

    >>> route([[1, 9], [2, 3]], (0, 0), (1, 1))
    <Route from (0, 0) to (1, 1): cost 5, 3 cells>
    """
    grid = Grid(
        cost, walls=walls, diagonal=diagonal, cut_corners=cut_corners, step=step, solver=solver
    )
    return grid.route(start, goal)


def field(
    cost: ArrayLike,
    start: ArrayLike,
    limit: float | None = None,
    *,
    walls: ArrayLike | None = None,
    diagonal: bool | float = False,
    cut_corners: bool = False,
    step: Literal["enter", "mean"] = "enter",
    solver: str = "auto",
) -> NDArray[float64]:
    """The least cost to every cell, and inf where there is no way. See `Grid` and `Grid.field`.

    >>> field([[1, 9], [2, 3]], (0, 0), limit=5).tolist()
    [[0.0, inf], [2.0, 5.0]]
    """
    grid = Grid(
        cost, walls=walls, diagonal=diagonal, cut_corners=cut_corners, step=step, solver=solver
    )
    return grid.field(start, limit)
