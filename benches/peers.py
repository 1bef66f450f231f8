"""Times the installed package beside YASS 2.148, Festival and Jumanji, in one run on one core."""

import argparse
import csv
import os
import shlex
import statistics
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from python_speed import command, jumanji_steps, our_steps, seconds

import sokomill

YASS_OPTIONS = ("-prompt", "no", "-search", "backward", "-deadlocks", "0")


def beside_yass(yass: Path, levels: Path, folder: Path) -> None:
    """Each program gets the whole file, and finds the fewest pushes."""
    command("convert", levels, "-o", folder / "levels.xsb")

    def run_yass() -> None:
        subprocess.run([yass, "levels.xsb", *YASS_OPTIONS], cwd=folder, stdout=subprocess.DEVNULL, check=True)

    ours = seconds(lambda: command("solve", folder / "levels.xsb", "-j", "1", "-o", folder / "ours.csv"))
    theirs = seconds(run_yass, rounds=2)
    pushes = sokomill.read(folder / "ours.csv")["pushes"].to_pylist()
    solutions = sokomill.read(next(folder.glob("*Solutions.sok")))["solution"].to_pylist()
    agree = sum(count == sum(map(str.isupper, moves or "")) for count, moves in zip(pushes, solutions, strict=True))
    print(f"{levels}: {ours:.3f} s; YASS {theirs:.1f} s, {theirs / ours:.0f}x; the same pushes on {agree} levels")


def beside_festival(festival: Path, levels: Path, folder: Path) -> None:
    """Each level has 10 s for any solution."""
    solver = shlex.join([str(festival), "{input}", "-cores", "1", "-out_file", "{output}"])
    options = ("--objective", "any", "--solver", solver, "--no-reference", "--runs", "1")
    # A timeout makes the exit status 1.
    with suppress(subprocess.CalledProcessError):
        command("bench", levels, *options, "-o", folder / "race.csv")
    rows = list(csv.DictReader((folder / "race.csv").read_text().splitlines()))
    pairs = list(zip(rows[::2], rows[1::2], strict=True))
    both = [pair for pair in pairs if all(row["verdict"] == "ok" for row in pair)]
    for side, name in enumerate(["sokomill", "Festival"]):
        times = [float(pair[side]["wall_us"]) / 1e6 for pair in both]
        unsolved = [pair[side]["title"] for pair in pairs if pair[side]["verdict"] != "ok"]
        slower = [
            pair[side]["title"] for pair in both if float(pair[side]["wall_us"]) > float(pair[1 - side]["wall_us"])
        ]
        longer = sum(int(pair[side]["answer"]) > int(pair[1 - side]["answer"]) for pair in both)
        pushes = sum(int(pair[side]["answer"]) for pair in both)
        print(f"{name}: solves {len(pairs) - len(unsolved)}, and not {unsolved}")
        print(
            f"  on the {len(both)} that both solve: median {statistics.median(times):.3f} s, {sum(times):.1f} s in all"
        )
        print(f"  {pushes} pushes; more pushes on {longer}; slower on {len(slower)}, the first being {slower[:5]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yass", type=Path, required=True)
    parser.add_argument("--festival", type=Path, required=True)
    parser.add_argument("--boxoban", type=Path, nargs="+", required=True, help="files of Boxoban levels")
    parser.add_argument("--large", type=Path, required=True, help="a file of large levels")
    args = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as name:
        for levels in args.boxoban:
            beside_yass(args.yass.absolute(), levels, Path(name))
        beside_festival(args.festival.absolute(), args.large, Path(name))
        boards = sokomill.read(args.boxoban[0])["board"].to_pylist()
        ours, theirs = our_steps(boards), jumanji_steps(boards, Path(name))
        print(f"steps: {ours:,.0f} a second, {ours / theirs:.1f}x Jumanji's {theirs:,.0f}")


if __name__ == "__main__":
    main()
