"""Trees, spacing, slopes, moves, batches and landmarks, against SciPy and against each other."""

import itertools
import pickle

import gridbreak as gb
import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

GIS = {"diagonal": True, "cut_corners": True, "step": "mean"}
THREE = [(10, 10), (57, 27), (79, 49)]


@pytest.mark.parametrize("seed", range(60))
def test_every_step_of_a_tree_leads_to_its_nearest_start(seed, drawn_costs, drawn_rules):
    random = np.random.default_rng(seed)
    shape = random.integers(3, 30, 2)
    grid = gb.Grid(drawn_costs(random, shape), **drawn_rules(random, shape))
    grid[1, 1] = 2
    starts = random.integers(0, shape, (4, 2))
    start_cost = random.choice([0, 1, 7.5], 4)
    toward = seed % 2 == 1
    tree = pickle.loads(pickle.dumps(grid)).tree(starts, start_cost=start_cost, toward=toward)
    alone = np.stack(
        [
            grid.field(at, start_cost=it, toward=toward)
            for at, it in zip(starts, start_cost, strict=True)
        ]
    )
    np.testing.assert_array_equal(tree.field, alone.min(axis=0))
    for cell in map(tuple, random.integers(0, shape, (20, 2))):
        found = tree.route(cell)
        assert (found is None) == (tree.field[cell] == np.inf) == (tree.nearest[cell] == -1)
        if found:
            assert found.cost == pytest.approx(alone[tree.nearest[cell]][cell])
            path = found.path if toward else found.path[::-1]
            assert (path[-1] == starts[tree.nearest[cell]]).all()
            assert ((path + tree.step[tuple(path.T)])[:-1] % shape == path[1:]).all()


@pytest.mark.parametrize("seed", range(6))
def test_prices_on_moves_agree_with_scipy(seed):
    random = np.random.default_rng(seed)
    prices = random.choice([0.5, 1, 7, np.inf], (3, 3, 20, 25))
    index = np.pad(np.arange(500).reshape(20, 25), 1, constant_values=500)
    sides = [it for it in itertools.product(range(3), repeat=2) if it != (1, 1)]
    targets = np.ravel([index[down : down + 20, across : across + 25] for down, across in sides])
    steps = np.ravel([prices[side] for side in sides])
    graph = coo_array((steps, (np.tile(np.arange(500), 8), targets)), (501, 501))
    grid = pickle.loads(pickle.dumps(gb.Grid.from_moves(prices)))
    for toward, directed in (False, graph), (True, graph.T):
        expected = dijkstra(directed, indices=130)[:500]
        np.testing.assert_allclose(grid.field((5, 5), toward=toward).ravel(), expected)


@pytest.mark.parametrize("seed", range(40))
def test_a_batch_equals_a_loop(seed, drawn_costs, drawn_rules):
    random = np.random.default_rng(seed)
    count = random.choice([0, 1, 31, 70, 600])
    shape = random.integers(1, 14, 2)
    stack = drawn_costs(random, (count, *shape))
    stack[: count // 20, 0, 0] = 300.5
    rules = drawn_rules(random, shape) if seed % 2 else {}
    starts, goals = random.integers(0, shape, (2, count, 2))
    fields = [gb.field(cost, at, **rules) for cost, at in zip(stack, starts, strict=True)]
    fields = np.reshape(fields, stack.shape)
    np.testing.assert_array_equal(gb.batch.fields(stack, starts, **rules), fields)
    expected = fields[(np.arange(count), *goals.T)]
    np.testing.assert_allclose(gb.batch.costs(stack, starts, goals, **rules), expected, 1e-12)


@pytest.mark.parametrize("seed", range(20))
def test_landmarks_and_shared_searches_change_no_cost(seed, drawn_costs, drawn_rules):
    random = np.random.default_rng(seed)
    shape = random.integers(30, 90, 2)
    grid = gb.Grid(1 + drawn_costs(random, shape), **drawn_rules(random, shape))
    sites = random.integers(0, shape, (7, 2))
    for edit in 0, np.inf, 0.25:
        grid.prepare()
        grid[random.integers(shape[0])] = edit
        expected = [grid.field(site)[tuple(sites.T)] for site in sites]
        np.testing.assert_allclose(grid.costs(sites[:, None], sites[None]), expected, 1e-12)
        routes = [grid.route(sites[0], site) for site in sites]
        np.testing.assert_allclose([it.cost if it else np.inf for it in routes], expected[0], 1e-12)


def test_a_field_is_the_same_on_any_number_of_threads():
    cost = np.random.default_rng(1).uniform(1, 9, (1100, 1000))
    one, *others = (gb.tree(cost, THREE, threads=count, **GIS) for count in (1, 2, 5))
    for other in others:
        for part in "field", "nearest", "step":
            np.testing.assert_array_equal(getattr(other, part), getattr(one, part))


@pytest.mark.parametrize("solver", ["heap", "sweep"])
def test_the_fields_of_grass(fields, solver):
    def table(name):
        return np.loadtxt(fields / f"{name}.csv", delimiter=",")

    heights = np.loadtxt(fields / "heights.asc", skiprows=5)
    walk = {"elevation": heights, "spacing": (10, 10), "slope": "r.walk"}
    found = gb.field(0 * heights, THREE[1], solver=solver, **GIS, **walk)
    np.testing.assert_allclose(found, table("r-walk"), 1e-9)
    grid = gb.Grid(heights - 90, solver=solver, **GIS)
    np.testing.assert_allclose(grid.field(THREE[1]), table("r-cost"), 1e-9)
    tree = grid.tree(THREE)
    np.testing.assert_allclose(tree.field, table("r-cost-from-three"), 1e-9)
    np.testing.assert_array_equal(tree.nearest, table("nearest-of-three"))


@pytest.mark.parametrize("solver", ["heap", "sweep"])
def test_the_currents_of_the_jury(fields, solver):
    words = (fields / "currents.in").read_text().split()
    rows = int(words[0])
    currents = np.array([list(map(int, row)) for row in words[2 : 2 + rows]])
    queries = np.array(words[3 + rows :], int).reshape(-1, 2, 2) - 1
    clockwise = np.array([[7, 0, 1], [6, -1, 2], [5, 4, 3]])
    prices = 1 * (clockwise[:, :, None, None] != currents)
    found = gb.Grid.from_moves(prices, solver=solver).costs(queries[:, 0], queries[:, 1])
    assert found.tolist() == np.loadtxt(fields / "currents.out").tolist()
