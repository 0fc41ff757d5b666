"""The builder's page: the force's own choices, its maniples or Lances, and its Stratagems."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache

from moderati.abilities import descriptions
from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.equipping import granted_by
from moderati.abilities.lists.allegiance import ALLEGIANCES, allegiances_in
from moderati.abilities.lists.eligibility import requirements
from moderati.abilities.lists.fitting import Rule
from moderati.abilities.lists.formations import Formation, Vacancy, first_titans, formations, vacancies
from moderati.abilities.lists.offers import crusade_trait_offers, stratagem_offers
from moderati.abilities.stratagems.purchase import POINTS_FOR_ENEMY_LEGIO, usual_points
from moderati.armoury import catalogue
from moderati.armoury.datasheets import Maniple
from moderati.armoury.force import BannerEntry, Force
from moderati.armoury.legality import LANCE_SIZE, lance_label, maniple_label, rank_of, unit_label
from moderati.armoury.legends import LEGENDS
from moderati.armoury.traits import AUXILIARY_BANNER, RETAINERS, title
from moderati.errors import ModeratiError
from moderati.games.drafts import ForceDraft
from moderati.games.missions import Draw
from moderati.rosters import read_roster, review, wording, write_text
from moderati.rules.log_text import counted, listed
from moderati.ui.builder.units import UnitCard, faults_of
from moderati.ui.templating import render


@dataclass(frozen=True, slots=True)
class Section:
    """A maniple, a Lance, or the reinforcements."""

    formation: Formation
    name: str
    cards: list[UnitCard]
    rules: list[Rule]
    vacancies: Counter[Vacancy]
    faults: list[str]

    @property
    def points(self) -> int:
        return sum(card.entry.points for card in self.cards)


def builder_page(draft_id: str, draft: ForceDraft, mission: Draw | None) -> str:
    force, limit = draft.force(), draft.head.get("rating")
    ranks = [rank_of(unit) for unit in force.units if isinstance(unit, BannerEntry)]
    typed = read_roster(draft.typed) if draft.typed else None
    stratagems = [ARMY_RULES[each] for each in force.stratagems]
    return render(
        "builder/page.html",
        id=draft_id,
        play=f"{replace(mission, force=draft_id).address()}#start" if mission else f"/draw?force={draft_id}",
        draft=draft,
        force=force,
        limit=limit,
        typed=typed,
        notes=[each for each in draft.notes if not (typed and review.is_about_a_line(each))],
        groups=sorted(
            (each.id, each.name) for each in GROUPS.values() if each.kind == force.kind or each.id == force.legio
        ),
        allegiances=[(each.id, each.name) for each in ALLEGIANCES.values() if each.kind == force.kind],
        allegiance=next((each.id for each in allegiances_in(force.rules)), ""),
        crusade_offers=crusade_trait_offers(force),
        sections=_sections(force, list(draft.units)),
        maniples=_maniples(force.legio) if force.kind == "legio" else [],
        lance_classes=_knights(without=(AUXILIARY_BANNER, RETAINERS)) if force.kind == "household" else [],
        stratagems=stratagems,
        stratagem_points=sum(each.cost for each in stratagems) + sum(each.cost for each in force.own_stratagems),
        usual_points=usual_points(limit or force.points, ranks),
        points_for_a_legio=POINTS_FOR_ENEMY_LEGIO,
        stratagem_offers=_stratagem_offers(force),
        owners=_owners(force, list(draft.units)),
        own_count=sum(len(each.own_rules) for each in (force, *force.units)) + len(force.own_stratagems),
        texts={"secret": write_text(force), "open": write_text(force, stratagems=False)},
        catalogue=catalogue,
        descriptions=descriptions,
        gap_in=descriptions.gap_in,
        legends=LEGENDS,
        review=review,
        wording=wording,
    )


def printed(force: Force, part: str, paper: str) -> bytes:
    """The roster or the terminals, as PDF."""
    from moderati.render import pdf, printed_roster, printed_terminals  # ReportLab is slow to load

    if not force.units:
        raise ModeratiError("The force has no units to print yet.")
    return pdf.to_pdf(*(printed_roster if part == "roster" else printed_terminals).pages(force, paper))


def _sections(force: Force, keys: list[str]) -> list[Section]:
    sections = []
    groups = formations(force)
    groups.setdefault(Formation(), [])
    for formation, places in groups.items():
        empty = vacancies(force, formation)
        if formation.lance:
            empty = [Vacancy(True, _knights())] * (LANCE_SIZE - len(places))
        cards = [UnitCard(keys[place], force, place) for place in places]
        rules = [ARMY_RULES[each] for each in granted_by(formation.maniple)]
        label = lance_label(formation.lance) if formation.lance else ""
        label = maniple_label(formation.maniple, formation.number) if formation.maniple else label
        faults = faults_of(label, force) if label else []
        sections.append(Section(formation, wording.formation_name(formation), cards, rules, Counter(empty), faults))
    return sections


def _owners(force: Force, keys: list[str]) -> list[tuple[str, str]]:
    """Whose a rule that the player writes can be."""
    units = [(key, f"For {unit_label(force.units[at], at + 1)}") for at, key in enumerate(keys)]
    return [("", "For every unit, at no cost"), ("stratagem", "A secret Stratagem"), *units]


@cache
def _maniples(legio: str) -> list[tuple[Maniple, str, list[Rule]]]:
    """Those that the Legio can field, each with what it holds and its trait."""
    possible = [each for each in catalogue.maniples() if first_titans(each.id, legio)]
    return [(each, _composition(each), [ARMY_RULES[it] for it in granted_by(each.id)]) for each in possible]


def _composition(maniple: Maniple) -> str:
    def titans(counts: dict[str, int]) -> list[str]:
        largest_first = sorted(counts, key=lambda each: -catalogue.chassis(each).scale)
        return [counted(counts[each], title(each)) for each in largest_first]

    mandatory = ", ".join([*titans(maniple.mandatory), *["Knights"] * bool(maniple.banners)])
    return f"{mandatory}; may add {', '.join(titans(maniple.optional))}" if maniple.optional else mandatory


def _knights(*, without: Collection[str] = ()) -> tuple[str, ...]:
    """The types of Banner that have none of these special rules."""
    sheets = [sheet for each in catalogue.BANNER_IDS if (sheet := catalogue.banner_sheet(each)).kind == "knight"]
    return tuple(sheet.chassis.id for sheet in sheets if set(without).isdisjoint(sheet.chassis.special))


def _stratagem_offers(force: Force) -> dict[str, list[Rule]]:
    """By heading: the Legio's own, then those that ask something of the force, then the rest."""
    rules = [each for each in stratagem_offers(force) if each.id not in force.stratagems or each.in_lists.repeats]
    found: dict[str, list[Rule]] = {}
    for rule in sorted(rules, key=lambda rule: (not rule.owner, not rule.needs, rule.name)):
        heading = descriptions.owner_name(rule) or (
            f"For {listed(requirements(rule))}" if rule.needs else "Open to all"
        )
        found.setdefault(heading, []).append(rule)
    return found
