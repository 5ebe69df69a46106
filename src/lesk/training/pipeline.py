"""`lesk train`: every model in order. A finished stage is not done again."""

import logging
import shutil
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
import transformers

from lesk import jit, methods, store
from lesk.errors import LeskError
from lesk.evaluation import semcor
from lesk.evaluation.corpora import Corpora
from lesk.evaluation.trial import Trial, joined, without_counts_of
from lesk.lexicon.lexicon import wordnet
from lesk.methods.base import Resources
from lesk.parallel import core_count
from lesk.text.batch import Analyser
from lesk.training import settings
from lesk.training.bayes import count_neighbours
from lesk.training.boosted import train_boosted
from lesk.training.corpus import DEFINITION, EXAMPLE, TAGGED, VERBS_ONLY, Corpus, load_corpus
from lesk.training.encoder import EVERYTHING, Model, Recipe, Teaching
from lesk.training.export import export
from lesk.training.fast import train_fast
from lesk.training.glosses import gloss_vectors
from lesk.training.network import Senses
from lesk.training.tagger import train_tagger

log = logging.getLogger("lesk")


@dataclass(frozen=True)
class Size:
    teacher: Recipe
    student: Recipe
    documents: int | None = None  # of SemCor; WordNet is cut in proportion
    tagger_epochs: int = 6
    fast_epochs: int = 3
    trees: int = 150
    definitions: int = 12_000


FULL = Size(
    Recipe(
        "sentence-transformers/all-mpnet-base-v2",
        2,
        7e-5,
        {TAGGED: 1, VERBS_ONLY: 0.6, EXAMPLE: 0.9, DEFINITION: 0.2},
        4,
    ),
    Recipe(
        "sentence-transformers/all-MiniLM-L12-v2", 3, 2e-4, {TAGGED: 1, VERBS_ONLY: 0.8, EXAMPLE: 0.9, DEFINITION: 0.35}
    ),
)
_SMALL = Recipe("sentence-transformers/all-MiniLM-L6-v2", 1, 2e-4, EVERYTHING)
TOY = Size(_SMALL, _SMALL, documents=4, tagger_epochs=2, fast_epochs=1, trees=5, definitions=400)


class Training:
    def __init__(self, corpora: Corpora, output: Path, size: Size, seed: int) -> None:
        self.corpora, self.output, self.size, self.seed = corpora, output, size, seed
        self.work, self.resources = output / "unfinished", Resources(wordnet(), output, core_count())
        training, self.held_out = semcor.split(semcor.read_semcor(corpora.semcor()))
        self.training = training.subset(training.name, list(training.documents)[: size.documents])
        self.counted = without_counts_of(self.held_out, wordnet())

    def run(self) -> None:
        jit.compile_from_now()
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        self.corpora.load("semeval2007")  # missing data should stop the run now, not in two hours
        plan, record = repr((self.size, self.seed)), self.output / "plan.txt"
        if self.output.exists() and any(self.output.iterdir()) and (not record.exists() or record.read_text() != plan):
            raise LeskError(f"{self.output} holds something other than this training run; choose an empty folder")
        self.work.mkdir(parents=True, exist_ok=True)
        record.write_text(plan)
        for stage in (self.tagger, self.bayes, self.boosted, self.accurate, self.fast, self.settings):
            if not (folder := self.output / stage.__name__).exists():
                log.info("Training %s.", stage.__name__)
                stage(folder)
        shutil.rmtree(self.work)

    def tagger(self, folder: Path) -> None:
        train_tagger(self.corpora.semcor(), folder, self.seed, self.size.tagger_epochs, self.size.documents)

    @cached_property
    def _trial(self) -> Trial:
        return Trial.of(self.training, self.resources)

    def bayes(self, folder: Path) -> None:
        store.save(folder, "bayes", count_neighbours(self._trial).stored(), {"inventory": wordnet().inventory})

    def boosted(self, folder: Path) -> None:
        train_boosted(self._trial, self.resources, folder, self.seed, self.size.trees)

    @cached_property
    def _corpus(self) -> Corpus:
        return load_corpus(
            self.corpora.semcor(), Analyser(wordnet(), self.resources.model("tagger")), self.size.documents
        )

    def _teaching(self) -> Teaching:
        with np.load(self.work / "teaching.npz", allow_pickle=False) as arrays:
            return Teaching(**arrays)

    def accurate(self, folder: Path) -> None:
        size = self.size
        torch.manual_seed(self.seed)
        glosses = gloss_vectors(
            wordnet(), size.teacher.base, self.work / "glosses.npy", size.documents and 100 * size.documents
        )
        senses = Senses(wordnet(), glosses)
        teacher = Model(size.teacher, self._corpus, senses)
        teacher.fit(self.work / "teacher.safetensors", self.seed)
        if not (self.work / "teaching.npz").exists():
            with store.staged(self.work / "teaching.npz") as path:
                np.savez(path, **teacher.read(EVERYTHING)._asdict())
        student = Model(size.student, self._corpus, senses)
        student.fit(self.work / "student.safetensors", self.seed, self._teaching())
        export(student, folder, size.definitions)

    def fast(self, folder: Path) -> None:
        accurate, checkpoint = self.resources.model("accurate"), self.work / "fast.safetensors"
        train_fast(
            self._corpus, self._teaching(), accurate, self.counted, folder, checkpoint, self.seed, self.size.fast_epochs
        )

    def settings(self, folder: Path) -> None:
        held_out = self.held_out.subset(self.held_out.name, list(self.held_out.documents)[: self.size.documents and 1])
        development = joined("development", held_out, self.corpora.load("semeval2007"))
        resources = replace(self.resources, lexicon=self.counted)
        is_outside = np.arange(len(development.gold)) >= len(held_out.gold)
        settings.tune(Trial.of(development, resources), resources, is_outside, folder, methods.NAMES)
