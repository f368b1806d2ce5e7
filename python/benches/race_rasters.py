"""Races `geo` against GRASS, and `chunked` against xarray-spatial and the whole array.

    pip install ".[geo,dask]" xarray-spatial
    python python/benches/race_rasters.py > results/rasters.md

A rival that is not installed is left out. Answers are compared outside the clock.
"""

import importlib.util
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dask
import dask.array as da
import gridbreak as gb
import numpy as np
import rasterio
import xarray as xr
from gridbreak import chunked, geo
from numpy.typing import NDArray
from timing import machine, milliseconds, timed

ROUNDS = 3
SIDE = 2000
WORKERS = 2
GIS: dict[str, Any] = {"diagonal": True, "cut_corners": True, "step": "mean"}
Clocked = Callable[[], float]


def noise(side: int) -> NDArray[np.float32]:
    return np.random.default_rng(1).uniform(1, 10, (side, side)).astype("f4")


def starts(side: int) -> NDArray[np.int64]:
    return np.random.default_rng(2).integers(0, side, (5, 2))


def row(
    job: str, rival: str, theirs: Clocked, ours: Clocked, difference: Callable[[], float]
) -> str:
    times = [(theirs(), ours()) for _ in range(ROUNDS)]
    medians = " | ".join(milliseconds(statistics.median(side)) for side in zip(*times, strict=True))
    lead = statistics.median(first / second for first, second in times)
    return f"| {job} | {rival} | {medians} | {lead:.2f} | {difference():.0e} |"


def largest_difference(found: Any, expected: Any) -> float:
    return float(np.max(np.abs(found - expected) / np.maximum(expected, 1)))


def against_whole() -> str:
    cost = noise(2 * SIDE)
    whole = partial(gb.field, cost, starts(2 * SIDE), threads=1, **GIS)
    lazy = da.from_array(cost, 1000)

    def in_chunks() -> Any:
        return chunked.field(lazy, starts(2 * SIDE), **GIS).compute()

    return row(
        f"4000x4000 in chunks of 1000, {WORKERS} threads",
        "`gb.field`, whole, 1 thread",
        partial(timed, whole),
        partial(timed, in_chunks),
        lambda: largest_difference(in_chunks(), whole()),
    )


def against_xarray_spatial() -> str:
    from xrspatial import cost_distance

    def lazy(array: NDArray[Any]) -> xr.DataArray:
        axis = np.arange(SIDE, dtype=float)
        return xr.DataArray(da.from_array(array, 500), {"y": axis, "x": axis}, ("y", "x"))

    sources = np.zeros((SIDE, SIDE), "f4")
    sources[tuple(starts(SIDE).T)] = 1
    lazy_sources = lazy(sources)
    friction = lazy(noise(SIDE))
    found = {}

    def theirs() -> None:
        found["theirs"] = cost_distance(lazy_sources, friction, connectivity=8).values

    def ours() -> None:
        found["ours"] = chunked.field(friction.data, starts(SIDE), **GIS).compute()

    # Its first call compiles it.
    cost_distance(lazy_sources[:9, :9] + 1, friction[:9, :9], connectivity=8).compute()
    return row(
        f"2000x2000 in chunks of 500, {WORKERS} threads",
        f"xarray-spatial {version('xarray-spatial')}, the same",
        partial(timed, theirs),
        partial(timed, ours),
        lambda: largest_difference(found["theirs"], found["ours"]),
    )


def against_grass(folder: Path) -> Iterator[str]:
    """From GeoTIFFs to GeoTIFFs. The start of a session of GRASS is not timed, and nor are our imports."""
    down, across = np.mgrid[:SIDE, :SIDE]
    heights = (40 * np.sin(down / 130) * np.cos(across / 170)).astype("f4")
    place = rasterio.Affine(1, 0, 500_000, 0, -1, 4_000_000)
    for name, band in {"cost": noise(SIDE), "heights": heights}.items():
        with rasterio.open(
            folder / f"{name}.tif", "w", "GTiff", SIDE, SIDE, 1, "EPSG:32633", place, "float32"
        ) as file:
            file.write(band, 1)
    points = [place * (column + 0.5, row + 0.5) for row, column in starts(SIDE).tolist()]
    listed = ",".join(f"{x},{y}" for x, y in points)
    run = partial(subprocess.run, cwd=folder, check=True, capture_output=True, text=True)
    run(["grass", "-c", "cost.tif", "place", "-e"])
    release = run(["grass", "--config", "version"]).stdout.strip()

    def grass(inputs: list[str], search: str, outputs: list[str]) -> float:
        steps = [
            *(f"r.external input={name}.tif output={name}" for name in inputs),
            f"{search} output=field start_coordinates={listed} memory=4000",
            *(f"r.out.gdal -c input={name} output=grass-{name}.tif" for name in outputs),
        ]
        script = " && ".join(["export GRASS_OVERWRITE=1", "date +%s.%N", *steps, "date +%s.%N"])
        clocks = run(["grass", "place/PERMANENT", "--exec", "sh", "-c", script]).stdout.split()
        return float(clocks[-1]) - float(clocks[0])

    def ours(outputs: list[str], **keywords: Any) -> None:
        grid = geo.Grid(folder / "cost.tif", threads=1, **keywords)
        found = grid.tree(points) if "nearest" in outputs else {"field": grid.field(points)}
        for name in outputs:
            found[name].rio.to_raster(folder / f"our-{name}.tif")

    def difference() -> float:
        with (
            rasterio.open(folder / "grass-field.tif") as theirs,
            rasterio.open(folder / "our-field.tif") as own,
        ):
            return largest_difference(theirs.read(1), own.read(1))

    walking = {"elevation": folder / "heights.tif", "slope": "r.walk"}
    for job, inputs, search, outputs, keywords in [
        ("a field", ["cost"], "r.cost input=cost", ["field"], {}),
        (
            "a field and the nearest starts",
            ["cost"],
            "r.cost input=cost nearest=nearest",
            ["field", "nearest"],
            {},
        ),
        (
            "a field with slopes",
            ["cost", "heights"],
            "r.walk friction=cost elevation=heights",
            ["field"],
            walking,
        ),
    ]:
        yield row(
            f"{job}, 2000x2000, from GeoTIFF to GeoTIFF, 1 thread",
            f"GRASS {release}, `{search.split()[0]}`, 1 thread",
            partial(grass, inputs, search, outputs),
            partial(timed, partial(ours, outputs, **keywords)),
            difference,
        )


def main() -> None:
    print("# Rasters against GRASS and xarray-spatial\n")
    print(f"This page is generated by `python/benches/race_rasters.py`, on {machine()}.")
    print(
        "Costs are from 1 to 10 at random, with five starts and eight neighbours. *Times as fast* is the median,"
    )
    print(
        f"over {ROUNDS} rounds, of the rival's time divided by ours. Under 1, the rival wins. The last column is the"
    )
    print("largest relative difference between the two fields.\n")
    print(
        "| job | rival | its time | our time | times as fast | difference |\n|---|---|--:|--:|--:|--:|"
    )
    if shutil.which("grass"):
        with tempfile.TemporaryDirectory() as folder:
            print(*against_grass(Path(folder)), sep="\n")
    with dask.config.set(num_workers=WORKERS):
        if importlib.util.find_spec("xrspatial"):
            print(against_xarray_spatial())
        print(against_whole())


if __name__ == "__main__":
    main()
