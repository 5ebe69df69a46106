"""The table from a written form ("gave up") to the headwords that it can be."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lesk.jit import Array, helper
from lesk.lexicon import english
from lesk.lexicon.entries import NOUN, VERB, Dictionary
from lesk.lexicon.spelling import Index, folding, hash_folded, make_alphabet, make_index
from lesk.ragged import Ragged
from lesk.store import Storable

# Flags of a form
CONTINUES, FUNCTION, NUMBER, OBJECT_PRONOUN, PARTICLE, ABBREVIATION, PRONOUN, ARTICLE = (1 << bit for bit in range(8))
# Flags of a headword
HYPHENATED, ALL_CAPITALISED, FIRST_NAME, OWN, LIGHT = (1 << bit for bit in range(5))

_TOKEN_EDGE = re.compile(r"(?<=[^ ])(?=\W)|(?<=[^\w ])(?=\w)")
_NAMED_CLASSES = {word: (-1 - n) << 16 for n, word in enumerate(sorted(english.FUNCTION_WORDS | english.GRAMMAR_WORDS))}


@helper
def verb_inflections(word_class: int) -> int:
    """A bit for each kind of inflection that the form can be of a verb."""
    return word_class >> (4 + 5 * VERB) & 31


class Forms(NamedTuple):
    lookup: Index
    flags: Array
    word_class: Array  # all that the tagger needs to know of the form
    term: Array  # its commonest lemma; -1 for function words
    heads: Ragged
    inflection: Array  # beside heads.items


class Headword(NamedTuple):
    lemma: str
    pos: int
    tally: int
    flags: int


class FormTable:
    """The forms of a dictionary while it is being compiled."""

    def __init__(self, dictionary: Dictionary, heads: Sequence[Headword]) -> None:
        self.english = dictionary.language == "en"
        self._folding = folding(keep_accents=not self.english)
        self._heads = heads
        self.irregular: dict[tuple[str, int], list[str]] = defaultdict(list)
        for form, lemma, pos in dictionary.irregular:
            self.irregular[self.fold(lemma), pos].append(self.fold(form))
        self.readings: dict[str, dict[int, int]] = defaultdict(dict)  # form: {headword: inflection}
        for number, head in enumerate(heads):
            lemma = self.fold(head.lemma)
            self.readings[lemma][number] = english.BASE
            for form, kind in self._inflections(lemma, head.pos):
                self.readings[form].setdefault(number, kind)
        self.readings.pop("", None)

    def fold(self, word: str) -> str:
        return " ".join(word.translate(self._folding).split())

    def _inflections(self, lemma: str, pos: int) -> list[tuple[str, int]]:
        if self.english:
            return list(english.inflections(lemma, pos, self.irregular))
        return [(form, english.S_FORM) for form in self.irregular.get((lemma, pos), ())]

    def lemma(self, form: str) -> str | None:
        """The commonest lemma of a form, whatever its part of speech."""
        readings = self.readings.get(form)
        if not readings:
            return None
        if len(readings) == 1:
            return self._heads[next(iter(readings))].lemma
        return self._heads[max(readings, key=lambda head: (self._heads[head].tally, -readings[head]))].lemma

    def is_function_word(self, form: str) -> bool:
        return self.english and form in english.FUNCTION_WORDS

    def arrays(self, terms: dict[str, int], other_forms: dict[str, str]) -> dict[str, Storable]:
        """`other_forms` maps words that only definitions use to their lemmas."""
        flags = dict.fromkeys([*self.readings, *other_forms], 0)
        for form in self.readings:
            if not form.isalnum():
                for edge in _TOKEN_EDGE.finditer(form):
                    flags[form[: edge.start()]] = CONTINUES
        if self.english:
            for flag, words in (
                (0, english.GRAMMAR_WORDS),
                (FUNCTION, english.FUNCTION_WORDS),
                (PRONOUN, english.PRONOUNS - {"mine"}),
                (ARTICLE, english.ARTICLES),
                (NUMBER, english.NUMBERS),
                (OBJECT_PRONOUN, english.OBJECT_PRONOUNS),
                (PARTICLE, english.PARTICLES),
                (ABBREVIATION, english.ABBREVIATIONS),
            ):
                flags |= {word: flags.get(word, 0) | flag for word in sorted(words)}
        rows = [self.readings.get(form, {}) for form in flags]
        lemmas = [None if self.is_function_word(form) else self.lemma(form) or other_forms.get(form) for form in flags]
        index = make_index(np.fromiter(map(hash_folded, flags), np.int64))
        alphabet = make_alphabet(keep_accents=not self.english)
        return {
            "alphabet_kind": alphabet.kind,
            "alphabet_folded": alphabet.folded,
            "form_hash": index.hashes,
            "form_slots": index.slots,
            "form_flags": np.fromiter(flags.values(), np.uint8),
            "form_class": np.fromiter(map(self._word_class, flags, rows), np.int32),
            "form_term": np.array([terms[lemma] if lemma else -1 for lemma in lemmas], np.int32),
            "form_heads": Ragged.of(rows),
            "form_inflection": np.array([kind for row in rows for kind in row.values()], np.uint8),
        }

    def _word_class(self, form: str, readings: dict[int, int]) -> int:
        """Which parts of speech and inflections the form can be, which is commonest, and by how much."""
        possible, tallies = 0, [0] * 5
        for number, inflection in readings.items():
            head = self._heads[number]
            is_name = head.pos == NOUN and head.flags & ALL_CAPITALISED
            possible |= 1 << (head.pos * 5 + (2 + bool(head.flags & FIRST_NAME) if is_name else inflection))
            tallies[head.pos] += head.tally
        if form in _NAMED_CLASSES:
            return _NAMED_CLASSES[form] | (0 if self.is_function_word(form) else verb_inflections(possible << 4) << 9)
        if len(readings) < 2:
            return possible << 4
        most = max(tallies)
        return possible << 4 | (1 + 2 * tallies.index(most) + (most > 6 * (sum(tallies) - most) + 2) if most else 0)
