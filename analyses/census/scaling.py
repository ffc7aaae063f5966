"""Times the census under a memory cap, at larger sizes, and on MPI ranks.

    python3 analyses/census/scaling.py build/release/bin/hopcube [--only NAME ...]

The exit status is 1 if a target is missed, or if a cap or a rank changes the answer.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmark import TIES, Benchmark, Run, best_of, measure

MEBIBYTE = 2**20


class Scaling(Benchmark):
    def analyze(self, network: str, n: int) -> list[str]:
        return [self.program, "analyze", *self.write_network(network, n), "--json", "--top=100"]

    def run(self, command: list[str]) -> tuple[Run, str]:
        return measure(command, self.answer), self.answer.read_text()

    def under(self, run: Run, cap: int) -> str:
        peak = run.peak_bytes / MEBIBYTE
        return f"{run.seconds:.1f} s in {peak:.0f} MiB (cap {cap}: {self.verdict(peak <= cap)})"

    def cap(self) -> None:
        for network in ("hermitian", f"hermitian {TIES}"):
            command = self.analyze(network, 16)
            free, answer = self.run(command)
            print(f"N=16 {network}: {free.seconds:.1f} s in {free.peak_bytes / MEBIBYTE:.0f} MiB")
            for cap in (512, 256):
                capped, capped_answer = self.run([*command, f"--memory={cap}M"])
                ratio = capped.seconds / free.seconds
                print(
                    f"  {self.under(capped, cap)}  {ratio:.2f}x"
                    f" (target 2: {self.verdict(ratio <= 2)})"
                    f"  answer {self.verdict(capped_answer == answer)}"
                )

    def size(self) -> None:
        small = best_of(5, self.analyze("hermitian", 14))
        large = measure([*self.analyze("hermitian", 18), "--memory=4G"])
        ratio = large.seconds / small.seconds / 4**4
        print(
            f"N=14: {small.seconds:.3f} s  N=18: {self.under(large, 4096)}"
            f"  {ratio:.2f}x a state (target 2: {self.verdict(ratio <= 2)})"
        )

    def ranks(self) -> None:
        mpirun = ["mpirun", "--allow-run-as-root", "-n"]
        for mode in ("parallel", "serial"):
            command = [*self.analyze("hermitian", 18), "--mode", mode, "--threads=1"]
            one, answer = self.run([*mpirun, "1", *command])
            two, shared_answer = self.run([*mpirun, "2", *command])
            ratio = one.seconds / two.seconds
            print(
                f"N=18 {mode}: one rank {one.seconds:.1f} s  two {two.seconds:.1f} s"
                f"  {ratio:.2f}x (target 1.8: {self.verdict(ratio >= 1.8)})"
                f"  answer {self.verdict(shared_answer == answer)}"
            )


def main() -> int:
    sections = {"cap": Scaling.cap, "size": Scaling.size, "ranks": Scaling.ranks}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program")
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scaling = Scaling(args.program, Path(folder), args.seed)
        for name in args.only:
            sections[name](scaling)
    return int(scaling.failed)


if __name__ == "__main__":
    sys.exit(main())
