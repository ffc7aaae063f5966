"""Exact, exhaustive analysis of complex-valued Hopfield networks.

Each function runs the subcommand of its name, with the options as keywords:

>>> import hopcube
>>> hopcube.analyze([[0, 1j], [-1j, 0]]).attractor_count
10
"""

from ._commands import (
    analyze,
    dummy_node,
    experiment,
    generate,
    graph,
    load,
    minimize,
    store,
    trace,
    verify,
)
from ._core import Note, Refusal
from ._core import version as __version__
from .census import SEVERAL, Analysis, AsyncAnalysis, AsyncAttractor, Attractor, Attractors
from .minima import FixedPoints, Optima, Spectrum
from .network import Network, Table
from .pictures import Graph, Picture
from .trajectories import Experiment, Trace
from .verdicts import Claim, Counterexample, Verification

__all__ = [
    "SEVERAL",
    "Analysis",
    "AsyncAnalysis",
    "AsyncAttractor",
    "Attractor",
    "Attractors",
    "Claim",
    "Counterexample",
    "Experiment",
    "FixedPoints",
    "Graph",
    "Network",
    "Note",
    "Optima",
    "Picture",
    "Refusal",
    "Spectrum",
    "Table",
    "Trace",
    "Verification",
    "__version__",
    "analyze",
    "dummy_node",
    "experiment",
    "generate",
    "graph",
    "load",
    "minimize",
    "store",
    "trace",
    "verify",
]
