"""Measures speed and memory, as ratios to peers timed in the same run. Prints Markdown tables.

    python benchmarks/run.py TEXT_FILE [SECTION...]

The text should be at least 8 million words of running English, varied from its start. NLTK needs its WordNet data,
and the cross-encoder needs the train extra. Run nothing else meanwhile.
"""

import csv
import json
import os
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
import pyarrow.parquet
from peers import sentences

import lesk
from lesk.methods.base import SHIPPED_MODELS

LESK = [sys.executable, "-m", "lesk"]
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py").resolve())]
TEXT = Path(sys.argv[1]).resolve()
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


def tag(file, method, output="out.jsonl", *options, repeats=1):
    return measure(*LESK, "tag", file, "-m", method, "-o", output, *options, repeats=repeats)


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def typical(function, *arguments):
    return statistics.median(timed(function, *arguments) for _ in range(3))


@cache
def text_file(words):
    """The first words of the text, which starts over if it is too short."""
    pieces = (found[0] for found in re.finditer(r"\S+\s*", TEXT.read_text(encoding="utf-8")))
    Path(name := f"{words}.txt").write_text("".join(islice(cycle(pieces), words)), encoding="utf-8")
    return name


@cache
def peer(name):
    runs = 3 if name == "nltk" else 1
    return statistics.median(float(subprocess.check_output([*PEERS, name, TEXT])) for _ in range(runs))


def table(title, *header):
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def rate(words_a_second):
    times = words_a_second / peer("nltk")
    return f"{float(f'{words_a_second:.3g}'):,.0f}", f"{times:.0f}" if times >= 10 else f"{times:.2g}"


def methods():
    table(
        "Whole command, raw text to JSON Lines", "method", "words", "words/s", "× NLTK", "peak MB", "2 cores against 1"
    )
    row("NLTK's Lesk", "60,000", *rate(peer("nltk")), "", "")
    for method in lesk.METHODS:
        words = {"accurate": 150_000, "boosted": 3_000_000, "adapted": 3_000_000}.get(method, 8_000_000)
        tag(text_file(5000), method)
        (seconds, megabytes), (alone, _) = (tag(text_file(words), method, "out.jsonl", "-j", jobs) for jobs in (2, 1))
        row(method, f"{words:,}", *rate(words / seconds), f"{megabytes:.0f}", f"{alone / seconds:.2f}")


def encoder():
    import numpy as np
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(SHIPPED_MODELS / "accurate/encoder.onnx", options)
    tagger, text = lesk.Tagger(jobs=2), Path(text_file(150_000)).read_text(encoding="utf-8")
    tagger.tag(text[:5000])
    reader, windows = tagger.scorer._encoder, []
    read = reader._running_sums
    reader._running_sums = lambda pieces: windows.append(np.array([[101, *pieces, 102]])) or read(pieces)
    ours = timed(tagger.tag, text)
    with ThreadPoolExecutor(2) as pool:
        bare = timed(lambda: [None for _ in pool.map(lambda window: session.run(None, {"pieces": window}), windows)])
    whole = tag(text_file(150_000), "accurate")[0]
    table("`accurate` on 150,000 words", "", "words/s", "ratio")
    row("its bare encoder, on the same windows", rate(150_000 / bare)[0], "")
    row("`Tagger.tag`", rate(150_000 / ours)[0], f"{bare / ours:.0%} of the bare encoder")
    row("a BERT-base gloss cross-encoder", f"{peer('cross-encoder'):.1f}", "")
    row("`lesk tag`", rate(150_000 / whole)[0], f"{150_000 / whole / peer('cross-encoder'):,.0f} × the cross-encoder")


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


