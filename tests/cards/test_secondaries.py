import pytest

from moderati.armoury import muster
from moderati.engine.state import Task
from moderati.engine.table import TOKEN_DIAMETER
from moderati.errors import IllegalAnswerError
from moderati.scenarios.briefing import MAPS
from moderati.scenarios.cards.decks import SECONDARY_BY_ID
from moderati.scenarios.maps import map_table
from tests.support.cards import above, banner, below, beside, cripple, kill, scores, seniores
from tests.support.staging import Stage, terrain

LEGIO = (seniores(), "reaver", "warhound", seniores("reaver"))
HOUSEHOLD = (
    banner(4, "seneschal", "first"),
    banner(3, lance="first"),
    banner(2, "high-scion", "second"),
    banner(),
    "reaver",
)
KNIGHTS_ALONE = HOUSEHOLD[:4]


def holding(card, blue=LEGIO, green=LEGIO, own=(), targets=(), **options):
    """Blue holds the card, and has made these secret choices: one list for each time that it is asked."""
    kinds = {side: "household" for side, units in (("blue", blue), ("green", green)) if units[:1] == HOUSEHOLD[:1]}
    battle = Stage(blue, green, effects=["open-engine-war", (card, "blue")], kinds=kinds, **options)
    battle.answer(secret_own=[tuple(own)] if own else [], secret_targets=[tuple(each.split()) for each in targets])
    battle.choices = battle.moment("after_deployment")
    return battle


def vp(battle):
    blue, green = scores(battle, "secondary")
    assert green == 0
    return blue


def reason(battle):
    return next(award.reason for award in battle.state.awards if award.column == "secondary")


class TestCutOffTheHead:
    def test_only_a_princeps_seniores_can_be_chosen(self):
        assert holding("cut-off-the-head").choices.options("secret-targets") == ["g1", "g4"]

    @pytest.mark.parametrize(("victim", "fell", "expected"), [("g4", 2, 10), ("g4", 3, 5), ("g1", 1, 0)])
    def test_against_a_legio(self, victim, fell, expected):
        battle = holding("cut-off-the-head", targets=["g4"])
        kill(battle, victim, round=fell)
        assert vp(battle) == expected
        assert battle.g4.name in reason(battle)

    @pytest.mark.parametrize(("last", "expected"), [(2, 10), (3, 5), (None, 0)])
    def test_against_a_household_the_whole_lance_must_fall(self, last, expected):
        battle = holding("cut-off-the-head", green=HOUSEHOLD)
        assert not battle.choices.asks
        kill(battle, "g1", "g2.1", "g2.2")
        if last:
            kill(battle, "g2.3", round=last)
        assert vp(battle) == expected

    def test_a_target_still_shut_down_falls_in_the_last_round(self):
        battle = holding("cut-off-the-head", targets=["g1"])
        battle.g1.order, battle.state.round = "shutdown", 5
        assert vp(battle) == 5


@pytest.mark.parametrize(
    ("fell", "expected"),
    [
        ({"g2": 1, "g3": 2}, 10),
        ({"g2": 2}, 5),
        ({"g2": 2, "g3": 3}, 5),
        ({"g2": 3, "g3": 5}, 5),
        ({"g2": 3}, 0),
        ({"g1": 1}, 0),
    ],
)
def test_expedient_strike(fell, expected):
    battle = holding("expedient-strike", targets=["g2 g3"])
    for unit, when in fell.items():
        kill(battle, unit, round=when)
    assert vp(battle) == expected


@pytest.mark.parametrize(("inches", "expected"), [(18, 0), (18.1, 5), (24, 5), (24.1, 10)])
def test_hold_the_line(inches, expected):
    assert vp(above(holding("hold-the-line"), "g2", 24, 0, inches)) == expected


def test_a_dead_knight_does_not_break_the_line():
    battle = holding("hold-the-line", green=HOUSEHOLD).stand("g1.2", 24, 10)
    kill(battle, "g1.2")
    assert vp(battle) == 10


