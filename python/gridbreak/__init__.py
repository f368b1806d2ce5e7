"""Least-cost routes and fields on a grid of costs.

A point is ``(row, column)``. Walls are ``inf``, NaN, negative numbers and masked cells, and 0 is
free floor. The start is not charged. For many questions about one array, make a `Grid`. For many
small arrays there is `batch`, for rasters with coordinates `geo`, and for Dask arrays `chunked`.
"""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from numpy import float64
from numpy.typing import ArrayLike, NDArray

from . import batch
from ._answers import Route, Tree
from ._grid import Grid

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._rules import Keywords

__all__ = ["Grid", "Route", "Tree", "batch", "field", "route", "tree"]


def route(
    cost: ArrayLike,
    start: ArrayLike,
    goal: ArrayLike,
    limit: float | None = None,
    **keywords: Unpack[Keywords],
) -> Route | None:
    """The cheapest route, or None if the goal is unreachable. See `Grid.route`, and `Grid` for the keywords.

    >>> route([[1, 9], [2, 3]], (0, 0), (1, 1))
    <Route from (0, 0) to (1, 1): cost 5, 3 cells>
    """
    return Grid(cost, **keywords).route(start, goal, limit)


def field(
    cost: ArrayLike,
    start: ArrayLike,
    limit: float | None = None,
    *,
    start_cost: ArrayLike | None = None,
    toward: bool = False,
    **keywords: Unpack[Keywords],
) -> NDArray[float64]:
    """The least cost to every cell, or inf. See `Grid.field`, and `Grid` for the keywords.

    >>> field([[1, 9], [2, 3]], (0, 0), limit=5).tolist()
    [[0.0, inf], [2.0, 5.0]]
    """
    return Grid(cost, **keywords).field(start, limit, start_cost=start_cost, toward=toward)


def tree(
    cost: ArrayLike,
    start: ArrayLike,
    limit: float | None = None,
    *,
    start_cost: ArrayLike | None = None,
    toward: bool = False,
    **keywords: Unpack[Keywords],
) -> Tree:
    """A field, and each cell's nearest start. See `Grid.tree`, and `Grid` for the keywords.

    >>> tree([[1, 1, 5, 1]], [(0, 0), (0, 3)]).nearest.tolist()
    [[0, 0, 1, 1]]
    """
    return Grid(cost, **keywords).tree(start, limit, start_cost=start_cost, toward=toward)


def __getattr__(name: str) -> ModuleType:
    # These need their extras, so they are imported only when they are named.
    if name in ("chunked", "geo"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
