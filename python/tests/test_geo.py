"""Rasters with coordinates."""

import json

import geopandas
import gridbreak as gb
import numpy as np
import pyproj
import pytest
import rasterio
import rioxarray
from affine import Affine

UTM = "EPSG:32633"
TALL = Affine(20, 0, 500_000, 0, -30, 4_000_000)
CORNER = (500_010, 3_999_985)
GIS = {"diagonal": True, "cut_corners": True, "step": "mean"}
COST = np.random.default_rng(1).integers(1, 9, (12, 15)).astype("i2")


@pytest.fixture
def saved(tmp_path):
    def save(array, transform=TALL, crs=UTM, nodata=None, scale=None):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.tif"
        bands = array.reshape(-1, *array.shape[-2:])
        count, height, width = bands.shape
        with rasterio.open(
            path, "w", "GTiff", width, height, count, crs, transform, array.dtype, nodata
        ) as file:
            file.write(bands)
            if scale:
                file.scales, file.offsets = [scale[0]], [scale[1]]
        return path

    return save


def with_nan(field):
    return np.where(np.isinf(field), np.nan, field)


@pytest.mark.parametrize(
    "opening",
    [
        None,
        {},
        {"masked": True},
        {"mask_and_scale": True},
        {"chunks": 5},
        {"chunks": 5, "masked": True},
    ],
)
def test_no_data_scale_and_spacing_however_the_file_is_opened(saved, opening, tmp_path):
    path = saved(COST, nodata=3, scale=(0.5, 1))
    source = path if opening is None else rioxarray.open_rasterio(path, **opening)
    tree = gb.geo.Grid(source).tree(CORNER)
    expected = with_nan(gb.field(0.5 * COST + 1, (0, 0), walls=COST == 3, spacing=(30, 20), **GIS))
    assert hasattr(tree.field.data, "dask") == ("chunks" in (opening or {}))
    for name, values in ("field", expected), ("nearest", np.where(np.isnan(expected), np.nan, 0)):
        tree[name].rio.to_raster(tmp_path / "out.tif")
        with rasterio.open(tmp_path / "out.tif") as file:
            assert (file.crs, file.transform, file.scales) == (UTM, TALL, (1,))
            np.testing.assert_array_equal(
                file.read(1, masked=True).astype(float).filled(np.nan), values
            )
    assert tree.field.plot().get_array().size == COST.size


def test_south_up_feet_and_no_crs(saved):
    expected = gb.field(COST, (0, 0), spacing=(30, 20), **GIS)
    south_up = saved(COST[::-1], Affine(20, 0, 500_000, 0, 30, 4_000_000 - 360))
    np.testing.assert_allclose(gb.geo.Grid(south_up).field(CORNER)[::-1], expected)
    np.testing.assert_allclose(gb.geo.Grid(saved(COST, crs=None)).field(CORNER), expected)
    in_feet = gb.geo.Grid(saved(COST, crs="EPSG:2263")).field(CORNER)
    np.testing.assert_allclose(in_feet, expected * 1200 / 3937)


def test_an_even_globe_has_the_distances_of_pyproj(saved):
    globe = gb.geo.Grid(saved(np.ones((179, 360)), Affine(1, 0, -180.5, 0, -1, 89.5), "EPSG:4326"))
    geod = pyproj.Geod(ellps="WGS84")
    for start, goal in [
        ((0, 0), (70, 0)),
        ((170, 0), (-170, 0)),
        ((20, -60), (20, 75)),
        ((350, 0), (5, 0)),
    ]:
        assert globe.costs(start, goal)[0] == pytest.approx(geod.inv(*start, *goal)[2], 1e-9)


def test_mercator_is_measured_on_the_ground(saved):
    grid = gb.geo.Grid(saved(np.ones((9, 9)), Affine(100, 0, 0, 0, -100, 8_400_000), "EPSG:3857"))
    to_degrees = pyproj.Transformer.from_crs(3857, 4326, always_xy=True).transform
    start = (50, 8_399_950)
    for goal in (850, 8_399_950), (50, 8_399_150):
        metres = pyproj.Geod(ellps="WGS84").inv(*to_degrees(*start), *to_degrees(*goal))[2]
        assert grid.costs(start, goal)[0] == pytest.approx(metres, 1e-6)


