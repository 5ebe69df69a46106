"""JSON Lines: an object, or a bare string, on each line."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from lesk.formats.columns import SAMPLE_ROWS, Columns, plain
from lesk.formats.pieces import Piece, Reading, Record
from lesk.formats.readers.lines import Parser, line_pieces
from lesk.formats.source import Source

_decode = json.JSONDecoder().decode


def read(source: Source, reading: Reading) -> Iterator[Piece]:
    def parser_for(opening: str) -> Parser:
        values = []
        for line in opening.split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS]:
            with suppress(ValueError, RecursionError):
                values.append(_decode(line))
        return partial(_parse, columns_of(source, "line", values, reading))

    return line_pieces(source, reading, parser_for)


def columns_of(source: Source, unit: str, values: Iterable[Any], reading: Reading) -> Columns:
    samples: dict[str, list[Any]] = {}
    spelling: dict[str, str] = {}
    for value in values:
        for name, content in value.items() if isinstance(value, dict) else ():
            samples.setdefault(spelling.setdefault(plain(name), name), []).append(content)
    return Columns.choose(source.name, unit, samples, reading) if samples else Columns(source.name, unit, "text", None)


def record_of(columns: Columns, number: int, value: Any) -> Record:
    if isinstance(value, str):
        return columns.record(number, value)
    if not isinstance(value, dict):
        return columns.bad(number, "not a JSON object")
    if columns.text not in value:
        name = next((name for name in value if plain(name) == plain(columns.text)), None)
        if name is None:
            return columns.bad(number, f"it has no {columns.text!r}")
        value[columns.text] = value[name]
    return columns.record(number, value[columns.text], value.get(columns.id))


def _parse(columns: Columns, number: int, line: str) -> Record:
    try:
        return record_of(columns, number, _decode(line))
    except ValueError as error:
        return columns.bad(number, f"not JSON ({getattr(error, 'msg', error)})")
    except RecursionError:
        return columns.bad(number, "nested too deeply")
