"""What each Primary Objective asks for. A goal is worth the swing in VP: its own side's gain and the enemy's loss."""

from moderati.bots.objectives.priorities import Goal, Priorities
from moderati.engine.table import TOKEN_DIAMETER
from moderati.engine.units import unit_of
from moderati.scenarios.cards.tokens import tokens

TOKEN = TOKEN_DIAMETER / 2  # from a token's centre to its edge


def acquisition(priorities: Priorities) -> None:
    for token in tokens(priorities.state):
        if token.carried_by:
            carrier = priorities.state.units[unit_of(token.carried_by)]
            held = priorities.wards if carrier.side == priorities.side else priorities.stakes
            held[carrier.id] += 9 * priorities.vp
        elif spot := priorities.spot(token.id):
            priorities.goals.append(Goal(spot, 1 + TOKEN, 26 * priorities.vp, tiers=((6 + TOKEN, 0.25),), haste=0.6))


def chokepoint(priorities: Priorities) -> None:
    for token in tokens(priorities.state):
        if spot := priorities.spot(token.id):
            priorities.goals.append(Goal(spot, 6 + TOKEN, 48 * priorities.vp, "scale"))


def conquest(priorities: Priorities) -> None:
    edge = priorities.state.table.edges[priorities.enemy]
    priorities.goals.append(Goal(edge, 6, 30 * priorities.vp, tiers=((12, 0.66), (18, 0.17))))


def death_and_destruction(priorities: Priorities) -> None:
    priorities.kills = 1.0


def seize_and_hold(priorities: Priorities) -> None:
    for token in tokens(priorities.state):
        if spot := priorities.spot(token.id):
            priorities.goals.append(Goal(spot, 4 + TOKEN, 12 * priorities.vp, "scale"))


def wrath_and_ruin(priorities: Priorities) -> None:
    for token in tokens(priorities.state):
        if token.owner == priorities.enemy and (spot := priorities.spot(token.id)):
            priorities.goals.append(Goal(spot, 1 + TOKEN, 13 * priorities.vp, haste=0.35))
