"""All that a `View` shows: what one seat may know at one moment, worked out when it is read."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any, Final, NoReturn

from mypy_extensions import i64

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
from pr_cli.core.buildings import BUILDING_IDS, PLACE_NAMES
from pr_cli.core.components import BUILDER, GOOD_COUNT, GOOD_NAMES, NONE, ROLE_NAMES, TRADER
from pr_cli.core.player import Player
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.visibility import seen_player, seen_state
from pr_cli.util.spelling import canonical, quoted, suggestion

_GOOD_IDS: Final = {name: good for good, name in enumerate(GOOD_NAMES)}
_NO_PICKLE: Final = "a view and its players do not pickle; view.position() and view.sample() do"


def checked_seat(seat: Any, players: int) -> i64:
    if isinstance(seat, int) or hasattr(seat, "__index__"):
        number = int(seat)
        if 0 <= number < players:
            return number
    raise ValueError(f"the seats are 0 to {players - 1}, not {quoted(seat)}")


def _id_of(name: object, ids: dict[str, int], kind: str) -> i64:
    text = str(name)
    found = ids.get(text)
    if found is None:
        found = ids.get(canonical(text))
    if found is None:
        raise ValueError(f"unknown {kind} {quoted(name)}{suggestion(text, ids)}")
    return found


class PlayerView:
    """What one seat owns, as another may see it."""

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
        """The chips, or None where they are secret."""
        return None if self._player.chips_are_secret else self._player.chips

    @property
    def goods(self) -> Counts:
        if self._goods is None:
            self._goods = Counts(writer.by_good(self._player.goods))
        return self._goods

    @property
    def island(self) -> Counts:
        if self._island is None:
            self._island = Counts(writer.by_tile(self._player.tiles))
        return self._island

    @property
    def city(self) -> tuple[str, ...]:
        if self._city is None:
            self._city = tuple(writer.place_names(self._player.city))
        return self._city

    @property
    def off(self) -> tuple[str, ...]:
        return tuple(writer.place_names(self._player.off))

    @property
    def colonists(self) -> Counts:
        if self._colonists is None:
            self._colonists = Counts(writer.colonists_of(self._player))
        return self._colonists

    @property
    def nobles(self) -> Counts:
        if self._nobles is None:
            self._nobles = Counts(writer.nobles_of(self._player))
        return self._nobles

    def __reduce__(self) -> NoReturn:
        raise TypeError(_NO_PICKLE)

    def __repr__(self) -> str:
        return f"<Player {writer.player_of(self._player)}>"


class SharedState:
    """A state that views share with the game, until the game moves on while one is still kept."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.views: i64 = 0


