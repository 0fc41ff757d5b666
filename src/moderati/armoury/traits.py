"""The named rules that a list can mention, and which of them a battle enforces."""

PERSONAL_TRAITS = {
    "dominant-strategist": "Dominant Strategist",
    "iron-clad-tyrant": "Iron-clad Tyrant",
    "swift-killer": "Swift Killer",
    "devoted-servant": "Devoted Servant of the Machine",
    "favoured-by-fortune": "Favoured by Fortune",
    "will-of-iron": "Will of Iron",
}
"""In the order of their D6 table."""

STRATAGEMS = {
    "artillery-bombardment": "Artillery Bombardment",
    "orbital-lance-strike": "Orbital Lance Strike",
    "blind-barrage": "Blind Barrage",
    "thermal-mines": "Thermal Mines",
    "voidbreaker-field": "Voidbreaker Field",
    "sabotage": "Sabotage",
    "noble-sacrifice": "Noble Sacrifice",
    "outflank": "Outflank",
    "cripple-the-foe": "Cripple the Foe",
    "decapitating-strike": "Decapitating Strike",
    "break-through": "Break Through",
    "a-score-to-settle": "A Score to Settle",
    "apocalypse-missile-strongpoint": "Apocalypse Missile Strongpoint",
    "macro-cannon-battery": "Macro Cannon Battery",
    "command-bastion": "Command Bastion",
    "communications-relay": "Communications Relay",
    "void-shield-relay": "Void Shield Relay",
    "plasma-generator": "Plasma Generator",
}
"""Stratagems, then Battlefield Assets."""

RANKS = {"lord-scion": "Lord Scion", "high-scion": "High Scion", "seneschal": "Seneschal"}

LANCER_SHIELD = "knight-lancer-ion-gauntlet-shield"
AUXILIARY_TITAN = "auxiliary-titan"
AUXILIARY_BANNER = "auxiliary-knight-banner"
RETAINERS = "retainers"
UNENFORCED_STRATAGEM = "Stratagem: "  # a force's reminder that begins so is hidden from the opponent

ENFORCED_SPECIALS = frozenset(
    {"squadron", "ionic-flare-shield", LANCER_SHIELD, "agile", AUXILIARY_TITAN, AUXILIARY_BANNER, RETAINERS}
)
ENFORCED_MANIPLES = frozenset({"axiom", "myrmidon", "venator"})

NOT_ENFORCED = "not enforced"
"""The mark that goes with every reminder, wherever one is shown."""


def title(rule_id: str) -> str:
    """An id as a name: `heavy-scout-titan` is Heavy Scout Titan."""
    return rule_id.replace("-", " ").title()


def trait_names(traits: dict[str, int], needs_draining: tuple[str, ...] = ()) -> list[str]:
    """A weapon's traits as its card has them: Blast 5, Shieldbane (Draining)."""
    return [
        title(name) + (f" {value}" if value > 1 else "") + " (Draining)" * (name in needs_draining)
        for name, value in traits.items()
    ]
