"""What cards are worth to the bots when they choose among them. These are tuned figures, and no part of the rules."""

# Roughly the VP that each Secondary brings in battles between two of these bots.
USUAL_VP = {
    "preserve-the-past": 8.0,
    "secure-ground": 7.5,
    "hold-the-line": 5.0,
    "plant-the-standard": 4.0,
    "expedient-strike": 3.8,
    "virulent-messenger": 3.6,
    "seize-the-quadrants": 3.0,
    "pride-in-precision": 2.8,
    "martial-pride": 2.0,
    "make-them-suffer": 1.5,
    "honour-duel": 1.2,
    "cut-off-the-head": 0.5,
}
# How much more or less it yields under a Primary Objective.
UNDER_PRIMARY: dict[str, dict[str, float]] = {
    "conquest": {"plant-the-standard": 1, "virulent-messenger": 1, "hold-the-line": -2, "secure-ground": -2},
    "wrath-and-ruin": {"plant-the-standard": 1, "virulent-messenger": 1, "hold-the-line": -2, "secure-ground": -2},
    "chokepoint": {"hold-the-line": -1.5, "secure-ground": 1, "preserve-the-past": -1},
    "death-and-destruction": {"make-them-suffer": -1, "virulent-messenger": -1},
}

# What each Stratagem is worth, in VP. The bots buy no others unless their list names them.
STRATAGEM_VP = {
    "apocalypse-missile-strongpoint": 2.6,
    "macro-cannon-battery": 2.2,
    "blind-barrage": 1.5,
    "cripple-the-foe": 1.4,
    "a-score-to-settle": 1.6,
    "decapitating-strike": 0.9,
    "break-through": 0.3,
    "artillery-bombardment": 1.4,
    "orbital-lance-strike": 1.0,
    "thermal-mines": 1.0,
    "voidbreaker-field": 0.9,
    "sabotage": 0.9,
    "command-bastion": 0.3,
    "communications-relay": 0.2,
    "plasma-generator": 0.1,
    "void-shield-relay": 0.1,
    "noble-sacrifice": 0.2,
}
BETTER_AGAINST_KNIGHTS = ("artillery-bombardment", "orbital-lance-strike", "thermal-mines", "macro-cannon-battery")
ONLY_AGAINST_TITANS = ("apocalypse-missile-strongpoint", "voidbreaker-field", "cripple-the-foe", "decapitating-strike")
