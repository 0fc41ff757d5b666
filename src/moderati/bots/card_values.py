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
