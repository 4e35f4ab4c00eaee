"""The attributes and methods of a `View`, which shows what one seat may know at one moment.

A view is made for every decision, so it has to be cheap. It copies nothing when it is made, and
works out each attribute from the game's state when that is read. See `SharedState` for how a view
that is kept still shows its own moment.
"""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any, Final, NoReturn

from mypy_extensions import i64

from pr_cli.api.display import as_html, as_text
from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.notation import Move
from pr_cli.api.position import writer
from pr_cli.api.rules import Rules
from pr_cli.api.seeds import BotRandom
from pr_cli.api.view_parts import (
    Building,
    Counts,
    PastMove,
    Phase,
    Ship,
    Supply,
    buildings_in,
    past_move,
)
from pr_cli.core import builder, craftsman, draft, scoring, tiles, trader
from pr_cli.core.bits import bit, ids_in
from pr_cli.core.buildings import BUILDING_IDS, PLACE_NAMES, PLANTS, PLANTS_FOR
from pr_cli.core.components import BUILDER, GOOD_COUNT, GOOD_NAMES, NONE, ROLE_NAMES, TRADER
from pr_cli.core.player import Player
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.visibility import seen_player, seen_state
from pr_cli.util.spelling import canonical, quoted, suggestion

_GOOD_IDS: Final = {name: good for good, name in enumerate(GOOD_NAMES)}
_PICKLING_ERROR: Final = (
    "a view and its players do not pickle; view.position() and view.sample() do"
)


def checked_seat(seat: Any, players: int) -> i64:
    """Return `seat` as an int, or raise ValueError if a game of `players` has no such seat."""
    if isinstance(seat, int) or hasattr(seat, "__index__"):
        number = int(seat)
        if 0 <= number < players:
            return number
    raise ValueError(f"the seats are 0 to {players - 1}, not {quoted(seat)}")


def _id_of(name: object, ids: dict[str, int], kind: str) -> i64:
    """Return the number that `ids` has for `name` in any spelling. An error calls it a `kind`."""
    text = str(name)
    found = ids.get(text)
    if found is None:
        found = ids.get(canonical(text))
    if found is None:
        raise ValueError(f"unknown {kind} {quoted(name)}{suggestion(text, ids)}")
    return found


class PlayerView:
    """What one seat owns, as far as the seat whose view this is may see it."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._goods: Counts | None = None
        self._island: Counts | None = None
        self._colonists: Counts | None = None
        self._nobles: Counts | None = None
        self._city: tuple[str, ...] | None = None

    @property
    def doubloons(self) -> int:
        return self._player.doubloons

    @property
    def vp(self) -> int | None:
        """The victory points in chips, or None if they are secret from the viewer."""
        return None if self._player.chips_are_secret else self._player.chips

    @property
    def goods(self) -> Counts:
        """The number of barrels of each good."""
        if self._goods is None:
            self._goods = Counts(writer.by_good(self._player.goods))
        return self._goods

    @property
    def island(self) -> Counts:
        """The number of tiles of each kind: plantations by their good, "quarry" and "forest"."""
        if self._island is None:
            self._island = Counts(writer.by_tile(self._player.tiles))
        return self._island

    @property
    def city(self) -> tuple[str, ...]:
        """The ids of the buildings owned."""
        if self._city is None:
            self._city = tuple(writer.place_names(self._player.city))
        return self._city

    @property
    def off(self) -> tuple[str, ...]:
        """The ids of the buildings that are switched off."""
        return tuple(writer.place_names(self._player.off))

    @property
    def colonists(self) -> Counts:
        """The number of colonists on each kind of tile, on each building, and in "san-juan"."""
        if self._colonists is None:
            self._colonists = Counts(writer.colonists_of(self._player))
        return self._colonists

    @property
    def nobles(self) -> Counts:
        """The number of nobles on each kind of tile, on each building, and in "san-juan"."""
        if self._nobles is None:
            self._nobles = Counts(writer.nobles_of(self._player))
        return self._nobles

    @property
    def free_island(self) -> int:
        """The number of empty spaces on the island."""
        return self._player.free_island

    @property
    def free_city(self) -> int:
        """The number of empty spaces in the city."""
        return self._player.free_city

    @property
    def empty_circles(self) -> Counts:
        """The number of empty circles on each kind of tile and on each building that has any."""
        player = self._player
        return Counts({PLACE_NAMES[p]: player.empty_circles(bit(p)) for p in ids_in(player.vacant)})

    @property
    def jobs(self) -> tuple[tuple[str, ...], ...]:
        """Everything that workers could do for this player, whether or not they are doing it.

        A job is a tuple of the places that need one worker each: `("coffee", "coffee-roaster")` for
        a barrel of coffee, `("corn",)` for one of corn, `("quarry",)` or `("harbor",)`.
        """
        player = self._player
        jobs: list[tuple[str, ...]] = []
        for place in ids_in((player.vacant | player.occupied) & ~PLANTS):
            name = PLACE_NAMES[place]
            if place < GOOD_COUNT and PLANTS_FOR[place]:
                jobs += [(name, PLACE_NAMES[p]) for p in craftsman.plants_by_barrel(player, place)]
            else:
                jobs += [(name,) for _ in range(player.circles_on(place))]
        return tuple(jobs)

    def __reduce__(self) -> NoReturn:
        raise TypeError(_PICKLING_ERROR)

    def __repr__(self) -> str:
        return f"<Player {writer.player_of(self._player)}>"


class SharedState:
    """A game's state, as the views of one moment share it. `views` counts those that exist.

    `state` begins as the game's live state. If a view still exists when the game is about to
    change, the game puts a copy here and starts a new `SharedState`. Most bots keep no view, so
    most moves need no copy.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.views: i64 = 0


