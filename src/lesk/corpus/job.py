"""Tags files: reads them in tasks, has the tasks done, and hands the results to the output in order."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from lesk import store
from lesk.corpus.output import open_output
from lesk.errors import LeskError
from lesk.formats import readers
from lesk.formats.pieces import Reading
from lesk.formats.source import Source
from lesk.formats.writers import Writer, writer_for
from lesk.parallel import ordered_map
from lesk.parts import Part, batches
from lesk.progress import bar
from lesk.tagger import Tagger

log = logging.getLogger("lesk")


class Task(NamedTuple):
    """Pieces of input that make about one batch."""

    loaders: list[Callable[[], Part]]
    position: int  # bytes of input that are done when it is
    characters: int  # that a batch should hold

    def load(self) -> list[Part]:
        return list(batches((load() for load in self.loaders), self.characters))


class Done(NamedTuple):
    data: list[bytes | memoryview]
    words: int
    problems: list[str]
    position: int


def sized_for(tagger: Tagger, reading: Reading) -> Reading:
    """A method that needs much memory for each word gets small pieces."""
    return replace(reading, characters=max(tagger.scorer.batch_characters, 30_000))


def tasks_of(sources: Sequence[Source], reading: Reading) -> Iterator[Task]:
    """At least one, so that even no input makes a well-formed file."""
    loaders: list[Callable[[], Part]] = [Part]
    characters = before = 0
    for source in sources:
        for piece in readers.read(source, reading):
            loaders.append(piece.load)
            characters += piece.characters + 100
            if characters >= 0.7 * reading.characters:
                yield Task(loaders, before + source.position(), reading.characters)
                loaders, characters = [], 0
        before += source.size or 0
    if loaders:
        yield Task(loaders, before, reading.characters)


def do(parts: list[Part], position: int, tagger: Tagger, writer: Writer) -> Done:
    answers = [tagger.decide(tagger.analyse(part.blocks)) for part in parts]
    data = [writer.packed(writer.encode(part, each)) for part, each in zip(parts, answers, strict=True)]
    problems = [problem for part in parts for problem in part.problems]
    return Done(data, sum(len(each.target) for each in answers), problems, position)


def check(problems: Sequence[str], skip_bad: bool) -> None:
    if problems and not skip_bad:
        raise LeskError(f"{problems[0]} (--skip-bad passes over such records)")
    for problem in problems:
        log.warning("Skipped %s", problem)


def texts_of(inputs: Iterable[str]) -> Iterator[str]:
    """The text of each block of these files."""
    for task in tasks_of(readers.sources_of(inputs, Reading()), Reading()):
        for part in task.load():
            check(part.problems, skip_bad=False)
            yield from (block if isinstance(block, str) else block.text for block in part.blocks)


def progress_over(sources: Sequence[Source], done: int = 0) -> Any:
    total = None if any(source.size is None for source in sources) else sum(source.size or 0 for source in sources)
    return bar("Tagging", total, unit="B", unit_scale=True, smoothing=0.05, initial=done)


def tag_files(
    inputs: Iterable[str | os.PathLike[str]],
    tagger: Tagger,
    output: Path | None = None,
    format: str | None = None,
    fields: Sequence[str] = (),
    reading: Reading = Reading(),  # noqa: B008 (frozen)
    skip_bad: bool = False,
    cluster: str | None = None,
) -> int:
    """Write the senses of the inputs to a file, or to standard output; return how many words got one."""
    writer, sources = writer_for(format, output, fields), readers.sources_of(map(str, inputs), reading)
    reading = sized_for(tagger, reading)
    if cluster and not output:
        raise LeskError("--cluster needs an --output in a folder that the workers can write to")
    with open_output(output, writer, sources, _fingerprint(sources, tagger, writer, reading)) as out:
        tasks = islice(tasks_of(sources, reading), out.state.tasks, None)
        if cluster:
            from lesk.corpus.cluster import on_cluster

            results = on_cluster(cluster, tasks, tagger, writer, out.workspace)
        else:
            loaded = ((task.load(), task.position) for task in tasks)
            results = ordered_map(lambda work: do(*work, tagger, writer), loaded, tagger.jobs)
        with progress_over(sources, out.state.position) as progress, closing(results):
            for done in results:
                check(done.problems, skip_bad)
                out.add(done.data, done.words, len(done.problems), done.position)
                progress.set_postfix_str(f"{out.state.words:,} senses", refresh=False)
                progress.update(done.position - progress.n)
    if out.state.skipped:
        log.warning("%s bad records were skipped.", f"{out.state.skipped:,}")
    return out.state.words


def _fingerprint(sources: Sequence[Source], tagger: Tagger, writer: Writer, reading: Reading) -> str:
    """Of all that the output depends on. A pipe is never the same twice."""
    inputs = [[source.name, source.size, source.stamp or os.urandom(8).hex()] for source in sources]
    return store.digest([inputs, tagger.signature, type(writer).__module__, asdict(writer), asdict(reading)])
