"""Ellipses, which include circles and points."""

from math import cos, hypot, sin, sqrt, tau

from moderati.geometry.plane import TOLERANCE, Box, Point, heading


class Oval:
    """An ellipse with one half-axis `along` its facing and one `across` it. Treat it as immutable."""

    __slots__ = ("across", "along", "cos", "facing", "radius", "round", "sin", "x", "y")

    def __init__(self, x: float, y: float, across: float = 0, along: float | None = None, facing: float = 0) -> None:
        self.x = x
        self.y = y
        self.across = across
        self.along = along = across if along is None else along
        self.facing = facing
        self.cos, self.sin = heading(facing) if facing else (1.0, 0.0)
        self.round = across == along
        self.radius = across if across > along else along  # of the bounding circle

    def __repr__(self) -> str:
        return f"Oval({self.x}, {self.y}, {self.across}, {self.along}, {self.facing})"

    def at(self, x: float, y: float, facing: float) -> "Oval":
        return Oval(x, y, self.across, self.along, facing)

    def extent(self, dx: float, dy: float) -> float:
        """How far its shadow on a unit direction reaches from the centre."""
        if self.round:
            return self.radius
        return hypot(self.along * (dx * self.cos + dy * self.sin), self.across * (dy * self.cos - dx * self.sin))

    def tip(self, dx: float, dy: float) -> Point:
        """The point that lies farthest in a unit direction."""
        if self.round:
            return self.x + dx * self.radius, self.y + dy * self.radius
        extent = self.extent(dx, dy)
        ahead = self.along * self.along * (dx * self.cos + dy * self.sin) / extent
        left = self.across * self.across * (dy * self.cos - dx * self.sin) / extent
        return self.x + ahead * self.cos - left * self.sin, self.y + ahead * self.sin + left * self.cos

    def rim(self, dx: float, dy: float) -> float:
        """The distance from the centre to the edge in a unit direction."""
        if self.round:
            return self.radius
        return 1 / hypot((dx * self.cos + dy * self.sin) / self.along, (dy * self.cos - dx * self.sin) / self.across)

    def contains(self, x: float, y: float, tolerance: float = TOLERANCE) -> bool:
        dx, dy = x - self.x, y - self.y
        ahead = (dx * self.cos + dy * self.sin) / (self.along + tolerance)
        left = (dy * self.cos - dx * self.sin) / (self.across + tolerance)
        return ahead * ahead + left * left <= 1

    def edge_at(self, share: float) -> Point:
        """A point of the edge, going once round from straight ahead as `share` goes from 0 to 1."""
        ahead, left = self.along * cos(share * tau), self.across * sin(share * tau)
        return self.x + ahead * self.cos - left * self.sin, self.y + ahead * self.sin + left * self.cos

    def polygon(self, corners: int = 16) -> tuple[Point, ...]:
        """A polygon with its corners on the edge."""
        return tuple(self.edge_at(corner / corners) for corner in range(corners))

    @property
    def box(self) -> Box:
        wide, deep = self.extent(1, 0), self.extent(0, 1)
        return self.x - wide, self.y - deep, self.x + wide, self.y + deep

    def unit_frame(self, slack: float) -> tuple[float, float, float, float]:
        """The matrix, by rows, that maps this oval, shrunk by `slack`, onto the unit circle."""
        along, across = self.along - slack, self.across - slack
        if along < 1e-6 or across < 1e-6:
            along = across = 1e-6
        return self.cos / along, self.sin / along, -self.sin / across, self.cos / across

    def chord(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float] | None:
        """Where the line through (x, y) enters and leaves, in multiples of (dx, dy). A tangent counts."""
        a, b, c, d = self.unit_frame(-TOLERANCE)
        x, y = x - self.x, y - self.y
        px, py, vx, vy = a * x + b * y, c * x + d * y, a * dx + b * dy, c * dx + d * dy
        squared = vx * vx + vy * vy
        room = squared - (px * vy - py * vx) ** 2
        if room < 0 or not squared:
            return None
        middle, half = -(px * vx + py * vy) / squared, sqrt(room) / squared
        return middle - half, middle + half


def separation(first: Oval, second: Oval, dx: float, dy: float) -> tuple[float, float, float]:
    """The gap between two ovals whose centres are (dx, dy) apart, and the unit direction across it.

    The gap is negative if they overlap. It is the widest of the gaps between their shadows on any line, which
    Newton's method finds in three or four rounds.
    """
    apart = hypot(dx, dy)
    nx, ny = (dx / apart, dy / apart) if apart else (1.0, 0.0)
    if first.round and second.round:
        return apart - first.radius - second.radius, nx, ny
    gap, both = 0.0, [first, second]
    for _ in range(24):
        gap, slope, bend = nx * dx + ny * dy, nx * dy - ny * dx, 0.0
        for oval in both:
            if oval.round:
                gap -= oval.radius
                bend += oval.radius
                continue
            ahead, left = nx * oval.cos + ny * oval.sin, ny * oval.cos - nx * oval.sin
            along, across = oval.along * oval.along, oval.across * oval.across
            squared = along * ahead * ahead + across * left * left
            extent = sqrt(squared)
            gap -= extent
            slope -= (across - along) * ahead * left / extent
            bend += along * across / (squared * extent)
        step = slope / (bend + gap if gap > 0.0 else bend)
        if step > 0.3 or step < -0.3:
            step = 0.3 if step > 0 else -0.3
        scale = sqrt(1.0 + step * step)
        nx, ny = (nx - step * ny) / scale, (ny + step * nx) / scale
        if -1e-4 < step < 1e-4:
            return gap + slope * step / 2, nx, ny
    return gap, nx, ny
