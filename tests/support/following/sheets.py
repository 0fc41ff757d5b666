"""Following a battle with sheets. A unit that attacks has its sheet opened and aimed, even if nothing comes of it."""

from collections import Counter
from itertools import takewhile

from moderati.abilities import on_sheets
from moderati.engine.questions import HIDDEN
from moderati.engine.units import Titan
from moderati.games.table.manual_activations import only_moves
from moderati.games.table.sheets import progress
from moderati.games.table.sheets.answerer import BOOSTS
from moderati.games.table.sheets.attacks import option_for
from moderati.games.table.sheets.draft import AIMED, IN_GROUPS
from moderati.rules import armour, reactor
from moderati.ui.controls import reaches_of
from moderati.ui.table.force import row_of
from moderati.ui.table.weapons import weapon_row
from tests.support.following.figures import misprints
from tests.support.following.follower import Follower, LostTrackError
from tests.support.following.trace import Fired

_OF_AN_ATTACK = (
    "hit",
    "blast",
    "within",
    "merge",
    "shield-bearer",
    "defence",
    "save",
    "location",
    "weapon-hit",
    "armour",
)


class SheetsFollower(Follower):
    owner = ""  # the unit whose sheet is being filled in
    entered = False  # the attack in hand has an entry on the sheet

    @property
    def step(self):
        return next((step for step in progress.open_sheets(self.game) if step.task.unit == self.owner), None)

    @property
    def sheet(self):
        return progress.progress(self.game, self.step)

    def tap(self, **args):
        self.hands.sheet(self.state.units[self.owner].side, self.owner, **args)

    def settle(self):
        """Tick what applies, and answer what is asked."""
        while True:
            sheet = self.step and self.sheet
            ticks = progress.ticks_of(self.game, self.step) if sheet and not sheet.done else []
            pool = self.pools.get(self.owner, [])
            wrong = [t for t in ticks if self.is_ticked(t, ticks, pool) != (t.key in sheet.draft.ticks)]
            if wrong:
                self.show()
                self.tap(tick=wrong[0].key, on=wrong[0].key not in sheet.draft.ticks)
            elif found := self.question():
                self.answer(*found)
            else:
                return

    def show(self):
        self.hands.show_sheet(self.state.units[self.owner].side, self.owner)

    def own_answer(self, ask):
        if ask.topic == "failed-saves":
            saves = [each for each in self.fired.asked if each.ask.topic == "save" and each.ask.unit == ask.unit]
            failed = sum(face < each.ask.spec.lowest for each in saves for face in each.answer)
            return str(min(failed, int(ask.options[-1].id)))
        if ask.topic == AIMED:
            return self.fired.location
        return self.ordered if ask.topic == "unit-order" else super().own_answer(ask)

    def order(self, played):
        if (chosen := played.asked[0].answer if played.asked else "pass") == "pass":
            return
        unit, self.ordered = chosen.split()
        if any(each.ask.topic == "false-order" for each in played.asked):
            self.pools[unit] = played.asked
            self.hands.put_away(self.state.units[unit].side)
            self.hands.press(self.state.units[unit].side, "start", step="order", unit=unit)
            self.answer_questions()
            return
        for each in played.asked:
            each.used |= each.ask.topic == "command"
        for event in played.events:
            if event.facts.get("order") == self.ordered:
                self.owner = event.units[0]
                self.pools[self.owner] = played.asked
                self.tap(order=self.ordered)
                self._deeds([deed for _, deed in played.deeds if deed.unit == self.owner])

    def activation(self, played):
        strikes = any(each.ask.topic == "strike" and each.answer != "apart" for each in played.asked)
        phase, units = played.before.phase, played.before.units
        acted = [u for u in units if phase in played.after.units[u].this_round and phase not in units[u].this_round]
        named = [each.active for each in played.asked] + [active for active, _ in played.moves]
        acted.sort(key=lambda unit: named.index(unit) if unit in named else len(named))
        together = [unit for unit in acted if strikes and not only_moves(phase, units[unit])]
        for group in [together] * bool(together) + [[unit] for unit in acted if unit not in together]:
            asked = [each for each in played.asked if each.active in (*group, "")]
            deeds = [deed for active, deed in played.deeds if active in group and not _is_entered(deed)]
            changed = any(active in group for active, _ in played.moves)
            carries = any(each.ask.topic == "carrier" for each in asked)
            if deeds or changed or carries or self._toggled(asked):
                self.owner = next((deed.unit for deed in deeds if deed.unit in group), group[0])
                self.pools[self.owner] = asked
                self._activate(asked, deeds, len(group) > 1)
            else:
                self.pool += asked
            self.stratagems(asked)

    def _toggled(self, asked):
        """The optional rules that were taken up here, and are not yet switched on."""
        hooks = self.game.battle.view(None).hooks
        re_rolls = {effect.id for effect in (*hooks["may_reroll"], *hooks["after_roll"])}
        offers = [
            each
            for before, each in zip([None, *asked], asked, strict=False)
            if each.ask.kind == "choose" and on_sheets.is_toggle(hooks, each.ask.topic)
            if not (each.ask.topic in re_rolls and before and before.in_outcome)  # an outcome has its re-rolls in it
        ]
        return [each for each in offers if each.answer != each.ask.decline and not each.toggled]

    def _switch_on(self, asked):
        for each in self._toggled(asked):
            each.toggled = True
            if self.step and each.ask.topic not in self.sheet.draft.ticks:
                self.show()
                self.tap(tick=each.ask.topic, on=True)
                self.settle()

    def _beside_it(self, **args):
        """Whether the unit's row has a key for this."""
        state = self.game.battle.view(None).state
        row = row_of(self.game, state.units[self.owner], state, self.game.battle.view(None).hooks, "sheets")
        return any(dict(key.args) == {"unit": self.owner, "phase": state.phase} | args for key in row.keys)

    def _activate(self, asked, deeds, strike):
        own = [each for each in asked if each.active == self.owner and each.ask.unit == self.owner]
        boost = next((each for each in own if each.ask.topic == "boost"), None)
        journey = next((each for each in own if each.ask.topic == "journey"), None)
        travel = journey.answer if journey and self.state.phase in ("movement", "combat") else None
        moves = only_moves(self.state.phase, self.state.units[self.owner]) or (journey and journey.ask.charging)
        eventful = moves and travel and (travel.hazards or travel.fallen or travel.crossed or journey.ask.charging)
        if self._beside_it():
            self.tap()  # its reactor overloads, or cools
            self.settle()
        pushes = self._pushes(own, boost)
        early = list(takewhile(lambda each: each.ask.topic not in ("weapon", "repair"), asked))
        inline = not (eventful or self._toggled(early)) and all(
            self._beside_it(push="", face=face) for _, face in pushes if face != reactor.BLANK
        )
        inline = (
            inline
            and any(face != reactor.BLANK for _, face in pushes)
            and not self.game.battle.view(None).hooks["boost_fails"]
        )
        if not inline and not (self.state.phase == "damage-control" and (deeds or self.step)):
            self.show()
            self.settle()
        if self._toggled(early):
            self.show()
            self._switch_on(early)
        for which, face in pushes:
            if not (inline and face == reactor.BLANK):
                self.tap(push="" if inline else which, face=face)
                self.settle()
        if eventful and self.step and self.sheet.journey:
            journey.used = True
            self._travel(travel)
        if self.step and self.sheet.attacks.may_strike and self.sheet.draft.strike != bool(strike and deeds):
            self.tap(strike=not self.sheet.draft.strike)
        self._deeds(deeds)
        self._switch_on(asked)
        at = self.step and self.sheet.waiting_at
        if at and at.topic == "weapon" and not any(isinstance(deed, Fired) for deed in deeds):
            self.tap(by=at.unit, next="", hold=True)

    def _pushes(self, own, boost):
        wanted = [] if not boost else BOOSTS if boost.answer == "both" else [boost.answer] * (boost.answer in BOOSTS)
        rolls = [each for each in own if each.ask.topic == "reactor" and not each.used]
        kept = [each.answer for each in own if each.ask.topic == "reactor-face"]
        for each in rolls[: len(wanted)]:
            each.used = True
        faces = [
            kept.pop(0) if each.ask.count > 1 else reactor.REACTOR_DIE[each.answer[0] - 1]
            for each in rolls[: len(wanted)]
        ]
        return list(zip(wanted, faces, strict=False))

    def _travel(self, travel):
        if self.sheet.journey.charging and travel.straight >= 3:
            self.tap(travel={"straight": min(travel.straight // 3 * 3, 12)})
        done = {}
        for hazard, inches in travel.hazards.items():
            self.tap(travel={"hazards": (done := done | {hazard: inches})})
        for field in ("fallen", "crossed", "stood_on"):
            things = list(getattr(travel, field))
            for count in range(len(things)):
                self.tap(travel={field: things[: count + 1]} | ({"stood_on": []} if field == "crossed" else {}))
        self.settle()

    def _deeds(self, deeds):
        self.to_come = list(deeds)
        while self.to_come:
            self.settle()
            deed = self.to_come.pop(0)
            (self._fire if isinstance(deed, Fired) else self._repair)(deed)
        self.settle()

    def _repair(self, deed):
        if self.step:
            self._go_to(deed.unit, ("repair",))
        if (self.step and self.sheet.draft.shown) or not self._beside_it(repair=deed.repair):
            self.show()
        self.tap(repair=deed.repair, **({"by": deed.unit} if deed.unit != self.owner else {}))

    def _go_to(self, unit, topics):
        while (at := self.sheet.waiting_at) and (at.unit != unit or at.topic not in topics):
            sheet = self.sheet
            mate = sheet.attacks.strikes and at.unit == sheet.step.active and at.topic != "repair"
            self.show()
            self.tap(by=at.unit, next=unit if mate else "")
            self.settle()
        if not at:
            raise LostTrackError(f"in {self.hands.moment}, the sheet of {self.owner} has no more for {unit}")

    def _aim_at(self, unit, target):
        sighting, at = self.sheet.attacks.sighting, self.sheet.waiting_at
        if not sighting or (at and at.topic == "target") or (sighting.unit, sighting.target) != (unit, target):
            self.tap(by=unit, target=target)
            self.settle()

    def _fire(self, fired):
        self._switch_on([each for each in fired.earlier if any(each is own for own in self.pools[self.owner])])
        if self.sheet.waiting_at or self.state.units[fired.unit].order != "split-fire":
            self._go_to(fired.unit, ("target", "weapon"))
        self._aim_at(fired.unit, fired.target)
        self.fired = fired
        for each in fired.earlier:
            each.used |= each.ask.topic in _OF_AN_ATTACK
        telling = [volley for volley in fired.volleys if any(map(_changes, volley.outcomes.values()))]
        volleys = telling or fired.volleys[:1]
        modes = fired.modes | ({IN_GROUPS} if len(volleys) > 1 else set())
        for number, volley in enumerate(volleys):
            if number and self.sheet.waiting_at.topic == "repair":  # the last group woke its target's spirit
                while self.to_come and not isinstance(self.to_come[0], Fired):
                    self._repair(self.to_come.pop(0))
                self._go_to(fired.unit, ("weapon",))
            self._sight(fired, volley)
            if not self.sheet.draft.entries:
                self.settle()  # a card's box may come up only now that a weapon bears
            self.entered = False
            self._modes(fired, modes)
            if fired.by_dice:
                for each in fired.asked:
                    each.used = False
                self._tap_weapon(fired, dice=True)
                return
            self._outcomes(fired, volley)
            self.settle()

    def _sight(self, fired, volley):
        """Range and cover are set before any die is rolled, and the arc before an Armour roll."""
        sheet, shot = self.sheet, volley.shot
        now, reaches = sheet.draft.shot_at(fired.unit, fired.target), reaches_of(sheet.attacks.sighting, self.state)
        band = next(each for each in reaches if shot.distance <= each.far)
        changes = [{"distance": band.inches}] * (not band.near < now.distance <= band.far)
        changes_cover = now.sight.obscured != shot.sight.obscured
        changes += [{"sight": {"obscured": shot.sight.obscured}}] * changes_cover
        kept, mounts = now.paired if not changes_cover else None, shot.paired and tuple(sorted(shot.paired))
        changes += [{"paired": mounts and list(mounts)}] * (fired.paired and kept != mounts)
        for part, other in (("legs", "upper"), ("upper", "legs")) if shot.sight.obscured < HIDDEN else ():
            seen = getattr(shot.sight, part)
            rolls_location = fired.by_dice or fired.repeats
            if getattr(now.sight, part) != seen and (seen or rolls_location):
                changes.append({"sight": {part: seen, other: True}})
        aimed = volley.outcomes.get(fired.target)
        on_a_titan = aimed and aimed.grades and isinstance(self.state.units[fired.target], Titan)
        changes += [{"arc": shot.arc}] * bool(on_a_titan and now.arc != shot.arc)
        tags, offered = now.tags, {aura.tag for aura in sheet.attacks.sighting.auras}
        for tag in sorted(offered.intersection(tags) ^ set(shot.tags)):
            tags = [each for each in tags if each != tag] + [tag] * (tag in shot.tags)
            changes.append({"tags": tags})
        for change in changes:
            self.tap(by=fired.unit, shot=change)

    def _row(self, fired):
        sheet = self.sheet
        if not (sheet.waiting_at and option_for(sheet.waiting_at, fired.gun, ())):
            raise LostTrackError(f"in {self.hands.moment}, {fired.unit} cannot fire {fired.gun} at {fired.target}")
        return weapon_row(sheet.waiting_at, fired.gun, sheet.draft, sheet.step)

    def _tap_weapon(self, fired, **args):
        again = not self.entered and self.sheet.draft.has_just_fired(fired.unit, fired.gun)
        self.tap(by=fired.unit, gun=fired.gun, **args, **({"again": True} if again else {}))
        self.entered |= not args.keys() & {"mode", "victim"}

    def _modes(self, fired, modes):
        for toggle in self._row(fired).toggles:
            if toggle.on != (toggle.mode in modes):
                self._tap_weapon(fired, mode=toggle.mode, on=not toggle.on)

    def _outcomes(self, fired, volley):
        row, taps = self._row(fired), []
        if len(fired.volleys) == 1 and (wrong := list(misprints(row, fired))):
            raise LostTrackError(f"in {self.hands.moment}, {fired.unit}'s {row.name} shows {', '.join(wrong)}")
        taps += [{"face": fired.face}] * bool(fired.face and row.pushes)
        taps += [{"another_one": True}] * volley.ones * row.counts_ones
        victim, lost = fired.target, Counter()
        # The target comes first, which saves a tap, unless two victims share one Titan's shields.
        in_turn = any(outcome.bearer in volley.outcomes for outcome in volley.outcomes.values())
        for struck, outcome in sorted(volley.outcomes.items(), key=lambda item: in_turn or item[0] != fired.target):
            grades = sorted(filter(None, outcome.grades))
            glances = outcome.grades and not grades and row.acts_on_any_hit
            if not (_changes(outcome) or glances):
                continue
            taps += [{"victim": struck}] * (struck != victim)
            victim = struck
            named = self.sheet.draft.bearers.get(struck, "")
            mate = outcome.bearer or named
            if outcome.bearer != named and struck == fired.target and self.state.units[mate].shield_save:
                self.tap(by=fired.unit, bearer=mate, on=bool(outcome.bearer))
            shielded = self.state.units[outcome.bearer or struck]
            left = len(shielded.chassis.void_shields) - 1 - shielded.shields_lost if outcome.shields else 0
            left, lost[shielded.id] = left - lost[shielded.id], lost[shielded.id] + outcome.shields
            taps += [{"defence": outcome.defence}] * bool(outcome.defence)
            taps += [{"shields": min(outcome.shields, left)}] * bool(outcome.shields)
            taps += [{"location": "head" * isinstance(shielded, Titan), "grade": 0}] * bool(glances)
            for grade in grades:
                heavy = outcome.location.startswith("weapon:") and grade > armour.DIRECT
                on_a_gun = outcome.location.startswith("weapon:")
                taps.append({"location": outcome.location, "grade": armour.DIRECT if on_a_gun else grade})
                # The first hit on a working weapon disables it, however heavy.
                counts = heavy and (len(taps) > 1 or armour.weapon_index(outcome.location) in shielded.disabled)
                taps += [{"location": outcome.location, "grade": armour.DEVASTATING, "instead": True}] * bool(counts)
        for args in taps or [{"ones": 0}] * row.needs_entering:
            self._tap_weapon(fired, **args)


def _is_entered(deed):
    """As the attack that a Stratagem gave."""
    return isinstance(deed, Fired) and deed.earlier[-1].used


def _changes(outcome):
    return outcome.shields or outcome.defence or any(outcome.grades)
