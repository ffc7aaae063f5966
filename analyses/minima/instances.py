"""Seeded instances: dense random forms, and look-alikes of the Biq Mac library's families."""

import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


def dense_form(path: Path, parts: int, seed: int, states: str = "real") -> list[str]:
    """Writes a Hermitian matrix with 17-digit Gaussian weights, and returns its arguments."""
    draw = random.Random(seed).gauss
    size = parts // 2 if states == "complex" else parts
    cells = [["0"] * size for _ in range(size)]
    for i, j in itertools.combinations(range(size), 2):
        cells[i][j] = cells[j][i] = repr(draw(0, 1))
        if states == "complex":
            imaginary = draw(0, 1)
            cells[i][j] += f"{imaginary:+}i"
            cells[j][i] += f"{-imaginary:+}i"
    path.write_text("".join(",".join(row) + "\n" for row in cells))
    return [str(path), "--states", states]


Weight = Callable[[random.Random], int]


def uniform(low: int, high: int) -> Weight:
    return lambda rng: rng.randint(low, high)


def plus_or_minus(rng: random.Random) -> int:
    return rng.choice((-1, 1))


@dataclass(frozen=True)
class Family:
    """A Max-Cut family, or with `diagonal` a QUBO family."""

    nodes: int
    density: float
    weight: Weight
    diagonal: Weight | None = None

    def write(self, path: Path, seed: int) -> list[str]:
        """Writes an instance, and returns its arguments."""
        rng = random.Random(seed)
        nodes = range(1, self.nodes + 1)
        pairs = list(itertools.combinations(nodes, 2))
        chosen = rng.sample(pairs, round(self.density * len(pairs)))
        lines = [f"{i} {j} {self.weight(rng)}\n" for i, j in chosen]
        if self.diagonal:
            lines += [f"{i} {i} {self.diagonal(rng)}\n" for i in nodes]
        path.write_text(f"{self.nodes} {len(lines)}\n" + "".join(lines))
        return [str(path), "--input-format", "qubo" if self.diagonal else "maxcut"]


@dataclass(frozen=True)
class Torus:
    """A spin glass on a periodic lattice, with Gaussian weights, as a Max-Cut instance."""

    side: int
    dimensions: int

    def write(self, path: Path, seed: int) -> list[str]:
        rng = random.Random(seed)
        nodes = self.side**self.dimensions
        lines = []
        for node, axis in itertools.product(range(nodes), range(self.dimensions)):
            step = self.side**axis
            wraps = node // step % self.side == self.side - 1
            neighbour = node + step - wraps * step * self.side
            lines.append(f"{node + 1} {neighbour + 1} {round(rng.gauss(0, 1e5))}\n")
        path.write_text(f"{nodes} {len(lines)}\n" + "".join(lines))
        return [str(path), "--input-format", "maxcut"]


LOOK_ALIKES: dict[str, Family | Torus] = {
    "g05_60": Family(60, 0.5, uniform(1, 1)),
    "g05_80": Family(80, 0.5, uniform(1, 1)),
    "g05_100": Family(100, 0.5, uniform(1, 1)),
    "pm1s_100": Family(100, 0.1, plus_or_minus),
    "pm1d_80": Family(80, 0.99, plus_or_minus),
    "pm1d_100": Family(100, 0.99, plus_or_minus),
    "w01_100": Family(100, 0.1, uniform(-10, 10)),
    "w09_100": Family(100, 0.9, uniform(-10, 10)),
    "pw01_100": Family(100, 0.1, uniform(1, 10)),
    "pw09_100": Family(100, 0.9, uniform(1, 10)),
    "bqp100": Family(100, 0.1, uniform(-100, 100), uniform(-100, 100)),
    "gka_a100": Family(100, 0.0625, uniform(-100, 100), uniform(-100, 100)),
    "gka_b125": Family(125, 1, uniform(1, 100), uniform(-63, 0)),
    "gka_c100": Family(100, 0.1, uniform(-50, 50), uniform(-100, 100)),
    "gka_d100": Family(100, 1, uniform(-50, 50), uniform(-75, 75)),
    "be100": Family(100, 1, uniform(-50, 50), uniform(-100, 100)),
    "be120.8": Family(120, 0.8, uniform(-50, 50), uniform(-100, 100)),
    "be150.8": Family(150, 0.8, uniform(-50, 50), uniform(-100, 100)),
    "gka_e200": Family(200, 0.3, uniform(-50, 50), uniform(-100, 100)),
    "be250": Family(250, 0.1, uniform(-50, 50), uniform(-100, 100)),
    "bqp250": Family(250, 0.1, uniform(-100, 100), uniform(-100, 100)),
    "t2g20": Torus(20, 2),
    "t3g7": Torus(7, 3),
}

HARDEST_LOOK_ALIKES = {
    "be200.8": Family(200, 0.8, uniform(-50, 50), uniform(-100, 100)),
}
