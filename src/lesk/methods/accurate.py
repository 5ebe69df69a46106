"""A small transformer reads the text once, and each word's vector is compared with those of its senses."""

import numpy as np

from lesk.jit import Array
from lesk.methods.base import Method, Resources
from lesk.methods.definitions import sense_vectors
from lesk.methods.encoder import SENSE_LENGTH, SPAN_LENGTH, encoder_of
from lesk.text.batch import Batch

SCALE = 20.0  # of cosines, to make them log odds


class Accurate(Method):
    doubt = 0.003
    batch_characters = 12_000

    def __init__(self, resources: Resources) -> None:
        store = resources.model("accurate")
        self._encoder, self._jobs = encoder_of(store), resources.jobs
        self._vectors = sense_vectors(resources, store.array("senses"))

    def score(self, batch: Batch) -> Array:
        scores = batch.bias.copy()
        open_questions = np.flatnonzero(np.diff(batch.bounds)[batch.target] > 1)
        if len(open_questions):
            first, last = batch.first[batch.target[open_questions]], batch.last[open_questions]
            spans, span = np.unique(first.astype(np.int64) << 32 | last, return_inverse=True)
            words = self._encoder.read(
                batch.text, batch.tokens, spans >> 32, spans & 0xFFFFFFFF, batch.hidden, self._jobs
            )
            senses = self._vectors[batch.synset[open_questions]].astype(np.float32)
            products = np.einsum("ij,ij->i", words[span], senses).astype(np.float64)
            scores[open_questions] += products * (SCALE / SENSE_LENGTH / SPAN_LENGTH)
        return scores


def load(resources: Resources) -> Method:
    return Accurate(resources)
