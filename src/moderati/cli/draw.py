"""`moderati draw`: draw a mission, show it, and print its sheet."""

from typing import Annotated

import typer

from moderati.cli import options
from moderati.cli.briefing import show_handout
from moderati.cli.output import check_writable, print_json, write_file
from moderati.cli.scenario import detachments, first_of, house_rules_from, named_forces, with_hands
from moderati.engine.table import SIDES
from moderati.errors import UnknownIdError
from moderati.render.handout import Handout, handout_for
from moderati.scenarios import draw as decks
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.start import default_forces, opening_state


def draw(
    code: options.Code = None,
    mission: options.Mission = None,
    map_id: options.Map = None,
    primary: options.Primary = None,
    planetary: options.Planetary = None,
    battlefield: options.Battlefield = None,
    option: options.Options = None,
    ban: options.Bans = None,
    blue: options.Blues = None,
    green: options.Greens = None,
    rating: options.Rating = None,
    rounds: options.Rounds = None,
    house_rules: options.HouseRulesFile = None,
    seed: options.Seed = None,
    pdf: Annotated[str | None, typer.Option(metavar="FILE", help="Write a one-page sheet as PDF.")] = None,
    svg: Annotated[str | None, typer.Option(metavar="FILE", help="Write the same sheet as SVG.")] = None,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="The sheet's paper: a4 or letter.")] = "a4",
    fair: Annotated[
        bool, typer.Option("--fair", help="Deal only a mission that bots with these forces split 45-55%.")
    ] = False,
    time_limit: Annotated[
        int, typer.Option(metavar="SECONDS", min=1, max=86_400, help="How long --fair may search.")
    ] = 30,
    as_json: options.AsJson = False,
) -> None:
    """Draw a mission, and make a sheet to play it from."""
    check_writable(pdf, svg, reading=(*(blue or ()), *(green or ()), house_rules))
    seed, rules = options.chosen_seed(seed), house_rules_from(house_rules)
    named = named_forces(first_of(blue), first_of(green))
    briefing = decks.draw(
        seed,
        code=code,
        mission=mission,
        map=map_id,
        primary=primary,
        planetary=planetary,
        battlefield=battlefield,
        options=option,
        bans=ban,
        rounds=rounds,
        secret=code is None,
    )
    forces, seated, search = {}, {}, None
    if named or fair:
        forces = default_forces(briefing, rating, blue=named.get("blue"), green=named.get("green"), house_rules=rules)
        seated = detachments(briefing, forces, blue, green)
        opening_state(briefing, seated, house_rules=rules)  # refuses forces that could not play this draw
    briefing = with_hands(briefing, seed, named, forces)
    if fair:
        from moderati.cli.fair import fair_draw  # the bots are slow to import

        locks = {"code": code, "map": map_id, "primary": primary, "planetary": planetary, "battlefield": battlefield}
        search = fair_draw(seed, briefing, locks, seated, rules, time_limit)
        briefing = search.best.briefing

    priced = {side: [rules.force(force) for force in each] for side, each in seated.items()}
    handout = handout_for(briefing, rating=rating, forces=priced, house_rules=rules)
    if search:
        handout.terms.append(("Fairness", search.in_words()))
    if pdf or svg:
        _write_sheet(handout, paper, pdf, svg)
    if as_json:
        print_json(_as_json(briefing, handout) | ({"fairness": search.as_json()} if search else {}))
    else:
        warnings = [f"{side.title()}: {w}" for side in named for force in seated[side] for w in force.warnings]
        show_handout(
            handout, None if code else seed, [*dict.fromkeys(warnings)], written=[path for path in (pdf, svg) if path]
        )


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
