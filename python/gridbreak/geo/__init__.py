"""Rasters with coordinates: from a GeoTIFF to a travel-time map.

A point is ``(x, y)`` in the raster's CRS. A cost is for each metre on the ground.
"""

from .. import _extras

with _extras.needed("geo"):
    from ._grid import Grid
    from ._read import read
    from ._route import Route

__all__ = ["Grid", "Route", "read"]
