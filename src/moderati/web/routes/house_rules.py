"""A browser's house rules."""

from pathlib import PurePath

from fastapi import APIRouter
from starlette.responses import Response

from moderati.armoury.catalogue import CHASSIS_IDS
from moderati.errors import ModeratiError
from moderati.games.seats import tidy_name
from moderati.inputs import files
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules, parse_house_rules
from moderati.scenarios.house_rules.starter import starting_file
from moderati.ui.templating import render
from moderati.web.context import Context, FormText, RequestContext, download, html, see_other
from moderati.web.errors import status_of
from moderati.web.uploads import Pasted, Upload, given

router = APIRouter(prefix="/house-rules")

_KIND = "house rules"


def saved_house_rules(context: RequestContext, rules_id: str) -> HouseRules:
    return parse_house_rules(context.saved_items(_KIND).get(rules_id).body["text"]) if rules_id else NO_HOUSE_RULES


def _page(context: RequestContext, pasted: str = "", error: str = "") -> str:
    return render("house_rules.html", saved=context.saved_items(_KIND).items(), pasted=pasted, error=error)


@router.get("")
def listing(context: Context) -> Response:
    return html(_page(context))


@router.post("")
def upload(
    context: Context, file: Upload = None, text: Pasted = "", name: FormText = "", action_id: FormText = ""
) -> Response:
    try:
        data, place = given(context, file, text, "House rules")
        if len(data) > context.site.limits.body_bytes:
            raise files.too_big(place, context.site.limits.body_bytes)
        rules = parse_house_rules(files.decode(data), place)
        body = {"text": rules.text, "changes": rules.changes}
        context.saved_items(_KIND).put(
            context.new_id(action_id, rules.text), tidy_name(name or PurePath(place).stem), body
        )
    except ModeratiError as error:
        return html(_page(context, text, str(error)), status_of(error))
    return see_other("/house-rules")


@router.get("/starter.toml")
def starter() -> Response:
    return download(starting_file(CHASSIS_IDS), "house-rules.toml", "application/toml")


@router.get("/{rules_id}/rules.toml")
def text_of(context: Context, rules_id: str) -> Response:
    item = context.saved_items(_KIND).get(rules_id)
    return download(item.body["text"], f"{item.name}.toml", "application/toml")


@router.post("/{rules_id}/delete")
def delete(context: Context, rules_id: str) -> Response:
    context.saved_items(_KIND).remove(rules_id)
    return see_other("/house-rules")
