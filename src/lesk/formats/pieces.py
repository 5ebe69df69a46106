"""What a reader yields: pieces of input that can be loaded here or on another machine."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lesk.parts import Block, Part, parts_of


@dataclass(frozen=True)
class Reading:
    """How to read the input."""

    format: str | None = None
    column: str | None = None
    id_column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    characters: int = 250_000  # in a piece


class Piece(NamedTuple):
    characters: int
    load: Callable[[], Part]


class Bad(str):
    """In place of a record's text: what is wrong with the record, and where it is."""


Record = tuple[str, Block]  # a document's name and content


def parts_of_records(records: Iterable[Record], characters: float) -> Iterator[Part]:
    """Bad records are noted in their part; the job decides whether to go on."""
    problems: list[str] = []

    def sound() -> Iterator[Record]:
        for name, content in records:
            if isinstance(content, Bad):
                problems.append(str(content))
                content = ""
            yield name, content

    for part in parts_of(sound(), characters):
        part.problems, problems[:] = problems[:], []
        part.finished.clear()
        yield part


def one_part(records: Iterable[Record]) -> Part:
    return next(parts_of_records(records, float("inf")), Part())


def held(records: Iterable[Record], reading: Reading) -> Iterator[Piece]:
    """For formats that must be read from their start, the pieces carry the text."""
    return (Piece(part.characters, partial(copy, part)) for part in parts_of_records(records, reading.characters))
