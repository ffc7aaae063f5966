"""Each function gives what its subcommand gives: the same results, files and refusals."""

import json
from pathlib import Path

import hopcube
import numpy as np
import pytest
from hopcube import _commands

PATTERNS = "examples/patterns_8.csv"
# In a function's arguments, "w" stands for the weights as an array.
SAME = [
    ("analyze w.npy", "w", {}),
    ("analyze w.npy --mode serial --order 1+4,3,2", "w", dict(mode="serial", order=[[1, 4], 3, 2])),
    ("analyze w.npy --ties keep --anti --top 2", "w", dict(ties="keep", anti=True, top=2)),
    ("analyze w.npy --mode async --probabilities", "w", dict(mode="async", probabilities=True)),
    ("trace w.npy --from 1+i,1-i,-1+i,1+i", "w", dict(start=[1 + 1j, 1 - 1j, -1 + 1j, 1 + 1j])),
    ("trace w.npy --mode async --seed 3", "w", dict(mode="async", seed=3)),
    ("verify w.npy --project hermitian", "w", dict(project="hermitian")),
    ("verify w.npy --lengths 1,4..8", "w", dict(lengths=[1, range(4, 9)])),
    (f"verify --patterns {PATTERNS}", None, dict(patterns=Path(PATTERNS))),
    (
        "verify --family hermitian -n 1..2 --count 50 --out found",
        None,
        dict(family="hermitian", n=(1, 2), count=50, out="found"),
    ),
    ("minimize w.npy --levels 3 --local", "w", dict(levels=3, local=True)),
    ("minimize w.npy --anti-stable", "w", dict(anti_stable=True)),
    ("minimize w.npy --spectrum", "w", dict(spectrum=True)),
    ("experiment hermitian -n 3..9 --count 40", "hermitian", dict(n=range(3, 10), count=40)),
    ("experiment polar -n 3 --count 5 --exhaustive", "polar", dict(n=3, count=5, exhaustive=True)),
    ("show w.npy", "w", {}),
    (f"show {PATTERNS} --as patterns", PATTERNS, dict(kind="patterns")),
]
REFUSED = [
    ("analyze missing.csv", "missing.csv", {}),
    ("analyze w.npy --states real", "w", dict(states="real")),
    ("analyze w.npy --mode fast", "w", dict(mode="fast")),
    ("analyze w.npy --threads -1", "w", dict(threads=-1)),
    ("analyze w.npy --top 1.5", "w", dict(top=1.5)),
    ("analyze w.npy --memory 1", "w", dict(memory=1)),
    ("analyze w.npy --probabilities", "w", dict(probabilities=True)),
    ("analyze w.npy --mode serial --order 0,1,2,3", "w", dict(mode="serial", order=range(4))),
    ("trace w.npy --from 1,1,1,1", "w", dict(start=[1, 1, 1, 1])),
    ("verify", None, {}),
    ("minimize w.npy --spectrum --local", "w", dict(spectrum=True, local=True)),
    ("generate hermitian", "hermitian", {}),
    ("experiment hermitean", "hermitean", {}),
]


def call(line, subject, keywords, weights):
    function = getattr(hopcube, line.split()[0].replace("show", "load"))
    return function(weights if subject == "w" else subject, **keywords)


def check_fields(record):
    """Reads every declared field, all the way down, and misses no key of the JSON."""
    fields = hopcube._record._fields(type(record))
    if not isinstance(record, hopcube.Analysis | hopcube.AsyncAnalysis | hopcube.Network):
        assert set(record._values) <= set(fields), type(record)
    for name in fields:
        value = getattr(record, name)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, hopcube._record.Record):
                check_fields(item)


@pytest.mark.parametrize(("line", "subject", "keywords"), SAME, ids=[case[0] for case in SAME])
def test_results_are_the_command_lines(line, subject, keywords, weights, program):
    result = call(line, subject, keywords, weights)
    assert result.to_json() == program(line + " --json").stdout
    assert str(result) + "\n" == program(line).stdout
    assert len(repr(result)) < 120
    check_fields(result)


@pytest.mark.parametrize(("line", "subject", "keywords"), REFUSED, ids=[c[0] for c in REFUSED])
def test_refusals_are_the_command_lines(line, subject, keywords, weights, program):
    with pytest.raises(hopcube.Refusal) as refusal:
        call(line, subject, keywords, weights)
    assert program(line).stderr == f"hopcube: {refusal.value}\n"


