import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow.parquet

import sokomill

EXAMPLES = Path(__file__).parents[1] / "examples"


def run(name, *arguments):
    return subprocess.run(
        [sys.executable, EXAMPLES / name, *arguments], check=True, capture_output=True, text=True
    ).stdout


def test_the_verl_set_has_no_leak_and_rewards_progress(tmp_path):
    run("verl_dataset.py", tmp_path)
    train, test = (pyarrow.parquet.read_table(tmp_path / f"{split}.parquet").to_pylist() for split in ("train", "test"))
    assert len({sokomill.Level(row["reward_model"]["ground_truth"]).id for row in train + test}) == 10_500
    compute_score = runpy.run_path(str(EXAMPLES / "verl_dataset.py"))["compute_score"]
    board, extra = test[0]["reward_model"]["ground_truth"], test[0]["extra_info"]
    (solution,) = sokomill.solve(board, objective="moves")["solution"].to_pylist()
    rewards = [
        compute_score("sokomill", f"<answer>{moves}</answer>", board, extra) for moves in ("?", solution[:-1], solution)
    ]
    assert 0 == rewards[0] < rewards[1] < rewards[2] == 1


def test_the_imitation_set_has_a_best_action_for_each_position(tmp_path):
    run("imitation.py", tmp_path / "set.npz")
    arrays = np.load(tmp_path / "set.npz")
    assert arrays["observations"].shape == (len(arrays["distances"]), 10, 10, 2)
    assert arrays["best_actions"].any(1).all() and arrays["distances"].min() == 1


def test_the_learner_learns():
    shares = [int(share) for share in re.findall(r"(\d+)% solved", run("q_learning.py"))]
    assert shares[-1] > shares[0] + 25


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (EXAMPLES.parents[1] / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) > 3
    exec("\n".join(blocks), {})


def test_the_recipe_makes_levels_that_an_agent_solves_half_of_the_time():
    def agent(board):
        return sokomill.solve(board, objective="moves")["solution"][0].as_py()[:18]

    (code,) = re.findall(r"```python\n(.*?)```", (EXAMPLES.parents[1] / "docs/recipes.md").read_text(), re.DOTALL)
    names = {"agent": agent}
    exec(code, names)
    solved = [sokomill.score(board, agent(board)).ok for board in names["lessons"]["board"].to_pylist()]
    assert 0.25 < np.mean(solved) < 0.75
