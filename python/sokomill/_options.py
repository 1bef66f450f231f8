"""The types of the keyword arguments, for type checkers and editors. They stand for the command's flags."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

import pyarrow

from ._core import Level

Levels: TypeAlias = str | PathLike[str] | Level | Iterable[str | Level] | pyarrow.Table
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


class Labels(Limits, total=False):
    algorithm: Literal["auto", "dijkstra", "zero-one", "nested"]
    actions: Client | None
    no_timings: bool
    to_symbols: str | None
    pad: Size | None


class Shape(TypedDict, total=False):
    preset: Literal["hdu", "leetcode", "boxoban", "boxoban-original"] | None
    size: Sizes | Iterable[Sizes] | None
    boxes: int | tuple[int, int] | Iterable[int] | None
    style: str | Iterable[str] | None
    room: Levels | None
    on_goal: int | None
    goals: Literal["any", "grouped"] | None
    symmetry: Literal["none", "mirror"] | None
    tidy: bool
    pushes: Band
    moves: Band
    challenge: RealBand
    difficulty: RealBand
    band: dict[str, RealBand] | None
    exclude: Levels | None


class Order(Shape, Labels, total=False):
    objective: Objective | None
    metrics: bool
    unsolvable: float | None
    same: str | None
    curriculum: int | None
    shard: tuple[int, int] | None
    first_draw: int | None


class Judging(Limits, total=False):
    objective: Objective
    optimal: bool
    actions: Client | None
