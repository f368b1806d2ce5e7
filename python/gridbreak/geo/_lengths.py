"""The lengths of a raster's steps, in metres on the ground."""

import math
from dataclasses import dataclass

import numpy as np
import pyproj
from numpy.typing import NDArray

from ._raster import Raster

# A row on a pole has no width, and a step needs some.
LEAST_METRES = 1e-6


@dataclass(frozen=True)
class Lengths:
    down: float | NDArray[np.float64]
    across: float | NDArray[np.float64]
    columns_around: float | None = None
    """How many of its columns go once round the globe, if its rows are parallels."""


def of(raster: Raster) -> Lengths:
    crs = raster.crs
    while crs is not None and (crs.is_compound or crs.is_bound):
        crs = crs.sub_crs_list[0] if crs.is_compound else crs.source_crs
    if crs is None or not (crs.is_geographic or _is_mercator(crs)):
        metres = crs.axis_info[0].unit_conversion_factor if crs is not None and crs.axis_info else 1
        return Lengths(abs(raster.dy) * metres, abs(raster.dx) * metres)

    # On these, a row is a parallel, and all its cells are alike.
    ys = raster.y + raster.dy * np.arange(raster.shape[0])
    if crs.is_geographic:
        degrees = math.degrees(crs.axis_info[0].unit_conversion_factor)
        latitudes, width = ys * degrees, abs(raster.dx) * degrees
    else:
        to_degrees = pyproj.Transformer.from_crs(crs, crs.geodetic_crs, always_xy=True).transform
        latitudes = to_degrees(np.full_like(ys, raster.x), ys)[1]
        west, east = to_degrees([raster.x, raster.x + abs(raster.dx)], [raster.y] * 2)[0]
        width = (east - west) % 360
    if np.abs(latitudes).max() > 90 + 1e-6:
        raise ValueError(
            f"{raster.name} has a row at latitude {latitudes[np.abs(latitudes).argmax()]:g}, so its CRS "
            "cannot be right: give it the true one with .rio.write_crs"
        )
    latitudes = np.clip(latitudes, -90, 90)
    geod = crs.get_geod()
    assert geod is not None
    zeros = np.zeros_like(latitudes)
    across = geod.inv(zeros, latitudes, zeros + width, latitudes)[2]
    between = geod.inv(zeros[1:], latitudes[:-1], zeros[1:], latitudes[1:])[2]
    return Lengths(_with_means(np.asarray(between)), np.maximum(across, LEAST_METRES), 360 / width)


def _is_mercator(crs: pyproj.CRS) -> bool:
    method = crs.coordinate_operation.method_name if crs.coordinate_operation else ""
    return "Mercator" in method and "Transverse" not in method and "Oblique" not in method


def _with_means(between: NDArray[np.float64]) -> NDArray[np.float64]:
    """A height for each row, so that the mean of two, which a step takes, is the distance `between` them."""
    if not len(between):
        return np.ones(1)
    signs = (-1.0) ** np.arange(len(between) + 1)
    heights = signs * np.append(0, np.cumsum(2 * signs[1:] * between))
    # Any amount may be added to every second row and taken from the others. This keeps all above 0.
    least = between.argmin()
    balanced: NDArray[np.float64] = heights + signs * signs[least] * (
        between[least] - heights[least]
    )
    return balanced


def wraps(lengths: Lengths, raster: Raster) -> bool:
    """Whether the raster spans the globe."""
    if lengths.columns_around is None:
        return False
    surplus = raster.shape[1] - lengths.columns_around
    if surplus > 0.5:
        raise ValueError(
            f"{raster.name} goes more than once round the globe: drop its last {round(surplus)} "
            "columns with .isel, or pass wrap=False"
        )
    return bool(abs(surplus) <= 0.5)
