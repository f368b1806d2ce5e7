"""Lengths are metres on the ground, whatever the projection and the units."""

import pickle

import gridbreak as gb
import numpy as np
import pyproj
import pytest
import rasterio.shutil
import rioxarray
import xarray as xr
from affine import Affine
from pytest import approx
from rasters import GEOD, cost, raster, tiff, tobler

pytestmark = pytest.mark.usefixtures("in_a_new_folder")

# Each with the longitudes and the latitudes that it is drawn in.
WORLD = (-170, 170), (-80, 80)
PROJECTIONS = [
    *[(f"ESRI:{code}", *WORLD) for code in (54008, 54009, 54012, 54030, 54042, 54032, 54003)],
    *[(f"EPSG:{code}", *WORLD) for code in (4087, 6933, 3857, 8857)],
    ("+proj=sinu +R=6371007.181", *WORLD),
    ("+proj=sinu +units=us-ft", *WORLD),
    ("+proj=ortho +lat_0=40", (-50, 50), (0, 80)),
    ("+proj=igh", (-30, 170), (5, 80)),
    ("+proj=geos +h=35785831", (-50, 50), (-50, 50)),
    ("EPSG:3413", (-180, 180), (30, 90)),
    ("EPSG:3031", (-180, 180), (-90, -50)),
    ("EPSG:3035", (-30, 60), (20, 80)),
    ("EPSG:5070", (-130, -60), (15, 60)),
    ("EPSG:32633", (-10, 40), (0, 70)),
    ("EPSG:27572", (-10, 20), (25, 65)),
]
RUNS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def around(crs, lon, lat, side=1000, cells=21):
    """Even ground whose middle cell is at a place, and a function from a cell to degrees."""
    project = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform
    x, y = project(lon, lat)
    half = cells // 2 * side
    ones = raster(np.ones((cells, cells)), crs, x - half, y + half, side)

    def degrees(row, column):
        return project(x - half + column * side, y + half - row * side, direction="INVERSE")

    return ones, (x, y), degrees


@pytest.mark.parametrize("seed", range(3 * len(PROJECTIONS)))
def test_straight_runs_on_drawn_projections(seed):
    random = np.random.default_rng(seed)
    crs, lons, lats = PROJECTIONS[seed % len(PROJECTIONS)]
    lon, lat, side = random.uniform(*lons), random.uniform(*lats), random.choice([30, 500, 2000])
    ones, middle, degrees = around(crs, lon, lat, side, 81)
    chunks = 30 if seed % 4 == 0 else None
    field = gb.geo.Grid(ones, chunks=chunks).field(middle).values
    for down, across in RUNS:
        for steps in 1, -7, 40, -40:
            cell = 40 + steps * down, 40 + steps * across
            assert field[cell] == approx(GEOD.inv(lon, lat, *degrees(*cell))[2], rel=0.02)


@pytest.mark.parametrize("chunks", [None, 8])
@pytest.mark.parametrize(
    "crs, lon, lat",
    [
        ("EPSG:4087", 10, 60),
        ("EPSG:6933", 37, 0),
        ("ESRI:54009", 105, 35),
        ("ESRI:54008", -100, 45),
        ("EPSG:3413", -45, 60),
    ],
)
def test_lengths_and_slopes_on_a_projection_that_distorts(crs, lon, lat, chunks):
    ones, middle, degrees = around(crs, lon, lat)
    level = gb.geo.Grid(ones, chunks=chunks).field(middle).values
    for cell in (10, 20), (0, 10), (0, 20), (20, 20):
        assert level[cell] == approx(GEOD.inv(lon, lat, *degrees(*cell))[2], rel=0.02)
    ramp = ones * 30 * np.arange(21)
    hike = gb.geo.Grid(ones, elevation=ramp, chunks=chunks).field(middle).values
    assert hike[10, 20] == approx(tobler(level[10, 20], 300 / level[10, 20]), rel=0.02)
    assert float(gb.geo.Grid(ones, spacing=7, chunks=chunks).field(middle)[10, 20]) == 70


