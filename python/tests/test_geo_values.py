"""No-data, masks and scales are applied once, or else refused with advice that works."""

import re
from pathlib import Path

import gridbreak as gb
import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr
from pytest import approx
from rasterio.enums import ColorInterp
from rasters import ENDS, UTM, cost, raster, tiff, tobler

pytestmark = pytest.mark.usefixtures("in_a_new_folder")


def with_alpha(cells, alpha, **more):
    path = tiff("alpha.tif", np.array([cells, alpha], cells.dtype), **more)
    with rasterio.open(path, "r+") as file:
        file.colorinterp = [ColorInterp.gray, ColorInterp.alpha]
    return path


@pytest.mark.parametrize("chunks", [None, 2])
@pytest.mark.parametrize("dtype", ["uint8", "float32"])
@pytest.mark.parametrize("kind", ["mask", "alpha"])
def test_a_mask_is_never_lost(kind, dtype, chunks):
    """The file has a no-data value too, and GDAL heeds only one of the two."""
    cells = np.array([[1, 2, 3, 4, 5], [6, 7, 8, 9, 1], [2, 3, 4, 5, 6]], dtype)
    is_shown = cells != 3
    if kind == "mask":
        path = tiff("a.tif", cells, mask=is_shown, nodata=9)
    else:
        path = with_alpha(cells, 255 * is_shown, nodata=9)
    true = raster(np.where(is_shown & (cells != 9), cells, np.nan))
    found = gb.geo.read(path, chunks=chunks)
    np.testing.assert_array_equal(found, true)
    assert (found.rio.crs, found.rio.transform(), found.chunks is None) == (32633, UTM, not chunks)
    for masked in False, True:
        opened = rioxarray.open_rasterio(path, chunks=chunks, masked=masked).isel(band=0)
        for part in {}, {"y": slice(None, None, -1), "x": slice(0, 5, 2)}, {"x": slice(0, 3)}:
            field = gb.geo.Grid(opened.isel(part)).field(ENDS[0])
            np.testing.assert_array_equal(field, gb.geo.Grid(true.isel(part)).field(ENDS[0]))
    resample = {"dst_crs": 32633, "resolution": 5}
    with pytest.raises(ValueError, match="mask.*geo.read"):
        gb.geo.Grid(opened.rio.reproject(**resample))
    assert int(found.rio.reproject(**resample).isnull().sum()) == 4 * 3


def test_a_masked_sea_in_chunks():
    cells = np.array([[1, 1, 0, 1, 1]], "uint8")
    path = tiff("a.tif", cells, mask=cells)
    assert cost(gb.geo.Grid(rioxarray.open_rasterio(path, chunks=2, lock=False))) is None
    assert cost(gb.geo.Grid(path, chunks=2)) is None
    assert cost(gb.geo.Grid(gb.geo.read(path).fillna(1))) == 40


@pytest.mark.parametrize("chunks", [None, 2])
def test_a_scale_that_a_computed_array_inherited(chunks):
    path = tiff("a.tif", np.full((1, 5), 200, "int16"), scales=[0.01])
    stored = rioxarray.open_rasterio(path, masked=True, chunks=chunks)
    in_place = stored.copy().load()
    in_place *= 0.01
    assert cost(gb.geo.Grid(stored)) == cost(gb.geo.Grid(gb.geo.read(path) * 1)) == approx(80)
    for computed, metre in [
        (stored * 0.01, 2),
        (in_place, 2),
        (stored.copy(data=stored.data / 100), 2),
        (xr.ones_like(stored), 1),
        (stored.where(stored < 0).fillna(5), 5),
    ]:
        with pytest.raises(ValueError, match="scale.*geo.read.*drop_attrs"):
            gb.geo.Grid(computed.assign_attrs(stored.attrs))
        assert cost(gb.geo.Grid(computed.drop_attrs(deep=False))) == approx(40 * metre)


@pytest.mark.filterwarnings("ignore:Scales differ")
def test_bands_with_different_scales():
    path = tiff("a.tif", np.full((2, 1, 5), 100, "int16"), scales=[1, 0.01])
    bands = rioxarray.open_rasterio(path, masked=True)
    for band, metre in (1, 100), (2, 1):
        assert cost(gb.geo.Grid(bands.sel(band=band))) == approx(40 * metre)
        assert cost(gb.geo.Grid(gb.geo.read(path, band))) == approx(40 * metre)
    applied = rioxarray.open_rasterio(path, mask_and_scale=True)
    assert cost(gb.geo.Grid(applied.isel(band=1))) == approx(40)
    with pytest.raises(ValueError, match="scale.*geo.read"):
        gb.geo.Grid(bands.isel(band=1, drop=True))
    for band in None, 0, 3:
        with pytest.raises(ValueError, match="bands"):
            gb.geo.read(path, band)


