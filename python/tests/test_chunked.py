"""`chunked` gives the answers of the whole array."""

import os

import dask
import dask.array as da
import gridbreak as gb
import numpy as np
import pytest
import xarray as xr
from distributed import Client, LocalCluster


def drawn_chunks(random, shape):
    def sides(length):
        cuts = np.unique(random.integers(1, length + 1, random.integers(0, 4)))
        return tuple(np.diff(np.unique([0, *cuts, length])).tolist())

    return tuple(map(sides, shape))


@pytest.mark.parametrize("seed", range(50))
def test_any_chunks_and_rules_give_the_whole_field(seed, drawn_costs, drawn_rules):
    random = np.random.default_rng(seed)
    shape = random.integers(1, 40, 2)
    cost = drawn_costs(random, shape)
    rules = drawn_rules(random, shape)
    whole = gb.Grid(cost, **rules)
    for name in rules.keys() & {"walls", "elevation"}:
        rules[name] = da.from_array(rules[name], drawn_chunks(random, shape))
    lazy = da.from_array(cost, drawn_chunks(random, shape))
    starts = random.integers(0, shape, (3, 2))
    start_cost = random.choice([0, 0, 2.5], 3)
    asked = {"limit": random.choice([None, None, 40]), "toward": seed % 3 == 0}

    tree = gb.chunked.tree(lazy, starts, start_cost=start_cost, **asked, **rules)
    field, nearest = dask.compute(tree.field, tree.nearest)
    assert tree.field.chunks == lazy.chunks
    np.testing.assert_array_equal(field, whole.field(starts, start_cost=start_cost, **asked))
    np.testing.assert_array_equal(nearest < 0, np.isinf(field))
    for number, start in enumerate(starts):
        alone = whole.field(start, start_cost=start_cost[number], **asked)
        np.testing.assert_allclose(field[nearest == number], alone[nearest == number], 1e-12)

    cell = tuple(random.integers(0, shape))
    found = tree.route(cell)
    assert (found.cost if found else np.inf) == field[cell]
    if found:
        path = found.path if asked["toward"] else found.path[::-1]
        (number,) = np.flatnonzero((starts == path[-1]).all(axis=1))[:1]
        steps = whole.costs(found.path[:-1], found.path[1:])
        assert tuple(path[0]) == cell
        assert start_cost[number] + steps.sum() == pytest.approx(found.cost)


def test_a_serpentine_that_crosses_the_rims_again_and_again():
    cost = np.full((41, 20), 0.1)
    cost[1::4, :-1] = cost[3::4, 1:] = np.inf
    found = gb.chunked.field(da.from_array(cost, (41, 5)), (0, 0))
    np.testing.assert_array_equal(found, gb.field(cost, (0, 0)))


def test_prices_on_moves_and_a_lazy_mask_of_starts():
    random = np.random.default_rng(1)
    prices = random.choice([0, 1, 2.5, np.inf], (3, 3, 20, 20))
    starts = random.random((20, 20)) < 0.01
    found = gb.chunked.field(da.from_array(prices, (3, 3, 7, 9)), da.from_array(starts, 6))
    np.testing.assert_array_equal(found, gb.Grid.from_moves(prices).field(starts))


def test_a_chunk_that_no_route_reaches_is_never_read():
    read = set()

    def block(block_id):
        read.add(block_id)
        return np.ones((50, 50))

    cost = da.map_blocks(block, chunks=((50,) * 8,) * 2, meta=np.ones((0, 0)))
    found = gb.chunked.field(cost, (0, 0), limit=20)
    assert np.isfinite(found).sum().compute() == 21 * 22 / 2
    assert read <= {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_route_stops_once_its_goal_is_settled():
    read = set()

    def block(block_id):
        read.add(block_id)
        return np.ones((50, 50))

    cost = da.map_blocks(block, chunks=((50,) * 20,) * 2, meta=np.ones((0, 0)))
    grid = gb.geo.Grid(xr.DataArray(cost, dims=("y", "x")))
    assert grid.route((0.5, 0.5), [(70.5, 0.5), (0.5, 80.5)]).cost == 70
    assert max(map(max, read)) <= 3


def test_a_lazy_field_does_not_follow_later_edits():
    cost, walls, heights = np.ones((6, 6)), np.zeros((6, 6), bool), np.zeros((6, 6))
    rules = {"walls": walls, "elevation": xr.DataArray(heights), "spacing": 1}
    expected, found = (it.field(cost, (0, 0), **rules) for it in (gb, gb.chunked))
    cost[:], walls[1], heights[:, 3] = 5, True, 9
    np.testing.assert_array_equal(found, expected)


def test_a_worker_that_dies_costs_nothing(tmp_path):
    def fatal_once(block, block_id):
        if block_id == (2, 2) and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return block

    cost = np.random.default_rng(1).uniform(1, 9, (200, 200))
    lazy = da.from_array(cost, 50).map_blocks(fatal_once, meta=cost[:0])
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster):
        found = gb.chunked.field(lazy, (0, 0), diagonal=True).compute()
    assert (tmp_path / "died").exists()
    np.testing.assert_array_equal(found, gb.field(cost, (0, 0), diagonal=True))
