"""How the update schedule shapes the basins of random Hermitian networks.

usage: python3 analyses/basins/study.py [--figure]

Prints the table in README.md. With --figure, draws docs/basins.svg instead.
"""

import json
import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, stdev
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/release/bin/hopcube"
SIZES = [4, 6, 8, 10]
SEEDS = range(30)
MODES = ["parallel", "serial", "async"]
FIGURE = "arbitrary -n 5 --seed 48"


def hopcube(*arguments: object, given: str = "") -> str:
    return subprocess.check_output([str(PROGRAM), *map(str, arguments)], input=given, text=True)


def measure(weights: str, mode: str) -> list[float]:
    """Attractors; the chance of a fixed point; of the ground state; the entropy of the ending."""
    extra = ["--probabilities", "--no-basins"] if mode == "async" else []
    census = json.loads(hopcube("analyze", "-", "--mode", mode, "--json", *extra, given=weights))
    ground = set(
        json.loads(hopcube("minimize", "-", "--maximize", "--json", given=weights))["states"]
    )

    def chance(attractor: dict[str, Any]) -> float:
        return attractor["probability"] if extra else attractor["basin"] / census["state_count"]

    attractors = census["attractors"]
    fixed = [a for a in attractors if len(a["states"]) == 1]
    return [
        len(attractors),
        100 * sum(map(chance, fixed)),
        100 * sum(chance(a) for a in fixed if a["states"][0] in ground),
        -sum(chance(a) * math.log2(chance(a)) for a in attractors),
    ]


def print_table() -> None:
    print("| N | Mode | Attractors | Ends fixed, % | Ends in the ground state, % | Entropy, bits |")
    print("|--:|---|--:|--:|--:|--:|")
    for n in SIZES:
        options = ["hermitian", "-n", n, "--diagonal", "zero", "--seed"]
        networks = [hopcube("generate", *options, seed) for seed in SEEDS]
        for mode in MODES:
            columns = zip(*(measure(weights, mode) for weights in networks), strict=True)
            cells = [f"{mean(c):.1f} ± {stdev(c) / math.sqrt(len(c)):.1f}" for c in columns]
            print(f"| {n} | {mode} | {' | '.join(cells)} |", flush=True)


def draw_figure() -> None:
    weights = hopcube("generate", *FIGURE.split())
    with tempfile.TemporaryDirectory() as folder:
        hopcube("analyze", "-", "--out", folder, given=weights)
        shutil.copy(Path(folder) / "basins.svg", ROOT / "docs/basins.svg")


if __name__ == "__main__":
    draw_figure() if sys.argv[1:] == ["--figure"] else print_table()
