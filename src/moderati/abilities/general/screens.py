"""The maniple traits by which one unit screens another: Dominus and Firmus."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import ManipleTrait
from moderati.abilities.rows.choices import pick, pick_unit
from moderati.abilities.rows.clauses import COVER, HIT, add, ignore, theirs, when
from moderati.abilities.rows.conditions import banner, titan, within
from moderati.abilities.rows.markers import covered_by
from moderati.abilities.rows.units import maniple_mates, of_one_maniple, within_reach
from moderati.engine.asks import Option
from moderati.engine.questions import Aura
from moderati.engine.situations import Attack, CommandCheck, Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Banner, Fixture, Titan, Unit, unit_of
from moderati.rules import command, targets, templates
from moderati.rules import hits as batches
from moderati.rules.attack_profile import CLOSE
from moderati.rules.guns import guns_of
from moderati.rules.log_text import counted

ESCORT = 6  # inches


def _escorts(state: State, unit: Unit) -> list[Banner]:
    return [each for each in state.fielded(unit.side) if isinstance(each, Banner) and of_one_maniple(unit, each)]


def _screened(case: Case) -> bool | None:
    return None if case.tags is None or case.assumed else case.rule.id in case.tags


class AuspexBafflers(ManipleTrait):
    id, name, owner = "dominus-auspex-bafflers", "Auspex Bafflers", "dominus"
    summary = (
        "The maniple's Banners get no cover. From beyond 2\", its Titans are -1 to hit while such a Banner is wholly "
        "within 6\" and in the attacker's sight."
    )
    clauses = (
        theirs(when(banner, ignore(HIT, *COVER))),
        theirs(when(titan & ~within(CLOSE) & Condition(_screened), add(HIT, -1))),
    )

    def shot_auras(self, state: State, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[Aura]:
        if isinstance(target, Titan) and self.owned_by(target) and (escorts := _escorts(state, target)):
            label = 'screened by a Banner of its maniple that is wholly within 6" and in sight'
            yield Aura(self.id, label, tuple(each.id for each in escorts), ESCORT, screens=True)


class KnightsSacrifice(ManipleTrait):
    id, name, owner = "dominus-noble-sacrifice", "Noble Sacrifice", "dominus"
    summary = (
        'A Titan may pass hits from beyond 2" to a Knight of the maniple that is within 6" and in the attacker\'s '
        "sight. A Blast is then centred on that Knight. Not for Firestorm or Beam."
    )
    rulings = (
        "Only hits that get past the void shields are passed on, before their location is rolled.",
        "A Blast's hits go together: one marker for every two of them, rounded up.",
    )
    sheet = "defence"

    def _knights(self, step: Step, titan: Titan, attack: Attack) -> list[str]:
        """A real table is trusted to name one that is near enough, and in sight."""
        escorts = within_reach(step, titan, ESCORT, _escorts(step.state, titan))
        if not step.state.table.on_screen:
            return [each.standing[-1] for each in escorts]
        found: list[str] = []
        for each in escorts:
            shots = targets.sight(step, attack.attacker, each, [attack.weapon]).values()
            seen = [shot.seen or each.standing for shot in shots if shot.seen != () and shot.sight.upper]
            models = [model for model in each.standing if any(model in part for part in seen)]
            found += step.tape.ids_within(ESCORT, titan.id, models)[-1:]
        return found

    def diverts_hits(self, step: Step, titan: Titan, hits: Hits) -> int:
        attack = hits.attack
        if not (attack and attack.shot.beyond(CLOSE)) or self.id in step.scratch:
            return 0
        if "firestorm" in hits.traits or "beam" in hits.traits:
            return 0
        counts = [hits.count] if "blast" in hits.traits else range(hits.count, 0, -1)
        options = [
            Option(f"{model} {n}", f"{counted(n, 'hit')} to {step.state.name_of(model)}", value=(model, n))
            for model in self._knights(step, titan, attack)
            for n in counts
        ]
        pays = options and (titan.compromised or any(titan.critical.values()))
        if not (
            chosen := pick(step, self, titan, "does a Knight take it?", options, advice=options[0].id if pays else "")
        ):
            return 0
        model, count = chosen.value
        step.scratch[self.id] = True  # a Blast may still touch the Titan, and is not passed on again
        self._pass_on(step, titan, model, replace(hits, count=count, location="", armour=(), targeted=False, seen=None))
        del step.scratch[self.id]
        return int(count)

    def _pass_on(self, step: Step, titan: Titan, model: str, hits: Hits) -> None:
        things, markers = templates.exposed(step), 1
        counts = Counter({unit_of(model): hits.count})
        if diameter := hits.traits.get("blast"):
            pose, prompt = step.tape.pin(model), f"Centre the marker on {step.state.name_of(model)}. Who is under it?"
            counts = templates.blast_hits(covered_by(step, titan.side, prompt, diameter, pose and pose[:2]), things)
            markers = ceil(hits.count / 2)
        for victim in {each.id: each for each in things.values() if each.id in counts}.values():
            attack = hits.attack and replace(hits.attack, target=victim)
            batches.inflict(step, victim, replace(hits, count=markers * counts[victim.id], attack=attack))


class Firmus(ManipleTrait):
    id, name, owner = "firmus", "Defensive Engagement", "firmus"
    summary = (
        "When one of its Titans is targeted, name a nearer one that is at least half in sight. The attacker must take "
        "that target unless it passes a Command check; if it fails, it can attack no other this round."
    )
    rulings = (
        "The attacker must have a weapon that bears on the Titan that is named.",
        "On a table's sheet, make the check yourselves and enter the target that results. Tick this if it failed.",
    )
    affects, sheet, reads = "all", "defence", ("this_round",)

    def _nearer(self, step: Step, attacker: Unit, target: Unit) -> list[Titan]:
        """A real table is trusted to name one that qualifies."""
        mates = maniple_mates(step.state, target)
        if not (mates and step.state.table.on_screen):
            return mates
        gap, found = min(shot.distance for shot in targets.sight(step, attacker, target).values()), []
        for mate in mates:
            shots = targets.sight(step, attacker, mate)
            nearer = min(shot.distance for shot in shots.values()) < gap
            clear = min(shot.sight.obscured for shot in shots.values()) < 2
            if nearer and clear and not targets.refusal(step, attacker, mate, guns_of(attacker), shots):
                found.append(mate)
        return found

    def retargets(self, step: Step, attacker: Unit, target: Unit) -> Unit:
        if not (isinstance(target, Titan) and self.owned_by(target)) or self.id in attacker.this_round:
            return target
        if step.answerer:  # a sheet already names the final target
            if self.offer(step, target, f"did {attacker.name} fail its check?"):
                self._draw_fire(attacker, target)
            return target
        mates = sorted(self._nearer(step, attacker, target), key=_sturdiness, reverse=True)
        pays = bool(mates) and _sturdiness(mates[0]) > _sturdiness(target)
        if not (decoy := pick_unit(step, self, target, f"who draws {attacker.name}'s fire?", mates, pays=pays)):
            return target
        prompt = f"{self.name}: does {attacker.name} take a Command check to keep its target?"
        if not step.players.confirm(attacker, "keep-target", prompt, advised=True):
            return decoy
        if command.check(step, CommandCheck(attacker, self.name)):
            attacker.this_round[self.id] = 1
            return target
        self._draw_fire(attacker, decoy)
        return decoy

    def _draw_fire(self, attacker: Unit, decoy: Unit) -> None:
        attacker.this_round |= dict.fromkeys((self.id, f"{self.id}/failed", f"{self.id}/only/{decoy.id}"), 1)

    def forbids(self, attack: Attack) -> str:
        notes = {} if isinstance(attack.attacker, Fixture) else attack.attacker.this_round
        drawn = f"{self.id}/failed" in notes and f"{self.id}/only/{attack.target.id}" not in notes
        return f"{self.name} has drawn its fire elsewhere" if drawn else ""


def _sturdiness(titan: Titan) -> int:
    shields = len(titan.chassis.void_shields) - titan.shields_lost
    return 2 * shields - sum(titan.structure_lost.values())
