"""Times the reader on random complex matrices, beside NumPy's and Python's own parsers.

usage: python3 analyses/reading/benchmark.py [N ...]
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

PROGRAM = Path(__file__).resolve().parents[2] / "build/release/bin/hopcube"


def seconds(action: Callable[[], object], runs: int = 2) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def read_with_hopcube(path: Path) -> None:
    """Reads the whole matrix, then stops at a threshold of the wrong length and prints nothing."""
    command = [PROGRAM, "show", path, "--threshold", "-"]
    done = subprocess.run(command, input="0", capture_output=True, text=True)
    if "the threshold has length 1" not in done.stderr:
        sys.exit(done.stderr)


def read_as_fractions(path: Path) -> list[Fraction]:
    return [Fraction(part) for part in re.findall(r"-?[\d.]+(?:e[-+]\d+)?", path.read_text())]


def write_market(path: Path, matrix: np.ndarray) -> None:
    parts = matrix.T.reshape(-1, 1).view(float)
    header = f"%%MatrixMarket matrix array complex general\n{len(matrix)} {len(matrix)}"
    np.savetxt(path, parts, header=header, comments="")


def measure(folder: Path, n: int) -> None:
    matrix = np.random.default_rng(n).normal(size=(n, 2 * n)).view(complex)
    np.savetxt(folder / "3-decimals.csv", matrix, fmt=",".join(["%.3f%+.3fj"] * n))
    np.savetxt(folder / "savetxt.txt", matrix)
    write_market(folder / "array.mtx", matrix)
    np.save(folder / "complex128.npy", matrix)
    delimiters = {"3-decimals.csv": ",", "savetxt.txt": None}
    for path in sorted(folder.iterdir()):
        ours = seconds(partial(read_with_hopcube, path))
        line = f"N={n} {path.name:15} {path.stat().st_size / 1e6:6.1f} MB  hopcube {ours:.3f} s"
        line += f" ({ours / n**2 * 1e9:.0f} ns an entry)"
        if path.name in delimiters and n <= 1000:
            load = partial(np.loadtxt, path, complex, delimiter=delimiters[path.name])
            line += f"  loadtxt (rounds) {seconds(load):.3f} s"
            line += f"  Fraction (exact) {seconds(partial(read_as_fractions, path), 1):.2f} s"
        print(line, flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in sys.argv[1:] or ["500", "1000", "2000"]:
            measure(Path(scratch), int(size))
