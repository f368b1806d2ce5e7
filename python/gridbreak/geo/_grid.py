"""`Grid`: a raster that is ready to be searched."""

import os
from typing import Any, TypeAlias

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike, NDArray

from .. import _answers, _points
from .._rules import Slope, Step
from . import _crs, _lengths, _places, _values
from ._ends import Ends
from ._engines import Whole
from ._globe import Globe
from ._pairs import Pairs
from ._places import Places
from ._raster import Raster
from ._read import read
from ._route import Route

Source: TypeAlias = "str | os.PathLike[str] | xr.DataArray"


class Grid:
    """A raster of costs for each metre. Its no-data cells are walls.

    Lengths are metres on the ground, or with no CRS the raster's own units. The rules default to
    those of every GIS: eight neighbours, the mean of both cells, and corners cut. A raster in
    chunks is searched by `gridbreak.chunked`, and gives lazy results.

    Starts and goals are *places*: ``(x, y)``, an (n, 2) array or a table of those, GeoPandas or
    Shapely points, lines and polygons, or the cells of a boolean DataArray. A shape stands for
    every cell that it touches. A place with no open cell is an error, unless `snap` moves it to the
    nearest one whose centre is within so many metres.

    Args:
        cost: A path, which `read` opens, or a DataArray.
        elevation: A path or a DataArray on the same grid, in metres unless it declares another unit.
        walls: A boolean DataArray on the same grid.
        chunks: Dask's chunks for the cost and the elevation, such as 2000.
        wrap: By default, whether the raster spans the globe.

    The other keywords are as in `gridbreak.Grid`.
    """

    def __init__(
        self,
        cost: Source,
        *,
        elevation: "Source | None" = None,
        walls: "xr.DataArray | NDArray[np.bool_] | None" = None,
        chunks: Any = None,  # as in Dask
        diagonal: bool = True,
        any_angle: bool = False,
        cut_corners: bool | None = None,
        step: Step = "mean",
        spacing: Any = None,  # as in gridbreak.Grid
        wrap: bool | None = None,
        slope: Slope = "tobler",
        solver: str = "auto",
        threads: int | None = None,
    ) -> None:
        costs = _opened(cost, "cost", chunks)
        heights = None if elevation is None else _opened(elevation, "elevation", chunks)
        given = [it for it in (costs, heights, walls) if isinstance(it, xr.DataArray)]
        crs = next(filter(None, map(_crs.declared, given)), None)
        self._raster = raster = Raster(costs, "cost", crs)
        globe = Globe.of(raster)
        self._columns_around = 360 / globe.cell_degrees if globe and globe.cell_degrees else None
        keywords: dict[str, Any] = {
            "walls": _walls(walls, raster),
            "diagonal": diagonal,
            "any_angle": any_angle,
            "cut_corners": bool(diagonal or any_angle) if cut_corners is None else cut_corners,
            "step": step,
            "spacing": _lengths.spacing(raster, globe) if spacing is None else spacing,
            "wrap": _lengths.wraps(raster, self._columns_around) if wrap is None else wrap,
            "slope": slope,
            "solver": solver,
            "threads": threads,
        }
        if heights is not None:
            relief = Raster(heights, "elevation", _crs.declared(heights) or raster.crs)
            relief.require_grid_of(raster)
            keywords["elevation"] = _values.heights(relief)
        self._engine: Any
        if costs.chunks is None and (heights is None or heights.chunks is None):
            self._engine = Whole(_values.costs(raster), keywords)
        else:
            from ._in_chunks import InChunks

            self._engine = InChunks(_values.costs(raster), keywords)

    def field(
        self,
        starts: Any,
        limit: float | None = None,
        *,
        start_cost: ArrayLike | None = None,
        toward: bool = False,
        snap: float | None = None,
    ) -> xr.DataArray:
        """The least cost from any start to every cell, or with `toward` to any start; NaN if it is unreachable.

        `start_cost` is what each start has cost already.
        """
        places = self._ends().of(starts, "start", snap)
        costs = _for_each_cell(start_cost, places)
        return self._field(self._engine.field(places.cells, limit, start_cost=costs, toward=toward))

    def tree(
        self,
        starts: Any,
        limit: float | None = None,
        *,
        start_cost: ArrayLike | None = None,
        toward: bool = False,
        snap: float | None = None,
    ) -> xr.Dataset:
        """The ``field``, and as ``nearest`` the position in `starts` of the place that serves each cell, or -1."""
        places = self._ends().of(starts, "start", snap)
        costs = _for_each_cell(start_cost, places)
        tree = self._engine.tree(places.cells, limit, start_cost=costs, toward=toward)
        nearest = self._raster.like(_place_numbers(tree.nearest, places), "nearest", -1)
        return xr.Dataset({"field": self._field(tree.field), "nearest": nearest})

    def route(
        self, start: Any, goal: Any, limit: float | None = None, *, snap: float | None = None
    ) -> Route | None:
        """The cheapest route from any start to the nearest goal; or None if it is unreachable, or above `limit`."""
        ends = self._ends()
        starts, goals = ends.of(start, "start", snap), ends.of(goal, "goal", snap)
        return self._route(self._engine.route(starts.as_end(), goals.as_end(), limit))

    def routes(self, starts: Any, goals: Any, *, snap: float | None = None) -> list[Route | None]:
        """The cheapest route for each pair of a start and a goal, or None. They are paired as in `costs`."""
        ends = self._ends()
        pairs = Pairs(ends.of(starts, "start", snap), ends.of(goals, "goal", snap))
        return [self._route(found) for found in pairs.routes(self._engine)]

    def costs(self, starts: Any, goals: Any, *, snap: float | None = None) -> NDArray[np.float64]:
        """The least cost for each pair of a start and a goal, or inf. The places are broadcast."""
        ends = self._ends()
        pairs = Pairs(ends.of(starts, "start", snap), ends.of(goals, "goal", snap))
        return pairs.costs(self._engine)

    def matrix(self, starts: Any, goals: Any, *, snap: float | None = None) -> NDArray[np.float64]:
        """The least cost from each start to each goal, or inf, with a row for each start."""
        ends = self._ends()
        pairs = Pairs(ends.of(starts, "start", snap), ends.of(goals, "goal", snap), is_matrix=True)
        return pairs.costs(self._engine)

    def prepare(self) -> None:
        """Makes later routes and costs faster. No cost changes."""
        self._engine.prepare()

    def _ends(self) -> Ends:
        return Ends(self._raster, self._columns_around, self._engine)

    def _field(self, costs: Any) -> xr.DataArray:
        if isinstance(costs, np.ndarray):
            costs[np.isinf(costs)] = np.nan
        else:
            costs = np.where(np.isinf(costs), np.nan, costs)
        return self._raster.like(costs, "field", np.nan)

    def _route(self, found: _answers.Route | None) -> Route | None:
        if found is None:
            return None
        raster, edges = self._raster, None
        if self._columns_around is not None and raster.crs is not None:
            period = self._columns_around * abs(raster.dx)
            if raster.crs.is_geographic:
                edges = -round(period / 2, 6), round(period / 2, 6)
            elif _lengths.spans_globe(raster, self._columns_around):
                edges = tuple(sorted(raster.corners()[:, 0].tolist()))
        corners = found.corners if isinstance(found, _answers.AnyAngleRoute) else None
        return Route(found.cost, raster.centres(found.path), raster.crs, edges, corners)

    def __repr__(self) -> str:
        rows, columns = self._raster.shape
        crs = "no CRS" if self._raster.crs is None else self._raster.crs.name
        return f"geo.Grid(<{rows} rows, {columns} columns, {crs}>)"


