import pytest


@pytest.mark.parametrize(
    "family",
    ["hermitian", "skew-hermitian", "braided-hermitian", "braided-skew-hermitian", "toeplitz"],
)
def test_structure_survives_the_round_trip_through_text(hopcube, family):
    hopcube("generate", family, "-n", 4, "--seed", 1, "-o", "m.csv")
    assert f'["{family}"]' in hopcube("analyze", "m.csv", "--json")


def test_a_seed_gives_the_same_numbers_on_every_platform(hopcube):
    text = hopcube("generate", "hermitian", "-n", 3, "--seed", 1)
    assert text.startswith("-0.80459561968000957+0i,-0.25044480098089979+0.62189655082597493i,")
    polar = hopcube("generate", "polar", "-n", 2, "--digits", 3)
    assert polar == "0.891+0.04i,-0.564-0.058i\n-0.311+0.008i,0.243-0.341i\n"


def test_a_threshold_leaves_the_weights_as_they_are(hopcube):
    options = ("generate", "braided-hermitian", "-n", 3, "--integers", "-3..3")
    assert hopcube(*options, "--threshold-out", "t.csv") == hopcube(*options)
    assert (hopcube.folder / "t.csv").read_text() == "-2-7i\n-3-8i\n-6-7i\n"


def test_bad_requests_are_refused(hopcube):
    assert "hermitian" in hopcube.refusal("generate", "hermite", "-n", 3)
    assert "-n" in hopcube.refusal("generate", "hermitian")
    assert "--threshold-out" in hopcube.refusal("generate", "polar", "-n", 3, "--random-thresholds")
