"""A small transformer reads the text once, and each word's vector is compared with those of its senses."""

import numpy as np

from lesk.jit import Array
from lesk.lexicon.forms import OWN
from lesk.methods.base import Method, Resources
from lesk.methods.definitions import sense_vectors
from lesk.methods.encoder import SENSE_LENGTH, SPAN_LENGTH, encoder_of, unit
from lesk.ragged import ranges
from lesk.text.batch import Batch

SCALE = 20.0  # of cosines, to make them log odds
AROUND_GAP, GAP_WEIGHT = 12, 1.5


class Accurate(Method):
    doubt = 0.003
    batch_characters = 12_000

    def __init__(self, resources: Resources) -> None:
        store = resources.model("accurate")
        self._encoder, self._jobs = encoder_of(store), resources.jobs
        self._vectors = sense_vectors(resources, store.array("senses"))

    def score(self, batch: Batch) -> Array:
        scores = batch.bias.copy()
        asked = np.flatnonzero(np.diff(batch.bounds)[batch.target] > 1)
        if len(asked):
            senses = self._vectors[batch.synset[asked]].astype(np.float32)
            products = np.einsum("ij,ij->i", self._read(batch, asked), senses).astype(np.float64)
            scores[asked] += products * (SCALE / SENSE_LENGTH / SPAN_LENGTH)
        return scores

    def _read(self, batch: Batch, candidates: Array) -> Array:
        """The vector of each candidate's span."""
        first, lexicon = batch.first[batch.target[candidates]], batch.lexicon
        spans, span = np.unique(first.astype(np.int64) << 32 | batch.last[candidates], return_inverse=True)
        firsts, lasts = spans >> 32, spans & 0xFFFFFFFF
        words = self._encoder.read(batch.text, batch.tokens, firsts, lasts, batch.hidden, self._jobs)
        # The encoder sees in a user's term what WordNet made of it, so its place is also read without it.
        is_own = lexicon.heads.flags[lexicon.sense_head[batch.sense[candidates]]] & OWN > 0
        if is_own.any():
            own = np.flatnonzero(np.isin(firsts, first[is_own]))
            hidden = np.append(batch.hidden, ranges(firsts[own], lasts[own] + 1 - firsts[own]))
            gaps = self._encoder.read(batch.text, batch.tokens, firsts[own], lasts[own], hidden, self._jobs, AROUND_GAP)
            words[own] = np.rint(unit(words[own] + GAP_WEIGHT * gaps) * SPAN_LENGTH)
        return words[span]


def load(resources: Resources) -> Method:
    return Accurate(resources)
