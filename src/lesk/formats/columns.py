"""Tables as people save them: finding the header, and the column that holds the text."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from lesk.errors import LeskError
from lesk.formats.pieces import Bad, Piece, Reading, held
from lesk.formats.source import LONGEST_RECORD
from lesk.parts import BLOCK_COST, Part, parts_of
from lesk.text.blocks import BLOCK_CHARACTERS

Row = tuple[int, Sequence[str]]  # its number as a spreadsheet shows it, and its cells
SAMPLE_ROWS = 200
TEXT_NAMES = ("text", "sentence", "content", "body", "message", "comment", "review", "response", "tweet")


def plain(name: str) -> str:
    return " ".join(name.casefold().split())


def split_header(rows: Iterable[Row], expected: Sequence[str]) -> tuple[list[str], Iterator[Row]]:
    """The header and the rows under it. Titles and empty rows are passed over; the surest name comes first."""
    filled = (row for row in rows if "".join(row[1]).strip())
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

    def part(self, numbers: Sequence[int], texts: list[Any], ids: Iterable[Any] = ()) -> Part:
        """Bad records are noted in the part; the job decides whether to go on."""
        names = [f"{self.file}:{number}" for number in numbers]
        if self.id:
            names = [
                name if given is None or given == "" else str(given) for name, given in zip(names, ids, strict=True)
            ]
        if set(map(type, texts)) <= {str} and max(map(len, texts), default=0) <= BLOCK_CHARACTERS:
            return Part(texts, [0] * len(texts), names, characters=sum(map(len, texts)) + BLOCK_COST * len(texts))
        problems = list(map(self._problem, texts))
        sound = (
            text if isinstance(text, str) and not problem else "" for text, problem in zip(texts, problems, strict=True)
        )
        part = next(parts_of(zip(names, sound, strict=True), float("inf")))
        part.problems = [
            f"{self.file}, {self.unit} {n}: {each}" for n, each in zip(numbers, problems, strict=True) if each
        ]
        return part

    def _problem(self, text: object) -> str | None:
        if isinstance(text, Bad):
            return text
        if isinstance(text, str):
            return f"longer than the limit of {LONGEST_RECORD:,} characters" if len(text) > LONGEST_RECORD else None
        is_harmless = text is None or isinstance(text, int | float)  # an empty cell, or a number
        return None if is_harmless else f"{self.text!r} holds a {type(text).__name__}, not text"

    def pieces(self, records: Iterable[tuple[int, Any, Any]], characters: int) -> Iterator[Piece]:
        """Each record is a number, a text and an id."""
        waiting, size = [], 0
        for record in chain(records, [None]):
            if record:
                waiting.append(record)
                size += BLOCK_COST + (len(record[1]) if type(record[1]) is str else 0)
            if size >= characters or (waiting and not record):
                numbers, texts, ids = zip(*waiting, strict=True)
                yield held(self.part(numbers, list(texts), ids))
                waiting, size = [], 0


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


def table_pieces(file: str, rows: Iterable[Row], reading: Reading, separator: str | None = None) -> Iterator[Piece]:
    """`separator` is that of a delimited file, in which a row can spill past the header."""
    header, body = split_header(rows, [plain(reading.column)] if reading.column else TEXT_NAMES)
    if not header:
        return
    if separator and len(header) == 1:  # a lone column's commas are part of its text
        body = ((number, [separator.join(cells)] if len(cells) > 1 else cells) for number, cells in body)
    sample = list(islice(body, SAMPLE_ROWS))
    samples = {name: [cells[n] for _, cells in sample if n < len(cells)] for n, name in enumerate(header) if name}
    columns = Columns.choose(file, "row", samples, reading)
    if not reading.column and columns.text.endswith((".", "!")) and " " in columns.text:
        raise LeskError(f"{file} seems to have no header row; add one, or say --input-format lines")
    if header.count(columns.text) > 1:
        raise LeskError(f"{file} has several columns {columns.text!r}; rename one")
    text, name, width = header.index(columns.text), header.index(columns.id or columns.text), len(header)

    def uneven(number: int, cells: Sequence[str]) -> tuple[int, str, str]:
        if isinstance(cells[0], Bad):
            return number, cells[0], ""
        if separator and any(cells[width:]):
            return number, Bad(f"{len(cells)} cells under a header of {width}; is a quotation mark missing?"), ""
        cells = [*cells, *[""] * width]
        return number, cells[text], cells[name]

    records = (
        (n, cells[text], cells[name]) if len(cells) == width else uneven(n, cells) for n, cells in chain(sample, body)
    )
    yield from columns.pieces(records, reading.characters)
