"""Writes docs/players/findings.md from the commands that the page shows.

    python scripts/findings.py FOLDER [--size N] [--trials N] [--workers N] [--only missions|open-war]

The battles are kept in FOLDER, so a second run plays only those that a larger size adds. Empty the folder when the
rules or the bots have changed.
"""

import argparse
import json
import subprocess
import sys
import textwrap
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.bot_battles import SIEGE, Battles, has_roles
from benchmarks.challengers import ROLES, make
from benchmarks.scripted_bots import SCRIPTS, Pacifist
from moderati.cli.main import run
from moderati.engine.table import Side, opponent
from moderati.lab.balance import signed
from moderati.lab.estimates import Estimate, Record
from moderati.lab.tally import CAVEAT
from moderati.scenarios import reference
from moderati.scenarios.briefing import MISSIONS
from moderati.scenarios.start import USUAL_RATING

Found = dict[str, Any]

PAGE = Path(__file__).parents[1] / "docs" / "players" / "findings.md"
WITH_ROLES = [mission for mission in MISSIONS if has_roles(mission)]
SECOND_PART = "## Open Engine War"
CARDS_SHOWN = 6
FIRST_SEED = 2000  # of the battles that test a lopsided mission
NEARLY_EVEN = 1 / 3

# What in a mission's rules would explain a lean to one side.
CAUSES: dict[tuple[str, Side], str] = {
    ("stronghold", "green"): "Only Scale inside the town counts, and the attacker has 1,000 points more to bring.",
    ("precipice", "blue"): "The defender starts on the only ground that scores, and can stand there on First Fire.",
    ("research-station", "blue"): "The defender places two of the three facilities, and can put both by its own zone.",
    ("forge-fane", "green"): "The attacker starts 500 points up, and its losses come back.",
    ("convoy-assault", "green"): 'The convoy needs 41.64" of the 42" that seven rounds give, so one stall loses.',
}


def commands(size: int) -> dict[str, str]:
    return {
        "mission": f"balance --mission MISSION --games {size} --seed 1",
        "cards": f"balance --blue axiom --green venator --games {5 * size} --seed 1",
        "mirror": f"simulate --blue axiom --green axiom --no-swap --games {3 * size} --seed 2",
    }


def measure(command: str, name: str, workers: int | None) -> Found:
    printed = StringIO()
    with redirect_stdout(printed):
        status = run(
            [*command.split(), "--out", f"{name}.csv", "--json", *(["--workers", str(workers)] if workers else [])]
        )
    if status:
        raise SystemExit(status)
    found: Found = json.loads(printed.getvalue())
    return found


def percent(estimate: dict[str, float]) -> str:
    return Estimate(**estimate).in_percent()


def paragraph(text: str) -> str:
    return textwrap.fill(text, 120, break_on_hyphens=False)


def table(head: list[str], rows: list[list[object]]) -> str:
    rule = ["---", *["--:"] * (len(head) - 1)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (head, rule, *rows))


def console(command: str) -> str:
    return f"```console\nmoderati {command}\n```"


def is_even_somewhere(gap: Found) -> bool:
    return (gap["fair"] or {}).get("gap") is not None


def fair_gap(gap: Found) -> str:
    fair, (least, most) = gap["fair"] or {}, gap["tried"]
    if not is_even_somewhere(gap):
        return {"blue": f"over {signed(most)}", "green": f"under {signed(least)}"}.get(
            fair.get("favoured"), "not found"
        )
    low, high = ("?" if fair[end] is None else signed(fair[end]) for end in ("low", "high"))
    return f"{signed(fair['gap'])} ({low} to {high})"


