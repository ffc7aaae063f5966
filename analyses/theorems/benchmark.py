"""Times `verify` beside `analyze` on one network, and on whole families.

usage: python3 analyses/theorems/benchmark.py [N]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[2] / "build/release/bin/hopcube"
CYCLE_CLAIMS = {
    "hermitian": "hermitian-parallel",
    "skew-hermitian": "skew-hermitian-cycle",
    "braided-hermitian": "braided-cycle",
}


def seconds(options: str, folder: str, runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run([PROGRAM, *options.split()], cwd=folder, capture_output=True)
        times.append(time.perf_counter() - start)
        if done.returncode > 1:
            sys.exit(done.stderr.decode())
    return min(times)


def main() -> None:
    n = int(sys.argv[1]) if len(sys.argv) > 1 else 13
    with tempfile.TemporaryDirectory() as folder:
        for family, claim in CYCLE_CLAIMS.items():
            for weights in ("--digits 17", "--integers -3..3"):
                seconds(f"generate {family} -n {n} {weights} -o w.csv", folder)
                analyze = seconds("analyze w.csv", folder, 3)
                verify = seconds(f"verify w.csv --claim {claim}", folder, 3)
                print(f"{claim} N={n} {weights}: {verify:.3f} s, {verify / analyze:.2f}x analyze")
        for family in ("hermitian --diagonal zero", "skew-hermitian"):
            seconds(f"generate {family} -n {n - 2} -o w.csv", folder)
            print(f"every claim, {family} N={n - 2}: {seconds('verify w.csv', folder):.2f} s")
        for options in (
            "skew-hermitian -n 3 --integers -2..2 --all",
            "skew-hermitian -n 3 --integers -2..2 --all --claim skew-hermitian-cycle",
            "braided-hermitian -n 1..8",
            "hermitian -n 1..6",
        ):
            print(f"--family {options}: {seconds(f'verify --family {options}', folder):.2f} s")


if __name__ == "__main__":
    main()