class TestHonourDuel:
    def test_the_choices(self):
        asks = holding("honour-duel", own=["b4"], targets=["g4", "g1"]).choices.asks
        assert [[option.id for option in ask.options] for ask in asks] == [
            ["b1", "b4"],
            ["g1", "g4"],
            ["g1", "g2", "g3"],
        ]

    @pytest.mark.parametrize(
        ("killers", "expected"),
        [({"g4": "b1"}, 6), ({"g1": "b1"}, 4), ({"g4": "b1", "g1": "b1"}, 10), ({"g4": "b4", "g1": "", "g2": "b1"}, 0)],
    )
    def test_only_the_champions_kills_count(self, killers, expected):
        battle = holding("honour-duel", own=["b1"], targets=["g4", "g1"])
        for unit, by in killers.items():
            kill(battle, unit, by=by)
        assert vp(battle) == expected

    @pytest.mark.parametrize(
        ("model", "by", "targeted", "expected"),
        [("g1.1", "b1", True, 10), ("g1.1", "b1", False, 0), ("g1.1", "b2", True, 0), ("g1.2", "b1", True, 0)],
    )
    def test_between_households(self, model, by, targeted, expected):
        battle = holding("honour-duel", HOUSEHOLD, HOUSEHOLD)
        kill(battle, model, by=by, targeted=targeted)
        assert vp(battle) == expected

    @pytest.mark.parametrize(("order", "expected"), [(("g1.1", "b1.1"), 10), (("b1.1", "g1.1"), 0)])
    def test_a_dead_seneschal_wins_no_duel(self, order, expected):
        battle = holding("honour-duel", HOUSEHOLD, HOUSEHOLD)
        for model in order:
            kill(battle, model, by="b1" if model == "g1.1" else "g2", targeted=True)
        assert vp(battle) == expected


class TestMakeThemSuffer:
    @pytest.mark.parametrize(
        ("crippled", "dead", "expected"), [("g2 g3", "", 10), ("g1 g2", "", 5), ("g2 g3", "g3", 5), ("", "", 0)]
    )
    def test_against_a_legio(self, crippled, dead, expected):
        battle = holding("make-them-suffer", targets=["g2 g3"])
        for unit in crippled.split():
            cripple(battle.state.units[unit])
        if dead:
            kill(battle, dead)
        assert vp(battle) == expected

    @pytest.mark.parametrize(("lost", "expected"), [(2, 0), (3, 10), (4, 0)])
    def test_against_a_household_one_banner_of_three_or_more(self, lost, expected):
        battle = holding("make-them-suffer", green=HOUSEHOLD, targets=["g1"])
        assert battle.choices.options("secret-targets") == ["g1", "g2", "g4"]
        kill(battle, *battle.g1.models[:lost])
        assert vp(battle) == expected


class TestMartialPride:
    @pytest.mark.parametrize(
        ("victims", "expected"), [("g2", 3), ("g1", 4), ("g2 g3 g5", 9), ("g2 g3 g5 g6", 9), ("g1 g2 g3 g4", 10)]
    )
    def test_three_a_kill_up_to_nine_and_one_for_a_commander(self, victims, expected):
        battle = holding("martial-pride", green=(*LEGIO, "warhound", "warhound"))
        kill(battle, *victims.split(), by="b2", melee=True)
        assert vp(battle) == expected

    @pytest.mark.parametrize("how", [{"by": "b2"}, {"by": "g2", "melee": True}, {"melee": True}])
    def test_no_other_kill_counts(self, how):
        battle = holding("martial-pride")
        kill(battle, "g1", **how)
        assert vp(battle) == 0

    @pytest.mark.parametrize(("last_in_melee", "expected"), [(True, 4), (False, 0)])
    def test_the_seneschals_banner_falls_to_whatever_kills_its_last_knight(self, last_in_melee, expected):
        battle = holding("martial-pride", green=HOUSEHOLD)
        kill(battle, "g1.1", "g1.2", "g1.3", by="b1", melee=not last_in_melee)
        kill(battle, "g1.4", by="b1", melee=last_in_melee)
        assert vp(battle) == expected

    def test_a_smash_attack_is_melee(self):
        battle = holding("martial-pride", ["warlord"], [banner(3)]).stand("b1", 24, 20, 90).stand("g1", 22, 23.5)
        kill(battle, "g1.1", "g1.3")
        battle.load(hit=6, armour=6).fire("smash")
        assert battle.g1.destroyed
        assert vp(battle) == 3


