"""`moderati draw`: draw a mission, show it, and print its sheet."""

from typing import Annotated

from moderati.cli.briefing import show_handout
from moderati.cli.options import AsJson, option
from moderati.cli.output import check_writable, print_json, remark, write_file
from moderati.cli.scenario import Scenario
from moderati.engine.table import SIDES
from moderati.errors import UnknownIdError
from moderati.render.handout import Handout, handout_for
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.start import opening_state

_FAIR = "Deal only a mission that bots with these forces split 45-55%."


def draw(
    scenario: Scenario,
    pdf: Annotated[str | None, option(takes="FILE", text="Write a one-page sheet as PDF.")] = None,
    svg: Annotated[str | None, option(takes="FILE", text="Write the same sheet as SVG.")] = None,
    paper: Annotated[str | None, option(takes="SIZE", text="The sheet's paper: a4 or letter. Left out, a4.")] = None,
    fair: Annotated[bool, option("--fair", text=_FAIR)] = False,
    time_limit: Annotated[int, option(takes="SECONDS", text="How long --fair may search.", min=1, max=86_400)] = 30,
    as_json: AsJson = False,
) -> None:
    """Draw a mission, and make a sheet to play it from.

    Examples:
      moderati draw --ban thick-smog --pdf sheet.pdf
      moderati draw --mission stronghold --rating 1500
    """
    check_writable(pdf, svg, reading=scenario.files_read)
    if paper and not (pdf or svg):
        remark("Warning: --paper does nothing without --pdf FILE or --svg FILE.")
    rules, seated, search = scenario.rules, {}, None
    if scenario.named or fair:
        seated = scenario.seated(scenario.drawn.mission, scenario.forces)
        opening_state(scenario.drawn, seated, house_rules=rules)  # refuses forces that could not play this draw
    briefing = scenario.briefing()
    if fair:
        from moderati.cli.fair import fair_draw  # the bots are slow to import

        search = fair_draw(scenario, seated, time_limit)
        briefing = search.best.briefing

    priced = {side: [rules.force(force) for force in each] for side, each in seated.items()}
    handout = handout_for(briefing, rating=scenario.rating, forces=priced, house_rules=rules)
    if search:
        handout.terms.append(("Fairness", search.in_words()))
    if pdf or svg:
        _write_sheet(handout, paper or "a4", pdf, svg)
    if as_json:
        print_json(_as_json(briefing, handout) | ({"fairness": search.as_json()} if search else {}))
    else:
        warnings = [f"{side.title()}: {w}" for side in scenario.named for each in seated[side] for w in each.warnings]
        seed = None if scenario.code else scenario.chosen_seed
        show_handout(handout, seed, [*dict.fromkeys(warnings)], written=[path for path in (pdf, svg) if path])


def _write_sheet(handout: Handout, paper: str, pdf: str | None, svg: str | None) -> None:
    from moderati.render.drawing import to_svg
    from moderati.render.pdf import to_pdf
    from moderati.render.sheet import PAPERS, mission_sheet

    if paper.lower() not in PAPERS:
        raise UnknownIdError("paper size", paper, PAPERS)
    sheet = mission_sheet(handout, paper.lower())
    if pdf:
        write_file(pdf, to_pdf(sheet))
    if svg:
        write_file(svg, to_svg(sheet) + "\n")


def _as_json(briefing: Briefing, handout: Handout) -> dict[str, object]:
    return {
        "code": handout.code,
        "mission": briefing.mission or None,
        "map": briefing.map or None,
        "primary": briefing.primary or None,
        "planetary": briefing.planetary or None,
        "battlefield": briefing.battlefield or None,
        "secondaries": {side: [card.id for card in handout.hands[side]] for side in SIDES},
        "options": list(briefing.options),
        "bans": list(briefing.bans),
        "rounds": handout.rounds,
        "points": handout.points,
        "scale_limit": handout.scale_limit,
    }
