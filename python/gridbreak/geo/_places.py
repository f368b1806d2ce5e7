"""From places on a map to the cells of a raster. A *place* is a point or a shape, and each has a number."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from .. import _arrays, _points
from . import _crs
from ._engines import Cells
from ._raster import Raster

_PLANAR_NAMES = ("x", "y"), ("easting", "northing")
_GEOGRAPHIC_NAMES = ("lon", "lat"), ("long", "lat"), ("lng", "lat"), ("longitude", "latitude")


@dataclass(frozen=True)
class Places:
    """The cells of some places, one place after another."""

    cells: Cells
    numbers: NDArray[np.intp]
    """The place that each cell belongs to."""
    shape: tuple[int, ...]
    """That of the array of places. They are numbered row by row."""
    geometries: NDArray[Any]
    """For each place, its x and y or its Shapely geometry. A mask has none."""

    @property
    def count(self) -> int:
        return math.prod(self.shape)

    @property
    def are_single_cells(self) -> bool:
        """Once every place has a cell."""
        return len(self.cells) == self.count

    @functools.cached_property
    def firsts(self) -> NDArray[np.intp]:
        """Where each place's cells begin, and where the last one's end."""
        return np.searchsorted(self.numbers, np.arange(self.count + 1))

    def as_end(self) -> Cells | tuple[int, ...]:
        """Its cells. A `Grid` reads a lone one far faster as a tuple."""
        return tuple(self.cells[0].tolist()) if len(self.cells) == 1 else self.cells

    def cells_of(self, number: int) -> Cells:
        return self.cells[self.firsts[number] : self.firsts[number + 1]]


def mask(source: xr.DataArray, name: str, raster: Raster) -> Any:  # a NumPy or a Dask array
    other = Raster(source, name, _crs.declared(source) or raster.crs)
    other.require_grid_of(raster)
    if other.array.dtype != np.bool_:
        raise TypeError(
            f"{name} must be a boolean DataArray, not {other.array.dtype}: compare it, as in raster == 1"
        )
    return other.array.data


def is_mask(source: object) -> bool:
    """A DataArray is a mask, unless it is shaped as a list of points."""
    return isinstance(source, xr.DataArray) and (
        source.dtype == np.bool_ or source.shape[-1:] != (2,)
    )


def of(source: Any, name: str, raster: Raster, columns_around: float | None) -> Places:
    """The cells that each place touches. One that is outside the raster has none."""
    if is_mask(source):
        cells = _set_cells(mask(source, name, raster))
        return Places(cells, np.arange(len(cells)), (len(cells),), np.zeros(0))
    given = _array(source, name, raster)
    period = None if columns_around is None else columns_around * abs(raster.dx)
    if given.dtype == object:
        # Whoever has geometries has Shapely.
        from . import _shapes

        given = _shapes.points_if_all_are(given, name)
        if given.dtype == object:
            shapes = [_shapes.near(raster, shape, period) for shape in given.flat]
            parts = [_shapes.cells(shape, raster) for shape in shapes]
            numbers = np.repeat(np.arange(len(parts)), list(map(len, parts)))
            return Places(np.concatenate(parts), numbers, given.shape, np.array(shapes, object))
    points = given.reshape(-1, 2)
    cells, is_inside = raster.cells_at(points)
    if is_inside.all():
        return Places(cells, np.arange(len(cells)), given.shape[:-1], points)
    if period is not None:
        points = _near(raster, points, period)
        cells, is_inside = raster.cells_at(points)
    return Places(cells[is_inside], np.flatnonzero(is_inside), given.shape[:-1], points)


def _set_cells(mask: Any) -> Cells:  # a NumPy or a Dask array
    if isinstance(mask, np.ndarray):
        return np.argwhere(mask)
    from ..chunked._source import set_cells

    return np.column_stack(np.divmod(set_cells(mask), mask.shape[1]))


def _near(raster: Raster, points: NDArray[np.float64], period: float) -> NDArray[np.float64]:
    """A longitude may be given from -180 or from 0. This takes the one that is nearest to the raster."""
    west, east = np.sort(raster.corners()[:, 0])
    xs = points[:, 0]
    is_elsewhere = ((xs < west) | (xs > east)) & (np.abs(xs) <= period * (1 + 1e-9))
    turns = np.where(is_elsewhere, np.round((xs - (west + east) / 2) / period), 0)
    return np.column_stack([xs - turns * period, points[:, 1]])


def _array(source: Any, name: str, raster: Raster) -> NDArray[Any]:
    """Shapely geometries in the raster's CRS, or floats whose last axis is x and y."""
    if hasattr(source, "to_crs"):
        if source.crs is not None and raster.crs is None:
            raise ValueError(
                f"{name} has a CRS, and the raster has none: give it one with .rio.write_crs"
            )
        shapes = getattr(source, "geometry", source)
        return np.asarray(shapes if source.crs is None else shapes.to_crs(raster.crs), object)
    if isinstance(source, tuple | list) and len(source) == 2 and all(map(_is_axis, source)):
        raise ValueError(
            f"{name} is two arrays, which may be two points or all the xs and all the ys: "
            "pass np.stack(points), or np.column_stack([xs, ys])"
        )
    points = _arrays.loaded(_x_then_y(source, name, raster) if hasattr(source, "iloc") else source)
    _points.require_unmasked(points, name)
    if points.dtype == object and hasattr(points.flat[0], "geom_type"):
        return points
    if points.dtype.kind not in "iuf":
        raise TypeError(
            f"{name} must be (x, y), an (n, 2) array, GeoPandas or Shapely geometries, or a boolean DataArray"
        )
    if points.shape[-1:] != (2,):
        raise ValueError(
            f"{name} must be (x, y), or an (n, 2) array, but its shape is {points.shape}"
        )
    return np.asarray(points, np.float64)


def _is_axis(part: Any) -> bool:
    return getattr(part, "ndim", 0) == 1 and part.dtype.kind in "iuf"


def _x_then_y(table: Any, name: str, raster: Raster) -> Any:  # a pandas table, or one of its rows
    """Its two columns that are named as coordinates; or all of it, if none are."""
    labels = {str(label).lower(): label for label in table.axes[-1]}
    for names in _PLANAR_NAMES + _GEOGRAPHIC_NAMES:
        if labels.keys() >= set(names):
            if names in _GEOGRAPHIC_NAMES and raster.crs and raster.crs.is_projected:
                raise ValueError(
                    f"{name} has longitudes and latitudes, and the raster is projected: "
                    "pass geopandas.points_from_xy(longitudes, latitudes, crs=4326)"
                )
            return table[[labels[it] for it in names]].astype(float)
    return table
