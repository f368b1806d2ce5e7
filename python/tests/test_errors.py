"""Bad input raises what NumPy would, with the cause."""

import gridbreak as gb
import numpy as np
import pytest

ONES = np.ones((2, 5))
GRID = gb.Grid(ONES)
FREE = gb.Grid(0 * ONES)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: gb.Grid(ONES > 0), TypeError, "astype.*walls=~cost"),
        (lambda: gb.Grid(ONES + 1j), TypeError, "real numbers"),
        (lambda: gb.Grid(np.ones((2, 2, 2))), ValueError, "two dimensions"),
        (lambda: gb.Grid(np.ones((0, 2))), ValueError, "1 to 2"),
        (lambda: gb.Grid(np.broadcast_to(1, (10**5, 10**5))), ValueError, "1 to 2"),
        (lambda: gb.Grid(ONES * 1e308), ValueError, "overflow"),
        (lambda: gb.Grid(ONES, walls=ONES.T > 0), IndexError, r"\(5, 2\).*\(2, 5\)"),
        (lambda: gb.Grid(ONES, walls=ONES), TypeError, "boolean mask"),
        (lambda: gb.Grid(ONES, diagonal=0), ValueError, "above 0"),
        (lambda: gb.Grid(ONES, cut_corners=True), ValueError, "without diagonal"),
        (lambda: gb.Grid(ONES, step="max"), ValueError, "'enter' or 'mean'"),
        (lambda: gb.Grid(ONES, solver="bfs"), ValueError, "deque, heap"),
        (lambda: gb.field(ONES / 2, (0, 0), solver="dial"), ValueError, "heap, sweep or auto"),
        (lambda: gb.field(ONES, (0, 0), solver="dial", start_cost=0.5), ValueError, "start c.*0.5"),
        (
            lambda: gb.Grid(ONES, spacing=(np.ma.array([1, 2], mask=[0, 1]), 1)),
            ValueError,
            "masked",
        ),
        (lambda: gb.field(ONES * 2, (0, 0), solver="deque"), ValueError, "cost"),
        (lambda: GRID.route((4, 1), (0, 0)), IndexError, r"did you mean \(1, 4\)"),
        (lambda: GRID.route((0, 0), (9, 9)), IndexError, r"goal \(9, 9\) is outside[^?]*$"),
        (lambda: GRID.route((0.0, 1.0), (0, 0)), IndexError, "integers"),
        (lambda: GRID.route((0, 0, 0), (0, 0)), ValueError, "row, column"),
        (lambda: GRID.field(np.nonzero(np.eye(2, 5))), ValueError, "two points or rows"),
        (lambda: GRID.field([]), ValueError, "no start"),
        (lambda: GRID.field(ONES < 0), ValueError, "no start"),
        (lambda: GRID.field((0, 0), np.nan), ValueError, "from 0 up"),
        (lambda: GRID.costs([(0, 0)] * 2, [(0, 0)] * 3), ValueError, "2 starts, but 3"),
        (lambda: GRID.route_in(ONES.T, (0, 0)), ValueError, "shape"),
        (lambda: FREE.route_in(FREE.field((0, 0)).copy(), (1, 1)), ValueError, "pass start="),
        (lambda: gb.Grid(ONES / 2).rescue((0, 0), (1, 1)), ValueError, "0 and 1"),
        (lambda: GRID[2, 0], IndexError, "outside"),
    ],
)
def test_the_cause_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("scale", [1, 1.5])
def test_a_field_that_is_not_the_grids_own_never_gives_a_wrong_route(scale):
    random, refused = np.random.default_rng(1), 0
    for _ in range(500):
        cost = scale * random.choice([0, 1, 2, np.inf], (4, 4))
        field = scale * random.choice([0, 1, 2, 3, 4e9, 1e300, -1, np.nan, np.inf], (4, 4))
        try:
            found = gb.Grid(cost).route_in(field, (1, 1), (0, 0))
        except ValueError:
            refused += 1
        else:
            assert found is None or found.cost == cost[tuple(found.path[1:].T)].sum()
    assert refused > 100


@pytest.mark.parametrize("mask", [[[0, 0], [1, 1]], [[0, 0], [0, 1]]])
@pytest.mark.parametrize(
    "call",
    [
        lambda points: GRID.field(points),
        lambda points: GRID.tree(list(points) * 2),
        lambda points: GRID.route((0, 0), points),
        lambda points: GRID.costs(points, (0, 0)),
        lambda points: gb.batch.costs([ONES, ONES], (0, 0), points),
        lambda points: gb.chunked.field(ONES, points),
    ],
)
def test_a_masked_point_is_refused(call, mask):
    points = np.ma.array([(0, 0), (1, 4)], mask=mask)
    with pytest.raises(ValueError, match="number 1 is masked"):
        call(points)
    call(np.ma.array(points.data, mask=False))


@pytest.mark.parametrize("value", [(False, False), "no"])
@pytest.mark.parametrize("name", ["wrap", "cut_corners", "toward"])
def test_a_flag_is_true_or_false(name, value):
    calls = [gb.field, gb.chunked.field] + [gb.batch.fields] * (name != "toward")
    for call in calls:
        cost = [ONES] if call is gb.batch.fields else ONES
        with pytest.raises(TypeError, match=f"{name} must be True or False"):
            call(cost, (0, 0), diagonal=True, **{name: value})
