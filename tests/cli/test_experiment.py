import csv
import subprocess
import sys
from xml.etree import ElementTree

import pytest


def test_censored_runs_stay_in_the_denominator(hopcube):
    options = ("experiment", "arbitrary", "-n", "3..20", "--count", 300, "--max-steps", 40)
    result = hopcube.json(*options, "--threads", 1, "--out", "tables")
    assert result == hopcube.json(*options, "--threads", 3)
    assert 0 < result["censored"] == 300 - sum(row["runs"] for row in result["cycle_lengths"])
    for row in result["cycle_lengths"]:
        assert row["low"] < row["probability"] == pytest.approx(row["runs"] / 300)
    table = hopcube(*options, "--format", "csv")
    assert table == (hopcube.folder / "tables/cycle_lengths.csv").read_text()
    assert table.splitlines()[-1].startswith(f"censored,{result['censored']},")


def test_the_printed_commands_repeat_a_run(hopcube):
    options = ("experiment", "polar", "--random-thresholds", "--threshold-bound", 1, "-n", "4..9")
    options += ("--count", 50, "--seed", 4, "--anti", "--mode", "serial", "--order", "random-once")
    longest = hopcube.json(*options)["cycle_lengths"][-1]
    lines = hopcube(*options).replace("--trial K", f"--trial {longest['first_trial']}").splitlines()
    hopcube(*lines[-2].split()[1:])
    assert hopcube.json(*lines[-1].split()[1:])["length"] == longest["length"] > 2


def test_an_exhaustive_experiment_agrees_with_analyze(hopcube):
    options = ("arbitrary", "-n", "2..4", "--seed", 2)
    result = hopcube.json("experiment", *options, "--count", 5, "--exhaustive", "--out", "tables")
    per_start, per_attractor = {}, {}
    for row in result["networks"]:
        hopcube("generate", *options, "--trial", row["trial"], "-o", "m.csv")
        census = hopcube.json("analyze", "m.csv")
        assert row["attractors"] == census["attractor_count"]
        total = sum(d * states for d, states in enumerate(census["transient_histogram"]))
        assert row["mean_transient"] == pytest.approx(total / census["state_count"])
        for cycles in census["cycle_lengths"]:
            length, share = cycles["length"], cycles["basin"] / census["state_count"] / 5
            per_start[length] = per_start.get(length, 0) + share
            per_attractor[length] = per_attractor.get(length, 0) + cycles["attractors"]
    found = {row["length"]: row["probability"] for row in result["cycle_lengths"]}
    assert found == pytest.approx(per_start)
    assert {r["length"]: r["attractors"] for r in result["attractor_lengths"]} == per_attractor
    ElementTree.parse(hopcube.folder / "tables/experiment.svg")
    assert "-n 2..8" in hopcube.refusal("experiment", "hermitian", "--exhaustive")


def test_a_reduced_study_agrees_with_the_paper(hopcube):
    script = hopcube.examples.parent / "analyses/figures/study.py"
    command = [sys.executable, script, "--hopcube", hopcube.path, "--out", hopcube.folder]
    command += ["--count", "20" if hopcube.sanitized else "400", "--max-steps", "400"]
    done = subprocess.run(command, capture_output=True, text=True)
    rows = list(csv.DictReader((hopcube.folder / "probabilities.csv").read_text().splitlines()))
    assert [row["measured"] for row in rows if row["panel"] in ("1a", "2a", "2c")] == ["1.0000"] * 3
    assert len([ElementTree.parse(path) for path in hopcube.folder.glob("figure_*.svg")]) == 10
    if not hopcube.sanitized:  # 20 runs cannot judge a probability
        assert done.returncode == 0, done.stdout
        assert sum(row["verdict"] == "agrees" for row in rows) == 59
