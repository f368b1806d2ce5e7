"""A spacing that differs from cell to cell, as `geo` gives one to `Grid` and to `chunked`."""

import abc
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class StepLengths(NamedTuple):
    """The steps of an area. A `Grid` takes this as its spacing."""

    planes: NDArray[np.float32]
    """The length of the step to each cell from above, from the left, from above left and from above right."""
    walls: NDArray[np.bool_] | None = None
    """The cells that are off the globe, if there are any."""

    @staticmethod
    def side_by_side(parts: list["StepLengths"]) -> "StepLengths":
        if len(parts) == 1:
            return parts[0]
        walls = [
            np.zeros(part.planes.shape[1:], bool) if part.walls is None else part.walls
            for part in parts
        ]
        return StepLengths(np.dstack([part.planes for part in parts]), np.hstack(walls))


class LazyLengths(abc.ABC):
    """The steps of a whole array. `chunked` takes this as its spacing, and measures an area at a time."""

    @abc.abstractmethod
    def measure(self, rows: range, columns: range) -> StepLengths:
        """The steps of an area. A cell gets the same bits in any area."""

    @abc.abstractmethod
    def may_be_obtuse(self) -> bool:
        """Whether any cell may be so sheared that a straight step and the diagonal beside it make an obtuse angle."""
