"""Races the package against its peers, interleaved, and prints a Markdown table.

    pip install . --group peers
    python python/benches/race_peers.py > results/python.md

Each peer gets its array in the dtype and order that it prefers, before the clock starts. We get
float64 in C order, or bytes for whole costs. Where a peer has several calls, a trial picks the fastest
that is right. Answers are compared once, outside the clock.
"""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

import dijkstra3d
import gridbreak as gb
import numpy as np
import pyastar2d
import race_fmm
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP, MCP_Geometric
from timing import machine, milliseconds, timed

ROUNDS = 7
Array = NDArray[Any]
Call = Callable[[], Any]
Point = tuple[int, int]
Case = tuple[Array, Point, Point]


@dataclass
class Job:
    """Each call answers one case. `judge` turns an answer into numbers that must agree."""

    name: str
    ours: list[Call]
    peers: dict[str, list[Call]]
    """A name is a package's, and after a space the option that it is called with."""
    judge: Callable[[int, Any], Any]


def noise(seed: int) -> Array:
    return np.random.default_rng(seed).uniform(1, 10, (1000, 1000)).astype("f4").astype("f8")


def rooms() -> Array:
    """Rooms of 15x15, with a gap in most of their walls."""
    random = np.random.default_rng(4)
    cost = np.ones((513, 513))
    cost[::16] = cost[:, ::16] = np.inf
    for view in cost, cost.T:
        for wall in range(16, 512, 16):
            gaps = np.arange(0, 512, 16) + random.integers(1, 16, 32)
            view[wall, gaps[random.random(32) < 0.8]] = 1
    return cost


