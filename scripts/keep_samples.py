"""Write a save and a database of the current formats into tests/promises, for every later version to open.

    python scripts/keep_samples.py format-2

Run it once for each new format, from the project's root. Never change a folder that a release has had.
"""

import gzip
import json
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.testclient import TestClient

sys.path.insert(0, str(Path(__file__).parents[1]))

from moderati.cli.main import run
from moderati.games.storage.database import FILE_NAME
from moderati.tournaments.exports import tournament_view
from tests.support.serving import ApiGame, in_process
from tests.support.tournaments import Hall

GAMES = (
    {"mode": "screen", "seed": 2, "forces": {"green": "household"}, "bots": {"green": "random"}},
    {"mode": "table", "seed": 3, "mission": "beast-nest", "house_rules": "[switches]\nspeed-halves-once = true"},
)
KEPT = ("round", "phase", "units", "table", "secrets", "vp")


def keep(source: Path, folder: Path) -> None:
    (folder / f"{source.name}.gz").write_bytes(gzip.compress(source.read_bytes(), mtime=0))


def tournament_in(client: TestClient) -> dict[str, Any]:
    """One that is in its second round, with a list, a phone, a correction and a running clock."""
    hall = Hall(client, ["Ann, Forge", "Bo", "Cy", "Di", "Ed"], scoring="vp", bans="mist")
    hall.hand_in(hall.phone("Ann"), "Ann", force="axiom")
    hall.act("pair", round=1)
    for table in hall.now.rounds[0].tables:
        for vp in ("10", "25"):
            hall.act("result", round=1, players=table.players, first="20", second=vp)
    hall.act("pair", round=2)
    hall.act("clock", round=2, do="start")
    return {"token": hall.now.organiser_key, "view": tournament_view(hall.now)}


def main(name: str) -> None:
    folder = Path("tests/promises", name)
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        save = Path(scratch, "battle.json")
        with redirect_stdout(StringIO()) as printed:
            run(["battle", "--seed", "1", "--green", "household", "--rounds", "3", "--json", "--save", str(save)])
        games = []
        with in_process(Path(scratch)) as client:
            for wish in GAMES:
                game = ApiGame.create(client, **wish)
                game.play(until=lambda view: view["round"] == 2 and view["ask"])
                view, log = game.view("blue"), game.get("blue", "/log").json()
                games.append(
                    {"id": game.id, "seats": game.tokens, "view": {key: view[key] for key in KEPT}, "log": log}
                )
            shown = {"battle": json.loads(printed.getvalue()), "games": games, "tournaments": [tournament_in(client)]}
        expected = Path(scratch, "expected.json")
        expected.write_text(json.dumps(shown), encoding="utf-8")
        for path in (save, Path(scratch, FILE_NAME), expected):
            keep(path, folder)


if __name__ == "__main__":
    main(sys.argv[1])
