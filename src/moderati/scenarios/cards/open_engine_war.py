"""The scenario of the cards: the deal, the terrain, and the secret choices."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import zip_longest

from moderati.engine.asks import Choose, Option, Pick
from moderati.engine.effects import Hooks
from moderati.engine.proposals import Lay
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Area, Polygon, Side, Table, Terrain
from moderati.rules.log_text import listed
from moderati.rules.scenario import Scenario
from moderati.scenarios.cards.base import Planet, Secondary, Secret, planet_of
from moderati.scenarios.cards.dealing import Deal, open_deal, playable, shuffled
from moderati.scenarios.cards.decks import SECONDARY_BY_ID
from moderati.scenarios.missions.base import layout_seed
from moderati.scenarios.terrain.checks import layout_fault
from moderati.scenarios.terrain.generator import generate_terrain

# What the briefing leaves in the state.
OWN_DECK = "briefing/own-deck"  # memory: the players deal from a real deck
DECK = "briefing/secondaries"  # notes: the Secondaries that are not banned
HAND = "briefing/hand"  # a side's secrets: its Secondaries, if the briefing dealt them

_SHUFFLE_DICE = 8


class OpenEngineWar(Scenario):
    id = "open-engine-war"
    name = "Open Engine War"
    summary = "Five cards make the battle. It is won on Primary, Secondary and Stratagem VP together; level is a draw."
    set_up = (
        "Each side keeps one of its two Secondary Objectives in secret, and then both are shown.",
        "Lay the terrain.",
        "Roll off for control of the battlefield. The winner picks a side of the table.",
        "Place any tokens, and then take turns to deploy, the controller first.",
    )
    rulings = (
        "There is one Secondary deck, so the four cards dealt differ, and a discarded card is not dealt again.",
        "A card whose targets cannot be chosen is redrawn as it is dealt, so both cards in a hand can be played.",
        "Both Secondaries are shown once both are chosen. Secret targets stay hidden until the card itself shows them.",
        "Measure from the nearest point of a base to the nearest point of a 32 mm token, a terrain piece or an edge.",
        "A Titan still shut down when the battle ends is destroyed in the last round, where it stands, by no one.",
    )

    def brief(self, step: Step) -> None:
        state = step.state
        drawn = [
            effect.name
            for effect in step.hooks.effects
            if effect.kind in ("map", "primary", "planetary", "battlefield")
        ]
        step.tell(f"{self.name}: {listed(drawn)}.", kind="set-up")
        if OWN_DECK in state.memory:
            hands = {side: playable(state, side, state.notes[DECK]) for side in SIDES}
        else:
            hands = _deal(step)
        prompt = "Which Secondary Objective do you keep?"
        kept = step.ask_together(
            Choose(topic="secondary", prompt=prompt, side=side, secret=True, options=_options(hands[side]))
            for side in SIDES
        )
        for side, card in zip(SIDES, kept, strict=True):
            state.secrets[side].pop(HAND, None)
            step.bring_into_play(card, side)
            step.tell(
                f"{side.title()}'s Secondary Objective is {SECONDARY_BY_ID[card].name}.", kind="set-up", rules=[card]
            )

    def lay_terrain(self, step: Step) -> None:
        table, planet = step.state.table, planet_of(step.hooks)
        lay = Lay(
            topic="terrain",
            prompt=f"Lay the terrain: {planet.terrain}.",
            side="blue",
            layouts=[suggested_terrain(table, step.hooks, layout_seed(step.state))],
            fault=partial(layout_fault, table),
        )
        step.tape.lay(lay)
        rules = [planet.id] if planet.terrain != Planet.terrain else []
        step.tell(f"The terrain is laid: {planet.terrain}.", kind="set-up", rules=rules)

    def after_deployment(self, step: Step) -> None:
        """Both sides make their secret choices at once."""
        state = step.state
        cards = [effect for effect in step.hooks.effects if isinstance(effect, Secondary)]
        for secrets in zip_longest(*[card.secrets(state) for card in cards]):
            due = [(card, secret) for card, secret in zip(cards, secrets, strict=True) if secret]
            answers = step.ask_together(_sealed(state, card, secret) for card, secret in due)
            for (card, secret), answer in zip(due, answers, strict=True):
                state.secrets[card.side][card.key(secret.what)] = (*card.chosen(state, secret.what), *answer)
                chosen = f"{listed(map(state.name_of, answer))} {secret.role}".rstrip()
                text = f"{card.name}: {card.side} secretly chooses {chosen}."
                step.tell(text, *answer, kind="set-up", rules=[card.id], only=card.side)


def _options(cards: Iterable[str]) -> list[Option]:
    return [Option(card, SECONDARY_BY_ID[card].name, SECONDARY_BY_ID[card].summary) for card in cards]


def _deal(step: Step) -> dict[Side, list[str]]:
    state = step.state
    if HAND in state.secrets["blue"]:
        deal = open_deal(state, state.notes[DECK], layout_seed(state), {s: state.secrets[s][HAND] for s in SIDES})
    else:
        # One roll, however many cards are redrawn, so that the count of asks tells nothing.
        faces = step.dice.roll(None, "shuffle", "Shuffle the Secondaries", _SHUFFLE_DICE, 256, hidden=True)
        deal = Deal(state, shuffled(state.notes[DECK], 0, str(faces)))
    _offer_redraws(step, deal)
    for side in SIDES:
        for card in deal.discarded[side]:
            held = SECONDARY_BY_ID[card](side)
            text = f"{side.title()} redraws {held.name}: {held.unplayable(state) or held.may_discard(state)}."
            step.tell(text, kind="set-up", rules=[card], only=side)
    return deal.hands


def _offer_redraws(step: Step, deal: Deal) -> None:
    """A side is asked once for each card in the deck that its force may discard, whether it holds that card or not."""
    state = step.state
    optional = {side: [c for c in state.notes[DECK] if SECONDARY_BY_ID[c](side).may_discard(state)] for side in SIDES}
    keep = Option("keep", "Keep my hand")
    for turn in range(max(map(len, optional.values()))):
        asks = []
        for side in [side for side in SIDES if turn < len(optional[side])]:
            held = _options(deal.hands[side])
            options = [
                o._replace(label=f"Redraw {o.label}") for o in held if o.id in optional[side] and deal.can_draw(side)
            ]
            prompt = f"You hold {listed(option.label for option in held)}."
            asks.append(
                Choose(topic="redraw", prompt=prompt, side=side, secret=True, options=[*options, keep], decline=keep.id)
            )
        for ask, answer in zip(asks, step.ask_together(asks), strict=True):
            if ask.side and answer != keep.id and deal.can_draw(ask.side):
                deal.redraw(ask.side, answer)


def _sealed(state: State, card: Secondary, secret: Secret) -> Pick:
    return Pick(
        topic=f"secret-{secret.what}",
        prompt=f"{card.name}: {secret.prompt}",
        side=card.side,
        secret=True,
        options=[Option(each, state.name_of(each)) for each in secret.among],
        least=min(secret.how_many, len(secret.among)),
        most=secret.how_many,
        about=card.id,
    )


def suggested_terrain(table: Table, hooks: Hooks, layout: int) -> tuple[Terrain, ...]:
    """The layout that a briefing's code stands for. It is the same on screen and at a real table."""
    planet = planet_of(hooks)
    cards = "/".join(effect.id for effect in hooks.effects if effect.kind in ("map", "primary"))
    zones = tuple(table.zones[side].shapes for side in SIDES)
    seed = f"{cards}/{layout}"
    return _layout(table.width, table.depth, zones, seed, planet.terrain_style, planet.terrain_density)


@lru_cache(maxsize=16)  # a step is run again for each answer, and the generator is its slowest part
def _layout(
    width: float, depth: float, zones: tuple[tuple[Polygon, ...], ...], seed: str, style: str, density: float
) -> tuple[Terrain, ...]:
    table = Table(width=width, depth=depth, zones={s: Area(s, shapes) for s, shapes in zip(SIDES, zones, strict=True)})
    return generate_terrain(table, seed, density=density, style=style)