def interfaces():
    import spacy

    from lesk.compat.nltk import lesk as drop_in

    table("Interfaces, warm, on sentences", "interface", "method", "words/s", "× NLTK", "")
    for method, words in (("accurate", 20_000), ("fast", 400_000), ("simplified", 400_000)):
        texts, tagger, nlp = sentences(TEXT, words), lesk.Tagger(method), spacy.blank("en")
        component = nlp.add_pipe("lesk", config={"method": method})
        list(nlp.pipe(texts[-200:])), tagger.to_arrow(texts[-200:])
        one = [timed(lesk.tag, text, method) for text in texts[:1000]]
        one_rate = sum(len(text.split()) for text in texts[:1000]) / sum(one)
        row("`lesk.tag`, one at a time", method, *rate(one_rate), f"median {1000 * statistics.median(one):.2f} ms")
        row("`to_arrow`", method, *rate(words / typical(tagger.to_arrow, texts)), "")
        plain = typical(lambda t=tagger, texts=texts: [[word.sense.key for word in each] for each in t.tag_many(texts)])
        row("`tag_many`, reading each key", method, *rate(words / plain), "")
        docs = list(map(nlp.make_doc, texts))
        seconds = typical(lambda c=component, docs=docs: list(c.pipe(docs)))
        row("spaCy component", method, *rate(words / seconds), f"{plain / seconds:.0%} of `tag_many`")
        with Server() as (client, _):
            requests = [{"texts": texts[n : n + 5000], "method": method} for n in range(0, len(texts), 5000)]
            client.post("/api/tag", json={"texts": texts[-200:], "method": method})
            seconds = typical(
                lambda r=requests, c=client: [c.post("/api/tag", json=each).raise_for_status() for each in r]
            )
        row("HTTP, 5,000 a request", method, *rate(words / seconds), f"{plain / seconds:.0%} of `tag_many`")
    contexts = [text.split() for text in sentences(TEXT, 20_000)]
    drop_in(SENTENCE, "bank")
    row(
        "NLTK drop-in, on each word",
        "accurate",
        *rate(20_000 / timed(lambda: [drop_in(c, w) for c in contexts for w in c])),
        "",
    )


class Server:
    def __enter__(self):
        self.process = subprocess.Popen([*LESK, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True)
        address = next(line for line in self.process.stderr if line.startswith("Serving")).split()[2]
        return httpx.Client(base_url=address, timeout=300, trust_env=False), psutil.Process(self.process.pid)

    def __exit__(self, *_):
        self.process.kill()


def clients():
    texts = sentences(TEXT, 10_000)
    with Server() as (client, process), ThreadPoolExecutor(32) as pool:
        expected = [client.post("/api/tag", json={"text": text}).content for text in texts]
        deadline = time.monotonic() + 60

        def ask(first):
            numbers = (n % len(texts) for n in range(first * 13, first * 13 + 50_000) if time.monotonic() < deadline)
            return [client.post("/api/tag", json={"text": texts[n]}).content == expected[n] for n in numbers]

        waiting, memory = pool.map(ask, range(32)), []
        for _ in range(2):
            time.sleep(10 if not memory else 48)
            memory.append(f"{process.memory_info().rss / 2**20:.0f}")
        same = [answer for answers in waiting for answer in answers]
    table("32 HTTP clients for a minute", "requests", "errors or other answers", "MB at 10 s", "MB at 58 s")
    row(f"{len(same):,}", same.count(False), *memory)


def formats(words=8_000_000):
    tokens = Path(text_file(words)).read_text(encoding="utf-8").split()
    texts = [" ".join(tokens[n : n + 8]) for n in range(0, words, 8)]
    Path("rows.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    with open("rows.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    pyarrow.parquet.write_table(pyarrow.table({"text": texts}), "rows.parquet")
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
        *((name, "jsonl") for name in ("words.conllu", f"{words}.txt.gz", "rows.jsonl", "rows.csv", "rows.parquet")),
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


SECTIONS = {
    each.__name__: each for each in (methods, encoder, starting, formats, scaling, interfaces, clients, glossary)
}

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for section in sys.argv[2:] or SECTIONS:
            SECTIONS[section]()
