"""The PettingZoo environment: every seat is an agent."""

from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from pr_cli.api.game import Game, live_state
from pr_cli.api.rules import Rules
from pr_cli.core.visibility import EVERYONE
from pr_cli.env import episodes
from pr_cli.env.actions import ACTIONS, move_of
from pr_cli.env.observation import encode, mask_of, observation_of

Observation = dict[str, Any]


class MultiAgentEnv(episodes.HasTable, AECEnv[str, Observation, Any]):
    """A PettingZoo environment in which every seat is an agent.

    One step is one decision, so an agent often moves several times in a row.
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it)
        "name": "puerto_rico_v0",
        "render_modes": episodes.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int = 4, rules: Rules | None = None, render_mode: str | None = None
    ) -> None:
        self.game = Game(players, rules=rules)
        self._rules = self.game.rules
        self.render_mode = episodes.checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: episodes.new_action_space() for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episodes.new_observation_space(),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self._seats
        }
        self.reset()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = episodes.next_game(self.game, self._rules, seed, options)
        self.agents = self.possible_agents[:]
        self.agent_selection = self.possible_agents[self.game.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        game, seat = self.game, self._seats[agent]
        return {"observation": encode(game.view(seat)), "action_mask": mask_of(game, seat)}

    def state(self) -> NDArray[np.float32]:
        """Return the first seat's observation, with everyone's chips shown."""
        return observation_of(live_state(self.game), 0, EVERYONE)

    @cached_property
    def state_space(self) -> spaces.Space[Any]:
        return episodes.new_observation_space()

    def step(self, action: Any) -> None:
        """Play `action` for the selected agent.

        An action that the mask forbids raises IllegalMove, and leaves the game as it was.
        """
        game = self.game
        if game.over:
            if not self.agents:
                raise RuntimeError("the game is over: call reset()")
            self._was_dead_step(action)
            return
        self._table.play(game.seat, move_of(action))
        if game.over:
            self._settle()
        else:
            self.agent_selection = self.possible_agents[game.seat]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        seat = self._seats[self.agent_selection]
        return episodes.render(self.game, self.possible_agents, seat, self.render_mode)

    def close(self) -> None:
        """Do nothing. PettingZoo requires this method of any environment that has `render`."""

    def _settle(self) -> None:
        """Give every agent its reward and score, and mark it as terminated."""
        for agent, seat in self._seats.items():
            self.rewards[agent] = episodes.reward_of(self.game, seat)
            self.terminations[agent] = True
            self.infos[agent] = {"score": episodes.score_of(self.game, seat)}
        self._accumulate_rewards()
