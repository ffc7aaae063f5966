"""What `verify` returns. Exact complex numbers are text, which every function takes back."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ._record import Record, Result, State, States, to_frame
from .trajectories import Tie

if TYPE_CHECKING:
    import pandas


class WitnessState(Record):
    state: State
    field: list[str]
    ties: list[Tie]
    energy: Fraction
    update: int | None

    _shown = ("state", "energy")


class Counterexample(Record):
    what: str
    neurons: int
    weights: list[list[str]]
    threshold: list[str]
    patterns: States
    derived: dict[str, Any] | None
    """The weights and threshold of the network that the claim builds, if the states are its."""
    states: list[WitnessState]
    cycle: bool
    tied: bool
    files: list[str]
    replay: str | None

    _shown = ("neurons", "what")


class Finding(Record):
    statement: str | None
    applicable: int
    failures: int
    reason: str | None

    _shown = ("applicable", "failures", "reason")


class Claim(Record):
    id: str
    published: str
    """holds, fails or not_applicable, for the statement as printed."""
    corrected: str
    """The same for its repaired form."""
    source: str
    rule: str | None
    states_checked: int
    cycles_checked: int
    tied_cycles: int
    as_published: Finding
    as_corrected: Finding
    counterexample: Counterexample | None
    corrected_counterexample: Counterexample | None

    _shown = ("id", "published", "corrected")


class Verification(Result):
    subject: str
    networks: int
    claims: list[Claim]
    skipped: list[str]
    notes: list[str]

    _shown = ("networks", "refuted")

    @property
    def refuted(self) -> bool:
        """Whether a claim has a counterexample: the command line's exit status 1."""
        return any(claim.counterexample for claim in self.claims)

    def __getitem__(self, claim_id: str) -> Claim:
        return {claim.id: claim for claim in self.claims}[claim_id]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each claim."""
        return to_frame(self.claims, ["id", "published", "corrected", "rule", "states_checked"])
