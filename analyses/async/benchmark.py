"""Times the asynchronous census beside Boost.Graph, and the CSV export.

usage: python3 analyses/async/benchmark.py [census [N] | large [N] | export [N]]

census   attractors and basins, beside boost_baseline.cpp (N = 11; the baseline takes 3 GB)
large    attractors and basins alone (N = 14)
export   the whole parallel graph as CSV, into a pipe (N = 12)
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / "build/release/bin/hopcube"
THRESHOLDS = ["--threshold-bound", "1", "--threshold-out", "t.csv"]
NETWORKS = {
    "Hermitian, zero diagonal": ["hermitian", "--diagonal", "zero"],
    "Hermitian": ["hermitian"],
    "Hermitian, zero diagonal, thresholds": ["hermitian", "--diagonal", "zero", *THRESHOLDS],
    "unstructured": ["arbitrary"],
    "unstructured, thresholds": ["arbitrary", *THRESHOLDS],
}


def generate(options: list[str], n: int) -> list[str]:
    """Writes the network into the working folder, and returns the arguments that name it."""
    command = [str(PROGRAM), "generate", *options, "-n", str(n), "--seed", "3", "-o", "w.csv"]
    subprocess.run(command, check=True)
    return ["w.csv", "--threshold", "t.csv"] if "t.csv" in options else ["w.csv"]


def run(*arguments: str) -> tuple[float, int, int, bytes]:
    """The seconds and peak bytes of the whole process, and its output's size and first block."""
    command = ["/usr/bin/time", "-f", "%M", "-o", "peak", str(PROGRAM), *arguments]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        head = process.stdout.read(1 << 16)
        size = len(head)
        while block := process.stdout.read1(1 << 20):
            size += len(block)
    seconds = time.perf_counter() - start
    if process.returncode != 0:
        sys.exit("hopcube failed")
    return seconds, 1024 * int(Path("peak").read_text()), size, head


def census(network: list[str], *options: str, runs: int) -> tuple[float, int, int]:
    """Seconds, peak bytes and attractors."""
    listing = ["--json", "--top", "8", "--max-states", "0"]
    timings = (run("analyze", *network, "--mode", "async", *listing, *options) for _ in range(runs))
    seconds, peak, _, text = min(timings)
    return seconds, peak, json.loads(text)["attractor_count"]


def read_matrix(path: str) -> np.ndarray:
    lines = Path(path).read_text().replace("i", "j").split()
    return np.array([[complex(cell) for cell in line.split(",")] for line in lines])


def baseline(network: list[str], n: int) -> tuple[float, int]:
    weights = read_matrix(network[0])
    thresholds = read_matrix(network[2]) if len(network) > 1 else np.zeros(n, complex)
    parts = np.kron(weights.real, np.eye(2)) + np.kron(weights.imag, [[0, -1], [1, 0]])
    rows = np.column_stack([parts, thresholds.ravel().view(float)])
    text = f"{n} " + " ".join(map(str, rows.ravel()))
    count, seconds = subprocess.check_output(["./baseline"], input=text, text=True).split()
    return float(seconds), int(count)


def compare(n: int = 11) -> None:
    source = HERE / "boost_baseline.cpp"
    subprocess.run(["c++", "-std=c++20", "-O2", "-DNDEBUG", source, "-o", "baseline"], check=True)
    print("| Network | Attractors | Boost.Graph | Attractors alone | With basins | Bytes a state |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, options in NETWORKS.items():
        network = generate(options, n)
        slow, expected = baseline(network, n)
        alone, _, count = census(network, "--no-basins", runs=3)
        both, peak, _ = census(network, runs=3)
        if count != expected:
            sys.exit(f"{name}: {count} attractors, but Boost.Graph finds {expected}")
        times = " | ".join(f"{1000 * t:.0f} ms ({slow / t:.0f}x)" for t in (alone, both))
        print(f"| {name} | {count} | {slow:.1f} s | {times} | {peak / 4**n:.1f} |", flush=True)


def large(n: int = 14) -> None:
    for name in ["Hermitian, zero diagonal", "unstructured"]:
        network = generate(NETWORKS[name], n)
        alone, _, count = census(network, "--no-basins", runs=1)
        both, peak, _ = census(network, runs=1)
        print(
            f"N = {n}, {name}: {count} attractors in {alone:.1f} s, with basins {both:.1f} s, "
            f"{peak / 4**n:.1f} bytes a state",
            flush=True,
        )


def export(n: int = 12) -> None:
    seconds, peak, size, _ = run("graph", *generate(["arbitrary"], n), "--format", "csv")
    print(
        f"N = {n}: {size / 1e9:.2f} GB of CSV in {seconds:.1f} s, {size / seconds / 1e6:.0f} MB/s, "
        f"in {peak / 1e6:.0f} MB of memory"
    )


def main() -> None:
    jobs = {"census": compare, "large": large, "export": export}
    if not set(sys.argv[1:2]) <= set(jobs):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:2] or jobs:
            jobs[name](*map(int, sys.argv[2:]))


if __name__ == "__main__":
    main()
