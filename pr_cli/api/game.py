"""`Game` and `View`, which make each other. No other module changes a game's live state.

Users' arguments are typed `Any` here and in base_view.py. Compiled code would refuse any other type
with an error of its own, NumPy's integers too, and the two builds have to behave alike.
"""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from pr_cli.ai.greedy import greedy_move
from pr_cli.ai.playout import play_on
from pr_cli.api.base_view import BaseView, SharedState, checked_seat
from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.notation import CODES, MOVES, IllegalMove, Move, parse
from pr_cli.api.position.key import key_of
from pr_cli.api.position.writer import endings_of, write_position
from pr_cli.api.rules import Rules, starting_state
from pr_cli.api.search_arguments import chance_of_random_move, checked_count
from pr_cli.api.seeds import BotRandom, bot_seed, checked_seed
from pr_cli.core import flow, scoring
from pr_cli.core.bits import ids_in
from pr_cli.core.components import LAST_ROUND, NONE
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.recorder import Recorder
from pr_cli.core.rng import MAX_SEED, Rng, seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt
from pr_cli.core.visibility import EVERYONE, seen_state
from pr_cli.util.spelling import quoted

_BASE_RULES: Final = Rules()
_CODES: Final = CODES
_MOVES: Final = MOVES


def _set_up(players: Any, seed: int, rules: Any, tiles_are_told: bool = False) -> State:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, not {quoted(rules)}")
    if not hasattr(players, "__index__") or players not in SETUPS:
        raise ValueError(
            f"a game has {min(SETUPS)} to {max(SETUPS)} players, not {quoted(players)}"
        )
    return starting_state(int(players), seed, rules, tiles_are_told)


def _at_position(data: object, seed: int, tiles_are_told: bool) -> Game:
    from pr_cli.api.position.reader import read_position

    state, rules = read_position(data, seed, tiles_are_told)
    return Game(seed=seed, rules=rules, _state=state)


