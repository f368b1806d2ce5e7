"""What a released version pickled still opens whole."""

import pickle
from pathlib import Path

import numpy as np
import pytest

STORED = Path(__file__).with_name("stored") / "version-1.pickle"


@pytest.mark.parametrize("kind", ["whole", "real", "slopes", "moves"])
def test_version_1(kind):
    stored = pickle.loads(STORED.read_bytes())[kind]
    grid, route = stored["grid"], stored["route"]
    np.testing.assert_array_equal(grid.field((0, 0)), stored["field"])
    assert grid.route(route.path[0], route.path[-1]).cost == pytest.approx(route.cost, 1e-12)
    assert grid.costs(route.path[:-1], route.path[1:]).sum() == pytest.approx(route.cost)


def test_a_tree_of_version_1():
    tree = pickle.loads(STORED.read_bytes())["real"]["tree"]
    for cell in np.argwhere(np.isfinite(tree.field)):
        route = tree.route(cell)
        assert route.cost == tree.field[tuple(cell)]
        assert tree.field[tuple(route.path[-1 if tree.toward else 0])] == 0
