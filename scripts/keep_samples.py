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

sys.path.insert(0, str(Path(__file__).parents[1]))

from moderati.cli.main import run
from moderati.games.storage.database import FILE_NAME
from tests.support.serving import ApiGame, in_process

GAMES = (
    {"mode": "screen", "seed": 2, "forces": {"green": "household"}, "bots": {"green": "random"}},
    {"mode": "table", "seed": 3, "mission": "beast-nest", "house_rules": "[switches]\nspeed-halves-once = true"},
)
KEPT = ("round", "phase", "units", "table", "secrets", "vp")


def keep(source: Path, folder: Path) -> None:
    (folder / f"{source.name}.gz").write_bytes(gzip.compress(source.read_bytes(), mtime=0))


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
        expected = Path(scratch, "expected.json")
        expected.write_text(json.dumps({"battle": json.loads(printed.getvalue()), "games": games}), encoding="utf-8")
        for path in (save, Path(scratch, FILE_NAME), expected):
            keep(path, folder)


if __name__ == "__main__":
    main(sys.argv[1])
