"""The nearest open cell to a place that has none."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _lengths
from ._engines import Cells
from ._raster import Raster

# The first look goes so many cells from the place, and each later one so many times further.
FIRST_CELLS, GROWTH = 16, 4
# The most cells that are tested at once.
BATCH = 2**20


class Snapper:
    """Distances are metres on the ground, from a place to the centre of a cell."""

    def __init__(
        self,
        raster: Raster,
        columns_around: float | None,
        are_walls: Callable[[Cells], NDArray[np.bool_]],
    ) -> None:
        self._raster = raster
        self._wraps = _lengths.spans_globe(raster, columns_around)
        self._are_walls = are_walls
        self._metric_at = _lengths.metric(raster)

    def nearest_open(self, place: Any, metres: float) -> Cells | None:
        """For an x and a y, or a Shapely geometry. Among equals it takes the first in row order."""
        is_point = isinstance(place, np.ndarray)
        bounds = np.array([place, place] if is_point else place.bounds).reshape(2, 2)
        if not np.isfinite(bounds).all():
            return None
        metric = self._metric_at(bounds.mean(axis=0))
        if is_point:
            distances = functools.partial(_from_point, place, metric=metric)
        else:
            from . import _shapes

            distances = functools.partial(_shapes.distances, place, metric=metric)
        # How far x and y may go in a metre.
        reach = np.linalg.norm(np.linalg.pinv(metric), axis=1)
        radius = FIRST_CELLS * np.linalg.norm(metric @ (self._raster.dx, self._raster.dy))
        everything = self._raster.window(np.array([[-np.inf] * 2, [np.inf] * 2]), self._wraps)
        while True:
            radius = min(radius, metres)
            window = self._raster.window(bounds + np.outer([-radius, radius], reach), self._wraps)
            distance, cell = self._nearest_in(*window, distances)
            if distance <= radius or radius == metres or window == everything:
                return cell if distance <= metres else None
            radius *= GROWTH

    def _nearest_in(
        self, rows: range, columns: range, distances: Callable[[Any], Any]
    ) -> tuple[float, Cells | None]:
        least, nearest = np.inf, None
        height = max(1, BATCH // max(1, len(columns)))
        for top in rows[::height] if columns else ():
            band = np.mgrid[top : min(top + height, rows.stop), columns.start : columns.stop]
            unwrapped = band.reshape(2, -1).T
            cells = unwrapped % self._raster.shape
            is_open = ~self._are_walls(cells)
            found = distances(self._raster.centres(unwrapped[is_open]))
            if found.min(initial=np.inf) < least:
                least, nearest = found.min(), cells[is_open][found.argmin()]
        return least, nearest


def _from_point(point: Any, others: NDArray[np.float64], metric: NDArray[np.float64]) -> Any:
    return np.linalg.norm((others - point) @ metric.T, axis=1)
