"""Tables as people save them: finding the header, and the column that holds the text."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from lesk.errors import LeskError
from lesk.formats.pieces import Bad, Reading, Record
from lesk.formats.source import LONGEST_RECORD

Row = tuple[int, Sequence[str]]  # its number as a spreadsheet shows it, and its cells
SAMPLE_ROWS = 200
TEXT_NAMES = ("text", "sentence", "content", "body", "message", "comment", "review", "response", "tweet")


def plain(name: str) -> str:
    return " ".join(name.casefold().split())


def split_header(rows: Iterable[Row], expected: Sequence[str]) -> tuple[list[str], Iterator[Row]]:
    """The header and the rows under it. Titles and empty rows are passed over; the surest name comes first."""
    filled = (row for row in rows if any(row[1]) and not "".join(row[1]).isspace())
    sample = list(islice(filled, 30))
    if not sample:
        return [], filled
    named = [n for n, (_, cells) in enumerate(sample) if any(plain(cell) in expected for cell in cells)]
    # The first cell is not counted: a title fills it, and a header over an index leaves it empty.
    widths = [sum(bool(cell.strip()) for cell in cells[1:]) for _, cells in sample]
    widest = widths.index(max(widths))
    place = max([n for n in named if n <= widest] or [widest], key=widths.__getitem__)
    is_regular = len({len(cells) for _, cells in sample[widest:]}) == 1 and widest + 1 < len(sample)
    if is_regular and not widths[place] and plain(sample[place][1][0]) != expected[0]:
        place = widest  # "Comment" above a whole table is its title
    return [cell.strip() for cell in sample[place][1]], chain(sample[place + 1 :], filled)


class Columns(NamedTuple):
    """Which of a file's columns hold the text and the id."""

    file: str
    unit: str  # what the file's records are called
    text: str
    id: str | None

    @classmethod
    def choose(cls, file: str, unit: str, samples: Mapping[str, Sequence[Any]], reading: Reading) -> "Columns":
        text = _named(file, samples, reading.column) if reading.column else _obvious(file, samples)
        return cls(file, unit, text, _named(file, samples, reading.id_column) if reading.id_column else None)

    def record(self, number: int, text: Any, name: Any = None) -> Record:
        if type(text) is not str:
            if not (text is None or isinstance(text, int | float)):
                return self.bad(number, f"{self.text!r} holds a {type(text).__name__}, not text")
            text = ""
        if len(text) > LONGEST_RECORD:
            return self.bad(number, f"longer than the limit of {LONGEST_RECORD:,} characters")
        return f"{self.file}:{number}" if name is None or name == "" else str(name), text

    def bad(self, number: int, problem: str) -> Record:
        return "", Bad(f"{self.file}, {self.unit} {number}: {problem}")


def _listing(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:60]) for name in islice(names, 60))


def _named(file: str, names: Collection[str], wanted: str) -> str:
    matches = [wanted] if wanted in names else [name for name in names if plain(name) == plain(wanted)]
    if len(matches) != 1:
        raise LeskError(
            f"{file} has {'several columns' if matches else 'no column'} {wanted!r}; it has {_listing(names)}"
        )
    return matches[0]


def _obvious(file: str, samples: Mapping[str, Sequence[Any]]) -> str:
    def is_prose(values: Sequence[Any]) -> bool:
        counts = [
            sum(word[0].isalpha() for word in v[:200].split()) for v in values if isinstance(v, str) and v.strip()
        ]
        return bool(counts) and sum(counts) >= 3 * len(counts)

    for choices in (
        [name for name in samples if plain(name) == "text"],
        [name for name, values in samples.items() if is_prose(values)],
        [name for name in samples if plain(name) in TEXT_NAMES],
        list(samples),
    ):
        if len(choices) == 1:
            return choices[0]
        if choices:
            break
    raise LeskError(f"{file}: say with --column which column holds the text; it has {_listing(samples)}")


def table_records(file: str, rows: Iterable[Row], reading: Reading, separator: str | None = None) -> Iterator[Record]:
    """`separator` is that of a delimited file, in which a row can spill past the header."""
    header, body = split_header(rows, [plain(reading.column)] if reading.column else TEXT_NAMES)
    if not header:
        return
    if separator and len(header) == 1:  # a lone column's commas are part of its text
        body = ((number, [separator.join(cells)]) for number, cells in body)
    sample = list(islice(body, SAMPLE_ROWS))
    samples = {name: [cells[n] for _, cells in sample if n < len(cells)] for n, name in enumerate(header) if name}
    columns = Columns.choose(file, "row", samples, reading)
    if not reading.column and columns.text.endswith((".", "!")) and " " in columns.text:
        raise LeskError(f"{file} seems to have no header row; add one, or say --input-format lines")
    if header.count(columns.text) > 1:
        raise LeskError(f"{file} has several columns {columns.text!r}; rename one")
    text, name, width = header.index(columns.text), header.index(columns.id) if columns.id else None, len(header)
    for number, cells in chain(sample, body):
        if len(cells) != width:
            if separator and any(cells[width:]):
                yield columns.bad(number, f"{len(cells)} cells under a header of {width}; is a quotation mark missing?")
                continue
            cells = [*cells, *[""] * width]
        yield columns.record(number, cells[text], None if name is None else cells[name])
