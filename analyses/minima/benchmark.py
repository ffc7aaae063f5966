"""Times `hopcube minimize` as n grows, beside exact solvers from PyPI on the same instances.

    pip install dimod clingo
    python analyses/minima/benchmark.py build/release/bin/hopcube [SECTION ...]

Each time is the wall clock of the whole command. The exit status is 1 if a target is missed or a
peer disagrees.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from instances import HARDEST_LOOK_ALIKES, LOOK_ALIKES, dense_form

SEEDS = range(3)
GLOBAL_TARGETS = {60: 0.5, 80: 20.0}
LOCAL_TARGETS = {40: 2.0}
BIQ_MAC_TARGET = 5.0


def read_matrix(path: Path) -> list[list[float]]:
    return [list(map(float, row)) for row in csv.reader(path.read_text().splitlines())]


def dimod_minimum(matrix: list[list[float]]) -> float:
    import dimod

    pairs = {(i, j): 2 * row[j] for i, row in enumerate(matrix) for j in range(i)}
    return float(dimod.ExactSolver().sample_ising({}, pairs).record.energy.min())


def clingo_local_count(matrix: list[list[float]]) -> float:
    """Its integers have 32 bits, so the weights are cut to six decimals."""
    import clingo

    program = [f"{{ up(0..{len(matrix) - 1}) }}."]
    for i, row in enumerate(matrix):
        weights = [round(weight * 1e6) for weight in row]
        raised = "; ".join(f"{2 * weight},{j}: up({j})" for j, weight in enumerate(weights))
        program.append(f":- up({i}), #sum {{ {raised} }} > {sum(weights)}.")
        program.append(f":- not up({i}), #sum {{ {raised} }} < {sum(weights)}.")
    control = clingo.Control(["0", "--parallel-mode=2,split"])
    control.add("base", [], "\n".join(program))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return sum(1 for _ in models)


class Benchmark:
    def __init__(self, program: str, folder: Path) -> None:
        self.program = program
        self.file = folder / "instance.csv"
        self.failures: list[str] = []

    def run(self, arguments: list[str]) -> tuple[float, dict[str, Any]]:
        start = time.perf_counter()
        command = [self.program, "minimize", *arguments, "--json"]
        output = subprocess.run(command, check=False, stdout=subprocess.PIPE).stdout
        return time.perf_counter() - start, json.loads(output)

    def report(self, name: str, times: list[float], target: float | None) -> None:
        aim = f"  target {target:g} s" if target else ""
        print(f"{name:22} median {statistics.median(times):7.3f} s  worst {max(times):7.3f} s{aim}")
        if target and max(times) > target:
            self.failures.append(f"{name} missed its target")

    def growth(self, job: str, sizes: range, options: list[str], targets: dict[int, float]) -> None:
        for parts in sizes:
            for states in ("real", "complex"):
                forms = (dense_form(self.file, parts, seed, states) for seed in SEEDS)
                times = [self.run(form + options)[0] for form in forms]
                self.report(f"{job} {states} n={parts}", times, targets.get(parts))

    def race(
        self, peer: Callable[[list[list[float]]], float], parts: int, key: str, options: list[str]
    ) -> None:
        own, result = self.run(dense_form(self.file, parts, 0) + options)
        matrix = read_matrix(self.file)
        peer([[0, 1], [1, 0]])  # its import is not timed
        start = time.perf_counter()
        answer = peer(matrix)
        other = time.perf_counter() - start
        print(f"{peer.__name__} n={parts}: {other:.2f} s, hopcube {own:.3f} s, {other / own:.0f}x")
        if abs(answer - float(result[key])) > 1e-9:
            self.failures.append(f"{peer.__name__} gives {answer}, and hopcube {result[key]}")

    def global_minimum(self) -> None:
        self.growth("global", range(60, 111, 10), [], GLOBAL_TARGETS)

    def local_minima(self) -> None:
        self.growth("local", range(32, 45, 4), ["--local"], LOCAL_TARGETS)

    def look_alikes(self) -> None:
        for name, family in LOOK_ALIKES.items():
            times = [self.run(family.write(self.file, seed))[0] for seed in SEEDS]
            self.report(name, times, BIQ_MAC_TARGET)

    def hardest_look_alikes(self) -> None:
        for name, family in HARDEST_LOOK_ALIKES.items():
            for seed in SEEDS:
                seconds, result = self.run([*family.write(self.file, seed), "--time-limit", "60"])
                print(
                    f"{name} seed {seed}: {seconds:.1f} s", "" if result["proved"] else "unproved"
                )

    def peers(self) -> None:
        self.race(dimod_minimum, 22, "value", [])
        self.race(clingo_local_count, 32, "local_count", ["--local"])


def main() -> None:
    sections = {
        "global": Benchmark.global_minimum,
        "local": Benchmark.local_minima,
        "biqmac": Benchmark.look_alikes,
        "hardest": Benchmark.hardest_look_alikes,
        "peers": Benchmark.peers,
    }
    parser = argparse.ArgumentParser(description="Times hopcube minimize.")
    parser.add_argument("program")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)} (default: all)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments.program, Path(folder))
        for name in arguments.sections or sections:
            sections[name](benchmark)
    sys.exit("\n".join(benchmark.failures) or None)


if __name__ == "__main__":
    main()