def missions_part(command: str, found: dict[str, Found]) -> list[str]:
    rows: list[list[object]] = [
        [
            reference.entry(mission).name,
            "{blue}–{green}–{draw}".format(**each["wins"]),
            percent(each["blue_share"]),
            signed(each["gap"]["printed"]),
            fair_gap(each["gap"]),
        ]
        for mission, each in found.items()
    ]
    first = next(iter(found.values()))
    widest = max(each["blue_share"]["high"] - each["blue_share"]["low"] for each in found.values())
    return [
        console(command),
        paragraph(
            f"Each mission had {first['games']} battles between Legios built afresh for their roles, the smaller of "
            f"{USUAL_RATING:,} points. Of those, {sum(first['wins'].values())} were at the printed gap, and give the "
            f"wins and the share, whose interval is up to {100 * widest:.0f} percentage points wide. "
            "The fair gap comes from all the battles. Blue "
            "defends. A gap is Green's points less Blue's, and `?` is a limit beyond the gaps that were tried. "
            "Where the curve does not cross 50% among them, the fair gap is given as over or under them if one side is "
            "clearly ahead at the printed gap, and otherwise as not found. Beast Nest, Frozen Wasteland and Tunnel War "
            "have no roles, so they are even, and are left out."
        ),
        table(["Mission", "Blue–Green–drawn", "Blue's share", "Printed gap", "Fair gap"], rows),
    ]


def record_of(battles: Battles, mission: str, side: Side, bot: str, count: int) -> Record:
    record = Record()
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        battles.add(record, mission, seed, side, bot, "standard")
    return record


def evidence(battles: Battles, mission: str, favoured: Side, count: int) -> str:
    """Whether other ways of playing the weaker side mend a lopsided mission."""
    weaker = opponent(favoured)
    records = {bot: record_of(battles, mission, weaker, bot, count) for bot in ("standard", "veteran", *SCRIPTS)}
    script = max(SCRIPTS, key=lambda name: records[name].score)
    text = (
        f"**{reference.entry(mission).name}.** {CAUSES.get((mission, favoured), '')} As {ROLES[weaker]}, the standard "
        f"bot took {records['standard'].share.in_percent()}, the veteran {records['veteran'].share.in_percent()}, and "
        f"the best script, `{script}`, {records[script].share.in_percent()}. "
    )
    if mission == "hell-forge":
        siege = record_of(battles, SIEGE, "green", "standard", count)
        text += (
            "Here the list matters most. With three Warlords that carry two Belicosas each, and a Warhound, the "
            f"standard bot's attack won {siege.won} of {siege.played}. So the mission is not shown to be the cause."
        )
    elif max(record.share.value for record in records.values()) < NEARLY_EVEN:
        text += "None took even a third, which points to the mission rather than the play."
    else:
        text += "That is too near to even to show that the mission is the cause."
    if mission == "convoy-assault":
        idle = record_of(battles, mission, favoured, "pacifist", count)
        text += f" An attacker that blocks the road and never fires won {idle.won} of {idle.played}."
    return paragraph(" ".join(text.split()))


def causes_part(found: dict[str, Found], count: int) -> list[str]:
    battles = Battles(
        lambda name, seed: Pacifist(seed) if name == "pacifist" else make(name, seed), Path("roles.jsonl")
    )
    shares = {mission: Estimate(**each["blue_share"]) for mission, each in found.items()}
    lopsided = {mission: share for mission, share in shares.items() if not share.low <= 0.5 <= share.high}
    return [
        "### Is the mission the cause?",
        paragraph(
            "A mission can look lopsided because one side has the wrong list, or is badly played. So each list above "
            "was built for its role. And where the interval leaves out 50%, the weaker side was handed to the veteran "
            f"and to {len(SCRIPTS)} [scripted challengers](bots.md#challengers), for {count} battles each against the "
            "standard bot at the printed gap. The best of several small samples is likely to be overstated."
        ),
        *(evidence(battles, name, "blue" if share.value > 0.5 else "green", count) for name, share in lopsided.items()),
    ]


