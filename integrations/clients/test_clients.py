import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.api.types import is_float_dtype, is_integer_dtype, is_string_dtype


@pytest.mark.parametrize("client", ["gym-sokoban", "jumanji"])
def test_the_client_solves_every_level_with_our_actions(client, sokomill, binary, tmp_path):
    sokomill("generate", "--preset", "boxoban", "-n", 60, "--seed", 1, "-o", "levels.csv")
    command = [
        sys.executable,
        Path(__file__).with_name("play.py"),
        client,
        tmp_path / "levels.csv",
        "--sokomill",
        binary,
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, f"{client}: 60 of 60 levels solved\n"), done.stderr


@pytest.mark.parametrize("name", ["levels.csv", "levels.csv.gz", "levels.jsonl"])
def test_pandas_reads_sensible_types(name, sokomill, tmp_path):
    sokomill("generate", "-n", 200, "--boxes", 2, "--metrics", "--seed", 1, "-o", name)
    table = pd.read_json(tmp_path / name, lines=True) if name.endswith("jsonl") else pd.read_csv(tmp_path / name)
    assert all(
        is_integer_dtype(table[column]) for column in ["index", "width", "pushes", "moves", "expanded", "states"]
    )
    assert all(is_float_dtype(table[column]) for column in ["solve_us", "dead_fraction", "challenge"])
    assert all(is_string_dtype(table[column]) for column in ["id", "source", "status", "solution", "board"])
    assert (table["solution"].str.len() == table["moves"]).all()


def test_what_pandas_writes_is_read_back(sokomill, tmp_path):
    sokomill("generate", "-n", 20, "--seed", 1, "-o", "levels.csv")
    table = pd.read_csv(tmp_path / "levels.csv").astype({"pushes": float})
    table.to_csv(tmp_path / "again.csv", sep=";", decimal=",")
    table.to_json(tmp_path / "again.json", orient="records", indent=2)
    assert sokomill("verify", "again.csv", "again.json", "--optimal").count(",ok,") == 40


def test_numpy_reads_the_array(sokomill, tmp_path):
    sokomill("generate", "-n", 30, "--size", "9x7", "--boxes", 2, "--seed", 1, "-o", "levels.npy")
    array = np.load(tmp_path / "levels.npy")
    assert (array.shape, array.dtype) == ((30, 7, 9, 2), np.uint8)
    for channel, code, count in [(0, 2, 2), (1, 3, 1), (1, 4, 2)]:
        assert ((array[..., channel] == code).sum(axis=(1, 2)) == count).all()
