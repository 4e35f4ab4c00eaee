"""`Game` and `View`, and the functions through which the outer layers reach a game's state.

The two classes share a module because each makes the other. No other module changes a game's live
state.

Users' arguments are typed `Any` here and in base_view.py. With an exact type, compiled code would
refuse other types, even NumPy's integers, with an error of its own, and the compiled and the
interpreted build have to behave alike.
"""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from pr_cli.ai.greedy import greedy_move
from pr_cli.ai.playout import play_on
from pr_cli.api.base_view import BaseView, SharedState, checked_seat
from pr_cli.api.display import as_html, as_text
from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.notation import CODES, MOVES, IllegalMove, Move, parse
from pr_cli.api.position.key import key_of
from pr_cli.api.position.writer import endings_of, write_position
from pr_cli.api.preview import preview_of
from pr_cli.api.rules import Rules, starting_state
from pr_cli.api.search_arguments import chance_of_random_move, checked_count
from pr_cli.api.seeds import BotRandom, bot_seed, checked_seed
from pr_cli.api.view_parts import SeatPreview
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
# Compiled code reads a `Final` of its own module without looking up the name.
_CODES: Final = CODES
_MOVES: Final = MOVES


def _set_up(players: Any, seed: int, rules: Any, tiles_are_told: bool = False) -> State:
    """Check `players` and `rules`, and return the state of a new game.

    With `tiles_are_told`, each tile that is turned up is named by a `reveal` move, not by chance.
    """
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, not {quoted(rules)}")
    if not hasattr(players, "__index__") or players not in SETUPS:
        raise ValueError(
            f"a game has {min(SETUPS)} to {max(SETUPS)} players, not {quoted(players)}"
        )
    return starting_state(int(players), seed, rules, tiles_are_told)


def _at_position(data: object, seed: int, tiles_are_told: bool) -> Game:
    """Return a game that starts at the position `data`. `tiles_are_told` is as for `_set_up`."""
    from pr_cli.api.position.reader import read_position

    state, rules = read_position(data, seed, tiles_are_told)
    return Game(seed=seed, rules=rules, _state=state)


