"""The arrays of a search, and the grid of one chunk's area."""

from typing import Any

import dask
import dask.array as da
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _arrays, _attributes, _points, _rules
from .._grid import Grid
from .._step_lengths import LazyLengths, StepLengths
from ._layout import Chunk, Indices

Pieces = dict[str, list[Any]]
"""For the cost, the walls and the elevation, the parts of an area from left to right."""


def _lazy(source: Any, chunks: Any = "auto") -> da.Array:
    """A Dask array, with no band."""
    if hasattr(source, "dims"):
        source = source.data
    if isinstance(source, list | tuple):
        source = _arrays.loaded(source)
    if isinstance(source, np.ndarray):
        # The result is lazy, and must not follow later edits. Older Dask makes no copy itself.
        source = source.copy()
    if not isinstance(source, da.Array):
        source = da.from_array(
            source, chunks if source.ndim == 2 else "auto", name=False, asarray=False
        )
    array: da.Array = source[0] if source.ndim == 3 and source.shape[0] == 1 else source
    if np.isnan(array.shape).any():
        raise ValueError("the array's chunks have unknown sizes: call compute_chunk_sizes() first")
    return array


class Source:
    """The lazy arrays, and the keywords of `Grid`."""

    def __init__(self, cost: ArrayLike, keywords: dict[str, Any]) -> None:
        given = {"cost": cost} | {name: keywords.pop(name, None) for name in ("walls", "elevation")}
        given = {name: array for name, array in given.items() if array is not None}
        self.no_data = {name: _attributes.no_data(array, name) for name, array in given.items()}
        first = _lazy(cost)
        has_moves = first.ndim == 4
        self.shape = _arrays.plane_shape(first.shape[2:] if has_moves else first.shape, "cost")
        if 0 in self.shape:
            raise ValueError(f"cost must have at least one cell, but its shape is {self.shape}")
        self.sides = first.chunks[-2:]
        self.arrays = {"cost": first}
        for name in given.keys() - {"cost"}:
            self.arrays[name] = self.like_cost(given[name], name)
        # Dask spreads the work, so a search takes one thread unless it is told otherwise.
        self.keywords = {**keywords, "threads": keywords.get("threads") or 1}
        self.wraps = _rules.flag(keywords.get("wrap"), "wrap")
        spacing = keywords.get("spacing")
        is_lazy = isinstance(spacing, LazyLengths)
        self.has_any_angle = _rules.flag(keywords.get("any_angle"), "any_angle")
        self.is_causal = not (self.has_any_angle and is_lazy and spacing.may_be_obtuse())  # type: ignore[union-attr]
        """Whether no cell's cost can depend on a costlier one, so that a search may stop early."""
        # A grid of one column finds any fault in the keywords and the types, before any work is done.
        column = {
            name: np.ones((*array.shape[:-1], 1), array.dtype)
            for name, array in self.arrays.items()
        }
        _grid(column, {**self.keywords, "spacing": 1} if is_lazy else self.keywords)
        self._sides = None if spacing is None or is_lazy else _rules.sides(spacing)

    def like_cost(self, source: ArrayLike, name: str) -> da.Array:
        shape = np.shape(source)
        if not _arrays.fits(shape, self.shape):
            raise ValueError(f"{name} has shape {shape}, but the cost has {self.shape}")
        return _lazy(source, self.sides)

    def starts(self, start: ArrayLike) -> Indices:
        """The (n, 2) cells, in the order in which they are numbered."""
        if dask.is_dask_collection(start) and getattr(start, "dtype", None) == np.bool_:
            cells = set_cells(self.like_cost(start, "the mask for start"))
        else:
            cells = _points.array_of_cells(start, self.shape, "start")
        if not cells.size:
            raise ValueError("there is no start: it must hold at least one point")
        if cells.ndim > 1:
            raise ValueError("start must be (row, column), an (n, 2) array or a mask")
        return np.column_stack(np.divmod(cells.ravel(), self.shape[1]))

    def pieces(self, chunk: Chunk) -> Pieces:
        rows = chunk.area[0]
        return {
            name: [array[..., rows.start : rows.stop, it.start : it.stop] for it in chunk.spans()]
            for name, array in self.arrays.items()
        }

    def builder(self, chunk: Chunk) -> "Builder":
        rows, columns = chunk.area
        keywords = {**self.keywords, "wrap": self.wraps and len(columns) == self.shape[1]}
        if self._sides is not None:
            keywords["spacing"] = [
                side if len(side) == 1 else side[rows.start : rows.stop] for side in self._sides
            ]
        return Builder(chunk, keywords, self.no_data)


class Builder:
    """What a worker needs to make an area's grid from its pieces."""

    def __init__(
        self, chunk: Chunk, keywords: dict[str, Any], no_data: dict[str, list[float]]
    ) -> None:
        self.chunk = chunk
        self.keywords = keywords
        self.no_data = no_data

    def grid(self, pieces: Pieces) -> Grid:
        arrays = {}
        for name, parts in pieces.items():
            array = parts[0] if len(parts) == 1 else np.ma.concatenate(parts, axis=-1)  # type: ignore[no-untyped-call, unused-ignore]
            arrays[name] = _arrays.masking(_arrays.loaded(array), self.no_data[name])
        spacing = self.keywords.get("spacing")
        if not isinstance(spacing, LazyLengths):
            return _grid(arrays, self.keywords)
        lengths = [spacing.measure(self.chunk.area[0], span) for span in self.chunk.spans()]
        return _grid(arrays, {**self.keywords, "spacing": StepLengths.side_by_side(lengths)})


def _grid(arrays: dict[str, Any], keywords: dict[str, Any]) -> Grid:
    cost = arrays.pop("cost")
    make = Grid.from_moves if cost.ndim == 4 else Grid
    return make(cost, **arrays, **keywords)


def set_cells(mask: da.Array) -> Indices:
    """`np.flatnonzero`, a block at a time. Dask's own would first rechunk the mask into rows."""
    tops, lefts = (np.cumsum([0, *axis]) for axis in mask.chunks)
    found = [
        dask.delayed(_flat_indices)(block, tops[down], lefts[across], mask.shape[1])
        for (down, across), block in np.ndenumerate(mask.to_delayed())
    ]
    return np.sort(np.concatenate(dask.compute(*found)))


def _flat_indices(block: NDArray[np.bool_], top: int, left: int, width: int) -> Indices:
    rows, columns = np.nonzero(np.ma.filled(block, False))
    return (rows + top) * width + columns + left
