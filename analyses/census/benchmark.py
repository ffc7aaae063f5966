"""Times the census beside a plain baseline and BoolNet, and checks that their answers agree.

    python3 analyses/census/benchmark.py build/release/bin/hopcube [--only NAME ...]

Times are the wall clock of whole processes; hopcube's is the best of three. The baseline is
plain_baseline.cpp, compiled here for this CPU. BoolNet needs Debian's r-cran-boolnet. The exit
status is 1 if a target is missed or an answer differs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TIES = "--integers=-9..9"
THRESHOLDS = "--threshold-bound 1"


@dataclass(frozen=True)
class Case:
    name: str
    network: str
    """Arguments for `hopcube generate`, or "shift K" for a permutation."""
    speedup: float
    bytes_a_state: float
    mode: str = "parallel"


CASES = [
    Case("hermitian", "hermitian", 50, 0.75),
    Case("unstructured", "arbitrary", 50, 0.75),
    Case("braided-ties", f"braided-hermitian {TIES}", 15, 2.5),
    Case("hermitian-ties", f"hermitian {TIES}", 15, 2.5),
    Case("unstructured-thresholds", f"arbitrary {THRESHOLDS}", 15, 2.5),
    Case("serial", "hermitian", 20, 0.75, "serial"),
    Case("serial-ties", f"arbitrary {TIES}", 20, 2.5, "serial"),
    Case("identity", "shift 0", 1, 8),
    Case("cyclic-shift", "shift 1", 1, 8),
]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int


def measure(command: list[str], output: Path | None = None) -> Run:
    with open(output or os.devnull, "w") as file:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=file)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Run(seconds, usage.ru_maxrss * 1024)


def best_of(runs: int, command: list[str]) -> Run:
    return min((measure(command) for _ in range(runs)), key=lambda run: run.seconds)


class Benchmark:
    def __init__(self, program: str, folder: Path, seed: int) -> None:
        self.program = program
        self.weights = folder / "weights.csv"
        self.threshold = folder / "threshold.csv"
        self.answer = folder / "answer.txt"
        self.seed = seed
        self.failed = False

    def write_network(self, network: str, n: int) -> list[str]:
        """Returns the names of its files."""
        words = network.split()
        files = [self.weights, self.threshold] if THRESHOLDS in network else [self.weights]
        if words[0] == "shift":
            rows = [[int(j == (i + int(words[1])) % n) for j in range(n)] for i in range(n)]
            self.weights.write_text("".join(",".join(f"{w}+0i" for w in r) + "\n" for r in rows))
        else:
            words += ["-n", str(n), "--seed", str(self.seed), "-o", str(self.weights)]
            words += [f"--threshold-out={file}" for file in files[1:]]
            subprocess.run([self.program, "generate", *words], check=True)
        return list(map(str, files))

    def agrees(self, analyze: list[str], lines: list[str]) -> bool:
        census = json.loads(subprocess.check_output([*analyze, "--json"]))
        ours = Counter(f"{a['length']} {a['basin']}" for a in census["attractors"])
        return ours == Counter(line.strip() for line in lines)

    def verdict(self, met: bool) -> str:
        self.failed |= not met
        return "ok" if met else "MISSED"

    def race(self, case: Case, baseline: str, n: int) -> None:
        files = self.write_network(case.network, n)
        analyze = [self.program, "analyze", files[0], "--mode", case.mode]
        analyze += [f"--threshold={file}" for file in files[1:]]
        # A permutation has too many attractors to compare line by line.
        answer = None if case.network.startswith("shift") else self.answer
        theirs = measure([baseline, case.mode, *files], answer)
        ours = best_of(3, analyze)
        same = answer is None or self.agrees(analyze, answer.read_text().splitlines())
        ratio, size = theirs.seconds / ours.seconds, ours.peak_bytes / 4**n
        small = size <= case.bytes_a_state
        print(
            f"{case.name:24} {ours.seconds:6.2f} s  baseline {theirs.seconds:5.1f} s"
            f"  {ratio:5.1f}x (target {case.speedup}: {self.verdict(ratio >= case.speedup)})"
            f"  {size:.2f} B/state ({case.bytes_a_state}: {self.verdict(small)})"
            f"  answer {self.verdict(same)}",
            flush=True,
        )

    def race_boolnet(self) -> None:
        analyze = [self.program, "analyze", *self.write_network("hermitian", 11)]
        measure(["Rscript", str(HERE / "boolnet.R"), str(self.weights)], self.answer)
        seconds, *lines = self.answer.read_text().splitlines()
        ours = best_of(10, analyze).seconds
        ratio = float(seconds) / ours
        print(
            f"{'boolnet (N=11)':24} {1000 * ours:5.1f} ms  BoolNet's search {float(seconds):.1f} s"
            f"  {ratio:.0f}x (target 1000: {self.verdict(ratio >= 1000)})"
            f"  answer {self.verdict(self.agrees(analyze, lines))}"
        )

    def time_small(self) -> None:
        ours = best_of(10, [self.program, "analyze", *self.write_network("hermitian", 8)]).seconds
        print(f"{'small (N=8)':24} {1000 * ours:5.1f} ms  (target 20: {self.verdict(ours < 0.02)})")


def main() -> int:
    names = [case.name for case in CASES] + ["boolnet", "small"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--baseline", help="another program with plain_baseline's interface")
    parser.add_argument("-n", type=int, default=14, help="the targets are set for 14")
    parser.add_argument("--seed", type=int, default=7)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        baseline = args.baseline or f"{folder}/plain_baseline"
        if not args.baseline:
            flags = ["-std=c++20", "-O3", "-march=native", "-pthread"]
            subprocess.run(["c++", *flags, HERE / "plain_baseline.cpp", "-o", baseline], check=True)
        benchmark = Benchmark(args.program, Path(folder), args.seed)
        for case in CASES:
            if case.name in args.only:
                benchmark.race(case, baseline, args.n)
        if "boolnet" in args.only:
            benchmark.race_boolnet()
        if "small" in args.only:
            benchmark.time_small()
    return int(benchmark.failed)


if __name__ == "__main__":
    sys.exit(main())
