"""Objectives, Assets and hazards. A kind with no picture of its own is a token with its initial."""

from math import cos, sin, tau

from moderati.engine.table import Marker, Pose
from moderati.render.map_ground import Frame
from moderati.ui.screen.art.models import SIDE_COLOURS
from moderati.ui.screen.art.sprites import has_part
from moderati.ui.screen.art.svg import OUTLINE, disc, placed, plain, tag, use

_LEAST_RADIUS = 0.72
_AREAS = ("geyser", "vortex", "convoy", "asset")  # their pictures fill their whole diameter
_LIKE = {"infernus-missiles": "conflagration", "directed-radburst": "rad"}  # they borrow another kind's picture


def marker(frame: Frame, token: Marker, pose: Pose) -> str:
    (x, y), state = frame.point(pose), f", {token.state}" * bool(token.state and token.kind != "asset")
    if token.carried_by:
        x, y, state = x - 1.4, y + 1.2, ", carried"
    return tag(
        "g",
        tag("title", plain(token.name + state)),
        symbol(token),
        transform=placed(x, y),
        class_="marker",
        data_marker=token.id,
        data_kind=token.kind,
        data_key=f"marker {token.id}",
        data_unit=token.id,
        data_side=token.owner or "",
        data_radius=max(token.diameter / 2, _LEAST_RADIUS),
        data_name=token.name.removeprefix(f"{token.owner} ".title())
        * (token.kind == "asset" or not has_part(f"mark-{token.kind}")),
    )


def symbol(token: Marker) -> str:
    if token.opaque and not has_part(f"mark-{token.kind}"):
        return _smoke(max(token.diameter / 2, _LEAST_RADIUS))
    names = (f"mark-{token.state}" * (token.kind == "asset"), f"mark-{_LIKE.get(token.kind, token.kind)}", "mark-other")
    part = next(filter(has_part, names))
    colour = SIDE_COLOURS[token.owner] if token.owner else "#f0c568" if token.kind == "objective" else "#cba0ff"
    radius = max(token.diameter / 2, _LEAST_RADIUS)
    size = radius if token.kind in _AREAS else min(radius, 1)
    spread = disc(0, 0, radius, colour, fill_opacity=0.2, stroke=colour, stroke_width=0.1) * (radius > size)
    turn = 70 * (token.state == "dropped")
    picture = use(part, 0, 0, turn, size / 100, color=colour, stroke=OUTLINE, stroke_width=3)
    last = token.name.rpartition(" ")[2]
    sign = last if last.isdigit() else token.name[:1].upper() * (part == "mark-other")
    if not sign:
        return spread + picture
    backing = disc(0, 0, 0.4, "#fff8e6") * (part in ("mark-rad", "mark-conflagration"))
    text = tag("text", plain(sign), y=0.3, font_size=0.85, font_weight=700, text_anchor="middle", fill=OUTLINE)
    return spread + picture + backing + text


def _smoke(radius: float) -> str:
    """A cloud that blocks sight, inside a line that shows exactly how far."""
    billows = [(0.58 * radius * cos(tau * n / 7), 0.58 * radius * sin(tau * n / 7)) for n in range(7)]
    return "".join(
        [
            disc(0, 0, radius, "#59606b", fill_opacity=0.6, stroke="#e6eaf0", stroke_width=0.08),
            *(disc(x, y, radius * 0.5, "url(#vapour)") for x, y in billows),
            disc(0, 0, radius * 0.75, "url(#vapour)"),
        ]
    )
