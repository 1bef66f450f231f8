"""Exports a corpus to gym-sokoban or Jumanji, plays sokomill's actions in it, and counts the levels solved."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np

Run = Callable[..., str]
# Both clients pick a level at random on every reset, so each needs many resets to have offered them all.
RESETS_A_LEVEL = 40


def actions_by_board(run: Run, client: str) -> dict[str, list[int]]:
    rows = map(json.loads, run("--to", "jsonl", "--actions", client).splitlines())
    return {row["board"].replace("|", ""): row["actions"] or [] for row in rows}


def gym_sokoban(run: Run, folder: Path) -> Iterator[bool]:
    """Loads the Boxoban folder with gym-sokoban's own loader."""
    from gym_sokoban.envs.boxoban_env import BoxobanEnv

    run("--to", "boxoban", "-o", folder / ".sokoban_cache/boxoban-levels-master/unfiltered/train")
    waiting = actions_by_board(run, "gym-sokoban")
    with contextlib.chdir(folder):
        env = BoxobanEnv(max_steps=10**6)
        for _ in range(RESETS_A_LEVEL * len(waiting)):
            env.reset()
            actions = waiting.pop("".join("#_.*$@"[cell] for cell in env.room_state.flat), [])
            if actions:
                yield bool([env.step(action, "tiny_rgb_array")[3] for action in actions][-1].get("all_boxes_on_target"))
            if not waiting:
                return


def jumanji(run: Run, folder: Path) -> Iterator[bool]:
    """Loads the npy file with Jumanji's own loader, which would otherwise download one."""
    import jax
    from jumanji.environments.routing.sokoban import Sokoban, generator

    run("-o", folder / "levels.npy")
    waiting = actions_by_board(run, "jumanji")
    with mock.patch.object(generator, "hf_hub_download", return_value=folder / "levels.npy"):
        env = Sokoban(generator.HuggingFaceDeepMindGenerator("unfiltered-train"), time_limit=10**6)
    reset, step = jax.jit(env.reset), jax.jit(env.step)
    for seed in range(RESETS_A_LEVEL * len(waiting)):
        state, timestep = reset(jax.random.PRNGKey(seed))
        actions = waiting.pop(
            "".join("_#.@$"[cell] for cell in np.maximum(state.fixed_grid, state.variable_grid).flat), []
        )
        for action in actions:
            state, timestep = step(state, action)
        if actions:
            yield bool(timestep.extras["solved"])
        if not waiting:
            return


CLIENTS = {"gym-sokoban": gym_sokoban, "jumanji": jumanji}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("client", choices=CLIENTS)
    parser.add_argument("corpus", type=Path, help="solved levels, as from `sokomill generate --preset boxoban`")
    parser.add_argument("--sokomill", default="sokomill", help="the program")
    args = parser.parse_args()

    def run(*options: str | os.PathLike[str]) -> str:
        command = [args.sokomill, "convert", args.corpus, "--unique", "-q", *options]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    try:
        with tempfile.TemporaryDirectory() as folder:
            total, solved = len(actions_by_board(run, args.client)), sum(CLIENTS[args.client](run, Path(folder)))
    except (OSError, subprocess.CalledProcessError) as error:
        parser.error(f"cannot export {args.corpus}: {error}")
    print(f"{args.client}: {solved} of {total} levels solved")
    return int(solved != total)


if __name__ == "__main__":
    sys.exit(main())
