"""The file behind a DataArray that is as it was opened.

rioxarray leaves out a file's mask, and which scale is its own band's. And an edit in place, such
as *=, leaves every attribute as it was. The file settles all three.
"""

from typing import Any

import numpy as np
import rasterio

from .. import _attributes
from ._band import Band, bands_of
from ._raster import TOLERANCE, Raster
from ._read import lazy

# The side of the square of cells that is compared with the file. It lies in a few of a file's blocks.
SAMPLE = 256
# Another reader may have worked in single precision.
ROUNDING = 1e-5


class Origin:
    @classmethod
    def of(cls, raster: Raster) -> "Origin | None":
        encoding = raster.array.encoding
        if "source" not in encoding:
            return None
        try:
            file = rasterio.open(encoding["source"])
        except rasterio.RasterioIOError:
            # An array that was loaded may outlive its file.
            return None
        with file:
            return cls(raster, file) if file.count else None

    def __init__(self, raster: Raster, file: rasterio.DatasetReader) -> None:
        self._raster = raster
        numbers = bands_of(file)[0] or [1]
        named = raster.array.coords.get("band")
        is_named = named is not None and named.item() in file.indexes
        self.is_band_known = is_named or len(numbers) == 1
        self.band = Band(file, int(named) if named is not None and is_named else numbers[0])
        at = file.transform
        self._rows = _within(
            (raster.y - at.f) / at.e, raster.dy / at.e, raster.shape[0], file.height
        )
        self._columns = _within(
            (raster.x - at.c) / at.a, raster.dx / at.a, raster.shape[1], file.width
        )

    def is_same_grid(self) -> bool:
        """Whether the array's cells are some of the file's. After resampling they are not."""
        return bool(self._rows and self._columns)

    def missing(self) -> Any:  # a NumPy or a Dask array
        """Which of the array's cells have no data in the file."""
        if not self.is_same_grid():
            raise ValueError(
                f"{self._raster.name} was resampled from a file whose mask it may have lost: {_attributes.READ_IT}"
            )
        key = _slice(self._rows), _slice(self._columns)
        chunks = self._raster.array.chunks
        if chunks is None:
            return np.isnan(self.band[key])
        return np.isnan(lazy(self.band, tuple(map(max, chunks)))[key]).rechunk(chunks)

    def differs_from(self, numbers: Any) -> bool:  # a NumPy or a Dask array
        """Whether the array's true `numbers` are known not to be the file's. Of a Dask array it reads a sample."""
        if not (self.is_band_known and self.is_same_grid()):
            return False
        side = max(numbers.shape) if isinstance(numbers, np.ndarray) else SAMPLE
        rows, columns = (slice(max(0, (it - side) // 2), (it + side) // 2) for it in numbers.shape)
        held = np.asarray(numbers[rows, columns])
        true = self.band[_slice(self._rows[rows]), _slice(self._columns[columns])]
        return bool((np.abs(held - true) > ROUNDING * np.abs(true)).any())


def _within(first: float, step: float, count: int, side: int) -> range:
    """The file's rows or columns at `count` centres, which count in cells from its edge; or none if they miss."""
    start, stride = round(first - 0.5), round(step) or 1
    cells = range(start, start + stride * count, stride)
    ends = np.array([cells[0], cells[-1]])
    is_centred = np.abs(first + step * np.array([0, count - 1]) - (ends + 0.5)) <= TOLERANCE
    return cells if (is_centred & (ends >= 0) & (ends < side)).all() else range(0)


def _slice(cells: range) -> slice:
    return slice(cells.start, cells.stop if cells.stop >= 0 else None, cells.step)
