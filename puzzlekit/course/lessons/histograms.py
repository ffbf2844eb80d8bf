"""For lesson 14: tell whether a learner's chart shows how often each of some whole numbers occurs.

Bars, steps, a line or dots will do, upright or on their side. They may show counts, shares,
percentages or a density, and may be stacked or cumulative.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.container import BarContainer
from matplotlib.patches import PathPatch, Polygon
from matplotlib.ticker import LogFormatter, ScalarFormatter


class ChartMark(NamedTuple):
    """A bar or a dot. The numbers that it stands for lie within `reach` of its `place`."""

    place: float
    width: float
    amount: float
    reach: float = 0


@dataclass(frozen=True)
class ChartReading:
    is_true: bool
    #: What the marks in view add up to. None if there are no marks.
    total: float | None
    #: The label of the axis with the numbers, and that of the axis with how often they occur.
    labels: tuple[str, str]

    def __repr__(self) -> str:
        return "an empty chart" if self.total is None else f"a chart that adds up to {self.total:g}"


def read_chart(chart: Axes, numbers: Sequence[int]) -> ChartReading:
    """The first way to read the chart that fits the numbers, or else the most usual way."""
    readings = []
    for side, (along, across) in enumerate(permutations([chart.xaxis, chart.yaxis])):
        for marks in filter(None, _drawings(chart, side)):
            marks = sorted(_as_labelled(marks, along))
            is_true = any(_fits(marks, counts, numbers) for counts in _counts(marks, len(numbers)))
            labels = along.get_label_text(), across.get_label_text()
            readings.append(ChartReading(is_true, sum(mark.amount for mark in marks), labels))
    return max(readings, key=lambda each: each.is_true, default=ChartReading(False, None, ("", "")))


def _drawings(chart: Axes, side: int) -> Iterator[list[ChartMark]]:
    """The marks of each thing that is drawn, with the numbers along x (`side` 0) or y (1)."""
    groups = [list(group) for group in chart.containers if isinstance(group, BarContainer)]
    singles = [group[0] for group in groups if len(group) == 1]  # A loop may draw bar by bar.
    bars = []
    for group in [singles, *(group for group in groups if len(group) > 1)]:
        boxes = [bar.get_bbox() for bar in group]
        visible = {tuple(box.bounds): box for box in boxes}.values()  # One may hide its twin.
        places = [box.p0[side] + box.size[side] / 2 for box in visible]
        sizes = [(abs(box.size[side]), box.size[1 - side]) for box in visible]
        bars += _spaced([ChartMark(p, *size) for p, size in zip(places, sizes, strict=True)])
    yield bars
    for outline in (patch for patch in chart.patches if isinstance(patch, Polygon | PathPatch)):
        corners = _points(outline.get_path().vertices, side)
        tops = [(a, b, y) for (a, y), (b, other) in pairwise(corners) if y == other and a < b]
        yield _spaced([ChartMark((a + b) / 2, b - a, y) for a, b, y in tops])
    lines = [line.get_xydata() for line in chart.lines]
    for points in [*lines, *(dots.get_offsets() for dots in chart.collections)]:
        yield _spaced([ChartMark(place, 0, amount) for place, amount in set(_points(points, side))])


def _points(array: Any, side: int) -> list[tuple[float, float]]:
    """Each point as its place along the numbers, and its amount."""
    return [(point[side], point[1 - side]) for point in array]


def _spaced(marks: list[ChartMark]) -> list[ChartMark]:
    """A bar may be narrower than its bin, and may stand at its edge. So it reaches to the next."""
    places = sorted({round(mark.place, 9) for mark in marks})
    gap = min((b - a for a, b in pairwise(places)), default=0.5)
    return [mark._replace(reach=max(mark.width, gap)) for mark in marks]


def _as_labelled(marks: list[ChartMark], axis: Axis) -> Iterator[ChartMark]:
    """The marks that are in view. One at a text such as "10-14" stands for those numbers."""
    low, high = sorted(axis.get_view_interval())
    texts = {}
    if not isinstance(formatter := axis.get_major_formatter(), ScalarFormatter | LogFormatter):
        ticks = list(axis.get_majorticklocs())
        texts = dict(zip(ticks, formatter.format_ticks(ticks), strict=True))
    for mark in marks:
        if low - mark.width / 2 <= mark.place <= high + mark.width / 2:
            text = texts.get(round(mark.place, 6), "")
            if ends := list(map(float, re.findall(r"\d+(?:\.\d+)?", text))):
                mark = mark._replace(place=(ends[0] + ends[-1]) / 2, reach=ends[-1] - ends[0] + 0.5)
            yield mark


def _counts(marks: list[ChartMark], total: int) -> Iterator[list[float]]:
    """How many numbers each mark stands for, in each unit that the chart could be in."""
    amounts = [mark.amount for mark in marks]
    for each in amounts, [b - a for a, b in pairwise([0, *amounts])]:
        yield from ([amount * unit for amount in each] for unit in (1, total, total / 100))
    yield [mark.amount * mark.reach * total for mark in marks]


def _fits(marks: list[ChartMark], counts: list[float], numbers: Sequence[int]) -> bool:
    if any(count < -0.01 or abs(count - round(count)) > 0.01 for count in counts):
        return False
    if sum(map(round, counts)) != len(numbers):
        return False
    owners = [mark for mark, count in zip(marks, counts, strict=True) for _ in range(round(count))]
    # Where each whole number has a mark of its own, its neighbour's will not do.
    return all(
        abs(number - mark.place) <= (0.99 if abs(mark.reach - 1) < 1e-6 else mark.reach + 1e-6)
        for number, mark in zip(sorted(numbers), owners, strict=True)
    )
