"""What a search gives: a `Route` or a `Tree`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _points
from ._native import follow


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Route:
    """A cheapest route. ``cost[tuple(route.path.T)]`` gives the costs along it."""

    cost: float
    """What its start and its steps cost together."""
    path: NDArray[np.intp]
    """The row and the column of each cell, in an (n, 2) array that includes both ends."""

    @property
    def waypoints(self) -> NDArray[np.intp]:
        """Its ends, and the cells between them at which it turns, in a (k, 2) array.

        With any angle the stretches between them run in any direction, and `path` is the cells along them.
        """
        return self.path[turns(self.path)]

    def __repr__(self) -> str:
        start, goal = (tuple(self.path[end].tolist()) for end in (0, -1))
        return f"<Route from {start} to {goal}: cost {self.cost:g}, {len(self.path)} cells>"


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class AnyAngleRoute(Route):
    """A route whose turns its cells do not show."""

    corners: NDArray[np.intp]
    """The places of its waypoints in its path."""

    @property
    def waypoints(self) -> NDArray[np.intp]:
        return self.path[self.corners]


def route_of(found: tuple[float, NDArray[np.intp], list[int] | None] | None) -> Route | None:
    """What the native grid has found, as a route."""
    if found is None:
        return None
    cost, path, corners = found
    if corners is None:
        return Route(cost, path.reshape(-1, 2))
    return AnyAngleRoute(cost, path.reshape(-1, 2), np.array(corners, np.intp))


def turns(points: NDArray[np.intp] | NDArray[np.float64]) -> NDArray[np.bool_]:
    """For each of the `points` of a route, whether it is an end, or the direction changes there."""
    directions = np.sign(np.diff(points, axis=0))
    is_turn = np.ones(len(points), dtype=np.bool_)
    is_turn[1:-1] = (directions[1:] != directions[:-1]).any(axis=1)
    return is_turn


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Tree:
    """A field, and the route between each cell and its nearest start. It outlives edits of its grid."""

    field: NDArray[np.float64]
    """The cost of each cell, as from `Grid.field`."""
    nearest: NDArray[np.int32]
    """The number of the start that serves each cell, from 0; or -1 if it is unreachable."""
    step: NDArray[np.int8]
    """For each cell, the rows and the columns to the next one toward that start.

    It is 0, 0 at the start, and at an unreachable cell. With ``wrap=True``, the columns wrap around.
    """
    toward: bool
    """Whether the travel is to the starts."""

    def route(self, cell: ArrayLike) -> Route | None:
        """The route between a cell and its start, in the order of travel; or None if it is unreachable."""
        shape = (self.field.shape[0], self.field.shape[1])
        index = _points.one_cell(cell, shape, "the cell")
        if self.nearest.flat[index] < 0:
            return None
        path = follow(shape, self.step.ravel(), index).reshape(-1, 2)
        return Route(float(self.field.flat[index]), path if self.toward else path[::-1].copy())

    def __repr__(self) -> str:
        return f"<Tree of {self.field.shape[0]} rows and {self.field.shape[1]} columns>"
