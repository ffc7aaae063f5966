"""Times every command on kinds of network that nothing was tuned to.

    python3 analyses/sweep/benchmark.py build/release/bin/hopcube [--jobs ...] [--kinds ...]

The first row is in seconds. Each later cell is its time over that of the first row, for each state
where a job visits them all. Needs NumPy.
"""

import argparse
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from networks import KINDS, Kind


@dataclass(frozen=True)
class Job:
    command: str
    parts: int
    exhaustive: bool = True


JOBS = {
    "parallel": Job("analyze", 26),
    "keep": Job("analyze --ties keep --anti", 26),
    "serial": Job("analyze --mode serial", 26),
    "blocks": Job("analyze --mode serial --ties minus --order {blocks}", 26),
    "json": Job("analyze --json", 22),
    "report": Job("analyze --out {folder}/report", 22),
    "async": Job("analyze --mode async", 20),
    "chances": Job("analyze --mode async --probabilities", 16),
    "graph": Job("graph --format csv", 20),
    "verify": Job("verify", 20),
    "spectrum": Job("minimize --spectrum", 20),
    "minimum": Job("minimize", 60, exhaustive=False),
    "maximum": Job("minimize --maximize", 60, exhaustive=False),
    "local": Job("minimize --local", 36, exhaustive=False),
    "trace": Job("trace --summary --max-steps 1000", 1000, exhaustive=False),
}


def two_blocks(neurons: int) -> str:
    return ",".join("+".join(map(str, range(first, neurons + 1, 2))) for first in (2, 1))


def seconds(program: str, job: Job, kind: Kind, args: argparse.Namespace) -> float | str:
    """The time, halved for the extra part of a real network, or else what went wrong."""
    is_complex = kind.states == "complex"
    blocks = two_blocks(job.parts // 2 if is_complex else job.parts + 1)
    with tempfile.TemporaryDirectory() as folder:
        name, *options = (word.format(folder=folder, blocks=blocks) for word in job.command.split())
        command = [program, name, *kind.write(Path(folder), job.parts, args.seed), *options]
        start = time.perf_counter()
        try:
            done = subprocess.run(
                command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, timeout=args.timeout
            )
        except subprocess.TimeoutExpired:
            return f">{args.timeout:g} s"
        taken = time.perf_counter() - start
    if done.returncode not in (0, 1):
        return f"exit {done.returncode}"
    return taken / 2 if job.exhaustive and not is_complex else taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS)[1:])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--timeout", type=float, default=20)
    args = parser.parse_args()

    def row(kind: str) -> list[float | str]:
        return [seconds(args.program, JOBS[job], KINDS[kind], args) for job in args.jobs]

    def show(name: str, cells: list[str]) -> None:
        print(f"{name:16}" + "".join(f"{cell:>9}" for cell in cells), flush=True)

    show("", args.jobs)
    first = [float(cell) for cell in row("benchmark")]
    show("benchmark", [f"{cell:.3f} s" for cell in first])
    for kind in args.kinds:
        cells = zip(row(kind), first, strict=True)
        show(kind, [c if isinstance(c, str) else f"{c / base:.1f}" for c, base in cells])


if __name__ == "__main__":
    main()
