"""Points and shapes as starts and goals, and the lines that come back."""

import geopandas as gpd
import gridbreak as gb
import numpy as np
import pandas as pd
import pytest
import rasterio.features
import shapely
from pytest import approx
from rasters import ENDS, GEOD, cost, raster

X, Y = 500_000, 4_000_000
COST = np.random.default_rng(2).uniform(1, 9, (40, 50))
COST[:, 20:24] = COST[30:33] = np.nan
COST[5, 20:24] = 1
LAND = raster(COST)
SHAPES = gpd.GeoSeries(
    [
        shapely.Point(X + 85, Y - 95).buffer(42),
        shapely.LineString([(X + 151, Y - 252), (X + 333, Y - 201), (X + 777, Y - 222)]),
        shapely.Point(X + 443, Y - 48),
        shapely.MultiPoint([(X + 21, Y - 281), (X + 301, Y - 11)]),
        shapely.GeometryCollection([shapely.box(X + 52, Y - 388, X + 88, Y - 352)]),
    ],
    index=[9, 3, 7, 1, 5],
    crs=32633,
)
WHOLE_OR_IN_CHUNKS = pytest.mark.parametrize("chunks", [None, 17])


def touched(shape, like=LAND):
    burnt = rasterio.features.rasterize(
        [shape], like.shape, transform=like.rio.transform(), all_touched=True
    )
    return (burnt == 1) & like.notnull().values


def plain(**keywords):
    return gb.Grid(
        COST, diagonal=True, cut_corners=True, spacing=10, **{"step": "mean", **keywords}
    )


@WHOLE_OR_IN_CHUNKS
@pytest.mark.parametrize("start_cost", [None, [0, 500, 30, 0, 7]])
def test_a_shape_is_one_start(chunks, start_cost):
    fields = np.array([plain().field(touched(shape)) for shape in SHAPES])
    fields += np.reshape(start_cost or 0, (-1, 1, 1))
    least = fields.min(axis=0)
    grid = gb.geo.Grid(LAND, chunks=chunks)
    for shapes in SHAPES, SHAPES.to_crs(4326).to_frame("geometry"), SHAPES.array, list(SHAPES):
        tree = grid.tree(shapes, start_cost=start_cost).compute()
        np.testing.assert_allclose(tree.field.fillna(np.inf), least)
        np.testing.assert_array_equal(tree.nearest, np.where(least < np.inf, fields.argmin(0), -1))


def test_a_long_shape_is_rasterized_in_parts(monkeypatch):
    whole = gb.geo.Grid(LAND).field(SHAPES)
    monkeypatch.setattr(gb.geo._shapes, "MOST_CELLS", 20)
    np.testing.assert_array_equal(gb.geo.Grid(LAND).field(SHAPES), whole)


@WHOLE_OR_IN_CHUNKS
def test_matrix_costs_and_routes(chunks):
    """A step costs the cell that it enters, so a cost differs from the cost back."""
    grid = gb.geo.Grid(LAND, step="enter", chunks=chunks)
    fields = [plain(step="enter").field(touched(shape)) for shape in SHAPES]
    expected = np.array([[field[touched(shape)].min() for shape in SHAPES] for field in fields])
    assert np.isinf(expected).any() and not np.allclose(expected, expected.T)
    np.testing.assert_allclose(grid.matrix(SHAPES, SHAPES), expected)
    np.testing.assert_allclose(grid.matrix(SHAPES, SHAPES.iloc[:2]), expected[:, :2])
    np.testing.assert_allclose(grid.matrix(SHAPES.iloc[2], SHAPES), expected[2:3])
    numbers = np.arange(5)
    for first, second in (
        (numbers, np.roll(numbers, 1)),
        (np.tile(numbers, 2), [0]),
        ([1], np.tile(numbers, 2)),
    ):
        starts, goals = SHAPES.iloc[first], SHAPES.iloc[second]
        np.testing.assert_allclose(grid.costs(starts, goals), expected[first, second])
        pairs = np.broadcast(first, second)
        for (start, goal), found in zip(pairs, grid.routes(starts, goals), strict=True):
            assert getattr(found, "cost", np.inf) == approx(expected[start, goal])
            for number, end in [(start, 0), (goal, -1)] if found else []:
                assert SHAPES.iloc[number].distance(shapely.Point(found.coordinates[end])) < 7.1
    with pytest.raises(ValueError, match="5 starts, but 2 goals"):
        grid.routes(SHAPES, SHAPES.iloc[:2])


