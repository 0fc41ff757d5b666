"""The server's peak memory while it refuses large saves, and while one browser looks through many finished games.

Each case has a new server. The peer is a process that only parses the same JSON and keeps it. Linux only.

    python benchmarks/memory.py [--games 128]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx2 as httpx
from server import started, usage

MAIN = ("-c", "from moderati.cli.main import main; main()")
PEER = """
import json, sys
text = sys.stdin.read()
kept = [json.loads(text) for _ in range(int(sys.argv[1]))]
# getrusage would count the parent's peak too.
print(next(int(line.split()[1]) // 1024 for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


@contextmanager
def case(name, text, copies=1):
    with started(*MAIN, "serve", "--no-browser") as (port, pid):
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as browser:
            browser.get("/")
            idle = usage(pid)[1]
            yield browser
        peak = usage(pid)[1]
    peer = subprocess.run([sys.executable, "-c", PEER, str(copies)], input=text, text=True, capture_output=True)
    print(f"{name:48} {idle:4.0f} MB, then {peak:4.0f} MB; the peer, {peer.stdout.strip():>4} MB", flush=True)


def finished_battle():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "battle.json")
        subprocess.run(
            [sys.executable, *MAIN, "battle", "--seed", "1", "--save", path], capture_output=True, check=True
        )
        return path.read_text(encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=128)
    games, save = parser.parse_args().games, finished_battle()
    too_large = {
        "19 MB of empty lists": f"[{'[],' * 6_600_000}0]",
        "A log of 370,000 empty entries": json.dumps(json.loads(save) | {"log": [{}] * 370_000}),
        "An object of 790,000 keys, in 19 MB": json.dumps({f"{n:08}": f"{n:08}" for n in range(790_000)}),
        "An object of 199,000 keys, in 19 MB": json.dumps({f"{n:044}": f"{n:044}" for n in range(199_000)}),
    }
    for name, text in too_large.items():
        with case(name, text) as browser:
            assert browser.post("/import", files={"file": ("save.json", text)}).status_code in (413, 422)
    if games:
        with case(f"Importing and reviewing {games} finished games", save, games) as browser:
            made = [browser.post("/import", files={"file": ("save.json", save)}) for _ in range(games)]
            for reply in made:
                browser.get(reply.headers["location"].replace("replay", "review")).raise_for_status()


if __name__ == "__main__":
    main()