@pytest.mark.parametrize("keywords", [dict(thread=2), dict(anti="no"), dict(top=True)])
def test_a_wrong_keyword_is_a_type_error(keywords, weights):
    with pytest.raises(TypeError):
        hopcube.analyze(weights, **keywords)


def test_every_option_is_a_keyword():
    terminal_only = {"--json", "--csv", "--list", "--format", "--shard", "--progress"}
    for command in vars(_commands).values():
        if isinstance(command, _commands.Subcommand):
            options = set(command.help) - {command.argument}
            assert set(command.options.values()) ^ options <= terminal_only, command.name
    assert "ties: sign(0) is +1" in hopcube.analyze.__doc__


def test_built_networks_are_the_command_lines(program):
    for network, line in [
        (hopcube.generate("toeplitz", n=5, seed=2), "generate toeplitz -n 5 --seed 2"),
        (hopcube.store(PATTERNS, rule="projection"), f"store {PATTERNS} --rule projection"),
    ]:
        assert network.exact_weights == [row.split(",") for row in program(line).stdout.split()]


def test_a_network_carries_its_threshold_and_alphabet(program):
    options = "-n 6 --states binary --integers -3..3 --random-thresholds"
    program(f"generate arbitrary {options} -o m.csv --threshold-out t.csv")
    network = hopcube.generate(
        "arbitrary", n=6, states="binary", integers=(-3, 3), random_thresholds=True
    )
    files = "m.csv --threshold t.csv --states binary"
    assert hopcube.analyze(network).to_json() == program(f"analyze {files} --json").stdout
    extended = program(f"dummy-node {files}").stdout
    assert hopcube.dummy_node(network).exact_weights == [r.split(",") for r in extended.split()]


def test_stored_binary_patterns_are_audited():
    patterns = np.array([[1, 0, 1, 0, 1, 0], [1, 1, 1, 0, 0, 0]], dtype=bool)
    network = hopcube.store(patterns, states="binary", rule="projection")
    audit = hopcube.analyze(network, patterns=patterns).memory
    check_fields(audit)
    assert [pattern.stable for pattern in audit.patterns] == [True, True]
    assert np.array_equal([pattern.state for pattern in audit.patterns], patterns)


def test_files_are_written_only_on_request(weights, program, capfd):
    assert hopcube.verify(family="skew-hermitian", n=(1, 3), count=200).refuted
    assert sorted(path.name for path in Path().iterdir()) == ["examples", "w.npy"]
    hopcube.analyze(weights, out="mine")
    hopcube.graph(weights, basin=1, out=Path("mine/graph.graphml"))
    assert capfd.readouterr() == ("", "")
    program("analyze w.npy --out theirs")
    program("graph w.npy --basin 1 --out theirs/graph.graphml")
    for name in ["attractors.csv", "cycles.csv", "graph.graphml"]:
        assert Path("mine", name).read_text() == Path("theirs", name).read_text()
    assert hopcube.graph(weights, depth=1).to_text() == program("graph w.npy --depth 1").stdout


def test_notes_are_warnings_at_the_callers_line(weights):
    np.savez("two.npz", M=weights, other=weights)
    with pytest.warns(hopcube.Note, match="not used: 'other'") as notes:
        hopcube.load("two.npz")
    assert notes[0].filename == __file__


def test_a_counterexample_can_be_given_back():
    found = hopcube.verify(family="skew-hermitian", n=(1, 3), count=200)["skew-hermitian-cycle"]
    again = hopcube.verify(found.counterexample.weights, claim=[found.id])
    assert json.loads(again.to_json())["claims"][0]["published"] == found.published == "fails"


def test_an_input_is_never_overwritten(tmp_path):
    path = tmp_path / "w.csv"
    path.write_text("0,1\n1,0\n")
    with pytest.raises(hopcube.Refusal, match="is an input"):
        hopcube.graph(path, out=path)
    assert path.read_text() == "0,1\n1,0\n"


def test_a_checkpoint_is_resumed(tmp_path):
    network = hopcube.generate("hermitian", n=9)
    expected = hopcube.analyze(network).to_json()
    for _ in range(2):
        assert hopcube.analyze(network, checkpoint=tmp_path / "saved").to_json() == expected
        assert (tmp_path / "saved").read_bytes().startswith(b"hopcube shard")
