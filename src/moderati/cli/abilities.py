"""`moderati abilities`: the rules that a force can bring, and how far each is enforced."""

from itertools import groupby
from typing import Annotated

import typer

from moderati.abilities.army_rules import ARMY_RULES, army_rule
from moderati.abilities.base import ArmyRule
from moderati.abilities.descriptions import GROUPS, KINDS, as_dict, cost_of, gap_in, owner_name, rules_of_group
from moderati.cli.options import AsJson, option
from moderati.cli.output import print_json
from moderati.cli.prose import Prose
from moderati.errors import UnknownIdError
from moderati.inputs.ids import plain_id

_ID = "A rule, to show in full; or a Legio or House, to list its rules."


def abilities(
    wanted: Annotated[str | None, typer.Argument(metavar="[ID]", help=_ID)] = None,
    kind: Annotated[str | None, option("--kind", takes="KIND", text=f"List only one of: {', '.join(KINDS)}.")] = None,
    unenforced: Annotated[bool, option("--unenforced", text="List only those that are not enforced in full.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the army rules, or show one.

    These are the traits, wargear, Stratagems and other rules that a force can bring.

    Examples:
      moderati abilities legio-fureans
      moderati abilities hunting-auspex
      moderati abilities --kind wargear --unenforced
    """
    if kind is not None and plain_id(kind) not in KINDS:
        raise UnknownIdError("kind", kind, KINDS)
    rules = [
        rule
        for rule in (ARMY_RULES.values() if wanted is None else _named(wanted))
        if (kind is None or rule.category == plain_id(kind)) and (rule.unenforced or not unenforced)
    ]
    if as_json:
        print_json([as_dict(rule) for rule in rules])
    elif len(rules) == 1:
        _show(Prose(), rules[0])
    else:
        _list(Prose(), rules)


def _named(wanted: str) -> tuple[type[ArmyRule], ...]:
    name = plain_id(wanted)
    if name in ARMY_RULES:
        return (army_rule(name),)
    for group in (name, f"legio-{name}", f"house-{name}"):
        if group in GROUPS:
            return tuple(rules_of_group(group))
    raise UnknownIdError("army rule, Legio or House", wanted, [*ARMY_RULES, *GROUPS])


def _list(out: Prose, rules: list[type[ArmyRule]]) -> None:
    def heading(rule: type[ArmyRule]) -> str:
        return GROUPS[rule.owner].name if rule.owner in GROUPS else KINDS[rule.category]

    enforced = sum(not rule.unenforced for rule in rules)
    out.say(f"{enforced} of these {len(rules)} are enforced in full. For one, with its rulings: ", _HOW)
    kinds = list(KINDS)
    rules.sort(key=lambda rule: (rule.owner if rule.owner in GROUPS else "", kinds.index(rule.category)))
    for title, members in groupby(rules, heading):
        out.heading(title)
        for rule in members:
            gap = (f" {gap_in(rule)}".rstrip(), "yellow")
            out.say((rule.name, "bold"), (f" ({_facts(rule)}) ", "dim"), rule.summary, gap, hang=2)


_HOW = ("moderati abilities ID", "bold")


def _show(out: Prose, rule: type[ArmyRule]) -> None:
    out.say((rule.name, "bold"), (f" ({_facts(rule, owner_name(rule))})", "dim"))
    out.say(rule.summary)
    out.say((gap_in(rule), "yellow") if rule.unenforced else "It is enforced in full.")
    if rule.rulings:
        out.heading("Our reading")
        for line in rule.rulings:
            out.say(line, label="- ")


def _facts(rule: type[ArmyRule], owner: str = "") -> str:
    return ", ".join(filter(None, (rule.id, KINDS[rule.category], owner, cost_of(rule))))
