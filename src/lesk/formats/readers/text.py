"""A plain text file is one document, of any length."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate, islice, pairwise

from lesk.formats.pieces import Piece, Reading
from lesk.formats.source import Excerpt, Source
from lesk.parts import Part
from lesk.text.blocks import BLOCK_CHARACTERS, blocks


def read(source: Source, reading: Reading) -> Iterator[Piece]:
    with source.text() as file:
        every_block, count = blocks(iter(lambda: file.read(1 << 18), "")), 1 + reading.characters // BLOCK_CHARACTERS
        offset = position = 0
        while group := list(islice(every_block, count)):
            text, bounds = "".join(group), [0, *accumulate(map(len, group))]
            if "\0" in text:
                raise source.not_text()
            excerpt = Excerpt.of(source, position, text)
            yield Piece(len(text), partial(_load, source.name, excerpt, offset, bounds))
            offset, position = offset + len(text), position + excerpt.size


def _load(name: str, excerpt: Excerpt, offset: int, bounds: list[int]) -> Part:
    text = excerpt.read()
    offsets = [offset + start for start in bounds[:-1]]
    return Part(
        [text[start:end] for start, end in pairwise(bounds)], offsets, [name] * len(offsets), characters=len(text)
    )
