"""What each Primary Objective asks for. A post is worth the swing in VP: its own side's gain and the enemy's loss."""

from moderati.bots.objectives.priorities import Goal, Priorities
from moderati.engine.table import TOKEN_DIAMETER
from moderati.engine.units import unit_of
from moderati.scenarios.cards.tokens import tokens

TOKEN = TOKEN_DIAMETER / 2  # from a token's centre to its edge


def acquisition(intent: Priorities) -> None:
    for token in tokens(intent.state):
        if token.carried_by:
            carrier = intent.state.units[unit_of(token.carried_by)]
            held = intent.wards if carrier.side == intent.side else intent.stakes
            held[carrier.id] += 9 * intent.vp
        elif spot := intent.spot(token.id):
            intent.posts.append(Goal(spot, 1 + TOKEN, 26 * intent.vp, tiers=((6 + TOKEN, 0.25),), haste=0.6))


def chokepoint(intent: Priorities) -> None:
    for token in tokens(intent.state):
        if spot := intent.spot(token.id):
            intent.posts.append(Goal(spot, 6 + TOKEN, 48 * intent.vp, "scale"))


def conquest(intent: Priorities) -> None:
    edge = intent.state.table.edges[intent.enemy]
    intent.posts.append(Goal(edge, 6, 30 * intent.vp, tiers=((12, 0.66), (18, 0.17))))


def death_and_destruction(intent: Priorities) -> None:
    intent.kills = 1.0


def seize_and_hold(intent: Priorities) -> None:
    for token in tokens(intent.state):
        if spot := intent.spot(token.id):
            intent.posts.append(Goal(spot, 4 + TOKEN, 12 * intent.vp, "scale"))


def wrath_and_ruin(intent: Priorities) -> None:
    for token in tokens(intent.state):
        if token.owner == intent.enemy and (spot := intent.spot(token.id)):
            intent.posts.append(Goal(spot, 1 + TOKEN, 13 * intent.vp, haste=0.35))
