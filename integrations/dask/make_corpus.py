"""Makes a corpus on a Dask cluster. Options after `--` go to `sokomill generate`.

The result is what one `sokomill generate` with the same seed writes, whatever the number of shards and
whichever workers are lost. Every worker needs the program, and any file that the options name.
"""

from __future__ import annotations

import argparse
import contextlib
import subprocess
import sys
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from distributed import Client, KilledWorker, LocalCluster

RETRIES = 3
# A single run gives up when this many draws have not brought this many new levels.
WINDOW_DRAWS, WINDOW_LEVELS = 50_000, 100
RESERVED = {"-n", "--count", "--seed", "--shard", "--first-draw", "--resume", "--curriculum", "-o", "--output", "--to"}


class RefusedError(Exception):
    """sokomill refused the options, so trying again cannot help."""


class RunningDryError(Exception):
    """Levels have become so rare that a single run might give up, and only a single run can tell where."""


@dataclass(frozen=True)
class Order:
    program: str
    options: list[str]
    count: int
    seed: int
    shards: int


def run_shard(command: list[str]) -> tuple[int, str, str]:
    """Runs on a worker. Raising makes Dask try again."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1, 2):
        raise RuntimeError(f"sokomill ended with status {done.returncode}: {done.stderr}")
    return done.returncode, done.stdout, done.stderr


def index_of(row: str) -> int:
    return int(row.split(",", 1)[0])


def generate(client: Client, order: Order, runs: list[list[str]]) -> tuple[list[str], bool]:
    """Runs `sokomill generate` with each list of further options. Returns the tables, and whether all are full."""
    commands = [[order.program, "generate", "-q", "--seed", str(order.seed), *run, *order.options] for run in runs]
    results: list[tuple[int, str, str]] = client.gather(client.map(run_shard, commands, retries=RETRIES))
    for status, _, message in results:
        if status == 2:
            raise RefusedError(message.strip())
    return [text for _, text, _ in results], all(status == 0 for status, _, _ in results)


def run_round(client: Client, order: Order, first: int, count: int) -> tuple[str, list[str], int]:
    """Makes `count` levels from draw `first` on.

    Returns the header, the rows of an unbroken stretch of draws, and the draw after it.
    """
    shards = min(order.shards, count)
    threads = [] if any(option.startswith(("-j", "--threads")) for option in order.options) else ["-j", "1"]
    common = ["-n", str(count), "--first-draw", str(first), *threads]
    texts, are_full = generate(client, order, [[*common, "--shard", f"{part + 1}/{shards}"] for part in range(shards)])
    if not are_full:
        raise RunningDryError
    tables = [text.splitlines(keepends=True) for text in texts]
    rows = sorted((row for table in tables for row in table[1:]), key=index_of)
    # Shards skip different numbers of repeats, so some get further than others.
    end = min(index_of(table[-1]) for table in tables) + shards
    return tables[0][0], [row for row in rows if index_of(row) < end], end


def fill_by_shards(client: Client, order: Order, out: TextIO) -> None:
    """Writes the whole corpus as CSV, topping it up round after round."""
    ids: set[str] = set()
    # The draws made up to each of the latest levels.
    recent = deque([0], maxlen=WINDOW_LEVELS)
    first, asked = 0, order.count
    while len(ids) < order.count:
        if first - recent[0] > WINDOW_DRAWS:
            raise RunningDryError
        before = len(ids)
        header, rows, end = run_round(client, order, first, asked)
        if first == 0:
            out.write(header)
        for row in rows:
            level = row.split(",", 2)[1]
            if level in ids or len(ids) == order.count:
                continue
            if index_of(row) - recent[0] > WINDOW_DRAWS:
                raise RunningDryError
            recent.append(index_of(row) + 1)
            ids.add(level)
            out.write(row)
        # Ask for what is missing at the last round's yield, but never for much more than the last time.
        first, asked = end, min(2 * asked, (order.count - len(ids)) * asked // max(len(ids) - before, 1) + 1)


def make_corpus(client: Client, order: Order, out: TextIO) -> int:
    """Writes the corpus as CSV. Returns the number of levels."""
    try:
        fill_by_shards(client, order, out)
    except RunningDryError:
        print("new levels are running out; starting again as a single run on one worker", file=sys.stderr)
        (table,), _ = generate(client, order, [["-n", str(order.count)]])
        out.seek(0)
        out.truncate()
        out.write(table)
        return len(table.splitlines()[1:])
    return order.count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--count", type=int, required=True, help="distinct levels to write")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the CSV file")
    parser.add_argument("--shards", type=int, default=64, help="tasks in a round (default: 64)")
    parser.add_argument("--scheduler", help="a scheduler's address (default: a cluster on this machine)")
    parser.add_argument("--sokomill", default="sokomill", help="the program, as the workers find it")
    parser.add_argument("options", nargs="*", help="options for sokomill generate")
    args = parser.parse_args()
    if args.count < 1 or args.shards < 1:
        parser.error("--count and --shards must be at least 1")
    if args.output.suffix != ".csv":
        parser.error("the output is CSV; name a .csv file, and use `sokomill convert` for other formats")
    if reserved := RESERVED & {option.split("=")[0] for option in args.options}:
        parser.error(f"{', '.join(sorted(reserved))} cannot be passed on to the shards")

    order = Order(args.sokomill, args.options, args.count, args.seed, args.shards)
    partial = args.output.with_name(args.output.name + ".partial")
    try:
        with contextlib.ExitStack() as stack:
            out = stack.enter_context(partial.open("w", encoding="utf-8", newline=""))
            cluster = args.scheduler or stack.enter_context(LocalCluster(host="127.0.0.1", dashboard_address=None))
            made = make_corpus(stack.enter_context(Client(cluster)), order, out)
        partial.replace(args.output)
    except KilledWorker:
        print("no corpus was written: each worker that ran one shard died, perhaps out of memory", file=sys.stderr)
        return 2
    except (RefusedError, RuntimeError, OSError) as error:
        print(f"no corpus was written: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        partial.unlink(missing_ok=True)
    advice = "; loosen the options for more" if made < order.count else ""
    print(f"{made} of {order.count} levels in {args.output}{advice}", file=sys.stderr)
    return int(made < order.count)


if __name__ == "__main__":
    sys.exit(main())
