from fractions import Fraction

import numpy as np


def vector(state):
    return np.array([complex(word.replace("i", "1j")) for word in state.strip("[]").split()])


def test_the_papers_example_has_ties_on_its_largest_cycle(hopcube):
    options = (
        "trace",
        hopcube.examples / "braided_hermitian_4.csv",
        "--from",
        "[1+i -1+i 1+i 1+i]",
    )
    result = hopcube.json(*options)
    assert (result["transient"], result["length"], result["tied_cycle_steps"]) == (0, 8, 4)
    assert {step["pair_energy"] for step in result["steps"]} == {"-128"}
    assert hopcube(*options).count("tie: ") == 4
    del result["steps"]
    assert hopcube.json(*options, "--summary") == result


def test_a_large_network_agrees_with_numpy(hopcube):
    random = np.random.default_rng(1)
    n = 300
    m = random.integers(-3, 4, (n, n)) + 1j * random.integers(-3, 4, (n, n))
    t = random.integers(-9, 10, n) + 1j * random.integers(-9, 10, n)
    np.save(hopcube.folder / "m.npy", m)
    np.save(hopcube.folder / "t.npy", t)
    result = hopcube.json("trace", "m.npy", "--threshold", "t.npy", "--max-steps", 6)
    assert result["censored"] and result["length"] is None and result["tied_steps"] > 0
    s = vector(result["start"])
    for step in result["steps"]:
        assert (vector(step["state"]) == s).all()
        assert int(step["energy"]) == -(s.conj() @ (m @ s - 2 * t)).real
        parts = (m @ s - t).view(float)
        assert len(step["ties"]) == (parts == 0).sum()
        after = np.where(parts >= 0, 1.0, -1.0).view(complex)
        assert int(step["pair_energy"]) == -(after.conj() @ m @ s - (after + s).conj() @ t).real
        s = after
    assert (vector(result["last_state"]) == s).all()


def test_typed_decimals_tie_exactly(hopcube):
    path = hopcube.file("m.csv", [[0.1, 0.2, -0.3]] * 3)
    result = hopcube.json("trace", path, "--states", "real", "--from", "1 1 1", "--ties", "minus")
    assert (result["transient"], result["length"], result["tied_steps"]) == (1, 1, 2)


def test_random_orders_descend_to_a_fixed_point(hopcube):
    hopcube("generate", "hermitian", "-n", 20, "--diagonal", "nonnegative", "-o", "m.csv")
    for schedule in (["serial", "--order", "random"], ["async"]):
        result = hopcube.json("trace", "m.csv", "--mode", *schedule)
        energies = [Fraction(step["energy"]) for step in result["steps"]]
        assert result["length"] == 1 and energies == sorted(energies, reverse=True)
        assert len({tuple(step["updated"]) for step in result["steps"]}) > 1
        again = hopcube.json("trace", "m.csv", "--from", result["last_state"])
        assert (again["transient"], again["length"]) == (0, 1)
    assert "--mode serial" in hopcube.refusal("trace", "m.csv", "--order", "random")


def test_a_negative_weight_just_past_a_power_of_two_keeps_its_sign(hopcube):
    path = hopcube.file("w.csv", [[-(2**64) - 1]])
    result = hopcube.json("trace", path, "--states", "real", "--from", "[1]")
    assert [step["state"] for step in result["steps"]] == ["[1]", "[-1]"]
