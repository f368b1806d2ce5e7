"""`Grid`: some costs that are ready to be searched."""

import functools
import weakref
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays, _points, _rules
from ._answers import AnyAngleRoute, Route, Tree, route_of
from ._native import FieldParams, NativeGrid
from ._rules import Slope, Spacing, Step
from ._selection import Selection
from ._step_lengths import StepLengths

# What each field that is alive was asked, by its id. Its numbers do not show its age or its starts.
# The weak reference removes the entry when the field goes.
_field_params: dict[int, tuple[FieldParams, object]] = {}


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class AnyAngleTree(Tree):
    """A tree that keeps the costs of its grid, over which it makes a route straight."""

    _grid: "Grid"

    def route(self, cell: ArrayLike) -> Route | None:
        steps = Tree.route(self, cell)
        return None if steps is None else self._grid._straightened(steps)


class Grid:
    """A copy of some costs that is ready to be searched, from any number of threads.

    Args:
        cost: What each cell costs. ``inf``, NaN, negative numbers, masked cells and a DataArray's
            no-data are walls.
        walls: A boolean mask of more walls.
        diagonal: True for eight neighbours, or the length of a diagonal step in place of √2.
        any_angle: Whether to move in any direction, for true distances and straight routes. With eight
            neighbours a distance is up to 8% too long. It implies diagonals, and takes no elevation.
        cut_corners: Whether a diagonal step may pass a wall.
        step: A step costs the cell that it enters, or the mean of both cells, times its length.
        spacing: The length of a step down and of one across. Each is a number, or one for each row.
        wrap: Whether the last column joins the first.
        elevation: The height of each cell, in the unit of `spacing`. Its no-data cells are walls.
        slope: How a rise changes a step's cost: by Tobler's hiking function, or as in GRASS's
            r.walk. Lengths are then metres, and costs are seconds.
        solver: "auto", "heap" or "sweep". Whole costs up to 254 with the default rules may also
            have "dial" or "lanes", and costs of 0 and 1 "deque" or "bitpacked".
        threads: The most that a large search uses. The default is one for each core.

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
        any_angle: bool = False,
        cut_corners: bool = False,
        step: Step = "enter",
        spacing: Spacing | None = None,
        wrap: bool = False,
        elevation: ArrayLike | None = None,
        slope: Slope = "tobler",
        solver: str = "auto",
        threads: int | None = None,
    ) -> None:
        rules: dict[str, Any] = {
            "diagonal": diagonal,
            "cut_corners": cut_corners,
            "step": step,
            "solver": solver,
        }
        if any_angle is not False and _rules.flag(any_angle, "any_angle"):
            rules["any_angle"] = True
        lengths = None
        if isinstance(spacing, StepLengths):
            lengths = spacing
        elif spacing is not None:
            rules["spacing"] = tuple(
                side[0] if len(side) == 1 else side for side in _rules.sides(spacing)
            )
        if wrap is not False and _rules.flag(wrap, "wrap"):
            rules["wrap"] = True
        if elevation is not None or slope != "tobler":
            rules["slope"] = slope
        if threads is not None:
            rules["threads"] = threads
        self._build(cost, walls, elevation, rules, lengths=lengths)

    def _build(
        self,
        cost: ArrayLike,
        walls: ArrayLike | None,
        elevation: ArrayLike | None,
        rules: dict[str, Any],
        moves: _arrays.Masked | None = None,
        lengths: StepLengths | None = None,
    ) -> None:
        make = _rules.options if "spacing" in rules else _rules.cached_options
        options = make(elevation is not None, **rules)
        array, masked = _arrays.numbers(cost, "cost")
        self._shape = _arrays.plane_shape(array.shape, "cost")
        _arrays.checked_size(self._shape, "cost")
        heights = None if elevation is None else _arrays.heights(elevation, self._shape)
        planes = None if lengths is None else lengths.planes
        if lengths is not None and lengths.walls is not None:
            masked = lengths.walls if masked is None else masked | lengths.walls
        self._native_grid = NativeGrid(
            options, self._shape, _arrays.native(array, masked, walls), heights, moves, planes
        )
        self._rules = rules
        self._has_lengths = lengths is not None
        self._has_moves = moves is not None

    @classmethod
    def from_moves(
        cls,
        prices: ArrayLike,
        *,
        walls: ArrayLike | None = None,
        cut_corners: bool = False,
        wrap: bool = False,
        solver: str = "auto",
        threads: int | None = None,
        **others: object,
    ) -> "Grid":
        """A grid with a price for each step: for wind, currents, one-way streets or seams.

        ``prices[1 + down, 1 + across, row, column]`` is that step out of that cell. ``inf``, NaN, a
        negative price or a mask bars it. The centre plane and steps off the edge are ignored. Each
        cell reads as 1, and an edit multiplies the price of every step into it, or makes it a wall.

        >>> prices = np.full((3, 3, 1, 2), np.inf)
        >>> prices[1, 2] = 0.5  # to the right
        >>> Grid.from_moves(prices).costs([(0, 0), (0, 1)], [(0, 1), (0, 0)]).tolist()
        [0.5, inf]
        """
        for name, value in others.items():
            if name == "any_angle" and not value:
                continue
            if name in _rules.Keywords.__annotations__:
                raise ValueError(
                    f"{name} does not go with from_moves, whose prices are whole prices"
                )
            raise TypeError(f"from_moves() got an unexpected keyword argument {name!r}")
        array, masked = _arrays.numbers(prices, "prices")
        if array.ndim != 4 or array.shape[:2] != (3, 3):
            raise ValueError(f"prices must have the shape (3, 3, rows, columns), not {array.shape}")
        ones = np.ones(_arrays.checked_size((array.shape[2], array.shape[3]), "prices"), np.uint8)
        rules = {
            "diagonal": 1,
            "cut_corners": cut_corners,
            "wrap": wrap,
            "solver": solver,
            "threads": threads,
        }
        grid = cls.__new__(cls)
        grid._build(ones, walls, None, rules, _arrays.native(array, masked))
        return grid

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._shape

    def route(self, start: ArrayLike, goal: ArrayLike, limit: float | None = None) -> Route | None:
        """The cheapest route from any start to the nearest goal; or None if it is unreachable, or
        costs more than `limit`.

        Each end is a point, an (n, 2) array of points, or a boolean mask.

        >>> Grid([[1, 2, 3, 4]]).route((0, 2), [(0, 0), (0, 3)]).path.tolist()
        [[0, 2], [0, 1], [0, 0]]
        """
        starts = _points.some_cells(start, self._shape, "start")
        return route_of(
            self._native_grid.route(starts, _points.some_cells(goal, self._shape, "goal"), limit)
        )

    def field(
        self,
        start: ArrayLike,
        limit: float | None = None,
        *,
        start_cost: ArrayLike | None = None,
        toward: bool = False,
    ) -> NDArray[np.float64]:
        """The least cost from any start to each cell; inf if it is unreachable, or above `limit`.

        `start_cost` is what each start has cost already. With `toward`, the travel is to the starts.

        >>> Grid([[1, 2, -1, 4]]).field((0, 0)).tolist()
        [[0.0, 2.0, inf, inf]]
        >>> Grid([[1, 2, 4]]).field((0, 0), start_cost=10, toward=True).tolist()
        [[10.0, 11.0, 13.0]]
        """
        arguments = _points.field_arguments(start, self._shape, limit, start_cost, toward)
        costs, params = self._native_grid.field(arguments)
        return self._remembered(costs, params)

    def tree(
        self,
        start: ArrayLike,
        limit: float | None = None,
        *,
        start_cost: ArrayLike | None = None,
        toward: bool = False,
    ) -> Tree:
        """A `field`, with the nearest start and the step toward it for every cell.

        Starts are numbered as given, and those of a mask as `np.argwhere` lists them.

        >>> tree = Grid([[1, 1, 1, 9, 1]]).tree([(0, 4), (0, 0)])
        >>> tree.nearest.tolist(), tree.route((0, 2))
        ([[1, 1, 1, 0, 0]], <Route from (0, 0) to (0, 2): cost 2, 3 cells>)
        """
        arguments = _points.field_arguments(start, self._shape, limit, start_cost, toward)
        costs, params, nearest, step = self._native_grid.tree(arguments)
        field = self._remembered(costs, params)
        parts = field, nearest.reshape(self._shape), step.reshape(*self._shape, 2), bool(toward)
        return (
            AnyAngleTree(*parts, self._snapshot()) if "any_angle" in self._rules else Tree(*parts)
        )

    def _straightened(self, route: Route) -> AnyAngleRoute:
        cells = route.path[:, 0] * self._shape[1] + route.path[:, 1]
        straight = route_of(self._native_grid.route_along(route.cost, cells))
        assert isinstance(straight, AnyAngleRoute)
        return straight

    def _snapshot(self) -> "Grid":
        """A copy that shares its costs until either is edited."""
        copy = Grid.__new__(Grid)
        vars(copy).update(vars(self), _native_grid=self._native_grid.snapshot())
        return copy

    def _remembered(self, costs: NDArray[np.float64], params: FieldParams) -> NDArray[np.float64]:
        field = costs.reshape(self._shape)
        key = id(field)
        _field_params[key] = params, weakref.ref(field, functools.partial(_field_params.pop, key))
        return field

    def route_in(
        self, field: ArrayLike, goal: ArrayLike, start: ArrayLike | None = None
    ) -> Route | None:
        """The route to `goal` in a field of this grid, or None if the field did not reach it.

        A field that is older than an edit is refused. A copy of a field is checked whole, and needs
        its `start` too if free floor lies beside that. It must have had no `start_cost` or `toward`.

        >>> grid = Grid([[0, 0, 1, 0]])
        >>> grid.route_in(grid.field((0, 0)), (0, 3))
        <Route from (0, 0) to (0, 3): cost 1, 4 cells>
        """
        given = np.ma.filled(_arrays.loaded(field), np.inf)
        costs = np.require(given, np.float64, ["C", "A", "E"])
        if costs.shape != self._shape:
            raise ValueError(f"the field has shape {costs.shape}, but the grid has {self._shape}")
        cell = _points.one_cell(goal, self._shape, "goal")
        if id(field) in _field_params:
            return route_of(
                self._native_grid.route_in(costs.ravel(), _field_params[id(field)][0], cell)
            )
        starts = (
            self._starts_in(costs)
            if start is None
            else _points.some_cells(start, self._shape, "start")
        )
        try:
            return route_of(self._native_grid.route_in_copy(costs.ravel(), starts, cell))
        except ValueError as error:
            if given.dtype.kind == "f" and given.dtype.itemsize < 8:
                raise ValueError(
                    f"the field was rounded to {given.dtype}, so its steps no longer add up: keep it as float64"
                ) from error
            raise

    def _starts_in(self, costs: NDArray[np.float64]) -> NDArray[np.intp]:
        zeros = np.flatnonzero(costs == 0)
        if len(zeros) > 1 and (self._has_moves or not self._native_grid.get(zeros).all()):
            raise ValueError("this field does not show where it started: pass start=")
        return zeros

    def costs(self, starts: ArrayLike, goals: ArrayLike) -> NDArray[np.float64]:
        """The least cost for each pair of a start and a goal, or inf. It uses every core.

        The points are broadcast against each other. Pairs with an end in common share a search, and
        if there are enough others it prepares the grid for its own use. No later answer changes.

        >>> sites = np.array([(0, 0), (0, 2)])
        >>> Grid([[1, 2, 3]]).costs(sites[:, None], sites[None]).tolist()
        [[0.0, 5.0], [3.0, 0.0]]
        """
        first = np.atleast_1d(_points.array_of_cells(starts, self._shape, "start"))
        second = np.atleast_1d(_points.array_of_cells(goals, self._shape, "goal"))
        try:
            first, second = np.broadcast_arrays(first, second)
        except ValueError:
            counts = ["x".join(map(str, ends.shape)) for ends in (first, second)]
            raise ValueError(f"there are {counts[0]} starts, but {counts[1]} goals") from None
        return self._native_grid.costs(first.flatten(), second.flatten()).reshape(first.shape)

    def prepare(self) -> None:
        """Makes later routes and costs faster. No cost changes.

        A map of walls and even floor gets hub labels, which any edit drops. Any other grid gets
        landmarks, in the time of up to 35 fields; an edit drops those if it lowers a cost.
        A route may then take other cells of the same cost, but the same ones on every run. With any
        angle it does nothing.
        """
        self._native_grid.prepare()

    def rescue(self, first: ArrayLike, second: ArrayLike) -> int | None:
        """The fewest doors to open so that two prisoners both get out, or None if they cannot.

        Every cost must be 0 for floor, 1 for a door, or a wall.

        >>> Grid([[-1, 1, -1, -1], [-1, 0, 0, -1], [-1, -1, -1, -1]]).rescue((1, 1), (1, 2))
        1
        """
        return self._native_grid.rescue(
            _points.one_cell(first, self._shape, "first"),
            _points.one_cell(second, self._shape, "second"),
        )

    def _cells(self, key: object) -> NDArray[np.intp]:
        """The cells that NumPy would select, with no array of them all."""
        height, width = self._shape
        if type(key) is tuple and len(key) == 2 and type(key[0]) is type(key[1]) is int:
            row, column = key
            if not (-height <= row < height and -width <= column < width):
                raise IndexError(f"the cell {key} is outside the grid, of shape {self._shape}")
            return np.array(row % height * width + column % width, np.intp)
        index: Any = key
        rows = np.broadcast_to(np.arange(height)[:, None] * width, self._shape)[index]
        columns = np.broadcast_to(np.arange(width), self._shape)[index]
        return np.asarray(rows + columns, np.intp)

    def __getitem__(self, key: object) -> Any:  # a number or an array, as in NumPy
        cells = self._cells(key)
        costs = self._native_grid.get(cells.ravel()).reshape(cells.shape)
        return Selection.of(costs) if costs.ndim else costs[()]

    def __setitem__(self, key: object, cost: ArrayLike) -> None:
        cells = self._cells(key)
        values, masked = _arrays.numbers(cost, "cost")
        costs = np.empty(cells.shape if values.ndim else ())
        with np.errstate(over="raise"):
            costs[...] = values if masked is None else np.where(masked, np.inf, values)
        self._native_grid.set(cells.ravel(), costs.ravel())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Grid's costs can only be copied")
        return np.asarray(self._native_grid.get(None).reshape(self._shape), dtype)

    def __getstate__(self) -> dict[str, Any]:
        state = {
            "cost": np.asarray(self),
            "rules": self._rules,
            "is_edited": self._native_grid.is_edited(),
        }
        if self._has_moves:
            state["moves"] = self._native_grid.extras()
        elif "slope" in self._rules:
            state["elevation"] = self._native_grid.extras().reshape(self._shape)
        if self._has_lengths:
            state["lengths"] = self._native_grid.lengths().reshape(-1, *self._shape)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        moves = _arrays.native(state["moves"], None) if "moves" in state else None
        lengths = StepLengths(state["lengths"]) if "lengths" in state else None
        self._build(state["cost"], None, state.get("elevation"), state["rules"], moves, lengths)
        if state["is_edited"]:
            self._native_grid.mark_edited()

    def __repr__(self) -> str:
        rules = {
            name: value
            for name, value in self._rules.items()
            if not (self._has_moves and name == "diagonal")
        }
        if any(isinstance(side, list) for side in rules.get("spacing", ())):
            rules["spacing"] = "by row"
        keywords = ", ".join(f"{name}={value!r}" for name, value in rules.items())
        maker = "Grid.from_moves" if self._has_moves else "Grid"
        return f"{maker}(<{self._shape[0]} rows, {self._shape[1]} columns>, {keywords})"