class Game:
    """One game, always at a decision or over: the engine makes forced moves itself."""

    def __init__(
        self,
        players: Any = 4,
        seed: Any = None,
        rules: Any = None,
        *,
        _state: State | None = None,
    ) -> None:
        """Set up a game for 2 to 5 players. With no seed one is drawn; `rules` is a `Rules`."""
        self._seed: int = seed if _state else checked_seed(seed)
        self._rules: Any = _BASE_RULES if rules is None else rules
        self._state: State = _state if _state else _set_up(players, self._seed, self._rules)
        self._random: list[BotRandom] | None = None
        self._shared: SharedState | None = None

    @staticmethod
    def from_position(data: object, seed: Any = None) -> Game:
        """The game at a position. The seed shuffles what is left open, and all later tiles."""
        return _at_position(data, checked_seed(seed), False)

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def rules(self) -> Rules:
        rules: Rules = self._rules
        return rules

    @property
    def players(self) -> int:
        """The number of players."""
        return self._state.ruleset.players

    @property
    def over(self) -> bool:
        return self._state.step is GAME_OVER

    @property
    def seat(self) -> int:
        """Who decides. It means nothing once the game is over."""
        return self._state.seat

    @property
    def decision(self) -> str | None:
        """What is being decided, such as "role" or "captain"; None once the game is over."""
        return self._state.step.decision or None

    @property
    def legal(self) -> list[Move]:
        """The legal moves, in a fixed order with `pass` last."""
        return legal_moves(self._state)

    @property
    def switches(self) -> list[Move]:
        """The `off` and `on` moves open to the seat that decides."""
        return legal_switches(self._state)

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def end(self) -> list[str]:
        """The endings triggered so far."""
        return endings_of(self._state)

    @property
    def scores(self) -> list[Any]:
        """The totals by seat, as if the game ended now: ints, unless a bid leaves a fraction."""
        state = self._state
        seats = range(state.ruleset.players)
        return [scoring.score(state.ruleset, state.players[seat], seat) for seat in seats]

    @property
    def winners(self) -> list[int]:
        """The seats that win after the tie-break, as if the game ended now."""
        return ids_in(scoring.winners(self._state))

    def play(self, move: object) -> None:
        """Make a move or a switch, or several in turn from a list or a tuple.

        IllegalMove says why not, and leaves the game as it was.
        """
        if isinstance(move, str) or not isinstance(move, (list, tuple)) or not move:
            self._play_one(move)
            return
        for game in (Game(seed=self._seed, _state=self._state.copy()), self):
            for each in move:
                game._play_one(each)

    def playout(
        self, seed: Any = None, *, policy: Any = "random", epsilon: Any = 0, rounds: Any = None
    ) -> None:
        """Play to the end, or until so many more rounds have begun, by "random" or "greedy".

        Each move is a random one with the chance `epsilon`. A seed replaces the game's own chance.
        """
        state, at_random = self._state, chance_of_random_move(policy, epsilon)
        ahead = LAST_ROUND if rounds is None else checked_count(rounds, "rounds", 0)
        rng = state.rng if seed is None else seeded(checked_seed(seed))
        self._leave_views_behind()
        state.rng = rng
        play_on(state, at_random, state.round + min(ahead, LAST_ROUND))

    def evaluate(self) -> list[float]:
        """Each seat's chance of winning, by the champion's network with no search."""
        from pr_cli.ai.estimates import chances
        from pr_cli.api.network import SHIPPED

        return chances(self._state, SHIPPED.network)

    def placements(self, limit: Any) -> list[tuple[Move, ...]]:
        """Good ways to place all of the seat's workers, best first; none at another decision."""
        from pr_cli.ai.estimates import placements
        from pr_cli.api.network import SHIPPED

        found = placements(self._state, SHIPPED.network, checked_count(limit, "limit", 1))
        return [tuple([_MOVES[code] for code in codes]) for codes in found]

    def key(self) -> bytes:
        """Equal for games whose positions are, whatever the order of their stacks."""
        return key_of(self._state)

    def view(self, seat: Any) -> View:
        """What a seat may know at this moment."""
        return view_of(self, checked_seat(seat, self.players))

    def position(self) -> dict[str, Any]:
        """The whole position as JSON data, hidden things included."""
        return write_position(self._state, True)

    def copy(self) -> Game:
        """An exact copy, which plays out alike unless given a seed."""
        twin = Game(seed=self._seed, rules=self._rules, _state=self._state.copy())
        if self._random is not None:
            twin._restore_random(self._saved_random())
        return twin

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        rng = self._state.rng
        chance = (rng.a, rng.b, rng.c, rng.counter)
        unwritten = (chance, self._state.switches_in_a_row, self._saved_random())
        return _unpickle, (
            self.position(),
            self._seed,
            self._rules,
            *unwritten,
            are_tiles_told(self),
        )

    def __repr__(self) -> str:
        now = "over" if self.over else f"seat {self.seat} to decide {self.decision}"
        return f"<Game of {self.players}, seed {self._seed}, round {self.round}, {now}>"

    def _play_one(self, move: object) -> None:
        state = self._state
        code = code_of(move)
        if play_if_legal(self, code):
            return
        if not flow.can_switch(state, code):
            from pr_cli.api.refusals import why_illegal

            raise IllegalMove(why_illegal(state, move))
        self._leave_views_behind()
        flow.switch(state, code)

    def _leave_views_behind(self) -> None:
        """Before a change: give the views that someone has kept a copy of the state."""
        if self._shared is not None and self._shared.views > 0:
            self._shared.state = self._state.copy()
            self._shared = None

    def _random_by_seat(self) -> list[BotRandom]:
        if self._random is None:
            self._random = [BotRandom(bot_seed(self._seed, seat)) for seat in range(self.players)]
        return self._random

    def _saved_random(self) -> list[object]:
        return [random.saved() for random in self._random or []]

    def _restore_random(self, saved: list[object]) -> None:
        for seat, random in enumerate(saved):
            self._random_by_seat()[seat].restore(random)


class View(BaseView):
    """What one seat may know. Read-only, and it still shows its own moment if a bot keeps it."""

    def sample(self, seed: Any = None) -> Game:
        """A game to search in, its stack and its chance drawn afresh from `rng` or the seed."""
        seed = self.rng.randint(0, MAX_SEED) if seed is None else checked_seed(seed)
        return Game(seed=seed, rules=self.rules, _state=redealt(self._shared.state, seeded(seed)))