@pytest.mark.parametrize("crs", ["ESRI:54008", "ESRI:54009", "+proj=igh", "+proj=ortho"])
def test_every_step_of_a_whole_world(crs):
    """Cells off the globe are walls, and the steps beside them are right too, whole or in chunks."""
    world = raster(np.ones((413, 827)), crs, -20_640_000, 10_290_000, 50_000)
    project = pyproj.Transformer.from_crs(crs, pyproj.CRS(crs).geodetic_crs, always_xy=True)
    x, y = np.meshgrid(world.x, world.y)
    lon, lat = project.transform(x, y)
    back_x, back_y = project.transform(lon, lat, direction="INVERSE")
    is_on = np.hypot(back_x - x, back_y - y) < 1
    grid = gb.geo.Grid(world)
    field = grid.field((10_000, 40_000)).values
    np.testing.assert_array_equal(np.isfinite(field), is_on)
    np.testing.assert_array_equal(
        gb.geo.Grid(world, chunks=(150, 299)).field((10_000, 40_000)), field
    )
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(grid)).field((10_000, 40_000)), field)

    random = np.random.default_rng(0)
    is_near_edge = is_on & ~(np.roll(is_on, 3, 1) & np.roll(is_on, -3, 1))
    cells = np.vstack([random.choice(np.argwhere(it), 150) for it in (is_on, is_near_edge)])
    for run in RUNS:
        ends = [tuple(it[is_on[tuple((cells + run).T)]].T) for it in (cells, cells + run)]
        found = grid.costs(*(np.column_stack([x[end], y[end]]) for end in ends))
        metres = GEOD.inv(*(it[end] for end in ends for it in (lon, lat)))[2]
        np.testing.assert_allclose(found, metres, rtol=0.02)
    for chunks in None, 200:
        with pytest.raises(ValueError, match="no-data"):
            gb.geo.Grid(world, chunks=chunks).field((-20_000_000, 10_000_000))


