"""The rules that any Household can have."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.rows.rule import (
    household,
)

RULES: tuple[type[ArmyRule], ...] = (
    household("baronial-court", "Baronial Court", "See your book.", unenforced=WHOLE),
    household("battle-madness", "Battle Madness", "See your book.", unenforced=WHOLE),
    household("courting-death", "Courting Death", "See your book.", unenforced=WHOLE),
    household("elder-patriarch", "Elder Patriarch", "See your book.", unenforced=WHOLE),
    household("faithful-servant", "Faithful Servant", "See your book.", unenforced=WHOLE),
    household("favoured-by-mars", "Favoured by Mars", "See your book.", unenforced=WHOLE),
    household("first-born", "First Born", "See your book.", unenforced=WHOLE),
    household("former-freeblade", "Former Freeblade", "See your book.", unenforced=WHOLE),
    household("freeblade-king", "Freeblade King", "See your book.", unenforced=WHOLE),
    household("freeblades", "Freeblades", "See your book.", unenforced=WHOLE),
    household("from-darkness-born", "From Darkness Born", "See your book.", unenforced=WHOLE),
    household("giant-killer", "Giant Killer", "See your book.", unenforced=WHOLE),
    household("high-kings", "High Kings", "See your book.", unenforced=WHOLE),
    household("high-scion-strategist", "Strategist", "See your book.", unenforced=WHOLE),
    household("household-battle-standards", "Household Battle Standards", "See your book.", unenforced=WHOLE),
    household("hunter-of-traitors", "Hunter of Traitors", "See your book.", unenforced=WHOLE),
    household("lance", "Lance", "See your book.", unenforced=WHOLE),
    household("lance-standards", "Lance Standards", "See your book.", unenforced=WHOLE),
    household("master-of-war", "Master of War", "See your book.", unenforced=WHOLE),
    household("outcast-bloodline", "Outcast Bloodline", "See your book.", unenforced=WHOLE),
    household("second-son", "Second Son", "See your book.", unenforced=WHOLE),
    household("seneschal-noble-sacrifice", "Noble Sacrifice", "See your book.", unenforced=WHOLE),
    household("seneschal-strategist", "Strategist", "See your book.", unenforced=WHOLE),
    household("survivor-of-betrayal", "Survivor of Betrayal", "See your book.", unenforced=WHOLE),
    household("warmasters-chosen", "Warmaster’s Chosen", "See your book.", unenforced=WHOLE),
    household("warrior-born", "Warrior Born", "See your book.", unenforced=WHOLE),
    household("warrior-elite", "Warrior Elite", "See your book.", unenforced=WHOLE),
    household("xenos-sympathiser", "Xenos Sympathiser", "See your book.", unenforced=WHOLE),
    household("young-blood", "Young Blood", "See your book.", unenforced=WHOLE),
)
