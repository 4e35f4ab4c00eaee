"""The Gymnasium environment: one seat learns, and bots play the others."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pr_cli.api.base_view import checked_seat
from pr_cli.api.game import Game
from pr_cli.api.notation import IllegalMove
from pr_cli.api.rules import Rules
from pr_cli.env import episodes
from pr_cli.env.actions import move_of
from pr_cli.env.batch import let_bots_play
from pr_cli.env.observation import encode, mask_of
from pr_cli.env.opponents import THREE_GREEDY, Opponents, OwnGenerators, Spelling

Observation = NDArray[np.float32]


class SingleAgentEnv(episodes.HasTable, gymnasium.Env[Observation, Any]):
    """A Gymnasium environment in which the learner plays one seat against `opponents`.

    They sit after the learner in the order given. The learner's seat is drawn for each game, unless
    `seat` fixes it.
    """

    metadata = {"render_modes": episodes.RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[Spelling] = THREE_GREEDY,
        rules: Rules | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._opponents = Opponents(opponents)
        self.game = Game(self._opponents.players, rules=rules)
        self._rules = self.game.rules
        self.render_mode = episodes.checked_render_mode(render_mode)
        self.action_space = episodes.new_action_space()
        self.observation_space = episodes.new_observation_space()
        self._fixed_seat = None if seat is None else checked_seat(seat, self.game.players)
        self.seat = self._fixed_seat or 0
        self._bots: dict[int, Any] = {}
        self._generators: OwnGenerators | None = None
        self._running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        game = episodes.next_game(self.game, self._rules, seed, options)
        super().reset(seed=seed)
        self.game, self._running = game, False
        self.seat = episodes.learners_seat(game, self._fixed_seat, options, self.np_random)
        self._bots, self._generators = self._opponents.seated(game, self.seat)
        first = self._until_own_turn()
        episodes.check_has_a_turn(game, self.seat)
        self._running = True
        return first

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play `action`, and then the opponents' moves up to the learner's next decision.

        An action that the mask forbids ends the episode with no reward. It does not raise, because
        Gymnasium lets an agent try any action in the space.
        """
        if not self._running:
            raise gymnasium.error.ResetNeeded(episodes.NO_GAME)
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
        info["score"] = episodes.score_of(self.game, self.seat)
        return observation, episodes.reward_of(self.game, self.seat), True, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return True for each legal action. sb3-contrib's MaskablePPO calls this by name."""
        return mask_of(self.game, self.game.seat).astype(np.bool_)

    def render(self) -> Any:
        names = ["learner" if seat == self.seat else "bot" for seat in range(self.game.players)]
        return episodes.render(self.game, names, self.seat, self.render_mode)

    def _until_own_turn(self) -> tuple[Observation, dict[str, Any]]:
        """Let the opponents play, and return the learner's observation and info."""
        game = self.game
        let_bots_play(self._table, self._bots, self._generators)
        if self.render_mode == "human":
            self.render()
        return encode(game.view(self.seat)), {"action_mask": mask_of(game, self.seat)}
