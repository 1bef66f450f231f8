"""Times the installed Python package on one thread, beside Jumanji and the command.

Each figure is the CPU time of the best of several rounds.
"""

import argparse
import os
import random
import resource
import subprocess
import sysconfig
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import gymnasium
import numpy as np

import sokomill

ROUNDS, BOARDS, STEPS = 7, 1024, 500
ACTIONS = np.random.default_rng(1).integers(4, size=(STEPS, BOARDS))


def seconds(work: Callable[[], object], rounds: int = ROUNDS) -> float:
    def used() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    times = []
    for _ in range(rounds):
        started = used()
        work()
        times.append(used() - started)
    return min(times)


def command(*arguments: str | Path) -> None:
    subprocess.run([Path(sysconfig.get_path("scripts")) / "sokomill", *arguments, "-q"], check=True)


def our_steps(boards: list[str]) -> float:
    envs = gymnasium.make_vec("sokomill/Sokoban-v0", num_envs=BOARDS, levels=boards)
    envs.reset(seed=1)
    return ACTIONS.size / seconds(lambda: [envs.step(actions)[1][0] for actions in ACTIONS])


def mode_steps(steps: int, **options: Any) -> float:
    """Steps a second from a fresh start, so that making levels and the oracle's tables count."""

    def play() -> None:
        envs = gymnasium.make_vec("sokomill/Sokoban-v0", num_envs=BOARDS, **options)
        envs.reset(seed=1)
        for actions in ACTIONS[:steps]:
            envs.step(actions)

    return steps * BOARDS / seconds(play, rounds=2)


def known_level_steps(boards: list[str]) -> float:
    """Steps a second with the oracle, once nearly every level has been played and has its table."""
    envs = gymnasium.make_vec("sokomill/Sokoban-v0", num_envs=BOARDS, levels=boards, oracle=True)
    for seed in range(5):
        envs.reset(seed=seed)
    return STEPS * BOARDS / seconds(lambda: list(map(envs.step, ACTIONS[:STEPS])), rounds=2)


def time_training(boards: list[str]) -> None:
    modes: dict[str, dict[str, Any]] = {
        "pixels": {"levels": boards, "observation": "pixels", "cell": 8},
        "oracle": {"levels": boards, "oracle": True},
        "fresh levels": {"preset": "boxoban-original"},
    }
    for name, options in modes.items():
        print(f"steps with {name}: {mode_steps(STEPS, **options):,.0f} a second")
    print(f"steps with the oracle, on levels played before: {known_level_steps(boards):,.0f} a second")
    sampler = sokomill.Sampler(size=(6, 6), boxes=1, split={"train": 0.9, "test": 0.1}, part="train")
    print(f"Sampler on 6x6: {5000 / seconds(lambda: list(map(sampler.level, range(5000))), rounds=2):,.0f} a second")

    def arrays() -> int:
        return len(sokomill.to_arrays(sokomill.states(boards, detours=100, lost=0.3, threads=1)))

    print(f"labelled arrays: {arrays() / seconds(arrays, rounds=2):,.0f} a second")


def jumanji_steps(boards: list[str], folder: Path) -> float:
    """Compiled and vectorised, with the same levels, actions and automatic resets."""
    import jax
    from jumanji.environments.routing.sokoban import Sokoban, generator
    from jumanji.wrappers import AutoResetWrapper

    (folder / "levels.xsb").write_text("\n\n".join(boards))
    command("convert", folder / "levels.xsb", "-o", folder / "levels.npy")
    with mock.patch.object(generator, "hf_hub_download", return_value=folder / "levels.npy"):
        env = AutoResetWrapper(Sokoban(generator.HuggingFaceDeepMindGenerator("unfiltered-train")))
    start, _ = jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(1), BOARDS))
    step, all_actions = jax.jit(jax.vmap(env.step)), list(jax.numpy.asarray(ACTIONS))

    def play() -> None:
        state = start
        for actions in all_actions:
            state, _ = step(state, actions)
        jax.block_until_ready(state)

    return ACTIONS.size / seconds(play)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=Path, help="solvable 10x10 levels with four boxes")
    table = sokomill.solve(parser.parse_args().levels)
    boards, solutions = table["board"].to_pylist(), table["solution"].to_pylist()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    scores = 20 * len(boards) / seconds(lambda: list(map(sokomill.score, boards * 20, solutions * 20)))
    print(f"score: {scores:,.0f} a second")
    level, rng = sokomill.Level(boards[0]), random.Random(1)
    positions = [level.step(solutions[0][: rng.randrange(len(solutions[0]))]) for _ in range(1000)] * 100
    oracle = sokomill.Oracle(level)
    print(f"Oracle.distance: {len(positions) / seconds(lambda: list(map(oracle.distance, positions))):,.0f} a second")

    time_training(boards)

    with tempfile.TemporaryDirectory() as name:
        folder, order = Path(name), ("generate", "-n", "100000", "--seed", "1", "-j", "1", "-o")
        csv = seconds(lambda: command(*order, folder / "levels.csv"))
        parquet = seconds(lambda: command(*order, folder / "levels.parquet"))
        in_python = seconds(lambda: sokomill.generate(100_000, seed=1, threads=1))
        print(
            f"generate, against {csv:.2f} s to CSV: {parquet / csv:.2f}x to Parquet, {in_python / csv:.2f}x in Python"
        )
        ours, theirs = our_steps(boards), jumanji_steps(boards, folder)
        print(f"steps: {ours:,.0f} a second, {ours / theirs:.1f}x Jumanji's {theirs:,.0f}")


if __name__ == "__main__":
    main()
