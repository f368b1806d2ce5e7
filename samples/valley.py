"""Writes a made-up valley as three GeoTIFFs, for trying `docs/rasters.md`.

`heights.tif` has metres. `pace.tif` has the seconds that a metre takes on foot, and a river as no data.
`cover.tif` has the classes behind that: 1 is open ground, 2 is forest, 3 is road and 4 is river.
"""

from pathlib import Path

import numpy as np
import rasterio

SIDE = 400
down, across = np.mgrid[:SIDE, :SIDE] / SIDE
from_river = across - 0.5 - 0.12 * np.sin(7 * down)
hills = np.sin(13 * across + 5 * down) * np.cos(11 * down) + 0.4 * np.sin(29 * across * down)
heights = 200 + np.abs(from_river) * (1500 + 500 * hills)

cover = np.where(hills > 0.3, 2, 1)
cover[np.abs(from_river) < 0.008] = 4
cover[np.abs(down - 0.3 - 0.05 * np.sin(9 * across)) < 0.004] = 3  # with a bridge
pace = np.choose(cover - 1, [1.1, 2.0, 0.3, np.nan])

place = rasterio.Affine(30, 0, 500_000, 0, -30, 4_012_000)
for name, band in {"heights.tif": heights, "pace.tif": pace, "cover.tif": cover}.items():
    if Path(name).exists():
        raise SystemExit(f"{name} exists already")
    with rasterio.open(
        name, "w", "GTiff", SIDE, SIDE, 1, "EPSG:32633", place, "float32", np.nan
    ) as file:
        file.write(band, 1)
