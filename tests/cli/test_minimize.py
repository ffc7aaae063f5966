"""hopcube minimize: known answers, file formats, limits and stopping."""

import csv
import itertools
import json
import os
import random
import signal
import subprocess
import time

import numpy as np
import pytest

REAL = ("--states", "real")
TRIANGLE = "0,1,1\n1,0,1\n1,1,0\n"


def spins(state):
    return np.array([complex(word.replace("i", "j")) for word in state.strip("[]").split()])


def hard_form(hopcube):
    rng = random.Random(1)
    return hopcube.file("hard.csv", [[rng.randint(-9, 9) for _ in range(150)] for _ in range(150)])


@pytest.mark.parametrize(
    ("text", "value", "count"),
    [
        ("0,.6,.4,-.1\n.6,0,-.2,.2\n.4,-.2,0,-.3\n-.1,.2,-.3,0\n", "-2.4", 4),
        ("0,1e19,1\n1e19,0,0\n1,0,0\n", "-20000000000000000002", 2),
        ("1/3,1\n0,0\n", "-2/3", 2),
    ],
)
def test_rounding_hides_nothing(hopcube, text, value, count):
    result = hopcube.json("minimize", hopcube.file("m.csv", text), *REAL)
    assert (result["value"], result["count"], len(result["states"])) == (value, count, count)


@pytest.mark.parametrize(
    ("name", "options", "value"),
    [
        ("hadamard_bipartite_8", ["--maximize"], "40"),
        ("hadamard_bipartite_12", ["--maximize"], "72"),
        ("sylvester_4", ["--maximize"], "8"),
        ("sylvester_4", [], "-8"),
    ],
)
def test_hadamard_matrices(hopcube, name, options, value):
    path = hopcube.examples / f"{name}.csv"
    assert hopcube.json("minimize", path, *REAL, *options)["value"] == value


def test_published_biq_mac_optima(hopcube, public_data):
    folder = public_data / "biqmac"
    rows = list(csv.DictReader((folder / "optima.csv").read_text().splitlines()))
    assert rows
    for row in rows:
        result = hopcube.json("minimize", folder / row["file"], "--input-format", row["kind"])
        assert (result["value"], result["proved"]) == (row["published_optimum"], True)


def test_max_cut_and_qubo_give_their_own_objectives(hopcube):
    path = hopcube.file("p.txt", "3 4\n1 1 -5\n1 2 -1.5\n2 3 2\n3 3 -1\n")
    cut = hopcube.json("minimize", path, "--input-format", "maxcut")
    assert (cut["value"], cut["states"]) == ("2", ["[1 1 -1]", "[-1 -1 1]"])
    qubo = hopcube.json("minimize", path, "--input-format", "qubo")
    assert (qubo["value"], qubo["states"]) == ("-8", ["[1 1 0]"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("2 2\n1 2 1\n", "promises 2 lines of weights but has 1"),
        ("2 1\n1 3 1\n", "line 2: node 3"),
        ("2 1\n1 2 nan\n", "line 2"),
        ("2 1\n1 2\n", "line 2: expected 'i j w'"),
        ("1000000000 1\n1 2 1\n", "limit of 512"),
    ],
)
def test_bad_biq_mac_files(hopcube, text, words):
    assert words in hopcube.refusal("minimize", hopcube.file("p", text), "--input-format", "qubo")


def test_toeplitz_row_with_a_threshold(hopcube):
    matrix = np.array([[1, 2 + 1j, -3j], [2 - 1j, 1, 2 + 1j], [3j, 2 - 1j, 1]])
    threshold = np.array([1, 2j, -1])

    def form(x):
        return (x.conj() @ matrix @ x - 2 * x.conj() @ threshold).real

    corners = itertools.product([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j], repeat=3)
    least = min(form(np.array(x)) for x in corners)
    row, extra = hopcube.file("r.csv", "1,2+1i,-3i\n"), hopcube.file("t.csv", "1,2i,-1\n")
    result = hopcube.json("minimize", row, "--input-format", "toeplitz", "--threshold", extra)
    assert float(result["value"]) == least == form(spins(result["states"][0]))
    assert not result["reduced_to_hermitian"]


