import csv
import json
import os
import random
from pathlib import Path

import openpyxl
import pytest
from helpers import CASES, cases, json_lines, run

import lesk

pytestmark = pytest.mark.usefixtures("here")
ROWS = [
    ["MS", "multiple sclerosis, a disease of the nerves that a neurologist treats", "disease"],
    ["MS", "Microsoft, a company that sells software such as Windows", "company"],
    ["café table", "a small round table", "table"],
    ["IT", "information technology", "it"],
    ["onboard", "introduce a new employee", "onboard"],
]
TEXT = "The neurologist treats her MS."
METHODS = ["accurate", "fast", "simplified", "original", "adapted", "first"]
LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="{id}" label="Test" language="{language}" email="" license="MIT" version="1">
{words}{synsets}</Lexicon></LexicalResource>"""


def write(name="terms.csv", rows=ROWS, header=("word", "definition", "sense"), above=(), encoding="utf-8", **dialect):
    with open(name, "w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows([*above, header, *rows])
    return name


def keys(text, method="simplified", lexicon="terms.csv"):
    return [word.sense.key for word in lesk.tag(text, method, lexicon)]


def test_the_default_method_on_five_fields():
    tagger = lesk.Tagger(lexicon=CASES / "glossary.csv")
    right = [tagger.disambiguate(case["text"], case["word"]).sense.key in case["expect"] for case in cases("glossary")]
    assert len(right) >= 100 and sum(right) >= 0.9 * len(right)


@pytest.mark.parametrize("method", ["accurate", "fast", "simplified"])
def test_definitions_alone_decide(method):
    assert keys(TEXT, method, write()) + keys("MS sells software for Windows.", method) == ["disease", "company"]


@pytest.mark.parametrize("method", ["original", "adapted"])
def test_original_lesk_compares_the_definitions_of_neighbours(method):
    write(rows=[*ROWS, ["Excel", "software for sums", "excel"], ["ataxia", "a disease of movement", "ataxia"]])
    assert (keys("MS and Excel", method)[0], keys("MS and ataxia", method)[0]) == ("company", "disease")


@pytest.mark.parametrize("method", METHODS)
def test_terms_match_in_any_case_and_inflection(method):
    assert keys("IT onboarded two CAFE TABLES, and it is a Café-table.", method, write()) == [
        "it",
        "onboard",
        "table",
        "table",
    ]


@pytest.mark.parametrize("method", METHODS)
def test_row_order_means_nothing(method):
    write("a.csv", [row[:2] for row in ROWS], ["word", "definition"])
    write("b.csv", [row[:2] for row in ROWS[::-1]], ["word", "definition"])
    assert lesk.tag("MS", method, "a.csv") == lesk.tag("MS", method, "b.csv") != []


def test_a_frequency_column_orders_senses():
    for counts, first in (((1, 9), "company"), ((9, 1), "disease")):
        write(
            rows=[[*row, count] for row, count in zip(ROWS, counts, strict=False)],
            header=["word", "definition", "sense", "Frequency"],
        )
        assert keys("MS", "first") == [first]


def test_added_to_wordnet():
    write(
        rows=[
            *ROWS,
            ["bank", "a row of lifts in a building's lobby", "lifts"],
            ["sprint", "two weeks of work by a software team", "scrum"],
        ]
    )
    both = ["wordnet", "terms.csv"]
    assert keys("The bank refused the loan.", None, both) == keys("The bank refused the loan.", None, None)
    assert "scrum" in keys("The developers planned three features for the next sprint.", None, both)
    assert "scrum" not in keys("The runner won the race with a final sprint.", None, both)
    rows = json_lines(run("tag", "-", "-l", "wordnet", "-l", "terms.csv", stdin=b"Dogs sat at cafe tables."))
    assert (rows[0]["supersense"], rows[-1]["key"], rows[-1]["supersense"]) == ("noun.animal", "table", None)


def test_every_ordinary_way_of_saving():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [["Our terms"], [], [" Term ", "MEANING", "Sense"], *ROWS]:
        sheet.append(row)
    book.save("a.xlsx")
    records = [dict(zip(["Word", "definition", "sense"], row, strict=True)) for row in ROWS]
    Path("a.json").write_text(json.dumps({"terms": records}), encoding="utf-16")
    Path("b.json").write_text(
        json.dumps({w: [{"definition": d, "sense": s} for x, d, s in ROWS if x == w] for w, _, _ in ROWS})
    )
    Path("a.jsonl").write_text("\n".join(map(json.dumps, records)))
    Path("typed.csv").write_text(
        "word, sense, definition\n" + "".join(f"{w}, {s}, {d}\n" for w, d, s in ROWS), encoding="utf-8"
    )
    saved = [
        write(
            "A.CSV", header=["WORD", "Definition", "Sense"], above=[["Glossary"], []], encoding="cp1252", delimiter=";"
        ),
        write("a.txt", encoding="utf-16", delimiter="\t"),
        write("b.csv", [[], *ROWS, ["", "", ""]], encoding="utf-8-sig"),
    ]
    for name in (*saved, "a.xlsx", "a.json", "b.json", "a.jsonl", "typed.csv"):
        senses = [word.sense for word in lesk.tag(f"{TEXT} A café table.", "simplified", name)]
        assert [(sense.key, sense.definition) for sense in senses] == [
            ("disease", ROWS[0][1]),
            ("table", ROWS[2][1]),
        ], name


def test_parts_of_speech_and_examples():
    rows = [["ship", "a boat", "boat", "Noun", "a tall ship | the ship sank"], ["ship", "release", "release", "v.", ""]]
    write(rows=rows, header=["word", "definition", "sense", "pos", "examples"])
    verb, noun = lesk.tag("We shipped two ships.", "simplified", "terms.csv")
    assert (verb.sense.key, verb.pos, noun.sense.examples) == ("release", "VERB", ["a tall ship", "the ship sank"])


def test_mistakes_are_reported_by_row():
    write(rows=[*ROWS, ["cat", " ", "cat"], ["", "nothing", "x"], ["dog", "an animal", "table"]])
    with pytest.raises(
        lesk.LeskError, match=r"row 7: the definition of 'cat' is empty; row 8: .*; row 9: duplicates .* row 4"
    ):
        keys(TEXT)
    with pytest.raises(lesk.LeskError, match="needs the columns 'word' and 'definition'; it has 'a', 'b', 'c'"):
        keys(TEXT, lexicon=write(header="abc"))
    with pytest.raises(lesk.LeskError, match="has no entries"):
        keys(TEXT, lexicon=write(rows=[]))
    with pytest.raises(lesk.LeskError, match="needs SemCor's counts"):
        keys(TEXT, "bayes", write())


def test_it_is_compiled_once_and_again_when_it_changes_or_is_damaged():
    folder = lesk.load_lexicon(write(rows=[*ROWS, ["a", str(random.random()), "a"]])).store.folder
    stamp = (folder / "manifest.json").stat().st_mtime_ns
    run("show", TEXT, "-l", "terms.csv", "-m", "first")
    assert (folder / "manifest.json").stat().st_mtime_ns == stamp
    (folder / "form_slots.npy").write_bytes(b"")
    assert "disease" in run("show", TEXT, "-l", "terms.csv", "-m", "simplified")
    write(rows=[["MS", "a manuscript", "manuscript"]])
    assert keys(TEXT) == ["manuscript"]


def write_lmf(name, language, senses):
    """Each sense is a word, its id, an interlingual id and a definition."""
    words = "".join(
        f'<LexicalEntry id="w{n}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="{name}-{key}" synset="{name}-{n}"/></LexicalEntry>'
        for n, (word, key, _, _) in enumerate(senses)
    )
    synsets = "".join(
        f'<Synset id="{name}-{n}" ili="{ili}" partOfSpeech="n"><Definition>{definition}</Definition></Synset>'
        for n, (_, _, ili, definition) in enumerate(senses)
    )
    Path(f"{name}.xml").write_text(
        LMF.format(id=name, language=language, words=words, synsets=synsets), encoding="utf-8"
    )
    return f"{name}.xml"


def test_an_english_wordnet_keeps_trained_vectors_and_reads_new_definitions(here):
    import wn

    shore = lesk.load_lexicon().sense("bank%1:17:01::")
    senses = [
        ("bank", "bank__1.14.00..", "", "x"),
        ("bank", "shore", shore.ili, "y"),
        ("bank", "battery", "in", "a portable battery for charging phones"),
    ]
    wn.config.data_directory = os.environ["WN_DATA_DIR"] = str(here)
    wn.add(write_lmf("toy", "en", senses), progress_handler=None)
    texts = [
        "The bank refused the loan.",
        "Reeds grow on the bank of the river.",
        "Plug your phone into the bank to charge it.",
    ]
    for source in ("toy.xml", "toy:1"):
        assert [keys(text, None, source)[0] for text in texts] == ["bank%1:14:00::", "toy-shore", "toy-battery"]
    assert shore.to_wn().id == "toy-1"
    assert lesk.tag(texts[2], lexicon="toy")[0].sense.to_wn().definition() == senses[2][3]
    with pytest.raises(lesk.LeskError, match="it has toy:1"):
        lesk.load_lexicon("absent:2")


def test_another_language():
    senses = [
        ("banco", "asiento", "", "asiento largo en un parque"),
        ("banco", "empresa", "", "empresa que presta dinero"),
        ("año", "tiempo", "", "doce meses"),
    ]
    write_lmf("es", "es", senses)
    assert keys("El banco presta dinero cada AÑO, no ano.", None, "es.xml") == ["es-empresa", "es-tiempo"]
    with pytest.raises(lesk.LeskError, match="reads only English"):
        lesk.Tagger("accurate", "es.xml")
