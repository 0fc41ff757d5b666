from moderati.odds.answers import answer
from moderati.odds.reader import parse_query

BARE_WARHOUND = {"chassis": "warhound", "shields_lost": 3}


def query(*weapons, attacker="reaver", target="warhound", inches=14, **more):
    return parse_query({"attacker": attacker, "weapons": weapons or None, "target": target, "range": inches, **more})


def ask(*weapons, **more):
    return answer(query(*weapons, **more))


def outcome(*weapons, **more):
    return query(*weapons, **more).outcome()