def test_says_when_the_matrix_is_not_hermitian(hopcube):
    assert "Hermitian part" in hopcube("minimize", hopcube.file("m.csv", "0,1\n3,0\n"))
    assert "Hermitian part" not in hopcube("minimize", hopcube.file("m.csv", "0,2\n2,0\n"))


def test_corner_positivity(hopcube):
    # Indefinite, and yet nowhere negative on the hypercube.
    result = hopcube.json("minimize", hopcube.file("m.csv", "3,1\n1,-1\n"), *REAL)
    assert (result["corner_positive"], result["witness"]) == (True, None)
    result = hopcube.json("minimize", hopcube.file("m.csv", "2,1\n1,-1\n"), *REAL)
    assert (result["corner_positive"], result["witness"]) == (False, "[1 -1]")


def test_local_minima_that_are_anti_stable_only_up_to_ties(hopcube):
    path = hopcube.file("m.csv", TRIANGLE)
    result = hopcube.json("minimize", path, *REAL, "--local")
    assert (result["local_count"], result["anti_stable_count"]) == (6, 3)
    strict = [entry["state"] for entry in result["local"] if entry["anti_stable"]]
    assert strict == hopcube.json("minimize", path, *REAL, "--anti-stable")["states"]
    assert "[1 1 -1]  anti-stable only up to ties" in hopcube("minimize", path, *REAL, "--local")
    assert hopcube.json("minimize", path, *REAL, "--stable")["states"] == ["[-1 -1 -1]", "[1 1 1]"]


def test_levels_and_spectrum(hopcube):
    path = hopcube.file("m.csv", TRIANGLE)
    assert hopcube("minimize", path, *REAL, "--spectrum") == "value,count\n-2,6\n6,2\n"
    levels = hopcube.json("minimize", path, *REAL, "--levels", 5)["levels"]
    assert [(level["value"], level["count"]) for level in levels] == [("-2", 6), ("6", 2)]


def test_a_cut_off_list_says_so(hopcube):
    path = hopcube.file("zero.csv", [[0] * 60] * 60)
    assert "32 of 1,152,921,504,606,846,976 states listed" in hopcube("minimize", path, *REAL)
    result = hopcube.json("minimize", path, *REAL, "--top", 5)
    assert (result["count"], len(result["states"]), result["truncated"]) == (2**60, 5, True)
    path = hopcube.file("ones.csv", [[1] * 40] * 40)
    result = hopcube.json("minimize", path, *REAL, "--max-count", 100)
    assert (result["value"], result["count"], result["count_at_least"]) == ("0", None, 100)


def test_time_limit(hopcube):
    output = hopcube("minimize", hard_form(hopcube), *REAL, "--time-limit", 0.1, status=3)
    assert "UNPROVED" in output
    assert "(proved)" not in output


def test_interrupt(hopcube):
    command = [hopcube.path, "minimize", hard_form(hopcube), *REAL, "--json", "--threads=2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        # The search is under way once it has a second thread.
        while process.poll() is None and len(os.listdir(f"/proc/{process.pid}/task")) < 2:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, result["proved"], len(result["states"])) == (3, False, 1)


@pytest.mark.parametrize(
    "options",
    [
        ["--spectrum", "--local"],
        ["--stable", "--anti-stable"],
        ["--ties", "keep"],
        ["--time-limit", "0"],
        ["--levels", "0"],
    ],
)
def test_options_that_make_no_sense(hopcube, options):
    assert options[0] in hopcube.refusal("minimize", hopcube.file("m.csv", TRIANGLE), *options)


def test_an_edge_list_without_its_format_is_named(hopcube):
    path = hopcube.file("ring.mc", "3 3\n1 2 1\n2 3 1\n3 1 1\n")
    assert "add --input-format maxcut" in hopcube.refusal("minimize", path)
