"""Measures speed and memory, as ratios to peers timed in the same run. Prints Markdown tables.

    python benchmarks/run.py FOLDER [SECTION...]

FOLDER is what texts.py wrote. NLTK needs its WordNet data, and the cross-encoder needs the train extra. `research`
downloads the labelled corpora unless LESK_DATA names their folder. Run nothing else meanwhile.
"""

import os
import sys
from tempfile import TemporaryDirectory

from commands import formats, glossary, kinds, methods, research, scaling, starting
from interfaces import calls, clients, drop_ins, encoder, files

SECTIONS = (methods, kinds, encoder, starting, formats, scaling, calls, files, drop_ins, clients, research, glossary)

if __name__ == "__main__":
    by_name = {section.__name__: section for section in SECTIONS}
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[2:] or by_name:
            by_name[name]()
