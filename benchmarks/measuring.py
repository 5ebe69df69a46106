"""Clocks, inputs, peers and Markdown tables, for every section of the benchmark."""

import csv
import json
import os
import re
import statistics
import subprocess
import sys
import time
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import pyarrow.parquet

LESK = [sys.executable, "-m", "lesk"]
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py").resolve())]
TEXTS = Path(sys.argv[1]).resolve()
MIXED = TEXTS / "mixed.txt"
SENTENCE = "I went to the bank to deposit money."
# A small parent starts the command, because a child's peak memory begins at its parent's.
LAUNCHER = """import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, status)"""


def measure(*command, repeats=1, **environment):
    """Median seconds, and peak megabytes."""
    runs = []
    for _ in range(repeats):
        for output in Path().glob("out.*"):
            output.unlink()
        done = subprocess.run(
            [sys.executable, "-c", LAUNCHER, *map(str, command)],
            capture_output=True,
            text=True,
            env=os.environ | environment,
        )
        seconds, megabytes, status = map(float, done.stdout.split())
        assert status == 0, done.stderr
        runs.append((seconds, megabytes))
    return statistics.median(seconds for seconds, _ in runs), max(megabytes for _, megabytes in runs)


def tag(file, method, output="out.jsonl", *options):
    return measure(*LESK, "tag", file, "-m", method, "-o", output, *options)


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def typical(function, *arguments):
    return statistics.median(timed(function, *arguments) for _ in range(3))


@cache
def text_file(words, kind="mixed"):
    """The first words of a text, which starts over if it is too short."""
    pieces = (found[0] for found in re.finditer(r"\S+\s*", (TEXTS / f"{kind}.txt").read_text(encoding="utf-8")))
    Path(name := f"{kind}-{words}.txt").write_text("".join(islice(cycle(pieces), words)), encoding="utf-8")
    return name


def write_rows(stem, texts):
    """The same rows as JSON Lines, CSV and Parquet."""
    Path(f"{stem}.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    with open(f"{stem}.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    pyarrow.parquet.write_table(pyarrow.table({"text": texts}), f"{stem}.parquet")


@cache
def peer(name, kind):
    runs = 3 if (name, kind) == ("nltk", "mixed") else 1
    return statistics.median(float(subprocess.check_output([*PEERS, name, TEXTS / f"{kind}.txt"])) for _ in range(runs))


def table(title, *header):
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def times_nltk(words_a_second, kind="mixed"):
    times = words_a_second / peer("nltk", kind)
    return f"{times:.0f}" if times >= 10 else f"{times:.2g}"


def rate(words_a_second):
    return f"{float(f'{words_a_second:.3g}'):,.0f}", times_nltk(words_a_second)
