"""From what users hold their numbers in to the library's exact tables. Nothing here rounds."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

_PLAIN = {bool, int, float, complex}


def to_table(values: Any) -> _core.Table:
    """Takes an array, nested lists, a pandas frame or series, or a SciPy sparse matrix."""
    if isinstance(values, list | tuple):
        return _from_lists(values)
    if hasattr(values, "iloc"):
        return _from_pandas(values)
    if np.ma.is_masked(values):
        raise _core.Refusal("the array has masked entries; give them values with .filled()")
    return from_array(np.asarray(values.toarray() if hasattr(values, "toarray") else values))


def state_text(state: Any) -> str:
    """A state as the command line takes it."""
    if isinstance(state, str):
        return state
    return " ".join(cell.removesuffix("+0i") for row in to_table(state).cells() for cell in row)


def from_array(array: NDArray[Any]) -> _core.Table:
    dtype = array.dtype
    if dtype.kind in "OSUT" and array.ndim <= 2:
        return _from_lists(np.atleast_1d(array).tolist())
    return _core.table_from_array(array, dtype.str)


def _from_lists(values: Any) -> _core.Table:
    nested = any(isinstance(row, list | tuple | np.ndarray) for row in values)
    rows: Any = [row if np.iterable(row) else [row] for row in values] if nested else [values]
    if {type(cell) for row in rows for cell in row} <= _PLAIN and len(set(map(len, rows))) == 1:
        array = np.array(rows)
        # NumPy rounds larger integers when they are mixed with floats.
        if array.dtype.kind != "O" and (array.size == 0 or abs(array).max() < 2**53):
            return from_array(array)
    return _core.table_from_cells([[_cell_text(cell) for cell in row] for row in rows])


def _from_pandas(frame: Any) -> _core.Table:
    is_mixed = frame.ndim == 2 and frame.dtypes.nunique() > 1
    array = (frame.astype(object) if is_mixed else frame).to_numpy()
    table = from_array(array.reshape(len(frame), frame.shape[1] if frame.ndim == 2 else 1))
    table.row_names = _labels(frame.index)
    table.column_names = _labels(frame.columns) if frame.ndim == 2 else []
    return table


def _labels(index: Any) -> list[str]:
    return [] if list(index) == list(range(len(index))) else [str(label) for label in index]


def _cell_text(cell: Any) -> str:
    """The exact value, in a spelling that the reader knows."""
    if isinstance(cell, complex | np.complexfloating):
        return f"{_cell_text(cell.real)}+{_cell_text(cell.imag)}i".replace("+-", "-")
    if isinstance(cell, float | np.floating) and np.isfinite(cell):
        return "{}/{}".format(*cell.as_integer_ratio())
    if isinstance(cell, numbers.Integral | np.bool_):
        return str(int(cell))
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
