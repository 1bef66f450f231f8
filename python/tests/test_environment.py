import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import sokomill

ENV = "sokomill/Sokoban-v0"
EASY = "#######|#_____#|#@$_._#|#_____#|#######"


@pytest.mark.parametrize("options", [{"preset": "boxoban"}, {"levels": [EASY], "oracle": True}, {"size": (9, 6)}])
def test_gymnasium_accepts_it(options):
    check_env(gymnasium.make(ENV, render_mode="rgb_array", **options).unwrapped)


def test_the_best_moves_solve_a_level_in_its_distance():
    env = gymnasium.make(ENV, size=(8, 8), boxes=2, oracle=True, max_steps=None)
    for seed in range(20):
        _, info = env.reset(seed=seed)
        start, total = sokomill.Level(info["board"]), 0
        (moves,) = sokomill.solve([start], objective="moves")["moves"].to_pylist()
        waiting = start.boxes - info["board"].count("*")
        for left in range(moves, 0, -1):
            assert info["distance"] == left
            observation, reward, terminated, _, info = env.step("urdl".index(info["best_moves"][-1]))
            assert (observation == env.unwrapped.position.to_array()).all() and terminated == (left == 1)
            total += reward
        assert info["is_success"] and total == pytest.approx(10 + waiting - 0.1 * moves)


def test_an_episode_ends_when_lost_or_too_long():
    env = gymnasium.make(ENV, levels=[EASY], end_when_lost=True, max_steps=3, render_mode="ansi")
    env.reset()
    steps = [env.step(action) for action in (0, 1, 2)]
    assert [(step[2], step[4]["distance"]) for step in steps] == [(False, 3), (False, 4), (True, -1)]
    env.reset()
    assert [env.step(3)[2:4] for _ in range(3)] == [(False, False), (False, False), (False, True)]
    assert sokomill.Level(env.render()).board == EASY


@pytest.mark.parametrize("from_corpus", [False, True])
def test_reset_changes_the_band(from_corpus):
    shape = {"levels": sokomill.generate(300, seed=1, size=(9, 9))} if from_corpus else {"size": (9, 9)}
    envs = gymnasium.make_vec(ENV, num_envs=16, **shape)
    for band in ((5, 6), (8, 9)):
        boards = [*envs.reset(options={"pushes": band})[1]["board"], *envs.reset()[1]["board"]]
        assert all(band[0] <= pushes <= band[1] for pushes in sokomill.solve(boards)["pushes"].to_pylist())


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_native_vector_plays_as_gymnasiums_own(mode):
    options = {"num_envs": 8, "levels": [EASY], "max_steps": 9}
    ours = gymnasium.make_vec(ENV, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(ENV, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert (ours.reset(seed=1)[0] == theirs.reset(seed=1)[0]).all()
    for actions in np.random.default_rng(1).integers(4, size=(300, 8)):
        for mine, expected in zip(ours.step(actions)[:4], theirs.step(actions)[:4], strict=True):
            assert (mine == expected).all()


def test_bad_use_is_an_ordinary_exception():
    envs = gymnasium.make_vec(ENV, num_envs=2, size=(7, 7))
    with pytest.raises(ValueError, match="reset"):
        envs.step([0, 0])
    envs.reset()
    for actions in ([0], [0, 4], [-1, 0]):
        with pytest.raises(ValueError):
            envs.step(actions)
    with pytest.raises(ValueError, match="pad_to"):
        envs.reset(options={"size": (9, 9)})
    with pytest.raises(ValueError):
        gymnasium.make(ENV, levels=[])


def test_fresh_levels_may_be_mixed_and_any_column_may_be_banded():
    env = gymnasium.make("sokomill/Sokoban-v0", style="puzzle", boxes=(2, 3), size=[(8, 8), (9, 7)])
    observation, info = env.reset(seed=1, options={"band": {"boxes": 3}})
    assert observation.shape == (8, 9, 2) and sokomill.Level(info["board"]).boxes == 3

    env = gymnasium.make("sokomill/Sokoban-v0", levels=sokomill.generate(30, seed=1, boxes=(1, 2)))
    boards = [env.reset(seed=seed, options={"band": {"box_changes": (2, None)}})[1]["board"] for seed in range(8)]
    assert {sokomill.Level(board).boxes for board in boards} == {2}
