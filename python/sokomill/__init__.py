"""Random solvable Sokoban levels in bulk, with exact labels.

`generate`, `solve`, `states`, `read`, `convert`, `split` and `verify` give tables, and `write` saves them. `Level` is
one position, `Sampler` gives one for any seed, `Oracle` knows the distance and the best moves from any, and `score`
judges a model's answer. `fit` learns what an agent finds hard.
With Gymnasium installed, importing this package registers `sokomill/Sokoban-v0`.
"""

from importlib.util import find_spec

from ._core import VERSION, Level, LimitError, Model, Oracle, Score, score
from ._files import convert, read, split, write
from ._jobs import SokomillWarning
from ._sampler import Sampler
from ._tables import fit, generate, shorten, solve, states, to_arrays, verify

__version__: str = VERSION
__all__ = [
    "Level",
    "LimitError",
    "Model",
    "Oracle",
    "Sampler",
    "Score",
    "SokomillWarning",
    "convert",
    "fit",
    "generate",
    "read",
    "score",
    "shorten",
    "solve",
    "split",
    "states",
    "to_arrays",
    "verify",
    "write",
]


def _register() -> None:
    import gymnasium

    gymnasium.register(
        "sokomill/Sokoban-v0",
        entry_point="sokomill.env:SokobanEnv",
        vector_entry_point="sokomill.env:SokobanVectorEnv",
        max_episode_steps=120,
    )


if find_spec("gymnasium") is not None:
    _register()
