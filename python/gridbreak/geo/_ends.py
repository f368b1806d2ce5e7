"""Starts and goals: places of which each has an open cell."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _places
from ._places import Places
from ._raster import Raster
from ._snap import Snapper


class Ends:
    def __init__(self, raster: Raster, columns_around: float | None, engine: Any) -> None:
        self._raster = raster
        self._columns_around = columns_around
        self._are_walls = engine.are_walls

    def of(self, source: Any, name: str, snap: float | None) -> Places:
        """A place with no open cell is snapped, or else refused."""
        if snap is not None and not snap >= 0:
            raise ValueError(f"snap must be metres from 0 up, and not {snap}")
        places = _places.of(source, name, self._raster, self._columns_around)
        if places.count == len(places.cells) == 1 and not self._are_walls(places.cells)[0]:
            return places
        is_open = ~self._are_walls(places.cells) if len(places.cells) else np.zeros(0, bool)
        if is_open.all() and np.bincount(places.numbers, minlength=places.count).all():
            return places
        cells, numbers = places.cells[is_open], places.numbers[is_open]
        stranded = np.setdiff1d(np.arange(places.count), numbers)
        if snap is not None and len(stranded):
            snapper = Snapper(self._raster, self._columns_around, self._are_walls)
            found = {it: snapper.nearest_open(self._geometry(places, it), snap) for it in stranded}
            moved = {number: cell for number, cell in found.items() if cell is not None}
            cells, numbers = (
                np.vstack([cells, *moved.values()]),
                np.array([*numbers, *moved], np.intp),
            )
            stranded = np.setdiff1d(stranded, numbers)
        if len(stranded):
            error = self._refusal(places, stranded, name, snap)
            if not _places.is_mask(source) or not len(numbers):
                raise error
            # An area may well overlap some walls. Its cells stay, so that none is renumbered.
            warnings.warn(str(error), stacklevel=3)
            cells, numbers = (
                np.vstack([cells, places.cells[stranded]]),
                np.append(numbers, stranded),
            )
        order = np.argsort(numbers, kind="stable")
        return Places(cells[order], numbers[order], places.shape, places.geometries)

    def _geometry(self, places: Places, number: int) -> Any:
        if len(places.geometries):
            return places.geometries[number]
        return self._raster.centres(places.cells[number])

    def _refusal(
        self, places: Places, stranded: NDArray[np.intp], name: str, snap: float | None
    ) -> Exception:
        outside = np.setdiff1d(stranded, places.numbers)
        first = int(outside[0] if len(outside) else stranded[0])
        geometry = self._geometry(places, first)
        x, y = geometry if isinstance(geometry, np.ndarray) else geometry.bounds[:2]
        if len(outside):
            xs, ys = np.sort(self._raster.corners().T)
            return IndexError(
                f"{name} number {first}, at ({x:.10g}, {y:.10g}), is outside the raster, which has x from "
                f"{xs[0]:.10g} to {xs[1]:.10g} and y from {ys[0]:.10g} to {ys[1]:.10g}: "
                "give (x, y) in its CRS, or a GeoPandas object in any"
            )
        advice = (
            "pass snap= with the metres by which they may move"
            if snap is None
            else f"no open cell is within {snap:g} m, so raise snap="
        )
        return ValueError(
            f"{len(stranded)} of the {places.count} {name}s are on no-data cells or walls, where no route can be; "
            f"the first is number {first}, at ({x:.10g}, {y:.10g}): {advice}, or leave them out"
        )
