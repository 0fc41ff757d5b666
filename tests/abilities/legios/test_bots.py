"""The standard bot uses a Legio's optional rules when they pay, and keeps them when they do not."""

import pytest

from moderati.bots.standard import StandardBot
from tests.support.army import beside, having, in_maniple
from tests.support.legios import abreast


def played(rule, action, changes, apart=5):
    """Whether b1 uses its rule, once these fields of the units have been set: {"b1": {"heat": 4}}."""
    battle = abreast(in_maniple("axiom", having(rule), "reaver"), ["reaver"] * 2, apart=apart)
    beside(battle, "g2", "g1", 1).state.round = 2
    battle.world.bots["blue"] = StandardBot()
    for unit_id, fields in changes.items():
        for name, value in fields.items():
            old = getattr(battle.state.units[unit_id], name)
            setattr(battle.state.units[unit_id], name, old | value if isinstance(old, dict) else value)
    kind, _, which = action.partition(" ")
    if kind == "opening":
        battle.state.phase = which
        outcome = battle.moment("phase_opens")
    else:
        outcome = battle.activate(which, kind) if which else battle.moment(kind)
    return any(event.facts.get("chosen") == rule for event in outcome.events)


BROKEN = {"b1": {"disabled": (1,)}}
BATTERED = {"b1": {"shields_lost": 4, "critical": {"legs": 1}}}
DAZED = {"b1": {"critical": {"head": 2}}}
CHARGED_AT = {"g1": {"order": "charge"}}


@pytest.mark.parametrize(
    ("rule", "action", "paying", "idle"),
    [
        ("ancient-miu", "opening strategy", DAZED, {}),
        ("reckless-hubris", "combat b1", BROKEN, {"b1": {"disabled": (1,), "structure_lost": {"body": 5}}}),
        ("unyielding", "movement b1", BATTERED, {}),
        ("diligent", "opening strategy", BATTERED, {}),
        ("headstrong", "round_ends", {"b1": {"order": "charge", "critical": {"head": 2}}}, {"b1": {"order": "charge"}}),
        ("unconventional-thinker", "movement g1", CHARGED_AT, {}),
        ("limitless", "combat b1", BROKEN, {}),
        ("beseech-the-emperor", "movement b1", BATTERED, {"b1": {"shields_lost": 1}}),
        ("reckless-maverick", "combat b1", {}, {"b1": {"heat": 3}}),
        ("hear-my-fury", "movement b1", CHARGED_AT, {"g1": {"order": "split-fire"}}),
        ("bloodthirsty", "combat b1", BROKEN, {}),
        ("diligent-commander", "opening movement", BATTERED, {}),
        ("state-of-decay", "round_opens", DAZED, {"b1": {"critical": {"head": 1}}}),
        ("plasma-channels", "movement b1", {"b1": {"heat": 4}}, {"b1": {"heat": 1}}),
        ("janus-pattern-missiles", "combat b1", {"g1": {"shields_lost": 4, "structure_lost": {"body": 6}}}, {}),
        ("experimental-vessel", "combat b1", BROKEN, {}),
        ("unguis-stabilisers", "opening strategy", {"b1": {"critical": {"legs": 3}}}, {}),
        ("crusade-vox-screech", "movement b1", CHARGED_AT, {"g1": {"order": "split-fire"}}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_used_only_when_it_pays(rule, action, paying, idle):
    assert (played(rule, action, paying), played(rule, action, idle)) == (True, False)
