"""The types of the keyword arguments, for type checkers and editors. They stand for the command's flags."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

import pyarrow

from ._core import Level, Model

Path: TypeAlias = str | PathLike[str]
Answers: TypeAlias = Path | Iterable[str | None] | pyarrow.Table
Levels: TypeAlias = Path | Level | Iterable[str | Level] | pyarrow.Table
Objective: TypeAlias = Literal["pushes", "moves", "pushes-moves", "moves-pushes", "any"]
Client: TypeAlias = Literal["gym-sokoban", "jumanji", "envpool", "pufferlib", "ragen"]
Band: TypeAlias = int | tuple[int | None, int | None] | None
RealBand: TypeAlias = float | tuple[float | None, float | None] | None
Size: TypeAlias = tuple[int, int]
Sizes: TypeAlias = Size | tuple[Size, Size]


class Limits(TypedDict, total=False):
    max_states: int | None
    time_limit: float | None
    memory: int | None


class Threads(TypedDict, total=False):
    threads: int | None


class Reading(Threads, total=False):
    board_column: str | None
    encoding: str | None
    from_symbols: str | None
    format: str | None


class Columns(TypedDict, total=False):
    actions: Client | None
    no_timings: bool
    to_symbols: str | None
    pad: Size | None


class Labels(Limits, Columns, total=False):
    algorithm: Literal["auto", "dijkstra", "zero-one", "nested"]
    metrics: bool
    model: Model | Path | None


class Filters(TypedDict, total=False):
    pushes: Band
    moves: Band
    challenge: RealBand
    band: dict[str, RealBand] | None
    exclude: Levels | None
    same: str | None
    tidy: bool


class Shape(Filters, total=False):
    model: Model | Path | None
    preset: Literal["hdu", "leetcode", "boxoban", "boxoban-original"] | None
    size: Sizes | Iterable[Sizes] | None
    boxes: int | tuple[int, int] | Iterable[int] | None
    style: str | Iterable[str] | None
    room: Levels | None
    on_goal: int | None
    goals: Literal["any", "grouped"] | None
    symmetry: Literal["none", "mirror"] | None


class Order(Shape, Labels, Threads, total=False):
    objective: Objective | None
    unsolvable: float | None
    curriculum: int | None
    shard: tuple[int, int] | None
    first_draw: int | None


class Solving(Labels, Reading, total=False):
    pass


class Tracing(Limits, Reading, total=False):
    pass


class Converting(Filters, Columns, Reading, total=False):
    id: str | Iterable[str] | None
    index: int | tuple[int, int] | Iterable[int | tuple[int, int]] | None
    unique: bool
    sort: str | None
    reverse: bool
    title: str | None
    augment: bool
    memory: int | None


class Writing(Columns, Reading, total=False):
    to: str | None


class Judging(Limits, total=False):
    objective: Objective
    optimal: bool
    actions: Client | None


class Verifying(Judging, Reading, total=False):
    lenient: bool
    answer_column: str | None
    match: str | None
