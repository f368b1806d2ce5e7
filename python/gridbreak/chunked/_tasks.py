"""What a worker does: one search of one window."""

import numpy as np
from numpy.typing import NDArray

from .._answers import Route
from ._layout import Indices
from ._source import Builder, Pieces

Costs = NDArray[np.float64]
Numbers = NDArray[np.int32]


class Visit:
    """A search from some *seeds*: the starts in a window, and the cells of its rim that were reached."""

    def __init__(
        self,
        builder: Builder,
        seeds: Indices,
        costs: Costs,
        numbers: Numbers | None,
        limit: float | None,
        toward: bool,
    ) -> None:
        self.builder = builder
        self.seeds = seeds
        self.costs = costs
        self.numbers = numbers
        """For a tree, the start that each seed's cost comes from."""
        self.limit = limit
        self.toward = toward

    def search(
        self, pieces: Pieces, *wanted: tuple[slice, ...] | Indices
    ) -> list[tuple[Costs, Numbers | None]]:
        """For each set of cells that is wanted, their costs and, for a tree, their nearest starts."""
        grid = self.builder.grid(pieces)
        keys = [cells if isinstance(cells, tuple) else tuple(cells.T) for cells in wanted]
        if self.numbers is None:
            field = grid.field(self.seeds, self.limit, start_cost=self.costs, toward=self.toward)
            return [(np.ascontiguousarray(field[key]), None) for key in keys]
        tree = grid.tree(self.seeds, self.limit, start_cost=self.costs, toward=self.toward)
        # The -1 of a cell with no way picks the last of these.
        numbers = np.append(self.numbers, np.int32(-1))
        return [(np.ascontiguousarray(tree.field[key]), numbers[tree.nearest[key]]) for key in keys]

    def route(self, pieces: Pieces, cell: Indices) -> tuple[Route | None, int]:
        """The route between a cell and the seed that serves it, and that seed's place in the list."""
        tree = self.builder.grid(pieces).tree(
            self.seeds, self.limit, start_cost=self.costs, toward=self.toward
        )
        return tree.route(cell), int(tree.nearest[tuple(cell)])
