"""The script of the show: each step as an action, and each of its events as a beat for show.js to play."""

from collections.abc import Sequence
from typing import Any

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import ArmyRule
from moderati.armoury.traits import title
from moderati.engine.events import Event
from moderati.engine.state import State
from moderati.engine.step import Answer
from moderati.engine.table import Pose
from moderati.engine.units import Titan
from moderati.games.game import Game
from moderati.games.screen.replay import landings, public_events, routes_walked, stretches_since
from moderati.games.seats import Viewer
from moderati.render.map_ground import Frame
from moderati.rules.guns import guns_of
from moderati.rules.log_text import counted
from moderati.ui.screen.art import board
from moderati.ui.screen.art.weapons import family_of
from moderati.ui.screen.field import frame_of, spots_of
from moderati.ui.screen.sketches import is_turned
from moderati.ui.templating import phase_name

Beat = dict[str, Any]

_MOST_ACTIONS = 40
_MOST_DICE = 24
_SPECTACLES = ("attack", "hits", "damage", "collision", "destroyed", "casualty", "catastrophe", "terrain", "spirit")
_DONE_TO_ANOTHER = ("attack", "hits", "shields", "damage", "critical", "destroyed", "casualty")
_LEFT_TO_THE_LOG = ("set-up", "instruction", "score", "verdict")


def progress(game: Game, viewer: Viewer) -> dict[str, Any]:
    """How many events there have been, and how many there had been at the last that is worth stopping to watch."""
    events, state = public_events(game.battle), game.battle.current
    last = next((n for n in range(len(events), 0, -1) if _worth_watching(events[n - 1], state, viewer)), 0)
    return {"address": f"/games/{game.id}/show", "told": len(events), "worthWatching": last}


def _worth_watching(event: Event, state: State, viewer: Viewer) -> bool:
    """A player's own orders and repairs are not: the next question opens at once."""
    if event.kind in _SPECTACLES or (event.kind == "move" and event.outcome in ("moved", "charged")):
        return True
    if event.kind == "stratagem" and not event.units:
        return True
    unit = state.units.get(event.units[0]) if event.units else None
    return unit is not None and unit.seat not in viewer.seats and _is_shown(event)


def _is_shown(event: Event) -> bool:
    idle = (event.kind == "repair" and not event.amount) or (event.kind == "order" and not event.units)
    return event.kind not in _LEFT_TO_THE_LOG and not idle


def _rule_used(event: Event) -> type[ArmyRule] | None:
    """The army rule or Stratagem that a player has chosen to use."""
    return ARMY_RULES.get(str(event.facts.get("chosen"))) if event.kind in ("ability", "stratagem") else None


def script(game: Game, viewer: Viewer, since: int, *, opening: bool) -> dict[str, Any]:
    """With `opening`, it has the pieces as they stood at first, for a page that has only just been opened."""
    frame = frame_of(game.battle.current, is_turned(game, viewer))
    stretches = stretches_since(game.battle, since, _MOST_ACTIONS)
    actions = [action_of(frame, each.before, each.after, each.events, each.answers, each.seen) for each in stretches]
    for action in actions:
        action["own"] = action["side"] == viewer.side or game.is_shared(viewer)
    return {
        "told": len(public_events(game.battle)),
        "opening": "".join(board.pieces(frame, stretches[0].before).values()) if opening and stretches else None,
        "actions": actions,
    }


def action_of(
    frame: Frame, before: State, after: State, events: Sequence[Event], answers: Sequence[Answer], seen: int = 0
) -> dict[str, Any]:
    """Places are as drawn. `pieces` holds the markup that the step changed, by key; None for what it removed."""
    step = _Step(frame, before, after, events, answers)
    beats = [step.beat(event) for event in events]  # all of them, as each takes its share of the routes and blasts
    shown = [beat for beat, event in zip(beats[seen:], events[seen:], strict=True) if _is_shown(event)]
    actor = next((unit for beat in shown if (unit := after.units.get(beat["by"] or beat["unit"]))), None)
    played = next((beat["card"] for beat in shown if beat["kind"] == "stratagem" and beat["card"]), None)
    actor = None if played and shown[0]["card"] == played else actor  # whom it strikes is not who acts
    return {
        "moment": f"Round {after.round} · " * bool(after.round)
        + phase_name(events[0].phase if events else after.phase),
        "title": actor.name if actor else "Stratagems" if played else "The battlefield",
        "side": actor.side if actor else "",
        "beats": shown,
        "pieces": step.changed,
    }


