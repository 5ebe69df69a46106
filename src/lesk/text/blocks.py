"""Cuts a document into blocks: the unit of context, of parallel work and of resuming."""

import re
from collections.abc import Iterable, Iterator

BLOCK_CHARACTERS = 16_000
_BREAKS = tuple(
    re.compile(f"(?s).*{end}") for end in (r"\n[ \t]*\n", r"[.!?][\"'\u201d\u2019)]*\s", r"\n", r"\s", r"\W")
)


def blocks(chunks: Iterable[str]) -> Iterator[str]:
    """The blocks of the text that the chunks spell, however it was chunked."""
    text, start = "", 0
    for chunk in chunks:
        text, start = text[start:] + chunk, 0
        # With twice a block in hand, carriage returns cannot make one look short.
        while len(text) - start > 2 * BLOCK_CHARACTERS:
            yield text[start : (start := _end_of_block(text, start))]
    while start < len(text):
        yield text[start : (start := _end_of_block(text, start))]


def _end_of_block(text: str, start: int) -> int:
    """The last good break in the second half of the longest block. Carriage returns do not count."""
    window = text[start : start + 2 * BLOCK_CHARACTERS]
    plain = window.replace("\r", "")
    if len(plain) <= BLOCK_CHARACTERS:
        return start + len(window)
    breaks = (pattern.match(plain, BLOCK_CHARACTERS // 2, BLOCK_CHARACTERS) for pattern in _BREAKS)
    end = length = next((found.end() for found in breaks if found), BLOCK_CHARACTERS)
    while end < (with_returns := length + window.count("\r", 0, end)):
        end = with_returns
    return start + end
