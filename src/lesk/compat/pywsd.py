"""pywsd's functions, with its arguments and result shapes.

Its switches for stemming, stop words and caches are accepted and change nothing: our methods have tuned settings.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from lesk.compat.query import rank, with_pos
from lesk.lexicon.lexicon import wordnet
from lesk.lexicon.sense import Sense
from lesk.tagger import shared_tagger
from lesk.text.passages import Passage

STOP_WORD, UNKNOWN_WORD = "#STOPWORD/PUNCTUATION#", "#NOT_IN_WN#"


class _Letter(str):
    """`pos` is an attribute in pywsd 1.3 and a method before it."""

    def __call__(self) -> str:
        return str(self)


@dataclass(frozen=True, eq=False)
class Synset:
    """A WordNet 3.0 synset that answers to the common calls of both `wn`'s and NLTK's."""

    sense: Sense

    def __repr__(self) -> str:
        return f"Synset({self.name()!r})"

    def __eq__(self, other: object) -> bool:
        return callable(name := getattr(other, "name", None)) and bool(name() == self.name())

    def __hash__(self) -> int:
        return hash(self.name())

    @property
    def id(self) -> str:
        return f"omw-en-{self.offset():08d}-{self.pos}"

    @property
    def ili(self) -> str | None:
        return self.sense.ili

    @property
    def pos(self) -> _Letter:
        return _Letter(self.sense.pos)

    def name(self) -> str:
        return self.sense.synset

    def offset(self) -> int:
        return self.sense.offset or 0

    def definition(self) -> str:
        return self.sense.definition

    def examples(self) -> list[str]:
        return self.sense.examples

    def lemma_names(self) -> list[str]:
        words = wordnet().strings("sense_word")
        return [words[sense] for sense in wordnet().ragged("synset_senses").row(self.sense.synset_number)]

    def lemmas(self) -> list[str]:
        return [name.replace("_", " ") for name in self.lemma_names()]

    def hypernyms(self) -> list["Synset"]:
        return list(map(Synset, self.sense.hypernyms))

    def hyponyms(self) -> list["Synset"]:
        return list(map(Synset, self.sense.hyponyms))


def _ranked(method: str, sentence: str, word: str, pos: str | None) -> list[tuple[float, Synset]]:
    """As in pywsd, a part of speech that the word lacks is ignored."""
    senses = wordnet().senses(word)
    return [(score, Synset(sense)) for sense, score in rank(method, sentence, word, with_pos(senses, pos) or senses)]


def _algorithm(name: str, method: str) -> Callable[..., Any]:
    def algorithm(
        context_sentence: str,
        ambiguous_word: str,
        pos: str | None = None,
        lemma: bool = True,
        stem: bool = False,
        hyperhypo: bool = True,
        stop: bool = True,
        context_is_lemmatized: bool = False,
        nbest: bool = False,
        keepscore: bool = False,
        normalizescore: bool = False,
        from_cache: bool = True,
    ) -> Any:
        ranking = _ranked(method, context_sentence, ambiguous_word, pos)
        total = sum(score for score, _ in ranking) if normalizescore else 1
        results = [(score / total, synset) if keepscore else synset for score, synset in ranking]
        return (results if nbest else results[0]) if results else None

    algorithm.__name__ = algorithm.__qualname__ = name
    algorithm.__doc__ = f"The word's synset by the `{method}` method, or None. Scores are confidences."
    return algorithm


simple_lesk = _algorithm("simple_lesk", "simplified")
adapted_lesk = _algorithm("adapted_lesk", "adapted")


def original_lesk(
    context_sentence: str,
    ambiguous_word: str,
    dictionary: Mapping[Any, Collection[str]] | None = None,
    from_cache: bool = True,
) -> Any:
    """The word's synset by the `original` method; or the key of `dictionary` whose words the context shares most."""
    if not dictionary:
        ranking = _ranked("original", context_sentence, ambiguous_word, None)
        return ranking[0][1] if ranking else None

    def lemmas(words: Collection[str]) -> set[str]:
        return {
            wordnet().lemmatise(word) or word.lower() for word in (words.split() if isinstance(words, str) else words)
        }

    context = lemmas(context_sentence)
    shared = {key: len(context & lemmas(words)) for key, words in dictionary.items()}
    return max(shared, key=shared.__getitem__) if any(shared.values()) else None


_METHODS = {None: None, simple_lesk: "simplified", adapted_lesk: "adapted", original_lesk: "original"}


def disambiguate(
    sentence: str,
    algorithm: Callable[..., Any] | None = None,
    context_is_lemmatized: bool = False,
    similarity_option: str = "path",
    keepLemmas: bool = False,  # noqa: N803
    prefersNone: bool = True,  # noqa: N803
    from_cache: bool = True,
    tokenizer: Callable[[str], list[str]] | None = None,
) -> list[tuple[Any, ...]]:
    """(word, synset) or (word, lemma, synset) for each token, by our default method unless an algorithm is given."""
    tagger = shared_tagger(_METHODS.get(algorithm, "first"))
    split = tokenizer or (str.split if context_is_lemmatized else None)
    words = next(tagger.tag_many([Passage.of(split(sentence)) if split else sentence]))
    tokens: list[str] = []
    is_content: list[bool] = []
    for segment in words.segments:  # several may share a batch, which is then taken once
        batch = segment.answers.batch
        if segment.token_shift == len(tokens):
            spans = zip(batch.tokens.start.tolist(), batch.tokens.end.tolist(), strict=True)
            tokens += [batch.text[start:end] for start, end in spans]
            is_content += (batch.terms > -2).tolist()
    covering = {token: word for word in words for token in word.tokens}
    lemmas = [covering[n].lemma if n in covering else token.lower() for n, token in enumerate(tokens)]
    results = []
    for number, (token, lemma) in enumerate(zip(tokens, lemmas, strict=True)):
        if (word := covering.get(number)) is None:
            sense: Any = None if prefersNone else UNKNOWN_WORD if is_content[number] else STOP_WORD
        elif algorithm is None or algorithm in _METHODS:
            sense = Synset(word.sense)
        else:
            pos = word.sense.pos.replace("s", "a")
            sense = algorithm(" ".join(lemmas), lemma, pos=pos, context_is_lemmatized=True, from_cache=from_cache)
        results.append((token, lemma, sense) if keepLemmas else (token, sense))
    return results
