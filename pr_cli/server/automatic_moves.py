"""The moves that no client makes: those of hosted bots, and `auto` when the timer runs out."""

import asyncio
from contextlib import suppress

from pr_cli.api.notation import IllegalMove
from pr_cli.server import jobs
from pr_cli.server.hosted_game import Change, HostedGame
from pr_cli.server.hosted_table import OVER, HostedTable
from pr_cli.server.protocol import Refused
from pr_cli.server.workers import Pools, WorkerError, Workers
from pr_cli.table.guided_game import rivals_reply
from pr_cli.util.output import warn

_STALL_CHECK_SECONDS = 1.0


async def make_automatic_moves(table: HostedTable, pools: Pools) -> None:
    """Move for the bots of `table`, and for players who run out of time, until its game ends.

    Each table has one task that runs this. It sleeps while a client is to move, and also returns if
    the table is deleted. Bots think in `pools`.
    """
    async with table.lock:
        await table.start_if_due()
    while table.status != OVER and not table.is_deleted:
        table.changed.clear()
        game = table.game
        with suppress(Refused):  # a move could not be stored, so the table is now stalled
            if table.is_stalled:
                await _retry_storage(table)
            elif game and (bot := table.bot_at(game.now.seat)):
                await _move_for_bot(table, game, bot, pools.for_bot(bot))
            else:
                await _enforce_timer(table)


async def _retry_storage(table: HostedTable) -> None:
    """Wait a moment, and let `table` go on if its log, whose last write failed, has room again."""
    await asyncio.sleep(_STALL_CHECK_SECONDS)
    async with table.lock:
        if table.is_stalled and not table.is_deleted:
            await table.check_for_room()


async def _move_for_bot(table: HostedTable, game: HostedGame, bot: str, workers: Workers) -> None:
    """Have `bot` choose a move in `game`, and make that move at `table`.

    The bot thinks in `workers`, without the table's lock. Its move then waits for any pause that
    lets people follow the game. The move is dropped if in the meantime the game has changed, the
    seat has been given away or the table has been deleted.
    """
    if table.record.is_guided and not game.faults:  # a learner who has resigned needs no leading
        change = game.play(game.now.seat, rivals_reply(game.now.view(game.now.seat), game.moves))
    else:
        change = await _ask_bot(game, bot, workers)
    await asyncio.sleep(table.pause_left())
    async with table.lock:
        if table.game is game and table.bot_at(game.now.seat) == bot and not table.is_deleted:
            await table.commit(change)


async def _ask_bot(game: HostedGame, bot: str, workers: Workers) -> Change:
    """Return the change that the next move of `bot` makes to `game`.

    A failed attempt is repeated once, because its worker may simply have died while idle. After a
    second failure the reply is `auto`, which lets the greedy bot decide.
    """
    for _attempt in range(2):
        try:
            return game.play(game.now.seat, await workers.run(jobs.bots_reply, bot, game.now))
        except (WorkerError, IllegalMove) as error:
            warn(f"{bot} could not move: {error}")
    return game.play(game.now.seat, "auto")


async def _enforce_timer(table: HostedTable) -> None:
    """Wait until `table` changes. If its turn timer runs out first, play `auto` for the seat."""
    with suppress(TimeoutError):
        async with asyncio.timeout(table.seconds_left()):
            await table.changed.wait()
            return
    async with table.lock:
        if table.game and table.seconds_left() == 0 and not table.is_deleted:
            seat = table.game.now.seat
            await table.commit(table.game.play(seat, "auto"))
            await table.announce("timer", seat)
