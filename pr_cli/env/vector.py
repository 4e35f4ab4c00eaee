"""The batched environment: many games of `gym_env`, or of the learner against itself."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from pr_cli.api.base_view import checked_seat
from pr_cli.api.game import Game, live_state
from pr_cli.api.notation import IllegalMove
from pr_cli.api.refusals import why_illegal
from pr_cli.api.rules import Rules
from pr_cli.api.search_arguments import checked_count
from pr_cli.core.components import NONE
from pr_cli.env import episodes
from pr_cli.env.actions import ACTIONS, move_of
from pr_cli.env.batch import Episode, first_unknown, gathered, step_all
from pr_cli.env.encoding import Rows
from pr_cli.env.observation import cells_in, encode, mask_of, masks_in
from pr_cli.env.opponents import THREE_GREEDY, Opponents, Spelling
from pr_cli.util.spelling import quoted

Array = NDArray[Any]
Info = dict[str, Any]


def _checked_mode(mode: str | AutoresetMode) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = ", ".join([repr(each.value) for each in AutoresetMode])
        raise ValueError(f"autoreset_mode is one of {modes}, not {quoted(mode)}") from None


def _checked_limit(steps: int | None) -> int | None:
    """Return `steps` as the limit on an episode, or None for no limit.

    -1 means no limit too, as it does to `gymnasium.make`.
    """
    return None if steps in (None, -1) else checked_count(steps, "max_episode_steps", 1)


class BatchedEnv(VectorEnv[Array, Any, Array]):
    """A Gymnasium vector environment that steps `num_envs` games in one call.

    Its results are those of a `SyncVectorEnv` over that many of `gym_env`. With `opponents=None`
    the learner plays every seat, and `info["seat"]` says whose turn it is.
    """

    def __init__(
        self,
        num_envs: int,
        opponents: Sequence[Spelling] | None = THREE_GREEDY,
        rules: Rules | None = None,
        seat: int | None = None,
        *,
        players: int | None = None,
        autoreset_mode: str | AutoresetMode = "NextStep",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = checked_count(num_envs, "num_envs", 1)
        self._opponents = None if opponents is None else Opponents(opponents)
        seated = self._opponents.players if self._opponents else players
        if players not in (None, seated):
            raise ValueError(f"the opponents make a game of {seated}, not of {quoted(players)}")
        if seat is not None and not self._opponents:
            raise ValueError("with no opponents the learner plays every seat, so seat must be None")
        size = 4 if seated is None else seated
        games = [Game(size, rules=rules) for _ in range(self.num_envs)]
        self._episodes = [Episode(game, 0) for game in games]
        self._rules = games[0].rules
        self._fixed_seat = None if seat is None else checked_seat(seat, size)
        self._seat_draws = [np.random.default_rng() for _ in games]
        self._mode = _checked_mode(autoreset_mode)
        self._ended: list[int] | None = (
            None  # games that await a restart; None if a reset is needed
        )
        self._all = np.ones(self.num_envs, np.bool_)  # marks an info key as set for every game
        self.metadata = {"autoreset_mode": self._mode, "render_modes": episodes.RENDER_MODES}
        self.render_mode = episodes.checked_render_mode(render_mode)
        self._most_steps = _checked_limit(max_episode_steps)
        self._steps = np.zeros(self.num_envs, np.int64)  # counted only under a limit
        self.single_action_space = episodes.new_action_space()
        self.single_observation_space = episodes.new_observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def __setstate__(self, state: dict[str, Any]) -> None:
        unlimited = {"_most_steps": None, "_steps": np.zeros(state["num_envs"], np.int64)}
        vars(self).update(unlimited | state)  # a pickle of release 1.1.0 has neither

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Start new games, or only those that `options["reset_mask"]` marks.

        `seed` is a list with one for each game, or a number: the games then get `seed`, `seed + 1`
        and so on.
        """
        seeds = self._seed_for_each(seed)
        chosen = self._to_reset((options or {}).get("reset_mask"))
        begun = {index: self._next_episode(index, seeds[index], options) for index in chosen}
        super().reset(seed=next((each for each in seeds if each is not None), None))
        self._steps[list(begun)] = 0
        self._episodes = [begun.get(index, old) for index, old in enumerate(self._episodes)]
        self._ended = [index for index in self._ended or () if index not in begun]
        self._show()
        return self._arrays_in(gathered(self._episodes))

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        """Play one of `actions` in each game, and restart ended games as `autoreset_mode` says."""
        if self._ended is None or (self._ended and self._mode is AutoresetMode.DISABLED):
            raise gymnasium.error.ResetNeeded(episodes.NO_GAME)
        numbers, at_once = self._checked(actions), self._mode is AutoresetMode.SAME_STEP
        truncated, out_of_steps = self._count_step(self._ended)
        self._ended = None  # If an opponent raises an error, a reset is then needed.
        rows, ended = step_all(self._episodes, numbers, self._begin, at_once)
        cut = {index: self._episodes[index] for index in out_of_steps if index not in ended}
        for index, episode in cut.items():
            episode.has_ended = True
            if at_once:
                self._begin(index)
        rows = gathered(self._episodes) if cut and at_once else rows
        self._ended = [] if at_once else [*ended, *cut]
        rewards, terminated = np.zeros(self.num_envs), np.zeros(self.num_envs, np.bool_)
        observations, info = self._arrays_in(rows)
        for index, episode in ended.items():
            terminated[index] = True
            rewards[index], last = self._result(episode, numbers[index])
            self._add_info(info, self._final(episode, last) if at_once else last, index)
        for index, episode in cut.items():
            self._add_info(info, self._final(episode, {}) if at_once else {}, index)
        self._show()
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        """Return each game's table as its learner sees it, or print them in the mode "human"."""
        return tuple([self._rendered(episode) for episode in self._episodes])

    def call(self, name: str) -> tuple[Any, ...]:
        """Return for each game what the method `name` of `gym_env` gives."""
        if name == "action_masks":
            return tuple(masks_in(gathered(self._episodes)).astype(np.bool_))
        if name == "render":
            return tuple(self.render())
        raise AttributeError(f"the batch can call 'action_masks' and 'render', not {quoted(name)}")

    def _rendered(self, episode: Episode) -> str | None:
        is_learners = [seat == episode.seat for seat in range(episode.game.players)]
        names = ["learner" if own or not self._opponents else "bot" for own in is_learners]
        return episodes.render(episode.game, names, episode.seat, self.render_mode)

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _count_step(self, ended: list[int]) -> tuple[Array, list[int]]:
        """Count a step for each game except the indices in `ended`, which are about to restart.

        Return the games that reach `max_episode_steps` with this step, as a mask and as a list of
        indices.
        """
        if self._most_steps is None:
            return np.zeros(self.num_envs, np.bool_), []
        self._steps += 1
        self._steps[ended] = 0
        is_last = self._steps >= self._most_steps
        return is_last, [int(index) for index in np.flatnonzero(is_last)]

    def _seed_for_each(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 0:
            seed = range(first := episodes.checked_reset_seed(seed), first + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"expected one seed or {self.num_envs}, found {len(seed)}")
        return [None if each is None else episodes.checked_reset_seed(each) for each in seed]

    def _to_reset(self, mask: Any) -> Sequence[int]:
        """Return the indices of the games that `mask` marks, or of all if it is None."""
        if mask is None:
            return range(self.num_envs)
        if np.shape(mask) != (self.num_envs,) or np.asarray(mask).dtype != np.bool_:
            raise ValueError(f"reset_mask is an array of {self.num_envs} bools, not {quoted(mask)}")
        if self._ended is None and not np.all(mask):
            raise gymnasium.error.ResetNeeded("reset every game before only some of them")
        return [int(index) for index in np.flatnonzero(mask)]

    def _checked(self, actions: Any) -> Array:
        """Return `actions` as an int64 array, or raise IllegalMove if one is not an action."""
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,) or numbers.dtype.kind not in "iu":
            raise IllegalMove(
                f"the actions are {self.num_envs} whole numbers, "
                f"not {numbers.dtype.name} of shape {numbers.shape}"
            )
        checked = np.ascontiguousarray(numbers, np.int64)
        if (index := first_unknown(self._episodes, checked)) != NONE:
            move_of(int(numbers[index]))
        return checked

    def _begin(self, index: int) -> None:
        """Replace the episode at `index` with the next one."""
        self._episodes[index] = self._next_episode(index, None, None)
        self._steps[index] = 0

    def _next_episode(self, index: int, seed: int | None, options: Info | None) -> Episode:
        """Return the episode that follows the one at `index`, at the learner's first decision."""
        game = episodes.next_game(self._episodes[index].game, self._rules, seed, options)
        if self._opponents is None:
            episode = Episode(game, game.seat)
        else:
            if seed is not None:
                self._seat_draws[index] = seeding.np_random(seed)[0]
            seat = episodes.learners_seat(game, self._fixed_seat, options, self._seat_draws[index])
            episode = self._opponents.episode(game, seat)
        episode.go_on()
        episodes.check_has_a_turn(game, episode.seat)
        return episode

    def _result(self, episode: Episode, action: int) -> tuple[float, Info]:
        """Return the reward and info of an `episode` that `action` ended, legally or not."""
        game = episode.game
        if not game.over:
            return 0.0, {"illegal": str(why_illegal(live_state(game), ACTIONS[action]))}
        info = {"score": episodes.score_of(game, episode.seat)}
        rewards = [episodes.reward_of(game, seat) for seat in range(game.players)]
        if self._opponents is None:
            info["rewards"] = np.array(rewards)
        return rewards[episode.seat], info

    def _final(self, episode: Episode, last: Info) -> Info:
        """Return the info that holds the end of `episode` when it is restarted in the same step."""
        game, seat = episode.game, episode.seat
        last = {**last, "action_mask": mask_of(game, seat), "seat": seat}
        return {"final_obs": encode(game.view(seat)), "final_info": last}

    def _arrays_in(self, rows: Rows) -> tuple[Array, Info]:
        """Return the observations in `rows`, and the info with their masks and seats."""
        info: Info = {}
        for key, values in ("action_mask", masks_in(rows)), ("seat", np.array(rows.seats)):
            info[key], info[f"_{key}"] = values, self._all.copy()
        return cells_in(rows).astype(np.float32), info
