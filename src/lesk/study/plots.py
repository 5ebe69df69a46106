"""The report's pictures, as SVG."""

import base64
import io

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lesk.study import published
from lesk.study.lab import SENSEVAL, Lab, Point
from lesk.study.published import WINDOWS

COLOURS = dict(
    zip(published.PRECISION, ("#b5482a", "#e69f00", "#cc79a7", "#0072b2", "#56b4e9", "#009e73", "#555555"), strict=True)
)


def _axes(across: str, up: str) -> Axes:
    axes = Figure(figsize=(5.6, 4.4), layout="constrained").subplots()
    axes.set(xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _as_address(axes: Axes) -> str:
    file = io.BytesIO()
    axes.get_figure(root=True).savefig(file, format="svg", metadata={"Date": None})  # type: ignore[union-attr]
    return f"data:image/svg+xml;base64,{base64.b64encode(file.getvalue()).decode()}"


def _legend(axes: Axes) -> None:
    axes.get_figure(root=True).legend(loc="outside lower center", ncols=4, frameon=False, fontsize=8)  # type: ignore[union-attr]


def _row(name: str) -> list[Point]:
    return [Point(SENSEVAL, name, "def", window) for window in WINDOWS]


def against_window(lab: Lab) -> str:
    axes = _axes("content words on each side", "precision, %")
    for name, colour in COLOURS.items():
        axes.plot(WINDOWS, [lab.score(point).precision for point in _row(name)], "o-", color=colour, label=name, ms=4)
        axes.plot(WINDOWS, published.PRECISION[name], ":", color=colour)
    axes.axhline(lab.score(Point(SENSEVAL, "first")).precision, color="black", lw=1, ls="--", label="first sense")
    axes.set_xscale("log")
    axes.set_xticks(WINDOWS, map(str, WINDOWS))
    axes.minorticks_off()
    _legend(axes)
    return _as_address(axes)


def against_published(lab: Lab) -> str:
    axes = _axes("published precision, %", "our precision, %")
    axes.fill_between([35, 63], [31.5, 59.5], [38.5, 66.5], color="#eeeeee", label="within 3.5")
    axes.plot([35, 63], [35, 63], color="black", lw=1)
    for name, colour in COLOURS.items():
        axes.scatter(
            published.PRECISION[name], [lab.score(p).precision for p in _row(name)], color=colour, label=name, s=22
        )
    _legend(axes)
    return _as_address(axes)


def risks(lab: Lab) -> str:
    axes = _axes("R−: answers lost, %", "R+: answers won, %")
    for name, colour in COLOURS.items():
        lost, won = zip(
            *((each.negative_risk, each.positive_risk) for each in map(lab.compare, _row(name))), strict=True
        )
        axes.plot(lost, won, "o-", color=colour, label=name, ms=4, lw=1)
    for name in {"boosted", "fast", "accurate"} & set(lab.named):
        versus = lab.compare(Point(SENSEVAL, name))
        axes.plot(versus.negative_risk, versus.positive_risk, "*", color="black", ms=9)
        axes.annotate(
            name, (versus.negative_risk, versus.positive_risk), (7, -3), textcoords="offset points", fontsize=9
        )
    axes.axline((0, 0), slope=1, color="black", lw=1, ls="--", label="no gain")
    _legend(axes)
    return _as_address(axes)


def taxonomy_tree(lab: Lab) -> str:
    counts, axes = lab.classes(Point(SENSEVAL, "slesk", "def", 2)), _axes("", "")
    leaves = [
        "1. same as first sense",
        "2. other (R+)",
        "3. by default",
        "4. same as first sense",
        "5. first is right (R−)",
    ]
    leaves += ["6. first is wrong too", "7. by default"]
    branches = {(0, 1, 2, 3, 4, 5, 6): (0.0, "answers"), (0, 1, 2): (1.0, "correct"), (3, 4, 5, 6): (1.0, "wrong")}
    branches |= {(0, 1): (2.0, "effective"), (3, 4, 5): (2.0, "effective")}
    nodes = branches | {(number,): (3.4, label) for number, label in enumerate(leaves)}
    for members, (depth, label) in nodes.items():
        height, share = -sum(members) / len(members), counts[list(members)].sum() / counts.sum()
        if parent := min((other for other in branches if set(members) < set(other)), key=len, default=None):
            axes.plot(
                [branches[parent][0], depth], [-sum(parent) / len(parent), height], color="#b8c0ca", lw=1 + 14 * share
            )
        colour = {(1,): "#cdebdc", (4,): "#f6d5ca"}.get(members, "white")  # type: ignore[arg-type]
        box = {"boxstyle": "round", "fc": colour, "ec": "#777777"}
        axes.text(depth, height, f"{label}\n{share:.1%}", ha="center", va="center", fontsize=9, bbox=box)
    axes.set(xlim=(-0.5, 4.3), ylim=(-6.6, 0.6))
    axes.axis("off")
    return _as_address(axes)


PLOTS = (against_window, against_published, risks, taxonomy_tree)
