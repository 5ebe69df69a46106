"""The `lesk` command, timed from the start of its process to the end."""

import csv
import os
import subprocess
import sys
from pathlib import Path

from measuring import LESK, SENTENCE, measure, peer, rate, row, table, tag, text_file, times_nltk, write_rows

import lesk

DATA = os.environ.get("LESK_DATA") and Path(os.environ["LESK_DATA"]).resolve()
LONG_INPUT = dict.fromkeys(lesk.METHODS, 8_000_000) | {"accurate": 150_000, "boosted": 3_000_000, "adapted": 3_000_000}
KINDS = {"novels": "text", "technical": "text", "chat": "lines"}


def methods():
    table(
        "Whole command, raw text to JSON Lines", "method", "words", "words/s", "× NLTK", "peak MB", "2 cores against 1"
    )
    row("NLTK's Lesk", "60,000", *rate(peer("nltk", "mixed")), "", "")
    for method in lesk.METHODS:
        words = LONG_INPUT[method]
        tag(text_file(5000), method)
        (seconds, megabytes), (alone, _) = (tag(text_file(words), method, "out.jsonl", "-j", jobs) for jobs in (2, 1))
        row(method, f"{words:,}", *rate(words / seconds), f"{megabytes:.0f}", f"{alone / seconds:.2f}")


def kinds():
    table("The same by kind of text, in times NLTK's rate on that text", "method", *KINDS)
    row("NLTK's Lesk, words/s", *(rate(peer("nltk", kind))[0] for kind in KINDS))
    for method, words in LONG_INPUT.items():
        seconds = {
            kind: tag(text_file(words, kind), method, "out.jsonl", "--input-format", form)[0]
            for kind, form in KINDS.items()
        }
        row(method, *(times_nltk(words / seconds[kind], kind) for kind in KINDS))


def research():
    data = ["--data", DATA] if DATA else []
    table("Research commands", "command", "seconds", "peak MB")
    for command in (
        "evaluate semeval2007 -m fast",
        "evaluate ALL -m fast",
        "evaluate ALL",
        "evaluate ALL --raw",
        "evaluate ALL -m all",
        "study -o report",
    ):
        seconds, megabytes = measure(*LESK, *command.split(), *data)
        row(f"`lesk {command}`", f"{seconds:.1f}", f"{megabytes:.0f}")


def starting():
    code = f"from nltk.wsd import lesk; print(lesk({SENTENCE.split()}, 'bank'))"
    nltk, megabytes = measure(sys.executable, "-c", code, repeats=3)
    table("A new process's first answer", "command", "seconds", "× sooner than NLTK", "peak MB")
    row("NLTK's Lesk", f"{nltk:.2f}", 1, f"{megabytes:.0f}")
    for name, command in {
        "`lesk show`": [*LESK, "show", SENTENCE],
        "`lesk show -m simplified`": [*LESK, "show", SENTENCE, "-m", "simplified"],
        "`lesk.tag`": [sys.executable, "-c", f"import lesk; print(lesk.tag({SENTENCE!r}))"],
        "`lesk tag`, 1,000 words": [*LESK, "tag", text_file(1000)],
    }.items():
        seconds, megabytes = measure(*command, repeats=5)
        row(name, f"{seconds:.2f}", f"{nltk / seconds:.1f}", f"{megabytes:.0f}")
    for method in ("accurate", "fast", "boosted"):
        seconds, megabytes = measure(*LESK, "tag", text_file(1000), "-m", method, NUMBA_CACHE_DIR=f"empty-{method}")
        row(f"the same with `{method}`, on the first run ever", f"{seconds:.1f}", "", f"{megabytes:.0f}")


def formats(words=8_000_000):
    tokens = Path(text_file(words)).read_text(encoding="utf-8").split()
    texts = [" ".join(tokens[n : n + 8]) for n in range(0, words, 8)]
    write_rows("rows", texts)
    subprocess.run(["gzip", "-1", "-k", text_file(words)], check=True)
    table(
        "Formats with `fast`: 8 million words, in a million rows where there are rows",
        "in",
        "out",
        "words/s",
        "× NLTK",
        "peak MB",
    )
    runs = [(text_file(words), name) for name in ("jsonl", "csv", "parquet", "conllu")]
    for source, output in [
        *runs,
        *(
            (name, "jsonl")
            for name in ("words.conllu", f"{text_file(words)}.gz", "rows.jsonl", "rows.csv", "rows.parquet")
        ),
    ]:
        seconds, megabytes = tag(source, "fast", f"out.{output}")
        row(source.partition(".")[2], output, *rate(words / seconds), f"{megabytes:.0f}")
        if output == "conllu":
            Path("out.conllu").rename("words.conllu")
    seconds, megabytes = tag(text_file(words), "simplified", "out.parquet")
    row("txt, with `simplified`", "parquet", *rate(words / seconds), f"{megabytes:.0f}")


def scaling():
    table("Ten times the input, with `fast`", "input", "seconds", "peak MB", "× the time", "× the memory")
    inputs = {"1.5 and 15 million words": (text_file(1_500_000), text_file(15_000_000))}
    for name, unit in {
        "one word, 1 and 10 million times": "bank ",
        "no spaces, 4 and 40 million letters": "bank",
    }.items():
        inputs[name] = [Path(f"{len(unit)}-{count}.txt") for count in (1, 10)]
        for path, count in zip(inputs[name], (10**6, 10**7), strict=True):
            path.write_text(unit * count)
    for name, files in inputs.items():
        (small, least), (large, most) = (tag(file, "fast") for file in files)
        row(
            name, f"{small:.1f}, {large:.1f}", f"{least:.0f}, {most:.0f}", f"{large / small:.1f}", f"{most / least:.2f}"
        )


def glossary():
    lexicon = lesk.load_lexicon()
    senses = [lexicon.sense(key) for key in lexicon.strings("sense_key")][::20][:10_000]
    with open("terms.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [("word", "sense", "definition"), *((s.lemma, f"id{s.number}", s.definition) for s in senses)]
        )
    table("A glossary of 10,000 entries, with `lesk show`", "lexicon", "seconds, the first time", "the second time")
    for name, options in (("alone", ["-l", "terms.csv"]), ("added to WordNet", ["-l", "terms.csv", "-l", "wordnet"])):
        row(name, *(f"{measure(*LESK, 'show', SENTENCE, *options, LESK_CACHE='cache')[0]:.1f}" for _ in range(2)))
