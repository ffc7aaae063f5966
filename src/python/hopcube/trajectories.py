"""What `trace` and `experiment` return. Neurons are counted from 1."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._record import Record, Result, State, to_frame
from .pictures import Picture

if TYPE_CHECKING:
    import pandas


class Tie(Record):
    neuron: int
    part: str


class Step(Record):
    """A state, and the step that leaves it."""

    state: State
    energy: Fraction
    pair_energy: Fraction | None
    updated: list[int] | None
    ties: list[Tie]

    _shown = ("energy", "pair_energy")


class Trace(Result):
    neurons: int
    rule: str
    max_steps: int
    censored: bool
    """Whether no state came back within `max_steps`; there is then no transient or length."""
    transient: int | None
    length: int | None
    tied_steps: int
    tied_cycle_steps: int | None
    start: State
    last_state: State
    last_energy: Fraction
    steps: list[Step] | None
    """The transient and one lap of the cycle; None under `summary`."""

    _shown = ("transient", "length", "censored")

    @property
    def states(self) -> NDArray[Any]:
        """A row for each step."""
        return np.array([step.state for step in self.steps or []]).reshape(-1, self.neurons)

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each step."""
        return to_frame(self.steps or [], ["state", "energy", "pair_energy", "ties"])


class LengthRuns(Record):
    """How often a start ends on a cycle of one length, with a 95% Wilson interval."""

    length: int
    runs: int
    probability: float
    low: float
    high: float
    first_trial: int

    _shown = ("length", "runs", "probability")


class Experiment(Result):
    """Shows as its histogram of cycle lengths in Jupyter."""

    options: dict[str, Any]
    rule: str
    count: int
    censored: int
    censored_interval: list[float]
    first_censored_trial: int | None
    cycle_lengths: list[LengthRuns]
    sizes: list[dict[str, Any]]
    attractor_lengths: list[dict[str, Any]] | None
    networks: list[dict[str, Any]] | None

    _shown = ("count", "censored")

    def to_pandas(
        self,
        table: Literal["cycle_lengths", "sizes", "attractor_lengths", "networks"] = "cycle_lengths",
    ) -> "pandas.DataFrame":
        """One of the tables. The last two come from an exhaustive experiment."""
        import pandas

        return pandas.DataFrame(self._values[table])

    def to_svg(self) -> Picture:
        return Picture(self._result.svg(self._show))

    _repr_svg_ = to_svg
