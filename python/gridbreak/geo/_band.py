"""One band of a file, read a window at a time."""

import os
from typing import Any

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.windows import Window

from .. import _arrays
from . import _ascii


def unpacked(stored: NDArray[Any], scale: float, offset: float) -> NDArray[Any]:
    """True numbers from stored ones, as floats that are NaN where those were masked."""
    if (scale, offset) != (1, 0):
        numbers = np.asarray(stored, np.float64) * scale + offset
    else:
        numbers = np.asarray(stored, np.promote_types(stored.dtype, np.float32))
    return np.where(np.ma.getmask(stored), np.nan, numbers) if np.ma.is_masked(stored) else numbers


def bands_of(file: rasterio.DatasetReader) -> tuple[list[int], list[int]]:
    """The numbers of the bands that hold data, and of the alpha bands."""
    kinds = zip(file.indexes, file.colorinterp, strict=True)
    alphas = [number for number, kind in kinds if kind == ColorInterp.alpha]
    return [number for number in file.indexes if number not in alphas], alphas


class Band:
    """It is sliced as an array is, and gives true numbers with NaN for no data. Dask can send it to a worker."""

    ndim = 2

    def __init__(self, file: rasterio.DatasetReader, number: int) -> None:
        self.path = os.path.abspath(file.name) if os.path.exists(file.name) else file.name
        self.number = number
        self.shape: tuple[int, int] = file.shape
        self.scale: float = file.scales[number - 1]
        self.offset: float = file.offsets[number - 1]
        # GDAL's own mask is only the first that it finds of a mask band, a no-data value and an alpha band.
        flags = {*file.mask_flag_enums[number - 1]}
        self._has_mask_band = not flags & {MaskFlags.all_valid, MaskFlags.nodata, MaskFlags.alpha}
        self._alphas = [alpha for alpha in bands_of(file)[1] if alpha != number]
        declared = file.nodatavals[number - 1], file.tags(number).get("missing_value")
        self._no_data = [float(value) for value in declared if value is not None]
        self._text = _ascii.values(file) if file.driver in _ascii.DRIVERS else None
        stored = np.zeros(0, file.dtypes[number - 1] if self._text is None else self._text.dtype)
        self.dtype = unpacked(stored, self.scale, self.offset).dtype

    def hides_cells(self) -> bool:
        """Whether a cell may have no data though its stored number does not show it."""
        return self._has_mask_band or bool(self._alphas) or self._text is not None

    def __getitem__(self, key: tuple[slice, slice]) -> NDArray[Any]:
        if self._text is not None:
            return self._text[key]
        rows, columns = (range(side)[part] for side, part in zip(self.shape, key, strict=True))
        spans = [
            (min(it[0], it[-1]), max(it[0], it[-1]) + 1) if it else (0, 0) for it in (rows, columns)
        ]
        window = Window.from_slices(*spans)
        # An open file cannot be shared among threads or processes.
        with rasterio.open(self.path) as file:
            stored = _arrays.masking(file.read(self.number, window=window), self._no_data)
            masks = [file.read(alpha, window=window) for alpha in self._alphas]
            if self._has_mask_band:
                masks.append(file.read_masks(self.number, window=window))
        for mask in masks:
            stored = np.ma.array(stored, mask=mask == 0)
        return unpacked(stored, self.scale, self.offset)[:: rows.step, :: columns.step]
