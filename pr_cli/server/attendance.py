"""Who is connected to a table, how many more it admits, and since when the others are away."""

import time
from collections.abc import Iterator

from pr_cli.server import protocol
from pr_cli.server.connection import Connection
from pr_cli.server.protocol import Refused
from pr_cli.util.language import Translatable

_TOO_MANY_WATCHERS = Translatable("this table has too many watchers")


class Attendance:
    """The connections of one table, oldest first."""

    def __init__(self) -> None:
        self._connections: list[Connection] = []
        self._opened_at = self._maker_left_at = time.monotonic()
        self._left_at: dict[int | None, float] = {}  # by seat

    def __iter__(self) -> Iterator[Connection]:
        return iter(self._connections)

    def __len__(self) -> int:
        return len(self._connections)

    @property
    def has_maker(self) -> bool:
        """Whether the table's maker is connected."""
        return any(each.is_maker for each in self)

    def at(self, seat: int | None) -> list[Connection]:
        """Return the connections of `seat`, or the watchers' if `seat` is None."""
        return [each for each in self if each.seat == seat]

    def seconds_unattended(self, seat: int) -> float:
        """Return the time since the maker or the player of `seat` last left."""
        return time.monotonic() - max(self._maker_left_at, self._left_at.get(seat, self._opened_at))

    def add(self, connection: Connection, has_free_seat: bool) -> None:
        """Add `connection`. Raise Refused if it has no seat, and there are too many watchers.

        The maker gets a place beyond that limit. So does anyone while the table `has_free_seat`,
        since a newcomer is a watcher until they sit down.
        """
        if connection.seat is not None:
            self.make_room_at(connection.seat)
        elif len(watchers := self.at(None)) >= protocol.MAX_WATCHERS:
            if not (has_free_seat or connection.is_maker):
                raise Refused("limit", _TOO_MANY_WATCHERS)
            newcomers = watchers[protocol.MAX_WATCHERS :]
            self._close_oldest(newcomers, protocol.MAX_NEWCOMERS, _TOO_MANY_WATCHERS)
        self._connections.append(connection)

    def remove(self, connection: Connection) -> bool:
        """Remove `connection`, and return whether it was here."""
        if connection not in self._connections:
            return False
        self._connections.remove(connection)
        self._left_at[connection.seat] = time.monotonic()
        if connection.is_maker:
            self._maker_left_at = time.monotonic()
        return True

    def make_room_at(self, seat: int) -> None:
        """Close as many of the oldest connections of `seat` as it takes to allow one more.

        Refusing the new one instead would let a player's forgotten tabs lock them out.
        """
        reason = Translatable("your seat is open in too many other places")
        self._close_oldest(self.at(seat), protocol.MAX_CONNECTIONS_A_SEAT, reason)

    def _close_oldest(self, connections: list[Connection], most: int, reason: str) -> None:
        """Close the oldest of `connections` with `reason`, until fewer than `most` are left."""
        for oldest in connections[: max(0, len(connections) + 1 - most)]:
            oldest.close(Refused("limit", reason))
            self.remove(oldest)
