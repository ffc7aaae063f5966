import csv
import io

import networkx
import pytest


def async_graph(hopcube, *network):
    text = hopcube("graph", *network, "--mode", "async", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    state = {row["source"]: row["state"] for row in rows}
    graph = networkx.DiGraph((row["state"], state[row["target"]]) for row in rows if row["target"])
    graph.add_nodes_from(state.values())
    return graph


def check_against_networkx(hopcube, *network):
    graph = async_graph(hopcube, *network)
    ends = list(networkx.attracting_components(graph))
    weak = [networkx.ancestors(graph, min(states)) | states for states in ends]
    expected = {
        frozenset(states): (len(basin), len(basin.difference(*(b for b in weak if b is not basin))))
        for states, basin in zip(ends, weak, strict=True)
    }
    found = hopcube.json("analyze", *network, "--mode", "async")["attractors"]
    assert all(a["size"] == len(a["states"]) for a in found)
    assert {frozenset(a["states"]): (a["weak_basin"], a["strong_basin"]) for a in found} == expected
    return found


@pytest.mark.parametrize("family", ["hermitian", "arbitrary", "skew-hermitian"])
def test_attractors_and_basins_match_networkx(hopcube, family):
    check_against_networkx(hopcube, hopcube.file("w.csv", hopcube("generate", family, "-n", 4)))


def test_budding_yeast_keeps_its_seven_fixed_points(hopcube, public_data):
    stem = public_data / "threshold-networks/li2004_budding_yeast"
    rule = ["--states", "binary", "--ties", "keep"]
    found = check_against_networkx(hopcube, f"{stem}_W.csv", "--threshold", f"{stem}_T.csv", *rule)
    assert [a["size"] for a in found] == [1] * 7


def test_probabilities_worked_by_hand(hopcube):
    # Each neuron copies the other, so a mixed state goes either way with an even chance. The third
    # always turns on.
    weights = hopcube.file("w.csv", [[0, 1, 0], [1, 0, 0], [1, 1, 0]])
    thresholds = hopcube.file("t.csv", "0.5,0.5,-1\n")
    options = [weights, "--threshold", thresholds, "--states", "binary", "--mode", "async"]
    census = hopcube.json("analyze", *options, "--probabilities")
    assert [a["states"] for a in census["attractors"]] == [["[0 0 1]"], ["[1 1 1]"]]
    assert [(a["weak_basin"], a["strong_basin"]) for a in census["attractors"]] == [(6, 2), (6, 2)]
    assert 0 < census["probability_error"] <= 1e-9
    assert all(abs(a["probability"] - 0.5) <= 1e-9 for a in census["attractors"])
    assert "0.500000" in hopcube("analyze", *options, "--probabilities")
    assert hopcube.json("analyze", *options)["attractors"][0]["probability"] is None


def test_what_is_left_out_is_said(hopcube):
    weights = hopcube.file("w.csv", [[-1, 0], [0, 1]])
    text = hopcube("analyze", weights, "--mode", "async", "--top", 1)
    assert "[* -1-i]" in text
    assert "7 more attractors" in text
    done = hopcube.run("analyze", weights, "--mode", "async", "--json", "--max-states", 1)
    assert "--max-states" in done.stderr
    assert '"states_left_out": 1' in done.stdout
    bare = hopcube.json("analyze", weights, "--mode", "async", "--no-basins")
    assert (bare["attractor_count"], bare["attractors"][0]["weak_basin"]) == (8, None)


def test_options_of_the_other_modes_are_refused(hopcube):
    weights = hopcube.file("w.csv", [[1]])
    assert "--mode async" in hopcube.refusal("analyze", weights, "--probabilities")
    assert "serial" in hopcube.refusal("analyze", weights, "--mode", "async", "--order", 1)
    assert "serial" in hopcube.refusal("analyze", weights, "--mode", "async", "--garden-of-eden")
