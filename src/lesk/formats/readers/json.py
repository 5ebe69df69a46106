"""A JSON file that holds a list of records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lesk.errors import LeskError
from lesk.formats.columns import SAMPLE_ROWS
from lesk.formats.pieces import Piece, Reading
from lesk.formats.readers.jsonl import columns_of, field_of, id_of
from lesk.formats.source import Source

LARGEST = 200_000_000  # characters; it is read whole
_NOT_SPACE = re.compile(r"\S")


def read(source: Source, reading: Reading) -> Iterator[Piece]:
    content = load(source)
    values = content if isinstance(content, list) else [content]
    columns = columns_of(source, "record", values[:SAMPLE_ROWS], reading)
    records = ((number, field_of(value, columns.text), id_of(value, columns)) for number, value in enumerate(values, 1))
    return columns.pieces(records, reading.characters)


def load(source: Source) -> Any:
    """The file's value, without any wrapper around a list of records; or the list of its values if it has several."""
    with source.text() as file:
        text = file.read(LARGEST + 1)
    if len(text) > LARGEST:
        raise LeskError(f"{source.name} is over {LARGEST:,} characters; write it as JSON Lines (--input-format jsonl)")
    values, decoder, position = [], json.JSONDecoder(), 0
    try:
        while found := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, found.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise LeskError(f"{source.name}, line {error.lineno}: not JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise LeskError(f"{source.name} is nested too deeply, or holds too long a number") from error
    if len(values) != 1:
        return values
    inner = values[0].values() if isinstance(values[0], dict) else ()
    lists = [each for each in inner if isinstance(each, list) and each and isinstance(each[0], dict)]
    return lists[0] if len(lists) == 1 and "text" not in values[0] else values[0]
