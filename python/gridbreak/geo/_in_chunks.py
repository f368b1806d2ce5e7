"""The questions of a `Grid` in memory, put to a raster in chunks. Only this part of `geo` needs Dask."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._answers import Route
from ..chunked import Tree, _results
from ..chunked._search import Query, Search
from ..chunked._source import Source
from ._engines import Cells
from ._lattice import Lattice


class InChunks:
    def __init__(self, cost: Any, keywords: dict[str, Any]) -> None:  # a NumPy or a Dask array
        self._source = Source(cost, dict(keywords))
        self._spacing = keywords["spacing"]
        self.has_any_angle = self._source.has_any_angle

    def field(self, start: Cells, limit: float | None = None, **question: Any) -> Any:
        return _results.lazy_arrays(Search(self._source, Query(start, limit, **question)))[0]

    def tree(self, start: Cells, limit: float | None = None, **question: Any) -> Tree:
        return Tree(Search(self._source, Query(start, limit, **question, is_tree=True)))

    def route(self, start: ArrayLike, goals: ArrayLike, limit: float | None = None) -> Route | None:
        goal = np.reshape(goals, (-1, 2))
        if not len(goal):
            raise ValueError("there is no goal: it must hold at least one point")
        search = Search(self._source, Query(start, limit), goal)
        if np.isinf(search.goal_costs).all():
            return None
        return _results.route(search, goal[search.goal_costs.argmin()])

    def prepare(self) -> None:
        raise ValueError(
            "a raster in chunks has no landmarks: .load() it first, if it fits in memory"
        )

    def are_walls(self, cells: Cells) -> NDArray[np.bool_]:
        walls = np.zeros(len(cells), bool)
        for name, array in self._source.arrays.items():
            found = np.asarray(array.vindex[tuple(cells.T)])
            walls |= found if name == "walls" else ~np.isfinite(found)
        if isinstance(self._spacing, Lattice):
            walls |= ~self._spacing.globe.are_on_globe(*cells.T)
        return walls
