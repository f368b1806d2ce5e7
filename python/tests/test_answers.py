"""Answers against other libraries, and for every way of holding an array."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import gridbreak as gb
import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP_Geometric

COST = np.array([[1, 7, 3], [4, 5, 6]])
FIELD = [[0, 7, 10], [4, 9, 15]]


def drawn(seed, highest=None):
    random = np.random.default_rng(seed)
    shape = random.integers(20, 70, 2)
    whole = highest is not None
    cost = random.integers(0, highest + 1, shape) * 1.0 if whole else random.uniform(0.1, 9, shape)
    cost[random.random(shape) < 0.15] = np.inf
    cost[0, 0] = cost[9, 14] = 1
    return cost


def by_scipy(cost, starts):
    index = np.arange(cost.size).reshape(cost.shape)
    pairs = [(index[:, :-1], index[:, 1:]), (index[:-1], index[1:])]
    left, right = (np.concatenate([pair[side].ravel() for pair in pairs]) for side in (0, 1))
    source, target = np.r_[left, right], np.r_[right, left]
    graph = coo_array((cost.flat[target], (source, target)), (cost.size,) * 2)
    found = dijkstra(graph, indices=[index[start] for start in starts], min_only=True)
    return found.reshape(cost.shape)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("solver", ["auto", "heap", "sweep"])
def test_fields_equal_those_of_scikit_image(seed, solver):
    cost, starts = drawn(seed), [(0, 0), (9, 14)]
    found = gb.field(cost, starts, diagonal=True, cut_corners=True, step="mean", solver=solver)
    np.testing.assert_allclose(found, MCP_Geometric(cost).find_costs(starts)[0], rtol=1e-9)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("highest", "solver"),
    [(1, "deque"), (1, "bitpacked"), (9, "dial"), (9, "sweep"), (300, "heap"), (None, "auto")],
)
def test_fields_and_routes_agree_with_scipy(seed, highest, solver):
    cost, starts = drawn(seed, highest), [(0, 0), (9, 14)]
    grid, expected = gb.Grid(cost, solver=solver), by_scipy(cost, starts)
    field = grid.field(starts)
    np.testing.assert_array_equal(field, expected)
    limit = np.median(expected[np.isfinite(expected)])
    limited = np.where(expected <= limit, expected, np.inf)
    np.testing.assert_array_equal(grid.field(starts, limit), limited)

    goals = np.random.default_rng(seed).integers(0, 20, (12, 2))
    for goal in goals:
        for found in grid.route(starts, goal), grid.route_in(field, goal):
            assert (found.cost if found else np.inf) == pytest.approx(expected[tuple(goal)])
            if found:
                assert tuple(found.path[0]) in starts and (found.path[-1] == goal).all()
                assert (abs(np.diff(found.path, axis=0)).sum(axis=1) == 1).all()
                assert cost[tuple(found.path[1:].T)].sum() == pytest.approx(found.cost)
    np.testing.assert_allclose(grid.costs((0, 0), goals), by_scipy(cost, [(0, 0)])[tuple(goals.T)])


class Wrapped:
    def __array__(self, dtype=None, copy=None):
        return COST


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", "bBhHiIlLqQefdg")
def test_every_dtype_and_layout(order, kind):
    cost = COST.astype(np.dtype(kind).newbyteorder(order))
    for array in [
        cost,
        np.asfortranarray(cost),
        cost[::-1, ::-1].copy()[::-1, ::-1],
        cost.repeat(2, axis=1)[:, ::2],
        np.frombuffer(b"." + cost.tobytes(), cost.dtype, offset=1).reshape(2, 3),
        np.ma.array(cost),
        cost.tolist(),
        Wrapped(),
    ]:
        assert gb.field(array, (0, 0)).tolist() == FIELD


def test_every_kind_of_wall():
    walls = COST == 7
    arrays = [np.where(walls, wall, COST) for wall in (np.inf, -np.inf, np.nan, -1, -0.5)]
    grids = [gb.Grid(array) for array in [*arrays, np.ma.array(COST, mask=walls)]]
    for grid in [*grids, gb.Grid(COST, walls=np.asfortranarray(walls))]:
        assert grid.field((0, 0)).tolist() == [[0, np.inf, 18], [4, 9, 15]]
        assert grid.route((0, 1), (1, 2)) is None and grid.route((0, 0), walls) is None


def test_edits_reach_the_grid_and_its_pickle_but_not_the_array():
    cost = COST.astype(float)
    grid = gb.Grid(cost, solver="sweep")
    grid[1, 0], grid[cost == 6], cost[0, 1] = 0.5, 300, 0
    assert cost[1, 0] == 4 and grid[0, 1] == 7
    for same in grid, pickle.loads(pickle.dumps(grid)):
        assert same.field((0, 0)).tolist() == [[0, 7, 10], [0.5, 5.5, 305.5]]
        assert repr(same) == repr(grid)


def test_threads_share_a_grid():
    grid = gb.Grid(drawn(1), diagonal=True)
    starts = [(row, row) for row in range(20)] * 5
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(
            list(pool.map(grid.field, starts)), list(map(grid.field, starts))
        )


@pytest.mark.parametrize("dtype", ["u1", "i4", "i8"])
def test_whole_numbers_keep_their_values_around_the_largest_byte(dtype):
    for costliest in (254, 255):
        cost = np.array([[1, costliest, 2], [1, 1, 1]], dtype)
        grid = gb.Grid(cost, walls=np.array([[0, 0, 0], [0, 1, 0]], bool))
        assert grid.route((0, 0), (0, 2)).cost == costliest + 2
        assert grid[1, 1] == np.inf
    if dtype != "u1":
        assert gb.route(np.array([[1, -256, 2]], dtype), (0, 0), (0, 2)) is None
        assert gb.route(np.array([[1, 256, 2]], dtype), (0, 0), (0, 2)).cost == 258


def test_waypoints_are_the_ends_and_the_turns():
    corner = gb.route([[1, 1, 1], [-1, -1, 1], [-1, -1, 1]], (0, 0), (2, 2))
    assert corner.waypoints.tolist() == [[0, 0], [0, 2], [2, 2]]
    assert gb.route([[1]], (0, 0), (0, 0)).waypoints.tolist() == [[0, 0]]
