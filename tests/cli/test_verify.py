import shlex
import subprocess
import sys

import pytest


def claims_of(result):
    return {claim["id"]: claim for claim in result["claims"]}


def verdicts(claim):
    return claim["published"], claim["corrected"]


@pytest.mark.parametrize("name", ["braided_hermitian_4.csv", "braided_skew_4.csv"])
def test_the_printed_matrices_obey_theorem_3(hopcube, name):
    claims = claims_of(hopcube.json("verify", hopcube.examples / name))
    braided = claims["braided-cycle"]
    assert verdicts(braided) == ("holds", "holds")
    assert braided["counterexample"] is None
    assert [braided[key] for key in ("states_checked", "cycles_checked", "tied_cycles")] == [
        256,
        5,
        1,
    ]
    assert verdicts(claims["hermitian-parallel"]) == ("not_applicable", "not_applicable")
    assert "not hermitian: M(1,1)" in claims["hermitian-parallel"]["as_published"]["reason"]


def test_a_witness_shows_states_fields_and_ties(hopcube):
    weights = hopcube.file("w.csv", "-1-i\n")
    (claim,) = hopcube.json("verify", weights, "--claim", "braided-cycle", status=1)["claims"]
    assert verdicts(claim) == ("fails", "holds")
    cycle = claim["counterexample"]["states"]
    assert [at["state"] for at in cycle] == ["[1-i]", "[-1+i]", "[1+i]"]
    assert cycle[0]["field"] == ["-2+0i"]
    assert cycle[0]["ties"] == [{"neuron": 1, "part": "imag"}]
    assert "Im 1" in hopcube("verify", weights, status=1)


def test_a_named_claim_brings_its_own_rule(hopcube):
    weights = hopcube.file("w.csv", "1\n")
    for options in ([], ["--claim", "anti-serial", "--mode", "parallel"], ["--anti"]):
        claim = claims_of(hopcube.json("verify", weights, *options, status=1))["anti-serial"]
        assert verdicts(claim) == ("fails", "not_applicable")
        assert claim["rule"].startswith("serial in every order, -sign(h)")
    claims = claims_of(hopcube.json("verify", weights, "--mode", "serial", status=1))
    assert verdicts(claims["hermitian-serial"]) == ("holds", "holds")
    assert "--anti" in claims["anti-serial"]["as_published"]["reason"]
    assert "--mode serial" in claims["hermitian-parallel"]["as_published"]["reason"]


def test_a_near_miss_is_measured_and_can_be_projected(hopcube):
    weights = hopcube.file("w.csv", "0,0.3\n0.30000000000000004,0\n")
    options = ["verify", weights, "--claim", "hermitian-parallel"]
    result = hopcube.json(*options)
    assert result["claims"][0]["published"] == "not_applicable"
    assert "off by 2e-17" in result["notes"][0] and "--project hermitian" in result["notes"][0]
    assert hopcube.json(*options, "--project", "hermitian")["claims"][0]["published"] == "holds"


@pytest.mark.parametrize(
    "options",
    [
        "--family skew-hermitian -n 1..5",
        "--family hermitian -n 2..3 --random-thresholds --anti --states real --ties minus",
        "--family braided-hermitian -n 3 --digits 9 --random-thresholds --lengths 8",
        "--family arbitrary -n 3 --mode serial --order 3,1+2 --lengths 1..2 --max-transient 1",
        "--family polar -n 4 --digits 3 --lengths 1,2,4",
        "--family patterns -n 1..4",
    ],
)
def test_saved_failures_replay_and_do_not_depend_on_threads(hopcube, options):
    command = ["verify", *options.split(), "--count", 150, "--out", "it's here"]
    result = hopcube.json(*command, "--threads", 1, status=1)
    assert hopcube.json(*command, "--threads", 3, status=1) == result
    for claim in result["claims"]:
        if found := claim["counterexample"]:
            (again,) = hopcube.json(*shlex.split(found["replay"])[1:], status=1)["claims"]
            assert again["id"] == claim["id"]
            assert again["counterexample"]["states"] == found["states"]


def test_a_true_conjecture_saves_nothing(hopcube):
    options = "verify --family hermitian -n 1..2 --integers -1..1 --all --lengths 1,2"
    result = hopcube.json(*options.split())
    assert result["networks"] == 3 + 81
    assert verdicts(result["claims"][0]) == ("holds", "holds")
    assert list(hopcube.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "one of WEIGHTS"),
        ("w.csv --family hermitian", "one of WEIGHTS"),
        ("w.csv --claim fermat", "hermitian-serial"),
        ("w.csv --count 5", "--count applies only with --family"),
        ("w.csv --lengths 0", "at least 1"),
        ("w.csv --lengths 2 --mode async", "parallel or serial"),
        ("--family hermitian --threshold w.csv", "--threshold applies only with WEIGHTS"),
        ("--family hermitian -n 9 --all", "2^60"),
        ("--family hermitian --all --seed 1", "not --all"),
    ],
)
def test_refusals(hopcube, options, cause):
    hopcube.file("w.csv", "1\n")
    assert cause in hopcube.refusal("verify", *options.split())


def test_the_study_agrees_with_the_docs(hopcube):
    if hopcube.sanitized:
        pytest.skip("too many networks for a sanitized build")
    study = hopcube.examples.parent / "analyses/theorems/study.py"
    done = subprocess.run([sys.executable, study, "--quick"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_conjecture_reads_as_one_and_long_values_are_cut(hopcube):
    path = hopcube.file("w.csv", "0,0.12345678901234567\n-0.12345678901234567,0\n")
    text = hopcube("verify", path, "--states", "real", "--lengths", "1,2", status=1)
    assert "published" not in text
    assert "lengths fails without ties too" in text
    assert text.count("Counterexample") == 1
    assert "[-0.12345679~ 0.12345679~]" in text


def test_a_hypothesis_broken_in_the_last_digit_shows_that_digit(hopcube):
    path = hopcube.file("w.csv", "0,0.12345678901234567\n0.12345678901234568,0\n")
    text = hopcube("verify", path, "--claim", "hermitian-parallel")
    assert "M(2,1) is 0.12345678901234568+0i and M(1,2) is 0.12345678901234567+0i" in text
