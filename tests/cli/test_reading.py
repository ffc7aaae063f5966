"""From a file to an answer: published networks, and faults that similar tools have had."""

import csv
from pathlib import Path

import pytest

SPELLINGS = Path(__file__).resolve().parents[1] / "data/spellings"


def basins(result):
    return [attractor["basin"] for attractor in result["attractors"]]


@pytest.mark.parametrize(
    "name", ["li2004_budding_yeast", "davidich2008_fission_9", "huang2013_c_elegans"]
)
def test_gene_networks_give_their_attractors(hopcube, public_data, name):
    stem = public_data / "threshold-networks" / name
    files = (f"{stem}_W.csv", "--threshold", f"{stem}_T.csv", "--names", f"{stem}_names.txt")
    result = hopcube.json("analyze", *files, "--states", "binary", "--ties", "keep")
    rows = csv.DictReader(Path(f"{stem}_attractors.csv").read_text().splitlines())
    expected = [(int(r["basin"]), sorted(r["states_node1_first"].split())) for r in rows]
    found = [
        (a["basin"], sorted(state[1:-1].replace(" ", "") for state in a["states"]))
        for a in result["attractors"]
    ]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("point", [".", ""])
def test_rounding_does_not_decide_a_tie(hopcube, point):
    text = "0,.1,.2,-.3\n.1,0,0,0\n.2,0,0,0\n-.3,0,0,0\n".replace(".", point)
    assert basins(hopcube.json("analyze", "-", "--states", "real", input=text)) == [8, 5, 3]


def test_old_numpy_plus_minus(hopcube):
    assert hopcube("show", "-", "--csv", input="(1.0e+00+-2.0e+00j)") == "1-2i\n"


def test_a_cell_does_not_become_nan(hopcube):
    assert "row 1, column 2" in hopcube.refusal("analyze", "-", input="1,nan\n2,3\n")


@pytest.mark.parametrize(
    ("name", "structures"),
    [
        ("scipy_array_skew_symmetric.mtx", []),
        ("scipy_coordinate_symmetric.mtx", []),
        ("scipy_coordinate_hermitian.mtx", ["hermitian"]),
        ("scipy_coordinate_skew_hermitian_auto.mtx", ["skew-hermitian"]),
    ],
)
def test_a_stored_triangle_is_mirrored_by_its_own_symmetry(hopcube, name, structures):
    assert hopcube.json("show", SPELLINGS / name)["structure"] == structures


@pytest.mark.parametrize(
    "files",
    [
        ["numpy_c128_F.npy", "--threshold", "numpy_T_1d.npy"],
        ["numpy_savez.npz"],
        ["scipy_savemat.mat"],
    ],
)
def test_weights_are_neither_transposed_nor_conjugated(hopcube, files):
    words = [word if word.startswith("--") else SPELLINGS / word for word in files]
    assert basins(hopcube.json("analyze", *words)) == [158, 98]


def test_states_are_decoded_from_the_first_neuron(hopcube):
    zeros, threshold = hopcube.file("w.csv", [[0] * 3] * 3), hopcube.file("t.csv", "-1,-1,1")
    command = ("analyze", zeros, "--threshold", threshold, "--states", "real")
    assert [a["states"] for a in hopcube.json(*command)["attractors"]] == [["[1 1 -1]"]]
    assert "[1 1 -1]" in hopcube(*command)


def identity(n):
    return [[int(i == j) for j in range(n)] for i in range(n)]


def test_a_million_attractors_give_short_output(hopcube):
    text = hopcube("analyze", hopcube.file("w.csv", identity(10)))
    assert "1,048,576" in text and len(text) < 5000


def test_a_census_past_memory_is_refused_early_with_an_estimate(hopcube):
    message = hopcube.refusal("analyze", hopcube.file("w.csv", identity(24)))
    assert any(unit in message for unit in ("TiB", "TB", "days", "years"))


def test_imaginary_parts_are_refused_under_real_states(hopcube):
    message = hopcube.refusal("analyze", "-", "--states", "real", input="0,1\n1+i,0\n")
    assert "row 2, column 1" in message


def test_an_output_never_overwrites_an_input(hopcube):
    (hopcube.folder / "out").mkdir()
    weights = hopcube.file("out/attractors.csv", "0,1\n1,0\n")
    done = hopcube.run("analyze", weights, "--out", "out")
    assert done.returncode == 2 and "is an input" in done.stderr
    assert weights.read_text() == "0,1\n1,0\n"
