"""One function for each subcommand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

from ._keywords import Subcommand
from .census import Analysis, AsyncAnalysis
from .minima import FixedPoints, Optima, Spectrum
from .network import Network, Table
from .options import (
    AnalyzeOptions,
    DummyNodeOptions,
    ExperimentOptions,
    GenerateOptions,
    GraphOptions,
    LoadOptions,
    MinimizeOptions,
    Numbers,
    StoreOptions,
    TraceOptions,
    VerifyOptions,
)
from .pictures import Graph
from .trajectories import Experiment, Trace
from .verdicts import Verification

if TYPE_CHECKING:
    from typing_extensions import Unpack

_analyze = Subcommand("analyze", "WEIGHTS", AnalyzeOptions, "mode")
_graph = Subcommand("graph", "WEIGHTS", GraphOptions)
_trace = Subcommand("trace", "WEIGHTS", TraceOptions)
_verify = Subcommand("verify", "WEIGHTS", VerifyOptions)
_minimize = Subcommand("minimize", "WEIGHTS", MinimizeOptions, "spectrum", "stable", "anti_stable")
_generate = Subcommand("generate", "FAMILY", GenerateOptions)
_store = Subcommand("store", "PATTERNS", StoreOptions)
_dummy_node = Subcommand("dummy-node", "WEIGHTS", DummyNodeOptions)
_experiment = Subcommand("experiment", "FAMILY", ExperimentOptions)
_load = Subcommand("show", "WEIGHTS", LoadOptions, "kind")


@overload
def analyze(
    weights: Numbers,
    *,
    mode: Literal["parallel", "serial"] = ...,
    **options: Unpack[AnalyzeOptions],
) -> Analysis: ...
@overload
def analyze(
    weights: Numbers, *, mode: Literal["async"], **options: Unpack[AnalyzeOptions]
) -> AsyncAnalysis: ...
@_analyze.documents
def analyze(weights: Numbers, **options: Any) -> Analysis | AsyncAnalysis:
    """Every attractor and basin, over all states."""
    result = AsyncAnalysis if options.get("mode") == "async" else Analysis
    return result(*_analyze.run(weights, options))


@_graph.documents
def graph(weights: Numbers, **options: Unpack[GraphOptions]) -> Graph:
    """The transition graph, whole or in part."""
    return Graph(*_graph.run(weights, options))


@_trace.documents
def trace(weights: Numbers, **options: Unpack[TraceOptions]) -> Trace:
    """One trajectory, from its start to its cycle, at any size."""
    return Trace(*_trace.run(weights, options))


@_verify.documents
def verify(weights: Numbers | None = None, **options: Unpack[VerifyOptions]) -> Verification:
    """Checks the theorems on all states of one network, of a `family`, or for `patterns`."""
    return Verification(*_verify.run(weights, options))


@overload
def minimize(weights: Numbers, **options: Unpack[MinimizeOptions]) -> Optima: ...
@overload
def minimize(
    weights: Numbers, *, spectrum: Literal[True], **options: Unpack[MinimizeOptions]
) -> Spectrum: ...
@overload
def minimize(
    weights: Numbers, *, stable: Literal[True], **options: Unpack[MinimizeOptions]
) -> FixedPoints: ...
@overload
def minimize(
    weights: Numbers, *, anti_stable: Literal[True], **options: Unpack[MinimizeOptions]
) -> FixedPoints: ...
@_minimize.documents
def minimize(weights: Numbers, **options: Any) -> Optima | Spectrum | FixedPoints:
    """Proved optima of Re(x* M x - 2 x* T), Max-Cut and QUBO."""
    outcome = _minimize.run(weights, options)
    if options.get("stable") or options.get("anti_stable"):
        return FixedPoints(*outcome)
    return Spectrum(*outcome) if options.get("spectrum") else Optima(*outcome)


@_generate.documents
def generate(family: str, **options: Unpack[GenerateOptions]) -> Network:
    """Draws a network of `n` neurons from a family."""
    return Network(*_generate.run(family, options))


@_store.documents
def store(patterns: Numbers, **options: Unpack[StoreOptions]) -> Network:
    """The network that stores the rows of `patterns`."""
    return Network(*_store.run(patterns, options))


@_dummy_node.documents
def dummy_node(weights: Numbers, **options: Unpack[DummyNodeOptions]) -> Network:
    """Replaces the threshold by a last neuron that stays at 1, or at 1+i."""
    return Network(*_dummy_node.run(weights, options))


@_experiment.documents
def experiment(family: str, **options: Unpack[ExperimentOptions]) -> Experiment:
    """Cycle lengths over an ensemble of random networks."""
    return Experiment(*_experiment.run(family, options))


@overload
def load(
    source: Numbers, *, kind: Literal["weights"] = ..., **options: Unpack[LoadOptions]
) -> Network: ...
@overload
def load(
    source: Numbers, *, kind: Literal["vector", "patterns"], **options: Unpack[LoadOptions]
) -> Table: ...
@_load.documents
def load(source: Numbers, **options: Any) -> Network | Table:
    """Reads a file or an array exactly, as every other function would."""
    result = Table if options.get("kind") in ("vector", "patterns") else Network
    return result(*_load.run(source, options))
