"""Sentences made of a word and its definition: how a sense that has no trained vector gets one."""

from lesk.lexicon.lexicon import Lexicon


def defining_sentence(lexicon: Lexicon, sense: int, word_first: bool = True) -> tuple[str, int, int]:
    """The sentence, and where the word starts and ends in it."""
    word = lexicon.strings("sense_word")[sense].replace("_", " ")
    definition = lexicon.strings("synset_definition")[lexicon.sense_synset[sense]]
    if word_first:
        return f"{word}, {definition}", 0, len(word)
    return f"{definition}, {word}", len(definition) + 2, len(definition) + 2 + len(word)
