"""How fast lists load, and how fast and cheaply a file past a limit is refused.

Run `python benchmarks/rosters.py`. Each case runs in a fresh process, so its time includes loading the armoury, and
its memory is that process's peak. The peer is the standard library parsing the same file and doing nothing with it.
"""

import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

MB = 2**20
_HEAD = '<roster name="Bench" gameSystemName="Adeptus Titanicus 2018"><forces><force name="Battlegroup"><selections>'
_TAIL = "</selections></force></forces></roster>"
_WEAPONS = {"Gatling Blaster": 15, "Laser Blaster": 25, "Apocalypse Missile Launcher": 10}


def ros(units: int, profiles: int = 7) -> str:
    """Reavers, padded with profiles as BattleScribe pads them."""
    profile = '<profile name="Profile"><characteristics><characteristic name="Dice">6</characteristic>'
    padding = f"<profiles>{(profile + '</characteristics></profile>') * profiles}</profiles>"

    def selection(name: str, points: int, inside: str = "") -> str:
        costs = f'<costs><cost name=" Points" value="{points}.0"/></costs>'
        return f'<selection name="{name}" number="1">{padding}<selections>{inside}</selections>{costs}</selection>'

    return _HEAD + selection("Reaver Titan", 250, "".join(map(selection, _WEAPONS, _WEAPONS.values()))) * units + _TAIL


def new_recruit(units: int, profiles: int = 10) -> str:
    def selection(name: str, points: int) -> dict[str, object]:
        padding = [{"name": "Profile", "characteristics": [{"name": "Dice", "$text": "6" * 20}]}] * profiles
        return {"name": name, "number": 1, "costs": [{"name": " Points", "value": points}], "profiles": padding}

    reaver = selection("Reaver Titan", 250) | {"selections": list(map(selection, _WEAPONS, _WEAPONS.values()))}
    force = {"name": "Battlegroup", "selections": [reaver] * units}
    return json.dumps({"roster": {"gameSystemName": "Adeptus Titanicus 2018", "forces": [force]}})


def typed(units: int) -> str:
    return "".join(f'Reaver "Number {n}" - 300 pts - {", ".join(_WEAPONS)}\n' for n in range(units))


def zipped(text: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("list.ros", text)
    return packed.getvalue()


CASES: dict[str, Callable[[], str | bytes]] = {
    "XML, 50 units": lambda: ros(50),
    "XML, 500 units": lambda: ros(500),
    "JSON, 50 units": lambda: new_recruit(50),
    "JSON, 500 units": lambda: new_recruit(500),
    "text, 50 units": lambda: typed(50),
    "text, 500 units": lambda: typed(500),
    "over 20 MB": lambda: " " * (21 * MB),
    "over 20 MB unpacked": lambda: zipped(" " * (300 * MB)),
    "XML entities": lambda: '<!DOCTYPE roster [<!ENTITY a "aaaa">]>' + ros(1),
    "XML, deep": lambda: _HEAD + "<selection>" * MB,
    "XML, deep at its end": lambda: _HEAD + "<a/>" * (4 * MB) + "<a>" * 200,
    "JSON, deep": lambda: "[" * (19 * MB),
    "TOML, deep": lambda: "units = " + "[" * (19 * MB),
    "XML, 501 large units": lambda: ros(501, profiles=38),
    "JSON, 501 large units": lambda: new_recruit(501, profiles=38),
    "XML, 30,000 units": lambda: ros(30_000, profiles=0),
    "JSON, 25,000 units": lambda: new_recruit(25_000, profiles=0),
    "TOML, 500,000 units": lambda: '[[units]]\nchassis = "reaver"\n' * 500_000,
    "text, 200,000 units": lambda: typed(200_000),
}


def measure(path: Path) -> None:
    from moderati.errors import ModeratiError
    from moderati.rosters import load_roster

    started = time.process_time()
    try:
        outcome = f"{load_roster(path).points:,} points"
    except ModeratiError as error:
        outcome = str(error).removeprefix(str(path))[:70].lstrip(": ")
    seconds, peak = time.process_time() - started, _peak()
    started = time.process_time()
    peer = {b"<": ElementTree.fromstring, b"{": json.loads}.get((data := path.read_bytes())[:1])
    if peer and outcome.endswith("points"):
        peer(data)
        outcome += f"; parsing alone {time.process_time() - started:.3f} s"
    print(f"{len(data) / MB:6.2f} MB {seconds:6.3f} s {peak:>7}  {outcome}")


def _peak() -> str:
    status = Path("/proc/self/status")  # the one measure that is not inherited from the parent process
    lines = status.read_text(encoding="utf-8").splitlines() if status.exists() else []
    return next((f"{int(line.split()[1]) // 1024} MB" for line in lines if line.startswith("VmHWM")), "-")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "list"
        for name, make in CASES.items():
            content = make()
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            print(f"{name:24}", end="", flush=True)
            subprocess.run([sys.executable, __file__, str(path)], check=True)


if __name__ == "__main__":
    measure(Path(sys.argv[1])) if sys.argv[1:] else main()
