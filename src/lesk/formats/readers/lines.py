"""Text in which each line is a document."""

from collections.abc import Callable, Iterator
from functools import partial

from lesk.formats.pieces import Piece, Reading, Record, one_part
from lesk.formats.source import LONGEST_RECORD, Excerpt, Source
from lesk.parts import Part

Parser = Callable[[int, str], Record]  # of a line's number and text


def read(source: Source, reading: Reading) -> Iterator[Piece]:
    return line_pieces(source, reading, lambda _: partial(_plain, source.name))


def _plain(name: str, number: int, line: str) -> Record:
    return f"{name}:{number}", line


def line_pieces(source: Source, reading: Reading, parser_for: Callable[[str], Parser]) -> Iterator[Piece]:
    """`parser_for` is shown the first lines that are not blank."""
    position, number, parser = 0, 1, None
    with source.text() as file:
        while text := file.read(reading.characters):
            text += (rest := file.readline(LONGEST_RECORD + 1))
            if "\0" in text:
                raise source.not_text()
            excerpt, count = Excerpt.of(source, position, text), _unified(text).count("\n")
            if len(rest) > LONGEST_RECORD:
                raise source.too_long(number + count)
            if not text.isspace():
                parser = parser or parser_for(_unified(text))
                yield Piece(len(text), partial(_load, excerpt, number, parser))
            position, number = position + excerpt.size, number + count


def _unified(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _load(excerpt: Excerpt, first: int, parse: Parser) -> Part:
    lines = enumerate(_unified(excerpt.read()).split("\n"), first)
    return one_part(parse(number, line) for number, line in lines if line and not line.isspace())