class TestPrideInPrecision:
    @pytest.mark.parametrize(
        ("victims", "expected"), [("g2", 3), ("g1", 4), ("g2 g3 g5 g6", 9), ("g1 g2 g3 g4", 10), ("g7", 0)]
    )
    def test_against_a_legio_only_titans_count(self, victims, expected):
        battle = holding("pride-in-precision", green=(*LEGIO, "warhound", "warhound", banner()))
        kill(battle, *victims.split(), by="b2", targeted=True)
        assert vp(battle) == expected

    @pytest.mark.parametrize(
        "how", [{"by": "b2"}, {"by": "b2", "targeted": True, "melee": True}, {"by": "g2", "targeted": True}]
    )
    def test_no_other_kill_counts(self, how):
        battle = holding("pride-in-precision")
        kill(battle, "g1", **how)
        assert vp(battle) == 0

    @pytest.mark.parametrize(
        ("victims", "expected"),
        [
            ("g2.1", 3),
            ("g2.2", 0),
            ("g3.1", 3),
            ("g1.1", 4),
            ("g5", 3),
            ("g2.1 g3.1 g4.1 g5", 9),
            ("g1.1 g2.1 g3.1 g5", 10),
        ],
    )
    def test_against_a_household_its_leaders_count_too(self, victims, expected):
        battle = holding("pride-in-precision", green=HOUSEHOLD)
        kill(battle, *victims.split(), by="b2", targeted=True)
        assert vp(battle) == expected


class TestPlantTheStandard:
    def planting(self, inches_short=0, round_=2):
        battle = below(holding("plant-the-standard", own=["b2"]), "b2", 40, 36, inches_short)
        battle.state.round = round_
        return battle

    def plant(self, battle):
        return battle.answer(plant="yes", standard=((40, 36.9, 0),)).moment("round_opens")

    def test_any_titan_or_knight_may_bear_it(self):
        options = holding("plant-the-standard", ["reaver", banner()]).choices.options("secret-own")
        assert options == ["b1", "b2.1", "b2.2", "b2.3"]

    @pytest.mark.parametrize(("inches", "expected"), [(8, 5), (8.1, 10)])
    def test_planted(self, inches, expected):
        battle = self.planting()
        assert "plant-the-standard" in self.plant(battle).rules
        assert vp(beside(battle, "g1", "blue-standard", inches)) == expected

    @pytest.mark.parametrize(("inches_short", "round_"), [(0.1, 2), (0, 1)])
    def test_not_outside_the_zone_or_in_the_first_round(self, inches_short, round_):
        battle = self.planting(inches_short, round_)
        assert not self.plant(battle).asked("plant")
        assert vp(battle) == 0
        assert battle.b2.name in reason(battle)

    def test_only_within_an_inch(self):
        with pytest.raises(IllegalAnswerError):
            self.planting().answer(plant="yes", standard=((40, 37.1 + TOKEN_DIAMETER / 2, 0),)).moment("round_opens")

    def test_the_question_is_put_for_a_decoy_too(self):
        battle = below(self.planting(5), "b3", 20, 36, 0)
        assert battle.moment("round_opens").options("plant") == ["no"]

    @pytest.mark.parametrize(("inches", "expected"), [(8, 0), (8.1, 5)])
    def test_dropped(self, inches, expected):
        battle = self.planting(10)
        kill(battle, "b1")
        assert not battle.state.table.markers
        kill(battle, "b2")
        assert battle.pose("blue-standard")[:2] == battle.pose("b2")[:2]
        assert vp(beside(battle, "g1", "blue-standard", inches)) == expected

    def test_it_stays_planted_when_its_bearer_dies(self):
        battle = self.planting()
        self.plant(battle)
        kill(battle, "b2", "g4")
        assert vp(battle) == 10