def cards_part(command: str, found: Found) -> list[str]:
    cards = sorted(found["cards"], key=lambda card: -max(card["effect"]["low"], -card["effect"]["high"]))
    clear = sum(card["effect"]["low"] > 0 or card["effect"]["high"] < 0 for card in cards)
    effects: list[list[object]] = [
        [
            reference.entry(card["id"]).name,
            card["games"],
            percent(card["blue_share"]),
            "{} ({} to {})".format(*(signed(100 * each) for each in Estimate(**card["effect"]))),
        ]
        for card in cards[:CARDS_SHOWN]
    ]
    secondaries: list[list[object]] = [
        [
            reference.entry(s["id"]).name,
            s["kept"],
            percent(s["scored"]),
            f"{s['mean_vp']:.1f}",
            percent(s["holder_share"]),
        ]
        for s in found["secondaries"]
    ]
    return [
        "### The most lopsided cards",
        console(command),
        paragraph(
            f"Over {found['games']:,} drawn missions with colours swapped, Axiom's share against Venator was "
            f"{percent(found['blue_share'])}. These face-up cards moved it most clearly. Of {len(cards)} cards, "
            f"{clear} had an interval that leaves out no effect, and chance would give about {len(cards) / 20:.0f}. "
            "Picking the extremes also overstates them, so take these as leads to follow with `simulate`."
        ),
        table(["Card", "Battles", "Axiom's share", "Effect, in percentage points"], effects),
        paragraph("The same battles give the Secondaries. A card is measured only where a bot chose to keep it."),
        table(["Secondary", "Kept", "Scores any VP", "Mean VP", "Holder's share"], secondaries),
    ]


def mirror_part(command: str, found: Found) -> list[str]:
    blue, green, drawn = (found["wins"][key] for key in ("blue", "green", "draw"))
    share = Record(blue, green, drawn).share
    edge = "no edge for either colour" if share.low <= 0.5 <= share.high else "an edge"
    return [
        "### Colour",
        console(command),
        paragraph(
            f"With one force on both sides of {found['games']:,} drawn missions and no swapping, Blue won {blue} and "
            f"Green {green}, and {drawn} were drawn. Blue's share is {share.in_percent()}. That shows {edge}, "
            f"and could miss one smaller than about {50 * (share.high - share.low):.0f} percentage points."
        ),
    ]


def origin(options: str, runs: list[Found], commit: str) -> str:
    games, errors = (sum(each[key] for each in runs) for key in ("games", "errors"))
    return paragraph(
        f"`python scripts/findings.py FOLDER {options}` wrote this part, with the rules and bots of commit `{commit}`. "
        f"Its tables are of {games:,} battles, of which {errors or 'none'} failed."
    )


def on_missions(args: argparse.Namespace) -> list[str]:
    command = commands(args.size)["mission"]
    missions = {each: measure(command.replace("MISSION", each), each, args.workers) for each in WITH_ROLES}
    return [
        "# Findings",
        paragraph(
            f"{CAVEAT} Both sides are the `standard` bot, so a mission that it plays better from one side will look "
            "lopsided. Brackets hold 95% intervals, and in a share a draw counts half. Four times the battles would "
            "halve the intervals. See [the methods](lab.md)."
        ),
        "## The missions",
        origin(f"--size {args.size} --trials {args.trials} --only missions", [*missions.values()], args.commit),
        *missions_part(command, missions),
        *causes_part(missions, args.trials),
    ]


def on_open_war(args: argparse.Namespace) -> list[str]:
    lines = commands(args.size)
    cards, mirror = (measure(lines[name], name, args.workers) for name in ("cards", "mirror"))
    return [
        SECOND_PART,
        origin(f"--size {args.size} --only open-war", [cards, mirror], args.commit),
        *cards_part(lines["cards"], cards),
        *mirror_part(lines["mirror"], mirror),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=80, help="battles for each mission; about 15 times it in all")
    parser.add_argument("--trials", type=int, default=16, help="battles for each way of playing a weaker side")
    parser.add_argument("--workers", type=int, help="left out, one a core")
    parser.add_argument("--page", type=Path, default=PAGE, help="where to write")
    parser.add_argument("--commit", help="the one that played the battles in FOLDER, if it is not the latest")
    parser.add_argument("--only", choices=("missions", "open-war"), help="keep the page's other part as it is")
    args = parser.parse_args()
    latest = ["git", "rev-parse", "--short", "HEAD"]
    args.commit = args.commit or subprocess.check_output(latest, cwd=PAGE.parent, text=True).strip()
    first, heading, second = PAGE.read_text(encoding="utf-8").partition(SECOND_PART)
    args.folder.mkdir(parents=True, exist_ok=True)
    with chdir(args.folder):
        parts = [first.strip()] if args.only == "open-war" else on_missions(args)
        parts += [(heading + second).strip()] if args.only == "missions" else on_open_war(args)
    args.page.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
