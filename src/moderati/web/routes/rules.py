"""The rules reference."""

from fastapi import APIRouter
from starlette.responses import Response

from moderati.ui.reference import article_page, rules_page
from moderati.web.context import html
from moderati.web.house_rules import ChosenRules

router = APIRouter(prefix="/rules")


@router.get("")
def search(house: ChosenRules, q: str = "", group: str = "") -> Response:
    return html(rules_page(q[:100], group, house))


@router.get("/{article_id}")
def article(house: ChosenRules, article_id: str) -> Response:
    return html(article_page(article_id, house))