def maze() -> Array:
    """Corridors one cell wide, dug depth first."""
    random = np.random.default_rng(5)
    cost = np.full((513, 513), np.inf)
    cost[1, 1] = 1
    trail = [(1, 1)]
    while trail:
        row, column = trail[-1]
        around = [(row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)]
        new = [it for it in around if min(it) > 0 and max(it) < 513 and cost[it] > 1]
        if new:
            trail.append(new[random.integers(len(new))])
            cost[trail[-1]] = cost[(row + trail[-1][0]) // 2, (column + trail[-1][1]) // 2] = 1
        else:
            trail.pop()
    return cost


def on_map(cost: Array) -> list[Case]:
    """Connected pairs of cells."""
    reached = np.argwhere(np.isfinite(gb.field(cost, (257, 257))))
    ends = np.random.default_rng(6).choice(reached, (20, 2)).tolist()
    return [(cost, tuple(start), tuple(goal)) for start, goal in ends]


def fields() -> Iterator[Job]:
    cost = noise(1)
    start = (500, 500)
    single = np.asfortranarray(cost, "f4")
    field = partial(gb.field, cost, start, cut_corners=True, threads=1)
    yield Job(
        "field, 1000x1000 noise, 8 neighbours, mean of both cells",
        [partial(field, diagonal=True, step="mean")],
        {"scikit-image": [lambda: MCP_Geometric(cost).find_costs([start])[0]]},
        lambda _, field: field,
    )
    yield Job(
        "field, the same, cell entered, diagonals of length 1",
        [partial(field, diagonal=1)],
        {"dijkstra3d": [lambda: dijkstra3d.distance_field(single, start, connectivity=8)]},
        lambda _, field: field,
    )


def routers(cost: Array, diagonal: bool, is_kept: bool) -> dict[str, Callable[[Point, Point], Any]]:
    """Everyone's call for one array. If that `is_kept`, whoever can load it does so now, outside the clock."""

    def loaded(load: Call) -> Call:
        if not is_kept:
            return load
        ready = load()
        return lambda: ready

    def by_scikit_image(start: Point, goal: Point) -> list[Point]:
        search = mcp()
        search.find_costs([start], [goal])
        return list(search.traceback(goal))

    rules: dict[str, Any] = {"diagonal": 1, "cut_corners": True} if diagonal else {}
    single = cost.astype("f4")
    zero_is_wall = cost if cost.dtype == "u1" else np.where(np.isinf(single), 0, single)
    grid = loaded(partial(gb.Grid, cost, threads=1, **rules))
    mcp = loaded(partial(MCP, cost.astype("f8"), fully_connected=diagonal))
    finder = loaded(partial(tcod.path.AStar, zero_is_wall, int(diagonal)))
    dijkstra = partial(
        dijkstra3d.dijkstra, np.asfortranarray(single), connectivity=8 if diagonal else 4
    )
    return {
        "gridbreak": lambda start, goal: grid().route(start, goal).path,
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(single, start, goal, diagonal),
        "dijkstra3d": dijkstra,
        "dijkstra3d compass": partial(dijkstra, compass=True),
        "dijkstra3d bidirectional": partial(dijkstra, bidirectional=True),
        "scikit-image": by_scikit_image,
        "tcod": lambda start, goal: finder().get_path(*start, *goal),
    }


def routes(name: str, cases: list[Case], diagonal: bool = False, is_kept: bool = False) -> Job:
    """If it `is_kept`, the cases share one array."""
    shared = routers(cases[0][0], diagonal, True) if is_kept else None
    calls: dict[str, list[Call]] = {}
    for cost, start, goal in cases:
        for entrant, router in (shared or routers(cost, diagonal, False)).items():
            calls.setdefault(entrant, []).append(partial(router, start, goal))

    def judge(number: int, found: Array) -> float:
        cost, start, _ = cases[number]
        path = np.array(found)
        return float(cost[tuple(path[(path != start).any(axis=1)].T)].sum())

    return Job(f"route, {name}", calls.pop("gridbreak"), calls, judge)


def jobs() -> Iterator[Job]:
    yield from fields()
    yield routes(
        "corner to corner, on such noise, 8 neighbours",
        [(noise(2), (0, 0), (999, 999))],
        diagonal=True,
    )
    random = np.random.default_rng(3)
    small = [(random.integers(1, 10, (100, 100), "u1"), (0, 0), (99, 99)) for _ in range(50)]
    yield routes("100x100, whole costs to 9, 4 neighbours", small)
    large = random.integers(1, 10, (1000, 1000), "u1")
    near = [(large, (y, x), (y + 10, x + 10)) for y, x in random.integers(0, 990, (20, 2)).tolist()]
    yield routes("ends 10 apart each way, on a loaded 1000x1000 of those", near, is_kept=True)
    for name, cost in ("map of rooms", rooms()), ("maze", maze()):
        for neighbours in 4, 8:
            yield routes(
                f"on a loaded 513x513 {name}, {neighbours} neighbours",
                on_map(cost),
                neighbours == 8,
                is_kept=True,
            )


def seconds(calls: list[Call]) -> float:
    """For one call, after one that warms the caches."""
    calls[0]()
    return timed(lambda: [call() for call in calls]) / len(calls)


def fastest_calls(job: Job) -> dict[str, list[Call]]:
    """For each package, its fastest call that agrees with us. Its plain call must."""
    expected = [job.judge(number, call()) for number, call in enumerate(job.ours)]
    right: dict[str, list[str]] = {}
    for name, calls in job.peers.items():
        if np.allclose(
            [job.judge(number, call()) for number, call in enumerate(calls)], expected, 1e-5
        ):
            right.setdefault(name.split()[0], []).append(name)
        elif " " not in name:
            raise SystemExit(f"{name} disagrees on: {job.name}")
    best = (min(names, key=lambda it: seconds(job.peers[it])) for names in right.values())
    return {name: job.peers[name] for name in best}


def race(job: Job) -> Iterator[tuple[str, float, float, float]]:
    """Each peer, its time, ours, and our lead."""
    peers = fastest_calls(job)
    entrants = {"gridbreak": job.ours, **peers}
    times = [{name: seconds(calls) for name, calls in entrants.items()} for _ in range(ROUNDS)]
    median = {name: statistics.median(each[name] for each in times) for name in entrants}
    for peer in sorted(peers, key=median.__getitem__):
        lead = statistics.median(each[peer] / each["gridbreak"] for each in times)
        package, *option = peer.split()
        yield (
            ", ".join([f"{package} {version(package)}", *option]),
            median[peer],
            median["gridbreak"],
            lead,
        )


def main() -> None:
    print("# The Python package against its peers\n")
    print(f"This page is generated by `python/benches/race_peers.py`, on {machine()}.")
    print(
        "A time is one whole call on one thread. On a *loaded* array, everyone who can has built their"
    )
    print(
        "object before the clock starts; ours is not prepared. The last column is the median, over"
    )
    print(f"{ROUNDS} rounds, of the peer's time divided by ours in the same round.\n")
    print("| job | peer | its time | our time | times as fast |\n|---|---|--:|--:|--:|")
    leads = []
    for job in jobs():
        for peer, theirs, ours, lead in race(job):
            print(
                f"| {job.name} | {peer} | {milliseconds(theirs)} | {milliseconds(ours)} | {lead:,.2f} |",
                flush=True,
            )
            leads.append((lead, f"{peer} on the job *{job.name}*"))
    losses = [where for lead, where in leads if lead < 1]
    if losses:
        print(f"\nWe lose to {', and to '.join(losses)}.")
    else:
        print(f"\nWe lose none of these. The closest is {min(leads)[1]}.")
    print(*race_fmm.section(ROUNDS), sep="\n")


if __name__ == "__main__":
    main()
