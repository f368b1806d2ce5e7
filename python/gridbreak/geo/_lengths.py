"""The lengths of a raster's steps, in metres on the ground.

A projection is judged by what it does, and never by its name:

    its rows are parallels and its columns meridians     a length for each row
    its own unit is within 2% of the truth, as UTM's is  that unit, which agrees with GRASS
    anything else                                        a length for each cell
"""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._globe import Floats, Globe
from ._lattice import LEAST_METRES, Lattice
from ._raster import Raster

Spacing: TypeAlias = tuple[float, float] | tuple[Floats, Floats] | Lattice

# So many rows and columns are probed. They must be a little within 2%, for the sake of the cells between them.
PROBES, MOST_ERROR = 9, 0.019


def spacing(raster: Raster, globe: Globe | None) -> Spacing:
    if globe is None:
        return abs(raster.dy) * raster.metres, abs(raster.dx) * raster.metres
    if globe.cell_degrees is not None:
        rows = np.arange(raster.shape[0])
        degrees = globe.degrees(rows, 0)
        if globe.are_on_globe(rows, 0, degrees).all():
            return _by_row(globe, degrees[1], globe.cell_degrees)
        if globe.crs.is_geographic:
            raise ValueError(
                f"{raster.name} has a row at latitude {degrees[1][np.abs(degrees[1]).argmax()]:g}, so its CRS "
                "cannot be right: give it the true one with .rio.write_crs"
            )
    if _is_true_to_scale(globe):
        return globe.sides
    if not globe.are_on_globe(*_probes(globe)).any():
        raise ValueError(
            f"{raster.name} is off the globe, so its CRS cannot be right: "
            "give it the true one with .rio.write_crs, or pass spacing="
        )
    return Lattice(globe)


def _probes(globe: Globe) -> tuple[Floats, Floats]:
    rows, columns = (np.linspace(0, side - 1, PROBES) for side in globe.shape)
    return rows[:, None], columns[None]


def _is_true_to_scale(globe: Globe) -> bool:
    lengths, is_on = globe.steps(*_probes(globe), (1, 1))
    diagonal = math.hypot(*globe.sides)
    errors = np.array([*globe.sides, diagonal, diagonal]) - lengths.T
    return bool(is_on.all() and (np.abs(errors) <= MOST_ERROR * lengths.T).all())


def _by_row(globe: Globe, latitudes: Floats, cell_degrees: float) -> tuple[Floats, Floats]:
    latitudes = np.clip(latitudes, -90, 90)
    zeros = np.zeros_like(latitudes)
    across = globe.geod.inv(zeros, latitudes, zeros + cell_degrees, latitudes)[2]
    between = globe.geod.inv(zeros[1:], latitudes[:-1], zeros[1:], latitudes[1:])[2]
    return _with_means(np.asarray(between)), np.maximum(across, LEAST_METRES)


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


def spans_globe(raster: Raster, columns_around: float | None) -> bool:
    """`columns_around` is how many of its columns go once round the globe, if they are meridians."""
    return columns_around is not None and abs(raster.shape[1] - columns_around) <= 0.5


def wraps(raster: Raster, columns_around: float | None) -> bool:
    if columns_around is not None and (surplus := raster.shape[1] - columns_around) > 0.5:
        raise ValueError(
            f"{raster.name} goes more than once round the globe: drop its last {round(surplus)} "
            "columns with .isel, or pass wrap=False"
        )
    return spans_globe(raster, columns_around)


def metric(raster: Raster) -> Callable[[Floats], Floats]:
    """For any point, a matrix that takes offsets in x and y near it to metres along two perpendicular axes."""
    globe = Globe.of(raster)
    own_unit = np.eye(2) * raster.metres
    if globe is None or (globe.cell_degrees is None and _is_true_to_scale(globe)):
        return lambda _: own_unit

    def at(point: Floats) -> Floats:
        column, row = (point - (raster.x, raster.y)) / (raster.dx, raster.dy)
        around = np.array([(0, 0, -0.01, 0.01), (-0.01, 0.01, 0, 0)]) + [[row], [column]]
        space = globe.in_space(globe.degrees(*around))
        jacobian = (space[:, 1::2] - space[:, ::2]) / (0.02 * raster.dx, 0.02 * raster.dy)
        if not np.isfinite(jacobian).all():
            return np.diag(np.divide(globe.sides[::-1], (raster.dx, raster.dy)))
        return np.asarray(np.linalg.qr(jacobian, "r"))

    return at
