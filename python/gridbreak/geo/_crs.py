"""A DataArray's CRS. Many of xarray's operations drop it, and without it degrees pass for metres."""

import functools
import math
from typing import Any

import pyproj
import rioxarray  # noqa: F401 (it gives a DataArray its .rio)
import xarray as xr
from affine import Affine

from . import _units

_DEGREES = pyproj.CRS.from_epsg(4326)
_LONGITUDES = {"lon", "long", "longitude"}
_GRID_MAPPINGS = {"spatial_ref", "crs"}


def horizontal(crs: pyproj.CRS) -> pyproj.CRS:
    """A CRS without its heights, or its shift to another datum."""
    while crs.is_compound or crs.is_bound:
        crs = crs.sub_crs_list[0] if crs.is_compound else crs.source_crs or crs
    return crs


def placed(
    values: Any, axes: dict[Any, Any], wkt: str | None, transform: Affine, no_data: float
) -> xr.DataArray:
    """A raster as rioxarray writes one, in a third of the time. The `axes` are its y and x, or None for no coordinates."""
    mapping = {**_grid_mapping(wkt), "GeoTransform": " ".join(map(str, transform.to_gdal()))}
    coordinates = {name: axis for name, axis in axes.items() if axis is not None}
    array = xr.DataArray(values, {**coordinates, "spatial_ref": ((), 0, mapping)}, tuple(axes))
    array.attrs["_FillValue"] = array.dtype.type(no_data)
    array.encoding["grid_mapping"] = "spatial_ref"
    return array


@functools.lru_cache(maxsize=16)
def _grid_mapping(wkt: str | None) -> dict[str, Any]:
    return dict(xr.DataArray().rio.write_crs(wkt).spatial_ref.attrs) if wkt else {}


def declared(array: xr.DataArray) -> pyproj.CRS | None:
    """The CRS that it names, or else one that is left in a coordinate or in its file."""
    if array.rio.crs:
        return pyproj.CRS.from_user_input(array.rio.crs)
    mappings: list[dict[Any, Any]] = [it.attrs for it in array.coords.values() if not it.ndim]
    name = array.attrs.get("grid_mapping")
    # xarray leaves the grid mapping in the file, unless it is told decode_coords="all".
    if name and name not in array.coords and "source" in array.encoding:
        with xr.open_dataset(array.encoding["source"], decode_cf=False) as file:
            mappings += [file[name].attrs] if name in file else []
    for mapping in mappings:
        if mapping.keys() & {"crs_wkt", "spatial_ref", "grid_mapping_name"}:
            return pyproj.CRS.from_cf(mapping)
    return None


def of_axes(
    array: xr.DataArray, x: str, crs: pyproj.CRS | None, name: str
) -> tuple[pyproj.CRS | None, float]:
    """The CRS that its coordinates are in, if `crs` is the best that is known; and the metres in their unit."""
    unit = str(array[x].attrs.get("units", "")) if x in array.coords else ""
    metres = _units.metres(unit)
    is_in_degrees = unit.lower().startswith("deg")
    if crs is None:
        is_longitude = x.lower() in _LONGITUDES and x in array.coords and abs(array[x]).max() <= 360
        if is_in_degrees or (is_longitude and metres is None):
            return _DEGREES, 1
        _require_no_sign_of_crs(array, name)
        return None, metres or 1
    flat = horizontal(crs)
    if metres is not None if flat.is_geographic else is_in_degrees or unit.startswith("rad"):
        raise ValueError(
            f"{name}'s axes are in {unit}, but its CRS is {crs.name}: give it the true CRS with "
            ".rio.write_crs, or the true unit with .rio.write_coordinate_system()"
        )
    own_metres = flat.axis_info[0].unit_conversion_factor if flat.axis_info else 1
    # The two kinds of foot differ by two millionths, and an axis seldom says which it means.
    if metres is None or math.isclose(metres, own_metres, rel_tol=1e-5):
        return crs, own_metres
    return _in_unit(flat, unit, metres), metres


def _in_unit(crs: pyproj.CRS, unit: str, metres: float) -> pyproj.CRS:
    definition = crs.to_json_dict()
    definition.pop("id", None)
    definition["name"] = f"{crs.name} ({unit})"
    for axis in definition["coordinate_system"]["axis"]:
        axis["unit"] = {"type": "LinearUnit", "name": unit, "conversion_factor": metres}
    return pyproj.CRS.from_json_dict(definition)


def _require_no_sign_of_crs(array: xr.DataArray, name: str) -> None:
    mapping = array.attrs.get("grid_mapping", array.encoding.get("grid_mapping"))
    # A file that never had a CRS gets a grid mapping too, which holds only its transform.
    signs = [
        f"drop_vars({str(key)!r})"
        for key, coordinate in array.coords.items()
        if (key in _GRID_MAPPINGS | {mapping} and "GeoTransform" not in coordinate.attrs)
        or (str(key).lower() in _LONGITUDES and coordinate.ndim == 2)
    ]
    if "grid_mapping" in array.attrs and mapping not in array.coords:
        signs.append("drop_attrs(deep=False)")
    if signs:
        raise ValueError(
            f"{name} seems to have lost its CRS, as it does in xr.where, so the size of its cells is unknown: "
            f"give it back with .rio.write_crs(crs). If it never had one, call .{'.'.join(signs)}"
        )
