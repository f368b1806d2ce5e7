"""What a worker does: one search of one chunk's area. Its cells count from that area's corner."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._answers import AnyAngleRoute, Route, Tree
from .._grid import Grid
from ._layout import Indices
from ._source import Builder, Pieces


class Found(NamedTuple):
    """The costs of some cells, and for a tree their nearest starts."""

    costs: NDArray[np.float64]
    nearest: NDArray[np.int32] | None


# A dataclass would be taken apart and searched for lazy arrays by Dask, at every call.
class ChunkSearch:
    """A search from some *seeds*: the starts in an area, and then the cells of its rim."""

    def __init__(
        self,
        builder: Builder,
        seeds: Indices,
        costs: NDArray[np.float64],
        nearest: NDArray[np.int32] | None,
        limit: float | None,
        toward: bool,
    ) -> None:
        self.builder = builder
        self.seeds = seeds
        self.costs = costs
        self.nearest = nearest
        """For a tree, the start that each seed's cost comes from."""
        self.limit = limit
        self.toward = toward

    def run(self, pieces: Pieces, *wanted: tuple[slice, ...] | Indices) -> list[Found]:
        """What it finds for each set of cells that is wanted."""
        grid = self.builder.grid(pieces)
        keys = [cells if isinstance(cells, tuple) else tuple(cells.T) for cells in wanted]
        if self.nearest is None:
            field = grid.field(self.seeds, self.limit, start_cost=self.costs, toward=self.toward)
            return [Found(np.ascontiguousarray(field[key]), None) for key in keys]
        tree = self._tree(grid)
        # The -1 of an unreachable cell picks the last of these.
        nearest = np.append(self.nearest, np.int32(-1))
        return [
            Found(np.ascontiguousarray(tree.field[key]), nearest[tree.nearest[key]]) for key in keys
        ]

    def route(self, pieces: Pieces, cell: Indices) -> tuple[Route | None, int]:
        """The route between a cell and the seed that serves it, and that seed's place in the list."""
        grid = self.builder.grid(pieces)
        tree = self._tree(grid)
        route = tree.route(cell)
        if isinstance(route, AnyAngleRoute):
            route = self._cut_at_seam(grid, route)
        return route, int(tree.nearest[tuple(cell)])

    def _cut_at_seam(self, grid: Grid, route: AnyAngleRoute) -> Route:
        """An area that runs past a side of the array does not know that the seam lies inside it."""
        chunk = self.builder.chunk
        copies = (route.path[:, 1] + chunk.area[1].start) // chunk.width
        cuts = np.flatnonzero(np.diff(copies)) + 1
        if not len(cuts):
            return route
        parts = [grid._straightened(Route(route.cost, it)) for it in np.split(route.path, cuts)]
        firsts = np.cumsum([0, *(len(part.path) for part in parts)])
        corners = [part.corners + first for part, first in zip(parts, firsts, strict=False)]
        path = np.concatenate([part.path for part in parts])
        return AnyAngleRoute(route.cost, path, np.concatenate(corners))

    def _tree(self, grid: Grid) -> Tree:
        return grid.tree(self.seeds, self.limit, start_cost=self.costs, toward=self.toward)
