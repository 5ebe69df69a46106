"""Labelled text."""

from collections.abc import Iterator
from dataclasses import dataclass

from lesk.text.passages import Passage

Gold = dict[str, frozenset[str]]  # the acceptable sense keys of each target


@dataclass
class Dataset:
    name: str
    documents: dict[str, Passage]  # whose targets carry ids
    gold: Gold

    def targets(self) -> Iterator[tuple[str, Passage, int]]:
        """Each target's id, document and token."""
        for passage in self.documents.values():
            yield from ((name, passage, token) for token, name in enumerate(passage.ids) if name)

    def subset(self, name: str, documents: list[str]) -> "Dataset":
        part = Dataset(name, {document: self.documents[document] for document in documents}, {})
        part.gold = {target: self.gold[target] for target, _, _ in part.targets()}
        return part
