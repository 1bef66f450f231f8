"""A user's own columns come out as they went in, through the command and through Python."""

import datetime
import decimal
import json
import math

import datasets
import pandas
import pyarrow
import pyarrow.parquet
import pytest

import sokomill

ONE, TWO = "#####|#@$.#|#####", "######|#@$_.#|######"
MOMENT = datetime.datetime(2024, 5, 6, 7, 8, 9)
OWN = {
    "hash": pyarrow.array([2**64 - 1, None], pyarrow.uint64()),
    "small": pyarrow.array([1, -2], pyarrow.int8()),
    "reward": pyarrow.array([math.inf, -0.5]),
    "single": pyarrow.array([0.1, None], pyarrow.float32()),
    "when": pyarrow.array([MOMENT, None], pyarrow.timestamp("ns")),
    "zoned": pyarrow.array([MOMENT, None], pyarrow.timestamp("us", "Europe/Paris")),
    "day": pyarrow.array([MOMENT.date(), None]),
    "took": pyarrow.array([datetime.timedelta(seconds=3), None]),
    "price": pyarrow.array([decimal.Decimal("1.50"), None]),
    "image": pyarrow.array([{"bytes": b"\x89PNG", "path": "a"}, {"bytes": b"abcd", "path": None}]),
    "tier": pyarrow.array(["easy", "hard"]).dictionary_encode(),
    "scores": pyarrow.array([[-math.inf, 0.1], []]),
    "counts": pyarrow.array([[(1, "a")], None], pyarrow.map_(pyarrow.int32(), pyarrow.string())),
    "nothing": pyarrow.nulls(2),
    "note": pyarrow.array(["a\u00a0b\r\n", ""], pyarrow.large_string()),
}
TABLE = pyarrow.table({"board": [ONE, TWO], **OWN})


def test_types_and_values_pass_through_every_door(command):
    pyarrow.parquet.write_table(TABLE, "typed.parquet")
    stored = pyarrow.parquet.read_table("typed.parquet")
    command("solve typed.parquet -o solved.parquet")
    command("convert typed.parquet --sort small --reverse -o sorted.parquet")
    for result, source in [
        (pyarrow.parquet.read_table("solved.parquet"), stored),
        (pyarrow.parquet.read_table("sorted.parquet"), stored),
        (sokomill.read("typed.parquet"), stored),
        (sokomill.solve(TABLE), TABLE),
    ]:
        assert [name for name in OWN if not result[name].equals(source[name])] == []


def test_typed_cells_keep_their_values_in_json(command):
    pyarrow.parquet.write_table(TABLE, "typed.parquet")
    command("convert typed.parquet -o typed.jsonl")
    with open("typed.jsonl") as lines:
        row = json.loads(next(lines))
    assert [row[name] for name in ("hash", "reward", "single", "price")] == [2**64 - 1, math.inf, 0.1, 1.5]
    assert (row["scores"], row["when"]) == ([-math.inf, 0.1], "2024-05-06T07:08:09")


def test_frames_and_datasets_keep_their_columns_and_their_order():
    frame = pandas.DataFrame({"board": [sokomill.Level(ONE), TWO], "moves": [7, 8], "odd": [1, "a"]}, index=[5, 3])
    solved = sokomill.solve(frame).to_pydict()
    assert (solved["moves"], solved["original_moves"], solved["odd"]) == ([1, 2], [7, 8], ["1", "a"])
    chosen = datasets.Dataset.from_dict({"board": [ONE, TWO], "tag": ["a", "b"]}).select([1, 0])
    assert sokomill.solve(chosen).select(["pushes", "tag"]).to_pydict() == {"pushes": [2, 1], "tag": ["b", "a"]}
    assert sokomill.solve(TABLE.slice(0, 0)).schema.field("price") == TABLE.schema.field("price")


def test_a_bad_board_in_a_table_is_a_row():
    with pytest.warns(sokomill.SokomillWarning, match="level 2"):
        solved = sokomill.solve(pyarrow.table({"board": [ONE, "#@#", None, TWO], "tag": [1, 2, 3, 4]}))
    assert solved["status"].to_pylist() == ["solved", "invalid", "invalid", "solved"]
    assert solved["tag"].to_pylist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "column",
    [
        lambda: pyarrow.array(["x" * 20_000_000]),
        lambda: pyarrow.ListArray.from_arrays([0, 20_000_000], pyarrow.nulls(20_000_000, pyarrow.int8())),
        lambda: pyarrow.array(["x" * 80_000_000] + [""] * 99),
    ],
)
def test_a_small_file_with_a_huge_row_is_refused(tmp_path, column):
    huge = column()
    table = pyarrow.table({"board": [ONE] * len(huge), "huge": huge})
    pyarrow.parquet.write_table(table, tmp_path / "huge.parquet", compression="zstd", use_dictionary=False)
    with pytest.raises(ValueError, match="too large"):
        sokomill.read(tmp_path / "huge.parquet")
