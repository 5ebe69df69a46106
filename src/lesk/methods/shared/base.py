"""What a method is, and what it is made from."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from lesk.errors import LeskError
from lesk.jit import Array
from lesk.lexicon.lexicon import Lexicon, wordnet
from lesk.store import Store
from lesk.text.batch import Batch, PosMode
from lesk.text.readings import BEST_ONLY

SHIPPED_MODELS = Path(__file__).parents[2] / "models"


@dataclass(frozen=True)
class Resources:
    lexicon: Lexicon
    models: Path = SHIPPED_MODELS
    jobs: int = 1

    def model(self, name: str) -> Store:
        store = Store(self.models / name, name)
        if store.meta.get("inventory", wordnet().inventory) != wordnet().inventory:
            raise LeskError(f"{store.folder} was trained for another sense inventory; run lesk train again")
        return store


class Method:
    """Scores each candidate of a batch. A block's scores must not depend on the other blocks."""

    doubt = BEST_ONLY  # how unlikely a reading may be and still be offered
    pos: PosMode = "given"
    reach = 12  # content words on each side, among which evidence is sought
    batch_characters = 250_000

    def score(self, batch: Batch) -> Array:
        raise NotImplementedError


@lru_cache(maxsize=4)
def _counted_like(lexicon: Lexicon) -> Lexicon:
    """WordNet 3.0, less the tag counts that have been taken out of the lexicon."""
    if not lexicon.is_recounted:
        return wordnet()
    links, tally = lexicon.array("sense_in_wordnet"), wordnet().array("sense_tally").copy()
    tally[links[links >= 0]] -= (lexicon.store.array("sense_tally") - lexicon.array("sense_tally"))[links >= 0]
    return wordnet().recounted(np.maximum(tally, 0))


def in_wordnet(batch: Batch) -> tuple[Batch, Array]:
    """The batch in WordNet 3.0's numbers, for methods that count by them, and which candidates it lacks."""
    if batch.lexicon.is_wordnet:
        return batch, np.empty(0, np.int32)
    sense = batch.lexicon.array("sense_in_wordnet")[batch.sense]
    terms = np.where(batch.terms >= 0, batch.lexicon.array("term_in_wordnet")[np.maximum(batch.terms, 0)], batch.terms)
    return replace(
        batch, lexicon=_counted_like(batch.lexicon), sense=np.maximum(sense, 0), terms=terms
    ), np.flatnonzero(sense < 0)