class BaseView:
    """`View` adds `sample`, which makes a `Game`, and so stands beside that class."""

    def __init__(
        self, shared: SharedState, seat: i64, random: BotRandom, history: list[int] | None
    ) -> None:
        """`history` is the recorder's list, which only ever grows."""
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

    # The question. It is empty in the view of a seat that is not to decide.

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def decision(self) -> str | None:
        return (self._shared.state.step.decision or None) if self._decides() else None

    @property
    def legal(self) -> list[Move]:
        return legal_moves(self._shared.state) if self._decides() else []

    @property
    def switches(self) -> list[Move]:
        return legal_switches(self._shared.state) if self._decides() else []

    @property
    def time_left(self) -> float | None:
        """The seconds that there were for this answer when it was asked for, or None."""
        return self._time_left

    # The keys of a position.

    @property
    def me(self) -> PlayerView:
        if self._me is None:
            self._me = PlayerView(self._seen_player(self._seat))
        return self._me

    @property
    def players(self) -> tuple[PlayerView, ...]:
        if self._players is None:
            seats = range(self._shared.state.ruleset.players)
            self._players = tuple([self._player_view(seat) for seat in seats])
        return self._players

    @property
    def format(self) -> int:
        return self._shared.state.ruleset.format.number

    @property
    def rules(self) -> Rules:
        stated = writer.rules_of(self._shared.state)
        stated["_format"] = self.format
        return Rules(**stated)

    @property
    def round(self) -> int:
        return self._shared.state.round

    @property
    def governor(self) -> int:
        return self._shared.state.governor

    @property
    def ending(self) -> tuple[str, ...]:
        return tuple(writer.endings_of(self._shared.state))

    @property
    def over(self) -> bool:
        return self._shared.state.step is GAME_OVER

    @property
    def roles(self) -> Counts:
        return Counts(writer.roles_of(self._shared.state))

    @property
    def taken(self) -> tuple[str, ...]:
        return tuple(writer.taken_roles(self._shared.state))

    @property
    def library_spent(self) -> tuple[int, ...]:
        return tuple(writer.spent_libraries(self._shared.state))

    @property
    def face_up(self) -> tuple[str, ...]:
        return tuple(writer.listed(self._shared.state.face_up))

    @property
    def unseen(self) -> Counts:
        """The stack, as counts by kind."""
        return Counts(writer.by_good(tiles.stack_counts(self._shared.state)))

    @property
    def discard(self) -> tuple[str, ...]:
        return tuple(writer.listed(self._shared.state.discards))

    @property
    def ships(self) -> tuple[Ship, ...]:
        return tuple([Ship(**ship) for ship in writer.ships_of(self._shared.state)])

    @property
    def trading_house(self) -> tuple[str, ...]:
        return tuple(writer.listed(self._shared.state.trading_house))

    @property
    def colonist_ship(self) -> int:
        return self._shared.state.colonist_ship

    @property
    def noble_ship(self) -> int:
        return self._shared.state.noble_ship

    @property
    def supply(self) -> Supply:
        if self._supply is None:
            supply = writer.supply_of(self._shared.state)
            supply.update(goods=Counts(supply["goods"]), buildings=Counts(supply["buildings"]))
            self._supply = Supply(**supply)
        return self._supply

    @property
    def phase(self) -> Phase | None:
        """None at a role choice and after the end."""
        state = self._shared.state
        if not writer.is_in_phase(state):
            return None
        used = tuple([tuple(writer.place_names(player.used)) for player in state.players])
        return Phase(None if state.role == NONE else ROLE_NAMES[state.role], state.chooser, used)

    # Helpers that work by the engine's own rules.

    @property
    def buildings(self) -> Mapping[str, Building]:
        """The figures of each building in play, and during a draft on those on offer too."""
        if self._buildings is None:
            state = self._shared.state
            self._buildings = buildings_in(state.in_play | draft.on_offer(state), state.ruleset)
        return self._buildings

    def price(self, building: str, chooser: bool | None = None) -> int:
        """Return what `building` costs this seat now; `chooser` grants or denies the privilege."""
        state, wanted = self._shared.state, _id_of(building, BUILDING_IDS, "building")
        is_builder = self._has_chosen(BUILDER) if chooser is None else chooser
        return builder.price(state, state.players[self._seat], wanted, is_builder)

    def sale_price(self, good: str, chooser: bool | None = None) -> int:
        """Return what `good` earns this seat now; `chooser` grants or denies the privilege."""
        is_trader = self._has_chosen(TRADER) if chooser is None else chooser
        me = self._shared.state.players[self._seat]
        return trader.sale_price(me, _id_of(good, _GOOD_IDS, "good"), is_trader)

    def output(self, seat: Any = None) -> Counts:
        """The barrels that a seat, by default this one, would produce from an ample supply."""
        player = self._shared.state.players[self._seat_or_own(seat)]
        return Counts(
            {PLACE_NAMES[good]: craftsman.output(player, good) for good in range(GOOD_COUNT)}
        )

    def score(self, seat: Any = None) -> Any:
        """A seat's score as if the game ended now, less chips that this seat cannot see."""
        number = self._seat_or_own(seat)
        return scoring.score(self._shared.state.ruleset, self._seen_player(number), number)

    @property
    def history(self) -> tuple[PastMove, ...]:
        return tuple([past_move(entry) for entry in self._history_from(0)])

    @property
    def rng(self) -> Random:
        return self._random.rng

    def position(self) -> dict[str, Any]:
        """The view as JSON data."""
        return writer.write_position(seen_state(self._shared.state, self._seat), False)

    def __copy__(self) -> BaseView:
        return self

    def __deepcopy__(self, _memo: object) -> BaseView:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(_NO_PICKLE)

    def __repr__(self) -> str:
        return f"<View of seat {self._seat}, round {self.round}, decision {self.decision}>"

    def _decides(self) -> bool:
        state = self._shared.state
        return self._seat == state.seat and not state.step.is_chance

    def _has_chosen(self, role: i64) -> bool:
        """Return whether the phase of `role` is under way, with this seat as its chooser."""
        state = self._shared.state
        return writer.is_in_phase(state) and state.role == role and state.chooser == self._seat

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
