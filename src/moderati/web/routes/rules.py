"""The rules reference."""

from fastapi import APIRouter
from starlette.responses import Response

from moderati.ui.reference import article_page, rules_page
from moderati.web.context import html

router = APIRouter(prefix="/rules")


@router.get("")
def search(q: str = "", group: str = "") -> Response:
    return html(rules_page(q[:100], group))


@router.get("/{article_id}")
def article(article_id: str) -> Response:
    return html(article_page(article_id))
