"""Exact matrices, as `load`, `generate` and `store` return them and every function takes them."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._record import Result
from ._tables import state_text


def _rounded(table: _core.Table, real: bool) -> NDArray[Any]:
    array: NDArray[Any] = table.rounded()
    array = array.real.copy() if real else array
    # A change would not reach the exact values.
    array.flags.writeable = False
    return array


class Table(Result):
    """Patterns or a vector, held exactly. NumPy sees it rounded to floats."""

    rows: int
    columns: int
    names: list[str]
    cells: list[list[str]]
    """Each entry as exact text."""

    _shown = ("rows", "columns")

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._result.table().rounded(), dtype=dtype)


class Network(Result):
    """Weights, threshold, alphabet and names, held exactly. Shows as a heat map in Jupyter."""

    _shown = ("neurons", "states", "structure")

    @cached_property
    def _network(self) -> _core.Network:
        return self._result.network()

    @property
    def neurons(self) -> int:
        return self._network.neurons()

    @property
    def states(self) -> str:
        """The alphabet: complex, real or binary."""
        return self._network.alphabet()

    @property
    def names(self) -> list[str]:
        """One a neuron, or none at all."""
        return self._network.names()

    @property
    def structure(self) -> list[str]:
        """Those that the weights have exactly, such as hermitian."""
        return self._network.structure()

    @cached_property
    def weights(self) -> NDArray[Any]:
        """Rounded to floats. Rounding can make or break a tie, so pass on the network itself."""
        return _rounded(self._network.weights(), self.states != "complex")

    @cached_property
    def threshold(self) -> NDArray[Any]:
        """Rounded to floats."""
        return _rounded(self._network.threshold(), self.states != "complex")[:, 0]

    @property
    def exact_weights(self) -> list[list[str]]:
        return self._network.weights().cells()

    @property
    def exact_threshold(self) -> list[str]:
        return [row[0] for row in self._network.threshold().cells()]

    def state(self, index: ArrayLike) -> NDArray[Any]:
        """The state with an index or, along a new last axis, those with an array of indices."""
        indices = np.asarray(index)
        if indices.size and indices.dtype.kind not in "iu":
            raise TypeError(f"an index must be an integer, not {indices.dtype}")
        parts = self._network.part_values(indices.astype(np.uint64).ravel())
        values = parts.view(complex) if self.states == "complex" else parts.astype(int)
        return values.reshape(*indices.shape, self.neurons)

    def index(self, state: ArrayLike) -> int:
        """The position of a state, given as values or as text, in the per-state arrays."""
        return self._network.index_of(state_text(state))

    def to_svg(self) -> str:
        return self._result.svg(self._show)

    _repr_svg_ = to_svg

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.weights, dtype=dtype, copy=copy is not False)
