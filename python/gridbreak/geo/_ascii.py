"""The values of ESRI's and GRASS's ASCII rasters. GDAL reads a null that is no number as 0, which is free floor."""

import re
from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray

DRIVERS = ("AAIGrid", "GRASSASCIIGrid")

_ENTRY = re.compile(
    rb"\s*(n(?:cols|rows)|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata_value"
    rb"|north|south|east|west|rows|cols|null|type|multiplier)[:\s]+(\S+)"
)
# GRASS's default, and NaN as Windows prints it.
_NULLS = rb"\*|null|-?1\.#(?:ind|qnan)0*|-?nan\(ind\)"


def values(file: rasterio.DatasetReader) -> NDArray[np.float64]:
    """Every cell, with NaN for no data."""
    if not Path(file.name).is_file():
        raise ValueError(
            f"{file.name} is an ASCII raster, whose nulls GDAL may misread: copy it to a plain file first"
        )
    text = Path(file.name).read_bytes().lower().replace(b",", b".")
    header, start = {}, 0
    while entry := _ENTRY.match(text, start):
        header[entry[1]], start = entry[2], entry.end()
    null = header.get(b"null", header.get(b"nodata_value", b"nan"))
    try:
        no_data, nulls = float(null), _NULLS
    except ValueError:
        no_data, nulls = float("nan"), _NULLS + b"|" + re.escape(null)

    rows = []
    for number, line in enumerate(text[start:].splitlines(), text.count(b"\n", 0, start) + 1):
        try:
            rows.append(_numbers(line, nulls))
        except ValueError as error:
            raise ValueError(f"{file.name}, line {number}: {error}") from None
    cells = np.concatenate(rows)
    if cells.size != file.height * file.width:
        raise ValueError(
            f"{file.name} has {cells.size} values, and its header says {file.height} rows of {file.width}"
        )
    # Cells in single precision hold a fraction or a huge number only roughly. A whole cost is exact.
    is_exact = no_data.is_integer() and 0 <= no_data < 2**53
    tolerance = 0 if is_exact else 1e-5 if abs(no_data) > 1e38 else 2**-24
    cells[np.isclose(cells, no_data, rtol=tolerance, atol=0)] = np.nan
    return cells.reshape(file.shape) * float(header.get(b"multiplier", 1))


def _numbers(line: bytes, nulls: bytes) -> NDArray[np.float64]:
    try:
        return np.array(line.split(), np.float64)
    except ValueError:
        return np.array(re.sub(rb"(?<!\S)(?:%b)(?!\S)" % nulls, b"nan", line).split(), np.float64)
