"""Kinds of network that nothing was tuned to, each a function of a generator and a size."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Weights = NDArray[np.complex128]


def normal(rng: Generator, rows: int, columns: int) -> Weights:
    return rng.normal(size=(rows, columns)) + 1j * rng.normal(size=(rows, columns))


def dense(rng: Generator, n: int) -> Weights:
    return normal(rng, n, n)


def mirrored(weights: Weights) -> Weights:
    upper = np.triu(weights, 1)
    return upper + upper.conj().T


def hermitian(rng: Generator, n: int) -> Weights:
    return mirrored(dense(rng, n))


def ternary(rng: Generator, n: int) -> Weights:
    return mirrored(rng.integers(-1, 2, (n, n)) + 1j * rng.integers(-1, 2, (n, n)))


def hebbian(rng: Generator, n: int) -> Weights:
    patterns = rng.choice([-1, 1], (3, n)) + 1j * rng.choice([-1, 1], (3, n))
    return mirrored(patterns.T @ patterns.conj())


def tenths(rng: Generator, n: int) -> Weights:
    """As floats, which turns the ties of the decimals into near misses."""
    return np.round(hermitian(rng, n) / 2, 1)


def low_rank(rng: Generator, n: int) -> Weights:
    factor = normal(rng, n, 2)
    return mirrored(factor @ factor.conj().T)


def sparse(rng: Generator, n: int) -> Weights:
    return mirrored(dense(rng, n) * (rng.random((n, n)) < 3 / n))


def thirty_orders(rng: Generator, n: int) -> Weights:
    return mirrored(dense(rng, n) * 10 ** rng.uniform(-15, 15, (n, n)))


def huge_and_tiny(rng: Generator, n: int) -> Weights:
    """The large weights often cancel, and leave the small ones to decide."""
    large = ternary(rng, n) * 2.0**63
    return np.where(large != 0, large, hermitian(rng, n))


def strong_diagonal(strength: float) -> Callable[[Generator, int], Weights]:
    return lambda rng, n: hermitian(rng, n) + strength * np.sqrt(2 * n) * np.eye(n)


def all_positive(rng: Generator, n: int) -> Weights:
    return mirrored(rng.random((n, n)) + 0j)


def rings(rng: Generator, n: int) -> Weights:
    """Rings of coprime lengths, and a last neuron that listens to all: very long cycles."""
    weights = np.zeros((n, n), complex)
    starts = [start for start in (0, 3, 7, 12, 23) if start < n - 1]
    for start, end in zip(starts, [*starts[1:], n - 1], strict=True):
        weights[start:end, start:end] = np.roll(np.eye(end - start), 1, axis=0)
        weights[start] *= 1j
    weights[-1] = normal(rng, 1, n)
    return weights


@dataclass(frozen=True)
class Kind:
    draw: Callable[[Generator, int], Weights]
    states: str = "complex"
    thresholds: bool = False

    def write(self, folder: Path, parts: int, seed: int) -> list[str]:
        """Saves a network of this many parts, or one more if real, and returns its arguments."""
        rng = np.random.default_rng(seed)
        complex_states = self.states == "complex"
        n = parts // 2 if complex_states else parts + 1
        arrays = {"M": self.draw(rng, n), "T": normal(rng, 1, n)[0] * self.thresholds}
        path = folder / "network.npz"
        np.savez(path, **{k: v if complex_states else v.real for k, v in arrays.items()})
        return [str(path), "--states", self.states]


KINDS = {
    "benchmark": Kind(hermitian, thresholds=True),
    "hermitian": Kind(hermitian),
    "unstructured": Kind(dense, thresholds=True),
    "sparse": Kind(sparse),
    "low-rank": Kind(low_rank),
    "hebbian": Kind(hebbian),
    "ternary": Kind(ternary),
    "tenths": Kind(tenths),
    "hebbian-over-n": Kind(lambda rng, n: hebbian(rng, n) / n),
    "all-positive": Kind(all_positive),
    "thirty-orders": Kind(thirty_orders),
    "huge-and-tiny": Kind(huge_and_tiny),
    "odd-real": Kind(dense, "real", thresholds=True),
    "odd-binary": Kind(hermitian, "binary", thresholds=True),
    "diagonal": Kind(strong_diagonal(0.7), thresholds=True),
    "strong-diagonal": Kind(strong_diagonal(1.5), thresholds=True),
    "long-cycles": Kind(rings),
}
