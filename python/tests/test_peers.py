"""The manual's table of other libraries' calls is true, and the race against them is fair."""

import importlib
import re
from collections import Counter
from pathlib import Path

import dijkstra3d
import gridbreak as gb
import numpy as np
import pyastar2d
import pytest
import tcod.path
from skimage.graph import MCP_Geometric, route_through_array

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/python.md").read_text()
ROWS = re.findall(r"^\| [^`|]*`(.+?)` \| `(.*gb\..+?)`", MANUAL, re.MULTILINE)
A, B = (2, 3), (17, 25)


def noise():
    return np.random.default_rng(1).integers(1, 50, (20, 30)).astype("f4")


def ask(code, cost):
    """Runs one cell of the table. `dijkstra2d` answers in the array that it is given."""
    seeds = np.zeros(cost.shape, bool)
    seeds[A] = seeds[B] = True
    distance = tcod.path.maxarray(cost.shape)
    distance[seeds] = 0, 90
    names = {"gb": gb, "dijkstra3d": dijkstra3d, "pyastar2d": pyastar2d, "tcod": tcod}
    names |= {"MCP_Geometric": MCP_Geometric, "route_through_array": route_through_array}
    names |= {"a": A, "b": B, "starts": [A, B], "seeds": seeds, "distance": distance}
    answer = eval(code, names | {"cost": cost.astype(int) if "dijkstra2d" in code else cost})
    return distance if "dijkstra2d" in code else answer


def cost_along(path, cost, diagonal):
    path = np.array(path, int)
    lengths = np.where(np.diff(path, axis=0).all(axis=1), diagonal, 1)
    return (cost[tuple(path[1:].T)] * lengths).sum()


def test_every_row_of_the_table_is_read():
    table = MANUAL.split("| instead of | write |")[1].split("\n\n")[0]
    assert len(ROWS) == table.count("\n") - 1 > 0


@pytest.mark.parametrize(("theirs", "ours"), ROWS)
def test_both_calls_of_a_row_agree(theirs, ours):
    cost = noise()
    if "tcod" in theirs:
        cost[5:, 12] = 0
    expected, found = ask(theirs, cost), ask(ours, cost)
    if "route_through_array" in theirs:
        assert found.cost == pytest.approx(expected[1])
    elif "AStar" in theirs:
        assert found.cost == pytest.approx(cost_along([A, *expected], cost, 1.41))
    elif isinstance(found, gb.Route):
        assert found.cost == cost_along(expected, cost, 1)
    else:
        np.testing.assert_allclose(found[cost > 0], expected[cost > 0], 1e-6)


@pytest.mark.parametrize("peer", ["dijkstra3d.dijkstra(", "pyastar2d", "tcod.path.AStar"])
def test_three_peers_walk_off_a_wall_and_we_give_none(peer):
    [(theirs, ours)] = [row for row in ROWS if peer in row[0]]
    cost = noise()
    cost[A] = 0 if "tcod" in peer else np.inf
    path = [cell for cell in np.array(ask(theirs, cost), int).tolist() if tuple(cell) != A]
    assert tuple(path[-1]) == B
    assert ask(ours, cost) is None
    assert re.search(rf"{peer.split('.')[0]}[^.|]* walk off a\sstart that is on a wall", MANUAL)

    cost[A] = 1
    assert ask(ours, cost).cost == pytest.approx(
        cost_along([A, *path], cost, 1.41 if "tcod" in peer else 1)
    )


@pytest.fixture
def race(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "python/benches")
    return importlib.import_module("race_peers")


@pytest.mark.parametrize(("is_kept", "builds_on_the_clock"), [(True, 0), (False, 2)])
def test_everyone_loads_an_array_on_the_clock_or_nobody_does(
    race, monkeypatch, is_kept, builds_on_the_clock
):
    builds = Counter()

    def count(module, name):
        build = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *a, **k: (builds.update([name]), build(*a, **k))[1]
        )

    loaders = [(gb, "Grid"), (race, "MCP"), (tcod.path, "AStar")]
    for module, name in loaders:
        count(module, name)
    job = race.routes("", [(noise(), A, B), (noise(), B, A)], is_kept=is_kept)
    builds.clear()
    for calls in job.ours, *job.peers.values():
        for call in calls:
            call()
    assert [builds[name] for _, name in loaders] == [builds_on_the_clock] * 3


def test_a_job_on_one_array_is_loaded_and_some_have_walls(race, monkeypatch):
    jobs = {}

    def note(name, cases, diagonal=False, is_kept=False):
        shares_an_array = len(cases) > 1 and all(case[0] is cases[0][0] for case in cases)
        assert is_kept == shares_an_array == ("loaded" in name)
        jobs[name] = np.isinf(cases[0][0]).mean()

    monkeypatch.setattr(race, "routes", note)
    list(race.jobs())
    assert [walls > 0.4 for name, walls in jobs.items() if "maze" in name] == [True, True]
    assert [walls > 0.1 for name, walls in jobs.items() if "rooms" in name] == [True, True]


def test_a_peer_that_is_wrong_stops_the_race(race):
    job = race.routes("", [(noise(), A, B)])
    job.peers["tcod"] = [lambda: [B]]
    with pytest.raises(SystemExit, match="tcod disagrees"):
        race.fastest_calls(job)
