"""The Gymnasium environment: one seat learns, and bots play the others."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pr_cli.api.base_view import checked_seat
from pr_cli.api.game import Game, View
from pr_cli.api.notation import IllegalMove
from pr_cli.api.rules import Rules
from pr_cli.core.player_counts import SETUPS
from pr_cli.env import episodes
from pr_cli.env.actions import mask_of, move_of
from pr_cli.env.observation import encode
from pr_cli.seats.python.load_bot import load_bot
from pr_cli.util.spelling import quoted

Observation = NDArray[np.float32]
Opponent = str | Callable[[View], object]


class SingleAgentEnv(episodes.HasTable, gymnasium.Env[Observation, Any]):
    """The opponents sit after the learner in the order given. Its seat is drawn unless fixed."""

    metadata = {"render_modes": episodes.RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[Opponent] = ("greedy", "greedy", "greedy"),
        rules: Rules | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(opponents, list | tuple) or len(opponents) + 1 not in SETUPS:
            raise ValueError(
                f"opponents is a list of {min(SETUPS) - 1} to {max(SETUPS) - 1} bots, "
                f"not {quoted(opponents)}"
            )
        self.game = Game(len(opponents) + 1, rules=rules)
        self.render_mode = episodes.checked_render_mode(render_mode)
        self.action_space = episodes.new_action_space()
        self.observation_space = episodes.new_observation_space()
        self._opponents = list(opponents)
        self._fixed_seat = None if seat is None else checked_seat(seat, self.game.players)
        self._begin(None, self._fixed_seat or 0)
        self._running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        drawn = int(self.np_random.integers(self.game.players))
        self._begin(seed, drawn if self._fixed_seat is None else self._fixed_seat)
        self._running = True
        return self._until_own_turn()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids forfeits the game: Gymnasium lets any action be tried."""
        if not self._running:
            raise gymnasium.error.ResetNeeded("no game is under way: call reset()")
        move = move_of(action)
        try:
            self._table.play(self.seat, move)
        except IllegalMove as refusal:
            self._running = False
            observation, info = self._until_own_turn()
            return observation, 0.0, True, False, {**info, "illegal": str(refusal)}
        observation, info = self._until_own_turn()
        if not self.game.over:
            return observation, 0.0, False, False, info
        self._running = False
        info["score"] = self.game.scores[self.seat]
        return observation, episodes.reward_of(self.game, self.seat), True, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        return mask_of(self.game.legal).astype(np.bool_)

    def render(self) -> Any:
        names = ["bot" if seat in self._bots else "learner" for seat in range(self.game.players)]
        return episodes.render(self.game, names, self.seat, self.render_mode)

    def _begin(self, seed: int | None, seat: int) -> None:
        self.game = episodes.next_game(self.game, seed)
        self.seat = seat
        self._bots = {
            (seat + turn) % self.game.players: load_bot(opponent)
            for turn, opponent in enumerate(self._opponents, 1)
        }

    def _until_own_turn(self) -> tuple[Observation, dict[str, Any]]:
        game = self.game
        while not game.over and game.seat != self.seat:
            self._table.play(game.seat, self._bots[game.seat].choose(game.view(game.seat)))
        if self.render_mode == "human":
            self.render()
        return encode(game.view(self.seat)), {"action_mask": mask_of(game.legal)}
