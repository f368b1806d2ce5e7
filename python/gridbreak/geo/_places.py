"""From points on a map to the cells of a raster."""

from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from .. import _arrays, _points
from ._raster import Raster


def mask(source: xr.DataArray, name: str, raster: Raster) -> Any:  # a NumPy or a Dask array
    other = Raster(source, name)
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


def cells(source: Any, name: str, raster: Raster, columns_around: float | None) -> NDArray[np.intp]:
    """The row and the column of each point, in the shape that the points have."""
    if is_mask(source):
        listed = mask(source, name, raster)
        if isinstance(listed, np.ndarray):
            return np.argwhere(listed)
        from ..chunked._source import set_cells

        return np.column_stack(np.divmod(set_cells(listed), raster.shape[1]))
    points = _coordinates(source, name, raster)
    if points.shape[-1:] != (2,):
        raise ValueError(
            f"{name} must be (x, y), or an (n, 2) array, but its shape is {points.shape}"
        )
    rows = (points[..., 1] - raster.y) / raster.dy + 0.5
    columns = (points[..., 0] - raster.x) / raster.dx + 0.5
    if columns_around is not None and raster.crs is not None and raster.crs.is_geographic:
        # A longitude may be given from -180 or from 0.
        is_elsewhere = ((columns < 0) | (columns > raster.shape[1])) & (
            np.abs(points[..., 0]) <= 360
        )
        columns = np.where(is_elsewhere, columns % columns_around, columns)
    places = np.stack([rows, columns], axis=-1)
    is_inside = ((places >= 0) & (places <= raster.shape)).all(axis=-1)
    if not is_inside.all():
        x, y = points.reshape(-1, 2)[is_inside.argmin()]
        xs, ys = np.sort(raster.corners().T)
        raise IndexError(
            f"{name} ({x:.10g}, {y:.10g}) is outside the raster, which has x from {xs[0]:.10g} to {xs[1]:.10g} and "
            f"y from {ys[0]:.10g} to {ys[1]:.10g}: give (x, y) in its CRS, or a GeoPandas object in any"
        )
    found: NDArray[np.intp] = np.minimum(places.astype(np.intp), np.subtract(raster.shape, 1))
    return found


def _coordinates(source: Any, name: str, raster: Raster) -> NDArray[np.float64]:
    if hasattr(source, "to_crs"):
        if source.crs is not None and raster.crs is None:
            raise ValueError(
                f"{name} has a CRS, and the raster has none: give it one with .rio.write_crs"
            )
        shapes = (source if source.crs is None else source.to_crs(raster.crs)).geometry
        if not (shapes.geom_type == "Point").all() or shapes.is_empty.any():
            raise ValueError(
                f"{name} must be points: take their .centroid, or burn the shapes into a boolean DataArray"
            )
        return np.column_stack([shapes.x, shapes.y])
    if getattr(source, "geom_type", None) == "Point":
        return np.array([source.x, source.y])
    points = _arrays.loaded(source)
    _points.require_unmasked(points, name)
    if points.dtype.kind not in "iuf":
        raise TypeError(
            f"{name} must be (x, y), an (n, 2) array, GeoPandas points or a boolean DataArray"
        )
    return np.asarray(points, np.float64)
