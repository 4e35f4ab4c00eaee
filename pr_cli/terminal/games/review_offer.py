"""After a game at the keyboard, the offer of the coach's review."""

import sys
from contextlib import suppress
from pathlib import Path

from pr_cli.api.game import are_tiles_told
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame, LoggedMove, LoggedSeat
from pr_cli.logs.sources import LogName
from pr_cli.prompt.command_words import is_yes
from pr_cli.prompt.keyboard import Keyboard, PagedKeyboard
from pr_cli.seats.base import Quit
from pr_cli.table.events import Action
from pr_cli.table.table import Table
from pr_cli.terminal.games.setup import PlaySetup
from pr_cli.util.language import _, language_arguments
from pr_cli.util.output import print_line
from pr_cli.util.text import command_line, operand


def offer_review(setup: PlaySetup, table: Table, log: Path | None) -> None:
    """Offer the coach's review of the people's moves at `table`, if they are at a terminal.

    If they decline, it prints the command that reviews `log` later.
    """
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return
    seats = [seat for seat, spec in enumerate(setup.specs) if spec.kind == "human"]
    reader = seats[0] if len(seats) == 1 else None
    number = setup.past.number if setup.past and setup.past.number > 1 else None
    if _agrees():
        from pr_cli.coach.analysis import Request
        from pr_cli.terminal.logs.analysis_progress import analyses
        from pr_cli.terminal.logs.analyze import review

        game, name = _as_logged(setup, table), LogName(str(log), number) if log else None
        [analysis] = analyses([Request(game, seats, _moves_kept(setup, game))])
        _show(review(game, name, seats, analysis, reader))
    elif log:
        options = ["--game", number] if number else []
        options += [] if reader is None else ["--seat", reader + 1]
        command = command_line("analyze", operand(log), *options, *language_arguments())
        print_line(_("For the review later: {command}", command=command))


def _agrees() -> bool:
    """Ask whether the coach should review the game, and return whether the answer is yes."""
    print_line()
    try:
        question = _("Shall the coach review your game? [y/n]")
        return is_yes(Keyboard(on_stdout=True).read(f"{question} "))
    except (Quit, KeyboardInterrupt):  # The game itself has ended well.
        return False


def _show(paragraphs: list[str]) -> None:
    """Print `paragraphs`, pausing after each screenful."""
    keyboard = PagedKeyboard(on_stdout=True)
    with suppress(Quit, KeyboardInterrupt):
        for paragraph in paragraphs:
            keyboard.say("\n" + paragraph)


def _moves_kept(setup: PlaySetup, game: LoggedGame) -> int:
    """Return how many of the moves that `--from` took over are still at the start of `game`.

    That may be fewer than in `setup.opening`, since `undo` can take some back.
    """
    pairs = enumerate(zip(setup.opening, game.moves, strict=False))
    return next((made for made, (old, new) in pairs if old.move != new.move), len(setup.opening))


def _as_logged(setup: PlaySetup, table: Table) -> LoggedGame:
    """Return the game at `table` as if it had been read from a log.

    There may be no log, or one that cannot be read back, such as a pipe.
    """
    actions = [event for event in table.events(EVERYONE) if isinstance(event, Action)]
    return LoggedGame(
        seed=table.game.seed,
        rules=table.game.rules,
        seats=tuple([LoggedSeat(spec.name, spec.spec) for spec in setup.specs]),
        position=setup.past.position if setup.past else setup.position,
        deal=None,
        codes=(None,) * len(setup.specs),
        files=({},) * len(setup.specs),
        limits={},
        deal_seed=setup.game.seed,
        tiles="ask" if are_tiles_told(table.game) else "seed",
        number=1,
        moves=[
            LoggedMove(a.before.round, a.seat, a.move, None) for a in actions if a.move and a.number
        ],
        outcome=table.outcome(),
        match=None,
        last_line=0,
    )
