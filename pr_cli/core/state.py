"""Everything on the table, and the step that play has reached."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i16, i64, u8

from pr_cli.core.bits import bit, contains, first, rest, size, with_member
from pr_cli.core.buildings import PLACE_COUNT
from pr_cli.core.components import GOOD_COUNT, NONE, OUT_OF_CHIPS, ROLE_COUNT
from pr_cli.core.moves import target_of, verb_of
from pr_cli.core.player import Player
from pr_cli.core.refusal import NOT_OPEN, Refusal
from pr_cli.core.rng import Rng
from pr_cli.core.ruleset import Ruleset

MAX_LEGAL_MOVES: Final = 48
NO_BARRELS: Final = vec[i64]([0] * GOOD_COUNT)


class Step:
    """A point in the game at which one seat acts. Each role is a short chain of steps.

    The flow asks the step for its moves. It hands the one chosen to `play`, except that a `pass`,
    or having no move at all, calls `finish`. Either may set the state's next step and seat. A step
    that never offers a move is therefore simply something that happens.
    """

    def __init__(self, name: str, role: i64, decision: str = "", waits_at: i64 = 2) -> None:
        """Make a step of the phase of `role`, which is NONE for a step that has no single phase.

        Positions refer to the step by `name`, and bots see `decision`. Play stops here for an
        answer if the step offers at least `waits_at` moves.
        """
        self.name = name
        self.role = role
        self.decision = decision
        self.waits_at = waits_at
        self.is_chance = False

    def offer(self, state: State) -> None:
        """Add the legal moves to `state`, in rising order and with `pass` last."""

    def why_not(self, state: State, move: i64) -> Refusal | None:
        """Return why `move` is not legal, or None for exactly the moves that `offer` lists."""
        return NOT_OPEN

    def play(self, state: State, move: i64) -> None:
        """Make `move`, which is one of those offered and is not `pass`."""

    def finish(self, state: State) -> None:
        """Close the step and set the next one."""


# A role ends its phase by going to this step; the flow takes over from there.
PHASE_OVER: Final = Step("phase-over", NONE)
GAME_OVER: Final = Step("game-over", NONE, waits_at=0)


class Observer:
    """A listener that the rules call as a game is played, if it is the state's `observer`."""

    def note_move(self, state: State, move: i64, forced: bool) -> None:
        """Note that `move` is about to be made. It is NONE for a step that has no move."""

    def note_tile_turned_up(self, tile: i64) -> None:
        """Note that `tile` has left the stack, for the row or for a player."""

    def note_draw(self, tile: i64) -> None:
        """Note that the last `draw` move brought `tile`."""


_ZERO: Final[i64] = 0
_FIRST_ROUND: Final[i64] = 1
_PER_GOOD: Final = vec[i64]([0] * GOOD_COUNT)
_PER_ROLE: Final = vec[i64]([0] * ROLE_COUNT)
_PER_PLACE: Final = vec[u8]([0] * PLACE_COUNT)
_EMPTY_SHIPS: Final = vec[i64]([NONE] * 3)
_NO_MOVES: Final = vec[i16]([0] * MAX_LEGAL_MOVES)


