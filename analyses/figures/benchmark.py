"""hopcube experiment beside NumPy, on panels of the paper: as one script, and on all cores.

NumPy steps batches of equal-sized networks with one matmul, finds cycles by Brent's method and
drops finished runs. It is inexact (complex128) and finds no transients. Its time leaves out
start-up; hopcube's is the whole process. Use a NumPy built on a tuned BLAS, such as PyPI's.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import time
from pathlib import Path

# One process a core, so BLAS must not add threads of its own.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
MAX_STEPS = 3000
RANGES = {"positive": (0, 1), "negative": (-1, 0), "arbitrary": (-1, 1)}
# Name: the real part, the imaginary part, the length to compare, and runs for NumPy.
PANELS = {
    "3a, short cycles": ("symmetric:positive", "symmetric:positive", 8, 20_000),
    "9g, short cycles": ("arbitrary:positive", "arbitrary:arbitrary", 1, 20_000),
    "5c, long transients": ("antisymmetric:arbitrary", "antisymmetric:positive", 2, 10_000),
    "9i, chaotic": ("arbitrary:arbitrary", "arbitrary:arbitrary", 4, 2_000),
}


def draw_part(random: np.random.Generator, shape: str, count: int, n: int) -> np.ndarray:
    symmetry, sign = shape.split(":")
    part = random.uniform(*RANGES[sign], (count, n, n))
    if symmetry == "arbitrary":
        return part
    if symmetry == "symmetric":
        return np.where(np.tri(n, dtype=bool), part.transpose(0, 2, 1), part)
    upper = np.triu(part, 1)
    return upper - upper.transpose(0, 2, 1)


def cycle_lengths(real: str, imag: str, count: int, n: int, seed: int) -> np.ndarray:
    """The length that each of `count` runs ends on, or 0."""
    random = np.random.default_rng(seed)
    weights = np.empty((count, n, n), complex)
    weights.real = draw_part(random, real, count, n)
    weights.imag = draw_part(random, imag, count, n)
    state = random.choice([-1.0, 1.0], (count, 2 * n))
    mark, marked = state > 0, 0
    lengths, running, runs = np.zeros(count, int), np.ones(count, bool), np.arange(count)
    for step in range(1, MAX_STEPS + 1):
        field = (weights @ state.view(complex)[:, :, None])[:, :, 0].view(float)
        state = np.copysign(1.0, field)
        high = field >= 0
        closed = (high == mark).all(axis=1) & running
        if closed.any():
            lengths[runs[closed]] = step - marked
            running &= ~closed
            if not running.any():
                break
            if running.mean() <= 0.5:
                weights, state, high, mark, runs, running = (
                    array[running] for array in (weights, state, high, mark, runs, running)
                )
        if step & (step - 1) == 0:
            mark, marked = high, step
    return lengths


def time_numpy(real: str, imag: str, length: int, runs: int, cores: int) -> tuple[float, float]:
    """Seconds a run, and the share of runs with this length."""
    each = runs // 66
    batches = []
    for n in range(70, 4, -1):
        most = (4 << 20) // (16 * n * n)  # keeps a batch in the last-level cache
        batches += [(real, imag, min(most, each - k), n, 100 * k + n) for k in range(0, each, most)]
    with multiprocessing.Pool(cores) as pool:
        start = time.perf_counter()
        lengths = np.concatenate(pool.starmap(cycle_lengths, batches, chunksize=1))
        return (time.perf_counter() - start) / lengths.size, float((lengths == length).mean())


def time_hopcube(
    program: str, real: str, imag: str, length: int, runs: int, cores: int
) -> tuple[float, float]:
    command = [program, "experiment", "arbitrary", "--real-part", real, "--imag-part", imag]
    command += f"-n 5..70 --count {runs} --max-steps {MAX_STEPS} --threads {cores} --json".split()
    start = time.perf_counter()
    output = subprocess.check_output(command)
    seconds = time.perf_counter() - start
    rows = json.loads(output)["cycle_lengths"]
    return seconds / runs, sum(row["probability"] for row in rows if row["length"] == length)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hopcube", default=str(ROOT / "build/release/bin/hopcube"))
    parser.add_argument("--cores", type=int, default=len(os.sched_getaffinity(0)))
    args = parser.parse_args()
    print(f"NumPy {np.__version__}; microseconds a run; hopcube on {args.cores} cores")
    print(f"{'panel':20} hopcube  NumPy script  ratio  on all cores  ratio  P(L) of each")
    for name, (real, imag, length, runs) in PANELS.items():
        script, theirs = time_numpy(real, imag, length, runs, 1)
        pooled, _ = time_numpy(real, imag, length, runs, args.cores)
        fast, ours = time_hopcube(args.hopcube, real, imag, length, 10 * runs, args.cores)
        times = "".join(f"{slow * 1e6:14.1f}{slow / fast:7.1f}" for slow in (script, pooled))
        print(f"{name:20} {fast * 1e6:7.2f}{times}  {ours:.3f} {theirs:.3f}", flush=True)


if __name__ == "__main__":
    main()
