"""Work in bulk, which gives Arrow tables with the command's columns."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any, Literal

from . import _core

if TYPE_CHECKING:
    import pyarrow
    from typing_extensions import Unpack

    from ._options import Labels, Levels, Limits, Objective, Order


class SokomillWarning(UserWarning):
    """A table lacks something that was asked for, or a file has faults. The rest of the table is sound."""


def _table(rows: object, complaints: list[str]) -> pyarrow.Table:
    # Importing pyarrow takes a while, and a reward function or an environment may never need it.
    import pyarrow

    if complaints:
        more = f" (and {len(complaints) - 1:,} more)" if len(complaints) > 1 else ""
        warnings.warn(complaints[0] + more, SokomillWarning, stacklevel=3)
    return pyarrow.table(rows)


def as_input(levels: Any) -> object:
    """Anything that stands for levels, as the extension takes it: a path, an Arrow stream or a list of boards."""
    if isinstance(levels, str | os.PathLike) and not _is_board(levels):
        return os.path.expanduser(levels)
    if hasattr(levels, "iloc") and hasattr(levels, "columns"):
        return _of_pandas(levels)
    if hasattr(levels, "with_format"):
        # Hugging Face's dataset, in the order of its shuffles and filters.
        return levels.with_format("arrow")[:]
    if hasattr(levels, "__arrow_c_stream__") and (hasattr(levels, "schema") or hasattr(levels, "columns")):
        return levels
    return _listed(levels)


def _of_pandas(frame: Any) -> pyarrow.Table:
    """The frame without its index. A column of objects for which Arrow has no type becomes their text."""
    import pyarrow

    def array(column: Any) -> pyarrow.Array:
        try:
            return pyarrow.array(column)
        except (pyarrow.ArrowException, OverflowError):
            texts = column.map(lambda cell: cell.board if isinstance(cell, _core.Level) else str(cell), "ignore")
            return pyarrow.array(texts, pyarrow.string())

    return pyarrow.table([array(column) for _, column in frame.items()], names=list(map(str, frame.columns)))


def _listed(levels: Any) -> list[str]:
    if isinstance(levels, str | _core.Level):
        levels = [levels]
    elif hasattr(levels, "to_pylist"):
        levels = levels.to_pylist()
    boards = [level.board if isinstance(level, _core.Level) else level for level in levels]
    for at, board in enumerate(boards):
        if not isinstance(board, str):
            raise TypeError(f"board {at} must be a string or a Level, not {type(board).__name__}")
    return boards


def _is_board(levels: Levels) -> bool:
    return isinstance(levels, str) and ("|" in levels or "\n" in levels) and not os.path.exists(levels)


def table_of(levels: Levels) -> Any | None:
    """`levels` if it is a table, the table in its file if it is a path, and otherwise `None`."""
    if isinstance(levels, str | os.PathLike):
        return None if _is_board(levels) else read(levels)
    # Arrow and Hugging Face have the first of these, and pandas and Polars the second.
    for attribute in ("column_names", "columns"):
        if (columns := getattr(levels, attribute, None)) is not None:
            if "board" not in list(columns):
                raise ValueError("the table has no column `board`")
            return levels
    return None


def column_of(table: Any, name: str) -> list[Any]:
    column = table[name]
    return list(column.to_pylist() if hasattr(column, "to_pylist") else column)


def boards_of(levels: Any) -> list[str]:
    """The boards of anything that stands for levels."""
    table = table_of(levels)
    return _listed(levels if table is None else column_of(table, "board"))


def _outlines_of(rooms: Any) -> list[str]:
    """As `boards_of`, but an outline in a file need not be a level, so it earns no warning."""
    is_path = isinstance(rooms, str | os.PathLike) and not _is_board(rooms)
    outlines = boards_of(_table(_core.read(os.path.expanduser(rooms), {})[0], []) if is_path else rooms)
    if not outlines:
        raise ValueError("`room` holds no outline; draw one with # for wall and . for a goal")
    return outlines


def with_boards(options: dict[str, Any]) -> dict[str, Any]:
    """`options` with a list of boards wherever something stands for levels."""
    readers = {"exclude": boards_of, "room": _outlines_of}
    return options | {name: read(options[name]) for name, read in readers.items() if options.get(name) is not None}


def generate(n: int, *, seed: int, threads: int | None = None, **options: Unpack[Order]) -> pyarrow.Table:
    """Makes `n` distinct solvable levels, each with an optimal solution: the rows of `sokomill generate`.

    The options are the command's flags, such as `preset="boxoban"`, `size=(10, 10)`, `boxes=4`, `style="puzzle"`,
    `metrics=True` or `exclude=test_levels`. A tuple is a range with both ends included, and a list holds choices:
    `boxes=(1, 3)`, `size=((6, 6), (10, 10))`, `style=["rooms", "maze"]`. The bands `pushes`, `moves`, `challenge` and
    `difficulty` may leave an end open, as in `(20, None)`, and `band={"box_changes": (7, 9)}` bounds any other column.

    If fewer levels are found than asked for, there is a `SokomillWarning`.
    """
    return _table(*_core.generate(with_boards({"n": n, "seed": seed, "threads": threads, **options})))


def solve(
    boards: Levels,
    *,
    objective: Objective = "pushes",
    metrics: bool = False,
    threads: int | None = None,
    **limits: Unpack[Labels],
) -> pyarrow.Table:
    """Solves levels, and gives a row for each in their order: the rows of `sokomill solve`.

    Solutions are optimal, unless the objective is "any": that solves far larger levels, and adds `lower_bound`.

    `boards` are strings or `Level`s, a table with a column `board`, or a path. A bad board raises `ValueError`. The
    limits are `max_states`, `time_limit` in seconds and `memory` in bytes. A level that reaches one has the status
    "limit".
    """
    options = {"objective": objective, "metrics": metrics, "threads": threads, **limits}
    return _table(*_core.solve(as_input(boards), options))


def states(
    boards: Levels,
    *,
    along: Literal["solution", "all"] = "solution",
    detours: int = 0,
    detour_length: int = 8,
    seed: int = 0,
    objective: Literal["moves", "pushes"] = "moves",
    threads: int | None = None,
    **limits: Unpack[Limits],
) -> pyarrow.Table:
    """Labels positions with their exact `distance` and `best_moves`: the rows of `sokomill states`.

    They are the positions along an optimal solution, with `detours` random walks away from it, or all that moves can
    reach. A lost position has the distance -1. Where a limit is reached the labels are null, with a `SokomillWarning`.
    """
    options = {"along": along, "detours": detours, "detour_length": detour_length, "seed": seed}
    return _table(*_core.states(as_input(boards), {**options, "objective": objective, "threads": threads, **limits}))


def read(
    path: str | os.PathLike[str],
    *,
    board_column: str | None = None,
    encoding: str | None = None,
    from_symbols: str | None = None,
    format: str | None = None,
) -> pyarrow.Table:
    """Reads any file or folder that the command reads: the rows of `sokomill convert`, with the file's own columns.

    Stored solutions are replayed. A bad board gets the status "invalid", with a `SokomillWarning`. `format` is the
    command's `--from`, and is seldom needed.
    """
    options = {"board_column": board_column, "encoding": encoding, "from_symbols": from_symbols, "format": format}
    return _table(*_core.read(os.path.expanduser(path), options))
