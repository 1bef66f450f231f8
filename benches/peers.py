"""Times the installed package beside YASS and Festival, on one core. Each comparison is one run of both programs."""

import argparse
import csv
import os
import shlex
import statistics
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

from python_speed import command, seconds

import sokomill

YASS_OPTIONS = ("-prompt", "no", "-search", "backward", "-deadlocks", "0")
OPTIMISER_OPTIONS = ("-prompt", "no", "-search", "optimize", "-maxtime", "10")
OBJECTIVES: dict[str, Literal["moves-pushes", "pushes-moves"]] = {"moves": "moves-pushes", "pushes": "pushes-moves"}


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


def beside_optimiser(yass: Path, levels: Path, folder: Path) -> None:
    """Both start from the file's stored solutions. For each level and count, YASS has 10 s and `shorten` has 2 s."""
    command("convert", levels, "-o", folder / "long.xsb")
    for count, objective in OBJECTIVES.items():
        arguments = ("long.xsb", *OPTIMISER_OPTIONS, "-optimize", count)
        subprocess.run([yass, *arguments], cwd=folder, stdout=subprocess.DEVNULL, check=True)
        theirs = sokomill.read(next(folder.glob("long*Solutions.sok")))[count].to_pylist()
        shortened = sokomill.shorten(folder / "long.xsb", objective=objective, time_limit=2, threads=1)
        ours = shortened[count].to_pylist()
        levels_and_counts = list(zip(shortened["title"].to_pylist(), ours, theirs, strict=True))
        wins = sum(our < their for _, our, their in levels_and_counts)
        losses = [f"{title}: {our} against {their}" for title, our, their in levels_and_counts if our > their]
        print(f"{count}: {sum(ours)}; YASS {sum(theirs)}; ratio {sum(ours) / sum(theirs):.3f}")
        print(f"  of {len(ours)} levels, fewer on {wins} and more on {len(losses)}: {losses}")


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
    comparisons = {"small": beside_yass, "shorten": beside_optimiser, "large": beside_festival}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("comparison", choices=comparisons, help="small and shorten run YASS, and large runs Festival")
    parser.add_argument("peer", type=Path, help="the other program")
    parser.add_argument("levels", type=Path, nargs="+", help="files of levels")
    args = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for levels in args.levels:
        with tempfile.TemporaryDirectory() as name:
            comparisons[args.comparison](args.peer.absolute(), levels, Path(name))


if __name__ == "__main__":
    main()
