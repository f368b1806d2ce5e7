"""Costs and routes between pairs of places. The pairs that have an end in common, their *hub*, share a search."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._answers import Route
from ._engines import Cells, Whole
from ._places import Places

Numbers = NDArray[np.intp]

# A hub with so many pairs gets a search of the whole raster. On hills of 500 and of 2000 cells a side, a
# field took as long as 3 routes between drawn cells, and a tree as 4.
PAIRS_FOR_FIELD, PAIRS_FOR_TREE = 3, 4


class Pairs:
    def __init__(self, starts: Places, goals: Places, is_matrix: bool = False) -> None:
        """Each start is paired with every goal if it `is_matrix`, and otherwise they are broadcast."""
        first, second = (np.arange(it.count).reshape(it.shape or 1) for it in (starts, goals))
        if is_matrix:
            first, second = first.reshape(-1, 1), second.reshape(1, -1)
        try:
            self.shape = np.broadcast_shapes(first.shape, second.shape)
        except ValueError:
            counts = ["x".join(map(str, it.shape)) for it in (first, second)]
            raise ValueError(f"there are {counts[0]} starts, but {counts[1]} goals") from None
        self._starts, self._goals = starts, goals
        self._first, self._second = first, second

    def costs(self, engine: Any) -> NDArray[np.float64]:
        starts, goals = self._starts, self._goals
        if isinstance(engine, Whole) and starts.are_single_cells and goals.are_single_cells:
            return engine.costs(starts.cells[self._first], goals.cells[self._second])
        costs = np.empty(self.shape)
        for pairs, hub, others, toward in self._by_hub(engine):
            if len(others) < PAIRS_FOR_FIELD:
                found = [_route(engine, hub, other, toward) for other in others]
                costs.flat[pairs] = [np.inf if it is None else it.cost for it in found]
            else:
                at_others = _at(engine.field(hub, toward=toward), others)
                costs.flat[pairs] = [some.min() for some in at_others]
        return costs

    def routes(self, engine: Any) -> list[Route | None]:
        routes: dict[int, Route | None] = {}
        for pairs, hub, others, toward in self._by_hub(engine):
            if len(others) < PAIRS_FOR_TREE:
                found = [_route(engine, hub, other, toward) for other in others]
            else:
                tree = engine.tree(hub, toward=toward)
                at_others = zip(others, _at(tree.field, others), strict=True)
                found = [tree.route(cells[costs.argmin()]) for cells, costs in at_others]
            routes.update(zip(pairs.tolist(), found, strict=True))
        return [routes[pair] for pair in range(len(routes))]

    def _by_hub(self, engine: Any) -> Iterator[tuple[Numbers, Cells, list[Cells], bool]]:
        """For each hub: its pairs, its cells, those of each other end, and whether it is the goal.

        The hubs are the starts, or the goals if fewer of those are different. With any angle they are
        the starts, as a field toward a goal has other errors than a route.
        """
        sides = [
            (places, np.broadcast_to(_first_alike(places)[numbers], self.shape).ravel())
            for places, numbers in ((self._starts, self._first), (self._goals, self._second))
        ]
        toward = len(np.unique(sides[1][1])) < len(np.unique(sides[0][1]))
        toward = toward and not engine.has_any_angle
        (hubs, hub_numbers), (others, other_numbers) = sides[::-1] if toward else sides
        order = np.argsort(hub_numbers, kind="stable")
        for pairs in np.split(order, np.flatnonzero(np.diff(hub_numbers[order])) + 1):
            if len(pairs):
                ends = [others.cells_of(number) for number in other_numbers[pairs]]
                yield pairs, hubs.cells_of(hub_numbers[pairs[0]]), ends, toward


def _first_alike(places: Places) -> Numbers:
    """For each place, the first that has the same cells."""
    firsts: dict[bytes, int] = {}
    numbers = range(places.count)
    return np.array(
        [firsts.setdefault(places.cells_of(it).tobytes(), it) for it in numbers], np.intp
    )


def _route(engine: Any, hub: Cells, other: Cells, toward: bool) -> Route | None:
    found: Route | None = engine.route(other, hub) if toward else engine.route(hub, other)
    return found


def _at(field: Any, places: list[Cells]) -> list[NDArray[np.float64]]:  # a NumPy or a Dask array
    costs = np.asarray(getattr(field, "vindex", field)[tuple(np.concatenate(places).T)])
    return np.split(costs, np.cumsum([len(cells) for cells in places[:-1]], dtype=np.intp))
