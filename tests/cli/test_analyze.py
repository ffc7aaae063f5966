"""hopcube analyze in parallel and serial mode, against known answers."""

import csv
import os
import pty
import resource
import subprocess

import numpy as np
import pytest


def basins(census):
    return [attractor["basin"] for attractor in census["attractors"]]


@pytest.mark.parametrize("name", ["braided_hermitian_4.csv", "braided_skew_4.csv"])
def test_the_first_papers_example(hopcube, name):
    census = hopcube.json("analyze", hopcube.examples / name)
    assert (census["neurons"], census["state_count"], census["garden_of_eden"]) == (4, 256, 131)
    assert basins(census) == [107, 65, 40, 30, 14]
    assert census["cycle_lengths"] == [{"length": 8, "attractors": 5, "basin": 256}]
    assert census["transient_histogram"] == [40, 80, 73, 31, 19, 7, 4, 2]
    assert [a["longest_transient"] for a in census["attractors"]] == [7, 4, 3, 2, 1]
    assert [a["tied"] for a in census["attractors"]] == [True, False, False, False, False]
    shares = np.array(basins(census)) / 256
    assert census["basin_entropy"] == pytest.approx(-(shares * np.log2(shares)).sum())


def test_a_cycle_is_listed_in_the_order_visited(hopcube):
    path = hopcube.examples / "braided_hermitian_4.csv"
    weights = np.loadtxt(path.read_text().replace("i", "j").splitlines(), complex, delimiter=",")
    for attractor in hopcube.json("analyze", path)["attractors"]:
        words = [text.strip("[]").replace("i", "1j").split() for text in attractor["states"]]
        states = np.array(words).astype(complex)
        fields = states @ weights.T
        following = np.where(fields.real < 0, -1, 1) + 1j * np.where(fields.imag < 0, -1, 1)
        assert (following == np.roll(states, -1, axis=0)).all()
        assert float(attractor["energy"]) == -(states.conj() * fields).sum(axis=1).real.max()


def test_blocks_can_cycle_where_single_neurons_cannot(hopcube):
    args = ["analyze", hopcube.examples / "block_sequential_4.csv", "--states", "real"]
    blocks = hopcube.json(*args, "--mode", "serial", "--order", "1+2,3+4")
    assert [(a["length"], a["basin"]) for a in blocks["attractors"]] == [(4, 12)] + 4 * [(1, 1)]
    singles = hopcube.json(*args, "--mode", "serial")
    assert [row["length"] for row in singles["cycle_lengths"]] == [1]


def test_rounding_does_not_decide_a_tie(hopcube):
    path = hopcube.file("w.csv", "0,.1,.2,-.3\n.1,0,0,0\n.2,0,0,0\n-.3,0,0,0\n")
    assert basins(hopcube.json("analyze", path, "--states", "real")) == [8, 5, 3]


@pytest.mark.parametrize(
    ("options", "states"),
    [
        ([], ["[1+i]"]),
        (["--ties", "minus"], ["[-1-i]"]),
        (["--anti"], ["[-1-i]"]),
        (["--anti", "--ties", "minus"], ["[1+i]"]),
        (["--anti", "--ties", "keep"], ["[-1-i]", "[1-i]", "[-1+i]", "[1+i]"]),
        (["--states", "binary", "--ties", "minus"], ["[0]"]),
    ],
)
def test_tie_rules(hopcube, options, states):
    census = hopcube.json("analyze", hopcube.file("w.csv", "0\n"), *options)
    assert [a["states"] for a in census["attractors"]] == [[state] for state in states]


def test_a_million_attractors_fit_one_screen(hopcube):
    text = hopcube("analyze", hopcube.file("w.csv", np.eye(10, dtype=int)))
    assert len(text.splitlines()) <= 24
    assert "Attractors  1,048,576" in text
    assert "1,048,568 more attractors" in text


def test_tables_agree_with_json(hopcube):
    path = hopcube.file("w.csv", hopcube("generate", "hermitian", "-n", 7, "--seed", 3))
    census = hopcube.json("analyze", path)
    hopcube("analyze", path, "--out", "deep/folder")

    def table(name):
        with open(hopcube.folder / "deep/folder" / name, newline="") as file:
            return list(csv.DictReader(file))

    assert census["attractor_count"] > 8
    assert [(int(r["basin"]), r["energy"]) for r in table("attractors.csv")] == [
        (a["basin"], a["energy"]) for a in census["attractors"]
    ]
    assert [r["state"] for r in table("cycles.csv")] == [
        state for a in census["attractors"] for state in a["states"]
    ]
    assert [int(r["states"]) for r in table("transients.csv")] == census["transient_histogram"]
    assert int(table("summary.csv")[0]["garden_of_eden"]) == census["garden_of_eden"]
    assert hopcube.json("analyze", path, "--top", 3) == {
        **census,
        "attractors": census["attractors"][:3],
    }


def test_threads_change_no_byte(hopcube):
    path = hopcube.file("w.csv", hopcube("generate", "arbitrary", "-n", 10, "--integers=-2..2"))
    assert len({hopcube("analyze", path, "--json", "--threads", k) for k in (1, 2, 7)}) == 1


def test_refusals_name_the_cause(hopcube):
    small = hopcube.examples / "braided_hermitian_4.csv"
    assert "2^48 states" in hopcube.refusal("analyze", hopcube.file("w.csv", np.eye(24, dtype=int)))
    assert "needs about" in hopcube.refusal("analyze", small, "--memory", "1M")
    assert "--mode serial" in hopcube.refusal("analyze", small, "--order", "1,2,3,4")
    assert "--threads" in hopcube.refusal("analyze", small, "--threads", "-1")
    assert "cannot write" in hopcube.refusal("analyze", small, "--out", "w.csv/below")


def test_peak_memory_stays_under_the_cap(hopcube):
    if hopcube.sanitized:
        pytest.skip("sanitizers take memory of their own")
    path = hopcube.file("w.csv", hopcube("generate", "hermitian", "-n", 13, "--integers=-9..9"))
    command = ["/usr/bin/time", "-f", "%M", hopcube.path, "analyze", path, "--memory", "48M"]
    capped = subprocess.run(command, capture_output=True, text=True, check=True)
    assert int(capped.stderr) < 48 * 1024
    assert capped.stdout == hopcube("analyze", path)


def test_a_terminal_sees_progress(hopcube):
    path = hopcube.file("w.csv", hopcube("generate", "hermitian", "-n", 18))
    ours, theirs = pty.openpty()

    def give_up_in_the_end():
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [hopcube.path, "analyze", path, "--threads", "1", "--memory", "256M"]
    with subprocess.Popen(command, stderr=theirs, preexec_fn=give_up_in_the_end) as process:
        os.close(theirs)
        shown = os.read(ours, 200).decode()
        process.kill()
    os.close(ours)
    assert "%" in shown
    assert "left" in shown
