"""The tests run the release build, or the program that SOKOMILL names."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def binary():
    return str(Path(os.environ.get("SOKOMILL", Path(__file__).parent.parent / "target/release/sokomill")).resolve())


@pytest.fixture
def sokomill(binary, tmp_path):
    """Runs a command in the test's own folder, and returns what it prints."""

    def run(*arguments, status=0):
        done = subprocess.run([binary, *map(str, arguments)], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run
