"""Writes train.parquet and test.parquet in verl's layout. `compute_score` is their reward function.

Give verl this file as `custom_reward_function.path`.
"""

import argparse
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet

import sokomill

PROMPT = """Solve this Sokoban level: push every box onto a goal. You can push one box at a time, and cannot pull.
# is a wall, _ floor, . a goal, $ a box, * a box on a goal, @ you, and + you on a goal.

{board}

Give your moves as <answer>up, left, down, right</answer>."""


def compute_score(data_source: str, solution_str: str, ground_truth: str, extra_info: Any = None, **_: Any) -> float:
    """1 for a solution, and up to a half for moves that end nearer to one."""
    result = sokomill.score(ground_truth, solution_str, distance=True)
    if result.ok:
        return 1.0
    if result.distance_left is None or extra_info is None:
        return 0.0
    return max(0.0, 1 - result.distance_left / int(extra_info["moves"])) / 2


def in_verl_layout(levels: pyarrow.Table, split: str) -> pyarrow.Table:
    rows = [
        {
            "data_source": "sokomill",
            "prompt": [
                {
                    "role": "user",
                    "content": PROMPT.format(board=sokomill.Level(level["board"]).describe(symbols="#_.$*@+")),
                }
            ],
            "ability": "planning",
            "reward_model": {"style": "rule", "ground_truth": level["board"]},
            "extra_info": {"split": split, "index": index, "id": level["id"], "moves": level["moves"]},
        }
        for index, level in enumerate(levels.to_pylist())
    ]
    return pyarrow.Table.from_pylist(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)

    made = sokomill.generate(10_500, seed=1, size=(7, 7), boxes=2, objective="moves")
    for split, levels in sokomill.split(made, {"train": "rest", "test": 500}).items():
        pyarrow.parquet.write_table(in_verl_layout(levels, split), folder / f"{split}.parquet")
        print(f"{folder / split}.parquet: {levels.num_rows:,} levels")


if __name__ == "__main__":
    main()
