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

# NumPy's generator is swapped as an object, which takes a hundredth of the time of copying its
# state.
_LIBRARIES = generators.LIBRARIES | {
    "numpy.random": generators.Library(
        lambda module, seed: module.set_bit_generator(module.MT19937(seed)),
        lambda module: module.get_bit_generator(),
        lambda module, generator: module.set_bit_generator(generator),
    ),
}


class OwnGenerators(generators.OwnGenerators):
    """The opponents' own global random generators, which are in force only while they play.

    So the opponents and the learner do not disturb each other's random numbers.
    """

    libraries = _LIBRARIES


class _Opponent:
    """One opponent's loaded code, from which a new bot is made for each game.

    A module that was loaded from a file cannot be copied or pickled. So a deep copy shares it, and
    a pickle loads the file again.
    """

    def __init__(self, spelling: Spelling, number: int) -> None:
        """Load the bot `spelling`. `number` counts the earlier opponents with the same spelling."""
        self._arguments = spelling, number
        spec = python_seat(spelling, "an environment")
        self.kind = spec.kind
        self.is_greedy = spec.target == "greedy"
        with OwnGenerators(0):  # so that any random numbers drawn at import are always the same
            self._code = GuestCode(spec, copy=number)

    def new_bot(self) -> "_Bot":
        return _Bot(self, self._code.new_bot().choose)

    def __deepcopy__(self, memo: dict[int, object]) -> "_Opponent":
        return self if self.kind == "file" else _Opponent(*deepcopy(self._arguments, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Opponent, self._arguments


class _Bot:
    """An opponent in one game.

    A bot from a file is made anew when it is unpickled, and so forgets the game so far.
    """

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
    """The learner's opponents, who sit after it in the order of `spellings`."""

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
        """Return new bots by seat for `game`, and the random generators that they play with.

        The generators are None if all the bots are shipped ones, which use no global generator.
        """
        if all(opponent.kind == "shipped" for opponent in self._opponents):
            return self._new_bots(learner), None
        own = OwnGenerators(derived_seed("opponents", game.seed))
        with own:
            return self._new_bots(learner), own

    def episode(self, game: Game, learner: int) -> Episode:
        """Return an episode of `game` with the learner at the seat `learner` and new opponents."""
        if all(opponent.is_greedy for opponent in self._opponents):
            return AgainstGreedy(game, learner)
        return AgainstBots(game, learner, *self.seated(game, learner))

    def _new_bots(self, learner: int) -> dict[int, Any]:
        turns = enumerate(self._opponents, learner + 1)
        return {turn % self.players: opponent.new_bot() for turn, opponent in turns}
