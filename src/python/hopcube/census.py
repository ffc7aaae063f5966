"""What `analyze` returns."""

import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._record import Record, Result, State
from .network import Network
from .pictures import Graph, Picture

if TYPE_CHECKING:
    import networkx
    import pandas

SEVERAL = _core.Result.SEVERAL
"""In async mode, the label of a state that can reach more than one attractor."""


class _Listed(Record):
    """One row of the library's list of attractors."""

    first_index: int
    """The index of its smallest state."""
    indices: NDArray[np.int64]

    def __init__(self, rows: "_Rows", position: int) -> None:
        self._rows = rows
        self._position = position

    @cached_property
    def _values(self) -> Mapping[str, Any]:  # type: ignore[override]
        return self._rows.result.attractor_details(self._position)

    def _raw(self, name: str) -> Any:
        column = self._rows.columns.get(name)
        return self._values.get(name) if column is None else column.item(self._position)

    @property
    def states(self) -> NDArray[Any]:
        """A row for each of `indices`."""
        return self._rows.network.state(self.indices)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Listed) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[_core.Result, int]:
        return self._rows.result, self._position


class Attractor(_Listed):
    """A cycle, with its states in the order visited. Its basin includes it."""

    length: int
    basin: int
    longest_transient: int
    total_transient: int
    """The sum over the basin."""
    energy: Fraction
    """The lowest E_S on the cycle."""
    tied: bool

    _shown = ("length", "basin")


class AsyncAttractor(_Listed):
    """A terminal strongly connected component, with its smallest `max_states` states."""

    size: int
    weak_basin: int | None
    strong_basin: int | None
    probability: float | None

    _shown = ("size", "weak_basin", "strong_basin", "probability")


class _Rows:
    """What the attractors of one census share."""

    def __init__(self, result: _core.Result) -> None:
        self.result = result
        self.columns = result.columns()

    @cached_property
    def network(self) -> Network:
        return Network(self.result.analyzed_network())


_Item = TypeVar("_Item", bound=_Listed)


class Attractors(Sequence[_Item]):
    """Largest basin first. An attractor becomes a Python object only when it is asked for."""

    def __init__(self, result: _core.Result, item: type[_Item]) -> None:
        self._rows = _Rows(result)
        self._item = item
        self._positions = range(len(self.columns["first_index"]))

    @property
    def columns(self) -> Mapping[str, NDArray[Any]]:
        """A read-only array for each numeric field, such as basin, with no copy made."""
        return self._rows.columns

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, at: int) -> _Item: ...
    @overload
    def __getitem__(self, at: slice) -> list[_Item]: ...
    def __getitem__(self, at: int | slice) -> _Item | list[_Item]:
        if isinstance(at, slice):
            return [self._item(self._rows, position) for position in self._positions[at]]
        return self._item(self._rows, self._positions[at])

    def __iter__(self) -> Iterator[_Item]:
        return (self._item(self._rows, position) for position in self._positions)

    def __repr__(self) -> str:
        more = f", ... {len(self):,} in all" if len(self) > 5 else ""
        return f"[{', '.join(map(repr, self[:5]))}{more}]"


class CycleLength(Record):
    length: int
    attractors: int
    basin: int


class AttractorSize(Record):
    size: int
    attractors: int


class KindAudit(Record):
    kind: str
    """pattern, rotation or spurious."""
    attractors: int
    basin: int


class PatternAudit(Record):
    state: State
    stable: bool
    attractor: int
    """Counted from 1."""
    steps: int
    basin: int
    recalled: list[int]

    _shown = ("stable", "basin")


class AttractorAudit(Record):
    state: State
    length: int
    basin: int
    kind: str
    pattern: int | None
    factor: str | None

    _shown = ("kind", "length", "basin")


class MemoryAudit(Record):
    states_at_distance: list[int]
    kinds: list[KindAudit]
    patterns: list[PatternAudit]
    attractors: list[AttractorAudit]

    _shown = ("kinds",)


class _Census(Result):
    state_count: int
    attractor_count: int

    _shown = ("state_count", "attractor_count")

    def _raw(self, name: str) -> Any:
        return self._result.total(name)

    @cached_property
    def network(self) -> Network:
        return Network(self._result.analyzed_network())

    @cached_property
    def _labels_and_depths(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        return self._result.labels_and_depths(self._show)

    @property
    def label(self) -> NDArray[np.uint32]:
        """By state index: the position of its attractor in `attractors`, or else `SEVERAL`."""
        return self._labels_and_depths[0]

    @property
    def depth(self) -> NDArray[np.uint32]:
        """By state index: the fewest steps to an attractor."""
        return self._labels_and_depths[1]

    @cached_property
    def figures(self) -> dict[str, Picture]:
        """The figures of the report, by name."""
        return {name: Picture(svg) for name, svg in self._result.figures().items()}

    def _repr_svg_(self) -> str:
        return self.figures["basins"]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each of `attractors`."""
        import pandas

        return pandas.DataFrame(self._result.columns())

    def to_networkx(self) -> "networkx.DiGraph[int]":
        """The whole transition graph."""
        return Graph(self._result.analyzed_graph(), self._show).to_networkx()


class Analysis(_Census):
    """A parallel or serial census. Shows as its field of basins in Jupyter."""

    garden_of_eden: int | None
    basin_entropy: float
    mean_transient: float
    transient_histogram: NDArray[np.int64]
    cycle_lengths: list[CycleLength]

    @cached_property
    def attractors(self) -> Attractors[Attractor]:
        return Attractors(self._result, Attractor)

    @cached_property
    def successor(self) -> NDArray[np.int64]:
        """By state index: the index of the next state."""
        return self._result.successors(self._show)

    @cached_property
    def memory(self) -> MemoryAudit | None:
        """The audit of `patterns`, if they were given."""
        member = self._result.audit_member()
        if member is None:
            return None
        return MemoryAudit(json.loads(member.partition(":")[2].rstrip(",\n")))


class AsyncAnalysis(_Census):
    """An asynchronous census. Shows as its field of basins in Jupyter."""

    committed_states: int | None
    probability_error: float | None
    attractor_sizes: list[AttractorSize]

    @cached_property
    def attractors(self) -> Attractors[AsyncAttractor]:
        return Attractors(self._result, AsyncAttractor)