class TestPreserveThePast:
    @pytest.mark.parametrize(("harm", "expected"), [("none", 10), ("crippled", 5), ("dead", 0), ("shutdown", 0)])
    def test_a_legio_guards_a_princeps_seniores(self, harm, expected):
        battle = holding("preserve-the-past", own=["b4"])
        assert battle.choices.options("secret-own") == ["b1", "b4"]
        kill(battle, "b4" if harm == "dead" else "b1")
        if harm == "crippled":
            cripple(battle.b4)
        battle.b4.order = "shutdown" if harm == "shutdown" else ""
        assert vp(battle) == expected

    @pytest.mark.parametrize(("dead", "expected"), [("b1.2 b1.3 b1.4 b2", 10), ("b1.1 b2", 5), ("b1", 5), ("b1 b2", 0)])
    def test_a_household_guards_its_seneschal(self, dead, expected):
        battle = holding("preserve-the-past", HOUSEHOLD)
        kill(battle, *dead.split())
        assert vp(battle) == expected


class TestSecureGround:
    def keep(self):
        pieces = [terrain("blocking", 40, 10, 44, 14, 3, "keep"), terrain("blocking", 20, 12.1, 24, 15, 3, "outside")]
        battle = holding("secure-ground", pieces=pieces).stand("b4", 4, 10)
        battle.choices = battle.run(Task("effect", side="blue", effect="secure-ground", detail="take_control"))
        return battle

    def test_it_is_a_piece_in_the_zone_and_cannot_be_destroyed(self):
        battle = self.keep()
        assert battle.choices.options("secure-ground") == ["keep"]
        assert [piece.permanent for piece in battle.state.table.terrain] == [True, False]

    @pytest.mark.parametrize(
        ("enemy", "inches", "guard", "expected"),
        [("g2", 12.1, None, 10), ("g2", 12, None, 0), ("g2", 12, "b1", 5), ("g2", 12, "b2", 0), ("g1", 12, "b2", 0)],
    )
    def test_scoring(self, enemy, inches, guard, expected):
        battle = above(self.keep(), enemy, 42, 14, inches)
        if guard:
            below(battle, guard, 42, 10, 1)
        assert vp(battle) == expected

    @pytest.mark.parametrize("map_id", MAPS)
    @pytest.mark.parametrize("side", ["blue", "green"])
    def test_a_bare_zone_is_given_a_piece(self, map_id, side):
        battle = Stage([], [], effects=[("secure-ground", side)], table=map_table(map_id))
        battle.moment("take_control")
        (piece,) = battle.state.table.terrain
        assert piece.permanent
        assert battle.do(lambda step: step.tape.inside(step.tape.zone(side), [piece], how="wholly")).result

    @pytest.mark.parametrize("corners", [(20, 4, 24, 8), (20, 10, 23, 13)])
    def test_that_piece_is_three_inches_square_and_in_the_zone(self, corners):
        battle = Stage([], [], effects=[("secure-ground", "blue")]).answer(
            strongpoint=(terrain("blocking", *corners, 2),)
        )
        with pytest.raises(IllegalAnswerError, match=r'3" by 3"|wholly inside'):
            battle.moment("take_control")


