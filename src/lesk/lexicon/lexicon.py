"""A compiled dictionary, mapped from disk and safe to share between threads.

A *term* is a lemma, a *headword* a term with a part of speech, and a *sense* a headword with a synset. Each is known
by its number. The senses of a headword are consecutive, commonest first.
"""

import threading
from bisect import bisect_left
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lesk.errors import LeskError
from lesk.jit import Array
from lesk.lexicon.entries import RELATIONS, Dictionary, Entry, Member, lemma_of
from lesk.lexicon.forms import Forms
from lesk.lexicon.priors import log_priors
from lesk.lexicon.sense import Sense
from lesk.lexicon.spelling import Alphabet, Index, find, hash_span
from lesk.ragged import Ragged, Strings
from lesk.store import Store

SEPARATOR = "\x1f"
WORDNET_FOLDER = Path(__file__).parent / "wordnet-3.0"


class Heads(NamedTuple):
    term: Array
    pos: Array
    tally: Array
    flags: Array
    hash: Array
    senses: Array  # bounds


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self.store = store = Store(folder, "lexicon")
        self.name: str = store.meta["name"]
        self.is_english: bool = store.meta["language"] == "en"
        self.is_wordnet: bool = store.meta["is_wordnet"]  # numbered as the trained models are
        self.is_recounted = False
        self.supersenses: list[str] = store.meta["supersenses"]
        self.inventory: str = store.meta["inventory"]
        self.array, self.ragged, self.strings = cache(store.array), cache(store.ragged), cache(store.strings)
        self.alphabet = Alphabet(store.array("alphabet_kind"), store.array("alphabet_folded"))
        self.forms = Forms(
            Index(store.array("form_hash"), store.array("form_slots")),
            store.array("form_flags"),
            store.array("form_class"),
            store.array("form_term"),
            store.ragged("form_heads"),
            store.array("form_inflection"),
        )
        self.heads = Heads(*(store.array(f"head_{name}") for name in Heads._fields))
        self.sense_head, self.sense_synset = store.array("sense_head"), store.array("sense_synset")
        self.terms: Strings = store.strings("terms")

    def __repr__(self) -> str:
        return f"Lexicon({self.name!r}, {len(self.sense_head)} senses)"

    def __reduce__(self) -> tuple[Any, ...]:
        return (wordnet, ()) if self is wordnet() else (Lexicon, (self.store.folder,))

    def recounted(self, tally: Array) -> "Lexicon":
        """A view with other tag counts and the order that follows from them: for testing on text that was counted."""
        # The old rank of a sense whose count has changed would still tell of it, so its ties are broken by lot.
        lots = 0.5 + np.random.default_rng(0).random(len(tally)) * np.diff(self.heads.senses)[self.sense_head]
        ties = np.where(tally == self.array("sense_tally"), self.array("sense_rank"), lots)
        rank = np.empty(len(tally), np.int32)
        rank[np.lexsort((ties, -tally, self.sense_head))] = (
            np.arange(len(tally)) - self.heads.senses[self.sense_head] + 1
        )
        changed = {"sense_tally": tally, "sense_rank": rank, "sense_prior": log_priors(tally, rank, self.sense_head)}
        view = Lexicon(self.store.folder)
        view.array = cache(lambda name: changed[name] if name in changed else self.array(name))
        view.is_recounted = True
        return view

    @property
    def synset_count(self) -> int:
        return len(self.array("synset_offset"))

    @cached_property
    def sense_term(self) -> Array:
        return self.heads.term.take(self.sense_head)

    @cached_property
    def term_synsets(self) -> Ragged:
        return Ragged.grouping(self.sense_term, self.sense_synset, len(self.terms))

    @cached_property
    def term_usual_synset(self) -> Array:
        """That of the first sense in the commonest part of speech; `synset_count` for a term without senses."""
        synsets = np.full(len(self.terms), self.synset_count, np.int32)
        order = np.argsort(self.heads.tally, kind="stable")
        synsets[self.heads.term[order]] = self.sense_synset[self.heads.senses[order]]
        return synsets

    def find_key(self, key: str) -> int:
        """The number of the sense with this key, or -1."""
        keys, order = self.strings("sense_key"), self.array("sense_by_key").data
        place = bisect_left(order, key, key=keys.__getitem__)
        return order[place] if place < len(order) and keys[order[place]] == key else -1

    def find_term(self, word: str) -> int:
        place = bisect_left(self.terms, lemma := lemma_of(word))
        return place if place < len(self.terms) and self.terms[place] == lemma else -1

    def find_form(self, word: str) -> int:
        codes = list(map(ord, " ".join(word.split())))
        alphabet = Alphabet(self.alphabet.kind, self.alphabet.folded.data)  # type: ignore[arg-type]
        return int(find(self.forms.lookup, hash_span(alphabet, codes, 0, len(codes), 0)))  # type: ignore[arg-type]

    def lemmatise(self, word: str) -> str | None:
        """The commonest lemma of a word, out of context."""
        form = self.find_form(word)
        return self.terms[self.forms.term[form]] if form >= 0 and self.forms.term[form] >= 0 else None

    def sense(self, key: str) -> Sense:
        if (number := self.find_key(key)) < 0:
            raise LeskError(f"{self.name} has no sense with the key {key!r}")
        return Sense(self, number)

    def senses(self, word: str) -> list[Sense]:
        """Every sense that a word can have, inflected or not, in any part of speech."""
        form = self.find_form(word)
        heads = self.forms.heads.row(form) if form >= 0 else ()
        return [Sense(self, number) for head in heads for number in self.senses_of(head)]

    def senses_of(self, head: int) -> range:
        return range(self.heads.senses[head], self.heads.senses[head + 1])

    def examples(self, synset: int) -> list[str]:
        joined = self.strings("synset_examples")[synset]
        return joined.split(SEPARATOR) if joined else []

    def related(self, synset: int) -> list[tuple[str, int]]:
        bounds, targets = self.ragged("relations")
        row = slice(bounds[synset], bounds[synset + 1])
        kinds = self.array("relation_kind")[row].tolist()
        return [(RELATIONS[kind], target) for kind, target in zip(kinds, targets[row].tolist(), strict=True)]

    def irregular(self) -> list[tuple[str, str, int]]:
        rows = (row.split(SEPARATOR) for row in self.strings("irregular"))
        return [(form, lemma, int(pos)) for form, lemma, pos in rows]

    def dictionary(self) -> Dictionary:
        """The entries that this lexicon was compiled from."""
        names, pos, definitions, ilis, words, keys = (
            list(self.strings(name))
            for name in ("synset_name", "synset_pos", "synset_definition", "synset_ili", "sense_word", "sense_key")
        )
        ranks, tallies, supersenses, offsets = (
            self.array(name).tolist() for name in ("sense_rank", "sense_tally", "synset_supersense", "synset_offset")
        )
        members = list(map(Member, words, keys, ranks, tallies))
        entries = [
            Entry(
                names[synset],
                pos[synset],
                definitions[synset],
                [members[sense] for sense in self.ragged("synset_senses").row(synset).tolist()],
                self.examples(synset),
                [(kind, names[target]) for kind, target in self.related(synset)],
                self.supersenses[supersenses[synset]],
                offsets[synset],
                ilis[synset],
            )
            for synset in range(len(names))
        ]
        return Dictionary(self.name, entries, self.irregular(), self.store.meta["language"])


_opening = threading.Lock()


@cache
def _open_wordnet() -> Lexicon:
    return Lexicon(WORDNET_FOLDER)


def wordnet() -> Lexicon:
    """WordNet 3.0, which comes with the package. Always the same object."""
    with _opening:
        return _open_wordnet()
