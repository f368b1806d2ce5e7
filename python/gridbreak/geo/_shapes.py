"""The cells that a Shapely geometry touches."""

from typing import Any

import numpy as np
import rasterio.features
import shapely
import shapely.affinity
from affine import Affine
from numpy.typing import NDArray

from ._engines import Cells
from ._raster import Raster, place

# The most cells that are rasterized at once. A long road crosses a huge window, and touches little of it.
MOST_CELLS = 2**22


def points_if_all_are(shapes: NDArray[Any], name: str) -> NDArray[Any]:
    """Their x and y if they are all points, which is far faster; or else the same geometries."""
    is_nothing = ~shapely.is_geometry(shapes)
    if is_nothing.any() or (is_nothing := shapely.is_empty(shapes)).any():
        raise ValueError(f"{name} number {is_nothing.argmax()} has no geometry: leave it out")
    if (shapely.get_type_id(shapes) == shapely.GeometryType.POINT).all():
        return np.asarray(shapely.get_coordinates(shapes).reshape(*shapes.shape, 2))
    return shapes


def near(raster: Raster, shape: Any, period: float | None) -> Any:
    """A longitude may be given from -180 or from 0. This takes the copies of a shape that lie on the raster."""
    if period is None or np.abs(shape.bounds[::2]).max() > period * (1 + 1e-9):
        return shape
    west, east = np.sort(raster.corners()[:, 0])
    left, _, right, _ = shape.bounds
    if west <= left and right <= east:
        return shape
    shifts = [it for it in (-period, 0, period) if left + it <= east and right + it >= west]
    nearest = -period * round(((left + right) - (west + east)) / 2 / period)
    copies = [shapely.affinity.translate(shape, shift) for shift in shifts or [nearest]]
    return copies[0] if len(copies) == 1 else shapely.GeometryCollection(copies)


def cells(shape: Any, raster: Raster) -> Cells:
    """Every cell that it touches. A point touches only the one that holds it."""
    if shape.geom_type in ("Point", "MultiPoint"):
        found, is_inside = raster.cells_at(shapely.get_coordinates(shape))
        return found[is_inside]
    if shape.geom_type == "GeometryCollection":
        return np.concatenate([cells(part, raster) for part in shape.geoms if not part.is_empty])
    if not np.isfinite(shape.bounds).all():
        return np.zeros((0, 2), np.intp)
    return _rasterized(shape, raster, *raster.window(np.reshape(shape.bounds, (2, 2))))


def _rasterized(shape: Any, raster: Raster, rows: range, columns: range) -> Cells:
    corner = place(raster.transform, columns.start, rows.start)
    box = shapely.box(*corner, *place(raster.transform, columns.stop, rows.stop))
    is_large = len(rows) * len(columns) > MOST_CELLS
    if not rows or not columns or (is_large and not shape.intersects(box)):
        return np.zeros((0, 2), np.intp)
    if is_large:
        quarters = [(down, across) for down in _halves(rows) for across in _halves(columns)]
        return np.concatenate([_rasterized(shape, raster, *quarter) for quarter in quarters])
    transform = Affine(raster.dx, 0, corner[0], 0, raster.dy, corner[1])
    burnt = rasterio.features.rasterize(
        [shape], (len(rows), len(columns)), transform=transform, all_touched=True, dtype="uint8"
    )
    return np.argwhere(burnt) + (rows.start, columns.start)


def _halves(cells: range) -> tuple[range, range]:
    return cells[: len(cells) // 2], cells[len(cells) // 2 :]


def distances(shape: Any, points: NDArray[np.float64], metric: NDArray[np.float64]) -> Any:
    """From a shape to each point, once `metric` has taken both to metres."""
    in_metres = shapely.transform(shape, lambda vertices: vertices @ metric.T)
    return shapely.distance(in_metres, shapely.points(points @ metric.T))
