"""What players need to know before a battle, in the order they need it. The terminal and the sheet both show it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from moderati.armoury.force import Force
from moderati.engine.table import SIDES, Polygon, Side, Table
from moderati.render.battle_summary import battle_title
from moderati.render.text import OWN_MAP, RECONSTRUCTED
from moderati.rules.log_text import counted
from moderati.rules.sequence import PHASES
from moderati.scenarios import reference, start
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.clash.command import LEAST_TURNS, MOST_TURNS
from moderati.scenarios.clash.detachments import CLASH, detachments_for
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import hands_for
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.house_rules.in_force import in_force
from moderati.scenarios.house_rules.wording import describe_for
from moderati.scenarios.initial_state import Forces
from moderati.scenarios.options.confined_tunnels import ConfinedTunnels, scale_limit
from moderati.scenarios.reference import Entry

_ROUTINES = {
    "strategy": "Decide the First Player, play Stratagems, then take turns to give orders.",
    "movement": "Take turns to move a unit.",
    "damage-control": "Take turns to activate a Titan: check its reactor, then make its Repair roll.",
    "combat": "Take turns to attack with a unit.",
    "end": "Resolve the cards, then Reactor Leaks and Damaged Stabilisers. Discard orders.",
}
_MUSTER = "Settle Personal Traits and squadrons, and buy Stratagems in secret."
_MEASURED_STYLES = ("moat", "bridge")


@dataclass(frozen=True, slots=True, kw_only=True)
class CardFace:
    id: str
    deck: str
    name: str
    summary: str
    set_up: tuple[str, ...] = ()  # what the handout's own list of steps does not say
    scoring: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    side: Side | None = None
    wide: bool = False


@dataclass(frozen=True, slots=True)
class Phase:
    name: str
    routine: str
    reminders: list[tuple[str, str]]  # a card's name, and what it asks for


@dataclass(frozen=True, slots=True, kw_only=True)
class Handout:
    code: str
    series: str
    title: str
    subtitle: str
    rounds: int
    longest: int  # if the dice may add rounds
    table: Table  # with a suggestion for the terrain
    features: list[Polygon]  # the terrain whose place is worth measuring
    map_summary: str
    map_note: str
    roles: dict[Side, str]
    points: dict[Side, int] | None
    scale_limit: int | None
    terms: list[tuple[str, str]]  # what bears on the choice of lists
    house_rules: list[str]  # the changes that bear on this battle
    set_up: list[str]
    cards: list[CardFace]
    hands: dict[Side, list[CardFace]]
    phases: list[Phase]
    score_columns: tuple[str, ...]


def handout_for(
    briefing: Briefing,
    *,
    rating: int | None = None,
    forces: Forces | None = None,
    house_rules: HouseRules | None = None,
) -> Handout:
    """`rating` is the smaller force's points. Given both forces, each hand holds only cards that they can play."""
    rules, mission = house_rules or NO_HOUSE_RULES, start.mission_of(briefing)
    entries = cards_of(briefing, rules)
    seated = {side: detachments_for(briefing.mission, given) for side, given in (forces or {}).items()}
    held = hands_for(briefing, {side: each[0] for side, each in seated.items()} if len(seated) == len(SIDES) else None)
    hands = {side: [reference.entry(card) for card in held[side]] for side in SIDES}
    dealt = [entry for side in SIDES for entry in hands[side]]
    table, rounds = start.suggested_table(briefing, rules), start.rounds_of(briefing, rules)
    fixed = start.bare_table(briefing, rules).terrain
    names = {entry.kind: entry.name for entry in entries}
    roles = {side: ", ".join(filter(None, (side.title(), mission.role(side) if mission else ""))) for side in SIDES}
    points = None if rating is None else start.ratings_of(briefing, rating)
    limit = scale_limit(briefing.layout, rules.tables) if ConfinedTunnels.id in briefing.options else None
    own_map = (briefing.mission or briefing.map) in rules.maps
    source = OWN_MAP if own_map else RECONSTRUCTED
    longest = MOST_TURNS if briefing.mission == CLASH and rounds == LEAST_TURNS else rounds
    length = counted(rounds, "round") if longest == rounds else f"{rounds} to {longest} rounds"
    fielded = [unit for each in seated.values() for force in each for unit in force.units]
    return Handout(
        code=to_code(briefing),
        series=f"Adeptus Titanicus: {f'{mission.group} mission' if mission else 'Open Engine War'}",
        title=battle_title(names),
        subtitle=", ".join(filter(None, (names.get("map"), names.get("battlefield"), length))),
        rounds=rounds,
        longest=longest,
        table=table,
        features=[piece.shape for piece in table.terrain if piece in fixed or piece.style in _MEASURED_STYLES],
        map_summary=next((f"{e.name}: {e.summary}" for e in entries if e.kind == "map"), ""),
        map_note=f"{source} Any terrain that the rules do not fix is a suggestion.",
        roles=roles,
        points=points,
        scale_limit=limit,
        terms=list(_terms(briefing, roles, points, seated, limit)),
        house_rules=describe_for(rules, briefing, fielded if len(seated) == len(SIDES) else None),
        set_up=_mission_set_up(entries) if mission else _open_war_set_up(entries, dealt),
        cards=[_face(entry) for entry in entries if entry.kind != "map"],
        hands={side: [_held(entry, side) for entry in hands[side]] for side in SIDES},
        phases=_phases([*entries, *dealt]),
        score_columns=_score_columns(briefing),
    )


