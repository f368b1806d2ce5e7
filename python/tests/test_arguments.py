"""Arguments that could be read wrongly get the right answer, or an error."""

import pickle

import dask.array as da
import gridbreak as gb
import numpy as np
import pytest
import xarray as xr

ONES = np.ones((2, 5))
INF = np.inf


@pytest.mark.parametrize("point", [(-1, 0), (0, -1), [(0, 0), (-2, -5)], np.array([-1, 1])])
@pytest.mark.parametrize("scale", [1, 0.5])
def test_no_call_counts_a_point_from_the_end(point, scale):
    grid = gb.Grid(scale * ONES)
    for call in [
        lambda: grid.route(point, (0, 0)),
        lambda: grid.route((0, 0), point),
        lambda: grid.field(point),
        lambda: grid.tree(point),
        lambda: grid.costs(point, (0, 0)),
        lambda: grid.route_in(grid.field((0, 0)), point),
        lambda: grid.tree((0, 0)).route(point),
        lambda: grid.rescue((0, 0), point),
        lambda: gb.batch.costs([ONES, ONES], point, (0, 0)),
        lambda: gb.chunked.field(da.from_array(ONES), point),
    ]:
        with pytest.raises(IndexError, match="does not count from the end"):
            call()
    assert grid[-1, -1] == scale


@pytest.mark.parametrize("dtype", ["u1", "i2", "f4", "f8"])
@pytest.mark.parametrize("no_data", [0, 255])
def test_declared_no_data_is_a_wall(dtype, no_data):
    cost = np.array([[1, no_data, 1], [1, 2, 1]], dtype)
    masked = np.ma.masked_equal(cost, no_data)
    declared = [
        xr.DataArray(array, attrs={name: no_data})
        for name in ("_FillValue", "missing_value", "nodata")
        for array in (cost, cost[None], da.from_array(cost, 1))
    ]
    for source in [*declared, da.from_array(masked, 1, asarray=False), list(masked)]:
        for field in gb.field(source, (0, 0)), gb.chunked.field(source, (0, 0)).compute():
            assert field.tolist() == [[0, INF, 5], [1, 3, 4]]


def test_no_data_matches_in_the_arrays_own_precision():
    source = xr.DataArray(np.array([[1, 1e20, 1]], "f4"), attrs={"_FillValue": 1e20})
    assert gb.route(source, (0, 0), (0, 2)) is None


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"diagonal": 4}, "eight neighbours"),
        ({"diagonal": np.int64(8)}, "eight neighbours"),
        ({"diagonal": 5e-324}, "diagonal"),
        *(({"spacing": (1, length)}, "a step across") for length in (0, -1, np.nan, INF, 5e-324)),
        ({"spacing": ([1, 2, 3], 1)}, "3"),
        ({"spacing": 1, "diagonal": 1.5}, "hypotenuse"),
        ({"elevation": ONES}, "spacing"),
        ({"elevation": ONES.T, "spacing": 1}, "shape"),
        ({"slope": "r.walk"}, "without elevation"),
        ({"threads": 0}, "at least 1"),
    ],
)
def test_a_bad_rule_is_named(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        gb.Grid(ONES, **keywords)


@pytest.mark.parametrize("start_cost", [-1, np.nan, INF, [1, 2, 3]])
def test_a_bad_start_cost_is_named(start_cost):
    with pytest.raises(ValueError, match="start_cost"):
        gb.field(ONES, [(0, 0), (1, 1)], start_cost=start_cost)


@pytest.mark.parametrize("wrapper", [list, tuple])
def test_rows_and_columns_are_never_read_as_points(wrapper):
    with pytest.raises(ValueError, match="two points or rows"):
        gb.field(ONES, wrapper(np.where(np.eye(2, 5))))


@pytest.mark.parametrize("scale", [1, 0.5])
def test_an_edit_is_never_lost_in_silence(scale):
    grid = gb.Grid(scale * ONES)
    for selection in grid[0], grid[:, 1], grid[...][0]:
        with pytest.raises(ValueError, match="read-only"):
            selection[1] = 5
    grid[0] += 1
    assert np.asarray(grid)[:, 0].tolist() == [scale + 1, scale]
    with pytest.raises(ValueError, match="overflow"):
        grid[0, :2] = [7.5, 1e308]
    assert grid[0, 0] == scale + 1


@pytest.mark.parametrize("scale", [1, 0.5])
def test_an_old_or_altered_field_is_refused(scale):
    grid = gb.Grid(scale * np.array([[1, -1, 1]]))
    field = grid.field((0, 0))
    assert grid.route_in(field, (0, 2)) is None
    grid[0, 1] = scale
    for same in grid, pickle.loads(pickle.dumps(grid)):
        for old in field, field.copy():
            with pytest.raises(ValueError, match="older than an edit"):
                same.route_in(old, (0, 2))
    with pytest.raises(ValueError, match="scaled"):
        grid.route_in(30 * grid.field((0, 0)), (0, 2))

    real = gb.Grid(np.random.default_rng(1).random((9, 9)))
    with pytest.raises(ValueError, match="float32"):
        real.route_in(real.field((0, 0)).astype("f4"), (8, 8))


def test_the_kind_of_a_grid_never_shows():
    grid = gb.Grid([[0, 1, 0]], solver="dial")
    grid[0, 1] = 0.5
    grid[0, 1] = 1
    assert grid.route((0, 0), (0, 2)).cost == 1
    assert grid.rescue((0, 0), (0, 2)) == 0
