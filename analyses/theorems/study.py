"""Runs every claim over its families and writes results.md and counterexamples/ beside this file.

usage: python3 analyses/theorems/study.py [--quick]

Exits with 1 if a verdict differs from the one in docs/theorems.md. --quick takes a hundredth of
the seeded networks, leaves out the largest exhaustive searches and writes nothing.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAM = os.environ.get("HOPCUBE", str(ROOT / "build/release/bin/hopcube"))
FORMS = ("published", "corrected")
TURNING = ("skew-hermitian", "braided-hermitian", "braided-skew-hermitian")
REAL = "--states real"
THRESHOLDS = "--random-thresholds --threshold-bound"

Claim = dict[str, Any]


def searches(quick: bool) -> list[tuple[str, str]]:
    """The options of each search, with the label that its claims get in the table, if any."""

    def seeded(options: str, count: int) -> str:
        return f"{options} --count {count // 100 if quick else count}"

    found = []
    for family in TURNING:
        found += [
            f"{family} -n 1..2 --integers -5..5 --all",
            seeded(f"{family} -n 4..7", 20_000),
            seeded(f"{family} -n 1..6 --digits 17", 2_000),
        ]
        if not quick:
            found.append(f"{family} -n 3 --integers -2..2 --all")
    found += [
        "hermitian -n 1..2 --integers -1..1 --all --claim all",
        f"hermitian {REAL} -n 1..2 --integers -1..1 {THRESHOLDS} 1 --all --claim all",
        seeded("hermitian -n 1..6 --digits 17", 1_000),
        seeded("hermitian-toeplitz -n 1..6 --claim toeplitz-form", 3_000),
        seeded(f"hermitian-toeplitz {REAL} -n 1..8 --claim toeplitz-form", 3_000),
        seeded("arbitrary -n 1..5", 3_000),
        seeded(f"arbitrary {REAL} -n 1..8 --claim all", 3_000),
    ]
    for sign in ("nonnegative", "nonpositive"):
        found += [
            seeded(f"hermitian -n 1..6 --diagonal {sign} {THRESHOLDS} 3", 10_000),
            seeded(f"hermitian {REAL} -n 1..8 --diagonal {sign} {THRESHOLDS} 3", 10_000),
        ]
    for states, sizes in (("", "1..2"), (REAL, "1..3")):
        found += [
            f"patterns {states} -n {sizes} --all",
            seeded(f"patterns {states} -n 1..8", 3_000),
        ]

    anti = f"{THRESHOLDS} 3 --claim dummy-node --anti"
    polar = "polar -n 2..5 --digits 17 --phase antisymmetric --magnitude"
    labelled = [
        (seeded(f"hermitian -n 1..5 {anti}", 5_000), "dummy-node --anti"),
        (seeded(f"hermitian {REAL} -n 1..8 {anti}", 5_000), "dummy-node --anti"),
        (seeded(f"{polar} symmetric --claim hermitian-parallel", 3_000), "polar, G symmetric"),
        (
            seeded(f"{polar} antisymmetric --claim skew-hermitian-cycle", 3_000),
            "polar, G antisymmetric",
        ),
    ]
    for family, length in zip(TURNING, (4, 8, 8), strict=True):
        options = seeded(f"{family} -n 1..4 --random-thresholds --lengths {length}", 3_000)
        labelled.append((options, f"L = {length} with thresholds"))
    return [(options, "") for options in found] + labelled


def run(options: str, folder: Path) -> list[Claim]:
    command = [PROGRAM, "verify", "--json", "--nonzero", "--family", *options.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{options}: {done.stderr}")
    return json.loads(done.stdout)["claims"]


def verdict(runs: list[Claim], form: str) -> str:
    seen = {claim[form] for claim in runs}
    return "fails" if "fails" in seen else "holds" if "holds" in seen else "-"


def tally(runs: list[Claim], form: str) -> str:
    applicable, failures = (
        sum(c[f"as_{form}"][k] for c in runs) for k in ("applicable", "failures")
    )
    if failures:
        return f"**fails** in {failures:,} of {applicable:,}"
    return f"holds in {applicable:,}" if applicable else "-"


def smallest_counterexample(runs: list[Claim]) -> Claim | None:
    """One that also breaks the corrected form comes first, since no tie explains it."""

    def size(found: Claim) -> tuple[bool, int, int, int]:
        parts = [
            int(part) for part in re.findall(r"\d+", f"{found['weights']}{found['threshold']}")
        ]
        zero = all(cell == "0+0i" for row in found["weights"] for cell in row)
        return zero and not found["patterns"], found["neurons"], max(parts), sum(parts)

    for key in ("corrected_counterexample", "counterexample"):
        if found := [claim[key] for claim in runs if claim[key]]:
            return min(found, key=size)
    return None


def describe(found: Claim) -> str:
    def cells(row: list[str]) -> str:
        return ", ".join(cell.removesuffix("+0i") for cell in row)

    if found["patterns"]:
        return f"X = {' '.join(found['patterns'])}: {found['what']}"
    threshold = (
        "" if set(found["threshold"]) == {"0+0i"} else f", T = [{cells(found['threshold'])}]"
    )
    return f"M = [{'; '.join(map(cells, found['weights']))}]{threshold}: {found['what']}"


def write_results(by_label: dict[str, list[Claim]], scratch: Path) -> None:
    shutil.rmtree(HERE / "counterexamples", ignore_errors=True)
    (HERE / "counterexamples").mkdir()
    table, replays = [], []
    for label, runs in by_label.items():
        found = smallest_counterexample(runs)
        states = sum(claim["states_checked"] for claim in runs)
        cells = [f"`{label}`", *(tally(runs, form) for form in FORMS), f"{states:,}"]
        table.append(f"| {' | '.join(cells)} | {describe(found) if found else ''} |")
        if found:
            replays.append(found["replay"])
            for name in found["files"]:
                shutil.copy(scratch / name, HERE / name)
    lines = [
        "# The claims, searched",
        "",
        "Written by `python3 analyses/theorems/study.py`. Counts are of the networks (or sets of",
        "patterns) that meet a form's hypotheses. A search is evidence, not proof.",
        "",
        "| Claim | Published | Corrected | States | Smallest non-zero counterexample found |",
        "|---|---|---|---|---|",
        *table,
        "",
        "To replay the counterexamples, from this folder:",
        "",
        "```",
        *replays,
        "```",
        "",
        "The searches, each run as `hopcube verify --nonzero --family ...`:",
        "",
        "```",
        *(" ".join(options.split()) for options, _ in searches(quick=False)),
        "```",
    ]
    (HERE / "results.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def documented() -> dict[str, tuple[str, str]]:
    page = (ROOT / "docs/theorems.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([^`]+)` \|[^|]*\| (holds|fails|-) \| (holds|fails|-) \|$", page, re.M)
    return {label: (published, corrected) for label, published, corrected in rows}


def main() -> int:
    quick = sys.argv[1:] == ["--quick"]
    if sys.argv[1:] and not quick:
        sys.exit(__doc__)
    expected = documented()
    by_label: dict[str, list[Claim]] = defaultdict(list, {label: [] for label in expected})
    with tempfile.TemporaryDirectory() as scratch:
        for options, label in searches(quick):
            for claim in run(options, Path(scratch)):
                by_label[label or claim["id"]].append(claim)
        if not quick:
            write_results(by_label, Path(scratch))
    differences = 0
    for label, runs in by_label.items():
        found = tuple(verdict(runs, form) for form in FORMS)
        differences += found != expected.get(label)
        remark = (
            "" if found == expected.get(label) else f"  BUT DOCUMENTED AS {expected.get(label)}"
        )
        print(f"{label:26}{found[0]:7}{found[1]:7}{remark}")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
