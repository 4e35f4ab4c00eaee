"""The practice of one visitor, on a socket of its own.

An exercise is sent in the same `table` and `game` messages as a hosted game, and is answered by the
same requests, so the page's game screen needs to know nothing of practice. The position is played
on only in memory. Only the result of an answer is stored.
"""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import count

import attrs

from pr_cli.api.notation import SWITCHES, Move
from pr_cli.server import page_messages
from pr_cli.server.coaching import practice_jobs
from pr_cli.server.coaching.practice_jobs import Due, OwnSeat
from pr_cli.server.connection import MOVED_ON, Connection, Later
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.own_games import tables_asked
from pr_cli.server.protocol import Data, Refused, field_of
from pr_cli.server.storage import Storage
from pr_cli.server.workers import Pools
from pr_cli.util.errors import CommandError
from pr_cli.util.spelling import quoted

_MAX_MOVES = 100  # in answer to one exercise, in which a building can be switched again and again


@attrs.define
class _Attempt:
    """The exercise `due` as it is being answered: its `game` so far, and whether it `had_help`."""

    due: Due
    game: HostedGame
    had_help: bool = False


class Practice:
    """One visitor's practice with the games in `storage`. The coach thinks in `pools`."""

    def __init__(self, storage: Storage, pools: Pools) -> None:
        self._storage = storage
        self._pools = pools
        self._seats: list[OwnSeat] = []
        self._attempt: _Attempt | None = None
        self._questions = count(1)
        self._question = 0

    async def greet(self, connection: Connection, hello: Data) -> None:
        """Find the finished games that `hello` has a key to, and tell `connection` to go on."""
        try:
            keys = tables_asked(hello)
        except ValueError as error:
            raise Refused("protocol", str(error)) from None
        self._seats = await asyncio.to_thread(list, _own_seats(self._storage, keys))
        connection.send({"type": "practice"})

    async def answer(self, connection: Connection, kind: str, data: Data) -> Data | Later | None:
        """Carry out the request of type `kind` that `connection` has sent with `data`."""
        coach = self._pools.verdicts
        match kind:
            case "overview":
                return partial(coach.answer, practice_jobs.overview, self._seats, date.today())
            case "next":
                return partial(self._ask_next, connection)
            case "move":
                return self._move(connection, self._asked(data), data.get("move"))
            case "preview":
                game = self._asked().game
                moves = [item.text() for item in field_of(data, "moves").items()]
                return page_messages.preview(game, game.now.seat, moves)
            case "hint":
                attempt = self._asked(data)
                attempt.had_help = True
                return partial(self._pools.hints.answer, page_messages.hint, attempt.game.now, ())
        raise Refused("malformed", f"practice takes no {quoted(kind)}")

    def _asked(self, data: Data | None = None) -> _Attempt:
        """Return the open attempt. Raise Refused if there is none, or `data` answers another."""
        if not self._attempt or (data and data.get("question") != self._question):
            raise Refused("stale", MOVED_ON)
        return self._attempt

    async def _ask_next(self, connection: Connection) -> Data:
        """Send `connection` the next exercise, and return how many are `left` with that one."""
        self._attempt = None
        due = await self._pools.verdicts.answer(practice_jobs.next_due, self._seats, date.today())
        if not due:
            return {"left": 0}
        seats = [{"name": name, "present": True} for name in due.own.record.labels]
        you = {"seat": due.game.seat, "may_help": True}
        connection.seat, connection.drawn = due.game.seat, None
        connection.send({"type": "table", "table": {"seats": seats}, "you": you})
        self._ask(connection, _Attempt(due, HostedGame(due.game, due.game)))
        return {"left": due.left}

    def _ask(self, connection: Connection, attempt: _Attempt) -> None:
        """Make `attempt` the open one, and send its position to `connection` as a new question."""
        self._attempt, self._question, seat = attempt, next(self._questions), attempt.game.now.seat
        record = attrs.evolve(attempt.due.own.record, former=(), is_guided=False)
        drawn = page_messages.GameForPages(attempt.game, record, [seat], None)
        heading = {"type": "game", "fresh": True, "question": self._question, "deciding": seat}
        extras = {"seconds_left": None, "guide": {"lessons": [], "tip": attempt.due.tip}}
        connection.send(heading | drawn.message_for(connection) | extras)

    def _move(self, connection: Connection, attempt: _Attempt, reply: object) -> Later | None:
        """Play `reply` in `attempt`. Return the judging of the answer if that is now complete."""
        seat = attempt.game.now.seat
        game = attempt.game.play(seat, reply).after
        moves = [made.move for made in game.moves]
        if len(moves) > _MAX_MOVES:
            raise Refused("malformed", f"an answer has at most {_MAX_MOVES} moves")
        is_placing = game.is_mid_placing and game.deciding == seat
        if is_placing or all(move.verb in SWITCHES for move in moves):
            self._ask(connection, attrs.evolve(attempt, game=game))
            return None
        return partial(self._judge, attempt, moves)

    async def _judge(self, attempt: _Attempt, moves: list[Move]) -> Data:
        """Return the verdict on `moves` as the answer in `attempt`, which is then closed."""
        job = partial(practice_jobs.judge, attempt.due, moves, attempt.had_help, date.today())
        verdict = await self._pools.verdicts.answer(job)
        self._attempt = None
        return verdict


def _own_seats(storage: Storage, keys: dict[str, object]) -> Iterator[OwnSeat]:
    """Yield the seats that `keys`, by a table's id, hold in finished games, the oldest first."""
    for id in sorted(filter(storage.result, keys), key=storage.changed_at):
        with suppress(CommandError):
            record = storage.record(id)
            seat = record.seat_of(keys[id])
            if seat is not None and seat in record.practising_seats:
                yield OwnSeat(record, seat, storage.log_path(id), storage.practice_path(id, seat))
