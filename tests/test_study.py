import csv
from itertools import product

import pytest
from helpers import run

from lesk.study.published import PRECISION, WINDOWS


@pytest.fixture(scope="module")
def study(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "mine.txt").write_text("kept")
    run("study", "--output", folder, "--data", data)
    assert (folder / "mine.txt").read_text() == "kept"
    return folder


def by_point(study, name):
    with (study / name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return {(row["corpus"], row["variant"], row["description"], int(row["window"]), row["pos"]): row for row in rows}


@pytest.mark.parametrize("variant", PRECISION)
def test_table_1_is_near_the_published_one(study, variant):
    rows = by_point(study, "variants.csv")
    ours = [float(rows["senseval2", variant, "def", window, "nopos"]["precision"]) for window in WINDOWS]
    assert ours == pytest.approx(PRECISION[variant], abs=6.5 if variant == "lesk+weighted" else 3.5)


def test_the_grid_is_whole(study):
    rows, corpora, modes = by_point(study, "variants.csv"), ("senseval2", "semcor-test"), ("nopos", "rali", "apos")
    assert set(product(corpora, list(PRECISION)[:6], ("def", "rel", "def+rel"), WINDOWS, modes)) <= rows.keys()
    assert set(product(corpora, ("first", "boosted", "fast", "accurate"), ["def"], [0], modes)) <= rows.keys()
    first = rows["senseval2", "first", "def", 0, "nopos"]
    assert float(first["precision"]) > float(first["recall"])  # absent words stay unanswered


def test_classes_risks_and_precision_agree(study):
    scores, risks = by_point(study, "variants.csv"), by_point(study, "risks.csv")
    for point, row in by_point(study, "taxonomy.csv").items():
        counts = [int(row[f"class_{n}"]) for n in range(1, 8)]
        precision, first = (
            float(scores[each]["precision"]) for each in (point, (point[0], "first", "def", 0, point[4]))
        )
        assert 100 * sum(counts[:3]) / sum(counts) == pytest.approx(precision, abs=0.01)
        assert 100 * counts[4] / sum(counts) == pytest.approx(float(risks[point]["negative_risk"]), abs=0.01)
        assert float(risks[point]["gain"]) == pytest.approx(precision - first, abs=0.02)


def test_every_finding_gets_a_verdict(study):
    rows = list(csv.DictReader((study / "findings.csv").read_text(encoding="utf-8").splitlines()))
    assert {row["number"] for row in rows} == set("123456789")
    assert next(row for row in rows if row["claim"].startswith("Simplified Lesk beats"))["verdict"] == "holds"


def test_the_report_is_self_contained_in_a_browser(study, browser):
    with browser() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto((study / "report.html").as_uri())
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert page.locator("table").count() >= 15
    assert [url for url in requests if not url.startswith("data:")] == [(study / "report.html").as_uri()]