@pytest.mark.parametrize("chunks", [None, 100])
@pytest.mark.parametrize("crs, rows, west", [(4087, 21, -180), (4087, 201, 0), (3857, 21, 0)])
def test_a_global_cylinder_wraps(crs, rows, west, chunks):
    """One of them has rows beyond the poles."""
    side = 2 * np.pi * 6_378_137 / 360
    globe = raster(np.ones((rows, 360)), crs, (west + 0.5) * side, rows // 2 * side, side)
    ends = ((west + 350.5) * side, 0), ((west + 9.5) * side, 0)
    assert cost(gb.geo.Grid(globe, chunks=chunks), ends) == approx(19 * side, rel=0.001)


def test_a_raster_that_is_off_the_globe():
    nowhere = raster(np.ones((1, 5)), "ESRI:54009", 9e7, 9e7)
    with pytest.raises(ValueError, match="off the globe.*spacing="):
        gb.geo.Grid(nowhere)
    assert cost(gb.geo.Grid(nowhere, spacing=10), [(9e7, 9e7), (9e7 + 40, 9e7)]) == 40


DEGREES = (10.005, 59.995), (10.105, 59.995)
METRES = approx(GEOD.inv(*DEGREES[0], *DEGREES[1])[2], rel=1e-4)


def in_degrees():
    return tiff("a.tif", np.ones((11, 11), "float32"), 4326, Affine(0.01, 0, 10, 0, -0.01, 60))


def test_a_crs_that_was_lost_is_found_or_refused():
    cover = rioxarray.open_rasterio(in_degrees(), masked=True)
    lost = cover.assign_coords(spatial_ref=0).drop_attrs()
    with pytest.raises(ValueError, match="lost its CRS.*write_crs"):
        gb.geo.Grid(lost)
    assert cost(gb.geo.Grid(lost.rio.write_crs(cover.rio.crs)), DEGREES) == METRES
    assert cost(gb.geo.Grid(lost.drop_vars("spatial_ref")), DEGREES) == approx(0.1)
    assert cost(gb.geo.Grid(lost, walls=cover < 0), DEGREES) == METRES
    assert cost(gb.geo.Grid(lost, elevation=cover), DEGREES) / tobler(1, 0) == METRES
    assert cost(gb.geo.Grid(cover, elevation=lost), DEGREES) / tobler(1, 0) == METRES
    assert float(gb.geo.Grid(cover).field(lost > 0).max()) == 0
    assert cost(gb.geo.Grid(lost.rename(x="lon", y="lat")), DEGREES) == METRES


def test_where_never_turns_degrees_into_metres():
    """Whether it drops the CRS depends on the version of xarray."""
    cover = gb.geo.read(in_degrees())
    computed = xr.where(cover > 0, 1.0, 2.0)
    try:
        grid = gb.geo.Grid(computed)
    except ValueError:
        grid = gb.geo.Grid(computed.rio.write_crs(cover.rio.crs))
    assert cost(grid, DEGREES) == METRES


def test_netcdf():
    rasterio.shutil.copy(in_degrees(), "a.nc", driver="netCDF")
    plain, decoded = (
        xr.open_dataset("a.nc").Band1,
        xr.open_dataset("a.nc", decode_coords="all").Band1,
    )
    for band in "a.nc", plain, 1 / plain, 1 / decoded:
        assert cost(gb.geo.Grid(band), DEGREES) == METRES

    ones, middle, degrees = around("EPSG:3413", -45, 50)
    ones.rio.to_raster("b.tif")
    rasterio.shutil.copy("b.tif", "b.nc", driver="netCDF")
    band = xr.open_dataset("b.nc").Band1
    ends = middle, (middle[0] + 10_000, middle[1])
    assert cost(gb.geo.Grid(band), ends) == approx(GEOD.inv(-45, 50, *degrees(10, 20))[2], rel=1e-3)
    with pytest.raises(ValueError, match="lost its CRS"):
        gb.geo.Grid(band.copy().drop_encoding())


@pytest.mark.parametrize("crs", [32633, None])
def test_axes_in_kilometres(crs):
    ones = raster(np.ones((1, 5)), crs, 500, 4000, 1)
    ones.x.attrs["units"] = ones.y.attrs["units"] = "km"
    assert cost(gb.geo.Grid(ones), [(500, 4000), (504, 4000)]) == 4000
    if crs:
        field = gb.geo.Grid(ones).field((500, 4000))
        assert field.rio.reproject(32633).x.mean() == approx(502_000, abs=500)
        assert cost(gb.geo.Grid(xr.ones_like(field)), [(500, 4000), (504, 4000)]) == 4000


def test_axes_that_contradict_the_crs():
    ones = raster(np.ones((1, 11)), 32633, 10.005, 59.995, 0.01)
    ones.x.attrs["units"] = "degrees_east"
    with pytest.raises(ValueError, match="degrees_east.*write_crs.*write_coordinate_system"):
        gb.geo.Grid(ones)
    assert cost(gb.geo.Grid(ones.rio.write_crs(4326)), DEGREES) == METRES
    assert cost(gb.geo.Grid(ones.rio.write_coordinate_system()), DEGREES) == approx(0.1)


def test_coordinates_in_single_precision():
    exact = raster(np.ones((50, 200)), 4326, 130, 50, 1 / 1200)
    fine = exact.assign_coords(x=exact.x.astype("float32"), y=exact.y.astype("float32"))
    metres = GEOD.inv(130, 50, 130.1, 50)[2]
    assert cost(gb.geo.Grid(fine, walls=exact < 0), [(130, 50), (130.1, 50)]) == approx(
        metres, 0.01
    )


@pytest.mark.parametrize(
    "crs, unit, foot",
    [
        ("EPSG:2263+6360", "US survey foot", 1200 / 3937),
        ("EPSG:2263+6360", None, 1200 / 3937),
        ("EPSG:2263", "ft", 0.3048),
        ("EPSG:2263", None, 1),
    ],
)
def test_heights_in_feet(crs, unit, foot):
    at, ends = Affine(100, 0, 1e6, 0, -100, 2e5), [(1e6 + 50, 2e5 - 50), (1e6 + 1050, 2e5 - 50)]
    ones = tiff("c.tif", np.ones((1, 11)), 2263, at)
    path = tiff("h.tif", 10.0 * np.indices((1, 11))[1], crs, at, unit=unit)
    length = 1000 * 1200 / 3937
    seconds = approx(tobler(length, 100 * foot / length))
    for heights in path, gb.geo.read(path, chunks=4), rioxarray.open_rasterio(path):
        assert cost(gb.geo.Grid(ones, elevation=heights), ends) == seconds
    if foot != 1:
        in_place = gb.geo.read(path)
        in_place *= foot
        product = gb.geo.read(path) * foot
        # Older xarray drops the attributes, so that only a vertical CRS still tells of feet.
        bare = [product.drop_attrs(deep=False)] if "+" in crs else []
        for converted in product.assign_attrs(in_place.attrs), in_place, *bare:
            with pytest.raises(ValueError, match="converted already.*assign_attrs"):
                gb.geo.Grid(ones, elevation=converted)
            assert (
                cost(gb.geo.Grid(ones, elevation=converted.assign_attrs(units="m")), ends)
                == seconds
            )


def test_heights_with_a_vertical_datum():
    ones = raster(np.ones((1, 5)))
    grid = gb.geo.Grid(ones, elevation=ones.rio.write_crs("EPSG:32633+5773"))
    assert cost(grid) == approx(tobler(40, 0))
