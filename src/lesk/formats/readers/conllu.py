"""CoNLL-U. The lines are kept as they are, so that they can be written back with only senses added."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import partial

from lesk.errors import LeskError
from lesk.formats.pieces import Piece, Reading
from lesk.formats.source import Source
from lesk.parts import Part
from lesk.text.passages import BLOCK_TOKENS, Passage
from lesk.text.tags import first_known

MOST_LINES = 100_000  # of one sentence


@dataclass
class Sentences(Passage):
    lines: list[str] = field(default_factory=list)
    line_of_token: list[int] = field(default_factory=list)


def read(source: Source, reading: Reading) -> Iterator[Piece]:
    name, offset = source.name, 0
    for number, lines in _blocks(source):
        for place, line in enumerate(lines):
            if line.startswith("# newdoc"):
                name, offset = line.partition("=")[2].strip() or f"{source.name}:{number + place}", 0
            elif line[0].isdigit():
                break
        passage, problems = _parse(source.name, number, lines)
        part = Part([passage], [offset], [name], problems=problems, is_raw=False)
        yield Piece(len(passage.text) + len(lines), partial(copy, part))
        offset += len(passage.text)


def _blocks(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Runs of sentences of one document, each with the number of its first line."""
    lines: list[str] = []
    first, sentence = 1, 0
    with source.text() as file:
        for line in source.lines(file):
            if line[0] == "#" and line.startswith("# newdoc") and sentence:
                yield first, lines[:sentence]
                first, lines, sentence = first + sentence, lines[sentence:], 0
            lines.append(line)
            if line.isspace():
                sentence = len(lines)
                if sentence > BLOCK_TOKENS:
                    yield first, lines
                    first, lines, sentence = first + sentence, [], 0
            elif len(lines) > MOST_LINES:
                raise LeskError(f"{source.name}, line {first + sentence}: a sentence of over {MOST_LINES:,} lines")
    if lines:
        yield first, lines


def _parse(file: str, first: int, lines: list[str]) -> tuple[Sentences, list[str]]:
    passage, problems = Sentences("", [], [], [], lines=lines), []
    pieces, position, opens = [], 0, True
    for place, line in enumerate(lines):
        cells = line.split("\t")
        if line[0] == "#" or line.isspace():
            opens = opens or line[0] != "#"
        elif len(cells) != 10:
            problems.append(f"{file}, line {first + place}: {len(cells)} tab-separated columns where CoNLL-U has 10")
        elif cells[0].isdigit():  # not a range of words, nor an empty node
            passage.start.append(position)
            passage.end.append(position := position + len(cells[1]))
            passage.opens_sentence.append(opens)
            passage.lemmas.append(None if cells[2] == "_" else cells[2])
            passage.pos.append(first_known(cells[3], cells[4]))
            passage.line_of_token.append(place)
            spaced, opens = "SpaceAfter=No" not in cells[9], False
            pieces.append(cells[1] + " " * spaced)
            position += spaced
    passage.text = "".join(pieces)
    return passage, problems
