"""A route on a map."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyproj
from numpy.typing import NDArray

from .._answers import turns


@dataclass(frozen=True, eq=False, repr=False)
class Route:
    """A cheapest route. As a GeoJSON feature, it is a line with the property ``cost``.

    That line has only the route's ends and its turns. If it crosses the date line it is cut there,
    into a MultiLineString, and longitudes run from -180 to 180.
    """

    cost: float
    coordinates: NDArray[np.float64]
    """The x and the y of each cell's centre, in an (n, 2) array that includes both ends."""
    crs: pyproj.CRS | None
    _edges: tuple[float, float] | None = None
    """The x of the map's west and east edges, if they are the same meridian."""

    _corners: NDArray[np.intp] | None = None
    """With any angle, the places of its waypoints."""

    @property
    def waypoints(self) -> NDArray[np.float64]:
        """The coordinates of its ends, and of the cells between them at which it turns."""
        return self._at_turns(self.coordinates)

    def _at_turns(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return points[turns(points) if self._corners is None else self._corners]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        points = self.coordinates.copy()
        if self._edges is not None:
            west, east = self._edges
            points[:, 0] = np.unwrap(points[:, 0], period=east - west)
        # A line needs two points, even if the start is the goal.
        points = self._at_turns(points).repeat(2 if len(points) == 1 else 1, axis=0)
        lines = [points] if self._edges is None else _cut(points, west, east - west)
        geometry = (
            {"type": "LineString", "coordinates": lines[0].tolist()}
            if len(lines) == 1
            else {"type": "MultiLineString", "coordinates": [line.tolist() for line in lines]}
        )
        feature = {"type": "Feature", "geometry": geometry, "properties": {"cost": self.cost}}
        if self.crs is not None:
            # Without this, a reader of the file takes the coordinates for degrees.
            feature["crs"] = {"type": "name", "properties": {"name": self.crs.to_string()}}
        return feature

    def __repr__(self) -> str:
        start, goal = (tuple(self.coordinates[end].tolist()) for end in (0, -1))
        return f"<Route from {start} to {goal}: cost {self.cost:g}, {len(self.coordinates)} cells>"


def _cut(points: NDArray[np.float64], west: float, period: float) -> list[NDArray[np.float64]]:
    """Cuts a line wherever it passes the `west` edge of a copy of the map, and moves each part onto the map."""
    segments = []
    for start, end in itertools.pairwise(points):
        low, high = sorted([start[0], end[0]])
        edge = west + period * np.ceil((high - west) / period - 1)
        if low < edge < high:
            crossing = (
                edge,
                start[1] + (end[1] - start[1]) * (edge - start[0]) / (end[0] - start[0]),
            )
            segments += [np.array([start, crossing]), np.array([crossing, end])]
        else:
            segments.append(np.array([start, end]))
    lines = []
    for copy, run in itertools.groupby(segments, lambda it: (it[:, 0].mean() - west) // period):
        first, *others = run
        lines.append(np.array([*first, *(segment[1] for segment in others)]) - (copy * period, 0))
    return lines
