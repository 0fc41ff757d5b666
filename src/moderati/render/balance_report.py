"""The balance report: one HTML file that needs nothing else. The fairness page is made of the same parts."""

from importlib.resources import files
from typing import Any

from markupsafe import Markup

from moderati.lab.balance import Balance, signed
from moderati.lab.tally import CAVEAT
from moderati.render import lab_charts, lab_words
from moderati.render.pages.templating import STATIC, render
from moderati.render.palette import DARK, LIGHT, css_variables
from moderati.render.words import printable
from moderati.scenarios import reference

PARTS: dict[str, Any] = {"charts": lab_charts, "words": lab_words, "caveat": CAVEAT, "printable": printable}
"""What the macros of lab/parts.html need."""


def balance_report(balance: Balance) -> str:
    sheets = (files("moderati.render") / "report_page" / "report.css", STATIC / "lab" / "lab.css")
    cards = balance.cards
    return render(
        "lab/report.html",
        light=Markup(css_variables(LIGHT)),
        dark=Markup(css_variables(DARK)),
        styles=Markup("".join(sheet.read_text(encoding="utf-8") for sheet in sheets)),
        tally=balance,
        decks={name: [each for each in cards if each.card.kind == kind] for kind, name in reference.KINDS.items()},
        reach=max([0.1, *(abs(end) for each in cards for end in each.effect)]),
        signed=signed,
        **PARTS,
    )
