"""A route on a map."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyproj
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Route:
    """A cheapest route. As a GeoJSON feature, it is a line with the property ``cost``."""

    cost: float
    coordinates: NDArray[np.float64]
    """The x and the y of each cell's centre, in an (n, 2) array that includes both ends."""
    crs: pyproj.CRS | None

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        points = self.coordinates.tolist()
        line = {"type": "LineString", "coordinates": points if len(points) > 1 else points * 2}
        feature = {"type": "Feature", "geometry": line, "properties": {"cost": self.cost}}
        if self.crs is not None:
            # Without this, a reader of the file takes the coordinates for degrees.
            feature["crs"] = {"type": "name", "properties": {"name": self.crs.to_string()}}
        return feature

    def __repr__(self) -> str:
        start, goal = (tuple(self.coordinates[end].tolist()) for end in (0, -1))
        return f"<Route from {start} to {goal}: cost {self.cost:g}, {len(self.coordinates)} cells>"
