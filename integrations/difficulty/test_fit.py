import csv
import io
import re
import subprocess
import sys
from pathlib import Path


def test_the_fit_recovers_the_score_from_plays_that_follow_it(sokomill, binary, tmp_path):
    """If the script's terms were not the program's, it could not."""
    levels = sokomill("generate", "-n", 300, "--size", "8x8", "--boxes", 3, "--metrics", "--seed", 1)
    lines = ["collection,played,solved,board"]
    for number, row in enumerate(csv.DictReader(io.StringIO(levels))):
        lines.append(f"{number % 5},100000,{round(100000 - 4000 * float(row['challenge']))},{row['board']}")
    (tmp_path / "plays.csv").write_text("\n".join(lines))
    command = [sys.executable, Path(__file__).with_name("fit.py"), tmp_path / "plays.csv", "--sokomill", binary]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"cross-validated: (\S+)", report)[1]) > 0.99