class Game:
    """One game of Puerto Rico, with everything in it, hidden things included.

    `Game(players=4, seed=None, rules=None)` sets up a new game. Until `over` is true, `seat` has to
    make one of the moves in `legal`, and `play` makes it. The engine itself makes every move that
    has no alternative. At the end, `scores` and `winners` give the result.

    Seats count from 0. `view(seat)` gives only what one seat may know. A game can be copied and
    pickled, and `print(game)` shows the board.
    """

    def __init__(
        self,
        players: Any = 4,
        seed: Any = None,
        rules: Any = None,
        *,
        _state: State | None = None,
    ) -> None:
        """Set up a game for 2 to 5 `players` under `rules`, a `Rules`; by default the base game.

        `seed` fixes all chance, and is a whole number from 0 to 2**53 - 1. Without it, one is
        drawn. Bad arguments raise ValueError, and `rules` of another type raise TypeError.

        `_state` is private: it makes a game from a ready state, and nothing is then checked.
        """
        self._seed: int = seed if _state else checked_seed(seed)
        self._rules: Any = _BASE_RULES if rules is None else rules
        self._state: State = _state if _state else _set_up(players, self._seed, self._rules)
        self._random: list[BotRandom] | None = None
        self._shared: SharedState | None = None

    @staticmethod
    def from_position(data: object, seed: Any = None) -> Game:
        """Return the game at the position `data`, which is JSON data as `position` returns it.

        `seed` shuffles the tiles whose order the position leaves open, and all later ones. An
        impossible position raises a ValueError that names the key and the cause.
        """
        return _at_position(data, checked_seed(seed), False)

    @property
    def seed(self) -> int:
        """The seed that the game was set up with, whether it was given or drawn."""
        return self._seed

    @property
    def rules(self) -> Rules:
        """The `Rules` that the game is played under."""
        rules: Rules = self._rules
        return rules

    @property
    def players(self) -> int:
        """The number of players."""
        return self._state.ruleset.players

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._state.step is GAME_OVER

    @property
    def seat(self) -> int:
        """The seat that is to decide, counted from 0. It means nothing once the game is over."""
        return self._state.seat

    @property
    def decision(self) -> str | None:
        """What is being decided, such as "role" or "captain"; None once the game is over."""
        return self._state.step.decision or None

    @property
    def legal(self) -> list[Move]:
        """The legal moves of the seat that decides, in a fixed order with `pass` last."""
        return legal_moves(self._state)

    @property
    def switches(self) -> list[Move]:
        """The moves that turn a building of the deciding seat off or on, such as `off harbor`.

        A building that is off is not used. Playing a switch does not use up the decision.
        """
        return legal_switches(self._state)

    @property
    def round(self) -> int:
        """The number of the current round, counted from 1."""
        return self._state.round

    @property
    def end(self) -> list[str]:
        """The ids of the conditions for the game's end that have been met so far."""
        return endings_of(self._state)

    @property
    def scores(self) -> list[Any]:
        """Each seat's score as if the game ended now: an int, unless a bid leaves a fraction."""
        state = self._state
        seats = range(state.ruleset.players)
        return [scoring.score(state.ruleset, state.players[seat], seat) for seat in seats]

    @property
    def winners(self) -> list[int]:
        """The seats that win after the tie-break, as if the game ended now."""
        return ids_in(scoring.winners(self._state))

    def play(self, move: object) -> None:
        """Make `move`, which is a move, a switch, or a list or tuple of them to make in turn.

        A move is a `Move` or its text, such as "build harbor". If any is not legal, IllegalMove
        says why, and the game stays as it was.
        """
        if isinstance(move, str) or not isinstance(move, (list, tuple)) or not move:
            self._play_one(move)
            return
        # A copy goes first, so that an illegal move is found before this game has changed.
        for game in (Game(seed=self._seed, _state=self._state.copy()), self):
            for each in move:
                game._play_one(each)

    def playout(
        self, seed: Any = None, *, policy: Any = "random", epsilon: Any = 0, rounds: Any = None
    ) -> None:
        """Play this game on to its end, choosing every seat's moves by `policy`.

        `policy` is "random", or "greedy" for the moves of that bot, each of which is replaced by a
        random move with the probability `epsilon`. With `rounds=2`, play stops as the second round
        from now begins.

        `seed` replaces the game's random generator, but leaves the stack of tiles in its order.
        Without a seed, all copies of a game play out alike.
        """
        state, at_random = self._state, chance_of_random_move(policy, epsilon)
        ahead = LAST_ROUND if rounds is None else checked_count(rounds, "rounds", 0)
        rng = state.rng if seed is None else seeded(checked_seed(seed))
        self._leave_views_behind()
        state.rng = rng
        play_on(state, at_random, state.round + min(ahead, LAST_ROUND))

    def evaluate(self) -> list[float]:
        """Return each seat's chance of winning, as `champion`'s network rates it with no search.

        Once the game is over, that is each seat's share of the win.
        """
        from pr_cli.ai.estimates import chances
        from pr_cli.api.network import SHIPPED

        return chances(self._state, SHIPPED.network)

    def placements(self, limit: Any) -> list[tuple[Move, ...]]:
        """Return up to `limit` good ways to place the deciding seat's workers, best first.

        Each is a tuple of moves that `play` takes. At any decision but "mayor" the list is empty.
        """
        from pr_cli.ai.estimates import placements
        from pr_cli.api.network import SHIPPED

        found = placements(self._state, SHIPPED.network, checked_count(limit, "limit", 1))
        return [tuple([_MOVES[code] for code in codes]) for codes in found]

    def key(self) -> bytes:
        """Return bytes that identify the position, for use in a transposition table.

        Two games have the same key if their positions differ at most in the order of the stack of
        tiles. A later release may give other keys, so do not store them.
        """
        return key_of(self._state)

    def view(self, seat: Any) -> View:
        """Return a `View` of what `seat` may know at this moment."""
        return view_of(self, checked_seat(seat, self.players))

    def position(self) -> dict[str, Any]:
        """Return the whole position as JSON data, hidden things included."""
        return write_position(self._state, True)

    def copy(self) -> Game:
        """Return an independent copy, with the same tiles and random numbers to come."""
        twin = Game(seed=self._seed, rules=self._rules, _state=self._state.copy())
        if self._random is not None:
            twin._restore_random(self._saved_random())
        return twin

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the game as its position, and the few things that a position does not hold."""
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

    def __str__(self) -> str:
        """Return the board as text, with everyone's chips."""
        return as_text(seen_state(self._state, EVERYONE))

    def _repr_html_(self) -> str:
        """Return the board as a drawing, which a notebook shows."""
        return as_html(seen_state(self._state, EVERYONE))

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
        """Give the views that still exist a copy of the state. Call this before any change."""
        if self._shared is not None and self._shared.views > 0:
            self._shared.state = self._state.copy()
            self._shared = None

    def _random_by_seat(self) -> list[BotRandom]:
        """Return the generators behind each seat's `view.rng`, which are made on first use."""
        if self._random is None:
            self._random = [BotRandom(bot_seed(self._seed, seat)) for seat in range(self.players)]
        return self._random

    def _saved_random(self) -> list[object]:
        return [random.saved() for random in self._random or []]

    def _restore_random(self, saved: list[object]) -> None:
        for seat, random in enumerate(saved):
            self._random_by_seat()[seat].restore(random)


