"""Figures 1 to 10 of Garimella, Valle, Vieira, Rayala and Munugoti (arXiv:2503.19885).

Writes one SVG a figure, laid out as in the paper, and a table of the probabilities printed there
(printed.csv) beside those measured. Exits with 1 if a panel that should agree does not.
"""

import argparse
import csv
import json
import math
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SYMMETRIES = ("symmetric", "antisymmetric", "arbitrary")
SIGNS = ("positive", "negative", "arbitrary")
SYM, ANTI, ANY = SYMMETRIES
# The symmetry of the real and the imaginary part, for Figures 3 to 9.
SHAPES = [(SYM, SYM), (SYM, ANY), (ANTI, ANTI), (ANTI, ANY), (ANY, SYM), (ANY, ANTI), (ANY, ANY)]
# Multiplying M by i turns 4i into 7i and 8i into 6i, and tie-free cycles of length 1 or 2 into
# length 4. So P(7i) >= P(4i) and P(6i) >= P(8i), but the paper prints the reverse.
INCONSISTENT = {"4i", "6i", "7i", "8i"}
PAPER_RUNS = 40_000
TOLERANCE = 0.015
WIDTH, HEIGHT, CAPTION = 480, 300, 30


@dataclass
class Panel:
    name: str
    length: int
    printed: str
    measured: dict
    censored: float
    likeliest: int | None
    verdict: str
    svg: str


def figures() -> dict[int, list[list[str]]]:
    """The ensemble of each panel, row by row."""
    thresholds = ([], ["--random-thresholds"])
    braided = ("braided-hermitian", "braided-skew-hermitian")
    result = {
        1: [["skew-hermitian", *t] for t in thresholds],
        2: [[family, *t] for family in braided for t in thresholds],
    }
    for number, (a, b) in enumerate(SHAPES, start=3):
        result[number] = [
            ["arbitrary", "--real-part", f"{a}:{column}", "--imag-part", f"{b}:{row}"]
            for row in SIGNS
            for column in SIGNS
        ]
    result[10] = [["polar", "--magnitude", g, "--phase", p] for p in SYMMETRIES for g in SYMMETRIES]
    return result


def judge(name: str, printed: str, measured: float, censored: float, runs: int) -> str:
    if not printed:
        return "no printed value"
    if name in INCONSISTENT:
        return "not reproducible"
    if censored > 0.5:
        return "mostly censored"
    # A smaller study is allowed three standard errors more.
    noise = 3 * math.sqrt(measured * (1 - measured) / runs) if runs < PAPER_RUNS else 0
    return "agrees" if abs(measured - float(printed)) <= TOLERANCE + noise else "DIFFERS"


def run_panel(printed: dict, ensemble: list[str], seed: int, args: argparse.Namespace) -> Panel:
    with tempfile.TemporaryDirectory() as folder:
        command = [args.hopcube, "experiment", *ensemble, "-n", "5..70", "--count", args.count]
        command += ["--seed", seed, "--max-steps", args.max_steps, "--json", "--out", folder]
        result = json.loads(subprocess.check_output([str(word) for word in command]))
        svg = (Path(folder) / "experiment.svg").read_text()
    name, length, value = printed["panel"], int(printed["length"]), printed["probability"]
    rows = {row["length"]: row for row in result["cycle_lengths"]}
    measured = rows.get(length, {"probability": 0, "low": 0, "high": 3.84 / (args.count + 3.84)})
    censored = result["censored"] / result["count"]
    likeliest = max(rows, key=lambda key: rows[key]["runs"], default=None)
    verdict = judge(name, value, measured["probability"], censored, args.count)
    return Panel(name, length, value, measured, censored, likeliest, verdict, svg)


def figure_svg(panels: list[Panel]) -> str:
    columns = 3 if len(panels) == 9 else 2
    width, height = columns * WIDTH, len(panels) // columns * (HEIGHT + CAPTION)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for k, panel in enumerate(panels):
        caption = f"({panel.name})"
        if panel.printed:
            caption += f" printed P(L = {panel.length}) = {panel.printed}: {panel.verdict}"
        lines += [
            f'<g transform="translate({k % columns * WIDTH} {k // columns * (HEIGHT + CAPTION)})">',
            panel.svg,
            f'<text x="{WIDTH // 2}" y="{HEIGHT + 12}" text-anchor="middle">{caption}</text></g>',
        ]
    return "\n".join([*lines, "</svg>\n"])


def write_table(path: Path, panels: list[Panel]) -> None:
    rows = ["panel,length,printed,measured,low,high,censored,likeliest_length,verdict"]
    for p in panels:
        shares = [p.measured["probability"], p.measured["low"], p.measured["high"], p.censored]
        numbers = ",".join(f"{share:.4f}" for share in shares)
        rows.append(f"{p.name},{p.length},{p.printed},{numbers},{p.likeliest or ''},{p.verdict}")
    path.write_text("\n".join(rows) + "\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hopcube", default=HERE.parents[1] / "build/release/bin/hopcube")
    parser.add_argument("--count", type=int, default=PAPER_RUNS, help="runs a panel")
    parser.add_argument("--max-steps", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=HERE / "results")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    printed = csv.DictReader((HERE / "printed.csv").read_text().splitlines())
    start = time.perf_counter()
    panels: list[Panel] = []
    print("panel  L  printed  measured  censored")
    for number, ensembles in figures().items():
        for ensemble in ensembles:
            p = run_panel(next(printed), ensemble, 100 * args.seed + len(panels), args)
            panels.append(p)
            shares = f"{p.measured['probability']:9.4f} {p.censored:9.4f}"
            print(f"{p.name:>5} {p.length:2} {p.printed:>8} {shares}  {p.verdict}", flush=True)
        (args.out / f"figure_{number:02}.svg").write_text(figure_svg(panels[-len(ensembles) :]))
    write_table(args.out / "probabilities.csv", panels)
    verdicts = [panel.verdict for panel in panels]
    print(", ".join(f"{verdict}: {verdicts.count(verdict)}" for verdict in sorted(set(verdicts))))
    print(f"{time.perf_counter() - start:.1f} s; the figures are in {args.out}")
    return int("DIFFERS" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