class BaseView:
    """All of `View` but `preview` and `sample`, which try moves and are beside `Game`."""

    def __init__(
        self, shared: SharedState, seat: i64, random: BotRandom, history: list[int] | None
    ) -> None:
        """Make a view for `seat` of the state in `shared`. `random` supplies the view's `rng`.

        `history` is the recorder's own list of moves, or None if the game is not recorded. The list
        only ever grows, so its present length is enough to remember the history of this moment.
        """
        shared.views += 1
        self._shared = shared
        self._seat = seat
        self._random = random
        self._history = history
        self._history_length = 0 if history is None else len(history)
        self._me: PlayerView | None = None
        self._players: tuple[PlayerView, ...] | None = None
        self._supply: Supply | None = None
        self._buildings: Mapping[str, Building] | None = None
        self._time_left: float | None = None

    def __del__(self) -> None:
        self._shared.views -= 1

    # What the seat is asked.

    @property
    def seat(self) -> int:
        """The seat whose view this is, counted from 0."""
        return self._seat

    @property
    def decision(self) -> str | None:
        """What this seat is to decide, such as "role" or "captain"; None if it is not its turn."""
        return (self._shared.state.step.decision or None) if self._decides() else None

    @property
    def legal(self) -> list[Move]:
        """This seat's legal moves, in a fixed order with `pass` last; empty if not its turn."""
        return legal_moves(self._shared.state) if self._decides() else []

    @property
    def switches(self) -> list[Move]:
        """The moves that turn a building of this seat off or on, such as `off harbor`.

        Playing one does not use up the decision. There are none if it is not this seat's turn.
        """
        return legal_switches(self._shared.state) if self._decides() else []

    @property
    def time_left(self) -> float | None:
        """The seconds allowed for this answer, from when it was asked for; None if unlimited."""
        return self._time_left

    # The table, under the names that the keys of a position have.

    @property
    def me(self) -> PlayerView:
        """What this seat owns. It is the same as `players[seat]`."""
        if self._me is None:
            self._me = PlayerView(self._seen_player(self._seat))
        return self._me

    @property
    def players(self) -> tuple[PlayerView, ...]:
        """What each seat owns, in seat order."""
        if self._players is None:
            seats = range(self._shared.state.ruleset.players)
            self._players = tuple([self._player_view(seat) for seat in seats])
        return self._players

    @property
    def format(self) -> int:
        """The game's format: the number of the version of pr-cli's rulings that it follows."""
        return self._shared.state.ruleset.format.number

    @property
    def rules(self) -> Rules:
        """The game's `Rules`. Drafted or random buildings are listed once they are known."""
        stated = writer.rules_of(self._shared.state)
        stated["_format"] = self.format
        return Rules(**stated)

    @property
    def round(self) -> int:
        """The number of the current round, counted from 1."""
        return self._shared.state.round

    @property
    def governor(self) -> int:
        """The seat that chooses the first role of this round."""
        return self._shared.state.governor

    @property
    def ending(self) -> tuple[str, ...]:
        """The ids of the conditions for the game's end that have been met so far."""
        return tuple(writer.endings_of(self._shared.state))

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._shared.state.step is GAME_OVER

    @property
    def roles(self) -> Counts:
        """The doubloons that lie on each role of this game."""
        return Counts(writer.roles_of(self._shared.state))

    @property
    def taken(self) -> tuple[str, ...]:
        """The roles taken in this round, in the order in which they were taken."""
        return tuple(writer.taken_roles(self._shared.state))

    @property
    def library_spent(self) -> tuple[int, ...]:
        """In a game of two, the seats that have used their library in this round."""
        return tuple(writer.spent_libraries(self._shared.state))

    @property
    def face_up(self) -> tuple[str, ...]:
        """The plantations that lie face up for the settler phase."""
        return tuple(writer.listed(self._shared.state.face_up))

    @property
    def unseen(self) -> Counts:
        """The number of plantations of each kind in the face-down stack."""
        return Counts(writer.by_good(tiles.stack_counts(self._shared.state)))

    @property
    def discard(self) -> tuple[str, ...]:
        """The plantations that have been discarded."""
        return tuple(writer.listed(self._shared.state.discards))

    @property
    def ships(self) -> tuple[Ship, ...]:
        """The cargo ships, each with its `size`, `good` and `load`."""
        return tuple([Ship(**ship) for ship in writer.ships_of(self._shared.state)])

    @property
    def trading_house(self) -> tuple[str, ...]:
        """The good of each barrel in the trading house."""
        return tuple(writer.listed(self._shared.state.trading_house))

    @property
    def colonist_ship(self) -> int:
        """The number of colonists on the colonist ship, not counting a noble."""
        return self._shared.state.colonist_ship

    @property
    def noble_ship(self) -> int:
        """The number of nobles on the colonist ship, which is 0 or 1."""
        return self._shared.state.noble_ship

    @property
    def supply(self) -> Supply:
        """The colonists, nobles, chips, quarries, barrels and buildings left in the supply."""
        if self._supply is None:
            supply = writer.supply_of(self._shared.state)
            supply.update(goods=Counts(supply["goods"]), buildings=Counts(supply["buildings"]))
            self._supply = Supply(**supply)
        return self._supply

    @property
    def phase(self) -> Phase | None:
        """The phase under way, or None while a role is to be chosen and after the end."""
        state = self._shared.state
        if not writer.is_in_phase(state):
            return None
        used = tuple([tuple(writer.place_names(player.used)) for player in state.players])
        return Phase(None if state.role == NONE else ROLE_NAMES[state.role], state.chooser, used)

    # Figures that are worked out by the engine's own rules.

    @property
    def buildings(self) -> Mapping[str, Building]:
        """The figures of each building in play, by id. During a draft, also of those on offer."""
        if self._buildings is None:
            state = self._shared.state
            self._buildings = buildings_in(state.in_play | draft.on_offer(state), state.ruleset)
        return self._buildings

    def price(self, building: str, chooser: Any = None, seat: Any = None) -> int:
        """Return the doubloons that `building` would cost `seat` now, after its discounts.

        `seat` is by default this one. The builder's privilege counts only in a builder phase that
        the seat chose. Pass `chooser=True` or `False` for the price with or without the privilege.
        """
        state, buyer = self._shared.state, self._seat_or_own(seat)
        wanted = _id_of(building, BUILDING_IDS, "building")
        is_builder = self._has_privilege(buyer, BUILDER, chooser)
        return builder.price(state, state.players[buyer], wanted, is_builder)

    def sale_price(self, good: str, chooser: Any = None, seat: Any = None) -> int:
        """Return the doubloons that `seat` would get for selling a barrel of `good` now.

        `seat` is by default this one. The trader's privilege counts only in a trader phase that the
        seat chose. Pass `chooser=True` or `False` for the price with or without the privilege.
        """
        state, seller = self._shared.state, self._seat_or_own(seat)
        is_trader = self._has_privilege(seller, TRADER, chooser)
        return trader.sale_price(state.players[seller], _id_of(good, _GOOD_IDS, "good"), is_trader)

    def buildable(self, chooser: Any = None, seat: Any = None) -> tuple[str, ...]:
        """Return the ids of the buildings that `seat` could buy if it were its turn to build.

        `chooser` and `seat` work as for `price`. With `chooser=True` the seat may also spend the
        doubloons that lie on the builder's role. Chips that are secret from this seat count as 0.
        """
        state, number = self._shared.state, self._seat_or_own(seat)
        buyer, is_builder = self._seen_player(number), self._has_privilege(number, BUILDER, chooser)
        if is_builder:
            buyer.doubloons += state.role_doubloons[BUILDER]
        return tuple(writer.place_names(builder.affordable(state, buyer, is_builder)))

    def bonus(self, building: str, seat: Any = None) -> int:
        """Return the bonus points that `building`, owned and occupied, would give `seat` now.

        `seat` is by default this one, and need not own the building yet. Only large buildings give
        a bonus. Chips that are secret from this seat count as 0.
        """
        owner = self._seen_player(self._seat_or_own(seat))
        return scoring.bonus_if_owned(owner, _id_of(building, BUILDING_IDS, "building"))

    def output(self, seat: Any = None) -> Counts:
        """Return the barrels of each good that `seat`, by default this one, would produce now.

        The figures assume that the supply has enough barrels.
        """
        player = self._shared.state.players[self._seat_or_own(seat)]
        return Counts(
            {PLACE_NAMES[good]: craftsman.output(player, good) for good in range(GOOD_COUNT)}
        )

    def score(self, seat: Any = None) -> Any:
        """Return the score of `seat`, by default this one, as if the game ended now.

        Chips that are secret from this seat count as 0.
        """
        number = self._seat_or_own(seat)
        return scoring.score(self._shared.state.ruleset, self._seen_player(number), number)

    @property
    def history(self) -> tuple[PastMove, ...]:
        """Every move so far, oldest first. It is empty in a view taken from a bare `Game`."""
        return tuple([past_move(entry) for entry in self._history_from(0)])

    @property
    def rng(self) -> Random:
        """This seat's own `random.Random`, which gives the same numbers for the same game seed."""
        return self._random.rng

    def position(self) -> dict[str, Any]:
        """Return what this view shows as JSON data, in the format of a position."""
        return writer.write_position(seen_state(self._shared.state, self._seat), False)

    def __copy__(self) -> BaseView:
        return self

    def __deepcopy__(self, _memo: object) -> BaseView:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(_PICKLING_ERROR)

    def __repr__(self) -> str:
        return f"<View of seat {self._seat}, round {self.round}, decision {self.decision}>"

    def __str__(self) -> str:
        """Return the board as text, as this seat sees it."""
        return as_text(seen_state(self._shared.state, self._seat))

    def _repr_html_(self) -> str:
        """Return the board as a drawing, which a notebook shows."""
        return as_html(seen_state(self._shared.state, self._seat))

    def _decides(self) -> bool:
        """Return whether the game waits for this view's seat, and not for another or for a tile."""
        state = self._shared.state
        return self._seat == state.seat and not state.step.is_chance

    def _has_privilege(self, seat: i64, role: i64, chooser: Any) -> bool:
        """Return whether `seat` chose `role` and is in its phase. A `chooser` overrides that."""
        if chooser is not None:
            return bool(chooser)
        state = self._shared.state
        return writer.is_in_phase(state) and state.role == role and state.chooser == seat

    def _seat_or_own(self, seat: object) -> i64:
        return (
            self._seat if seat is None else checked_seat(seat, self._shared.state.ruleset.players)
        )

    def _history_from(self, start: int) -> list[int]:
        return [] if self._history is None else self._history[start : self._history_length]

    def _seen_player(self, seat: i64) -> Player:
        return seen_player(self._shared.state, self._seat, seat)

    def _player_view(self, seat: i64) -> PlayerView:
        return self.me if seat == self._seat else PlayerView(self._seen_player(seat))
