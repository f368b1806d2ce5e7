"""Fields and trees of Dask arrays of any size, on whichever scheduler is current.

A chunk owns a *core* of cells, and searches an *area*: the core with a halo around it. Nothing of
it is kept between its searches but the costs on its *rim*, which is the outermost cells of the area.

    queue each chunk that holds a start
    until the queue is empty:
        take the cheapest chunks, one for each worker
        search each from its rim and its own starts, and return the cells that lie on other rims
        queue each chunk whose rim was lowered below what it found itself
    the result is a lazy array, whose block is that same search from the final rim

Each search is a pure task, so any scheduler runs it and a lost worker costs nothing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .. import _extras, _points, _rules
from .._answers import Route

with _extras.needed("dask"):
    import dask.array as da

    from . import _results
    from ._search import Query, Search
    from ._source import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._rules import Keywords

__all__ = ["Tree", "field", "tree"]


class Tree:
    """A lazy field, and the start that serves each cell."""

    field: da.Array
    """The cost of each cell, as from `field`."""
    nearest: da.Array
    """The number of a nearest start for each cell, from 0; or -1 if it is unreachable."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self.field, self.nearest = _results.lazy_arrays(search)

    def route(self, cell: ArrayLike) -> Route | None:
        """The route between a cell and its start, in the order of travel; or None if it is unreachable.

        It searches each chunk that the route passes through, once more.
        """
        shape = self._search.source.shape
        index = _points.one_cell(cell, shape, "the cell")
        return _results.route(self._search, np.array(divmod(index, shape[1])))

    def __repr__(self) -> str:
        return f"<chunked.Tree of {self.field.shape[0]} rows and {self.field.shape[1]} columns>"


def field(
    cost: ArrayLike,
    start: ArrayLike,
    limit: float | None = None,
    *,
    start_cost: ArrayLike | None = None,
    toward: bool = False,
    **keywords: Unpack[Keywords],
) -> da.Array:
    """`gridbreak.field` for a Dask array, bit for bit. It searches now, and its result is lazy.

    `walls`, `elevation` and a mask of starts may be Dask arrays too. In place of costs, an array of
    the shape (3, 3, rows, columns) is prices on moves, as for `Grid.from_moves`.

    >>> cost = da.ones((2, 4), chunks=2)
    >>> field(cost, (0, 0)).compute().tolist()
    [[0.0, 1.0, 2.0, 3.0], [1.0, 2.0, 3.0, 4.0]]
    """
    query = Query(start, limit, start_cost, _rules.flag(toward, "toward"))
    return _results.lazy_arrays(Search(Source(cost, dict(keywords)), query))[0]


def tree(
    cost: ArrayLike,
    start: ArrayLike,
    limit: float | None = None,
    *,
    start_cost: ArrayLike | None = None,
    toward: bool = False,
    **keywords: Unpack[Keywords],
) -> Tree:
    """A lazy `field`, with a nearest start for each cell. Among equals it may differ from `gridbreak.tree`'s.

    >>> tree(da.ones((1, 4), chunks=2), [(0, 3), (0, 0)]).nearest.compute().tolist()
    [[1, 1, 0, 0]]
    """
    query = Query(start, limit, start_cost, _rules.flag(toward, "toward"), is_tree=True)
    return Tree(Search(Source(cost, dict(keywords)), query))
