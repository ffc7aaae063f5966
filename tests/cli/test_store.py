"""store, dummy-node and analyze --patterns."""

from fractions import Fraction

import numpy as np


def read_matrix(text):
    return np.array(
        [[complex(c.replace("i", "j")) for c in row.split(",")] for row in text.split()]
    )


def test_hebbian_weights_and_their_audit(hopcube):
    patterns = hopcube.examples / "patterns_8.csv"
    x = read_matrix(patterns.read_text())
    for sign, anti in ((1, []), (-1, ["--anti"])):
        weights = hopcube("store", patterns, *anti)
        assert (read_matrix(weights) == sign * (x.T @ x.conj() - 6 * np.eye(8))).all()
        result = hopcube.json("analyze", "-", "--patterns", patterns, *anti, input=weights)
        memory = result["memory"]
        assert [kind["attractors"] for kind in memory["kinds"]][:2] == [3, 9]
        assert [a["basin"] for a in memory["attractors"]] == [
            a["basin"] for a in result["attractors"]
        ]
        for pattern in memory["patterns"]:
            attractor = result["attractors"][pattern["attractor"] - 1]
            assert attractor["states"] == [pattern["state"]]
            assert sum(pattern["recalled"]) == attractor["basin"]
    assert "0 of 3 patterns stable" in hopcube(
        "analyze", "-", "--patterns", patterns, input=weights
    )


def test_the_projection_rule_holds_what_hebb_does_not(hopcube):
    rows = [[1, 1, 1, 1, 1], [1, 1, 1, 1, -1], [1, 1, 1, -1, 1], [1, -1, -1, 1, 1]]
    options = ["store", hopcube.file("p.csv", rows), "--states", "real"]
    assert "not held" in hopcube.run(*options).stderr
    done = hopcube.run(*options, "--rule", "projection")
    assert done.stderr == ""
    cells = [
        [Fraction(c.removesuffix("+0i")) for c in row.split(",")] for row in done.stdout.split()
    ]
    projector = np.array(cells)
    assert (projector @ np.array(rows).T == np.array(rows).T).all()
    assert projector.trace() == 4 and (projector == projector.T).all()


def test_as_many_patterns_as_neurons_leave_no_weights(hopcube):
    patterns = hopcube.file("p.csv", [[1, 1], [1, -1]])
    assert "a tie" in hopcube.run("store", patterns, "--states", "real").stderr
    result = hopcube.json("verify", "--patterns", patterns, "--states", "real", status=1)
    stable = result["claims"][0]
    assert (stable["published"], stable["corrected"]) == ("fails", "not_applicable")


def test_the_dummy_node(hopcube):
    options = [
        "dummy-node",
        hopcube.file("w.csv", "0\n"),
        "--threshold",
        hopcube.file("t.csv", "1+i\n"),
    ]
    assert read_matrix(hopcube(*options)).tolist() == [[0, -1], [-1, 3]]
    assert read_matrix(hopcube(*options, "--anti")).tolist() == [[0, -1], [-1, -3]]


def test_refusals(hopcube):
    patterns = hopcube.file("p.csv", [[1, 0, 1]])
    assert "--states" in hopcube.refusal("store", patterns)
    assert "--threshold-out" in hopcube.refusal("store", patterns, "--states", "binary")
    weights = hopcube.examples / "braided_hermitian_4.csv"
    assert "4 neurons, not 3" in hopcube.refusal("analyze", weights, "--patterns", patterns)
