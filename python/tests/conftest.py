"""The tests run against the installed package, with the command that it brought."""

import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def program(tmp_path, monkeypatch):
    """The command's path. The test runs in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    return Path(sysconfig.get_path("scripts")) / "sokomill"


@pytest.fixture
def command(program):
    def run(line, status=0):
        assert subprocess.run([program, *line.split(), "-q"]).returncode == status

    return run
