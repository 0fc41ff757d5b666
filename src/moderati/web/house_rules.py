"""The house rules that a request's address chooses."""

from typing import Annotated

from fastapi import Depends

from moderati.games.house_rules import KIND, RulesChoice, choice_for
from moderati.web.context import Context


def _chosen(context: Context) -> RulesChoice:
    return choice_for(context.saved_items(KIND), context.saved_items("choices"), context.request.query_params)


ChosenRules = Annotated[RulesChoice, Depends(_chosen)]
