"""The paper's findings, each judged by paired tests on Senseval-2."""

from collections.abc import Sequence
from typing import NamedTuple

from lesk.evaluation.scoring import Score
from lesk.evaluation.statistics import Comparison
from lesk.study import published
from lesk.study.lab import SENSEVAL, Lab, Point
from lesk.study.published import WINDOWS
from lesk.study.tables import gain

HOLDS, UNCERTAIN, FAILS = "holds", "not confirmed", "does not hold"


class Finding(NamedTuple):
    number: int
    claim: str
    verdict: str
    evidence: str


def _ahead(number: int, claim: str, comparisons: Sequence[Comparison]) -> Finding:
    """The claim is that each comparison's gain is above zero."""
    ahead = sum(each.gain > 0 and each.p < 0.05 for each in comparisons)
    behind = sum(each.gain < 0 and each.p < 0.05 for each in comparisons)
    low, high = (extreme(comparisons, key=lambda each: each.gain) for extreme in (min, max))
    evidence = f"{gain(low)} points, p = {low.p:.2g}"
    if len(comparisons) > 1:
        evidence = (
            f"from {gain(low)} to {gain(high)} points; of {len(comparisons)} tests, {ahead} agree and {behind} disagree"
        )
    return Finding(number, claim, FAILS if behind else HOLDS if ahead == len(comparisons) else UNCERTAIN, evidence)


def _near(number: int, claim: str, comparison: Comparison, low: float, high: float | None = None) -> Finding:
    """The claim is that the gain has a value, or lies in a range."""
    meets = (
        comparison.gain - comparison.margin <= (low if high is None else high)
        and comparison.gain + comparison.margin >= low
    )
    return Finding(number, claim, HOLDS if meets else FAILS, f"{gain(comparison)} points")


def findings(lab: Lab) -> list[Finding]:
    def at(name: str, window: int = 0, kind: str = "def", pos: str = "nopos") -> Point:
        return Point(SENSEVAL, name, kind, window, pos)

    def over(better: str, worse: str, windows: Sequence[int] = WINDOWS) -> list[Comparison]:
        return [lab.compare(at(better, window), at(worse, window * (worse != "first"))) for window in windows]

    def under_first(name: str, windows: Sequence[int]) -> list[Comparison]:
        return [lab.compare(at("first"), at(name, window)) for window in windows]

    def narrow_over_wide(*names: str) -> list[Comparison]:
        return [lab.compare(at(name, 2), at(name, 25)) for name in names]

    def chain_effect(name: str, window: int) -> Score:
        chained, plain = lab.score(at(f"{name}+lc", window)), lab.score(at(name, window))
        return Score(chained.credit - plain.credit, plain.attempt)

    def defaults_over_effective(window: int) -> Comparison:
        score, _, effective = lab.outcome(at("slesk+lc", window))
        return Comparison.of(
            Score(score.credit * ~effective, score.attempt), Score(score.credit * effective, score.attempt)
        )

    def against_constant(point: Point, figure: float) -> Finding:
        score = lab.score(point)
        margin = 1.96 * (score.precision * (100 - score.precision) / score.attempt.sum()) ** 0.5
        verdict = (
            HOLDS if score.precision + margin < figure else UNCERTAIN if score.precision - margin < figure else FAILS
        )
        claim = f"The best variant is below the best supervised entry of 2001, which had {figure:.0f}."
        return Finding(8, claim, verdict, f"{point.label} has {score.precision:.1f} ± {margin:.1f}")

    best = max((p for p in lab.grid(SENSEVAL, "nopos") if p.description == "def"), key=lambda p: lab.score(p).precision)
    best_given = max(lab.grid(SENSEVAL, "apos"), key=lambda point: lab.score(point).precision)
    widths = [
        lab.compare(max((at(n, w) for w in (2, 3)), key=lambda p: lab.score(p).f1), at(n, 8))
        for n in ("slesk", "slesk+lc", "lesk+lc")
    ]
    results = [
        _near(
            1, "Original Lesk is about 15 points below the first sense (±2).", under_first("lesk", [2])[0], 14.5, 15.5
        ),
        _ahead(1, "Simplified Lesk beats the original at every window.", over("slesk", "lesk")),
        _ahead(2, "Weighting lowers every score.", over("lesk", "lesk+weighted") + over("slesk", "slesk+weighted")),
        _ahead(2, "Chains raise every score.", over("lesk+lc", "lesk") + over("slesk+lc", "slesk")),
        _ahead(
            2,
            "Chains help original Lesk most.",
            [Comparison.of(chain_effect("lesk", w), chain_effect("slesk", w)) for w in WINDOWS],
        ),
        _ahead(
            3,
            "Wider windows hurt (±2 against ±25).",
            narrow_over_wide("slesk", "slesk+weighted", "slesk+lc", "lesk+lc"),
        ),
        _near(3, "They do not hurt original Lesk without chains.", narrow_over_wide("lesk")[0], -100, 0.3),
        _near(3, "They do not hurt Bayes.", narrow_over_wide("bayes")[0], -100, 0),
        _ahead(3, "Four to six context words do best (against ±8).", widths),
        _ahead(4, "def beats rel at ±2 (simplified Lesk).", [lab.compare(at("slesk", 2), at("slesk", 2, "rel"))]),
        _ahead(
            4,
            "rel is better in wider windows.",
            [lab.compare(at("slesk", w, "rel"), at("slesk", w)) for w in WINDOWS[2:]],
        ),
        _ahead(
            5,
            "Without chains R− exceeds R+, simplified Lesk at ±2 apart.",
            under_first("slesk", WINDOWS[1:]) + under_first("slesk+weighted", WINDOWS),
        ),
        _ahead(5, "That gap grows with the window.", narrow_over_wide("slesk", "slesk+weighted")),
        _ahead(
            6,
            "Most correct answers of simplified Lesk with chains are defaults.",
            list(map(defaults_over_effective, WINDOWS)),
        ),
        _near(7, f"The best variant (here {best.label}) is 1.1 points above the first sense.", lab.compare(best), 1.1),
        _near(
            7, "Knowing the part of speech adds 3 to 4 points.", lab.compare(at("first", pos="apos"), at("first")), 3, 4
        ),
        _near(
            7,
            "With it known, that variant no longer beats the first sense.",
            lab.compare(best._replace(pos="apos")),
            -100,
            0,
        ),
        against_constant(best_given, published.BEST_SUPERVISED),
    ]
    if "boosted" in lab.named:
        claim = "Usage information, and boosting, would do better than glosses and relations alone."
        results.append(_ahead(9, claim, [lab.compare(at("boosted", pos="apos"), best_given)]))
    return results