class View(BaseView):
    """What one seat may know of a game at one moment. A bot is given one for each decision.

    `decision` says what is asked, and `legal` lists the possible answers. `me` and `players` show
    what each seat owns, and attributes such as `roles`, `ships` and `supply` show the board.
    `preview` says what a move would bring each seat, and methods such as `price` and `output` work
    out figures by the engine's rules. `sample` gives a `Game` in which to try moves, and
    `print(view)` shows the board.

    A view hides the order of the stack of tiles and the game's seed. Until the end it also hides
    the other seats' victory point chips, unless the rules have `open_scores`.

    A view is read-only, and still shows its own moment after the game has moved on. It cannot be
    pickled: use its `position()` or `sample()`.
    """

    def preview(self, move: object) -> tuple[SeatPreview, ...]:
        """Return what `move` and the rest of its phase would bring each seat, indexed by seat.

        `greedy` makes every later choice in the phase, for this seat too. Nothing that is hidden
        from this seat has any effect on the result. Unless `move` is one of `legal` or a switch,
        IllegalMove is raised with the reason.
        """
        state, code = self._shared.state, code_of(move)
        if self.decision is None:
            raise IllegalMove(f"seat {self._seat} has nothing to decide in this view")
        if not state.is_legal(code) and not flow.can_switch(state, code):
            from pr_cli.api.refusals import why_illegal

            raise IllegalMove(why_illegal(state, move))
        return preview_of(state, code)

    def sample(self, seed: Any = None) -> Game:
        """Return a `Game` that agrees with this view, in which to search or try moves.

        Its stack of tiles is shuffled afresh by `seed`, or by a seed drawn from `rng`. It has
        everyone's true chips, since those can be counted from the moves.
        """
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
    """Return the game that `Game.__reduce__` pickled.

    `chance` is the state of the generator that shuffles the tiles, and `tiles_are_told` says that
    the tiles are named by `reveal` moves instead.

    Stored pickles call this function by name, so its name and its parameters have to stay.
    """
    game = _at_position(position, seed, tiles_are_told)
    game._rules = rules
    game._state.rng = Rng(chance[0], chance[1], chance[2], chance[3])
    game._state.switches_in_a_row = switches_in_a_row
    game._restore_random(random)
    return game


