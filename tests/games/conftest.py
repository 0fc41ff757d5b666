import pytest

from moderati.armoury.presets import preset
from moderati.games import joining
from moderati.games.new_game import GameOptions, new_game
from moderati.games.storage.manager import GameManager, seated
from moderati.games.views import seat_view
from moderati.scenarios.draw import draw


class Sitting:
    """One game in a manager. Each seat's token is its own name."""

    id = "game"

    def __init__(self, folder, mode, phones, cardboard="", **opening):
        self.folder, self.manager = folder, GameManager(folder)
        opening.setdefault("briefing", draw(1, primary="death-and-destruction", secret=True))
        opening["forces"] = dict.fromkeys(("blue", "green"), preset("axiom")) | opening.get("forces", {})

        def make():
            game = new_game(self.id, GameOptions(mode=mode, **{"seed": 1} | opening))
            for seats in phones:
                joining.give_key(game, seats, seats[0])
            if cardboard:
                game.seats[cardboard].cardboard = True
            return game

        self.manager.add(self.id, make)

    @property
    def game(self):
        with self.manager.reading(self.id) as game:
            return game

    def restart(self):
        self.manager.close()
        self.manager = GameManager(self.folder)

    def view(self, token="blue"):
        return seat_view(self.game, seated(self.game, token))

    def act(self, token, name, **args):
        with self.manager.reading(self.id) as game:
            self.manager.act(game, seated(game, token), name, args)
        return self.view(token)

    def step(self):
        """Do the next thing as suggested, and return the ask that it answered, if any."""
        waiting = self.game.waiting_for()
        view = self.view(waiting[0].id if waiting else "blue")
        if ask := view["ask"]:
            self.act(view["seat"], "answer", ask=ask["id"], answer=ask["suggestion"])
        else:
            self.act("blue", "begin", due=view["due"][0]["id"])
        return ask

    def play_to(self, topic):
        """Play until an ask of this topic is open, and return it."""
        while not (asks := [ask for ask in self.game.battle.asks if ask.topic == topic]):
            self.step()
        return asks[0]


@pytest.fixture
def sit(tmp_path):
    made = []

    def sit(mode="table", phones=(["blue"], ["green"]), **opening):
        made.append(Sitting(tmp_path / str(len(made)), mode, phones, **opening))
        return made[-1]

    yield sit
    for sitting in made:
        sitting.manager.close()
