"""Any angle, through every front of the package."""

import pickle

import dask.array as da
import gridbreak as gb
import numpy as np
import pyproj
import pytest
import xarray as xr
from gridbreak import chunked, geo

GEOD = pyproj.Geod(ellps="WGS84")


def drawn(random, shape):
    palette = [[1.0], [0.0, 0.0, 1.0], [1.0, 1.0, 1e17], [0.1, 0.7, 9.99, 250.0]][
        random.integers(4)
    ]
    cost = random.choice(palette, shape)
    cost[random.random(shape) < random.choice([0, 0.1, 0.3])] = np.inf
    return cost


def assert_walkable(route, cost):
    assert (np.abs(np.diff(route.path[:, 0])) <= 1).all()
    assert len(set(map(tuple, route.path.tolist()))) == len(route.path)
    assert (route.waypoints[[0, -1]] == route.path[[0, -1]]).all()
    for start, end in zip(route.waypoints[:-1], route.waypoints[1:], strict=True):
        if abs(end[1] - start[1]) < cost.shape[1] - 1:
            cells = np.linspace(start, end, 998).round().astype(int)
            assert np.isfinite(cost[tuple(cells.T)]).all()


def test_a_distance_is_true_and_a_route_straight():
    grid = gb.Grid(np.ones((200, 500)), any_angle=True)
    field = grid.field((0, 0))
    assert field[199, 480] == pytest.approx(np.hypot(199, 480), rel=0.007)
    tree = pickle.loads(pickle.dumps(grid.tree((0, 0))))
    goal = 199, 480
    routes = [grid.route((0, 0), goal), grid.route_in(field, goal), tree.route(goal)]
    for route in [
        *routes,
        grid.route_in(field.copy(), goal),
        pickle.loads(pickle.dumps(routes[0])),
    ]:
        assert route.cost == field[goal]
        assert route.waypoints.tolist() == [[0, 0], [199, 480]]
        assert len(route.path) == 481


def test_a_tree_outlives_an_edit():
    grid = gb.Grid(np.ones((30, 70)), any_angle=True)
    tree = grid.tree((0, 0), toward=True)
    grid[:, 35] = np.inf
    assert tree.route((29, 69)).waypoints.tolist() == [[29, 69], [0, 0]]
    assert grid.route((0, 0), (29, 69)) is None


def test_costs_are_those_of_the_routes_whichever_end_is_shared():
    random = np.random.default_rng(1)
    cost = random.uniform(1, 9, (60, 80))
    grid = gb.Grid(cost, any_angle=True)
    grid.prepare()
    others = random.integers(0, 60, (40, 2))
    assert grid.costs(others, (5, 7)).tolist() == [grid.route(it, (5, 7)).cost for it in others]
    assert grid.costs((5, 7), others).tolist() == [grid.route((5, 7), it).cost for it in others]
    (field,) = gb.batch.fields(cost[None], [(5, 7)], any_angle=True)
    np.testing.assert_array_equal(field, grid.field((5, 7)))


@pytest.mark.parametrize("seed", range(16))
def test_chunks_change_no_bit(seed):
    random = np.random.default_rng(seed)
    shape = tuple(random.integers(8, 50, 2))
    cost = drawn(random, shape)
    keywords = {
        "any_angle": True,
        "cut_corners": bool(seed & 1),
        "wrap": bool(seed & 2),
        "step": ["enter", "mean"][random.integers(2)],
        "spacing": [None, (2, 3), tuple(random.uniform(1, 4, (2, shape[0])))][seed % 3],
    }
    starts = random.integers(0, shape, (3, 2))
    question = {"start_cost": [0, 0, 2.5], "toward": bool(seed & 4)}
    limit = 20 if seed & 8 else None
    whole = gb.field(cost, starts, limit, **question, **keywords)
    lazy = da.from_array(cost, tuple(random.integers(5, 25, 2)))
    tree = chunked.tree(lazy, starts, limit, **question, **keywords)
    np.testing.assert_array_equal(tree.field.compute(), whole)
    for cell in random.integers(0, shape, (3, 2)):
        route = tree.route(cell)
        assert (np.inf if route is None else route.cost) == whole[tuple(cell)]
        if route is not None:
            assert_walkable(route, cost)


def even_raster(crs, centre, cell, side):
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(*centre)
    steps = (np.arange(side) - side // 2) * cell
    array = xr.DataArray(np.ones((side, side)), {"y": y - steps, "x": x + steps}, ("y", "x"))
    return array.rio.write_crs(crs), (x, y)


@pytest.mark.parametrize(
    ("crs", "centre", "cell", "error"),
    [
        ("EPSG:4326", (10, 60), 0.01, 0.01),
        ("EPSG:3857", (10, 60), 1000, 0.01),
        ("ESRI:54008", (30, 30), 1000, 0.01),
        ("ESRI:54008", (-120, 42), 1000, 0.03),
    ],
)
def test_metres_are_those_of_the_geodesic_whole_and_in_chunks(crs, centre, cell, error):
    cost, start = even_raster(crs, centre, cell, 401)
    field = geo.Grid(cost, any_angle=True).field(start)
    to_degrees = pyproj.Transformer.from_crs(crs, 4326, always_xy=True)
    places = to_degrees.transform(*np.meshgrid(cost.x, cost.y))
    metres = GEOD.inv(*(np.full(cost.shape, it) for it in centre), *places)[2]
    border = np.ones(cost.shape, bool)
    border[1:-1, 1:-1] = False
    np.testing.assert_allclose(field.values[border], metres[border], rtol=error)

    limit = float(field.median())
    for chunks in None, 150:
        near = geo.Grid(cost, any_angle=True, chunks=chunks).field(start, limit)
        np.testing.assert_array_equal(near, field.where(field <= limit))


def test_geojson_has_the_straight_line():
    cost, start = even_raster("EPSG:32633", (15, 50), 30, 301)
    goal = start[0] + 30 * 140, start[1] + 30 * 57
    route = geo.Grid(cost, any_angle=True).route(start, goal)
    np.testing.assert_allclose(route.__geo_interface__["geometry"]["coordinates"], [start, goal])
    np.testing.assert_allclose(route.waypoints, [start, goal])


@pytest.mark.parametrize(
    "make",
    [
        lambda: gb.Grid([[1]], any_angle=True, elevation=[[0]], spacing=1),
        lambda: gb.Grid([[1]], any_angle=True, diagonal=1.5),
        lambda: gb.Grid.from_moves(np.ones((3, 3, 1, 1)), any_angle=True),
        lambda: chunked.field(da.ones((3, 3, 2, 2)), (0, 0), any_angle=True),
    ],
)
def test_what_it_cannot_serve_is_refused(make):
    with pytest.raises(ValueError, match=r"any.angle"):
        make()
