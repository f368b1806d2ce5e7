"""Races the package against its peers, turn about, and prints a Markdown table.

    pip install . --group peers
    python python/benches/race_peers.py > results/python.md

Each peer gets its array in the dtype and order that it prefers, before the clock starts. We get
float64 in C order, or bytes for whole costs. Answers are compared once, outside the clock.
"""

import functools
import os
import platform
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dijkstra3d
import gridbreak as gb
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP, MCP_Geometric

ROUNDS = 9
Array = NDArray[Any]
Call = Callable[[], Any]
Point = tuple[int, int]


@dataclass
class Job:
    """Each call answers one case. `judge` turns an answer into numbers that must agree."""

    name: str
    ours: list[Call]
    peers: dict[str, list[Call]]
    judge: Callable[[int, Any], Any]


def noise(seed: int) -> Array:
    return np.random.default_rng(seed).uniform(1, 10, (1000, 1000)).astype("f4").astype("f8")


def fields() -> Iterator[Job]:
    cost, start = noise(1), (500, 500)
    single = np.asfortranarray(cost, "f4")
    yield Job(
        "field, 1000x1000 noise, 8 neighbours, mean of both cells",
        [lambda: gb.field(cost, start, diagonal=True, cut_corners=True, step="mean")],
        {"scikit-image": [lambda: MCP_Geometric(cost).find_costs([start])[0]]},
        lambda _, field: field,
    )
    yield Job(
        "field, the same, cell entered, diagonals of length 1",
        [lambda: gb.field(cost, start, diagonal=1, cut_corners=True)],
        {"dijkstra3d": [lambda: dijkstra3d.distance_field(single, start, connectivity=8)]},
        lambda _, field: field,
    )


def by_scikit_image(cost: Array, start: Point, goal: Point, diagonal: bool) -> list[Point]:
    search = MCP(cost, fully_connected=diagonal)
    search.find_costs([start], [goal])
    return list(search.traceback(goal))


def routes(name: str, cases: list[tuple[Array, Point, Point]], diagonal: bool, kept: bool) -> Job:
    """With `kept`, the cases share one array, and whoever can prepare it does so once."""
    call, rules = (
        functools.partial,
        dict[str, Any](diagonal=1, cut_corners=True) if diagonal else {},
    )
    grid, peers = gb.Grid(cases[0][0], **rules), dict[str, list[Call]]()
    ours: list[Call] = []
    for number, (cost, start, goal) in enumerate(cases):
        if number == 0 or not kept:
            single, double, by_column = cost.astype("f4"), cost.astype("f8"), cost.astype("f4", "F")
            finder = tcod.path.AStar(cost if cost.dtype == "u1" else single, int(diagonal))
        ours.append(
            call(grid.route, start, goal) if kept else call(gb.route, cost, start, goal, **rules)
        )
        connectivity = 8 if diagonal else 4
        calls: dict[str, Call] = {
            "pyastar2d": call(pyastar2d.astar_path, single, start, goal, diagonal),
            "dijkstra3d": call(
                dijkstra3d.dijkstra, by_column, start, goal, connectivity=connectivity
            ),
            "scikit-image": call(by_scikit_image, double, start, goal, diagonal),
            "tcod": call(finder.get_path, *start, *goal),
        }
        for peer, answer in calls.items():
            peers.setdefault(peer, []).append(answer)

    def judge(number: int, found: gb.Route | Array) -> float:
        cost, start, _ = cases[number]
        path = np.array(found.path if isinstance(found, gb.Route) else found)
        return float(cost[tuple(path[(path != start).any(axis=1)].T)].sum())

    return Job(name, ours, peers, judge)


def jobs() -> Iterator[Job]:
    yield from fields()
    corners = [(noise(2), (0, 0), (999, 999))]
    yield routes("route, corner to corner, on such noise, 8 neighbours", corners, True, False)
    random = np.random.default_rng(3)
    small = [(random.integers(1, 10, (100, 100), "u1"), (0, 0), (99, 99)) for _ in range(50)]
    yield routes("route, 100x100, whole costs to 9, 4 neighbours", small, False, False)
    large, starts = random.integers(1, 10, (1000, 1000), "u1"), random.integers(0, 990, (20, 2))
    near = [(large, (y, x), (y + 10, x + 10)) for y, x in starts.tolist()]
    yield routes(
        "route, ends 10 apart each way, on a prepared 1000x1000 of those", near, False, True
    )


def seconds(calls: list[Call]) -> float:
    """For one call, after one that warms the caches."""
    calls[0]()
    began = time.perf_counter()
    for call in calls:
        call()
    return (time.perf_counter() - began) / len(calls)


def rows(job: Job) -> Iterator[str]:
    for calls in job.peers.values():
        for number, (ours, theirs) in enumerate(zip(job.ours, calls, strict=True)):
            np.testing.assert_allclose(job.judge(number, theirs()), job.judge(number, ours()), 1e-5)
    entrants = {"gridbreak": job.ours, **job.peers}
    times = [{name: seconds(calls) for name, calls in entrants.items()} for _ in range(ROUNDS)]
    median = {name: statistics.median(each[name] for each in times) for name in entrants}
    for peer in sorted(job.peers, key=median.__getitem__):
        lead = statistics.median(each[peer] / each["gridbreak"] for each in times)
        both = " | ".join(
            f"{float(f'{1000 * median[name]:.3g}'):,g} ms" for name in (peer, "gridbreak")
        )
        yield f"| {job.name} | {peer} {version(peer)} | {both} | {lead:,.1f} |"


def processor() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    names = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor())


def main() -> None:
    print("# The Python package against its peers\n")
    print(f"This page is generated by `python/benches/race_peers.py`, on {processor()} with")
    print(
        f"{os.cpu_count()} cores and Python {platform.python_version()}. A time is one whole call"
    )
    print(f"on one thread. The last column is the median, over {ROUNDS} rounds, of the peer's time")
    print("divided by ours in the same round.\n")
    print("| job | peer | its time | our time | times as fast |\n|---|---|--:|--:|--:|")
    for job in jobs():
        print(*rows(job), sep="\n", flush=True)


if __name__ == "__main__":
    main()
