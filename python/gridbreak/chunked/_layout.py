"""Where the chunks, their halos and their rims lie. A chunk is known by its number, row by row."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._arrays import Shape

Indices = NDArray[np.intp]

# With a halo of one cell a chunk is searched four or five times, and with this share about three.
HALO = 1 / 16
# With more chunks than this, thin ones are joined, or the rims would hold most of the array.
MANY_CHUNKS = 1024
THIN = 256
# A larger chunk is cut, so that its search fits in a gigabyte.
MOST_CELLS = 2**25


@dataclass(frozen=True)
class Chunk:
    """The *core* of cells that it owns, inside the *area* that it searches: the core and its halo."""

    core: tuple[range, range]
    area: tuple[range, range]
    """Where the array wraps, its columns may run past either side."""
    width: int
    """That of the whole array."""

    def local(self, cells: Indices) -> Indices:
        """Some (n, 2) cells of the array, counted from the corner of the area."""
        rows, columns = self.area
        return np.column_stack(
            [cells[:, 0] - rows.start, (cells[:, 1] - columns.start) % self.width]
        )

    def area_holds(self, cells: Indices) -> NDArray[np.bool_]:
        local = self.local(cells)
        return np.asarray(((local >= 0) & (local < [len(it) for it in self.area])).all(axis=1))

    def spans(self) -> list[range]:
        """The area's columns in the array, from left to right. Where it wraps, they are in parts."""
        columns, width = self.area[1], self.width
        spans = (
            range(max(columns.start - shift, 0), min(columns.stop - shift, width))
            for shift in (-width, 0, width)
        )
        return [span for span in spans if span]

    def core_slices(self) -> tuple[slice, ...]:
        """The core, in the area."""
        sides = zip(self.core, self.area, strict=True)
        return tuple(slice(core.start - area.start, core.stop - area.start) for core, area in sides)


class Layout:
    """It holds only the edges between the chunks, and works out the rest when it is asked."""

    def __init__(self, shape: Shape, sides: tuple[tuple[int, ...], ...], wraps: bool) -> None:
        self._shape = shape
        self._wraps = wraps
        self._edges = [np.array(edges) for edges in _edges(sides)]
        self.sides = tuple(tuple(np.diff(edges).tolist()) for edges in self._edges)
        """The heights and the widths of the cores, as Dask lists chunks."""
        self.across = len(self.sides[1])
        self.count = len(self.sides[0]) * self.across
        self._widest_halo = _halo(*map(max, self.sides))

    def chunk(self, number: int) -> Chunk:
        rows, columns = (
            range(edges[place], edges[place + 1])
            for edges, place in zip(self._edges, divmod(number, self.across), strict=True)
        )
        halo = _halo(len(rows), len(columns))
        return Chunk((rows, columns), self._with_halo(rows, columns, halo), self._shape[1])

    def owners(self, cells: Indices) -> Indices:
        """The chunk whose core holds each of some (n, 2) cells."""
        return self._along(0, cells[:, 0]) * self.across + self._along(1, cells[:, 1])

    def near(self, number: int) -> list[int]:
        """Every chunk whose area may overlap the core of this one, which is among them."""
        rows, columns = self._with_halo(*self.chunk(number).core, self._widest_halo)
        down = np.unique(self._along(0, np.asarray(rows)))
        across = np.unique(self._along(1, np.asarray(columns) % self._shape[1]))
        near: list[int] = (down[:, None] * self.across + across).ravel().tolist()
        return near

    def rim(self, number: int) -> Indices:
        """The (n, 2) cells from which a step may leave a chunk's area."""
        rows, columns = self.chunk(number).area
        height, width = self._shape
        has_sides = self._wraps and len(columns) < width
        lines = [np.zeros(0, np.intp)]
        for row, is_inner in (rows[0], rows.start > 0), (rows[-1], rows.stop < height):
            if is_inner:
                lines.append(row * width + np.arange(columns.start, columns.stop) % width)
        for column, is_inner in (
            (columns[0], columns.start > 0),
            (columns[-1], columns.stop < width),
        ):
            if is_inner or has_sides:
                lines.append(np.arange(rows.start, rows.stop) * width + column % width)
        return np.column_stack(np.divmod(np.unique(np.concatenate(lines)), width))

    def _along(self, axis: int, places: Indices) -> Indices:
        return np.searchsorted(self._edges[axis], places, "right") - 1

    def _with_halo(self, rows: range, columns: range, halo: int) -> tuple[range, range]:
        height, width = self._shape
        columns = range(columns.start - halo, columns.stop + halo)
        if not self._wraps:
            columns = range(max(0, columns.start), min(width, columns.stop))
        elif len(columns) >= width:
            columns = range(width)
        return range(max(0, rows.start - halo), min(height, rows.stop + halo)), columns


def _halo(height: int, width: int) -> int:
    return max(1, round(HALO * min(height, width)))


def _edges(sides: tuple[tuple[int, ...], ...]) -> list[list[int]]:
    """On each axis, where each core starts, and where the last ends."""
    edges = [sorted({0, *itertools.accumulate(axis)}) for axis in sides]
    while (len(edges[0]) - 1) * (len(edges[1]) - 1) > MANY_CHUNKS:
        means = [axis[-1] / (len(axis) - 1) if len(axis) > 2 else np.inf for axis in edges]
        if min(means) >= THIN:
            break
        thinner = int(np.argmin(means))
        edges[thinner] = sorted({*edges[thinner][::2], edges[thinner][-1]})
    while np.prod(longest := [max(np.diff(axis)) for axis in edges]) > MOST_CELLS:
        longer = int(np.argmax(longest))
        pairs = itertools.pairwise(edges[longer])
        middles = [(low + high) // 2 for low, high in pairs if 2 * (high - low) > longest[longer]]
        edges[longer] = sorted([*edges[longer], *middles])
    return edges
