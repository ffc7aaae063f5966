"""Numbers arrive exactly, however they are held."""

from decimal import Decimal
from fractions import Fraction

import hopcube
import numpy as np
import pandas as pd
import pytest

SMALL = np.array([[0, 1, 2], [3, 4, 5], [6, 7, 100]])
DTYPES = [*np.typecodes["AllInteger"], *np.typecodes["AllFloat"], "O", "U", "S"]


def exact(values, **options):
    return hopcube.load(values, **options).exact_weights


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_dtype_and_byte_order(dtype, order):
    array = SMALL.astype(dtype)
    array = array.astype(array.dtype.newbyteorder(order))
    assert exact(array) == [[f"{cell}+0i" for cell in row] for row in SMALL]


def test_every_layout(weights):
    unaligned = np.zeros((4, 4), dtype=[("pad", "u1"), ("z", "c16")])["z"]
    unaligned[...] = weights
    for view in [
        weights.T,
        weights[::-1, ::-1],
        weights[::2, 1::2],
        weights.imag,
        weights.real > 0,
        np.broadcast_to(weights[0], (4, 4)),
        unaligned,
        weights.tolist(),
        list(weights),
        weights.astype(object),
    ]:
        assert np.array_equal(hopcube.load(view), view)


@pytest.mark.parametrize(("number", "tied"), [(Fraction, 1), (Decimal, 1), (str, 1), (float, 0)])
def test_decimals_tie_and_floats_do_not(number, tied):
    row = [number(text) for text in ("0.1", "0.2", "-0.3")]
    steps = hopcube.trace([row] * 3, states="real", start=[1, 1, 1]).steps
    assert len(steps[0].ties) == 3 * tied


def test_mixed_cells_are_not_rounded():
    assert exact([[2**53 + 1, 0.5], [1, 1]])[0] == [f"{2**53 + 1}+0i", "0.5+0i"]
    assert exact([[2**63 + 1, -1], [10**400, 1]])[0][0] == f"{2**63 + 1}+0i"
    assert exact([[-(2**63) + 1, -(2**63)], [0, 0]])[0][0] == f"{-(2**63) + 1}+0i"
    cells = [[Fraction(1, 3), 0.25 - 0.5j], [Decimal("1E+3"), np.float32(0.5)]]
    assert exact(cells) == [["1/3+0i", "0.25-0.5i"], ["1000+0i", "0.5+0i"]]
    assert exact(pd.DataFrame({0: [2**53 + 1, 0], 1: [0.5, 0]}))[0][0] == f"{2**53 + 1}+0i"


def test_names_and_thresholds():
    frame = pd.DataFrame(SMALL, index=list("abc"), columns=list("abc"))
    assert hopcube.load(frame).names == list("abc")
    assert hopcube.load(SMALL, names=list("xyz")).names == list("xyz")
    for threshold in ([1, 2, 3], np.array([[1], [2], [3]]), pd.Series([1, 2, 3], list("abc"))):
        assert hopcube.load(frame, threshold=threshold).threshold.tolist() == [1, 2, 3]
    with pytest.raises(hopcube.Refusal, match="different orders"):
        hopcube.load(frame.iloc[::-1])
    with pytest.raises(hopcube.Refusal, match="different orders"):
        hopcube.load(frame, threshold=pd.Series([1, 2, 3], list("bac")))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (np.ones((2, 3)), "<weights>: the weights must form a square matrix, not 2 x 3"),
        (np.ones((2, 2, 2)), "3 dimensions"),
        (np.ones((0, 0)), "empty"),
        ([], "empty"),
        (np.array([[1, np.nan], [0, 0]]), "row 1, column 2"),
        ([[1, 0], [float("inf"), 0]], "row 2, column 1"),
        ([[1, 0], [0, Decimal("NaN")]], "row 2, column 2"),
        ([[1, None], [0, 0]], "row 1, column 2"),
        ([[1, 2], [3]], "ragged"),
        (np.zeros((2, 2), "datetime64[s]"), "not a number"),
        (np.ma.masked_equal(SMALL, 4), "masked"),
        (np.broadcast_to(1.0, (10**6, 10**6)), "past the limit"),
        ("no\udcfffile", "cannot read"),
    ],
)
def test_bad_weights_are_refused(values, message):
    with pytest.raises(hopcube.Refusal, match=message):
        hopcube.analyze(values)
