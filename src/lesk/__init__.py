"""Tells which dictionary sense each word of a text has."""

from lesk.errors import LeskError
from lesk.lexicon.lexicon import Lexicon
from lesk.lexicon.sense import Sense
from lesk.lexicons import load_lexicon
from lesk.methods import NAMES as METHODS
from lesk.methods.shared.variant import Variant
from lesk.tagger import Tagger, disambiguate, tag
from lesk.version import __version__
from lesk.words import Candidate, Clue, Word, Words

__all__ = [
    "METHODS",
    "Candidate",
    "Clue",
    "LeskError",
    "Lexicon",
    "Sense",
    "Tagger",
    "Variant",
    "Word",
    "Words",
    "__version__",
    "disambiguate",
    "load_lexicon",
    "tag",
]
