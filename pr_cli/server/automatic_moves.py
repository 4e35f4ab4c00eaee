"""The moves that no client makes: those of hosted bots, and `auto` when the timer runs out."""

import asyncio
from contextlib import suppress

from pr_cli.api.notation import IllegalMove
from pr_cli.server import jobs
from pr_cli.server.hosted_game import Change, HostedGame
from pr_cli.server.hosted_table import OVER, HostedTable
from pr_cli.server.protocol import Refused
from pr_cli.server.workers import WorkerError, Workers
from pr_cli.util.output import warn

_STALL_CHECKS = 1.0  # seconds apart


async def make_automatic_moves(table: HostedTable, workers: Workers) -> None:
    """For as long as the table has moves to come. It sleeps while it is a client's turn."""
    async with table.lock:
        await table.start_if_due()
    while table.status != OVER and not table.is_deleted:
        table.changed.clear()
        game = table.game
        with suppress(Refused):  # the table is stalled
            if table.is_stalled:
                await _wait_for_room(table)
            elif game and (bot := table.bot_at(game.now.seat)):
                await _move_for_bot(table, game, bot, workers)
            else:
                await _mind_the_timer(table)


async def _wait_for_room(table: HostedTable) -> None:
    await asyncio.sleep(_STALL_CHECKS)
    async with table.lock:
        if table.is_stalled and not table.is_deleted:
            await table.check_for_room()


async def _move_for_bot(table: HostedTable, game: HostedGame, bot: str, workers: Workers) -> None:
    change = await _bots_move(game, bot, workers)
    await asyncio.sleep(table.pause_left())
    async with table.lock:
        if table.game is game and table.bot_at(game.now.seat) == bot and not table.is_deleted:
            await table.make(change)


async def _bots_move(game: HostedGame, bot: str, workers: Workers) -> Change:
    """A worker that has died, perhaps while it was idle, is no reason for a worse move."""
    for _attempt in range(2):
        try:
            return game.play(game.now.seat, await workers.run(jobs.bots_reply, bot, game.now))
        except (WorkerError, IllegalMove) as error:
            warn(f"{bot} could not move: {error}")
    return game.play(game.now.seat, "auto")


async def _mind_the_timer(table: HostedTable) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(table.seconds_left()):
            await table.changed.wait()
            return
    async with table.lock:
        if table.game and table.seconds_left() == 0 and not table.is_deleted:
            seat = table.game.now.seat
            await table.make(table.game.play(seat, "auto"))
            await table.announce("timer", seat)
