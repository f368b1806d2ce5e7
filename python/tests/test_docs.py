"""Every Python example in the docstrings and the manual runs."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import gridbreak as gb
import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("module", [gb, gb._grid, gb.batch, gb.chunked])
def test_the_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/any-angle.md", "docs/python.md", "docs/rasters.md"]
)
def test_the_manual(page, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    subprocess.run([sys.executable, ROOT / "samples/valley.py"], check=True)
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True, timeout=300)
