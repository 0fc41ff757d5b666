"""The family of each weapon, which gives it its shape on a model, and its look and sound when it fires."""

from functools import lru_cache

# The first family with a word in the weapon's id. Each has a `gun-` in parts.svg and a shot in shots.js.
FAMILIES = {
    "fist": ("power-fist", "power-claw", "siege-claw", "smash"),
    "blade": ("chain", "blade", "melee", "drill", "lascutter"),
    "harpoon": ("ursus", "natrix"),
    "lance": ("shock-lance",),
    "warp": ("warp", "vortex", "tenebrae", "exo-planar"),
    "missile": ("missile", "rocket", "mortar"),
    "flame": ("inferno", "flame"),
    "plasma": ("plasma",),
    "volcano": ("volcano",),
    "melta": ("melta", "thermal"),
    "beam": ("volkite", "conversion"),
    "graviton": ("grav",),
    "lightning": ("lightning", "shock"),
    "laser": ("laser", "lascannon"),
    "gatling": ("gatling",),
    "bolter": ("bolt", "autocannon", "stubber"),
    "cannon": (),
}


@lru_cache(maxsize=512)
def family_of(weapon_id: str) -> str:
    name = weapon_id.rpartition("/")[2]
    return next((family for family, words in FAMILIES.items() if any(word in name for word in words)), "cannon")
