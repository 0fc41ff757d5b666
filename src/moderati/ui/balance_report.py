"""The balance report: one HTML file that needs nothing else. The fairness page is made of the same parts."""

from typing import Any

from markupsafe import Markup

from moderati.lab.balance import Balance, signed
from moderati.lab.tally import CAVEAT
from moderati.render import lab_charts, lab_text
from moderati.render.text import printable
from moderati.scenarios import reference
from moderati.ui.templating import STATIC, render_report

PARTS: dict[str, Any] = {"charts": lab_charts, "words": lab_text, "caveat": CAVEAT, "printable": printable}
"""What the macros of lab/parts.html need."""


def balance_report(balance: Balance) -> str:
    cards = balance.cards
    return render_report(
        "reports/balance.html",
        styles=Markup((STATIC / "lab" / "lab.css").read_text(encoding="utf-8")),
        tally=balance,
        decks={name: [each for each in cards if each.card.kind == kind] for kind, name in reference.KINDS.items()},
        reach=max([0.1, *(abs(end) for each in cards for end in each.effect)]),
        signed=signed,
        **PARTS,
    )
