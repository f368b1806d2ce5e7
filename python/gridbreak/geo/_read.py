"""`read`: the one way to open a file."""

import operator
import os
from typing import Any

import numpy as np
import rasterio
import xarray as xr

from .. import _arrays, _extras
from . import _crs
from ._band import Band, bands_of

# The side of the chunks of a file that is too large for one surface.
CHUNK = 2048


def read(
    path: "str | os.PathLike[str]", band: int | None = None, chunks: Any = None
) -> xr.DataArray:
    """One band of a file, as floats with its scale and offset applied.

    A cell is NaN if it has the no-data value, or if a mask band or an alpha band hides it. So the
    result is safe to compute with.

    Args:
        path: Anything that GDAL can open.
        band: Its number, from 1. A file with several needs one.
        chunks: Dask's chunks, such as 2000, for a lazy result. A file of over 2**28 cells always has some.
    """
    with rasterio.open(path) as file:
        if not file.count:
            raise TypeError(f"{path} holds several rasters: read one of {file.subdatasets}")
        if file.transform.is_identity and (file.gcps[0] or file.rpcs):
            raise ValueError(
                f"{path} is placed only by control points: put it on a grid with gdalwarp"
            )
        source = Band(file, _band_number(file, band))
        if chunks is None and file.height * file.width > _arrays.MOST_CELLS:
            chunks = CHUNK
        values = source[:, :] if chunks is None else lazy(source, chunks)
        wkt = file.crs.wkt if file.crs else None
        array = _crs.placed(values, _axes(file), wkt, file.transform, np.nan)
        array.attrs["AREA_OR_POINT"] = file.tags().get("AREA_OR_POINT", "Area")
        if unit := file.units[source.number - 1]:
            array.attrs["units"] = unit
    array.encoding["source"] = source.path
    return array


def lazy(band: Band, chunks: Any) -> Any:  # a Dask array
    with _extras.needed("geo,dask"):
        import dask.array as da
    if isinstance(chunks, dict):
        chunks = chunks.get("y", -1), chunks.get("x", -1)
    return da.from_array(band, chunks, name=False, fancy=False, meta=np.empty((0, 0), band.dtype))


def _band_number(file: rasterio.DatasetReader, band: int | None) -> int:
    if band is not None:
        if operator.index(band) not in file.indexes:
            raise ValueError(
                f"{file.name} has no band {band}: its bands are from 1 to {file.count}"
            )
        return int(band)
    numbers = bands_of(file)[0] or [1]
    if len(numbers) > 1:
        raise ValueError(
            f"{file.name} has {len(numbers)} bands: choose one with gridbreak.geo.read(path, band=1)"
        )
    return numbers[0]


def _axes(file: rasterio.DatasetReader) -> dict[str, Any]:
    """The centres of the rows and of the columns, unless the raster is rotated."""
    at = file.transform
    if at.b or at.d:
        return {"y": None, "x": None}
    # A NetCDF file with no CRS may still give its axes a unit.
    tags = {} if file.crs else file.tags()
    units = [tags[key] for key in ("x#units", "lon#units", "longitude#units") if key in tags]
    attributes = {"units": units[0].removesuffix("_east")} if units else {}
    return {
        "y": ("y", at.f + at.e * (np.arange(file.height) + 0.5), attributes),
        "x": ("x", at.c + at.a * (np.arange(file.width) + 0.5), attributes),
    }
