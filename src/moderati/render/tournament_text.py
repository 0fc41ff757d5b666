"""A round's mission in words, for pages and for print."""

from moderati.engine.table import SIDES, Side
from moderati.games.new_game import title_of
from moderati.scenarios import reference
from moderati.tournaments.missions import allowance_of, has_roles, points_of, role_of
from moderati.tournaments.model import Round, Tournament


def mission_title(round_: Round) -> str:
    return title_of(round_.briefing)


def seat_terms(tournament: Tournament, round_: Round, side: Side) -> str:
    """ "attacker, 1,750 points"; empty in a mission without roles."""
    return f"{role_of(round_, side)}, {points_of(tournament, round_)[side]:,} points" if has_roles(round_) else ""


def terms_of(tournament: Tournament, round_: Round) -> list[str]:
    """What its title leaves out."""
    briefing, scale = round_.briefing, allowance_of(round_, "blue").scale
    terms = [reference.entry(each).name for each in (briefing.map, briefing.battlefield, *briefing.options) if each]
    terms += [f"{side.title()}: {seat_terms(tournament, round_, side)}" for side in SIDES if has_roles(round_)]
    terms += [f"Scale {scale} or less"] if scale else []
    return terms + ([round_.house_rules.name or "House rules"] if round_.rules else [])