@pytest.mark.parametrize("chunks", [None, 2])
@pytest.mark.parametrize(
    "cells, no_data, compute, expected",
    [
        ([1, 2, 2, 2, 1], 0, lambda it: (it == 1) * 5.0, 50),
        ([1, 2, 2, 2, 1], 0, lambda it: it - 1, 30),
        ([10, 10, 255, 10, 10], 255, lambda it: it / 10, None),
        ([10, 10, 255, 10, 10], 255, lambda it: it // 10, None),
        ([51, 51, 51, 51, 51], 255, lambda it: it * 5.0, 40 * 255),
    ],
)
def test_no_data_that_a_computed_array_inherited(cells, no_data, compute, expected, chunks):
    path = tiff("a.tif", np.array([cells], "uint8"), nodata=no_data)
    stored = rioxarray.open_rasterio(path, chunks=chunks)
    computed = compute(stored).assign_attrs(stored.attrs)
    for make in gb.geo.Grid, gb.Grid, lambda it: gb.chunked.field(it, (0, 0)):
        with pytest.raises(ValueError, match="inherited.*geo.read.*drop_attrs"):
            make(computed)
    assert cost(gb.geo.Grid(compute(gb.geo.read(path)))) == expected
    assert cost(gb.geo.Grid(computed.where(stored != no_data).drop_attrs(deep=False))) == expected


def test_no_data_that_an_edit_in_place_changed():
    stored = rioxarray.open_rasterio(tiff("a.tif", np.array([[1, 1, 0, 1, 1]], "uint8"), nodata=0))
    stored += 1
    with pytest.raises(ValueError, match="in place.*geo.read.*drop_attrs"):
        gb.geo.Grid(stored)
    assert cost(gb.geo.Grid(stored.drop_attrs(deep=False))) == 70


def test_no_data_that_is_beyond_doubt():
    stored = rioxarray.open_rasterio(
        tiff("a.tif", np.array([[1, 1, -9, 1, 1]], "int16"), nodata=-9)
    )
    by_hand = raster([[1, 1, 0, 1, 1]]).rio.write_nodata(0)
    for array in stored.astype(float), stored.where(stored != 7, 8), stored[..., ::-1], by_hand:
        assert cost(gb.geo.Grid(array)) is None


def following_the_hint(make, array):
    with pytest.raises(ValueError, match=r"\(500025, 3999995\)") as refusal:
        cost(make(array))
    value = float(re.search(r"write_nodata\((.*?)\)", str(refusal.value))[1])
    return cost(make(array.rio.write_nodata(value)))


@pytest.mark.parametrize("chunks", [None, 2])
@pytest.mark.parametrize("void", [np.finfo("float32").min, -0.1, -9999])
def test_a_negative_cost_that_is_not_declared(void, chunks):
    holed = np.array([[1, 1, void, 1, 1]], "float32")
    scaled = gb.geo.read(tiff("a.tif", holed, scales=[0.3]))
    for array in raster(holed), scaled, scaled / 2:
        assert following_the_hint(lambda it: gb.geo.Grid(it, chunks=chunks), array) is None


@pytest.mark.parametrize("chunks", [None, 2])
@pytest.mark.parametrize("void", [-32768, 32767, 65535, -9999, -3.4e38])
def test_a_void_in_the_heights_that_is_not_declared(void, chunks):
    heights = raster(np.array([[100.0, 100, void, 100, 100]]))
    ones = xr.ones_like(heights)
    assert (
        following_the_hint(lambda it: gb.geo.Grid(ones, elevation=it, chunks=chunks), heights)
        is None
    )


def test_the_deep_sea_is_no_void():
    depths = raster(np.array([[-9997, -9998, -9999, -10000, -10001]]))
    assert cost(gb.geo.Grid(xr.ones_like(depths), elevation=depths)) == approx(tobler(40, -0.1))


ESRI = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n"
GRASS = "north: 10\nsouth: 0\neast: 30\nwest: 0\nrows: 1\ncols: 3\n"


@pytest.mark.parametrize(
    "text, middle",
    [
        (GRASS + "5 * 5\n", np.nan),
        (GRASS + "null: NA\n5 NA 5\n", np.nan),
        (GRASS + "null: NA\n5 0 5\n", 0),
        (ESRI + "5 nan 5\n", np.nan),
        (ESRI + "5.0 -1.#IND 5.0\r\n", np.nan),
        (ESRI + "NODATA_value null\n5 null 5\n", np.nan),
        (ESRI + "NODATA_value -3.40282e+38\n5 -3.4028235e+38 5\n", np.nan),
        (ESRI + "NODATA_value 99999999\n5 100000000 5\n", 1e8),
        (ESRI + "5 3000000000\n5", 3e9),
    ],
)
def test_ascii_rasters_that_gdal_misreads(text, middle):
    Path("a.asc").write_text(text)
    for chunks in None, 2:
        np.testing.assert_array_equal(gb.geo.read("a.asc", chunks=chunks), [[5, middle, 5]])
    if np.isnan(middle):
        for source in "a.asc", rioxarray.open_rasterio("a.asc"):
            assert cost(gb.geo.Grid(source), [(5, 5), (25, 5)]) is None


@pytest.mark.parametrize("row, cause", [("5 x 5\n", "line 6"), ("5 5\n", "2 values")])
def test_an_ascii_raster_with_a_bad_row(row, cause):
    Path("a.asc").write_text(ESRI + row)
    with pytest.raises(ValueError, match=cause):
        gb.geo.read("a.asc")
