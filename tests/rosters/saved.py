"""Small rosters of our own, laid out as BattleScribe and New Recruit save them."""

import io
import json
import zipfile
from xml.sax.saxutils import quoteattr

TITANICUS = "Adeptus Titanicus 2018"
SINGULAR = {"forces": "force", "selections": "selection", "costs": "cost", "categories": "category"}


def pick(name, points=0, *children, number=1, category="", **fields):
    """A selection. Its points are for all of its number, without its children's."""
    return {
        "name": name,
        "number": number,
        "costs": [{"name": " Points", "value": points}],
        "categories": [{"name": category, "primary": True}] if category else [],
        "selections": list(children),
        **fields,
    }


def force(*selections, name="Battlegroup", forces=()):
    return {"name": name, "selections": list(selections), "forces": list(forces)}


def roster(*forces, total=None, game=TITANICUS):
    costs = [] if total is None else [{"name": " Points", "value": total}]
    return {"name": "Test list", "gameSystemName": game, "costs": costs, "forces": list(forces)}


def as_json(tree):
    return json.dumps({"roster": tree}, ensure_ascii=False, indent=1)


def as_xml(tree):
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _element("roster", tree)


def zipped(text, name="Another name.ros"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return packed.getvalue()


def warhound(**fields):
    return pick("Warhound Titan", 180, pick("Plasma Blast Gun [WH]", 30), pick("Vulcan Megabolter [WH]", 10), **fields)


def venator():
    reaver = pick(
        "Reaver Titan",
        250,
        pick("Melta Cannon [RVR]", 70, number=2),
        pick("Vulcan Megabolter [RVR]", 10),
        pick("Princeps Seniores"),
        pick("3 Swift Killer"),
        customName="Dûr’s Oath",
    )
    return pick("Venator Light Maniple", 0, reaver, warhound(), warhound())


def _element(tag, fields):
    plain = "".join(f" {key}={quoteattr(str(value))}" for key, value in fields.items() if key not in SINGULAR)
    lists = "".join(
        f"<{key}>{''.join(_element(SINGULAR[key], item) for item in items)}</{key}>"
        for key, items in fields.items()
        if key in SINGULAR and items
    )
    return f"<{tag}{plain}>{lists}</{tag}>\n"