@WHOLE_OR_IN_CHUNKS
def test_a_matrix_of_points_is_costs_broadcast(chunks):
    grid = gb.geo.Grid(LAND, chunks=chunks)
    points = np.array([X, Y]) + np.array([(5, -5), (95, -205), (445, -105), (5, -5), (5, -395)])
    matrix = grid.matrix(points, points[:3])
    np.testing.assert_array_equal(matrix, grid.costs(points[:, None], points[None, :3]))
    assert matrix[0, 2] == approx(grid.route(points[0], points[2]).cost)
    assert grid.matrix(points[:0], points).shape == (0, 5)
    assert grid.routes(points[:0], points[0]) == []


@WHOLE_OR_IN_CHUNKS
@pytest.mark.parametrize(
    "place, metres, cell",
    [
        ((X + 212, Y - 105), 17, (10, 19)),
        ((X + 228, Y - 105), 17, (10, 24)),
        ((X - 400, Y - 105), 405, (10, 0)),
        (shapely.LineString([(X + 215, Y - 101), (X + 232, Y - 205)]), 13, (20, 24)),
    ],
)
def test_snap(place, metres, cell, chunks):
    grid = gb.geo.Grid(LAND, chunks=chunks)
    centre = X + 10 * cell[1] + 5, Y - 10 * cell[0] - 5
    expected = approx(grid.route(ENDS[0], centre).cost)
    for call in [
        lambda **snap: grid.route(ENDS[0], place, **snap).cost,
        lambda **snap: grid.routes(place, ENDS[0], **snap)[0].cost,
        lambda **snap: grid.costs(ENDS[0], place, **snap)[0],
        lambda **snap: grid.matrix(place, ENDS[0], **snap)[0, 0],
        lambda **snap: float(grid.field(place, **snap)[0, 0]),
        lambda **snap: float(grid.tree(place, **snap).field[0, 0]),
    ]:
        assert call(snap=metres) == call(snap=np.inf) == expected
        for snap in {}, {"snap": metres - 0.1}:
            with pytest.raises((ValueError, IndexError), match="number 0.*(snap=|outside)"):
                call(**snap)


def test_snap_keeps_the_numbers_and_moves_only_what_it_must():
    clinics = [(X + 212, Y - 105), ENDS[0], (X + 228, Y - 205)]
    nearest = gb.geo.Grid(LAND).tree(clinics, snap=100).nearest
    assert [int(nearest[cell]) for cell in [(10, 19), (0, 0), (20, 24)]] == [0, 1, 2]


def test_snap_is_in_metres_on_the_ground_and_over_the_date_line():
    sea = np.full((180, 360), np.nan)
    sea[19, 1] = sea[17, 358] = 1
    grid = gb.geo.Grid(raster(sea, 4326, -179.5, 89.5, 1))
    metres = GEOD.inv(178.5, 70.5, -178.5, 70.5)[2]
    assert float(grid.field((178.5, 70.5), snap=1.01 * metres)[19, 1]) == 0
    with pytest.raises(ValueError, match="no open cell"):
        grid.field((178.5, 70.5), snap=0.99 * metres)


def test_a_shape_whose_longitudes_count_from_elsewhere():
    globe = raster(np.ones((18, 36)), 4326, 5, 85, 10)
    field = gb.geo.Grid(globe).field(shapely.box(-18, 1, 8, 9))
    assert np.argwhere(field.values == 0).tolist() == [[8, 0], [8, 34], [8, 35]]


