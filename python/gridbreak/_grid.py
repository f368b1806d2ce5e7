"""`Grid`, and the `Route` that it finds."""

import functools
import weakref
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments
from ._native import Core

# The starts of each field that is alive, by its id. On free floor, its numbers do not show them.
_starts: dict[int, list[int]] = {}


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Route:
    """A cheapest route. ``cost[tuple(route.path.T)]`` gives the costs along it."""

    cost: float
    """What its steps cost together."""
    path: NDArray[np.intp]
    """The row and the column of each cell, in an (n, 2) array that includes both ends."""

    def __repr__(self) -> str:
        start, goal = (tuple(self.path[end].tolist()) for end in (0, -1))
        return f"<Route from {start} to {goal}: cost {self.cost:g}, {len(self.path)} cells>"


def _route(found: tuple[float, NDArray[np.intp]] | None) -> Route | None:
    return None if found is None else Route(found[0], found[1].reshape(-1, 2))


class Grid:
    """A copy of some costs that is ready to be searched, from any number of threads.

    Args:
        cost: What each cell costs. ``inf``, NaN, negative numbers and masked cells are walls.
        walls: A boolean mask of more walls.
        diagonal: True for eight neighbours, or the length of a diagonal step in place of √2.
        cut_corners: Whether a diagonal step may pass a wall.
        step: A step costs the cell that it enters, or the mean of both cells.
        solver: "auto", "heap" or "sweep". Whole costs up to 254 with the default rules may also
            have "dial", and costs of 0 and 1 "deque" or "bitpacked".

    It is indexed and edited as an array is, and a wall reads as ``inf``.

    >>> grid = Grid([[1, 1, 1], [1, 1, 1]])
    >>> grid[:, 1] = [np.inf, 2.5]
    >>> grid.route((0, 0), (0, 2)).cost
    5.5
    >>> grid
    Grid(<2 rows, 3 columns>, diagonal=False, cut_corners=False, step='enter', solver='auto')
    """

    def __init__(
        self,
        cost: ArrayLike,
        *,
        walls: ArrayLike | None = None,
        diagonal: bool | float = False,
        cut_corners: bool = False,
        step: Literal["enter", "mean"] = "enter",
        solver: str = "auto",
    ) -> None:
        length = _arguments.length(diagonal)
        if step not in ("enter", "mean"):
            raise ValueError(f"step must be 'enter' or 'mean', not {step!r}")
        if cut_corners and length is None:
            raise ValueError("cut_corners has no effect without diagonal")
        array, mask = _arguments.costs_and_walls(cost, walls)
        self._core = Core(array, mask, length, bool(cut_corners), step == "mean", solver)
        self._shape: _arguments.Shape = (array.shape[0], array.shape[1])
        self._keywords: dict[str, Any] = {
            "diagonal": diagonal,
            "cut_corners": cut_corners,
            "step": step,
            "solver": solver,
        }

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._shape

    def route(self, start: ArrayLike, goal: ArrayLike) -> Route | None:
        """The cheapest route from any start to the nearest goal, or None if there is no way.

        Each is a point, an (n, 2) array of points, or a boolean mask.

        >>> Grid([[1, 2, 3, 4]]).route((0, 2), [(0, 0), (0, 3)]).path.tolist()
        [[0, 2], [0, 1], [0, 0]]
        """
        starts = _arguments.some_cells(start, self._shape, "start")
        return _route(self._core.route(starts, _arguments.some_cells(goal, self._shape, "goal")))

    def field(self, start: ArrayLike, limit: float | None = None) -> NDArray[np.float64]:
        """The least cost from any start to every cell; inf if there is no way, or above `limit`.

        >>> Grid([[1, 2, -1, 4]]).field((0, 0)).tolist()
        [[0.0, 2.0, inf, inf]]
        """
        if limit is not None and not limit >= 0:
            raise ValueError(f"limit must be a number from 0 up, not {limit}")
        starts = _arguments.some_cells(start, self._shape, "start")
        field = self._core.field(starts, limit).reshape(self._shape)
        _starts[id(field)] = starts
        weakref.finalize(field, _starts.pop, id(field))
        return field

    def route_in(
        self, field: ArrayLike, goal: ArrayLike, start: ArrayLike | None = None
    ) -> Route | None:
        """The route to `goal` in a field of this grid, or None if the field did not reach it.

        A copy of a field needs its `start` too, if free floor lies beside that.

        >>> grid = Grid([[0, 0, 1, 0]])
        >>> grid.route_in(grid.field((0, 0)), (0, 3))
        <Route from (0, 0) to (0, 3): cost 1, 4 cells>
        """
        costs = np.require(np.asarray(field), np.float64, ["C", "A"])
        if costs.shape != self._shape:
            raise ValueError(f"the field has shape {costs.shape}, but the grid has {self._shape}")
        if start is not None:
            starts = _arguments.some_cells(start, self._shape, "start")
        elif not (starts := _starts.get(id(field), [])):
            zeros = np.flatnonzero(costs == 0)
            if len(zeros) > 1 and not self._core.get(zeros).all():
                raise ValueError("this field does not show where it started: pass start=")
            starts = zeros.tolist()
        cell = _arguments.one_cell(goal, self._shape, "goal")
        return _route(self._core.route_in(costs, starts, cell))

    def costs(self, starts: ArrayLike, goals: ArrayLike) -> NDArray[np.float64]:
        """The least cost for each pair of a start and a goal, or inf. It uses every core.

        Either may be one point, which is then in every pair.

        >>> Grid([[1, 2, 3]]).costs([(0, 0), (0, 2)], [(0, 2), (0, 0)]).tolist()
        [5.0, 3.0]
        """
        first = _arguments.cells(starts, self._shape, "start")
        second = _arguments.cells(goals, self._shape, "goal")
        if len(first) == 1:
            first *= len(second)
        elif len(second) == 1:
            second *= len(first)
        if len(first) != len(second):
            raise ValueError(f"there are {len(first)} starts, but {len(second)} goals")
        return self._core.costs(first, second)

    def rescue(self, first: ArrayLike, second: ArrayLike) -> int | None:
        """The fewest doors to open so that two prisoners both get out, or None if they cannot.

        Every cost must be 0 for floor, 1 for a door, or a wall.

        >>> Grid([[-1, 1, -1, -1], [-1, 0, 0, -1], [-1, -1, -1, -1]]).rescue((1, 1), (1, 2))
        1
        """
        return self._core.rescue(
            _arguments.one_cell(first, self._shape, "first"),
            _arguments.one_cell(second, self._shape, "second"),
        )

    def _cells(self, key: object) -> NDArray[np.intp]:
        """The cells that NumPy would select, with no array of them all."""
        height, width = self._shape
        if type(key) is tuple and len(key) == 2 and type(key[0]) is type(key[1]) is int:
            return np.array(_arguments.one_cell(key, self._shape, "the cell"), np.intp)
        index: Any = key
        rows = np.broadcast_to(np.arange(height)[:, None], self._shape)[index]
        columns = np.broadcast_to(np.arange(width), self._shape)[index]
        return np.asarray(rows * width + columns, np.intp)

    def __getitem__(self, key: object) -> Any:  # noqa: ANN401 (a number or an array, as in NumPy)
        cells = self._cells(key)
        return self._core.get(cells.ravel()).reshape(cells.shape)[()]

    def __setitem__(self, key: object, cost: ArrayLike) -> None:
        cells, (values, masked) = self._cells(key), _arguments.numbers(cost)
        costs = np.empty(cells.shape)
        costs[...] = values if masked is None else np.where(masked, np.inf, values)
        self._core.set(cells.ravel(), costs.ravel())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Grid's costs can only be copied")
        return np.asarray(self[...], dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Grid, **self._keywords), (np.asarray(self),)

    def __repr__(self) -> str:
        keywords = ", ".join(f"{name}={value!r}" for name, value in self._keywords.items())
        return f"Grid(<{self._shape[0]} rows, {self._shape[1]} columns>, {keywords})"
