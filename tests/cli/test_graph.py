"""Reads every export back with the programs that users will give it to."""

import csv
import io
import json
import shutil
import subprocess
import time
from fractions import Fraction
from xml.etree import ElementTree

import networkx
import pytest

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ['<b>"x"&amp;\\N', "=1+1", "]]> -> é\\"]
NAMED = [[0, 1, -2], [-1, 0, 1], [2, -1, -1]]

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


@pytest.fixture
def braided(hopcube):
    return hopcube.examples / "braided_hermitian_4.csv"


@pytest.fixture
def named(hopcube):
    header = ",".join('"' + name.replace('"', '""') + '"' for name in NAMES)
    path = hopcube.file("named.csv", [[header], *NAMED])
    return [path, "--states", "real", "--mode", "async", "--labels", "header"]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def read_dot(text):
    command = ["dot", "-Tdot_json", "-Glayout=nop", "-Npos=0,0"]
    return json.loads(subprocess.run(command, input=text, capture_output=True, text=True).stdout)


def drawn(svg, kind):
    return [g for g in ElementTree.fromstring(svg).iter(SVG + "g") if g.get("class") == kind]


def test_csv_has_the_papers_basins_and_exact_energies(hopcube, braided):
    rows = rows_of(hopcube("graph", braided, "--format", "csv"))
    assert [int(row["source"]) for row in rows] == list(range(256))
    basins = [sum(row["attractor"] == str(k) for row in rows) for k in range(1, 6)]
    assert basins == [107, 65, 40, 30, 14]
    assert 256 - len({row["target"] for row in rows}) == 131
    assert all(row["next_state"] == rows[int(row["target"])]["state"] for row in rows)

    weights = hopcube.file("w.csv", "0,0.1,0\n0.2,0,1/3\n0,0,0\n")
    for row in rows_of(hopcube("graph", weights, "--states", "real", "--format", "csv")):
        a, b, c = map(int, row["state"].strip("[]").split())
        assert Fraction(row["energy"]) == -(Fraction("0.3") * a * b + Fraction(b * c, 3))


@pytest.mark.parametrize("mode", ["parallel", "serial", "async"])
@pytest.mark.parametrize("view", [[], ["--condense"], ["--basin", 1, "--depth", 1]])
@needs_graphviz
def test_the_three_formats_hold_the_same_graph(hopcube, braided, mode, view):
    def export(name):
        return hopcube("graph", braided, "--mode", mode, *view, "--format", name)

    rows = rows_of(export("csv"))
    keys = ["state", "attractor", "depth", "energy"]
    nodes = {row["source"]: [row[key] for key in keys] for row in rows}
    edges = {(row["source"], row["target"], row.get("neuron", "")) for row in rows if row["target"]}
    assert view or len(nodes) == 256

    graph = networkx.parse_graphml(export("graphml"))
    spelled = {
        name: [str(data.get(key, "")).removesuffix(".0") for key in keys]
        for name, data in graph.nodes(data=True)
    }
    assert spelled == nodes
    assert set(graph.edges(data="neuron", default="")) == edges

    dot = read_dot(export("dot"))
    assert {n["name"]: [n.get(key, "") for key in keys] for n in dot["objects"]} == nodes
    name = {n["_gvid"]: n["name"] for n in dot["objects"]}
    assert {(name[e["tail"]], name[e["head"]], e.get("neuron", "")) for e in dot["edges"]} == edges


def test_views(hopcube, braided):
    def count(*options):
        return len(rows_of(hopcube("graph", braided, "--format", "csv", *options)))

    assert count("--attractors") == 40
    assert count("--attractors", "--basin", 2) == 8
    assert count("--basin", 2) == 65
    assert count("--depth", 1) == 120
    assert count("--from", "[1+i -1+i 1+i 1+i]") == 8
    assert "5 attractors" in hopcube.refusal("graph", braided, "--basin", 6)


def test_one_trajectory_needs_no_census(hopcube):
    weights = hopcube.file("w.csv", hopcube("generate", "hermitian", "-n", 28))
    rows = rows_of(hopcube("graph", weights, "--from", " ".join(["1+i"] * 28), "--format", "csv"))
    assert {row["target"] for row in rows} <= {row["source"] for row in rows}
    assert sum(row["depth"] == "0" for row in rows) in (1, 2)


def test_a_large_export_needs_an_option(hopcube, braided):
    weights = hopcube.file("w.csv", hopcube("generate", "hermitian", "-n", 16))
    assert "--max-size" in hopcube.refusal("graph", weights, "-o", "graph.csv")
    assert "about" in hopcube.refusal("graph", braided, "--max-size", "8K", "-o", "graph.csv")
    assert [path.name for path in hopcube.folder.iterdir()] == ["w.csv"]


@needs_graphviz
def test_names_stay_text(hopcube, named):
    graph = networkx.parse_graphml(hopcube("graph", *named, "--format", "graphml"))
    assert {neuron for *_, neuron in graph.edges(data="neuron")} == set(NAMES)
    cells = {row["neuron"] for row in rows_of(hopcube("graph", *named, "--format", "csv"))}
    assert cells - {""} == {NAMES[0], "'=1+1", NAMES[2]}
    edges = drawn(hopcube("graph", *named, "--format", "svg"), "edge")
    assert {text.text for edge in edges for text in edge.iter(SVG + "text")} == set(NAMES)


@needs_graphviz
def test_a_small_graph_is_drawn_whole(hopcube, braided):
    done = hopcube.run("graph", braided, "-o", "graph.svg")
    assert (done.returncode, done.stderr) == (0, "")
    svg = (hopcube.folder / "graph.svg").read_text()
    assert len(drawn(svg, "node")) == len(drawn(svg, "edge")) == 256


@pytest.mark.parametrize("diagonal", [0, 1])
@pytest.mark.parametrize("mode", ["parallel", "async"])
@needs_graphviz
def test_a_large_graph_is_drawn_condensed_and_says_so(hopcube, diagonal, mode):
    weights = hopcube.file("w.csv", [[diagonal * (i == j) for j in range(6)] for i in range(6)])
    start = time.monotonic()
    done = hopcube.run("graph", weights, "--mode", mode, "--format", "svg")
    assert time.monotonic() - start < 20
    assert done.returncode == 0
    assert "condensed view of 4,096 states" in done.stderr
    assert "condensed view" in done.stdout
    assert 0 < len(drawn(done.stdout, "node")) <= 1500
    if (diagonal, mode) == (0, "parallel"):
        assert "4,095 states" in done.stdout


def test_without_graphviz_dot_still_works(hopcube, braided):
    bare = {"PATH": str(hopcube.folder)}
    assert "apt install graphviz" in hopcube.refusal("graph", braided, "--format", "svg", env=bare)
    assert hopcube("graph", braided, env=bare).startswith("digraph")
    hopcube.file("dot", "#!/bin/sh\necho no layout >&2\nexit 1\n").chmod(0o755)
    assert "no layout" in hopcube.refusal("graph", braided, "--format", "svg", env=bare)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.pdf", b"%PDF"), ("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.gv", b"digraph")],
)
def test_the_extension_chooses_the_format(hopcube, name, start):
    hopcube("graph", hopcube.examples / "braided_hermitian_4.csv", "--basin", 5, "-o", name)
    assert (hopcube.folder / name).read_bytes().startswith(start)


def test_an_unknown_extension_is_refused(hopcube):
    command = ["graph", hopcube.examples / "braided_hermitian_4.csv", "-o", "a.jpg"]
    assert "not 'jpg'" in hopcube.refusal(*command)
    hopcube(*command, "--format", "dot")