@pytest.mark.parametrize(
    "start",
    [
        gpd.points_from_xy(*zip(ENDS[0]), crs=32633),
        gpd.GeoSeries([shapely.MultiPoint([ENDS[0]])], crs=32633),
        [shapely.Point(ENDS[0])],
        shapely.Point(*ENDS[0], 120),
        pd.DataFrame({"name": ["mill"], "Y": [ENDS[0][1]], "X": [ENDS[0][0]]}),
        pd.DataFrame([ENDS[0]]),
    ],
)
def test_other_forms_of_points(start):
    assert cost(gb.geo.Grid(raster(np.ones((1, 5)))), [start, ENDS[1]]) == 40


def test_places_that_are_refused():
    globe = gb.geo.Grid(raster(np.ones((180, 360)), 4326, -179.5, 89.5, 1))
    xs, ys = np.array([10.5, 30.5]), np.array([50.5, -5.5])
    table = pd.DataFrame({"lat": ys, "lon": xs})
    for starts in np.column_stack([xs, ys]), table, table.iloc[0]:
        assert float(globe.field(starts).sel(x=10.5, y=50.5)) == 0
    for grid, starts, advice in [
        (globe, (xs, ys), "column_stack"),
        (globe, [table.lon, table.lat], "column_stack"),
        (gb.geo.Grid(LAND), table, "points_from_xy"),
        (globe, gpd.GeoSeries([shapely.Point(0, 0), None]), "number 1 has no geometry"),
        (globe, [shapely.Polygon()], "number 0 has no geometry"),
    ]:
        with pytest.raises(ValueError, match=advice):
            grid.field(starts)
    with pytest.raises(ValueError, match="snap must be"):
        globe.field(table, snap=-1)


def test_a_bare_mask_of_walls():
    ones, walls = raster(np.ones((5, 5))).transpose("x", "y"), np.zeros((5, 5), bool)
    walls[2] = True
    with pytest.raises(ValueError, match=r"cost.copy\(data=walls\)"):
        gb.geo.Grid(ones, walls=walls)
    assert cost(gb.geo.Grid(ones, walls=ones.copy(data=walls))) is None
    strip = raster(np.ones((1, 5))).chunk(2)
    assert cost(gb.geo.Grid(strip, walls=np.zeros((1, 1, 5), bool))) == 40


def line_of(route):
    return shapely.geometry.shape(route.__geo_interface__["geometry"])


def test_a_line_has_only_its_turns():
    found = gb.geo.Grid(LAND).route(ENDS[0], (X + 495, Y - 295))
    every_cell = shapely.LineString(found.coordinates)
    assert line_of(found).equals_exact(every_cell.simplify(1e-6), 0)
    assert len(line_of(found).coords) < len(found.coordinates)
    assert list(line_of(gb.geo.Grid(LAND).route(ENDS[0], ENDS[0])).coords) == [ENDS[0]] * 2


@pytest.mark.parametrize("west", [-179.5, -180, 0.5, 0])
@pytest.mark.parametrize("lon, parts", [(180, 2), (0, 1)])
@pytest.mark.parametrize("way", [1, -1])
def test_a_line_is_cut_at_the_date_line(west, lon, parts, way):
    grid = gb.geo.Grid(raster(np.ones((21, 360)), 4326, west, 10, 1))
    ends = [((lon + west % 1 + step + 180) % 360 - 180, step) for step in (-4 * way, 4 * way)]
    line = line_of(grid.route(*ends))
    assert line.length == approx(8 * np.sqrt(2))
    assert shapely.get_num_geometries(line) == parts
    assert list(map(tuple, shapely.get_coordinates(line)[[0, -1]])) == ends
    assert max(map(abs, line.bounds)) == 180 or parts == 1


def test_a_line_is_cut_at_the_edge_of_a_projected_globe():
    side = 2 * np.pi * 6_378_137 / 360
    grid = gb.geo.Grid(raster(np.ones((3, 360)), 4087, -179.5 * side, side, side))
    line = line_of(grid.route((170.5 * side, 0), (-170.5 * side, 0)))
    assert [part.length / side for part in line.geoms] == approx([9.5, 9.5])
