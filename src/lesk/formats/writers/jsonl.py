"""JSON Lines, joined from whole columns."""

import json
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lesk.answers import DECIMALS, Answers
from lesk.formats.table import columns_of, numbers, strings
from lesk.formats.writers import Writer
from lesk.parts import Part
from lesk.ragged import Strings


class Format(Writer):
    def encode(self, part: Part, answers: Answers) -> bytes | memoryview:
        if not len(answers.target):
            return b""
        pieces, literal = [], "{"
        for name, column in columns_of(part, answers, self.fields).items():
            quote = '"' if pa.types.is_string(column.type) and not column.null_count else ""
            pieces += [f'{literal}"{name}":{quote}', _as_json(column)]
            literal = f"{quote},"
        return joined(*pieces, literal[:-1] + "}\n")


@cache
def _scalar(text: str) -> pa.Scalar:
    return strings(Strings.of([text]).rows)[0]


def _join(*pieces: str | pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*(_scalar(p) if isinstance(p, str) else p for p in pieces), _scalar(""))


def _bytes_of(column: pa.Array) -> memoryview:
    _, bounds, data = column.buffers()
    return memoryview(data).cast("B")[: np.frombuffer(bounds, np.int32)[len(column)]]


def joined(*pieces: str | pa.Array) -> memoryview:
    """Each row's pieces, and then the rows, end to end."""
    return _bytes_of(_join(*pieces))


@cache
def _confidences() -> pa.Array:
    return strings(Strings.of(str(n / 10**DECIMALS) for n in range(10**DECIMALS + 1)).rows)


def _as_json(column: pa.Array) -> pa.Array:
    """Strings come without their quotation marks, unless some are null."""
    if pa.types.is_floating(column.type):
        steps = pc.round(pc.multiply(column, numbers(np.array([10.0**DECIMALS]))[0]))
        column = pc.take(_confidences(), pc.cast(steps, pa.int32(), safe=False))
    elif not pa.types.is_string(column.type):
        column = pc.cast(column, pa.string())
    else:
        content = np.frombuffer(_bytes_of(column), np.uint8)
        special = content[(content < 32) | (content == ord('"')) | (content == ord("\\"))]
        for character in map(chr, np.unique(special)[::-1].tolist()):  # the backslash first
            column = pc.replace_substring(column, character, json.dumps(character)[1:-1])
        column = _join('"', column, '"') if column.null_count else column
    return pc.coalesce(column, _scalar("null")) if column.null_count else column
