"""The five decks: the printed cards, and then any in `extra`."""

from moderati.engine.effects import Effect
from moderati.scenarios.cards import battlefields, hazards, planets
from moderati.scenarios.cards.base import BattlefieldEffect, Planet, Secondary
from moderati.scenarios.cards.deployment import MAP_CARDS
from moderati.scenarios.cards.extra import EXTRA_CARDS
from moderati.scenarios.cards.primaries import PRIMARY_CARDS
from moderati.scenarios.cards.secondaries import kills, targets, territory
from moderati.scenarios.cards.shattered_world import ShatteredWorld

SECONDARY_CARDS: tuple[type[Secondary], ...] = (
    targets.CutOffTheHead,
    targets.ExpedientStrike,
    territory.HoldTheLine,
    targets.HonourDuel,
    targets.MakeThemSuffer,
    kills.MartialPride,
    territory.PlantTheStandard,
    targets.PreserveThePast,
    kills.PrideInPrecision,
    territory.SecureGround,
    territory.SeizeTheQuadrants,
    targets.VirulentMessenger,
)
PLANET_CARDS: tuple[type[Planet], ...] = (
    planets.ArcticWorld,
    planets.AridWorld,
    planets.BlightedWorld,
    planets.DeathWorld,
    planets.ForgeWorld,
    planets.HiveWorld,
    planets.IndustrialWorld,
    ShatteredWorld,
    planets.ToxicWorld,
    planets.WarWorld,
)
BATTLEFIELD_CARDS: tuple[type[BattlefieldEffect], ...] = (
    hazards.Conflagration,
    battlefields.CorrosiveHaze,
    battlefields.FloodedBattlefield,
    hazards.Geysers,
    battlefields.LightningStorm,
    battlefields.Mist,
    battlefields.PitchBlack,
    hazards.Radiation,
    battlefields.ThickSmog,
    battlefields.UnstableGround,
    battlefields.VoxGhosts,
    battlefields.VoxScreech,
)
_PRINTED = (*MAP_CARDS, *PRIMARY_CARDS, *SECONDARY_CARDS, *PLANET_CARDS, *BATTLEFIELD_CARDS)
ALL_CARDS: tuple[type[Effect], ...] = (*_PRINTED, *EXTRA_CARDS)

SECONDARY_BY_ID = {card.id: card for card in ALL_CARDS if issubclass(card, Secondary)}
