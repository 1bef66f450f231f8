"""Learns one-box levels by Q-learning, in NumPy alone, and prints the share of episodes that it solves."""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import sokomill

SIDE, BOARDS = 7, 32
ROUNDS, STEPS_A_ROUND = 10, 400
LEARNING_RATE, DISCOUNT, EXPLORATION = 0.2, 0.9, 0.05
WALL, GOAL, PLAYER, BOX = 1, 2, 3, 4
NEIGHBOURS = np.array([-SIDE, 1, SIDE, -1])
OFFSETS = (2 * SIDE - 1) ** 2


def offset(start: NDArray[np.intp], end: NDArray[np.intp]) -> NDArray[np.intp]:
    rows, columns = end // SIDE - start // SIDE, end % SIDE - start % SIDE
    return np.ravel_multi_index((rows + SIDE - 1, columns + SIDE - 1), (2 * SIDE - 1, 2 * SIDE - 1))


def situation(observations: NDArray[np.uint8]) -> NDArray[np.intp]:
    """One number for all that the learner sees: the way to the box, from there to the goal, and the walls beside it."""
    room, pieces = observations.reshape(BOARDS, -1, 2).transpose(2, 0, 1)
    player, box, goal = (pieces == PLAYER).argmax(1), (pieces == BOX).argmax(1), (room == GOAL).argmax(1)
    walls = np.take_along_axis(room, player[:, None] + NEIGHBOURS, 1) == WALL
    number: NDArray[np.intp] = (offset(player, box) * OFFSETS + offset(box, goal)) * 16 + walls @ [1, 2, 4, 8]
    return number


def main() -> None:
    levels = sokomill.generate(20_000, seed=1, size=(SIDE, SIDE), boxes=1, pushes=(1, 3))
    envs = gymnasium.make_vec("sokomill/Sokoban-v0", num_envs=BOARDS, levels=levels, max_episode_steps=30)
    random, values = np.random.default_rng(1), np.zeros((OFFSETS * OFFSETS * 16, 4))
    now, playing = situation(envs.reset(seed=1)[0]), np.ones(BOARDS, dtype=bool)
    for number in range(1, ROUNDS + 1):
        episodes = solved = 0
        for _ in range(STEPS_A_ROUND):
            explores = random.random(BOARDS) < EXPLORATION
            actions = np.where(explores, random.integers(4, size=BOARDS), values[now].argmax(1))
            observations, rewards, terminated, truncated, info = envs.step(actions)
            after = situation(observations)
            errors = rewards + DISCOUNT * values[after].max(1) * ~terminated - values[now, actions]
            # The step after an episode's last only starts the next, so it teaches nothing.
            values[now[playing], actions[playing]] += LEARNING_RATE * errors[playing]
            now, playing = after, ~(terminated | truncated)
            episodes, solved = episodes + int((~playing).sum()), solved + int(info["is_success"].sum())
        print(f"{number * STEPS_A_ROUND * BOARDS:>9,} steps: {solved / episodes:.0%} solved")


if __name__ == "__main__":
    main()
