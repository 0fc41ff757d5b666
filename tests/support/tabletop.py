"""A table with models on it and no battle, for asking the surveyor directly."""

import json

from moderati.armoury import catalogue, muster
from moderati.armoury.profiles import TitanChassis
from moderati.battlefield.invariants import overlaps
from moderati.battlefield.surveyor import ScreenSurveyor
from moderati.engine.codec import encode
from moderati.engine.table import Area, Marker, Table, Terrain, box
from moderati.engine.units import DESTROYED, FIELDED, Loss, enlist
from moderati.errors import IllegalAnswerError

# Half-axes of the bases, in inches.
HOUND = 80 / 50.8
KNIGHT = 40 / 50.8
REAVER_WIDE, REAVER_DEEP = 105 / 50.8, 70 / 50.8
TOKEN = 32 / 50.8


def bare_table(*blue_zone, width=48):
    """Green's zone is blue's turned half round."""
    shapes = blue_zone or (box(0, 0, width, 12),)
    turned = tuple(tuple((width - x, 48 - y) for x, y in shape) for shape in shapes)
    return Table(
        width=width,
        zones={"blue": Area("blue's zone", shapes), "green": Area("green's zone", turned)},
        edges={side: Area(f"{side}'s edge", (((0, y), (width, y)),)) for side, y in (("blue", 0), ("green", 48))},
    )


def piece(piece_id, kind, *corners, height=0, **fields):
    """Terrain from the two opposite corners of a box, or from a polygon."""
    shape = box(*corners) if len(corners) == 4 else corners[0]
    return Terrain(id=piece_id, name=piece_id.title(), kind=kind, shape=shape, height=height, **fields)


class Tabletop:
    """A unit whose id starts with "g" is green, and any other blue."""

    def __init__(self, *terrain, table=None):
        self.table, self.units = table or bare_table(), {}
        self.table.terrain += terrain
        self.surveyor = ScreenSurveyor(self.table, self.units)

    def unit(self, unit_id, chassis, *spots, facing=90):
        """Field a model on each (x, y); with none, the unit waits to deploy."""
        if isinstance(catalogue.chassis(chassis), TitanChassis):
            entry = muster.titan(chassis)
        else:
            entry = muster.banner(chassis, len(spots) or 4)
        side = "green" if unit_id.startswith("g") else "blue"
        self.units[unit_id] = unit = enlist(entry, unit_id, side, name=unit_id.upper())
        if spots:
            self.field(unit_id, [(x, y, facing) for x, y in spots])
        return unit

    def field(self, unit_id, poses):
        self.units[unit_id].status = FIELDED
        self.table.poses.update(zip(self.units[unit_id].standing, poses, strict=True))

    def kill(self, model):
        unit = self.units[model.partition(".")[0]]
        unit.losses[model] = Loss(round=1)
        if not unit.standing:
            unit.status = DESTROYED

    def marker(self, marker_id, *spot, kind="objective", **fields):
        self.table.markers[marker_id] = Marker(id=marker_id, kind=kind, name=marker_id.title(), **fields)
        if spot:
            self.table.poses[marker_id] = (*spot, 0)

    def ask(self, kind, **fields):
        """The answer to a question, which must pass its own check and come back the same from JSON."""
        question = kind(topic="test", prompt="", **fields)
        answer = self.surveyor.measure(question)
        assert question.read(json.loads(json.dumps(encode(answer)))) == answer
        return answer

    def propose(self, kind, **fields):
        return kind(topic="test", prompt="", surveyor=self.surveyor, **fields)

    def fault(self, proposal, answer):
        """Why a surveyor that has offered nothing refuses an answer; empty if it accepts it."""
        try:
            ScreenSurveyor(self.table, self.units).check(proposal, answer)
        except IllegalAnswerError as error:
            return str(error)
        return ""

    def overlaps(self):
        return overlaps(self.table, self.units)