def _unpickle(
    position: object,
    seed: int,
    rules: Rules,
    chance: tuple[int, int, int, int],
    switches_in_a_row: int,
    random: list[object],
    tiles_are_told: bool = False,
) -> Game:
    game = _at_position(position, seed, tiles_are_told)
    game._rules = rules
    game._state.rng = Rng(chance[0], chance[1], chance[2], chance[3])
    game._state.switches_in_a_row = switches_in_a_row
    game._restore_random(random)
    return game


# The rest is for the outer layers, and not for users. A `State` that they get is their own copy,
# and has nothing that is secret from its viewer, unless the function says otherwise.


def start_game(
    players: int, seed: int | None, rules: Rules, position: object, tiles_are_told: bool
) -> Game:
    """A new game, or the one at a position, which has its own players and rules.

    One whose tiles are told stops for each, with `reveal` moves. Users are never handed one.
    """
    seed = checked_seed(seed)
    if position is None:
        return Game(seed=seed, rules=rules, _state=_set_up(players, seed, rules, tiles_are_told))
    return _at_position(position, seed, tiles_are_told)


def are_tiles_told(game: Game) -> bool:
    return game._state.tiles_are_told


def wants_tile(game: Game) -> bool:
    """Whether the game waits to be told a tile, and not for a seat."""
    return game._state.step.is_chance


def with_tiles_by_chance(game: Game) -> Game:
    """A copy in which the generator turns up the tiles from here on."""
    twin = game.copy()
    flow.leave_tiles_to_chance(twin._state)
    return twin


def code_of(move: object) -> i64:
    """The core's number for a move in any spelling, or NONE if it is no move."""
    if not isinstance(move, str):
        return NONE
    code = _CODES.get(move)
    if code is not None:
        return code
    parsed = parse(move)
    if parsed is None:
        return NONE
    return _CODES[parsed]


def greedys_move(view: View) -> Move:
    if not view._decides() or view._shared.state.step is GAME_OVER:
        raise ValueError(f"seat {view.seat} has nothing to decide in this view")
    return _MOVES[greedy_move(view._shared.state)]


def play_if_legal(game: Game, code: i64) -> bool:
    """Make a move, but no switch, with no words spent on a refusal."""
    if not game._state.is_legal(code):
        return False
    game._leave_views_behind()
    flow.play(game._state, code)
    return True


def record(game: Game, takes_snapshots: bool = False) -> Recorder:
    """Record the game from here on. Its views then have a history; its copies do not."""
    recorder = Recorder(takes_snapshots)
    game._state.observer = recorder
    return recorder


def view_of(game: Game, seat: i64) -> View:
    """`Game.view`, for a seat that needs no checking."""
    if game._shared is None:
        game._shared = SharedState(game._state)
    observer = game._state.observer
    history = observer.history if isinstance(observer, Recorder) else None
    return View(game._shared, seat, game._random_by_seat()[seat], history)


def deciders_view(state: State, random: BotRandom) -> View:
    """A view of a state that belongs to no game. It is good until that state changes."""
    return View(SharedState(state), state.seat, random, None)


def set_time_left(view: View, seconds: float | None) -> None:
    view._time_left = seconds


def history_entries(view: View, start: int) -> list[int]:
    """The recorder's entries from `start` up to the view's moment."""
    return view._history_from(start)


def live_state(game: Game) -> State:
    """No copy, and with its secrets: only for env/ to read, which cannot spare the time for one."""
    return game._state


def shown_state(view: View) -> State:
    """The same for a view."""
    return view._shared.state


def game_as_seen(game: Game, viewer: i64) -> State:
    return seen_state(game._state, viewer)


def view_as_state(view: View) -> State:
    """What the view shows, in the core's numbers."""
    return seen_state(view._shared.state, view._seat)


def view_with_chips(view: View) -> State:
    """The same with everyone's chips, which a bot can count from the moves, as `sample` does."""
    return seen_state(view._shared.state, EVERYONE)
