"""Chooses the terms of sokomill's `challenge`, fits their weights to play counts, and cross-validates both steps.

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
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Row = dict[str, str]
Array = NDArray[np.float64]


def log_of(column: str) -> Callable[[Row], float]:
    return lambda row: math.log1p(float(row[column]))


LOGGED = """
    quick_surprise box_changes box_lines bottlenecks traps lures detour
    pushes moves boxes optimal_solutions live_states
"""
# Each is taken on the tidied level, and says how it plays. src/difficulty/score.rs has those that were chosen.
CANDIDATES: dict[str, Callable[[Row], float]] = {
    **{f"ln(1 + {column})": log_of(column) for column in LOGGED.split()},
    "ln(states / live_states)": lambda row: math.log(int(row["states"]) / int(row["live_states"])),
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


@dataclass(frozen=True)
class Plays:
    """A row of `terms`, a share of failed plays and a collection for each level."""

    terms: Array
    failures: Array
    collections: NDArray[np.intp]
    tiers: Array | None

    def of_levels(self, kept: NDArray[np.bool_]) -> Plays:
        return Plays(self.terms[kept], self.failures[kept], self.collections[kept], self.tiers)

    def of_terms(self, kept: list[int]) -> Plays:
        tiers = None if self.tiers is None else self.tiers[:, [*kept, -1]]
        return Plays(self.terms[:, kept], self.failures, self.collections, tiers)


def tier_rows(tiers: list[Array]) -> Array | None:
    """A few rows of terms, each with its target last, whose squared error is the mean of the two sets' levels."""
    if not tiers:
        return None
    rows = np.column_stack([np.concatenate(tiers), np.repeat([0.0, TIER_GAP], [len(tier) for tier in tiers])])
    return np.asarray(np.linalg.qr((rows - rows.mean(axis=0)) / math.sqrt(len(rows)), mode="r"))


@cache
def normal_scores(count: int) -> Array:
    """The target for each rank among `count`, at twice the rank, as ties give halves."""
    quantile = NormalDist(MEAN, DEVIATION).inv_cdf
    return np.array([quantile(max(twice, 1) / 2 / (count + 1)) for twice in range(2 * count + 1)])


def fit(plays: Plays) -> tuple[float, Array]:
    """Ridge regression on standardised terms. Returns the constant and the weights of the raw terms."""
    target = normal_scores(len(plays.failures))[(2 * ranks(plays.failures)).astype(int)]
    mean, spread = plays.terms.mean(axis=0), np.maximum(plays.terms.std(axis=0), 1e-9)
    rows, wanted = (plays.terms - mean) / spread, target - target.mean()
    if plays.tiers is not None:
        tiers = math.sqrt(TIER_WEIGHT * len(target)) * plays.tiers
        rows, wanted = np.concatenate([rows, tiers[:, :-1] / spread]), np.concatenate([wanted, tiers[:, -1]])
    weights = np.linalg.solve(rows.T @ rows + PENALTY * np.eye(len(mean)), rows.T @ wanted) / spread
    return float(target.mean() - weights @ mean), weights


def cross_validated(plays: Plays, score: Callable[[Plays, Array], Array]) -> Array:
    """Each level's score, by a method that has seen only the other collections."""
    scores = np.zeros(len(plays.failures))
    for collection in np.unique(plays.collections):
        held = plays.collections == collection
        scores[held] = score(plays.of_levels(~held), plays.terms[held])
    return scores


def by_all_terms(plays: Plays, terms: Array) -> Array:
    base, weights = fit(plays)
    return base + terms @ weights


def by_chosen_terms(plays: Plays, terms: Array) -> Array:
    chosen = choose(plays)
    return by_all_terms(plays.of_terms(chosen), terms[:, chosen])


def choose(plays: Plays) -> list[int]:
    """Drops one term after another, as long as that does no harm to the cross-validated correlation."""

    def worth(terms: list[int]) -> float:
        return spearman(cross_validated(plays.of_terms(terms), by_all_terms), plays.failures)

    chosen = list(range(plays.terms.shape[1]))
    while len(chosen) > 1:
        fewer = max(([term for term in chosen if term != dropped] for dropped in chosen), key=worth)
        if worth(fewer) < worth(chosen):
            break
        chosen = fewer
    return chosen


def measure(program: str, levels: Path) -> list[Row]:
    """The rows of the tidied levels that have a score, with their fewest pushes and their fewest moves."""

    def run(*words: str, text: str | None = None) -> str:
        return subprocess.run([program, *words, "-q"], input=text, stdout=subprocess.PIPE, text=True).stdout

    tidy = run("convert", str(levels), "--tidy")
    by_pushes = csv.DictReader(io.StringIO(run("solve", "-", "--metrics", "--max-states", "1000000", text=tidy)))
    by_moves = csv.DictReader(io.StringIO(run("solve", "-", "--objective", "moves", text=tidy)))
    rows = [row | {"moves": other["moves"]} for row, other in zip(by_pushes, by_moves, strict=True) if row["challenge"]]
    if not rows:
        raise SystemExit(f"{levels} has no solvable levels")
    return rows


def terms_of(rows: list[Row]) -> Array:
    return np.array([[term(row) for term in CANDIDATES.values()] for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the play counts")
    parser.add_argument("--tiers", nargs=2, type=Path, default=[], metavar=("EASY", "HARD"), help="two level files")
    parser.add_argument("--sokomill", default="sokomill", help="the program that measures the levels")
    args = parser.parse_args()
    rows = measure(args.sokomill, args.data)
    if not {"collection", "played", "solved"} <= rows[0].keys():
        parser.error(f"{args.data} needs the columns collection, played, solved and board")
    names, collections = np.unique([row["collection"] for row in rows], return_inverse=True)
    if len(names) < 3:
        parser.error("cross-validation needs at least three collections")
    failures = np.array([1 - int(row["solved"]) / int(row["played"]) for row in rows])
    plays = Plays(
        terms_of(rows),
        failures,
        collections,
        tier_rows([terms_of(measure(args.sokomill, path)) for path in args.tiers]),
    )

    chosen = choose(plays)
    base, weights = fit(plays.of_terms(chosen))
    print(f"{len(rows)} levels in {len(names)} collections\n\n{base:7.3f}")
    for term, weight in zip(chosen, weights, strict=True):
        print(
            f"{weight:+7.3f} {list(CANDIDATES)[term]:26} Spearman alone {spearman(plays.terms[:, term], failures):.2f}"
        )
    print(f"\nSpearman, cross-validated: {spearman(cross_validated(plays, by_chosen_terms), failures):.3f}")
    print(f"Spearman, fitted:          {spearman(plays.terms[:, chosen] @ weights, failures):.3f}")
    for name in ("challenge", "pushes"):
        print(f"Spearman of {name + ':':15}{spearman(np.array([float(row[name]) for row in rows]), failures):.3f}")


if __name__ == "__main__":
    main()
