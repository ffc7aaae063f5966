"""Times small calls through Python, and a large job beside the command line.

usage: PYTHONPATH=build/release/python build/python/bin/python analyses/python/benchmark.py [N]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import hopcube
import numpy as np

PROGRAM = Path(__file__).resolve().parents[2] / "build/release/bin/hopcube"


def seconds(job: Callable[..., object], *arguments: object, **keywords: object) -> float:
    start = time.perf_counter()
    job(*arguments, **keywords)
    return time.perf_counter() - start


def time_small_calls() -> None:
    random = np.random.default_rng(1)
    floats = random.normal(size=(2000, 4, 4, 2)) @ [1, 1j]
    kinds = {
        "floats": floats,
        "Hermitian floats": floats + floats.conj().transpose(0, 2, 1),
        "integers": random.integers(-3, 4, size=(2000, 4, 4, 2)) @ [1, 1j],
    }
    jobs = {
        "analyze(M)": lambda batch: all(map(hopcube.analyze, batch)),
        "and its basins": lambda batch: [
            [a.basin for a in hopcube.analyze(M).attractors] for M in batch
        ],
    }
    for kind, batch in kinds.items():
        for name, job in jobs.items():
            each = statistics.median(seconds(job, batch) for _ in range(5)) / len(batch)
            print(f"N=4, {kind}, {name}: {each * 1e6:.1f} microseconds a call")


def time_large_job(neurons: int) -> None:
    weights = hopcube.generate("hermitian", n=neurons, seed=1).weights
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "w.npy"), weights)
        command = [PROGRAM, "analyze", Path(folder, "w.npy")]
        pairs = [
            (
                seconds(subprocess.run, command, check=True, capture_output=True),
                seconds(hopcube.analyze, weights, progress=lambda phase, done: None),
            )
            for _ in range(5)
        ]
    program, python = map(statistics.median, zip(*pairs, strict=True))
    print(f"N={neurons}: program {program:.3f} s, Python {python:.3f} s, {python / program:.3f}x")


if __name__ == "__main__":
    time_small_calls()
    time_large_job(int(sys.argv[1]) if len(sys.argv) > 1 else 15)
