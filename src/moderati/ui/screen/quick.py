"""The page that starts a quick battle: one button for each force."""

from markupsafe import Markup

from moderati.armoury.presets import preset
from moderati.engine.units import enlist
from moderati.games.screen.quick import FORCES
from moderati.ui.screen.art import models, sprites
from moderati.ui.templating import render


def quick_page() -> str:
    portraits = {
        force: Markup("".join(models.portrait(enlist(entry, "unit", "blue")) for entry in preset(force).units))
        for force in FORCES
    }
    return render("screen/quick.html", forces=FORCES, portraits=portraits, sprites=Markup(sprites.definitions()))
