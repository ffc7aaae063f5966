"""CTest puts the package on PYTHONPATH, and names in HOPCUBE the program to compare it with."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    path = os.environ.get("HOPCUBE", ROOT / "build/release/bin/hopcube")
    return lambda line: subprocess.run([path, *line.split()], capture_output=True, text=True)


@pytest.fixture
def weights():
    """Four complex neurons, also saved as w.npy."""
    matrix = np.random.default_rng(5).normal(size=(4, 4, 2)) @ [1, 1j]
    np.save("w.npy", matrix)
    return matrix
