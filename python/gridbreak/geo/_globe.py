"""Where the cells of a raster are on the globe. pyproj does the geodesy."""

import functools
import math
from typing import Any, TypeAlias

import numpy as np
import pyproj
from numpy.typing import NDArray

from . import _crs
from ._raster import Raster

Floats: TypeAlias = NDArray[np.float64]

# A point is on the globe if its place projects back to within this share of the radius, or half a cell.
# Some inverses are not exact, and one from off the globe comes back on the far side.
ROUND_TRIP = 1e-4


@functools.lru_cache(maxsize=16)
def _transformers(crs: pyproj.CRS) -> tuple[pyproj.Transformer, pyproj.Transformer]:
    """From the map to angles, and from degrees to metres in space."""
    geod = crs.get_geod()
    assert geod is not None
    angles = crs if crs.is_geographic else crs.geodetic_crs
    return (
        pyproj.Transformer.from_crs(crs, angles, always_xy=True),
        pyproj.Transformer.from_pipeline(f"+proj=cart +a={geod.a} +b={geod.b}"),
    )


class Globe:
    """A row or a column may be a fraction, or lie beyond the raster. It holds no cells, so a worker can have it."""

    @classmethod
    def of(cls, raster: Raster) -> "Globe | None":
        """None for a raster with no CRS, or with a local one such as a mine's."""
        crs = None if raster.crs is None else _crs.horizontal(raster.crs)
        return cls(raster, crs) if crs is not None and crs.geodetic_crs is not None else None

    def __init__(self, raster: Raster, crs: pyproj.CRS) -> None:
        self.crs = crs
        geod, angles = crs.get_geod(), crs.geodetic_crs
        assert geod is not None and angles is not None
        self.geod = geod
        self.shape = raster.shape
        self._first = raster.x, raster.y
        self._steps = raster.dx, raster.dy
        # Some CRSs count in grads.
        self._degrees = math.degrees(
            (crs if crs.is_geographic else angles).axis_info[0].unit_conversion_factor
        )
        self._metres = math.radians(self._degrees) * geod.a if crs.is_geographic else raster.metres
        self.sides = abs(raster.dy) * self._metres, abs(raster.dx) * self._metres
        """A cell's height and width, in metres on the map."""
        self.cell_degrees = (
            abs(raster.dx) * self._degrees if crs.is_geographic else self._cylinder()
        )
        """The degrees of longitude that a cell spans, if the projection is cylindrical."""

    def degrees(self, rows: Any, columns: Any) -> tuple[Floats, Floats]:
        """The longitudes and the latitudes. Off the globe they are inf, or those of some other point."""
        x, y = self._on_map(rows, columns)
        if not self.crs.is_geographic:
            x, y = _transformers(self.crs)[0].transform(x, y)
        return x * self._degrees, y * self._degrees

    def are_on_globe(
        self, rows: Any, columns: Any, degrees: tuple[Floats, Floats] | None = None
    ) -> NDArray[np.bool_]:
        """Pass their `degrees` if those are known."""
        longitudes, latitudes = degrees or self.degrees(rows, columns)
        is_on: NDArray[np.bool_] = np.abs(latitudes) <= 90 + 1e-6
        if self.crs.is_geographic:
            return is_on
        x, y = self._on_map(rows, columns)
        back = _transformers(self.crs)[0].transform(
            longitudes / self._degrees, latitudes / self._degrees, direction="INVERSE"
        )
        tolerance = max(ROUND_TRIP * self.geod.a, min(self.sides) / 2) / self._metres
        is_on &= np.abs(back[1] - y) <= tolerance
        # A cylinder may be unrolled past the date line.
        return is_on if self.cell_degrees else is_on & (np.abs(back[0] - x) <= tolerance)

    def in_space(self, degrees: tuple[Floats, Floats]) -> Floats:
        """Three planes of metres from the centre of the globe, or NaN. A chord of a step is as long as its arc."""
        space = np.array(_transformers(self.crs)[1].transform(*degrees, np.zeros_like(degrees[0])))
        space[np.isinf(space)] = np.nan
        return space

    def steps(
        self, tops: Any, lefts: Any, shape: tuple[int, int]
    ) -> tuple[Floats, NDArray[np.bool_]]:
        """For some blocks of one `shape`, the four planes of `StepLengths` and which cells are on the globe.

        The last two axes are a block's. A step from off the globe may be NaN.
        """
        rows = np.asarray(tops)[..., None, None] + np.arange(-1, shape[0])[:, None]
        columns = np.asarray(lefts)[..., None, None] + np.arange(-1, shape[1] + 1)
        longitudes, latitudes = self.degrees(rows, columns)
        space = self.in_space((longitudes, latitudes))
        own = np.s_[..., 1:, 1:-1]
        earlier = (
            np.s_[..., :-1, 1:-1],
            np.s_[..., 1:, :-2],
            np.s_[..., :-1, :-2],
            np.s_[..., :-1, 2:],
        )
        lengths = np.array([np.linalg.norm(space[own] - space[it], axis=0) for it in earlier])
        degrees = longitudes[own], latitudes[own]
        return lengths, self.are_on_globe(rows[..., 1:, :], columns[..., 1:-1], degrees)

    def _on_map(self, rows: Any, columns: Any) -> tuple[Floats, Floats]:
        rows, columns = np.broadcast_arrays(np.atleast_1d(rows), columns)
        return self._first[0] + self._steps[0] * columns, self._first[1] + self._steps[1] * rows

    def _cylinder(self) -> float | None:
        """The degrees that a cell spans, if rows are parallels and columns are evenly spaced meridians.

        Any projection looks so over a small raster, so this also probes a tenth of the radius around it.
        """
        rows, columns = (
            np.concatenate(
                [
                    np.linspace(0, count - 1, 5),
                    count / 2 + np.array([-0.1, 0.1]) * self.geod.a / side,
                ]
            )
            for count, side in zip(self.shape, self.sides, strict=True)
        )
        longitudes, latitudes = self.degrees(rows[:, None], columns)
        is_real = np.isfinite(longitudes + latitudes).all(axis=1)
        if len({*rows[is_real]}) < 2:
            return None
        longitudes, latitudes = longitudes[is_real], latitudes[is_real]
        eastward = _signed(longitudes[0, -1] - longitudes[0, -2]) / (columns[-1] - columns[-2])
        surplus = _signed(longitudes - longitudes[0, 0] - eastward * columns)
        is_cylinder = max(np.abs(surplus).max(), np.ptp(latitudes, axis=1).max()) < 1e-7
        return abs(float(eastward)) if is_cylinder else None


def _signed(degrees: Any) -> Any:
    """The same angles, from -180 to 180."""
    return (degrees + 180) % 360 - 180
