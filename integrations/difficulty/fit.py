"""Fits the weights of sokomill's difficulty score to play counts, and cross-validates them by collection.

The data is a CSV file with the columns collection, played, solved and board. Two sets of levels that
are known to differ, such as Boxoban's unfiltered and hard ones, can join the fit as a second, weaker target.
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
    "ln(1 + box_changes)": lambda row: math.log1p(int(row["box_changes"])),
    "ln(1 + islands)": lambda row: math.log1p(int(row["islands"])),
    "dead_cell_fraction": lambda row: float(row["dead_cell_fraction"]),
}
PENALTY = 8.0
# The target is the normal score of a level's rank by failed plays, with this mean and deviation.
MEAN, DEVIATION = 5.0, 2.0
# The gap that is asked for between the two sets, and their weight beside the play counts.
TIER_GAP, TIER_WEIGHT = 3.6, 0.6


def ranks(values: Array) -> Array:
    """Ranks from 1; equal values share their mean rank."""
    order = np.sort(values)
    below, through = np.searchsorted(order, values, "left"), np.searchsorted(order, values, "right")
    return np.asarray((below + through + 1) / 2, dtype=np.float64)


def spearman(first: Array, second: Array) -> float:
    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def fit(terms: Array, failures: Array, tiers: list[Array]) -> tuple[float, Array]:
    """Ridge regression on standardised terms. Returns the constant and the weights of the raw terms.

    `tiers` is empty, or holds the terms of the easy and of the hard levels.
    """
    target = np.array([NormalDist(MEAN, DEVIATION).inv_cdf(rank / (len(failures) + 1)) for rank in ranks(failures)])
    mean, spread = terms.mean(axis=0), np.maximum(terms.std(axis=0), 1e-9)
    rows, wanted = (terms - mean) / spread, target - target.mean()
    if tiers:
        both = np.concatenate(tiers)
        gaps = np.repeat([0.0, TIER_GAP], [len(tier) for tier in tiers])
        share = math.sqrt(TIER_WEIGHT * len(terms) / len(both))
        rows = np.concatenate([rows, share * (both - both.mean(axis=0)) / spread])
        wanted = np.concatenate([wanted, share * (gaps - gaps.mean())])
    weights = np.linalg.solve(rows.T @ rows + PENALTY * np.eye(len(mean)), rows.T @ wanted) / spread
    return float(target.mean() - weights @ mean), weights


def cross_validated(terms: Array, failures: Array, tiers: list[Array], collections: list[str]) -> Array:
    """Each level's score under weights fitted without its collection."""
    scores = np.zeros(len(failures))
    for collection in set(collections):
        held = np.array(collections) == collection
        base, weights = fit(terms[~held], failures[~held], tiers)
        scores[held] = base + terms[held] @ weights
    return scores


def measure(program: str, levels: Path) -> list[Row]:
    """The rows of the levels that have a score."""
    command = [program, "solve", str(levels), "--metrics", "--max-states", "1000000", "-q"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout
    rows = [row for row in csv.DictReader(io.StringIO(output)) if row["difficulty"]]
    if not rows:
        raise SystemExit(f"{levels} has no solvable levels")
    return rows


def terms_of(rows: list[Row]) -> Array:
    return np.array([[term(row) for term in TERMS.values()] for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the play counts")
    parser.add_argument("--tiers", nargs=2, type=Path, default=[], metavar=("EASY", "HARD"), help="two level files")
    parser.add_argument("--sokomill", default="sokomill", help="the program that measures the levels")
    args = parser.parse_args()
    rows = measure(args.sokomill, args.data)
    if not {"collection", "played", "solved"} <= rows[0].keys():
        parser.error(f"{args.data} needs the columns collection, played, solved and board")
    collections = [row["collection"] for row in rows]
    if len(set(collections)) < 2:
        parser.error("cross-validation needs at least two collections")
    terms, tiers = terms_of(rows), [terms_of(measure(args.sokomill, path)) for path in args.tiers]
    failures = np.array([1 - int(row["solved"]) / int(row["played"]) for row in rows])

    base, weights = fit(terms, failures, tiers)
    print(f"{len(rows)} levels in {len(set(collections))} collections\n\n{base:7.3f}")
    for name, weight, column in zip(TERMS, weights, terms.T, strict=True):
        print(f"{weight:+7.3f} {name:26} Spearman alone {spearman(column, failures):.2f}")
    held_out = cross_validated(terms, failures, tiers, collections)
    print(f"\nSpearman, cross-validated: {spearman(held_out, failures):.3f}")
    print(f"Spearman, fitted:          {spearman(terms @ weights, failures):.3f}")
    for name in ("difficulty", "pushes"):
        print(f"Spearman of {name + ':':15}{spearman(np.array([float(row[name]) for row in rows]), failures):.3f}")


if __name__ == "__main__":
    main()
