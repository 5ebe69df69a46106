"""What a reader yields: pieces of input that can be loaded here or on another machine."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lesk.parts import Part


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
    """In place of a record's text: what is wrong with the record."""


def held(part: Part) -> Piece:
    """For formats that must be read from their start, a piece carries its text."""
    part.finished.clear()
    return Piece(part.characters, partial(copy, part))
