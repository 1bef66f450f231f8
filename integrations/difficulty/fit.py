"""Fits the weights of sokomill's difficulty score to play counts, and cross-validates them by collection.

The data is a CSV file with the columns collection, played, solved and board.
"""

from __future__ import annotations

import argparse
import csv
import io
import math
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Row = dict[str, str]
Array = NDArray[np.float64]

# The terms of src/difficulty/score.rs, in its order.
TERMS: dict[str, Callable[[Row], float]] = {
    "ln(1 + surprise)": lambda row: math.log1p(float(row["surprise"])),
    "ln(states / live_states)": lambda row: math.log(int(row["states"]) / int(row["live_states"])),
    "ln(1 + bottlenecks)": lambda row: math.log1p(int(row["bottlenecks"])),
    "ln(1 + traps)": lambda row: math.log1p(int(row["traps"])),
    "ln(1 + lures)": lambda row: math.log1p(int(row["lures"])),
    "corridor_fraction": lambda row: float(row["corridor_fraction"]),
}
PENALTY = 8.0
# The target is the normal score of a level's rank by failed plays, with this mean and deviation.
MEAN, DEVIATION = 5.0, 2.0


def ranks(values: Array) -> Array:
    """Ranks from 1; equal values share their mean rank."""
    order = np.sort(values)
    return np.asarray(np.searchsorted(order, values, "left") + np.searchsorted(order, values, "right") + 1) / 2


def spearman(first: Array, second: Array) -> float:
    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def fit(terms: Array, failures: Array) -> tuple[float, Array]:
    """Ridge regression on standardised terms. Returns the base and the weights of the raw terms."""
    target = np.array([NormalDist(MEAN, DEVIATION).inv_cdf(rank / (len(failures) + 1)) for rank in ranks(failures)])
    mean, spread = terms.mean(axis=0), np.maximum(terms.std(axis=0), 1e-9)
    scaled = (terms - mean) / spread
    gram = scaled.T @ scaled + PENALTY * np.eye(len(mean))
    weights = np.linalg.solve(gram, scaled.T @ (target - target.mean())) / spread
    return float(target.mean() - weights @ mean), weights


def cross_validated(terms: Array, failures: Array, collections: list[str]) -> Array:
    """Each level's score under weights fitted without its collection."""
    scores = np.zeros(len(failures))
    for collection in set(collections):
        held = np.array(collections) == collection
        base, weights = fit(terms[~held], failures[~held])
        scores[held] = base + terms[held] @ weights
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the play counts")
    parser.add_argument("--sokomill", default="sokomill", help="the program that measures the levels")
    args = parser.parse_args()
    command = [args.sokomill, "solve", str(args.data), "--metrics", "--max-states", "1000000", "-q"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout
    rows = [row for row in csv.DictReader(io.StringIO(output)) if row["difficulty"]]
    if not rows or not {"collection", "played", "solved"} <= rows[0].keys():
        parser.error(f"{args.data} needs solvable levels, and the columns collection, played, solved and board")
    collections = [row["collection"] for row in rows]
    if len(set(collections)) < 2:
        parser.error("cross-validation needs at least two collections")
    terms = np.array([[term(row) for term in TERMS.values()] for row in rows])
    failures = np.array([1 - int(row["solved"]) / int(row["played"]) for row in rows])

    base, weights = fit(terms, failures)
    print(f"{len(rows)} levels in {len(set(collections))} collections\n\n{base:7.3f}")
    for name, weight, column in zip(TERMS, weights, terms.T, strict=True):
        print(f"{weight:+7.3f} {name:26} Spearman alone {spearman(column, failures):.2f}")
    print(f"\nSpearman, cross-validated: {spearman(cross_validated(terms, failures, collections), failures):.3f}")
    print(f"Spearman, fitted:          {spearman(terms @ weights, failures):.3f}")
    for name in ("difficulty", "pushes"):
        print(f"Spearman of {name + ':':15}{spearman(np.array([float(row[name]) for row in rows]), failures):.3f}")


if __name__ == "__main__":
    main()
