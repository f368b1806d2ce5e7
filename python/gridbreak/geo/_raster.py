"""One band of a raster: its values, and where its cells lie."""

import math
import os
from typing import Any, TypeAlias

import numpy as np
import pyproj
import rioxarray
import xarray as xr
from affine import Affine
from numpy.typing import NDArray

from .. import _arrays, _extras

Source: TypeAlias = "str | os.PathLike[str] | xr.DataArray"

# The side of the chunks of a file that is too large for one surface.
CHUNK = 2048
# Two coordinates are the same if they differ by less than this share of a cell.
TOLERANCE = 0.01


def place(transform: Affine, column: float, row: float) -> tuple[float, float]:
    """The x and y of a point so many cells from the top left corner of a raster that is not rotated."""
    return transform.c + transform.a * column, transform.f + transform.e * row


class Raster:
    """A DataArray of two dimensions, rows first, with the centre of its first cell and its steps."""

    def __init__(self, source: Source, name: str) -> None:
        self.name = name
        array = source if isinstance(source, xr.DataArray) else _opened(source, name)
        y, x = _dimensions(array, name)
        others = [dimension for dimension in array.dims if dimension not in (y, x)]
        for dimension in others:
            if array.sizes[dimension] != 1:
                raise ValueError(
                    f"{name} has {array.sizes[dimension]} bands along {dimension!r}: open it with "
                    f"rioxarray.open_rasterio, and choose one with .isel({dimension}=0)"
                )
        self.array = array.squeeze(others, drop=True).transpose(y, x).rio.set_spatial_dims(x, y)
        self.shape = (self.array.shape[0], self.array.shape[1])
        self.crs = None if array.rio.crs is None else pyproj.CRS.from_user_input(array.rio.crs)
        stored = _stored_transform(array)
        if stored.b or stored.d:
            raise ValueError(
                f"{name} is rotated: make it north-up with .rio.reproject(crs), or with gdalwarp"
            )
        self.x, self.dx = self._axis(x, stored.c, stored.a)
        self.y, self.dy = self._axis(y, stored.f, stored.e)

    def _axis(self, dimension: str, edge: float, step: float) -> tuple[float, float]:
        """The first centre and the step. Coordinates win, since slicing leaves a transform stale."""
        if dimension not in self.array.coords:
            return edge + step / 2, step
        centres = np.asarray(self.array[dimension], np.float64)
        if len(centres) > 1:
            mean = (centres[-1] - centres[0]) / (len(centres) - 1)
            if mean == 0 or np.abs(np.diff(centres) - mean).max() > TOLERANCE * abs(mean):
                raise ValueError(
                    f"the cells of {self.name} are not evenly spaced along {dimension!r}: resample it with .rio.reproject(crs)"
                )
            step = step if math.isclose(step, mean, rel_tol=1e-6) else float(mean)
        return float(centres[0]), step

    @property
    def transform(self) -> Affine:
        return Affine(self.dx, 0, self.x - self.dx / 2, 0, self.dy, self.y - self.dy / 2)

    def require_grid_of(self, other: "Raster") -> None:
        steps = np.abs([other.dx, other.dy])
        is_same = (
            self.shape == other.shape
            and (np.abs(self.corners() - other.corners()) <= TOLERANCE * steps).all()
        )
        if not is_same or (
            self.crs and other.crs and not self.crs.equals(other.crs, ignore_axis_order=True)
        ):
            raise ValueError(
                f"{self.name} is on another grid than {other.name}: resample it with .rio.reproject_match({other.name})"
            )

    def corners(self) -> NDArray[np.float64]:
        """The x and y of its first cell's outer corner, and of its last cell's."""
        return np.array([place(self.transform, 0, 0), place(self.transform, *self.shape[::-1])])

    def values(self, refuses_negatives: bool) -> Any:  # a NumPy or a Dask array
        """Its numbers after any scale and offset, with NaN for no data."""
        attributes = self.array.attrs
        decoder = _Decoder(
            _arrays.declared_no_data(self.array),
            float(attributes.get("scale_factor", 1)),
            float(attributes.get("add_offset", 0)),
            self.transform if refuses_negatives else None,
        )
        data = self.array.data
        if self.array.chunks is None:
            return decoder(data)
        return data.map_blocks(decoder, meta=decoder(np.zeros((0, 0), data.dtype)))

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
        result = xr.DataArray(values, coordinates, (y, x), name)
        result.rio.set_spatial_dims(x, y)
        if self.crs is not None:
            result.rio.write_crs(self.array.rio.crs, inplace=True)
        result.rio.write_transform(self.transform, inplace=True)
        result.rio.write_coordinate_system(inplace=True)
        result.rio.write_nodata(no_data, inplace=True)
        return result


class _Decoder:
    """Turns stored numbers into true ones, for a whole array or a block of it."""

    def __init__(
        self, no_data: list[float], scale: float, offset: float, transform: Affine | None
    ) -> None:
        self.no_data = no_data
        self.scale = scale
        self.offset = offset
        self.transform = transform
        """If negative numbers are refused, this gives the place of one."""

    def __call__(self, stored: NDArray[Any], block_info: Any = None) -> NDArray[Any]:
        array = _arrays.masking(stored, self.no_data)
        if (self.scale, self.offset) != (1, 0):
            array = array.astype(np.float64) * self.scale + self.offset
        elif self.no_data or isinstance(array, np.ma.MaskedArray):
            array = array.astype(np.promote_types(array.dtype, np.float32), copy=False)
        array = np.ma.filled(array, np.nan) if isinstance(array, np.ma.MaskedArray) else array
        if self.transform is not None and (is_negative := array < 0).any():
            row, column = map(int, np.unravel_index(is_negative.argmax(), array.shape))
            top, left = (
                (first for first, _ in block_info[0]["array-location"]) if block_info else (0, 0)
            )
            x, y = place(self.transform, left + column + 0.5, top + row + 0.5)
            raise ValueError(
                f"the cost at ({x:.10g}, {y:.10g}) is {array[row, column]:g}, which is negative and not the no-data value: "
                f"if it means no data, declare that with .rio.write_nodata({array[row, column]:g})"
            )
        return array


def _opened(path: Any, name: str) -> xr.DataArray:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            f"{name} must be a path or a DataArray, not {type(path).__name__}: for a bare array, use gridbreak.Grid"
        )
    array = rioxarray.open_rasterio(path, masked=True, cache=False)
    if not isinstance(array, xr.DataArray):
        raise TypeError(f"{name} holds several rasters: open it with xarray, and pass one variable")
    if array.shape[-2] * array.shape[-1] > _arrays.MOST_CELLS:
        with _extras.needed("geo,dask"):
            import dask  # noqa: F401
        chunks = {"band": 1, "y": CHUNK, "x": CHUNK}
        array = rioxarray.open_rasterio(path, masked=True, chunks=chunks, lock=False)
        assert isinstance(array, xr.DataArray)
    return array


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


def _stored_transform(array: xr.DataArray) -> Affine:
    """The transform as a file gave it; or cells of one unit, if none did."""
    # With no coordinates to work from, rioxarray gives what is stored.
    bare = array.drop_vars([dimension for dimension in array.dims if dimension in array.coords])
    bare = bare.rio.set_spatial_dims(*reversed(_dimensions(array, "the raster")))
    transform: Affine = bare.rio.transform()
    return transform
