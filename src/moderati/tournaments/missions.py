"""Each round's mission. No card comes up in two rounds, unless the organiser asks or its deck runs out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from moderati.engine.table import SIDES, Side
from moderati.errors import ModeratiError
from moderati.games.new_game import title_of
from moderati.games.redraws import FACE_UP
from moderati.scenarios import reference
from moderati.scenarios.briefing import DECKS, Briefing
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.options.confined_tunnels import ConfinedTunnels, scale_limit
from moderati.scenarios.start import mission_of, ratings_of
from moderati.tournaments.model import Allowance, Round, Tournament

LEAST_POINTS = 250


@dataclass(frozen=True, slots=True, kw_only=True)
class MissionChoice:
    """A code, or else a narrative mission, or else Open Engine War with any cards that are left out drawn."""

    code: str = ""
    mission: str = ""
    cards: Mapping[str, str] = field(default_factory=dict)  # by deck
    options: tuple[str, ...] = ()
    rules: str = ""  # house rules, packed by `to_link`
    repeats: bool = False  # it may have the cards of other rounds


def has_roles(round_: Round) -> bool:
    return bool(role_of(round_, "blue"))


def role_of(round_: Round, side: Side) -> str:
    mission = mission_of(round_.briefing)
    return mission.role(side) if mission else ""


def is_won_on_vp(round_: Round) -> bool:
    mission = mission_of(round_.briefing)
    return mission.won_on_vp if mission else True


def allowance_of(round_: Round, side: Side) -> Allowance:
    """Where the forces are unequal, it is the larger that has the tournament's limit."""
    briefing = round_.briefing
    gaps = ratings_of(briefing, 0)
    confined = ConfinedTunnels.id in briefing.options
    scale = scale_limit(briefing.layout, round_.house_rules.tables) if confined else 0
    return Allowance(max(gaps.values()) - gaps[side], scale)


def points_of(tournament: Tournament, round_: Round) -> dict[Side, int]:
    return {side: tournament.settings.points - allowance_of(round_, side).fewer for side in SIDES}


def check_points(tournament: Tournament, round_: Round) -> None:
    points, limit = min(points_of(tournament, round_).values()), tournament.settings.points
    if points < LEAST_POINTS:
        raise ModeratiError(
            f"One force in {title_of(round_.briefing)} has {limit - points:,} points fewer than the other, "
            f"so it needs a points limit of at least {limit - points + LEAST_POINTS:,}."
        )


def add_round(tournament: Tournament, choice: MissionChoice) -> None:
    briefing = _briefing(tournament, choice, tournament.rounds)
    tournament.rounds.append(Round(number=len(tournament.rounds) + 1, code=to_code(briefing), rules=choice.rules))


def set_mission(tournament: Tournament, round_: Round, choice: MissionChoice) -> None:
    """A round that was only drawn gives up a card that this one names, and draws another."""
    others = [each for each in tournament.rounds if each is not round_]
    briefing, old = _briefing(tournament, choice, others), round_.briefing
    if not choice.code and briefing.mission == old.mission and briefing.cards == (() if old.mission else old.cards):
        briefing = replace(old, options=briefing.options)  # only the rules change, so the terrain stays
    named = briefing.cards if choice.code else tuple(filter(None, choice.cards.values()))
    new = {*named, briefing.mission} - {"", *old.cards, old.mission}
    if (round_.code, round_.rules) != (to_code(briefing), choice.rules):
        for pairing in round_.pairings:
            pairing.game = ""
    round_.code, round_.rules, round_.chosen = to_code(briefing), choice.rules, bool(named or briefing.mission)
    check_points(tournament, round_)
    for other in () if choice.repeats else others:
        shared = sorted(new & {other.briefing.mission, *other.briefing.cards})
        if shared and (other.chosen or other.pairings):
            raise ModeratiError(
                f"Round {other.number} has {reference.entry(shared[0]).name} too. Choose another, or allow repeats."
            )
        if shared:
            _redraw(tournament, other, shared)


def apply_bans(tournament: Tournament, old_bans: Iterable[str]) -> None:
    """After a change to the bans. Rounds that are paired keep their missions."""
    bans = tournament.settings.bans
    for round_ in tournament.rounds[len(tournament.paired) :]:
        _redraw(tournament, round_, bans)
        own = set(round_.briefing.bans) - set(old_bans)
        round_.code = to_code(replace(round_.briefing, bans=(*own, *bans)))


def _redraw(tournament: Tournament, round_: Round, unwanted: Iterable[str]) -> None:
    briefing = round_.briefing
    if kinds := [kind for kind in FACE_UP if getattr(briefing, kind) in set(unwanted)]:
        fresh = _drawn(tournament, [each for each in tournament.rounds if each is not round_])
        cards = {kind: getattr(fresh, kind) for kind in kinds}
        round_.code = to_code(replace(briefing, bans=tuple(set(briefing.bans) - set(cards.values())), **cards))


def _drawn(tournament: Tournament, others: Iterable[Round]) -> Briefing:
    """From the cards of each deck that these rounds have had least."""
    uses, bans = Counter(card for each in others for card in each.briefing.cards), tournament.settings.bans
    passed_over = list(bans)
    for kind in FACE_UP:
        deck = [card for card in DECKS[kind] if card not in bans]
        least = min((uses[card] for card in deck), default=0)
        passed_over += [card for card in deck if uses[card] > least]
    return draw(bans=passed_over, secret=True)


def _briefing(tournament: Tournament, choice: MissionChoice, others: Iterable[Round]) -> Briefing:
    """It holds no Secondaries: each table deals its own, in secret."""
    if choice.code:
        briefing = draw(code=choice.code, options=choice.options, secret=True)
    else:
        named = {kind: card for kind, card in choice.cards.items() if card}
        fresh = _drawn(tournament, () if choice.repeats else others)
        cards = named if choice.mission else {kind: getattr(fresh, kind) for kind in FACE_UP} | named
        briefing = draw(mission=choice.mission, options=choice.options, secret=True, **cards)
    if briefing.mission == CLASH:
        raise ModeratiError("Clash of Titans is for six players, so it cannot be a round's mission.")
    for card in set(briefing.cards) & set(tournament.settings.bans):
        raise ModeratiError(f"{reference.entry(card).name} is banned in this tournament.")
    return replace(briefing, bans=(*briefing.bans, *tournament.settings.bans))