class TestSeizeTheQuadrants:
    def spread(self, **spots):
        battle = holding("seize-the-quadrants", ["reaver"] * 4, ["reaver", "warhound"])
        for unit, (x, y) in {"b1": (4, 4), "b2": (10, 4), "b3": (16, 4), "b4": (10, 12), **spots}.items():
            battle.stand(unit, x, y)
        return battle

    @pytest.mark.parametrize(
        ("spots", "expected"),
        [
            ({"b2": (23.9, 4)}, 0),
            ({"b2": (24, 4)}, 5),
            ({"b2": (30, 4), "b3": (30, 23.9)}, 5),
            ({"b2": (30, 4), "b3": (30, 24)}, 10),
            ({"b2": (30, 4), "g1": (40, 4)}, 0),
            ({"b2": (30, 4), "g2": (40, 4)}, 5),
            ({"b2": (30, 4), "b3": (30, 30), "b4": (10, 30), "g1": (4, 12)}, 10),
        ],
    )
    def test_scoring(self, spots, expected):
        assert vp(self.spread(**spots)) == expected

    @pytest.mark.parametrize(("dead", "expected"), [("b2.3", 0), ("b2.1", 5)])
    def test_a_banner_is_where_the_middle_of_its_living_knights_is(self, dead, expected):
        battle = holding("seize-the-quadrants", ["reaver", banner()])
        for model, x in zip(battle.b2.models, (21, 23.5, 26), strict=True):
            battle.stand(model, x, 10)
        kill(battle, dead)
        assert vp(battle) == expected


@pytest.mark.parametrize(
    ("where", "y", "inches", "dead", "expected"),
    [
        (below, 36, 0, "b2", 10),
        (below, 36, 0.1, "b2", 5),
        (above, 12, 0.1, "b2", 5),
        (above, 12, 0, "b2", 0),
        (below, 36, 0, "b3", 0),
    ],
)
def test_virulent_messenger(where, y, inches, dead, expected):
    battle = where(holding("virulent-messenger", own=["b2"]), "b2", 24, y, inches)
    kill(battle, dead)
    assert vp(battle) == expected
    assert battle.b2.name in reason(battle)


@pytest.mark.parametrize(
    ("blue", "green", "redrawn"),
    [
        (LEGIO, LEGIO, ""),
        (LEGIO, HOUSEHOLD, "expedient-strike honour-duel"),
        (HOUSEHOLD, LEGIO, "honour-duel"),
        (KNIGHTS_ALONE, HOUSEHOLD, "expedient-strike virulent-messenger"),
        (LEGIO, LEGIO[:1], "expedient-strike honour-duel make-them-suffer"),
        (LEGIO[1:3], LEGIO[1:3], "cut-off-the-head honour-duel preserve-the-past"),
    ],
)
def test_which_cards_must_be_redrawn(blue, green, redrawn):
    state = holding("hold-the-line", blue, green).state
    assert [card for card, kind in SECONDARY_BY_ID.items() if kind("blue").unplayable(state)] == redrawn.split()


def test_make_them_suffer_is_redrawn_against_banners_of_two():
    battle = Stage(LEGIO, [muster.banner("cerastus", 2)], kinds={"green": "household"})
    assert SECONDARY_BY_ID["make-them-suffer"]("blue").unplayable(battle.state)


@pytest.mark.parametrize(
    ("blue", "offered"),
    [
        ([muster.titan("reaver", ["chainfist", "melta-cannon", "vulcan-mega-bolter"])], ""),
        (["warhound"], "martial-pride"),
        (["warhound", banner()], ""),
        ([muster.titan("reaver", ["chainfist", "chainfist", "vulcan-mega-bolter"])], "pride-in-precision"),
        ([banner()], "pride-in-precision"),
    ],
)
def test_which_cards_may_be_redrawn(blue, offered):
    state = Stage(blue, LEGIO).state
    assert [card for card, kind in SECONDARY_BY_ID.items() if kind("blue").may_discard(state)] == offered.split()
