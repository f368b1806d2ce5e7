"""The part of `race_peers.py` that races any angle against scikit-fmm, and holds both against known answers."""

import statistics
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from typing import Any

import gridbreak as gb
import numpy as np
import skfmm
from numpy.typing import NDArray
from timing import milliseconds, timed

Array = NDArray[np.float64]
SIDE = 1001
START = SIDE // 2, SIDE // 2
FAR = 100
"""Errors are taken beyond so many cells from the start."""


def grounds() -> Iterator[tuple[str, Array, Array | None]]:
    """Each name, its costs, and its true field if that is known."""
    down, across = np.indices((SIDE, SIDE)) - SIDE // 2
    distance = np.hypot(down, across)
    yield "even ground", np.ones((SIDE, SIDE)), distance
    # Rays are arcs of circles, and this gradient is so gentle that none leaves the array by much.
    gradient = 0.0005
    speed = 1 + gradient * down
    seconds = np.arccosh(1 + (gradient * distance) ** 2 / (2 * speed)) / gradient
    yield "speed that rises linearly with depth", 1 / speed, seconds
    yield "hills", 5 + 4 * np.sin(down / 37) * np.cos(across / 53), None
    yield "noise from 1 to 10", np.random.default_rng(7).uniform(1, 10, (SIDE, SIDE)), None


def worst(found: Any, expected: Array | None) -> str:
    if expected is None:
        return "not known"
    is_far = np.hypot(*(np.indices((SIDE, SIDE)) - SIDE // 2)) > FAR
    return f"{np.abs(found[is_far] / expected[is_far] - 1).max():.2%}"


def row(name: str, cost: Array, truth: Array | None, rounds: int) -> str:
    front = np.ones_like(cost)
    front[START] = 0
    theirs = partial(skfmm.travel_time, front, 1 / cost, order=2)
    ours = partial(gb.field, cost, START, any_angle=True, step="mean", threads=1)
    eight = gb.field(cost, START, diagonal=True, step="mean")
    errors = [worst(theirs(), truth), worst(ours(), truth), worst(eight, truth)]
    errors.append(worst(ours(), theirs()))
    times = [(timed(theirs), timed(ours)) for _ in range(rounds)]
    medians = [milliseconds(statistics.median(side)) for side in zip(*times, strict=True)]
    lead = statistics.median(first / second for first, second in times)
    return f"| {' | '.join([name, *medians, f'{lead:.2f}', *errors])} |"


def section(rounds: int) -> Iterator[str]:
    yield f"\n## Any angle, against scikit-fmm {version('scikit-fmm')}\n"
    yield f"The job is a field from the middle of {SIDE}x{SIDE}, and scikit-fmm uses its second order. An error is the"
    yield f"largest beyond {FAR} cells from the start. The last column is the largest difference between the two fields:"
    yield "on rough ground the libraries model a cell differently, so neither is wrong.\n"
    yield "| ground | its time | our time | times as fast | its error | our error | with eight neighbours | difference |"
    yield "|---|--:|--:|--:|--:|--:|--:|--:|"
    for ground in grounds():
        yield row(*ground, rounds)
