"""The lab's charts. Every estimate is drawn with its interval."""

from collections import defaultdict
from collections.abc import Iterator

from moderati.lab.balance import Balance, signed
from moderati.lab.estimates import Estimate, Record, Spread
from moderati.render.drawing import Drawing, Group, Item, Pen, Text, circle, line, polygon, rectangle

_WIDTH, _HEIGHT = 400, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 382, 22, 208
_TYPE = 12
_GRID = Pen(stroke="grid", width=1)
_MARK = Pen(stroke="muted", width=1, dash=(3, 3))
_DOT_POINTS = 250  # battles this close in gap share a dot
_BAR_VP = 5


def interval_bar(estimate: Estimate, colour: str = "brass", least: float = 0, most: float = 1) -> Drawing:
    """A dot on its interval, on a scale whose middle is marked."""

    def x(value: float) -> float:
        return 6 + 188 * (min(max(value, least), most) - least) / (most - least)

    items: list[Item] = [
        line([(6, 9), (194, 9)], _GRID),
        line([(100, 0), (100, 18)], Pen(stroke="muted", width=1)),
        rectangle(x(estimate.low), 6, x(estimate.high) - x(estimate.low), 6, Pen(fill=colour, tint=0.45)),
        circle(x(estimate.value), 9, 5, Pen(fill=colour)),
    ]
    return Drawing(200, 18, items, estimate.in_percent(), css_class="interval")


def _y(share: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * share


def _levels(top: float) -> Iterator[Item]:
    for part in (0, 0.5, 1):
        yield line([(_LEFT, _y(part)), (_RIGHT, _y(part))], _GRID)
        yield Text(_LEFT - 5, _y(part) + 4, f"{part * top:.0%}", _TYPE, "muted", "end")


def _tick(x: float, label: str) -> Text:
    return Text(x, _BOTTOM + 17, label, _TYPE, "muted", "middle")


def _axis_name(name: str) -> Text:
    return Text((_LEFT + _RIGHT) / 2, _HEIGHT - 6, name, _TYPE, "ink", "middle")


def gap_chart(balance: Balance) -> Drawing | None:
    """Blue's share against the gap: the battles as dots, under the fitted curve and its band."""
    if not (curve := balance.curve):
        return None
    (least, most), printed, fair = balance.job.gaps, balance.job.printed_gap, balance.fair_gap

    def x(gap: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (min(max(gap, least), most) - least) / (most - least)

    fitted = [(x(gap), curve.at(gap)) for gap in (least + (most - least) * step / 60 for step in range(61))]
    band = [(at, _y(share.high)) for at, share in fitted] + [(at, _y(share.low)) for at, share in reversed(fitted)]
    every = next(each for each in (50, 100, 250, 500, 1000, 2000) if (most - least) / each <= 7)
    items: list[Item] = [
        *_levels(1),
        *(_tick(x(gap), signed(gap)) for gap in range(-(-least // every) * every, most + 1, every)),
        _axis_name("Green's points less Blue's"),
        polygon(band, Pen(fill="blue", tint=0.18)),
        line([(x(printed), _TOP - 4), (x(printed), _BOTTOM)], _MARK),
        Text(x(printed), _TOP - 10, "As printed", _TYPE, "muted", "middle"),
        line([(at, _y(share.value)) for at, share in fitted], Pen(stroke="blue", width=2.5)),
    ]
    for gap, record in _pooled(balance).items():
        dot = circle(x(gap), _y(record.share.value), min(1.5 + record.played**0.5 / 2, 7), Pen(fill="ink", tint=0.7))
        items.append(Group([dot], title=f"About {signed(gap)}: {record.share.in_percent()} of {record.played}"))
    if fair and fair.gap is not None:
        at, leftward = x(fair.gap), x(fair.gap) > _RIGHT - 100
        items.append(circle(at, _y(0.5), 6, Pen(stroke="brass", width=2.5)))
        place, label = (at - 10, _y(0.5) + 20) if leftward else (at + 10, _y(0.5) - 10), f"Even at {signed(fair.gap)}"
        items.append(Text(*place, label, _TYPE, "brass", "end" if leftward else "start", bold=True, halo="paper"))
    return Drawing(_WIDTH, _HEIGHT, items, "Blue's share of the battles at each gap in points", css_class="chart")


def _pooled(balance: Balance) -> dict[int, Record]:
    dots: dict[int, Record] = defaultdict(Record)
    for gap, record in sorted(balance.by_gap.items()):
        dots[_DOT_POINTS * round(gap / _DOT_POINTS)] += record
    return dots


def margin_chart(margin: Spread) -> Drawing:
    """How often each side won by how many Victory points. A bar is for five, but draws have their own."""
    bars = Spread()
    for lead, times in margin.counts.items():
        bars.counts[-(-lead // _BAR_VP) if lead > 0 else lead // _BAR_VP] += times
    reach, total = max([4, *map(abs, bars.counts)]), max(bars.counts.total(), 1)
    top = -(-10 * max(bars.counts.values(), default=1) // total) / 10
    pitch = (_RIGHT - _LEFT) / (2 * reach + 1)
    items: list[Item] = [*_levels(top), _axis_name("Green's lead  ←  up to so many VP  →  Blue's lead")]
    for bar in range(-reach, reach + 1):
        x, share = _LEFT + pitch * (bar + reach + 0.5), bars.counts[bar] / total
        side = "blue" if bar > 0 else "green" if bar else "muted"
        column = rectangle(x - 0.4 * pitch, _y(share / top), 0.8 * pitch, _BOTTOM - _y(share / top), Pen(fill=side))
        title = f"{side.title()} by {_BAR_VP * abs(bar) - _BAR_VP + 1} to {_BAR_VP * abs(bar)}" if bar else "Level"
        items.append(Group([column], title=f"{title}: {share:.0%}"))
        if bar % -(-reach // 6) == 0:
            items.append(_tick(x, str(_BAR_VP * abs(bar))))
    return Drawing(_WIDTH, _HEIGHT, items, "The share of battles won by each margin", css_class="chart")