def _opened(source: Source, name: str, chunks: Any) -> xr.DataArray:
    if isinstance(source, xr.DataArray):
        return source if chunks is None else _chunked(source, chunks)
    if not isinstance(source, str | os.PathLike):
        raise TypeError(
            f"{name} must be a path or a DataArray, not {type(source).__name__}: for a bare array, use gridbreak.Grid"
        )
    return read(source, chunks=chunks)


def _chunked(array: xr.DataArray, chunks: Any) -> xr.DataArray:
    is_by_axis = isinstance(chunks, tuple | list)
    return array.chunk(dict(zip(array.dims[-2:], chunks, strict=True)) if is_by_axis else chunks)


def _walls(walls: Any, raster: Raster) -> Any:  # a NumPy or a Dask array, or None
    if isinstance(walls, xr.DataArray):
        return _places.mask(walls, "walls", raster)
    if walls is not None and raster.is_transposed:
        raise ValueError(
            "the cost has x before y, and nothing tells which comes first in walls: "
            "give it the cost's coordinates, with cost.copy(data=walls)"
        )
    return walls


def _for_each_cell(start_cost: ArrayLike | None, places: Places) -> ArrayLike | None:
    if start_cost is None or places.are_single_cells:
        return start_cost
    costs = _points.start_costs(start_cost, places.count)
    return np.broadcast_to(costs, places.count)[places.numbers]


def _place_numbers(nearest: Any, places: Places) -> Any:  # a NumPy or a Dask array
    """From the numbers of the starts' cells to those of their places."""
    if places.are_single_cells:
        return nearest
    # The -1 of an unreachable cell picks the last of these.
    take = np.append(places.numbers, -1).astype(np.int32).take
    return (
        take(nearest)
        if isinstance(nearest, np.ndarray)
        else nearest.map_blocks(take, meta=nearest._meta)
    )
