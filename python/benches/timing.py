"""What the races share: their clock, and the words for a time and for this machine."""

import os
import platform
import time
from collections.abc import Callable
from pathlib import Path


def timed(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def milliseconds(seconds: float) -> str:
    return f"{float(f'{1000 * seconds:.3g}'):,g} ms"


def machine() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    names = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor())
    return f"{processor} with {os.cpu_count()} cores and Python {platform.python_version()}"
