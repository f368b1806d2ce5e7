"""The loop that runs until the rims have settled, and the lazy arrays and the routes that follow."""

import functools
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.system import CPU_COUNT
from numpy.typing import ArrayLike
from tqdm import tqdm

from .. import _points
from .._answers import Route
from ._layout import Indices, Layout
from ._source import Source
from ._tasks import Visit


def _workers() -> int:
    """How many tasks the current scheduler runs at once."""
    client = getattr(dask.base.get_scheduler(), "__self__", None)
    if hasattr(client, "nthreads"):
        return max(1, sum(client.nthreads().values()))  # type: ignore[union-attr]
    return int(dask.config.get("num_workers", None) or CPU_COUNT)


def _search(visit: Visit, pieces: Any, *wanted: Any) -> Any:
    return visit.search(pieces, *wanted)


def _part(found: Any, part: int) -> Any:
    return found[0][part]


class Search:
    """A search whose rims have settled."""

    def __init__(
        self,
        cost: ArrayLike,
        start: ArrayLike,
        limit: float | None,
        start_cost: ArrayLike | None,
        toward: bool,
        is_tree: bool,
        keywords: dict[str, Any],
    ) -> None:
        if limit is not None and not limit >= 0:
            raise ValueError(f"a limit must be a number from 0 up, and not {limit}")
        self.source = Source(cost, keywords)
        self._layout = layout = Layout(self.source.shape, self.source.sides, self.source.wraps)
        self._starts = self.source.starts(start)
        count = len(self._starts[0])
        self._start_costs = np.broadcast_to(
            _points.start_costs(0 if start_cost is None else start_cost, count), count
        )
        self._limit = limit
        self._toward = bool(toward)
        self._is_tree = is_tree
        self._pieces = functools.cache(
            lambda chunk: dask.delayed(self.source.pieces(layout.chunks[chunk]))
        )
        self._starts_in = functools.cache(
            lambda chunk: np.flatnonzero(layout.chunks[chunk].holds(*self._starts))
        )

        # For each cell of each rim: its cost by the chunk that owns it, the start that this comes
        # from, and the round in which it came; and its cost by the rim's own chunk.
        self._given = np.full(len(layout.rows), np.inf)
        self._numbers = np.full(len(layout.rows), -1, np.int32)
        self._rounds = np.zeros(len(layout.rows), np.int32)
        self._found = np.full(len(layout.rows), np.inf)
        self._settle()

    def _settle(self) -> None:
        layout = self._layout
        if len(layout.chunks) == 1:
            return
        # For each chunk that is due, its cheapest news.
        news = np.array(
            [
                self._start_costs[self._starts_in(chunk)].min(initial=np.inf)
                for chunk in range(len(layout.chunks))
            ]
        )
        searched = set[int]()
        with tqdm(
            desc="gridbreak", unit=" chunks", total=len(news), delay=1, disable=None, leave=False
        ) as progress:
            this_round = 0
            while due := [
                chunk
                for chunk in np.argsort(news, kind="stable")[: _workers()].tolist()
                if news[chunk] < np.inf
            ]:
                this_round += 1
                answers = dask.compute(*map(self._task, due))
                changed = set(due)
                for chunk, ((costs, numbers), (found, _)) in zip(due, answers, strict=True):
                    self._found[layout.rim(chunk)] = found
                    changed.update(self._take(layout.owned(chunk), costs, numbers, this_round))
                for chunk in changed:
                    rim = layout.rim(chunk)
                    is_waiting = chunk not in due and chunk not in searched
                    lowered = self._given[rim][self._given[rim] < self._found[rim]]
                    news[chunk] = lowered.min(initial=news[chunk] if is_waiting else np.inf)
                progress.set_postfix_str(
                    f"{np.isfinite(news).sum()} due, round {this_round}", refresh=False
                )
                progress.update(len(set(due) - searched))
                searched.update(due)

    def _take(self, cells: Indices, costs: Any, numbers: Any, this_round: int) -> list[int]:
        """Lowers some cells of the rims, and returns the chunks whose rims those are."""
        is_lower = costs < self._given[cells]
        cells = cells[is_lower]
        self._given[cells] = costs[is_lower]
        self._rounds[cells] = this_round
        if numbers is not None:
            self._numbers[cells] = numbers[is_lower]
        chunks: list[int] = np.unique(self._layout.chunk_of(cells)).tolist()
        return chunks

    def _reached(self, chunk: int) -> Indices:
        rim = self._layout.rim(chunk)
        return rim[self._given[rim] < np.inf]

    def _places(self, chunk: int, cells: Indices) -> Indices:
        layout = self._layout
        return layout.chunks[chunk].local(layout.rows[cells], layout.columns[cells])

    def _visit(self, chunk: int, rim: Indices) -> Visit:
        """The search of a chunk from its starts, and then from these cells of its rim."""
        starts = self._starts_in(chunk)
        area = self._layout.chunks[chunk]
        seeds = np.concatenate(
            [area.local(*(axis[starts] for axis in self._starts)), self._places(chunk, rim)]
        )
        costs = np.concatenate([self._start_costs[starts], self._given[rim]])
        numbers = (
            np.concatenate([starts, self._numbers[rim]]).astype(np.int32) if self._is_tree else None
        )
        return Visit(self.source.builder(area), seeds, costs, numbers, self._limit, self._toward)

    def _task(self, chunk: int) -> Any:
        wanted = (
            self._places(chunk, cells)
            for cells in (self._layout.owned(chunk), self._layout.rim(chunk))
        )
        return dask.delayed(_search)(
            self._visit(chunk, self._reached(chunk)), self._pieces(chunk), *wanted
        )

    def lazy_arrays(self) -> list[da.Array]:
        """The field, and for a tree the nearest starts, in the chunks of the cost."""
        kinds = [(np.inf, np.float64), (-1, np.int32)][: 1 + self._is_tree]
        blocks: list[list[da.Array]] = [[] for _ in kinds]
        for chunk, area in enumerate(self._layout.chunks):
            shape = tuple(map(len, area.core))
            visit = self._visit(chunk, self._reached(chunk))
            found = (
                dask.delayed(_search)(visit, self._pieces(chunk), area.core_slices())
                if len(visit.seeds)
                else None
            )
            for part, (no_way, dtype) in enumerate(kinds):
                if found is None:
                    blocks[part].append(da.full(shape, no_way, dtype=dtype, chunks=shape))
                else:
                    blocks[part].append(
                        da.from_delayed(dask.delayed(_part)(found, part), shape, dtype)
                    )
        across = self._layout.across
        rows = [
            [some[first : first + across] for first in range(0, len(some), across)]
            for some in blocks
        ]
        return [da.block(some).rechunk(self.source.sides) for some in rows]

    def route(self, row: int, column: int) -> Route | None:
        """Walks back from rim to rim.

        Where steps are free, two rims may each owe their cost to the other. So a leg may end only on a
        cell that is cheaper than its beginning, or that had its cost in an earlier round.
        """
        layout = self._layout
        legs: list[Route] = []
        cell = np.array([row]), np.array([column])
        bound = np.inf, 0
        while True:
            chunk = int(layout.owner(*cell)[0])
            area = layout.chunks[chunk]
            rim = self._reached(chunk)
            cost, before = self._given[rim], self._rounds[rim] < bound[1]
            rim = rim[(cost < bound[0]) | (cost == bound[0]) & before]
            visit = self._visit(chunk, rim)
            if not len(visit.seeds):
                return None
            ((leg, seed),) = dask.compute(
                dask.delayed(Visit.route)(visit, self._pieces(chunk), area.local(*cell)[0])
            )
            if leg is None:
                return None
            path = (leg.path + [side.start for side in area.window]) % self.source.shape
            legs.append(Route(leg.cost, path if self._toward else path[::-1]))
            if seed < len(visit.seeds) - len(rim):
                break
            last = rim[seed - len(visit.seeds) :][:1]
            cell = layout.rows[last], layout.columns[last]
            bound = self._given[last[0]], self._rounds[last[0]]
        path = _without_loops(np.concatenate([leg.path for leg in legs]))
        return Route(legs[0].cost, path if self._toward else path[::-1].copy())


def _without_loops(path: Indices) -> Indices:
    """Legs share their ends, and over free cells one may cross another."""
    cells = list(map(tuple, path.tolist()))
    last = {cell: place for place, cell in enumerate(cells)}
    kept = [last[cells[0]]]
    while kept[-1] + 1 < len(cells):
        kept.append(last[cells[kept[-1] + 1]])
    return path[kept]