# The functions below are for pr-cli's outer layers, and not for users. They are not methods, so
# that `Game` and `View` have only public ones.


def start_game(
    players: int, seed: int | None, rules: Rules, position: object, tiles_are_told: bool
) -> Game:
    """Return a new game, or the game at `position`, which overrides `players` and `rules`.

    If `tiles_are_told`, the game turns up no tile by chance: it stops for each, and waits for a
    `reveal` move that names it. Users are never handed such a game.
    """
    seed = checked_seed(seed)
    if position is None:
        return Game(seed=seed, rules=rules, _state=_set_up(players, seed, rules, tiles_are_told))
    return _at_position(position, seed, tiles_are_told)


def are_tiles_told(game: Game) -> bool:
    """Return whether `game` learns each tile from a `reveal` move, and not by chance."""
    return game._state.tiles_are_told


def wants_tile(game: Game) -> bool:
    """Return whether `game` waits for a `reveal` move, and not for a seat's decision."""
    return game._state.step.is_chance


def with_tiles_by_chance(game: Game) -> Game:
    """Return a copy of `game` that turns up its tiles by chance from here on."""
    twin = game.copy()
    flow.leave_tiles_to_chance(twin._state)
    return twin


def code_of(move: object) -> i64:
    """Return the core's number for `move` in any spelling, or NONE if it is no move."""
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
    """Return the move that the bot `greedy` makes in `view`."""
    if not view._decides() or view._shared.state.step is GAME_OVER:
        raise ValueError(f"seat {view.seat} has nothing to decide in this view")
    return _MOVES[greedy_move(view._shared.state)]


def play_if_legal(game: Game, code: i64) -> bool:
    """Make the move numbered `code` if it is legal, and return whether it was. A switch is not."""
    if not game._state.is_legal(code):
        return False
    game._leave_views_behind()
    flow.play(game._state, code)
    return True


def record(game: Game, takes_snapshots: bool = False) -> Recorder:
    """Start recording `game`, which gives its views a history, and return the recorder.

    With `takes_snapshots`, the recorder also keeps a copy of the state before every move and every
    step that has no move. Copies of the game are not recorded.
    """
    recorder = Recorder(takes_snapshots)
    game._state.observer = recorder
    return recorder


def view_of(game: Game, seat: i64) -> View:
    """Return `game.view(seat)`, without checking `seat`."""
    if game._shared is None:
        game._shared = SharedState(game._state)
    observer = game._state.observer
    history = observer.history if isinstance(observer, Recorder) else None
    return View(game._shared, seat, game._random_by_seat()[seat], history)


def deciders_view(state: State, random: BotRandom) -> View:
    """Return the deciding seat's view of `state`, which belongs to no `Game`.

    The view has no history, and is valid only until `state` changes.
    """
    return View(SharedState(state), state.seat, random, None)


def set_time_left(view: View, seconds: float | None) -> None:
    view._time_left = seconds


def history_entries(view: View, start: int) -> list[int]:
    """Return the history of `view` from the index `start` on, as the recorder packs it."""
    return view._history_from(start)


def live_state(game: Game) -> State:
    """Return the state of `game` itself, with its secrets. The caller must not change it.

    This is for code that cannot spare the time for a copy, such as env/.
    """
    return game._state


def shown_state(view: View) -> State:
    """Return the state behind `view` itself, with its secrets. The caller must not change it."""
    return view._shared.state


def game_as_seen(game: Game, viewer: i64) -> State:
    """Return a copy of the state of `game`, without what is secret from `viewer`."""
    return seen_state(game._state, viewer)


def view_as_state(view: View) -> State:
    """Return a copy of the state behind `view`, without what is secret from its seat."""
    return seen_state(view._shared.state, view._seat)


def view_with_chips(view: View) -> State:
    """Return what `view_as_state` does, but with everyone's chips.

    A bot could count those from the moves, and `View.sample` has them too.
    """
    return seen_state(view._shared.state, EVERYONE)
