"""Making a tournament, and its organisers' pages."""

from collections.abc import Mapping
from typing import Literal

from fastapi import APIRouter
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games.house_rules import KIND, link_for, rules_choices
from moderati.tournaments import actions, exports, forms
from moderati.tournaments.forms import Form
from moderati.tournaments.manager import TournamentManager, check_key
from moderati.tournaments.model import Settings
from moderati.ui.tournaments import organiser
from moderati.web.context import Context, RequestContext, download, html, see_other
from moderati.web.errors import status_of
from moderati.web.tournament_context import Organised, Posted, Public, Tournaments

router = APIRouter(prefix="/tournaments")

Paper = Literal["a4", "letter"]


def _house_rules(context: RequestContext, form: Form) -> Mapping[str, str]:
    try:
        return rules_choices(context.saved_items(KIND), form.text("rules"))
    except ModeratiError:  # the page says what is wrong with them
        return rules_choices(context.saved_items(KIND))


def _listing(context: RequestContext, tournaments: TournamentManager, form: Form, error: str = "") -> str:
    others = tournaments.latest(most=10) if context.is_host else []
    own = tournaments.latest(context.browser)
    return organiser.listing_page(own, others, context.browser, form, _house_rules(context, form), error)


@router.get("")
def listing(context: Context, tournaments: Tournaments, code: str = "", rules: str = "") -> Response:
    link = link_for(context.saved_items(KIND), rules)
    return html(_listing(context, tournaments, forms.settings_form(Settings(name=""), codes=code[:60], rules=link)))


@router.post("")
def create(context: Context, tournaments: Tournaments, form: Posted) -> Response:
    new_id = context.new_id(form.text("action_id"), repr(form))
    try:
        context.spend("games")
        tournament = tournaments.add(
            new_id, lambda: forms.tournament_from(new_id, form, context.browser, context.saved_items(KIND))
        )
    except ModeratiError as error:
        return html(_listing(context, tournaments, form, str(error)), status_of(error))
    return see_other(f"{tournament.address}/organise")


@router.get("/{tournament_id}/organiser/{key}")
def invitation(context: Context, tournament: Public, key: str) -> Response:
    """Only the form makes an organiser, so a chat app's preview of the link does not."""
    check_key(tournament, key)
    if context.browser in tournament.organisers:
        return see_other(f"{tournament.address}/organise")
    return html(organiser.invitation_page(tournament))


@router.post("/{tournament_id}/organiser/{key}")
def accept(context: Context, tournaments: Tournaments, tournament_id: str, key: str) -> Response:
    with tournaments.changing(tournament_id) as tournament:
        actions.add_organiser(tournament, key, context.browser)
    return see_other(f"{tournament.address}/organise")


@router.get("/{tournament_id}/organise")
def organise(
    context: Context, tournaments: Tournaments, tournament: Organised, tab: str = "", number: int = 0
) -> Response:
    return html(organiser.page(tournaments, tournament, tab, number, context.origin, unshared=context.may_share))


@router.get("/{tournament_id}/settings")
def settings(tournament: Organised) -> Response:
    return html(organiser.settings_page(tournament, forms.settings_form(tournament.settings, len(tournament.rounds))))


@router.post("/{tournament_id}/settings")
def amend(tournaments: Tournaments, tournament: Organised, form: Posted) -> Response:
    try:
        with tournaments.changing(tournament.id) as changed:
            forms.amend(changed, form)
    except ModeratiError as error:
        return html(organiser.settings_page(tournament, form, str(error)), status_of(error))
    return see_other(f"{tournament.address}/organise")


@router.get("/{tournament_id}/rounds/{number}/choose")
def mission_form(context: Context, tournament: Organised, number: int) -> Response:
    form = forms.mission_form(round_ := tournament.round(number))
    return html(organiser.mission_page(tournament, round_, form, _house_rules(context, form)))


@router.post("/{tournament_id}/rounds/{number}/choose")
def choose_mission(
    context: Context, tournaments: Tournaments, tournament: Organised, number: int, form: Posted
) -> Response:
    round_ = tournament.round(number)
    try:
        choice = forms.mission_choice(form, context.saved_items(KIND))
        once = actions.action_digest(context.browser, form.text("action_id") and repr(form))
        tournaments.once(tournament.id, once, lambda each: actions.choose_mission(tournaments, each, number, choice))
    except ModeratiError as error:
        page = organiser.mission_page(tournament, round_, form, _house_rules(context, form), str(error))
        return html(page, status_of(error))
    return see_other(f"{tournament.address}/organise?tab=missions")


def _pdf(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'inline; filename="{name}.pdf"'}
    return Response(content, media_type="application/pdf", headers=headers)


@router.get("/{tournament_id}/pack.pdf")
def pack(context: Context, tournament: Organised, paper: Paper = "a4", sign_in: bool = True) -> Response:
    address = context.origin + tournament.address if sign_in else ""
    return _pdf(organiser.pack_pdf(tournament, address, paper), "tournament-pack")


@router.get("/{tournament_id}/rounds/{number}/pairings.pdf")
def pairings(tournament: Organised, number: int, paper: Paper = "a4") -> Response:
    return _pdf(organiser.pairings_pdf(tournament, number, paper), f"round-{number}-pairings")


@router.get("/{tournament_id}/rounds/{number}/slips.pdf")
def slips(tournament: Organised, number: int, paper: Paper = "a4") -> Response:
    return _pdf(organiser.slips_pdf(tournament, number, paper), f"round-{number}-slips")


@router.get("/{tournament_id}/standings.pdf")
def standings_sheet(tournament: Organised, paper: Paper = "a4") -> Response:
    return _pdf(organiser.standings_pdf(tournament, paper), "standings")


@router.get("/{tournament_id}/standings.csv")
def standings(tournament: Organised) -> Response:
    return download(exports.standings_csv(tournament), f"{tournament.name} standings.csv", "text/csv")


@router.get("/{tournament_id}/results.csv")
def results(tournament: Organised) -> Response:
    return download(exports.results_csv(tournament), f"{tournament.name} results.csv", "text/csv")


@router.post("/{tournament_id}/delete")
def delete(tournaments: Tournaments, tournament: Organised) -> Response:
    tournaments.delete(tournament.id)
    return see_other("/tournaments")