def cards_of(briefing: Briefing, rules: HouseRules) -> list[Entry]:
    """A briefing's mission, cards and options, as they read under the house rules."""
    return [in_force(entry, rules) for entry in reference.in_briefing(briefing) if entry.kind in reference.KINDS]


def _score_columns(briefing: Briefing) -> tuple[str, ...]:
    if briefing.mission == CLASH:
        return "Markers", "Quarters", "Total VP"
    return ("Tally", "Result") if briefing.mission else ("Primary", "Secondary", "Stratagems", "Total VP")


def _face(entry: Entry) -> CardFace:
    return CardFace(
        id=entry.id,
        deck=reference.KINDS[entry.kind],
        name=entry.name,
        summary=entry.summary,
        scoring=entry.scoring,
        rulings=entry.rulings,
        wide=entry.kind == "mission",
    )


def _held(entry: Entry, side: Side) -> CardFace:
    return replace(_face(entry), deck=f"{side.title()}'s Secondary", set_up=entry.set_up, side=side)


def _terms(
    briefing: Briefing,
    roles: Mapping[Side, str],
    points: Mapping[Side, int] | None,
    forces: Mapping[Side, Sequence[Force]],
    limit: int | None,
) -> Iterator[tuple[str, str]]:
    gaps = start.ratings_of(briefing, 0)
    for side in SIDES:
        facts = [f"up to {points[side]:,} points{' a detachment' * (briefing.mission == CLASH)}"] if points else []
        if not points and any(gaps.values()):
            facts.append(f"{gaps[side]:,} points more than the other side" if gaps[side] else "the smaller force")
        for force in forces.get(side, ()):
            over = force.points - points[side] if points else 0
            name = force.name if len(force.name) <= 60 else f"{force.name[:59]}…"
            facts.append(f"{name} has {force.points:,}{f', which is {over:,} too many' if over > 0 else ' points'}")
        if facts:
            yield roles[side], f"{'; '.join(facts)}."
    if limit:
        yield ConfinedTunnels.name, f"no unit of more than Scale {limit}."
    if briefing.bans:
        yield "Banned", f"{_few([reference.entry(card).name for card in briefing.bans])}."


def _few(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _steps(entries: Sequence[Entry], *kinds: str) -> list[str]:
    return [f"{entry.name}: {step}" for entry in entries if entry.kind in kinds for step in entry.set_up]


def _after_deployment(step: str) -> bool:
    return "After deployment" in step


def _open_war_set_up(entries: Sequence[Entry], dealt: Sequence[Entry]) -> list[str]:
    placed = _steps(entries, "primary", "battlefield")
    deal = "Each side keeps one of its two" if dealt else "Deal each side two cards, and each keeps one of these"
    return [
        f"{deal} Secondaries; show both together. Redraw first any that the forces cannot play.",
        "Set out the terrain.",
        *_steps(entries, "planetary"),
        "Roll off. The winner has control of the battlefield, and picks a zone and its table edge.",
        *(step for step in placed if not _after_deployment(step)),
        _MUSTER,
        *(step for step in _steps(dealt, "secondary") if "Before deployment" in step),
        "Take turns to deploy a unit wholly inside your zone, the controller first.",
        *filter(_after_deployment, placed),
        "Note any secret choices that your Secondary asks for.",
    ]


def _mission_set_up(entries: Sequence[Entry]) -> list[str]:
    own, added = list(entries[0].set_up), _steps(entries, "planetary", "battlefield")
    deployment = next((n for n, step in enumerate(own) if "deploy" in step), len(own))
    before = [step for step in added if not _after_deployment(step)]
    return [*own[:deployment], *before, _MUSTER, *own[deployment:], *filter(_after_deployment, added)]


def _phases(entries: Sequence[Entry]) -> list[Phase]:
    return [
        Phase(
            name, _ROUTINES[phase], [(each.name, each.reminders[phase]) for each in entries if phase in each.reminders]
        )
        for phase, name in PHASES.items()
    ]
