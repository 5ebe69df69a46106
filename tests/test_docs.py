import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.fixture
def examples(here):
    shutil.copytree(ROOT / "docs/examples", here, dirs_exist_ok=True)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(page, examples, request):
    source = "\n".join(blocks(page, "pycon"))
    if "compat.nltk" in source:
        request.getfixturevalue("nltk_wordnet")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0))
    assert results.attempted and not results.failed


@pytest.mark.parametrize(
    "block", [block for page in PAGES for block in blocks(page, "sh")], ids=lambda block: block[:30]
)
def test_command_examples(block, examples, request):
    if "data" in block:
        Path("data").symlink_to(request.getfixturevalue("data"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert subprocess.check_output(["sh", "-ec", block], env=os.environ | {"PATH": path})


def test_the_glossary_shown_is_the_one_used():
    assert blocks(ROOT / "docs/dictionaries.md", "csv") == [(ROOT / "docs/examples/terms.csv").read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if heading:
            assert re.search(rf"(?im)^#+ {heading.replace('-', '.')}$", file.read_text(encoding="utf-8")), heading
