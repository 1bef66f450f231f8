"""The tests run the command that the wheel installed beside this Python, or the program that SOKOMILL names."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def binary():
    return str(Path(os.environ.get("SOKOMILL", Path(sysconfig.get_path("scripts")) / "sokomill")).resolve())


@pytest.fixture
def sokomill(binary, tmp_path):
    """Runs a command in the test's own folder, and returns what it prints."""

    def run(*arguments, status=0):
        done = subprocess.run([binary, *map(str, arguments)], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run
