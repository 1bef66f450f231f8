"""Where an environment gets its levels, and how `reset(options=...)` changes that."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._tables import boards_of, column_of, solve, table_of, with_boards

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._options import Levels

BANDS = ("pushes", "moves", "challenge", "difficulty", "band")
SHAPE = ("preset", "size", "boxes", "style", "room", "on_goal", "goals", "symmetry", "tidy", "exclude")
OPTIMA = ("pushes", "moves")

# The boards of a corpus, or `None` for fresh levels; and the generator's options.
Choice = tuple[list[str] | None, dict[str, Any]]


class Source:
    """A corpus or the generator, with the options that choose among its levels."""

    def __init__(self, levels: Levels | None) -> None:
        self._table = None if levels is None else table_of(levels)
        self._boards = None if levels is None else boards_of(levels if self._table is None else self._table)
        self._measures: dict[str, NDArray[np.float64]] = {}
        self.options: dict[str, Any] = {}

    def changed(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The present options with `changes`. A new band takes the place of all bands so far."""
        for name in changes:
            if name not in BANDS and (name not in SHAPE or self._boards is not None):
                allowed = BANDS if self._boards is not None else BANDS + SHAPE
                raise TypeError(f"there is no option `{name}` for these levels; use {', '.join(allowed)}")
        has_band = any(name in BANDS for name in changes)
        kept = {name: value for name, value in self.options.items() if not (has_band and name in BANDS)}
        return kept | with_boards(changes)

    def choose(self, options: dict[str, Any]) -> Choice:
        if self._boards is None:
            return None, options
        inside = np.ones(len(self._boards), dtype=bool)
        bands = [(name, band) for name, band in options.items() if name != "band"]
        for name, band in [*bands, *(options.get("band") or {}).items()]:
            if band is not None:
                least, most = band if isinstance(band, tuple | list) else (band, band)
                values = self._measure(self._boards, name)
                inside &= (values >= (least or 0)) & (values <= (np.inf if most is None else most))
        if self._boards and not inside.any():
            raise ValueError(f"no level of the corpus has {options}")
        return [self._boards[at] for at in np.flatnonzero(inside).tolist()], {}

    def size(self) -> tuple[int, int] | None:
        """The width and the height that hold the whole corpus, whatever the band."""
        if not self._boards or not self.options:
            return None
        return _core.Boards(self._boards, {}).size

    def _measure(self, boards: list[str], name: str) -> NDArray[np.float64]:
        """Each level's value in a column: from the table where that has it, and otherwise by solving."""
        if name not in self._measures:
            table = self._table
            if table is None or not _has_measure(table, name):
                table = solve(boards, objective="moves" if name == "moves" else "pushes", metrics=name not in OPTIMA)
            if not _has_measure(table, name):
                raise ValueError(f"the levels have no column `{name}` for a band")
            self._measures[name] = np.array(column_of(table, name), dtype=np.float64)
        return self._measures[name]


def _has_measure(table: Any, name: str) -> bool:
    columns = list(table.column_names if hasattr(table, "column_names") else table.columns)
    if name not in OPTIMA or name not in columns:
        return name in columns
    # A count is the optimum only if the solution was chosen for it.
    return "objective" in columns and all(
        str(objective).startswith(name) for objective in column_of(table, "objective")
    )
