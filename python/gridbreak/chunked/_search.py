"""The loop that searches chunks until no rim changes. It is Dijkstra's algorithm, over chunks."""

from dataclasses import dataclass
from typing import Any

import dask
import numpy as np
from dask.system import CPU_COUNT
from numpy.typing import ArrayLike, NDArray
from tqdm import tqdm

from .. import _points
from ._layout import Indices, Layout
from ._rim import Rim
from ._source import Source
from ._tasks import ChunkSearch


@dataclass(frozen=True)
class Query:
    """What is asked, as the user gave it."""

    start: ArrayLike
    limit: float | None = None
    start_cost: ArrayLike | None = None
    toward: bool = False
    is_tree: bool = False


class Search:
    """A finished search. With `goals`, only the costs up to that of the nearest are final.

    Its memory follows the chunks that it reaches, and not the size of the array.
    """

    def __init__(self, source: Source, query: Query, goals: Indices | None = None) -> None:
        if query.limit is not None and not query.limit >= 0:
            raise ValueError(f"a limit must be a number from 0 up, and not {query.limit}")
        self.source = source
        self.query = query
        self.layout = Layout(source.shape, source.sides, source.wraps)
        self._starts = source.starts(query.start)
        start_cost = 0 if query.start_cost is None else query.start_cost
        count = len(self._starts)
        self._start_costs = np.broadcast_to(_points.start_costs(start_cost, count), count)
        self._starts_by_chunk = self._sort_starts()

        self._goals = np.zeros((0, 2), np.intp) if goals is None else goals
        self._goal_owners = self.layout.owners(self._goals)
        self.goal_costs = np.full(len(self._goals), np.inf)

        self._rims: dict[int, Rim] = {}
        self._pieces: dict[int, Any] = {}
        # One chunk has no rim to settle.
        if self.layout.count > 1 or goals is not None:
            self._run()

    def _sort_starts(self) -> dict[int, Indices]:
        """For each chunk whose area holds any starts, their numbers in order."""
        owners = self.layout.owners(self._starts)
        by_owner = np.argsort(owners, kind="stable")
        found: dict[int, list[Indices]] = {}
        for numbers in np.split(by_owner, np.flatnonzero(np.diff(owners[by_owner])) + 1):
            for chunk in self.layout.near(int(owners[numbers[0]])):
                held = numbers[self.layout.chunk(chunk).area_holds(self._starts[numbers])]
                if len(held):
                    found.setdefault(chunk, []).append(held)
        return {chunk: np.sort(np.concatenate(parts)) for chunk, parts in found.items()}

    def _run(self) -> None:
        # For each chunk that has something to take in, the least cost of that.
        queue = {
            chunk: float(self._start_costs[numbers].min())
            for chunk, numbers in self._starts_by_chunk.items()
        }
        searched = set[int]()
        this_round = 0
        with _progress_bar(self.layout.count) as progress:
            while chunks := self._take_cheapest(queue):
                this_round += 1
                for chunk in self._search_chunks(chunks, this_round):
                    key = min(self.rim(chunk).least_improvement(), queue.get(chunk, np.inf))
                    if key < np.inf:
                        queue[chunk] = key
                progress.set_postfix_str(f"{len(queue)} queued, round {this_round}", refresh=False)
                progress.update(len(set(chunks) - searched))
                searched.update(chunks)

    def _take_cheapest(self, queue: dict[int, float]) -> list[int]:
        """Takes a chunk for each worker. None is worth it that cannot beat a goal already reached."""
        best = self.goal_costs.min(initial=np.inf) if self.source.is_causal else np.inf
        in_order = sorted((key, chunk) for chunk, key in queue.items() if key < best)
        chunks = [chunk for _, chunk in in_order[: _workers()]]
        for chunk in chunks:
            del queue[chunk]
        return chunks

    def _search_chunks(self, chunks: list[int], this_round: int) -> set[int]:
        """Searches some chunks side by side, and returns those whose rims may have changed."""
        shared = [self._shared_cells(chunk) for chunk in chunks]
        answers = dask.compute(*map(self._task, chunks, shared))
        for chunk, places, (own, goals, *others) in zip(chunks, shared, answers, strict=True):
            self.rim(chunk).own_costs = own.costs
            self.goal_costs[self._goal_owners == chunk] = goals.costs
            for other, found in zip(places, others, strict=True):
                self.rim(other).relax(places[other], found, this_round)
        return set(chunks).union(*shared)

    def _shared_cells(self, chunk: int) -> dict[int, Indices]:
        """For each other chunk whose rim crosses this one's core, those places in its rim."""
        places = {other: self.rim(other).owned_by(chunk) for other in self.layout.near(chunk)}
        return {other: some for other, some in places.items() if len(some)}

    def _task(self, chunk: int, shared: dict[int, Indices]) -> Any:
        """The search of a chunk, for its own rim, its goals, and the cells that it shares."""
        rim = self.rim(chunk)
        wanted = [rim.cells, self._goals[self._goal_owners == chunk]]
        wanted += [self.rim(other).cells[places] for other, places in shared.items()]
        search = self.of_chunk(chunk, rim.is_reached())
        if not self.source.is_causal:
            search.limit = None
        local = map(self.layout.chunk(chunk).local, wanted)
        return dask.delayed(ChunkSearch.run)(search, self.pieces(chunk), *local)

    def rim(self, chunk: int) -> Rim:
        if chunk not in self._rims:
            cells = self.layout.rim(chunk)
            self._rims[chunk] = Rim(cells, self.layout.owners(cells))
        return self._rims[chunk]

    def pieces(self, chunk: int) -> Any:
        """The arrays of a chunk's area, as one lazy object."""
        if chunk not in self._pieces:
            self._pieces[chunk] = dask.delayed(self.source.pieces(self.layout.chunk(chunk)))
        return self._pieces[chunk]

    def reached_chunks(self) -> set[int]:
        """Those that have any seed. Every cell of any other is unreachable."""
        by_rim = {chunk for chunk, rim in self._rims.items() if rim.is_reached().any()}
        return by_rim | self._starts_by_chunk.keys()

    def of_chunk(self, chunk: int, is_seed: NDArray[np.bool_]) -> ChunkSearch:
        """The search of a chunk from its starts, and then from these cells of its rim."""
        starts = self._starts_by_chunk.get(chunk, np.zeros(0, np.intp))
        rim = self.rim(chunk)
        place = self.layout.chunk(chunk)
        seeds = place.local(np.concatenate([self._starts[starts], rim.cells[is_seed]]))
        costs = np.concatenate([self._start_costs[starts], rim.costs[is_seed]])
        nearest = np.concatenate([starts, rim.nearest[is_seed]]).astype(np.int32)
        return ChunkSearch(
            self.source.builder(place),
            seeds,
            costs,
            nearest if self.query.is_tree else None,
            self.query.limit,
            self.query.toward,
        )


def _workers() -> int:
    """How many tasks the current scheduler runs at once."""
    client = getattr(dask.base.get_scheduler(), "__self__", None)
    if hasattr(client, "nthreads"):
        return max(1, sum(client.nthreads().values()))  # type: ignore[union-attr]
    return int(dask.config.get("num_workers", None) or CPU_COUNT)


def _progress_bar(chunks: int) -> Any:
    """It shows only on a terminal, and after a second."""
    return tqdm(desc="gridbreak", unit=" chunks", total=chunks, delay=1, disable=None, leave=False)
