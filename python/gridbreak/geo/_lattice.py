"""The lengths of steps on a projection that distorts, such as the sinusoidal.

To measure every step would take several times as long as the search. So they are measured at the
corners of *blocks* of cells, and interpolated between them. A block in which that would be wrong,
at the edge of the globe or at a kink in the projection, is measured cell by cell.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .._step_lengths import LazyLengths, StepLengths
from ._globe import Floats, Globe

# A block has at most so many cells a side, and spans at most this share of the radius: 400 km on Earth.
MOST_CELLS, MOST_OF_RADIUS = 32, 1 / 16
# A block is smooth if interpolation is this near at its centre, and no corner is so many times another.
# The second finds saddles, whose centre is right by chance.
CENTRE_ERROR, CORNER_RATIO = 0.003, 1.25
# A row on a pole has no width, and a step needs some.
LEAST_METRES = 1e-6
# So many cells are measured at once, which bounds the memory that it takes.
BATCH = 2**14
# The shear of a whole raster is judged from so many cells on each axis.
SAMPLES = 64


class Lattice(LazyLengths):
    def __init__(self, globe: Globe) -> None:
        self.globe = globe
        height, width = (
            int(np.clip(MOST_OF_RADIUS * globe.geod.a / side, 1, min(MOST_CELLS, count)))
            for side, count in zip(globe.sides, globe.shape, strict=True)
        )
        self._block = height, width

    def measure(self, rows: range, columns: range) -> StepLengths:
        height, width = self._block
        # The corners of whole blocks, which lie where they do for any other area.
        tops, lefts = (
            np.arange(cells.start // side, (cells.stop - 1) // side + 2) * side
            for cells, side in zip((rows, columns), self._block, strict=True)
        )
        corners = self._at(tops, lefts)
        centres = self._at(tops[:-1] + height / 2, lefts[:-1] + width / 2)
        planes = self._interpolated(self._usable(corners))
        area = np.s_[
            ...,
            rows.start - tops[0] : rows.stop - tops[0],
            columns.start - lefts[0] : columns.stop - lefts[0],
        ]
        around = np.array(
            [corners[:, :-1, :-1], corners[:, :-1, 1:], corners[:, 1:, :-1], corners[:, 1:, 1:]]
        )
        is_smooth = np.abs(around.mean(axis=0) - centres) <= CENTRE_ERROR * centres
        is_smooth &= around.max(axis=0) <= CORNER_RATIO * around.min(axis=0)
        is_rough = ~is_smooth.all(axis=0)
        if not is_rough.any():
            return StepLengths(planes[area])

        is_off = np.isnan(around).all(axis=(0, 1))
        down, across = np.nonzero(is_off & self._is_near_globe(tops, lefts))
        is_off[down, across] = ~self._border_meets_globe(tops[down], lefts[across])
        walls = is_off.repeat(height, axis=0).repeat(width, axis=1)
        # In these views a block is picked by its two numbers.
        plane_blocks = planes.reshape(4, len(tops) - 1, height, -1, width).swapaxes(2, 3)
        wall_blocks = walls.reshape(len(tops) - 1, height, -1, width).swapaxes(1, 2)
        for batch in _batches(np.argwhere(is_rough & ~is_off), height * width):
            down, across = batch.T
            lengths, is_on = self.globe.steps(tops[down], lefts[across], self._block)
            plane_blocks[:, down, across] = self._usable(np.where(is_on, lengths, np.nan))
            wall_blocks[down, across] = ~is_on
        return StepLengths(planes[area], walls[area])

    def may_be_obtuse(self) -> bool:
        rows, columns = (np.linspace(0, count - 1, SAMPLES) for count in self.globe.shape)
        down, across, *diagonals = self._at(rows, columns) ** 2
        # The margin is for the cells between the samples. NaN, off the globe, counts as obtuse.
        return not (np.abs(down - across) < 0.9 * np.minimum(*diagonals)).all()

    def _at(self, rows: NDArray[Any], columns: NDArray[Any]) -> Floats:
        """The four lengths where these rows and columns cross; NaN off the globe."""
        parts = []
        for some in _batches(rows, len(columns)):
            lengths, is_on = self.globe.steps(some[:, None], columns[None], (1, 1))
            parts.append(np.where(is_on, lengths, np.nan)[..., 0, 0])
        return np.concatenate(parts, axis=1)

    def _usable(self, lengths: Floats) -> NDArray[np.float32]:
        """A step that no route can take still needs a length, and a short one would weaken A*'s heuristic."""
        known = np.where(np.isnan(lengths), max(self.globe.sides), lengths)
        return np.maximum(known, LEAST_METRES).astype(np.float32)

    def _interpolated(self, corners: NDArray[np.float32]) -> NDArray[np.float32]:
        """Bilinear: along the rows of corners, and then down from each to the next."""
        down, across = (
            np.arange(side, dtype=np.float32) / np.float32(side) for side in self._block
        )
        lines = corners[..., :-1, None] + np.diff(corners)[..., None] * across
        lines = lines.reshape(*corners.shape[:2], 1, -1)
        planes = np.diff(lines, axis=1) * down[:, None]
        planes += lines[:, :-1]
        return planes.reshape(4, -1, lines.shape[-1])

    def _is_near_globe(self, tops: NDArray[Any], lefts: NDArray[Any]) -> NDArray[np.bool_]:
        """For each block, whether a corner of it or of a neighbour is on the globe."""
        rows, columns = (
            np.array([it[0] - side, *it, it[-1] + side])
            for it, side in zip((tops, lefts), self._block, strict=True)
        )
        is_on = self.globe.are_on_globe(rows[:, None], columns)
        return np.asarray(sliding_window_view(is_on, (4, 4)).any(axis=(2, 3)))

    def _border_meets_globe(self, tops: NDArray[Any], lefts: NDArray[Any]) -> NDArray[np.bool_]:
        """The globe is larger than a block, so if it has any cell of one, it has one on the border."""
        is_border = np.ones(self._block, bool)
        is_border[1:-1, 1:-1] = False
        rows, columns = np.nonzero(is_border)
        meets = [
            self.globe.are_on_globe(some[:, :1] + rows, some[:, 1:] + columns).any(axis=1)
            for some in _batches(np.column_stack([tops, lefts]), len(rows))
        ]
        return np.concatenate([np.zeros(0, bool), *meets])


def _batches(items: NDArray[Any], cells_each: int) -> list[NDArray[Any]]:
    count = max(1, BATCH // cells_each)
    return [items[first : first + count] for first in range(0, len(items), count)]
