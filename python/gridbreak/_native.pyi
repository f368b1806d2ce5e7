from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "FieldParams",
    "NativeGrid",
    "Options",
    "batch_costs",
    "batch_fields",
    "follow",
    "note_fork",
]

_Floats: TypeAlias = NDArray[np.float64]
_Indices: TypeAlias = NDArray[np.intp]
_Cells: TypeAlias = int | _Indices | NDArray[np.uint8]
_Found: TypeAlias = tuple[float, _Indices, list[int] | None] | None
_Masked: TypeAlias = tuple[NDArray[Any], NDArray[np.uint8] | None]
_FieldArguments: TypeAlias = tuple[_Cells, _Floats, float | None, bool]

@final
class Options:
    def __new__(
        cls,
        diagonal: float | None,
        any_angle: bool,
        cut_corners: bool,
        mean: bool,
        spacing: list[list[float]] | None,
        wrap: bool,
        tobler: bool,
        solver: str,
        threads: int | None,
    ) -> Options: ...

@final
class FieldParams: ...

@final
class NativeGrid:
    def __new__(
        cls,
        options: Options,
        shape: tuple[int, int],
        cost: _Masked,
        elevation: _Masked | None,
        moves: _Masked | None,
        lengths: NDArray[np.float32] | None,
    ) -> NativeGrid: ...
    def snapshot(self) -> NativeGrid: ...
    def get(self, cells: _Indices | None) -> _Floats: ...
    def extras(self) -> _Floats: ...
    def lengths(self) -> NDArray[np.float32]: ...
    def set(self, cells: _Indices, costs: _Floats) -> None: ...
    def is_edited(self) -> bool: ...
    def mark_edited(self) -> None: ...
    def prepare(self) -> None: ...
    def route(self, starts: _Cells, goals: _Cells, limit: float | None) -> _Found: ...
    def field(self, arguments: _FieldArguments) -> tuple[_Floats, FieldParams]: ...
    def tree(
        self, arguments: _FieldArguments
    ) -> tuple[_Floats, FieldParams, NDArray[np.int32], NDArray[np.int8]]: ...
    def route_in(self, field: _Floats, params: FieldParams, goal: int) -> _Found: ...
    def route_in_copy(self, field: _Floats, starts: _Cells, goal: int) -> _Found: ...
    def route_along(self, cost: float, cells: _Indices) -> _Found: ...
    def costs(self, starts: _Indices, goals: _Indices) -> _Floats: ...
    def rescue(self, first: int, second: int) -> int | None: ...

def follow(shape: tuple[int, int], steps: NDArray[np.int8], cell: int) -> _Indices: ...
def note_fork() -> None: ...
def batch_costs(
    options: Options,
    shape: tuple[int, int],
    stack: _Masked,
    elevation: _Masked | None,
    starts: _Indices,
    goals: _Indices,
) -> _Floats: ...
def batch_fields(
    options: Options,
    shape: tuple[int, int],
    stack: _Masked,
    elevation: _Masked | None,
    starts: _Indices,
    fields: _Floats,
) -> None: ...
