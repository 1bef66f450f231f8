"""Gymnasium's `sokomill/Sokoban-v0`, single and natively vectorised."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._core import Level
from ._play import RENDER_MODES, Play

if TYPE_CHECKING:
    from ._options import Levels

__all__ = ["SokobanEnv", "SokobanVectorEnv"]

Observation = NDArray[np.uint8]
Info = dict[str, Any]


def _actions(actions: Any) -> NDArray[np.int64]:
    return np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False).reshape(-1)


def _safe_for_json(spec: EnvSpec | None) -> EnvSpec | None:
    """JSON turns a tuple into a list, and so a range into two choices. As the only item of a list it stays a range."""
    if spec is None:
        return None
    ranges = {name: [value] for name in ("size", "boxes") if isinstance(value := spec.kwargs.get(name), tuple)}
    return replace(spec, kwargs=spec.kwargs | ranges)


class _WithSpec:
    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, _safe_for_json(value) if name == "spec" else value)


class SokobanEnv(_WithSpec, gymnasium.Env[Observation, np.int64]):
    """Sokoban with Jumanji's actions and rewards. A copy or a pickle goes on from the same point.

    An observation is uint8 of shape (height, width, 2), as `Level.to_array` gives it. The actions are 0 up, 1 right,
    2 down and 3 left. The reward is -0.1 a step, +1 and -1 for a box on and off a goal, and +10 for solving.

    Args:
        levels: Boards, a table or a path to draw the levels from. Without it, each reset makes a fresh level.
        observation: With "pixels" an observation is RGB, as `Level.render(cell)` draws it.
        cell: The side of a cell in such an observation.
        oracle: Adds `distance`, `best_moves`, `best_actions` and `limit` to every `info`.
        end_when_lost: Terminates an episode as soon as no solution remains. It turns `oracle` on.
        pad_to: The width and the height of an observation, where later levels are to be larger than the first.
        render_mode: "ansi" or "rgb_array".
        **options: The shape and the bands of `sokomill.generate`; of a corpus, only the bands. With the oracle, also
            its `objective` and limits.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8}

    def __init__(
        self,
        levels: Levels | None = None,
        *,
        observation: Literal["cells", "pixels"] = "cells",
        cell: int = 8,
        oracle: bool = False,
        end_when_lost: bool = False,
        pad_to: tuple[int, int] | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        options |= {"observation": observation, "cell": cell, "pad_to": pad_to, "num_envs": 1}
        self._play = Play(levels, render_mode, options | {"oracle": oracle, "end_when_lost": end_when_lost})
        self._ending: tuple[bool, bool, bool] | None = None
        self.render_mode = render_mode
        self.observation_space = self._play.observation_space
        self.action_space = spaces.Discrete(4)

    @property
    def position(self) -> Level:
        """The present position."""
        for position in self._play.boards.positions():
            return position
        raise gymnasium.error.ResetNeeded("reset the environment first")

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts an episode, and gives its level as `info["board"]`.

        `options` changes the bands or the shape for this episode and all later ones, as in `{"pushes": (5, 10)}`. With
        `{"level": board}`, this episode plays that board.
        """
        super().reset(seed=seed)
        self._play.reset(self.np_random, seed is not None, dict(options or {}), [True])
        self._ending = None
        board = self._play.started()["board"][0]
        return self._play.boards.observations()[0], {"board": board, **self._info()}

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        """Makes a move. A blocked one changes nothing, and neither does any after the episode has ended."""
        reward = 0.0
        if (ending := self._ending) is None:
            rewards, terminated, truncated, solved = self._play.boards.step(_actions(action))
            reward, ending = rewards.item(), (terminated.item(), truncated.item(), solved.item())
            self._ending = ending if any(ending) else None
        info = {"is_success": ending[2], **self._info()}
        return self._play.boards.observations()[0], reward, ending[0], ending[1], info

    def render(self) -> Any:
        """The position as XSB text or as RGB pixels, by the `render_mode`."""
        return self._play.frames()[0] if self.render_mode else None

    def _info(self) -> Info:
        advice = {name: all[0] if all.ndim > 1 else all.item() for name, all in self._play.advice().items()}
        return {"level_id": self._play.level_ids[0], **advice}


class SokobanVectorEnv(_WithSpec, VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """`num_envs` boards of `SokobanEnv` that step together on one thread. It takes the same arguments.

    By default a board starts its next episode at the step after its last one. `autoreset_mode` takes Gymnasium's other
    modes too. With a `max_episode_steps` of `None` or -1, no episode is truncated.
    """

    metadata = {**SokobanEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        levels: Levels | None = None,
        *,
        observation: Literal["cells", "pixels"] = "cells",
        cell: int = 8,
        oracle: bool = False,
        end_when_lost: bool = False,
        pad_to: tuple[int, int] | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = 120,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        options |= {"observation": observation, "cell": cell, "pad_to": pad_to, "num_envs": num_envs}
        options["max_episode_steps"] = None if max_episode_steps == -1 else max_episode_steps
        self._play = Play(levels, render_mode, options | {"oracle": oracle, "end_when_lost": end_when_lost})
        self._mode = AutoresetMode(autoreset_mode)
        self._ended = np.zeros(num_envs, dtype=bool)
        self._every_board = np.ones(num_envs, dtype=bool)
        self.metadata = {**self.metadata, "autoreset_mode": self._mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._play.observation_space
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def positions(self) -> list[Level]:
        """Each board's present position."""
        return self._play.boards.positions()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """As `SokobanEnv.reset`. With `options["reset_mask"]`, only those boards start anew."""
        super().reset(seed=seed)
        options = dict(options or {})
        mask = np.array(options.pop("reset_mask", self._every_board), dtype=bool)
        if mask.shape != (self.num_envs,) or "level" in options and not mask.all():
            raise ValueError("`reset_mask` needs one value for each board, and does not go with `level`")
        self._play.reset(self.np_random, seed is not None, options, mask.tolist())
        self._ended &= ~mask
        started = self._play.started()
        return self._play.boards.observations(), started | _masked(self._info(), self._every_board)

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Makes one move on each board."""
        if self._mode == AutoresetMode.DISABLED and self._ended.any():
            raise gymnasium.error.ResetNeeded("reset the boards whose episodes have ended, with `reset_mask`")
        boards = self._play.boards
        rewards, terminated, truncated, solved = boards.step(_actions(actions))
        observations, started = boards.observations(), self._play.started()
        said = {"is_success": solved, **self._info()}
        info = _masked(said, self._every_board) | started
        if self._mode == AutoresetMode.DISABLED:
            self._ended[:] = terminated | truncated
        elif self._mode == AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            last = np.full(self.num_envs, None, dtype=object)
            for board in np.flatnonzero(ended):
                last[board] = observations[board]
            info |= _masked({"final_obs": last, "final_info": _masked(said, ended)}, ended)
            boards.reset(ended.tolist())
            observations = boards.observations()
            info |= self._play.started() | _masked(self._info(), self._every_board)
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        """Each board as `SokobanEnv.render` gives it."""
        return tuple(self._play.frames()) if self.render_mode else None

    def _info(self) -> Info:
        return {"level_id": self._play.level_ids, **self._play.advice()}


def _masked(info: Info, boards: NDArray[np.bool_]) -> Info:
    """Gymnasium pairs each key with one that says which boards have it."""
    return info | {f"_{name}": boards.copy() for name in info}
