"""A battle as a PettingZoo environment, in which the agents take turns to answer the rules' asks."""

import secrets
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from moderati.bots.registry import make_bot
from moderati.engine.asks import Choose, Decision
from moderati.engine.battle import Battle
from moderati.engine.codec import encode
from moderati.engine.table import SIDES, Side, Table
from moderati.errors import IllegalAnswerError, UnknownIdError
from moderati.lab import observations
from moderati.lab.job import Job
from moderati.lab.observations import ACTIONS, SHAPES, Numbers
from moderati.scenarios.start import new_battle

__all__ = ["AGENTS", "BattleEnv", "env", "parts"]

AGENTS: dict[str, Side] = {f"{side}_0": side for side in SIDES}

_LINES_SHOWN = 12


class BattleEnv(AECEnv):  # type: ignore[misc]
    """An action is the place of an answer among the ask's candidates. A win is worth 1 and a loss −1, at the end."""

    metadata: ClassVar[dict[str, Any]] = {"name": "moderati_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, job: Job | None = None, opponent: str | None = None, render_mode: str | None = None) -> None:
        """The job gives the scenario and the forces, which are never swapped. With `opponent`, that bot plays Green."""
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise UnknownIdError("render mode", render_mode or "", ["ansi"])
        self.job, self.opponent, self.render_mode = replace(job or Job(), swap=False), opponent, render_mode
        self.possible_agents = list(AGENTS)[: 1 if opponent else 2]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.ask: Decision[Any] | None = None  # what the selected agent must answer
        self.answers: list[Any] = []  # what each action stands for
        self._episodes: tuple[Job, int] | None = None
        self._grounds: dict[Side, tuple[object, Numbers]] = {}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed begins a run of episodes, and each reset without one goes on to the next."""
        if seed is None and self._episodes:
            self._episodes = self._episodes[0], self._episodes[1] + 1
        else:
            self._episodes = replace(self.job, seed=secrets.randbits(64) if seed is None else int(seed)), 0
        lineup = self._episodes[0].lineup(self._episodes[1])
        bots = {"green": make_bot(self.opponent, lineup.seed)} if self.opponent else {}
        self.battle: Battle = new_battle(
            lineup.briefing, lineup.forces, seed=lineup.seed, bots=bots, house_rules=lineup.house_rules
        )
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._play_on()

    def step(self, action: int | None) -> None:
        """An action that is masked out raises IllegalAnswerError, and changes nothing."""
        if self.ask is None:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self.answers):
            raise IllegalAnswerError(f"The action should be from 0 to {len(self.answers) - 1}, not {action}.")
        self.battle.answer(self.ask.id, encode(self.answers[action]))
        self._play_on()

    def observe(self, agent: str) -> dict[str, Any]:
        """Only what this side may know. An ask shows only to the agent whose turn it is."""
        side = AGENTS[agent]
        state = self.battle.view(side).state
        ask, answers = (self.ask, self.answers) if agent == self.agent_selection else (None, [])
        seen = {
            "battle": observations.battle(state, side, ask),
            "units": observations.units(state, side, ask),
            "markers": observations.markers(state, side),
            "ground": self._ground(state.table, side),
            "candidates": observations.candidates(state, ask, answers),
        }
        flat = np.concatenate([seen[name].ravel() for name in SHAPES])
        return {"observation": flat, "action_mask": (np.arange(ACTIONS) < len(answers)).astype(np.int8)}

    def render(self) -> str | None:
        """The latest lines of the log, as a spectator has them."""
        return "\n".join(event.text for event in self.battle.events()[-_LINES_SHOWN:]) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _play_on(self) -> None:
        self.battle.run()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.ask = ask = next((ask for ask in self.battle.asks if isinstance(ask, Decision)), None)
        self.answers = _at_most(list(ask.candidates()), ACTIONS) if ask else []
        if ask:
            self.agent_selection = f"{ask.side or 'blue'}_0"
            labels = [option.label for option in ask.options] if isinstance(ask, Choose) else []
            self.infos[self.agent_selection] = {
                "topic": ask.topic,
                "prompt": ask.prompt,
                "unit": ask.unit,
                "labels": _at_most(labels, ACTIONS),
            }
            return
        winner = self.battle.state.verdict and self.battle.state.verdict.winner
        self.rewards = {agent: 0.0 if not winner else 1.0 if AGENTS[agent] == winner else -1.0 for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def _ground(self, table: Table, side: Side) -> Numbers:
        lie = table.terrain, tuple(table.zones.items())
        if side not in self._grounds or self._grounds[side][0] != lie:
            self._grounds[side] = lie, observations.ground(table, side)
        return self._grounds[side][1]


def parts(observation: Numbers) -> dict[str, Numbers]:
    """A flat observation as its named arrays."""
    ends = np.cumsum([np.prod(shape) for shape in SHAPES.values()])
    pieces = np.split(observation, ends[:-1])
    return {name: piece.reshape(shape) for (name, shape), piece in zip(SHAPES.items(), pieces, strict=True)}


def _observation_space() -> spaces.Dict:
    size = int(sum(np.prod(shape) for shape in SHAPES.values()))
    return spaces.Dict(
        {"observation": spaces.Box(-1, 1, (size,), np.float32), "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8)}
    )


def _at_most(items: list[Any], most: int) -> list[Any]:
    """Evenly thinned, keeping the first and the last, which are the ones that decline."""
    return items if len(items) <= most else [items[round(n * (len(items) - 1) / (most - 1))] for n in range(most)]


env = BattleEnv
