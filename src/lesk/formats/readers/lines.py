"""Text in which each line is a document."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, count

from lesk.formats.columns import Columns
from lesk.formats.pieces import Piece, Reading
from lesk.formats.source import Excerpt, Source
from lesk.parts import Part

Parser = Callable[[Sequence[int], list[str]], Part]  # of lines and their numbers


def read(source: Source, reading: Reading) -> Iterator[Piece]:
    return line_pieces(source, reading, lambda _: Columns(source.name, "line", "text", None).part)


def line_pieces(source: Source, reading: Reading, parser_for: Callable[[list[str]], Parser]) -> Iterator[Piece]:
    """`parser_for` is shown the first lines that are not blank."""
    position, parser = 0, None
    with source.text() as file:
        for number, text in source.chunks(file, reading.characters):
            excerpt = Excerpt.of(source, position, text)
            position += excerpt.size
            if not text.isspace():
                parser = parser or parser_for(_numbered(text, number)[1])
                yield Piece(len(text), partial(_load, excerpt, number, parser))


def _numbered(text: str, first: int) -> tuple[list[int], list[str]]:
    lines = (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")
    filled = list(map(str.strip, lines))
    return list(compress(count(first), filled)), list(compress(lines, filled))


def _load(excerpt: Excerpt, first: int, parse: Parser) -> Part:
    return parse(*_numbered(excerpt.read(), first))
