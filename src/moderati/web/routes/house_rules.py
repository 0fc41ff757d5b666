"""A browser's house rules."""

from dataclasses import replace
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from moderati.armoury.catalogue import CHASSIS_IDS
from moderati.errors import ModeratiError
from moderati.games.house_rules import KIND, all_saved, one_saved, remember_use, save
from moderati.inputs import files
from moderati.scenarios.house_rules import HouseRules, parse_house_rules
from moderati.scenarios.house_rules.links import from_link
from moderati.scenarios.house_rules.starter import starting_file
from moderati.ui.house_rules.form import RulesForm
from moderati.ui.house_rules.page import form_page, list_page
from moderati.web.context import Context, FormText, RequestContext, download, html, see_other
from moderati.web.errors import status_of
from moderati.web.uploads import Pasted, Upload, given

router = APIRouter(prefix="/house-rules")


async def _fields(request: Request) -> list[tuple[str, str]]:
    return [(name, value) for name, value in (await request.form()).multi_items() if isinstance(value, str)]


Fields = Annotated[list[tuple[str, str]], Depends(_fields)]


def _save(context: RequestContext, rules_id: str, rules: HouseRules) -> None:
    saved = context.saved_items(KIND)
    save(saved, rules_id, rules)
    remember_use(context.saved_items("choices"), one_saved(saved, rules_id).link)


@router.get("")
def listing(context: Context) -> Response:
    return html(list_page(all_saved(context.saved_items(KIND))))


@router.post("")
def upload(
    context: Context, file: Upload = None, text: Pasted = "", name: FormText = "", action_id: FormText = ""
) -> Response:
    saved = context.saved_items(KIND)
    try:
        data, place = given(context, file, text, "House rules")
        if len(data) > context.site.limits.body_bytes:
            raise files.too_big(place, context.site.limits.body_bytes)
        rules = parse_house_rules(files.decode(data), place)
        named = replace(rules, name=name or rules.name or PurePath(place).stem)
        _save(context, context.new_id(action_id, rules.text), named)
    except ModeratiError as error:
        return html(list_page(all_saved(saved), text, str(error)), status_of(error))
    return see_other("/house-rules")


@router.get("/starter.toml")
def starter() -> Response:
    return download(starting_file(CHASSIS_IDS), "house-rules.toml", "application/toml")


@router.get("/new")
def new(rules: str = "", map: str = "") -> Response:
    """A blank form, or one that starts from the rules of a link."""
    return html(form_page(RulesForm.of(from_link(rules), map), "/house-rules/new"))


@router.post("/new")
def post_new(context: Context, fields: Fields) -> Response:
    # Going back to the form and saving again replaces what it saved before.
    return _posted(context, fields, context.new_id(dict(fields).get("action_id", ""), "form"))


@router.get("/{rules_id}/edit")
def edit(context: Context, rules_id: str) -> Response:
    rules = one_saved(context.saved_items(KIND), rules_id).rules
    return html(form_page(RulesForm.of(rules), context.request.url.path))


@router.post("/{rules_id}/edit")
def post_edit(context: Context, rules_id: str, fields: Fields) -> Response:
    return _posted(context, fields, context.saved_items(KIND).get(rules_id).id)


def _posted(context: RequestContext, fields: list[tuple[str, str]], rules_id: str) -> Response:
    form, saving = RulesForm.read(fields), ("do", "save") in fields
    if saving and not form.errors:
        _save(context, rules_id, form.rules)
        return see_other("/house-rules")
    return html(form_page(form, context.request.url.path, refused=saving), 422 if saving else 200)


@router.get("/{rules_id}/rules.toml")
def text_of(context: Context, rules_id: str) -> Response:
    item = context.saved_items(KIND).get(rules_id)
    return download(item.body["text"], f"{item.name}.toml", "application/toml")


@router.post("/{rules_id}/delete")
def delete(context: Context, rules_id: str) -> Response:
    context.saved_items(KIND).remove(rules_id)
    remember_use(context.saved_items("choices"), "")
    return see_other("/house-rules")
