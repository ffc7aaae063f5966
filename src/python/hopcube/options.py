"""The keywords of each function: the command line's options, with _ for -.

Only their types stand here. Defaults, checks and help are the subcommand's own. A keyword that
chooses the type of the result is in the function's signature instead.
"""

import os
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from ._progress import Progress

Path: TypeAlias = str | os.PathLike[str]
Numbers: TypeAlias = ArrayLike | Sequence[Any] | Path
"""A file, an array, a result such as a `Network`, or nested lists of numbers or their text."""
Interval: TypeAlias = int | tuple[int, int] | range | str
"""A pair includes both ends."""
Alphabet: TypeAlias = Literal["complex", "real", "binary"]
Mode: TypeAlias = Literal["parallel", "serial", "async"]
Ties: TypeAlias = Literal["plus", "minus", "keep"]
Symmetry: TypeAlias = Literal["symmetric", "antisymmetric", "arbitrary"]


class _Resources(TypedDict, total=False):
    threads: int | None
    memory: int | str | None
    progress: Progress


class _Reading(TypedDict, total=False):
    array: str | None
    labels: Literal["auto", "none", "header", "index", "both"]
    decimal_comma: bool


class _States(TypedDict, total=False):
    states: Alphabet


class _Network(_Reading, _States, total=False):
    threshold: Numbers | None
    threshold_array: str | None
    names: Sequence[str] | Path | None


class _Update(TypedDict, total=False):
    order: Sequence[int | Sequence[int]] | str | None
    ties: Ties
    anti: bool


class _Rule(_Update, total=False):
    mode: Mode


class _Out(TypedDict, total=False):
    out: Path | None


class _Checkpoints(TypedDict, total=False):
    checkpoint: Path | None
    checkpoint_every: float


class _Family(_States, total=False):
    n: Interval
    seed: int
    real_part: str
    imag_part: str
    magnitude: Symmetry
    phase: Symmetry
    integers: Interval | None
    digits: int
    diagonal: Literal["free", "zero", "nonnegative", "nonpositive"]
    random_thresholds: bool
    threshold_bound: int | None


class AnalyzeOptions(_Network, _Update, _Out, _Checkpoints, _Resources, total=False):
    top: int | None
    garden_of_eden: bool
    patterns: Numbers | None
    no_basins: bool
    probabilities: bool
    max_states: int | None


class GraphOptions(_Network, _Rule, _Out, _Resources, total=False):
    format: Literal["dot", "csv", "graphml", "svg", "pdf", "png"]
    basin: int | None
    attractors: bool
    depth: int | None
    start: ArrayLike | None
    condense: bool
    max_size: int | str


class TraceOptions(_Network, _Rule, _Resources, total=False):
    start: ArrayLike | None
    seed: int
    trial: int
    max_steps: int
    summary: bool


class VerifyOptions(_Network, _Rule, _Family, _Out, _Checkpoints, _Resources, total=False):
    project: str | None
    patterns: Numbers | None
    claim: Sequence[str] | str | None
    lengths: Sequence[Interval] | range | str | None
    max_transient: int | None
    family: str | None
    count: int
    all: bool
    nonzero: bool
    no_shrink: bool


class MinimizeOptions(_Network, _Resources, total=False):
    input_format: Literal["matrix", "toeplitz", "maxcut", "qubo"]
    maximize: bool
    levels: int
    local: bool
    ties: Ties
    top: int | None
    max_count: int
    time_limit: float | None


class GenerateOptions(_Family, _Out, total=False):
    trial: int
    threshold_out: Path | None


class StoreOptions(_Reading, _States, _Out, _Resources, total=False):
    rule: Literal["hebbian", "projection"]
    anti: bool
    zero_diagonal: bool
    threshold_out: Path | None


class DummyNodeOptions(_Network, _Out, total=False):
    anti: bool


class ExperimentOptions(_Family, _Rule, _Out, _Checkpoints, _Resources, total=False):
    count: int
    max_steps: int
    exhaustive: bool


class LoadOptions(_Network, total=False):
    pass
