"""The same questions, put to a raster in memory or to one in chunks. A cell is (row, column)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._grid import Grid
from ._lattice import Lattice

Cells = NDArray[np.intp]


class Whole:
    def __init__(self, cost: NDArray[Any], keywords: dict[str, Any]) -> None:
        if isinstance(lattice := keywords["spacing"], Lattice):
            keywords = {**keywords, "spacing": lattice.measure(*map(range, cost.shape))}
        grid = Grid(cost, **keywords)
        self._grid = grid
        self.has_any_angle = bool(keywords["any_angle"])
        self.field = grid.field
        self.tree = grid.tree
        self.route = grid.route
        self.costs = grid.costs
        self.prepare = grid.prepare

    def are_walls(self, cells: Cells) -> NDArray[np.bool_]:
        # Indexing the grid would take as long as a short route.
        return np.isinf(
            self._grid._native_grid.get(cells[:, 0] * self._grid.shape[1] + cells[:, 1])
        )
