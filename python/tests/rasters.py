"""Small rasters for the tests of `geo`."""

import numpy as np
import pyproj
import rasterio
import rioxarray  # noqa: F401
import xarray as xr
from affine import Affine

UTM = Affine(10, 0, 500_000, 0, -10, 4_000_000)
ENDS = (500_005, 3_999_995), (500_045, 3_999_995)
GEOD = pyproj.Geod(ellps="WGS84")


def tiff(name, cells, crs=32633, at=UTM, scales=None, mask=None, unit=None, **more):
    cells = np.asarray(cells)
    cells = cells if cells.ndim == 3 else cells[None]
    crs = crs and rasterio.CRS.from_user_input(crs)
    shape = cells.shape[::-1]
    with rasterio.open(name, "w", "GTiff", *shape, crs, at, cells.dtype, **more) as file:
        file.write(cells)
        if scales:
            file.scales = scales
        if mask is not None:
            file.write_mask(np.asarray(mask, bool))
        if unit:
            file.units = [unit]
    return name


def raster(cells, crs=32633, x=500_005, y=3_999_995, side=10):
    rows, columns = np.shape(cells)
    axes = {"y": y - side * np.arange(rows), "x": x + side * np.arange(columns)}
    array = xr.DataArray(np.asarray(cells), axes, ("y", "x"))
    return array if crs is None else array.rio.write_crs(crs)


def cost(grid, ends=ENDS):
    return getattr(grid.route(*ends), "cost", None)


def tobler(metres, slope):
    return metres * 0.6 * np.exp(3.5 * abs(slope + 0.05))
