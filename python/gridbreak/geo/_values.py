"""The true numbers of a raster, with NaN for no data. Each function takes and gives a NumPy or a Dask array."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from affine import Affine
from numpy.typing import NDArray

from .. import _arrays, _attributes
from . import _units
from ._band import unpacked
from ._origin import Origin
from ._raster import Raster, place

# No ground is further from its datum, on Earth or on Mars.
HIGHEST = 25_000
# This void is also a depth of the sea, so it is one only if no other cell is nearly as deep.
VOID, NEARLY_AS_DEEP = -9999, -9000

Finder = Callable[[NDArray[Any]], NDArray[np.bool_] | None]


def costs(raster: Raster) -> Any:
    return _refusing(_true_numbers(raster), raster, _negatives, "is negative")


def heights(raster: Raster) -> Any:
    """In metres."""
    numbers = _true_numbers(raster)
    metres = _metres_in_height(raster, numbers)
    numbers = _refusing(numbers, raster, functools.partial(_voids, metres), "is no height")
    return numbers if metres == 1 else numbers.astype(np.float64) * metres


def _true_numbers(raster: Raster) -> Any:
    array = raster.array
    origin = Origin.of(raster) if "rasterio_dtype" in array.encoding else None
    no_data = _attributes.no_data(array, raster.name)
    scale, offset = _scale_and_offset(raster, origin)
    may_be_edited = getattr(array.variable, "_in_memory", True)
    numbers = array.data
    if no_data or (scale, offset) != (1, 0) or _is_masked(numbers):
        numbers = _by_block(functools.partial(_decoded, no_data, scale, offset), numbers)
    if origin is None:
        return numbers
    if (scale, offset) != (1, 0) and origin.differs_from(numbers):
        raise _doubtful_scale(raster)
    if origin.band.hides_cells():
        return np.where(origin.missing(), np.nan, numbers)
    has_lost_no_data = no_data and may_be_edited and not np.isnan(numbers).any()
    if has_lost_no_data and origin.is_same_grid() and origin.missing().any():
        raise ValueError(
            f"{raster.name} has a number where its file has no data, perhaps from an edit in place: "
            f"{_attributes.READ_IT}. Or, if that is meant, call .drop_attrs(deep=False)"
        )
    return numbers


def _is_masked(numbers: Any) -> bool:
    return isinstance(getattr(numbers, "_meta", numbers), np.ma.MaskedArray)


def _decoded(
    no_data: list[float], scale: float, offset: float, stored: NDArray[Any], corner: object
) -> NDArray[Any]:
    return unpacked(_arrays.masking(stored, no_data), scale, offset)


def _scale_and_offset(raster: Raster, origin: Origin | None) -> tuple[float, float]:
    attributes = raster.array.attrs
    # rioxarray lists those of all bands if they differ.
    is_by_band = "scales" in attributes or "offsets" in attributes
    declared = float(attributes.get("scale_factor", 1)), float(attributes.get("add_offset", 0))
    if declared == (1, 0) and not is_by_band:
        return declared
    if _attributes.is_as_opened(raster.array):
        if not is_by_band:
            return declared
        if origin and origin.is_band_known and origin.is_same_grid():
            return origin.band.scale, origin.band.offset
    raise _doubtful_scale(raster)


def _doubtful_scale(raster: Raster) -> ValueError:
    return ValueError(
        f"{raster.name} has a scale or an offset, which may have been applied already or be another array's: "
        f"{_attributes.READ_IT}. Or, if its numbers are the true ones, call .drop_attrs(deep=False)"
    )


def _metres_in_height(raster: Raster, numbers: Any) -> float:
    """By its attribute, or else by the third axis of its CRS."""
    unit = raster.array.attrs.get("units")
    # rioxarray lists those of all bands.
    if isinstance(unit, tuple) and "band" in raster.array.coords:
        unit = unit[int(raster.array["band"]) - 1]
    metres = _units.metres(unit)
    is_computed = _attributes.is_computed(raster.array)
    if metres is None and raster.crs is not None and len(raster.crs.axis_info) == 3:
        # The CRS outlasts the attributes, and so does the transform that a file gave it.
        has_transform = any("GeoTransform" in it.attrs for it in raster.array.coords.values())
        is_computed |= has_transform and not _attributes.is_as_opened(raster.array)
        metres = raster.crs.axis_info[2].unit_conversion_factor
    if metres is None or metres == 1:
        return 1
    origin = Origin.of(raster)
    if is_computed or (origin and origin.differs_from(numbers)):
        raise ValueError(
            f"{raster.name} declares a unit of {metres:g} m, but was computed from a file, so it may have been "
            "converted already: convert it to metres if not, and call .assign_attrs(units='m')"
        )
    return metres


def _negatives(costs: NDArray[Any]) -> NDArray[np.bool_] | None:
    return costs < 0


def _voids(metres: float, heights: NDArray[Any]) -> NDArray[np.bool_] | None:
    lowest = np.fmin.reduce(heights, axis=None, initial=0)
    highest = np.fmax.reduce(heights, axis=None, initial=0)
    if lowest > VOID and max(-float(lowest), float(highest)) * metres <= HIGHEST:
        return None
    voids: NDArray[np.bool_] = np.isfinite(heights) & (
        np.abs(heights, dtype=float) > HIGHEST / metres
    )
    if (heights[heights < NEARLY_AS_DEEP] == VOID).all():
        voids |= heights == VOID
    return voids


def _refusing(numbers: Any, raster: Raster, find: Finder, fault: str) -> Any:
    """The same numbers, if `find` finds none among them. A Dask array is checked as it is read."""
    check = functools.partial(_checked, raster.name, raster.transform, find, fault)
    return _by_block(check, numbers)


def _checked(
    name: str,
    transform: Affine,
    find: Finder,
    fault: str,
    block: NDArray[Any],
    corner: tuple[int, int],
) -> NDArray[Any]:
    found = find(block)
    if found is None or not found.any():
        return block
    row, column = map(int, np.unravel_index(found.argmax(), block.shape))
    x, y = place(transform, corner[1] + column + 0.5, corner[0] + row + 0.5)
    # Every digit is needed, or the advice would not match the cell.
    value = block[row, column].item()
    raise ValueError(
        f"the {name} at ({x:.10g}, {y:.10g}) is {value:g}, which {fault} and not the no-data value: "
        f"if it means no data, declare that with .rio.write_nodata({value!r}), after gridbreak.geo.read for a file"
    )


def _by_block(change: Callable[[NDArray[Any], tuple[int, int]], NDArray[Any]], array: Any) -> Any:
    """Applies `change` to each block and its first cell. A NumPy array is one block."""
    if isinstance(array, np.ndarray):
        return change(array, (0, 0))
    meta = change(np.zeros((0, 0), array.dtype), (0, 0))
    return array.map_blocks(_on_block, change=change, meta=meta)


def _on_block(block: NDArray[Any], change: Any, block_info: Any = None) -> Any:
    (top, _), (left, _) = block_info[0]["array-location"]
    return change(block, (top, left))
