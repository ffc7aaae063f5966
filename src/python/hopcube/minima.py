"""What `minimize` returns. A count is None where only `count_at_least` is known."""

from fractions import Fraction
from typing import TYPE_CHECKING

from ._record import Record, Result, State, States, to_frame

if TYPE_CHECKING:
    import pandas


class _Counted(Record):
    count: int | None
    count_at_least: int | None
    states: States
    truncated: bool
    """Whether `states` leaves some out."""


class Level(_Counted):
    """A value of the form, with the states that have it."""

    value: Fraction

    _shown = ("value", "count", "count_at_least")


class LocalOptimum(Record):
    value: Fraction
    state: State
    tied: bool
    stable: bool | None
    anti_stable: bool | None

    _shown = ("value", "tied")


class Optima(Result, _Counted):
    value: Fraction
    neurons: int
    sense: str
    proved: bool
    """False if `time_limit` stopped the search."""
    reduced_to_hermitian: bool
    corner_positive: bool | None
    witness: State | None
    levels: list[Level]
    local: list[LocalOptimum] | None
    local_count: int | None
    local_count_at_least: int | None
    local_truncated: bool | None
    untied_count: int | None
    stable_count: int | None
    anti_stable_count: int | None

    _shown = ("sense", "value", "count", "count_at_least", "local_count", "proved")

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each level."""
        return to_frame(self.levels, ["value", "count"])


class FixedPoints(Result, _Counted):
    neurons: int
    anti: bool
    ties: str
    proved: bool
    untied_count: int | None

    _shown = ("count", "count_at_least", "anti", "proved")


class SpectrumLine(Record):
    value: Fraction
    count: int


class Spectrum(Result):
    spectrum: list[SpectrumLine]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each value."""
        return to_frame(self.spectrum, ["value", "count"])

    def __repr__(self) -> str:
        return f"Spectrum(values={len(self._raw('spectrum'))})"
