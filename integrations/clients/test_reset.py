"""The manual's recipe for `generate_room`, in trainers that make a level inside `reset`."""

import random
import re
from pathlib import Path

import pytest
import sokomill

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text()


@pytest.fixture
def recipe():
    """The names that the manual's code defines."""
    (code,) = (block for block in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL) if "def generate_room" in block)
    names = {"sokomill": sokomill}
    exec(code, names)
    return names


def solution(recipe, seed):
    level = recipe["sampler"].level(random.Random(seed).getrandbits(64))
    return sokomill.solve([level], objective="moves")["solution"][0].as_py().lower()


def test_gym_sokoban_plays_the_samplers_levels(recipe, monkeypatch):
    from gym_sokoban.envs import sokoban_env

    monkeypatch.setattr(sokoban_env, "generate_room", recipe["generate_room"])
    env = sokoban_env.SokobanEnv(dim_room=(6, 6), num_boxes=1)
    for seed in range(20):
        random.seed(seed)
        env.reset(render_mode="tiny_rgb_array")
        steps = [env.step("udlr".index(letter) + 1, "tiny_rgb_array") for letter in solution(recipe, seed)]
        assert steps[-1][3]["all_boxes_on_target"] and not any(done for _, _, done, _ in steps[:-1])


def test_textarena_plays_the_level_of_each_seed(recipe, monkeypatch):
    from textarena.envs.Sokoban import env as arena

    monkeypatch.setattr(arena, "generate_room", recipe["generate_room"])
    words = {"u": "[up]", "d": "[down]", "l": "[left]", "r": "[right]"}
    for seed in range(20):
        env = arena.SokobanEnv(num_boxes=1)
        env.reset(num_players=1, seed=seed)
        endings = [env.step(words[letter])[0] for letter in solution(recipe, seed)]
        assert endings[-1] and not any(endings[:-1]) and env.close()[0] == {0: 1}
