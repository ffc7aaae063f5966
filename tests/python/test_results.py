"""Arrays, tables, graphs and pictures, against NumPy and networkx."""

import gc
import tracemalloc
from fractions import Fraction
from xml.etree import ElementTree

import hopcube
import networkx as nx
import numpy as np
import pytest


def step(weights, states):
    field = states @ weights.T
    return np.sign(field.real) + 1j * np.sign(field.imag)


def test_per_state_arrays_agree_with_numpy(weights):
    census = hopcube.analyze(weights)
    states = census.network.state(np.arange(256))
    assert np.array_equal(states[census.successor], step(weights, states))
    assert census.network.index(states[37]) == 37
    assert np.bincount(census.label).tolist() == [a.basin for a in census.attractors]
    assert np.array_equal(np.bincount(census.depth), census.transient_histogram)
    assert census.garden_of_eden == 256 - len(set(census.successor))
    with pytest.raises(hopcube.Refusal, match="no state"):
        census.network.state(256)


def test_attractors_close_and_have_their_energy(weights):
    for attractor in hopcube.analyze(weights).attractors:
        states = attractor.states
        assert states.shape == (attractor.length, 4)
        assert np.array_equal(step(weights, states), np.roll(states, -1, axis=0))
        assert isinstance(attractor.energy, Fraction) and not attractor.tied
        lowest = min(-(state.conj() @ weights @ state).real for state in states)
        assert float(attractor.energy) == pytest.approx(lowest)


def test_async_attractors_agree_with_networkx(weights):
    census = hopcube.analyze(weights + weights.conj().T, mode="async")
    graph = census.to_networkx()
    found = [set(attractor.indices) for attractor in census.attractors]
    assert sorted(map(sorted, found)) == sorted(map(sorted, nx.attracting_components(graph)))
    for position, attractor in enumerate(census.attractors):
        assert attractor.weak_basin == 1 + len(nx.ancestors(graph, attractor.first_index))
        assert attractor.strong_basin == np.count_nonzero(census.label == position)
        assert attractor.probability is None
    assert np.count_nonzero(census.label != hopcube.SEVERAL) == census.committed_states


def test_a_million_attractors_stay_in_the_library():
    identity = np.eye(10)
    tracemalloc.start()
    census = hopcube.analyze(identity)
    attractors = census.attractors
    assert len(attractors) == attractors.columns["basin"].sum() == 4**10
    assert attractors[-1].states.tolist() == [[1 + 1j] * 10]
    assert attractors[-1] == attractors[4**10 - 1] != attractors[0]
    assert len(repr(attractors)) < 200 and len(str(census)) < 2000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_columns_outlive_their_census_and_are_read_only(weights):
    expected = [a.basin for a in hopcube.analyze(weights).attractors]
    basins = hopcube.analyze(weights).attractors.columns["basin"]
    gc.collect()
    assert basins.tolist() == expected
    with pytest.raises(ValueError, match="read-only"):
        basins[0] = 0
    assert list(hopcube.analyze(weights, top=0).attractors) == []


def test_per_state_arrays_respect_the_memory_cap():
    census = hopcube.analyze(np.eye(12), memory="64M", top=1)
    for name in ("successor", "label"):
        with pytest.raises(hopcube.Refusal, match="memory"):
            getattr(census, name)


def test_tables_and_graphs(weights):
    census = hopcube.analyze(weights)
    assert census.to_pandas().basin.tolist() == [a.basin for a in census.attractors]
    assert set(census.to_networkx().edges) == set(enumerate(census.successor))
    edges = hopcube.graph(weights, basin=1).to_pandas()
    assert edges.source.tolist() == np.flatnonzero(census.label == 0).tolist()
    assert edges.target.tolist() == census.successor[edges.source].tolist()
    assert hopcube.minimize(weights, spectrum=True).to_pandas()["count"].sum() == 256
    assert hopcube.minimize(weights, levels=3).to_pandas().value.is_monotonic_increasing
    assert hopcube.experiment("hermitian", count=30).to_pandas().runs.sum() == 30
    assert "dummy-node" in hopcube.verify(weights).to_pandas().id.tolist()


def test_states_of_traces_and_optima(weights):
    trace = hopcube.trace(weights, seed=1)
    assert len(trace.to_pandas()) == len(trace.states) == trace.transient + trace.length
    assert np.array_equal(trace.states[1:], step(weights, trace.states[:-1]))
    optima = hopcube.minimize(weights)
    values = [(x.conj() @ weights @ x).real for x in optima.states]
    assert values == pytest.approx([float(optima.value)] * optima.count)


def test_pictures_for_jupyter(weights):
    census = hopcube.analyze(weights)
    for shown in [
        census,
        census.network,
        *census.figures.values(),
        hopcube.analyze(weights, mode="async"),
        hopcube.graph(weights, attractors=True),
        hopcube.experiment("hermitian", count=30),
    ]:
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
