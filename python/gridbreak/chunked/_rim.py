"""All that is kept of a chunk between its searches."""

import numpy as np
from numpy.typing import NDArray

from ._layout import Indices
from ._tasks import Found


class Rim:
    """The outermost cells of a chunk's area. Each lies in the core of another chunk, its *owner*."""

    def __init__(self, cells: Indices, owners: Indices) -> None:
        self.cells = cells
        self.owners = owners
        self.costs = np.full(len(cells), np.inf)
        """The cost of each cell, as its owner found it."""
        self.nearest = np.full(len(cells), -1, np.int32)
        """For a tree, the start that this cost comes from."""
        self.rounds = np.zeros(len(cells), np.int32)
        """The round in which it came."""
        self.own_costs = np.full(len(cells), np.inf)
        """The cost of each cell, as the last search of this rim's own chunk found it."""

    def owned_by(self, owner: int) -> Indices:
        return np.flatnonzero(self.owners == owner)

    def relax(self, places: Indices, found: Found, this_round: int) -> None:
        """Lowers the costs at some places to what their owner has found."""
        is_lower = found.costs < self.costs[places]
        places = places[is_lower]
        self.costs[places] = found.costs[is_lower]
        self.rounds[places] = this_round
        if found.nearest is not None:
            self.nearest[places] = found.nearest[is_lower]

    def least_improvement(self) -> float:
        """The least cost that its own chunk has yet to take in, or inf."""
        return float(self.costs[self.costs < self.own_costs].min(initial=np.inf))

    def is_reached(self) -> NDArray[np.bool_]:
        return self.costs < np.inf
