"""CoNLL-U, with each sense in the MISC column of its first token."""

import re
from collections.abc import Iterator

from lesk.answers import Answers
from lesk.formats.readers.conllu import Sentences
from lesk.formats.table import columns_of
from lesk.formats.writers import Writer
from lesk.lexicon.entries import POS_NAMES
from lesk.parts import Part

_OURS = ("Sense=", "Synset=", "Supersense=", "SenseConfidence=", "SupersenseConfidence=", "SenseTokens=")
_FIELDS = ("key", "synset", "supersense", "confidence", "supersense_confidence")
_RESERVED = re.compile(r"[|\s]+")


class Format(Writer):
    def encode(self, part: Part, answers: Answers) -> bytes | memoryview:
        columns = columns_of(part, answers, (*_FIELDS, "lemma"))
        *values, lemmas = (column.to_pylist() for column in columns.values())
        lengths = [length if length > 1 else None for length in (answers.last - answers.first + 1).tolist()]
        if answers.batch.lexicon.store.meta["has_glossary"]:
            values[:2] = [[_RESERVED.sub("_", value) for value in column] for column in values[:2]]
        cells = [
            ["" if v is None else f"|{name}{v}" for v in column]
            for name, column in zip(_OURS, [*values, lengths], strict=True)
        ]
        firsts = answers.first.tolist()
        notes = dict(zip(firsts, ("".join(row)[1:] for row in zip(*cells, strict=True)), strict=True))
        words = (
            {
                token: f"{_RESERVED.sub('_', lemma)}\t{POS_NAMES[pos]}" if not length else "_\t_"
                for token, lemma, pos, length in zip(firsts, lemmas, answers.pos.tolist(), lengths, strict=True)
            }
            if not isinstance(part.blocks[0] if part.blocks else None, Sentences)
            else {}
        )
        lines: list[str] = []
        for number, block in enumerate(part.blocks):
            low, high = answers.batch.tokens.blocks[number : number + 2].tolist()
            if isinstance(block, Sentences):
                lines += _annotated(block, low, notes)
            elif high > low:
                if not part.offsets[number]:
                    lines.append(f"# newdoc id = {' '.join(part.documents[number].split())}\n")
                lines += _composed(answers, low, high, notes, words)
        return "".join(lines).encode(errors="replace")


def _annotated(block: Sentences, first: int, notes: dict[int, str]) -> list[str]:
    lines = list(block.lines)
    for token, place in enumerate(block.line_of_token, first):
        line = lines[place]
        if token in notes or "Sense=" in line:
            content = line.rstrip("\r\n")
            columns, _, misc = content.rpartition("\t")
            kept = [] if misc == "_" else [item for item in misc.split("|") if not item.startswith(_OURS)]
            misc = "|".join([*kept, notes[token]] if token in notes else kept)
            lines[place] = f"{columns}\t{misc or '_'}{line[len(content) :]}"
    if block.line_of_token and not lines[-1].isspace():  # so that the next file's first sentence stays apart
        lines.append("\n" if lines[-1].endswith("\n") else "\n\n")
    return lines


def _composed(answers: Answers, low: int, high: int, notes: dict[int, str], words: dict[int, str]) -> Iterator[str]:
    text, tokens, number = answers.batch.text, answers.batch.tokens, 0
    starts, ends, opens = (column[low:high].tolist() for column in (tokens.start, tokens.end, tokens.opens_sentence))
    for token, start, end, following, is_first in zip(
        range(low, high), starts, ends, [*starts[1:], -1], opens, strict=True
    ):
        if is_first and number:
            number = 0
            yield "\n"
        number += 1
        misc = notes.get(token, "_")
        if following == end:
            misc = "SpaceAfter=No" if misc == "_" else f"SpaceAfter=No|{misc}"
        word = words.get(token, "_\t_")
        yield f"{number}\t{text[start:end]}\t{word}\t_\t_\t_\t_\t_\t{misc}\n"
    yield "\n"