@pytest.mark.parametrize("chunks", [None, 5])
def test_a_route_goes_into_geopandas_and_geojson(saved, tmp_path, chunks):
    grid = gb.geo.Grid(rioxarray.open_rasterio(saved(COST), chunks=chunks))
    goal = geopandas.GeoSeries.from_xy([500_290], [3_999_655], crs=UTM).to_crs(4326)
    found = grid.route(CORNER, goal)
    assert (
        found.cost
        == pytest.approx(float(grid.field(CORNER)[-1, -1]))
        == grid.costs(CORNER, goal)[0]
    )
    (tmp_path / "route.geojson").write_text(json.dumps(found.__geo_interface__))
    for frame in (
        geopandas.read_file(tmp_path / "route.geojson"),
        geopandas.GeoDataFrame.from_features([found], found.crs),
    ):
        assert frame.crs == UTM
        assert frame.cost[0] == pytest.approx(found.cost)
        assert frame.geometry[0].coords[0] == CORNER
        assert frame.geometry[0].coords[-1] == (500_290, 3_999_655)


def test_each_refusal_says_what_to_do(saved):
    holed = saved(COST, nodata=int(COST[0, 0]))
    moved = saved(COST, TALL * Affine.translation(1, 0))
    for call, error, advice in [
        (
            lambda: gb.geo.Grid(saved(COST, TALL * Affine.rotation(10))),
            ValueError,
            "rotated.*reproject",
        ),
        (lambda: gb.geo.Grid(saved(np.stack([COST, COST]))), ValueError, "2 bands.*band=1"),
        (lambda: gb.geo.Grid(saved(COST), elevation=moved), ValueError, "reproject_match"),
        (lambda: gb.geo.Grid(saved(-COST)), ValueError, r"\(500010, 3999985\).*write_nodata"),
        (lambda: gb.geo.Grid(saved(COST)).field((15, 36)), IndexError, "outside.*its CRS"),
        (lambda: gb.geo.Grid(holed).field([CORNER, (500_100, 3_999_900)]), ValueError, "no-data"),
        (lambda: gb.geo.Grid(COST), TypeError, "gridbreak.Grid"),
    ]:
        with pytest.raises(error, match=advice):
            call()
    everywhere = rioxarray.open_rasterio(saved(COST)) > 0
    with pytest.warns(UserWarning, match="no-data"):
        gb.geo.Grid(holed).field(everywhere)


def test_a_file_too_large_for_one_surface_goes_to_chunks(saved, monkeypatch):
    expected = gb.geo.Grid(saved(COST)).field(CORNER)
    monkeypatch.setattr(gb._arrays, "MOST_CELLS", 150)
    monkeypatch.setattr(gb.geo._read, "CHUNK", 8)
    found = gb.geo.Grid(saved(COST)).field(CORNER)
    assert found.chunks == ((8, 4), (8, 7))
    np.testing.assert_array_equal(found, expected)


def test_the_fields_of_grass(fields, saved):
    def table(name):
        return np.loadtxt(fields / f"{name}.csv", delimiter=",")

    heights = np.loadtxt(fields / "heights.asc", skiprows=5)
    cells = Affine(10, 0, 0, 0, -10, 870)
    three = [cells * (column + 0.5, row + 0.5) for row, column in [(10, 10), (57, 27), (79, 49)]]
    walk = gb.geo.Grid(saved(0 * heights, cells), elevation=saved(heights, cells), slope="r.walk")
    np.testing.assert_allclose(walk.field(three[1]), table("r-walk"), 1e-9)
    # r.cost's costs are for a cell, and ours for a metre.
    grid = gb.geo.Grid(saved((heights - 90) / 10, cells))
    np.testing.assert_allclose(grid.field(three[1]), table("r-cost"), 1e-9)
    np.testing.assert_allclose(grid.tree(three).field, table("r-cost-from-three"), 1e-9)
    np.testing.assert_array_equal(grid.tree(three).nearest, table("nearest-of-three"))
