"""What several test files share."""

import os
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def fields():
    """The folder of fields that others computed. It lies outside the project."""
    folder = Path(os.environ.get("GRIDBREAK_CASES", "none"), "fields")
    if not folder.is_dir():
        pytest.skip("there is no outside data")
    return folder


@pytest.fixture
def drawn_rules():
    return _drawn_rules


def _drawn_rules(random, shape):
    """Keywords for a `Grid`, in any combination that it takes."""
    rules = {"step": random.choice(["enter", "mean"]).item(), "wrap": random.random() < 0.3}
    if random.random() < 0.7:
        rules |= {"diagonal": True, "cut_corners": random.random() < 0.5}
    if random.random() < 0.3:
        rules["walls"] = random.random(shape) < 0.1
    if random.random() < 0.6:
        by_row = random.random() < 0.5
        rules["spacing"] = tuple(random.uniform(1, 30, (2, shape[0]) if by_row else 2))
        if random.random() < 0.5:
            rules["elevation"] = random.uniform(0, 9, shape)
            rules["slope"] = random.choice(["tobler", "r.walk"]).item()
    return rules if random.random() < 0.85 else {}


@pytest.fixture
def drawn_costs():
    return _drawn_costs


def _drawn_costs(random, shape):
    palettes = [[0, 1], [0, 1, 1, np.inf], [1, 2, 9, 254, np.inf], [0, 0.1, 0.7, 3.3, 1e9, np.inf]]
    return random.choice(palettes[random.integers(len(palettes))], shape).astype(float)


@pytest.fixture
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
