"""What a finished search gives: lazy arrays, and routes."""

import uuid
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.highlevelgraph import HighLevelGraph
from numpy.typing import NDArray

from .._answers import AnyAngleRoute, Route
from ._layout import Indices
from ._search import Search
from ._tasks import ChunkSearch, Found


def lazy_arrays(search: Search) -> list[da.Array]:
    """The field, and for a tree the nearest starts. Each block is one more search of its chunk."""
    cores = {}
    for chunk in search.reached_chunks():
        last_search = search.of_chunk(chunk, search.rim(chunk).is_reached())
        core = search.layout.chunk(chunk).core_slices()
        cores[chunk] = dask.delayed(ChunkSearch.run)(last_search, search.pieces(chunk), core)
    arrays = [_lazy_array(search, cores, "costs", np.float64(np.inf))]
    if search.query.is_tree:
        arrays.append(_lazy_array(search, cores, "nearest", np.int32(-1)))
    return arrays


def _lazy_array(search: Search, cores: dict[int, Any], part: str, unreached: Any) -> da.Array:
    """One `part` of what the `cores` find, in the chunks of the cost."""
    name = f"gridbreak-{part}-{uuid.uuid4().hex}"
    heights, widths = search.layout.sides
    # To join an array for each chunk would take Dask a millisecond for each, reached or not.
    blocks: dict[Any, Any] = {}
    for chunk in range(search.layout.count):
        down, across = divmod(chunk, len(widths))
        if chunk in cores:
            blocks[name, down, across] = (_part, cores[chunk].key, Found._fields.index(part))
        else:
            blocks[name, down, across] = (_filled, heights[down], widths[across], unreached)
    graph = HighLevelGraph.from_collections(name, blocks, dependencies=list(cores.values()))
    array = da.Array(graph, name, search.layout.sides, meta=np.empty((0, 0), unreached.dtype))
    return array.rechunk(search.source.sides)


def _part(found: list[Found], part: int) -> Any:
    return found[0][part]


def _filled(height: int, width: int, value: Any) -> Any:
    return np.broadcast_to(value, (height, width))


def route(search: Search, cell: Indices) -> Route | None:
    """The route between a cell and its start. It goes back from rim to rim, a *leg* in each chunk.

    Where steps are free, two rims may each owe their cost to the other. So a leg may end only on a
    cell that is cheaper than its beginning, or that had its cost in an earlier round.
    """
    toward = search.query.toward
    legs: list[Route] = []
    are_corners: list[NDArray[np.bool_]] = []
    cost_so_far, round_so_far = np.inf, 0
    while True:
        chunk = int(search.layout.owners(cell[None])[0])
        geometry = search.layout.chunk(chunk)
        rim = search.rim(chunk)
        is_earlier = (rim.costs == cost_so_far) & (rim.rounds < round_so_far)
        is_seed = (rim.costs < cost_so_far) | is_earlier
        leg_search = search.of_chunk(chunk, is_seed)
        if not len(leg_search.seeds):
            return None
        ((leg, seed),) = dask.compute(
            dask.delayed(ChunkSearch.route)(
                leg_search, search.pieces(chunk), geometry.local(cell[None])[0]
            )
        )
        if leg is None:
            return None
        path = (leg.path + [side.start for side in geometry.area]) % search.source.shape
        legs.append(Route(leg.cost, path if toward else path[::-1]))
        if isinstance(leg, AnyAngleRoute):
            is_corner = np.isin(np.arange(len(path)), leg.corners)
            are_corners.append(is_corner if toward else is_corner[::-1])

        starts = len(leg_search.seeds) - np.count_nonzero(is_seed)
        if seed < starts:
            break
        place = np.flatnonzero(is_seed)[seed - starts]
        cell, cost_so_far, round_so_far = rim.cells[place], rim.costs[place], rim.rounds[place]
    path = np.concatenate([leg.path for leg in legs])
    kept = _without_loops(path)
    order = slice(None, None, 1 if toward else -1)
    if not are_corners:
        return Route(legs[0].cost, path[kept[order]])
    corners = _corners_among(np.concatenate(are_corners), kept)
    return AnyAngleRoute(legs[0].cost, path[kept[order]], np.flatnonzero(corners[order]))


def _without_loops(path: Indices) -> Indices:
    """The places of the cells to keep. Legs share their ends, and over free cells one may cross another."""
    cells = list(map(tuple, path.tolist()))
    last = {cell: place for place, cell in enumerate(cells)}
    kept = [last[cells[0]]]
    while kept[-1] + 1 < len(cells):
        kept.append(last[cells[kept[-1] + 1]])
    return np.array(kept, np.intp)


def _corners_among(is_corner: NDArray[np.bool_], kept: Indices) -> NDArray[np.bool_]:
    """What is left of a stretch that lost cells is on no line that was checked, so each of its cells is a corner."""
    stretches = np.cumsum(is_corner)
    is_lost = ~is_corner & ~np.isin(np.arange(len(is_corner)), kept)
    return np.asarray((is_corner | np.isin(stretches, stretches[is_lost]))[kept])
