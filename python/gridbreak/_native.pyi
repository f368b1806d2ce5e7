from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Core"]

_Found: TypeAlias = tuple[float, NDArray[np.intp]] | None

@final
class Core:
    def __new__(
        cls,
        cost: NDArray[Any],
        walls: NDArray[np.uint8] | None,
        diagonal: float | None,
        cut_corners: bool,
        mean: bool,
        solver: str,
    ) -> Core: ...
    def get(self, cells: NDArray[np.intp]) -> NDArray[np.float64]: ...
    def set(self, cells: NDArray[np.intp], costs: NDArray[np.float64]) -> None: ...
    def route(self, starts: list[int], goals: list[int]) -> _Found: ...
    def field(self, starts: list[int], limit: float | None) -> NDArray[np.float64]: ...
    def route_in(self, field: NDArray[np.float64], starts: list[int], goal: int) -> _Found: ...
    def costs(self, starts: list[int], goals: list[int]) -> NDArray[np.float64]: ...
    def rescue(self, first: int, second: int) -> int | None: ...