class State:
    """One moment of a game: the players, the supplies, the step reached and its legal moves.

    Arrays hold counts by good, role or ship. Sets of ids, such as `in_play`, `for_sale`, `endings`
    and `free_roles`, are bit sets. `seat` is the seat to act, and `chooser` the one that took
    `role`.
    """

    def __init__(self, ruleset: Ruleset, rng: Rng, like: State | None = None) -> None:
        """Make an empty table, or a copy of `like` that has no observer."""
        self.ruleset = ruleset
        self.rng = rng
        self.observer: Observer | None = None
        players = vec[Player](capacity=ruleset.players)
        for seat in range(ruleset.players):
            players = append(players, Player(like.players[seat] if like else None))
        self.players: vec[Player] = players

        # The supplies.
        self.colonists: i64 = like.colonists if like else _ZERO
        self.nobles: i64 = like.nobles if like else _ZERO
        self.chips: i64 = like.chips if like else _ZERO
        self.quarries: i64 = like.quarries if like else _ZERO
        self.goods: vec[i64] = (like.goods if like else _PER_GOOD)[:]
        self.in_play: i64 = like.in_play if like else _ZERO
        self.for_sale: i64 = like.for_sale if like else _ZERO
        self._copies: vec[u8] = (like._copies if like else _PER_PLACE)[:]

        # The tiles. The top of the stack is `stack[stack_size - 1]`. Copies of a state share the
        # array, so it is replaced and never changed.
        self.stack: vec[u8] = like.stack if like else _PER_PLACE
        self.stack_size: i64 = like.stack_size if like else _ZERO
        # Whether a step of chance waits to be told its tile, or leaves that to the generator.
        self.tiles_are_told: bool = like.tiles_are_told if like else False
        self.face_up: vec[i64] = (like.face_up if like else _PER_GOOD)[:]
        self.discards: vec[i64] = (like.discards if like else _PER_GOOD)[:]

        # The ships and the trading house.
        self.colonist_ship: i64 = like.colonist_ship if like else _ZERO
        self.noble_ship: i64 = like.noble_ship if like else _ZERO
        self.ship_good: vec[i64] = (like.ship_good if like else _EMPTY_SHIPS)[:]
        self.aboard: vec[i64] = (like.aboard if like else _PER_GOOD)[:]  # by good (CAP-2)
        self.trading_house: vec[i64] = (like.trading_house if like else _PER_GOOD)[:]

        # The round.
        self.round: i64 = like.round if like else _FIRST_ROUND
        self.governor: i64 = like.governor if like else _ZERO
        self.endings: i64 = like.endings if like else _ZERO
        self.role_doubloons: vec[i64] = (like.role_doubloons if like else _PER_ROLE)[:]
        self.free_roles: i64 = like.free_roles if like else ruleset.roles
        self.taken: vec[i64] = (like.taken if like else _PER_ROLE)[:]  # the first `taken_count`
        self.taken_count: i64 = like.taken_count if like else _ZERO

        # The phase. `resume` is where play goes on after a guest's move or a tile turned up.
        self.role: i64 = like.role if like else NONE
        self.chooser: i64 = like.chooser if like else _ZERO
        self.seat: i64 = like.seat if like else _ZERO
        self.step: Step = like.step if like else PHASE_OVER
        self.resume: Step = like.resume if like else PHASE_OVER
        self.switches_in_a_row: i64 = like.switches_in_a_row if like else _ZERO

        # What the step under way has to remember.
        self.drawn: i64 = like.drawn if like else NONE  # a tile that is yet to be laid
        self.stood: Player | None = like.stood if like else None  # before the workers were lifted
        self.buying: i64 = like.buying if like else NONE  # a building not yet fully paid
        self.owed: i64 = like.owed if like else _ZERO
        self.paid_with: i64 = like.paid_with if like else _ZERO
        self.kinds: i64 = like.kinds if like else _ZERO  # goods produced, supplied or stored
        self.saved: vec[i64] = (like.saved if like else _PER_GOOD)[:]
        # The barrels that the craftsman's chooser produced, for a specialty-factory. Copies share
        # this array too, so it is replaced and never changed.
        self.produced: vec[i64] = like.produced if like else NO_BARRELS
        self.small_wharf_load: i64 = like.small_wharf_load if like else _ZERO
        # The captain's phase: whether the seats are on their first turns, whether the chooser has
        # had the privilege, and how many turns in a row have passed with no load.
        self.first_turns: bool = like.first_turns if like else False
        self.chooser_has_loaded: bool = like.chooser_has_loaded if like else False
        self.idle_turns: i64 = like.idle_turns if like else _ZERO

        # The legal moves. If the first come from `offer_each`, they are kept as a verb and a set of
        # targets (`_leading`), since most are never read. Any others are in `_legal`.
        self._leading_verb: i64 = like._leading_verb if like else _ZERO
        self._leading: i64 = like._leading if like else _ZERO
        self._leading_count: i64 = like._leading_count if like else _ZERO
        self._legal: vec[i16] = (like._legal if like else _NO_MOVES)[:]
        self.legal_count: i64 = like.legal_count if like else _ZERO

    def copy(self) -> State:
        return State(self.ruleset, self.rng.copy(), self)

    @property
    def player(self) -> Player:
        """The player who is to act."""
        return self.players[self.seat]

    def seat_after(self, seat: i64) -> i64:
        return _ZERO if seat + 1 == self.ruleset.players else seat + 1

    def next_seat(self) -> bool:
        """Pass the turn on, and return False if it has come round to the chooser again."""
        self.seat = self.seat_after(self.seat)
        return self.seat != self.chooser

    def offer(self, move: i64) -> None:
        """Add `move` to the legal moves."""
        self._legal[self.legal_count] = int(move)
        self.legal_count += 1

    def offer_each(self, verb: i64, targets: i64) -> None:
        """Add a legal move for each id in the set `targets`, made of `verb` and that id."""
        if self.legal_count == 0:
            self._leading_verb, self._leading = verb, targets
            self.legal_count = self._leading_count = size(targets)
            return
        while targets:
            self.offer(verb + first(targets))
            targets = rest(targets)

    def withdraw_moves(self) -> None:
        """Empty the list of legal moves. The old ones stay in memory, unused."""
        self._leading = self._leading_count = self.legal_count = _ZERO

    def forget_moves(self) -> None:
        """Empty the list of legal moves and erase them, for a copy that must keep them secret."""
        self.withdraw_moves()
        self._leading_verb = 0
        self._legal = _NO_MOVES[:]

    def legal_move(self, index: i64) -> i64:
        """Return the legal move at `index`, which must be below `legal_count`."""
        if index >= self._leading_count:
            return int(self._legal[index])
        targets = self._leading
        for _skipped in range(index):
            targets = rest(targets)
        return self._leading_verb + first(targets)

    def is_legal(self, move: i64) -> bool:
        if verb_of(move) == self._leading_verb and contains(self._leading, target_of(move)):
            return True
        for index in range(self._leading_count, self.legal_count):
            if self.legal_move(index) == move:
                return True
        return False

    def copies_left(self, building: i64) -> i64:
        return int(self._copies[building])

    def set_copies_left(self, building: i64, copies: i64) -> None:
        self._copies[building] = int(copies)
        self.for_sale = with_member(self.for_sale, building, copies > 0)

    def set_stack(self, tiles: list[int]) -> None:
        """Replace the stack with `tiles`, of which the last is the top."""
        self.stack, self.stack_size = vec[u8](tiles), len(tiles)

    def set_produced(self, barrels: list[int]) -> None:
        """Replace `produced`, the chooser's barrels by good in the craftsman's phase."""
        self.produced = vec[i64](barrels)

    def trigger(self, ending: i64) -> None:
        """Note that `ending` has been reached, so the game ends with this round."""
        self.endings |= bit(ending)

    def award_chips(self, player: Player, chips: i64) -> None:
        """Give `player` the full number of `chips`, even if the supply has fewer (RND-4).

        An empty supply triggers the end of the game.
        """
        player.chips += chips
        self.chips -= chips
        if self.chips <= 0:
            self.chips = 0
            self.trigger(OUT_OF_CHIPS)

    def take_barrels(self, player: Player, good: i64, barrels: i64) -> None:
        """Move `barrels` of `good` from the supply to `player`."""
        player.goods[good] += barrels
        self.goods[good] -= barrels

    def return_barrels(self, player: Player, good: i64, barrels: i64) -> None:
        """Move `barrels` of `good` from `player` back to the supply (RND-3)."""
        self.take_barrels(player, good, -barrels)

    def bring_colonist(self, player: Player, place: i64) -> None:
        """Put a new colonist on `player`'s `place`, as a hospice or university does.

        It comes from the supply, or else from the ship. If both are empty, none comes (SET-4,
        BLD-4).
        """
        if self.colonists > 0:
            self.colonists -= 1
        elif self.colonist_ship > 0:
            self.colonist_ship -= 1
        else:
            return
        player.add_workers(place, 1)
