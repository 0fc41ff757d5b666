"""The Deployment Map cards. Their shapes are data, in maps.toml."""

from moderati.engine.step import Step
from moderati.scenarios.cards.base import Card
from moderati.scenarios.maps import MapPlan, map_plans

OWN_MAP = "briefing/own-map"  # in the state's memory when house rules gave the zones


class DeploymentMap(Card):
    kind = "map"
    turn = 6
    about_our_map = ("The shapes are reconstructed from the printed measures, and house rules can replace them.",)
    rulings = (
        *about_our_map,
        "Each side owns the whole of one table edge. The roll-off winner may take either side of the table.",
        "A unit deploys wholly inside its zone. If it cannot fit, it enters in the first Movement phase when it can.",
    )

    def muster(self, step: Step) -> None:
        zones = (
            "the house rules give the zones." if OWN_MAP in step.state.memory else f"{self.summary} (Reconstructed.)"
        )
        step.tell(f"{self.name}: {zones}", kind="set-up")


def _card(plan: MapPlan) -> type[DeploymentMap]:
    facts = {"id": plan.id, "name": plan.name, "summary": plan.summary}
    return type(plan.name.title().replace(" ", ""), (DeploymentMap,), facts)


MAP_CARDS = tuple(map(_card, map_plans().values()))
