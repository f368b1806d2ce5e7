"""`Grid`: a raster that is ready to be searched."""

import warnings
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike, NDArray

from .._rules import Slope, Step
from . import _lengths, _places
from ._engines import Cells, InChunks, Whole
from ._raster import Raster, Source, place
from ._route import Route


class Grid:
    """A raster of costs for each metre. Its no-data cells are walls.

    Lengths are metres on the ground, or with no CRS the raster's own units. The rules default to
    those of every GIS: eight neighbours, the mean of both cells, and corners cut. A DataArray in
    chunks, or a file of over 2**28 cells, is searched by `gridbreak.chunked` and gives lazy results.

    Args:
        cost: A path that GDAL can read, or a DataArray.
        elevation: A path or a DataArray on the same grid, in metres.
        walls: A boolean DataArray on the same grid.
        wrap: By default, whether the raster spans the globe.

    The other keywords are as in `gridbreak.Grid`.
    """

    def __init__(
        self,
        cost: Source,
        *,
        elevation: "Source | None" = None,
        walls: "xr.DataArray | NDArray[np.bool_] | None" = None,
        diagonal: bool = True,
        cut_corners: bool | None = None,
        step: Step = "mean",
        spacing: Any = None,  # as in gridbreak.Grid
        wrap: bool | None = None,
        slope: Slope = "tobler",
        solver: str = "auto",
        threads: int | None = None,
    ) -> None:
        self._raster = raster = Raster(cost, "cost")
        lengths = _lengths.of(raster)
        self._columns_around = lengths.columns_around
        keywords: dict[str, Any] = {
            "walls": _places.mask(walls, "walls", raster)
            if isinstance(walls, xr.DataArray)
            else walls,
            "diagonal": diagonal,
            "cut_corners": bool(diagonal) if cut_corners is None else cut_corners,
            "step": step,
            "spacing": (lengths.down, lengths.across) if spacing is None else spacing,
            "wrap": _lengths.wraps(lengths, raster) if wrap is None else wrap,
            "slope": slope,
            "solver": solver,
            "threads": threads,
        }
        if elevation is not None:
            heights = Raster(elevation, "elevation")
            heights.require_grid_of(raster)
            keywords["elevation"] = heights.values(refuses_negatives=False)
        costs = raster.values(refuses_negatives=True)
        is_lazy = any(hasattr(array, "dask") for array in (costs, keywords.get("elevation")))
        self._engine = InChunks(costs, keywords) if is_lazy else Whole(costs, keywords)

    def field(
        self,
        starts: Any,
        limit: float | None = None,
        *,
        start_cost: ArrayLike | None = None,
        toward: bool = False,
    ) -> xr.DataArray:
        """The least cost from any start to every cell, or with `toward` to any start; NaN if it is unreachable.

        Starts are ``(x, y)``, an (n, 2) array of those, GeoPandas points, or a boolean DataArray.
        """
        return self._field(
            self._engine.field(self._starts(starts), limit, start_cost=start_cost, toward=toward)
        )

    def tree(
        self,
        starts: Any,
        limit: float | None = None,
        *,
        start_cost: ArrayLike | None = None,
        toward: bool = False,
    ) -> xr.Dataset:
        """The ``field``, and as ``nearest`` the number of the start that serves each cell, or -1."""
        tree = self._engine.tree(self._starts(starts), limit, start_cost=start_cost, toward=toward)
        return xr.Dataset(
            {
                "field": self._field(tree.field),
                "nearest": self._raster.like(tree.nearest, "nearest", -1),
            }
        )

    def route(self, start: Any, goal: Any, limit: float | None = None) -> Route | None:
        """The cheapest route from any start to the nearest goal; or None if it is unreachable, or above `limit`."""
        found = self._engine.route(self._starts(start), self._cells(goal, "goal"), limit)
        if found is None:
            return None
        raster = self._raster
        coordinates = found.path[:, ::-1] * (raster.dx, raster.dy) + (raster.x, raster.y)
        return Route(found.cost, coordinates, raster.crs)

    def costs(self, starts: Any, goals: Any) -> NDArray[np.float64]:
        """The least cost for each pair of a start and a goal, or inf. The points are broadcast."""
        return self._engine.costs(self._starts(starts), self._cells(goals, "goal"))

    def prepare(self) -> None:
        """Makes later routes and costs faster. No cost changes."""
        self._engine.prepare()

    def _field(self, costs: Any) -> xr.DataArray:
        if isinstance(costs, np.ndarray):
            costs[np.isinf(costs)] = np.nan
        else:
            costs = np.where(np.isinf(costs), np.nan, costs)
        return self._raster.like(costs, "field", np.nan)

    def _cells(self, points: Any, name: str) -> Cells:
        return _places.cells(points, name, self._raster, self._columns_around)

    def _starts(self, starts: Any) -> Cells:
        """A point on no data is an error. An area may well overlap some, so a mask gets a warning."""
        cells = self._cells(starts, "start")
        listed = cells.reshape(-1, 2)
        on_walls = np.flatnonzero(self._engine.are_walls(listed) if len(listed) else [])
        if len(on_walls):
            row, column = listed[on_walls[0]].tolist()
            x, y = place(self._raster.transform, column + 0.5, row + 0.5)
            message = (
                f"{len(on_walls)} of the {len(listed)} starts are on no-data cells or walls, and would reach nothing; "
                f"the first is number {on_walls[0]}, at ({x:.10g}, {y:.10g})"
            )
            if not _places.is_mask(starts) or len(on_walls) == len(listed):
                raise ValueError(f"{message}: move them, or leave them out")
            warnings.warn(message, stacklevel=3)
        return cells

    def __repr__(self) -> str:
        rows, columns = self._raster.shape
        crs = "no CRS" if self._raster.crs is None else self._raster.crs.name
        return f"geo.Grid(<{rows} rows, {columns} columns, {crs}>)"
