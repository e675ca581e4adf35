#!/usr/bin/env python3
"""Trains a small network on exact 3x3 distances, and compares it with Manhattan distance.

python examples/learned_heuristic.py [PLOT.pdf]
"""

import io
import sys
import warnings

import numpy as np
from numpy.typing import NDArray

import tilebench

Boards = NDArray[np.int64]
Floats = NDArray[np.float32]

CELLS, HIDDEN = 9, 128
STEPS, BATCH, RATE = 4000, 256, 0.01


def one_hot(boards: Boards) -> Floats:
    """An input for each pair of a cell and a tile."""
    return np.eye(CELLS, dtype=np.float32)[boards].reshape(len(boards), -1)


class Network:
    """One hidden layer of rectified units."""

    def __init__(self, random: np.random.Generator) -> None:
        shapes = [(CELLS * CELLS, HIDDEN), (HIDDEN,), (HIDDEN,), (1,)]
        self.weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]

    def forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        first, first_bias, second, second_bias = self.weights
        hidden = np.maximum(inputs @ first + first_bias, 0)
        return hidden, hidden @ second + second_bias

    def __call__(self, boards: Boards) -> Floats:
        """The heuristic: an estimate for each row of `boards`."""
        return np.maximum(self.forward(one_hot(boards))[1], 0)

    def train(self, boards: Boards, distances: Floats, random: np.random.Generator) -> None:
        """Least squares, by RMSprop."""
        batches = random.integers(len(boards), size=(STEPS, BATCH))
        squares = [np.ones_like(weights) for weights in self.weights]
        for step, batch in enumerate(batches):
            inputs = one_hot(boards[batch])
            hidden, outputs = self.forward(inputs)
            error = (outputs - distances[batch]) / BATCH
            blame = np.outer(error, self.weights[2]) * (hidden > 0)
            slopes = [inputs.T @ blame, blame.sum(axis=0), error @ hidden, error.sum()]
            for weights, slope, square in zip(self.weights, slopes, squares, strict=True):
                square += 0.05 * (slope**2 - square)
                weights -= RATE * (1 - step / STEPS) * slope / np.sqrt(square + 1e-8)


def main() -> None:
    # On Windows, output that is redirected has an encoding without the tables' lines.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    random = np.random.default_rng(1)
    # The shortest and the longest lengths have fewer boards than we ask for.
    warnings.filterwarnings("ignore", "fewer boards")
    known = tilebench.generate(length=range(32), count=3000)
    held_out = tilebench.generate(count=20, seed=2)
    known = known[~known["board"].isin(held_out["board"])]
    network = Network(random)
    network.train(tilebench.tiles(known), known["length"].to_numpy(np.float32), random)

    rows = tilebench.run(
        {"held-out": held_out},
        ["astar:manhattan", "astar:net", "astar:net:batch=10"],
        heuristics={"net": network},
    )
    print(tilebench.report(rows, metric="length,expanded,time"))
    print()
    print(tilebench.check_heuristic(network))
    for path in sys.argv[1:]:
        tilebench.report(rows, plot="scatter", solver="astar:manhattan,astar:net").save(path)


if __name__ == "__main__":
    main()
