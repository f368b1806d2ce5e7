"""The keywords that say how to move."""

import functools
import math
import operator
import os
from typing import Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from ._native import Options, note_fork

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=note_fork)

Step: TypeAlias = Literal["enter", "mean"]
Slope: TypeAlias = Literal["tobler", "r.walk"]
Spacing: TypeAlias = float | tuple[ArrayLike, ArrayLike]


class Keywords(TypedDict, total=False):
    """Those of `Grid`."""

    walls: ArrayLike | None
    diagonal: bool | float
    any_angle: bool
    cut_corners: bool
    step: Step
    spacing: Spacing | None
    wrap: bool
    elevation: ArrayLike | None
    slope: Slope
    solver: str
    threads: int | None


def options(
    has_elevation: bool,
    diagonal: bool | float = False,
    any_angle: bool = False,
    cut_corners: bool = False,
    step: Step = "enter",
    spacing: Spacing | None = None,
    wrap: bool = False,
    slope: Slope = "tobler",
    solver: str = "auto",
    threads: int | None = None,
) -> Options:
    cut_corners, wrap = flag(cut_corners, "cut_corners"), flag(wrap, "wrap")
    length = None if diagonal is False else _length(diagonal, spacing is not None)
    if step not in ("enter", "mean"):
        raise ValueError(f"step must be 'enter' or 'mean', not {step!r}")
    if cut_corners and length is None and not any_angle:
        raise ValueError("cut_corners has no effect without diagonal")
    if slope not in ("tobler", "r.walk"):
        raise ValueError(f"slope must be 'tobler' or 'r.walk', not {slope!r}")
    if slope == "r.walk" and not has_elevation:
        raise ValueError("slope has no effect without elevation")
    if threads is not None and operator.index(threads) < 1:
        raise ValueError(f"threads must be at least 1, or None for every core, not {threads}")
    lengths = None if spacing is None else sides(spacing)
    is_tobler = slope != "r.walk"
    return Options(
        length, any_angle, cut_corners, step == "mean", lengths, wrap, is_tobler, solver, threads
    )


def flag(value: object, name: str) -> bool:
    """True or False. Python would take (False, False) and "no" for True."""
    if value is not None and not isinstance(value, int | np.bool_ | np.integer):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


# Checking the keywords is a tenth of a small call. True and 1 are different diagonals, hence `typed`.
cached_options = functools.lru_cache(maxsize=32, typed=True)(options)


def _length(diagonal: bool | float, has_spacing: bool) -> float | None:
    """The length of a diagonal step, if there are any."""
    if diagonal is None or isinstance(diagonal, bool | np.bool_):
        return math.sqrt(2) if diagonal else None
    if diagonal in (4, 8):
        raise ValueError(
            f"diagonal={diagonal} would be the length of a diagonal step: "
            "pass diagonal=True for eight neighbours, or diagonal=False for four"
        )
    if has_spacing:
        raise ValueError("with a spacing a diagonal's length is the hypotenuse: pass diagonal=True")
    return diagonal


def sides(spacing: Spacing) -> list[list[float]]:
    """The lengths of the steps down and across: one of each, or one for each row."""
    is_one = np.isscalar(spacing) or getattr(spacing, "ndim", None) == 0
    both = [spacing, spacing] if is_one else list(spacing)  # type: ignore[arg-type]
    if any(map(np.ma.is_masked, both)):
        raise ValueError("spacing has a masked length: every row needs one")
    lengths = [np.asarray(side, np.float64) for side in both]
    if len(lengths) != 2 or any(side.ndim > 1 for side in lengths):
        raise ValueError("spacing must be (down, across), each a number or one number for each row")
    return [side.ravel().tolist() for side in lengths]
