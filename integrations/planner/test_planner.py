"""Fast Downward reads our PDDL, and is an independent check of our optima."""

import csv
import importlib.util
import io
import shlex
import sys
from pathlib import Path

import pytest


@pytest.fixture
def planner():
    folder = Path(importlib.util.find_spec("up_fast_downward").origin).parent
    words = [sys.executable, folder / "downward/fast-downward.py", "--plan-file", "{output}", "{domain}", "{input}"]
    solver = shlex.join(map(str, [*words, "--search", "astar(blind())"]))
    return ["--solver", solver, "--protocol", "pddl", "--claims", "pushes", "--time-limit", 120]


def test_it_finds_our_optima_and_our_unsolvable_levels(planner, sokomill):
    shape = ["--size", "7x7..9x9", "--boxes", "1..3", "--unsolvable", 0.25]
    sokomill("generate", *shape, "-n", 12, "--seed", 1, "-o", "levels.csv")
    rows = list(csv.DictReader(io.StringIO(sokomill("bench", "levels.csv", *planner, "--runs", 1))))
    assert [row["answer"] for row in rows] == [row["expected"] for row in rows]
    assert len(rows) == 12 and "-1" in {row["answer"] for row in rows}


def test_stress_does_not_blame_it(planner, sokomill):
    assert sokomill("stress", *planner, "--size", "7x7", "--boxes", 3, "-n", 24, "--seed", 1).count(",ok,") == 24
