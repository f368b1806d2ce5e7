"""Where the chunks, their halos and their rims lie."""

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
    """A *core* of cells that it answers for, inside the *window* that it searches."""

    core: tuple[range, range]
    window: tuple[range, range]
    """Where the array wraps, its columns may run past either side."""
    width: int
    """That of the whole array."""

    def local(self, rows: Indices, columns: Indices) -> Indices:
        """The places of some cells in the window, as an (n, 2) array."""
        top, left = (side.start for side in self.window)
        return np.column_stack([rows - top, (columns - left) % self.width])

    def holds(self, rows: Indices, columns: Indices) -> NDArray[np.bool_]:
        places = self.local(rows, columns)
        is_inside = (places >= 0) & (places < [len(it) for it in self.window])
        return np.asarray(is_inside.all(axis=1))

    def core_slices(self) -> tuple[slice, ...]:
        """The core, in the window."""
        sides = zip(self.core, self.window, strict=True)
        return tuple(slice(core.start - all.start, core.stop - all.start) for core, all in sides)


class Layout:
    """The chunks, row by row, and the cells of all their rims, one chunk after another."""

    def __init__(self, shape: Shape, sides: tuple[tuple[int, ...], ...], wraps: bool) -> None:
        self.edges = _edges(sides)
        self.across = len(self.edges[1]) - 1
        cores = itertools.product(
            *([range(*pair) for pair in itertools.pairwise(edges)] for edges in self.edges)
        )
        self.chunks = [
            Chunk(core, _window(core, shape, wraps), shape[1]) for core in map(_pair, cores)
        ]
        rims = [_rim(chunk, shape, wraps) for chunk in self.chunks]
        self.rows, self.columns = np.concatenate(rims, axis=1)
        self._firsts = np.cumsum([0, *(rim.shape[1] for rim in rims)])
        owners = self.owner(self.rows, self.columns)
        self._by_owner = np.argsort(owners, kind="stable")
        self._first_owned = np.searchsorted(owners[self._by_owner], np.arange(len(self.chunks) + 1))

    def owner(self, rows: Indices, columns: Indices) -> Indices:
        """The chunk whose core holds each cell."""
        down = np.searchsorted(self.edges[0], rows, "right") - 1
        across = np.searchsorted(self.edges[1], columns, "right") - 1
        return down * self.across + across

    def rim(self, chunk: int) -> Indices:
        """The numbers of the cells of its rim."""
        return np.arange(self._firsts[chunk], self._firsts[chunk + 1])

    def owned(self, chunk: int) -> Indices:
        """The numbers of the cells of other rims that lie in its core."""
        return self._by_owner[self._first_owned[chunk] : self._first_owned[chunk + 1]]

    def chunk_of(self, numbers: Indices) -> Indices:
        """The chunk to whose rim each of these belongs."""
        return np.searchsorted(self._firsts, numbers, "right") - 1


def _pair(sides: tuple[range, ...]) -> tuple[range, range]:
    return sides[0], sides[1]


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


def _window(core: tuple[range, range], shape: Shape, wraps: bool) -> tuple[range, range]:
    halo = max(1, round(HALO * min(map(len, core))))
    rows, columns = (range(side.start - halo, side.stop + halo) for side in core)
    if not wraps:
        columns = range(max(0, columns.start), min(shape[1], columns.stop))
    elif len(columns) >= shape[1]:
        columns = range(shape[1])
    return range(max(0, rows.start), min(shape[0], rows.stop)), columns


def _rim(chunk: Chunk, shape: Shape, wraps: bool) -> Indices:
    """The rows and the columns of the cells from which a step may leave the window."""
    rows, columns = chunk.window
    has_sides = wraps and len(columns) < shape[1]
    lines = [np.zeros(0, np.intp)]
    for row, is_inner in (rows[0], rows.start > 0), (rows[-1], rows.stop < shape[0]):
        if is_inner:
            lines.append(row * shape[1] + np.arange(columns.start, columns.stop) % shape[1])
    for column, is_inner in (columns[0], columns.start > 0), (columns[-1], columns.stop < shape[1]):
        if is_inner or has_sides:
            lines.append(np.arange(rows.start, rows.stop) * shape[1] + column % shape[1])
    return np.stack(np.divmod(np.unique(np.concatenate(lines)), shape[1]))
