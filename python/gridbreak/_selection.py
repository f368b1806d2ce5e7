"""What indexing a `Grid` gives."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Selection(np.ndarray[Any, Any]):
    """A copy of some costs. It is read-only, since a change to it would never reach the grid."""

    @classmethod
    def of(cls, costs: NDArray[np.float64]) -> "Selection":
        selection = costs.view(cls)
        selection.flags.writeable = False
        return selection

    def __setitem__(self, key: Any, value: Any) -> None:
        if not self.flags.writeable:
            raise ValueError(
                "this is a read-only copy of a grid's costs: write grid[row, column] = cost "
                "to edit the grid, or take a .copy() to edit that"
            )
        super().__setitem__(key, value)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        # `grid[0] += 1` adds in place and then assigns the result, which a new array serves as well.
        if keywords.get("out", [None])[0] is self is inputs[0] and not self.flags.writeable:
            del keywords["out"]
        if "out" in keywords:
            keywords["out"] = tuple(map(_plain, keywords["out"]))
        return getattr(ufunc, method)(*map(_plain, inputs), **keywords)

    def __repr__(self) -> str:
        return repr(_plain(self))


def _plain(value: object) -> object:
    return value.view(np.ndarray) if isinstance(value, Selection) else value
