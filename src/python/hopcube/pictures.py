"""Transition graphs and figures."""

import io
from typing import TYPE_CHECKING, Literal, cast

from . import _core
from ._progress import Show

if TYPE_CHECKING:
    import networkx
    import pandas


class Picture(str):
    """The text of an SVG file, which Jupyter shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return f"<SVG picture of {len(self):,} characters>"


class Graph:
    """A transition graph, or the chosen part of one. Each conversion computes it anew."""

    def __init__(self, result: _core.Result, show: Show) -> None:
        self._result = result
        self._show = show

    def to_text(self, format: Literal["dot", "csv", "graphml", "svg"] | None = None) -> str:
        """What the command line prints, by default in the format that `graph` was given."""
        return self._result.graph_text(format, self._show)

    def to_svg(self) -> Picture:
        """A drawing by Graphviz, condensed if it would be too large."""
        return Picture(self.to_text("svg"))

    _repr_svg_ = to_svg

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each edge. Energies are exact text."""
        import pandas

        return pandas.read_csv(
            io.StringIO(self.to_text("csv")),
            dtype={"target": "Int64", "attractor": "Int64", "energy": "string", "neuron": "string"},
            keep_default_na=False,
            na_values=[""],
        )

    def to_networkx(self) -> "networkx.DiGraph[int]":
        """Nodes are state indices, with the attributes state, attractor, depth and energy."""
        import networkx

        return cast("networkx.DiGraph[int]", networkx.parse_graphml(self.to_text("graphml"), int))

    def __repr__(self) -> str:
        network = self._result.network()
        return f"Graph(neurons={network.neurons()}, states={network.alphabet()})"
