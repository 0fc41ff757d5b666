"""What is worked out when the site is built, so that a phone need not: routes' paths, templates' code, Home's lists."""

import json
import re
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict

from jinja2 import FileSystemBytecodeCache

from moderati.ui.home import Playable, playable
from moderati.ui.templating import environment

FOLDER = Path(__file__).with_name("built")

_PHONE_ROUTES = "moderati.site.phone.routes"
_SHOWN_FIRST = {"home.html": "/", "palette.css": "/palette.css"}


class Index(TypedDict):
    routes: dict[str, str]  # a pattern of the paths that each module serves, in the order that they are tried
    imports: list[str]  # the modules that they import, each after those that it needs
    playable: Playable


def read_index() -> Index:
    index: Index = json.loads((FOLDER / "index.json").read_bytes())
    return index


def use_compiled_templates() -> None:
    environment().bytecode_cache = FileSystemBytecodeCache(str(FOLDER))


def make_index() -> Index:
    from moderati.web.app import route_modules

    routes = {}
    for module in (import_module(_PHONE_ROUTES), *route_modules()):
        patterns = (route.path_regex.pattern for route in module.router.routes)
        routes[module.__name__] = "|".join(re.sub(r"\(\?P<\w+>", "(?:", each) for each in patterns)
    # Python moves a module to the end of `sys.modules` once it has run.
    imports = [name for name in sys.modules if name.startswith("moderati.") and not name.startswith("moderati.web.")]
    return {"routes": routes, "imports": imports, "playable": playable()}


async def prepare() -> dict[str, bytes]:
    """Fill FOLDER, and return the files that are shown before Python has started."""
    from moderati.site.phone.app import Phone
    from moderati.site.phone.bridge import run_without_threads
    from moderati.site.phone.transport import Request

    run_without_threads()
    FOLDER.mkdir()
    (FOLDER / "index.json").write_text(json.dumps(index := make_index()), encoding="utf-8")
    use_compiled_templates()
    for name in environment().list_templates(filter_func=lambda name: not name.startswith("reports/")):
        environment().get_template(name)
    with TemporaryDirectory() as folder:
        phone = Phone(Path(folder), "", index)
        replies = {name: await phone.fetch(Request(path)) for name, path in _SHOWN_FIRST.items()}
    if failed := [name for name, reply in replies.items() if reply.status != 200]:
        raise RuntimeError(f"The app could not make {failed[0]}.")
    return {name: reply.body for name, reply in replies.items()}