class _Step:
    """What one step's events draw on, in turn: its routes, its blasts and its losses."""

    def __init__(
        self, frame: Frame, before: State, after: State, events: Sequence[Event], answers: Sequence[Answer]
    ) -> None:
        self.frame, self.before, self.after = frame, before, after
        old, new = board.pieces(frame, before), board.pieces(frame, after)
        self.changed = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
        self.routes, self.landings = routes_walked(answers), landings(answers)
        self.losses = {
            key: [model for model in unit.losses if key not in before.units or model not in before.units[key].losses]
            for key, unit in after.units.items()
        }
        self.fired = any(event.kind == "attack" for event in events)
        self.doomed = {each for event in events if event.kind == "catastrophe" for each in event.units[:1]}

    def beat(self, event: Event) -> Beat:
        unit, by = (*event.units, "", "")[:2]
        by = by if event.kind in _DONE_TO_ANOTHER else ""
        spots = spots_of(self.before, unit) or spots_of(self.after, unit)
        rule = _rule_used(event)
        return {
            "kind": event.kind,
            "outcome": event.outcome,
            "amount": event.amount,
            "text": event.text,
            "dice": [
                {"name": each.topic.replace("-", " "), "sides": each.sides, "faces": each.faces[:_MOST_DICE]}
                for each in event.dice
            ],
            "unit": unit,
            "by": by,
            "at": self.frame.point((spots[0].x, spots[0].y)) if spots else None,  # for a thing that is no piece
            "call": rule.name if rule else _call(event, isinstance(self.after.units.get(unit), Titan)),
            "card": rule and {"name": rule.name, "summary": rule.summary},
            **self._particulars(event, unit),
        }

    def _particulars(self, event: Event, unit: str) -> Beat:
        if event.kind == "attack":
            shots = int(event.facts.get("dice", 1))
            # One marker serves for all the shots that are on target.
            markers = bool(event.amount) + max(0, shots - event.amount) if self._is_blast(event) else 0
            blasts, self.landings = self.landings[:markers], self.landings[markers:]
            return {
                "family": family_of(str(event.facts.get("weapon", ""))),
                "shots": shots,
                "blasts": [(*self.frame.point(each.spot), each.diameter / 2) for each in blasts],
            }
        if self.landings and not self.fired and event.kind in ("hits", "stratagem") and not _rule_used(event):
            blasts, self.landings = self.landings, []  # a bombardment, which no model fires
            return {"blasts": [(*self.frame.point(each.spot), each.diameter / 2) for each in blasts]}
        if event.kind == "move" and event.outcome and self.routes and self.routes[0][0] == unit:
            models = self.before.units[unit].standing if unit in self.before.units else ()
            routes = zip(models, self.routes.pop(0)[1], strict=False)
            return {"routes": {model: [self._drawn(pose) for pose in route] for model, route in routes if route}}
        if event.kind in ("destroyed", "casualty") and unit not in self.doomed and self.losses.get(unit):
            return {"lost": self.losses[unit].pop(0)}
        if event.kind == "catastrophe":
            return {"lost": unit, "result": event.facts.get("result", "")}
        if event.kind == "move":  # it was forced, so it goes straight to where the step leaves it
            poses, models = self.after.table.poses, self.after.units[unit].standing if unit in self.after.units else ()
            return {
                "routes": {model: [self._drawn(poses[model])] for model in models if model in poses},
                "forced": True,
            }
        return {}

    def _is_blast(self, event: Event) -> bool:
        attacker = self.before.units.get(event.units[-1])
        guns = guns_of(attacker) if attacker else ()
        return any(gun.weapon.id == event.facts.get("weapon") and "blast" in gun.weapon.traits for gun in guns)

    def _drawn(self, pose: Pose) -> Pose:
        return (*self.frame.point(pose), self.frame.turn(pose[2]))


def _call(event: Event, titan: bool) -> str:
    """A word or two to float over the unit."""
    facts, amount = event.facts, event.amount
    location = title(str(facts.get("location", "")).partition(":")[0])
    match event.kind, event.outcome:
        case "attack", _:
            return counted(amount, "hit") if amount else "Miss"
        case "shields", "collapsed":
            return "Shields down!"
        case "shields", _ if len(event.units) > 1:
            return "Shields hold" if not amount else f"−{counted(amount, 'shield')}" if titan else ""
        case "damage", "disabled":
            return "Weapon disabled!"
        case "damage", _ if amount:
            return f"−{amount} {location or 'Structure'}"
        case "critical", "shaken":
            return "Shaken!"
        case "critical", _ if location:
            return f"Critical: {location}!"
        case "catastrophe", _:
            return f"{title(str(facts.get('result', '')))}!"
        case "reactor", "overload":
            return "Reactor overload!"
        case "reactor", _ if amount > 0:
            return f"+{amount} heat"
        case "command", "failed":
            return "Check failed"
        case "order", _:
            return title(str(facts.get("order", "")))
    return {"destroyed": "Destroyed!", "repair": "Repairs", "spirit": "Machine Spirit!"}.get(event.kind, "")
