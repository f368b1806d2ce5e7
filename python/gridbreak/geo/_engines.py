"""The same questions, put to a raster in memory or to one in chunks. A cell is (row, column)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._answers import Route
from .._grid import Grid

Cells = NDArray[np.intp]


class Whole:
    def __init__(self, cost: NDArray[Any], keywords: dict[str, Any]) -> None:
        grid = Grid(cost, **keywords)
        self._grid = grid
        self.field = grid.field
        self.tree = grid.tree
        self.route = grid.route
        self.costs = grid.costs
        self.prepare = grid.prepare

    def are_walls(self, cells: Cells) -> NDArray[np.bool_]:
        walls: NDArray[np.bool_] = np.isinf(self._grid[tuple(cells.T)])
        return walls


class InChunks:
    def __init__(self, cost: Any, keywords: dict[str, Any]) -> None:  # a Dask array
        from .. import chunked

        self._chunked = chunked
        self._cost = cost
        self._keywords = keywords

    def field(self, start: Cells, limit: float | None = None, **question: Any) -> Any:
        return self._chunked.field(self._cost, start, limit, **question, **self._keywords)

    def tree(self, start: Cells, limit: float | None = None, **question: Any) -> Any:
        return self._chunked.tree(self._cost, start, limit, **question, **self._keywords)

    def route(self, start: Cells, goal: Cells, limit: float | None) -> Route | None:
        tree = self.tree(start, limit)
        goals = goal.reshape(-1, 2)
        found: Route | None = tree.route(
            goals[_at(tree.field, goals).argmin() if len(goals) > 1 else 0]
        )
        return found

    def costs(self, starts: Cells, goals: Cells) -> NDArray[np.float64]:
        """A field for each different start, or for each different goal if those are fewer."""
        starts, goals = np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(goals))
        toward = len(np.unique(goals.reshape(-1, 2), axis=0)) < len(
            np.unique(starts.reshape(-1, 2), axis=0)
        )
        hubs, others = (goals, starts) if toward else (starts, goals)
        costs = np.empty(hubs.shape[:-1])
        for hub in np.unique(hubs.reshape(-1, 2), axis=0):
            shares_it = (hubs == hub).all(axis=-1)
            costs[shares_it] = _at(self.field(hub, toward=toward), others[shares_it])
        return costs

    def prepare(self) -> None:
        raise ValueError(
            "a raster in chunks has no landmarks: .load() it first, if it fits in memory"
        )

    def are_walls(self, cells: Cells) -> NDArray[np.bool_]:
        walls: NDArray[np.bool_] = ~np.isfinite(_at(self._cost, cells))
        if self._keywords.get("elevation") is not None:
            walls |= ~np.isfinite(_at(self._keywords["elevation"], cells))
        if self._keywords.get("walls") is not None:
            walls |= _at(self._keywords["walls"], cells)
        return walls


def _at(array: Any, cells: Cells) -> NDArray[Any]:
    return np.asarray(getattr(array, "vindex", array)[tuple(cells.T)])
