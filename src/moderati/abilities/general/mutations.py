"""The mutations of Corrupted Titans."""

from moderati.abilities.base import ONCE_A_ROUND, WHOLE, ArmyRule
from moderati.abilities.rows.clauses import (
    COMMAND,
    add,
    aura,
    free_push,
    limited,
    when,
)
from moderati.abilities.rows.conditions import (
    corrupted,
)
from moderati.abilities.rows.rule import (
    mutation,
)

RULES: tuple[type[ArmyRule], ...] = (
    mutation(
        "aetheric-conduit",
        "Aetheric Conduit",
        'Units within 6" have -1 on Command checks, unless they are Corrupted Titans.',
        aura(6, "a Titan with an Aetheric Conduit", when(~corrupted, add(COMMAND, -1)), to="all"),
        cost=10,
    ),
    mutation("aura-of-fury", "Aura of Fury", "See your book.", cost=15, unenforced=WHOLE),
    mutation("awakened-entity-table", "Awakened Entity table", "See your book.", unenforced=WHOLE),
    mutation("chitinous-carapace", "Chitinous Carapace", "See your book.", cost=20, unenforced=WHOLE),
    mutation("corrupting-presence", "Corrupting Presence", "See your book.", cost=20, unenforced=WHOLE),
    mutation("daemonic-bile", "Daemonic Bile", "See your book.", cost=15, unenforced=WHOLE),
    mutation("daemonic-ichor", "Daemonic Ichor", "See your book.", cost=10, unenforced=WHOLE),
    mutation("empyrean-shroud", "Empyrean Shroud", "See your book.", cost=20, unenforced=WHOLE),
    mutation("frozen-soul", "Frozen Soul", "See your book.", cost=15, unenforced=WHOLE),
    mutation("gelid-aura", "Gelid Aura", "See your book.", cost=15, unenforced=WHOLE),
    mutation("immaterial-shield", "Immaterial Shield", "See your book.", cost=25, unenforced=WHOLE),
    mutation("malicious-cacophony", "Malicious Cacophony", "See your book.", cost=20, unenforced=WHOLE),
    mutation("organic-protrusions", "Organic Protrusions", "See your book.", cost=15, unenforced=WHOLE),
    mutation("overwhelming-rage", "Overwhelming Rage", "See your book.", cost=15, unenforced=WHOLE),
    mutation("pestilence-cloud", "Pestilence Cloud", "See your book.", cost=15, unenforced=WHOLE),
    mutation(
        "preternatural-grace",
        "Preternatural Grace",
        "Once a round, Power to Locomotors or Power to Stabilisers needs no push.",
        limited(free_push("locomotors", "stabilisers")),
        limit=ONCE_A_ROUND,
        cost=20,
    ),
    mutation("preternatural-regeneration", "Preternatural Regeneration", "See your book.", cost=50, unenforced=WHOLE),
    mutation("unholy-vigour", "Unholy Vigour", "See your book.", cost=25, unenforced=WHOLE),
    mutation("warp-conduit", "Warp Conduit", "See your book.", cost=20, unenforced=WHOLE),
    mutation("writhing-carapace", "Writhing Carapace", "See your book.", cost=15, unenforced=WHOLE),
)
