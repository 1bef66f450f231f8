"""Writes an imitation set: positions, each with all of its best actions and its distance.

Detours from the solutions show a learner how to recover from its own mistakes.
"""

import argparse
from pathlib import Path

import numpy as np
import pyarrow.compute

import sokomill

# The letter of each action number in the environment.
ACTIONS = "urdl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the .npz file to write")
    file = parser.parse_args().file

    levels = sokomill.generate(500, seed=1, preset="boxoban-original")
    # A solved or lost position has no move to imitate.
    rows = sokomill.states(levels, detours=2).filter(pyarrow.compute.field("distance") > 0)
    np.savez_compressed(
        file,
        observations=sokomill.to_arrays(rows),
        best_actions=np.array([[letter in best for letter in ACTIONS] for best in rows["best_moves"].to_pylist()]),
        distances=rows["distance"].to_numpy(),
        # Split by level, so that no solution has steps on both sides.
        levels=rows["level_index"].to_numpy(),
    )
    print(f"{file}: {rows.num_rows:,} positions of {levels.num_rows} levels")


if __name__ == "__main__":
    main()
