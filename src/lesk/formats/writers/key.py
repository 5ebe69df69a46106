"""The answer files of Raganato et al. (2017)."""

from lesk.answers import Answers
from lesk.errors import LeskError
from lesk.formats.arrow import bytes_of, join
from lesk.formats.table import columns_of
from lesk.formats.writers import Writer
from lesk.parts import Part


class Format(Writer):
    def encode(self, part: Part, answers: Answers) -> bytes | memoryview:
        for name, block in zip(part.documents, part.blocks, strict=True):
            if block and not getattr(block, "ids", None):
                raise LeskError(f"the key format names targets by id, and {name} has none; it is for Raganato's XML")
        columns = columns_of(part, answers, ("id", "key"))
        return bytes_of(join(columns["id"], " ", columns["key"], "\n")) if len(answers.target) else b""
