"""The colours that drawings name. A page overrides any of them with the CSS variable `--map-NAME`."""

from collections.abc import Mapping

Palette = Mapping[str, str]

_LIGHT_AND_DARK = {
    "paper": ("#ffffff", "#0f1318"),
    "panel": ("#f5f1e8", "#1a2028"),
    "ink": ("#1b1f24", "#ece7db"),
    "muted": ("#565d66", "#a3abb5"),
    "brass": ("#86601a", "#d9ae5b"),
    "ground": ("#faf7f0", "#171c23"),
    "grid": ("#ddd7c9", "#2a323c"),
    "blue": ("#1c5bb0", "#6fb1ff"),
    "green": ("#1d7337", "#74d68a"),
    "plasma": ("#0987a6", "#6be5ff"),
    "heat": ("#c55a00", "#ffab4d"),
    "harm": ("#bb2525", "#ff7b70"),
    "effect": ("#7a3fb0", "#cba0ff"),
    "urban": ("#b9bcc2", "#4a525e"),
    "industrial": ("#c9b08e", "#62523d"),
    "rock": ("#bfb5a8", "#544e48"),
    "forest": ("#b4c098", "#445238"),
    "wall": ("#858a92", "#606a78"),
    "road": ("#e4dfd3", "#2c333c"),
    "water": ("#b5d6dc", "#1f4550"),
    "pit": ("#4a4546", "#050608"),
}
LIGHT: Palette = {name: light for name, (light, _) in _LIGHT_AND_DARK.items()}
DARK: Palette = {name: dark for name, (_, dark) in _LIGHT_AND_DARK.items()}


def css_variables(palette: Palette) -> str:
    """The declarations that give a page's drawings this palette."""
    return "".join(f"--map-{name}:{colour};" for name, colour in palette.items())
