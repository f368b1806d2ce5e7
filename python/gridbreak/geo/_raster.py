"""Where the cells of a DataArray lie."""

import math
from typing import Any

import numpy as np
import pyproj
import rioxarray
import xarray as xr
from affine import Affine
from numpy.typing import ArrayLike, NDArray

from . import _crs

# Two coordinates are the same if they differ by less than this share of a cell.
TOLERANCE = 0.01


def place(transform: Affine, column: float, row: float) -> tuple[float, float]:
    """The x and y of a point so many cells from the top left corner of a raster that is not rotated."""
    return transform.c + transform.a * column, transform.f + transform.e * row


class Raster:
    """A DataArray of two dimensions, rows first, with the centre of its first cell and its steps."""

    metres = 1.0
    """The metres in the unit of its coordinates, if that is a length."""

    def __init__(self, array: xr.DataArray, name: str, crs: pyproj.CRS | None) -> None:
        """`crs` is the array's own, or else that of another on the same grid."""
        self.name = name
        y, x = _dimensions(array, name)
        others = [dimension for dimension in array.dims if dimension not in (y, x)]
        for dimension in others:
            if array.sizes[dimension] != 1:
                raise ValueError(
                    f"{name} has {array.sizes[dimension]} bands along {dimension!r}: choose one with "
                    f"gridbreak.geo.read(path, band=1), or with .isel({dimension}=0)"
                )
        self.array = array.squeeze(others).transpose(y, x).rio.set_spatial_dims(x, y)
        self.shape = (self.array.shape[0], self.array.shape[1])
        self.is_transposed = array.dims.index(x) < array.dims.index(y)
        self.crs, self.metres = _crs.of_axes(array, x, crs, name)
        stored = _stored_transform(array, y, x)
        if stored.b or stored.d:
            raise ValueError(
                f"{name} is rotated: make it north-up with .rio.reproject(crs), or with gdalwarp"
            )
        self.x, self.dx = self._axis(x, stored.c, stored.a)
        self.y, self.dy = self._axis(y, stored.f, stored.e)

    def _axis(self, dimension: Any, edge: float, step: float) -> tuple[float, float]:
        """The first centre and the step. Coordinates win, since slicing leaves a transform stale."""
        if dimension not in self.array.coords:
            return edge + step / 2, step
        centres = np.asarray(self.array[dimension], np.float64)
        if len(centres) > 1:
            mean = (centres[-1] - centres[0]) / (len(centres) - 1)
            if not np.abs(np.diff(centres) - mean).max() < self._tolerance(dimension, mean):
                raise ValueError(
                    f"the cells of {self.name} are not evenly spaced along {dimension!r}: resample it with .rio.reproject(crs)"
                )
            step = step if math.isclose(step, mean, rel_tol=1e-6) else float(mean)
        return float(centres[0]), step

    def _tolerance(self, dimension: Any, step: float) -> float:
        """How far a coordinate may be off. In single precision, rounding alone can be much of a cell."""
        rounding = 0.0
        if dimension in self.array.coords and self.array[dimension].dtype == np.float32:
            rounding = 2 * float(np.spacing(np.abs(self.array[dimension].values).max()))
        return min(TOLERANCE * abs(step) + rounding, abs(step) / 2)

    @property
    def transform(self) -> Affine:
        return Affine(self.dx, 0, self.x - self.dx / 2, 0, self.dy, self.y - self.dy / 2)

    def centres(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The x and y of some cells, whose last axis is the row and the column."""
        return np.asarray(np.asarray(cells)[..., ::-1] * (self.dx, self.dy) + (self.x, self.y))

    def _positions(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """The rows and the columns from its first corner to some (n, 2) points."""
        return np.asarray((points[:, ::-1] - (self.y, self.x)) / (self.dy, self.dx) + 0.5)

    def cells_at(self, points: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """The cell that holds each of some (n, 2) points, and whether there is one."""
        positions = self._positions(points)
        is_inside = np.asarray(((positions >= 0) & (positions <= self.shape)).all(axis=1))
        positions[~is_inside] = 0
        return np.minimum(positions.astype(np.intp), np.subtract(self.shape, 1)), is_inside

    def window(self, corners: NDArray[np.float64], wraps: bool = False) -> tuple[range, range]:
        """The rows and the columns that a box touches, and one more. If it `wraps`, they may pass either side."""
        first, last = np.floor(np.sort(self._positions(corners), axis=0))
        margin = np.array([0, self.shape[1] // 2 + 1 if wraps else 0])
        first, stop = (
            np.clip([first - 1, last + 2], -margin, self.shape + margin).astype(int).tolist()
        )
        return range(first[0], stop[0]), range(first[1], stop[1])

    def corners(self) -> NDArray[np.float64]:
        """The x and y of its first cell's outer corner, and of its last cell's."""
        return np.array([place(self.transform, 0, 0), place(self.transform, *self.shape[::-1])])

    def require_grid_of(self, other: "Raster") -> None:
        tolerances = [
            [it._tolerance(it.array.dims[1], it.dx), it._tolerance(it.array.dims[0], it.dy)]
            for it in (self, other)
        ]
        is_near = np.abs(self.corners() - other.corners()) <= np.max(tolerances, axis=0)
        if self.shape != other.shape or not is_near.all() or not _agree(self.crs, other.crs):
            raise ValueError(
                f"{self.name} is on another grid than {other.name}: resample it with .rio.reproject_match({other.name})"
            )

    def like(self, values: Any, name: str, no_data: float) -> xr.DataArray:
        """A result on the same grid."""
        y, x = self.array.dims
        centres = {
            y: self.y + self.dy * np.arange(self.shape[0]),
            x: self.x + self.dx * np.arange(self.shape[1]),
        }
        coordinates = {
            axis: self.array[axis].variable if axis in self.array.coords else centres[axis]
            for axis in centres
        }
        wkt = None if self.crs is None else self.crs.srs
        result = _crs.placed(values, coordinates, wkt, self.transform, no_data)
        result.name = name
        result.rio.set_spatial_dims(x, y).rio.write_coordinate_system(inplace=True)
        return result


def _agree(first: pyproj.CRS | None, second: pyproj.CRS | None) -> bool:
    if first is None or second is None:
        return True
    return _crs.horizontal(first).equals(_crs.horizontal(second), ignore_axis_order=True)


def _dimensions(array: xr.DataArray, name: str) -> tuple[str, str]:
    """The names of the rows and of the columns."""
    if array.ndim < 2:
        raise ValueError(f"{name} must have two dimensions, but its shape is {array.shape}")
    try:
        return array.rio.y_dim, array.rio.x_dim
    except rioxarray.exceptions.MissingSpatialDimensionError:
        if {"lat", "lon"} <= set(array.dims):
            return "lat", "lon"
        raise ValueError(
            f"nothing tells which of {name}'s dimensions {array.dims} are y and x: name them so, with .rename"
        ) from None


def _stored_transform(array: xr.DataArray, y: str, x: str) -> Affine:
    """The transform as a file gave it; or cells of one unit, if none did."""
    # With no coordinates to work from, rioxarray gives what is stored.
    bare = array.drop_vars([dimension for dimension in array.dims if dimension in array.coords])
    transform: Affine = bare.rio.set_spatial_dims(x, y).rio.transform()
    return transform
