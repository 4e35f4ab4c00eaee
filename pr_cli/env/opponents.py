"""The bots that a learner plays against: loaded once, and seated afresh for each game."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from pr_cli.api.game import Game, View
from pr_cli.api.seeds import derived_seed
from pr_cli.core.player_counts import SETUPS
from pr_cli.env.batch import AgainstBots, AgainstGreedy, Episode
from pr_cli.seats.base import Choose
from pr_cli.seats.python import generators
from pr_cli.seats.python.guest_code import GuestCode
from pr_cli.seats.python.load_bot import python_seat
from pr_cli.util.spelling import quoted

Spelling = str | Callable[[View], object]
THREE_GREEDY = ("greedy", "greedy", "greedy")

# To hand over NumPy's whole generator takes a hundredth of the time of copying its state.
_LIBRARIES = generators.LIBRARIES | {
    "numpy.random": generators.Library(
        lambda module, seed: module.set_bit_generator(module.MT19937(seed)),
        lambda module: module.get_bit_generator(),
        lambda module, generator: module.set_bit_generator(generator),
    ),
}


class OwnGenerators(generators.OwnGenerators):
    """The opponents' global generators, which are swapped for the learner's at every step."""

    libraries = _LIBRARIES


class _Opponent:
    """A file's module is of this process alone: a copy shares it, and a pickle loads it again."""

    def __init__(self, spelling: Spelling, number: int) -> None:
        """Load `spelling`, which `number` opponents before this one have too."""
        self._arguments = spelling, number
        spec = python_seat(spelling, "an environment")
        self.kind = spec.kind
        self.is_greedy = spec.target == "greedy"
        with OwnGenerators(0):  # what it draws as it is imported is always the same
            self._code = GuestCode(spec, copy=number)

    def new_bot(self) -> "_Bot":
        return _Bot(self, self._code.new_bot().choose)

    def __deepcopy__(self, memo: dict[int, object]) -> "_Opponent":
        return self if self.kind == "file" else _Opponent(*deepcopy(self._arguments, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Opponent, self._arguments


class _Bot:
    """An opponent in one game. One from a file comes out of a pickle with no memory of it."""

    def __init__(self, opponent: _Opponent, choose: Choose) -> None:
        self._opponent = opponent
        self.choose = choose

    def __deepcopy__(self, memo: dict[int, object]) -> "_Bot":
        return _Bot(*deepcopy((self._opponent, self.choose), memo))

    def __reduce__(self) -> tuple[Any, ...]:
        if self._opponent.kind == "file":
            return self._opponent.new_bot, ()
        return _Bot, (self._opponent, self.choose)


class Opponents:
    """They sit after the learner, in the order given."""

    def __init__(self, spellings: Sequence[Spelling]) -> None:
        if not isinstance(spellings, list | tuple) or len(spellings) + 1 not in SETUPS:
            raise ValueError(
                f"opponents is a list of {min(SETUPS) - 1} to {max(SETUPS) - 1} bots, "
                f"not {quoted(spellings)}"
            )
        self._opponents = [
            _Opponent(each, spellings[:place].count(each)) for place, each in enumerate(spellings)
        ]
        self.players = len(spellings) + 1

    def seated(self, game: Game, learner: int) -> tuple[dict[int, Any], OwnGenerators | None]:
        """New bots by seat, and the generators for them. Shipped bots have no use for any."""
        if all(opponent.kind == "shipped" for opponent in self._opponents):
            return self._new_bots(learner), None
        own = OwnGenerators(derived_seed("opponents", game.seed))
        with own:
            return self._new_bots(learner), own

    def episode(self, game: Game, learner: int) -> Episode:
        if all(opponent.is_greedy for opponent in self._opponents):
            return AgainstGreedy(game, learner)
        return AgainstBots(game, learner, *self.seated(game, learner))

    def _new_bots(self, learner: int) -> dict[int, Any]:
        turns = enumerate(self._opponents, learner + 1)
        return {turn % self.players: opponent.new_bot() for turn, opponent in turns}
