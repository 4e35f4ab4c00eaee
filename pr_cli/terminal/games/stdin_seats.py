"""The seats that share our own stdin and stdout, and the narrator that keeps their secrets."""

from collections.abc import Sequence
from functools import cache

from pr_cli.core.visibility import EVERYONE, SPECTATOR
from pr_cli.prompt.narrator import Narrator
from pr_cli.seats.base import Seat
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.pipe import PipeSeat
from pr_cli.seats.seating import Console
from pr_cli.util.language import ENGLISH, in_language


def _pipes_question(narrator: Narrator) -> str:
    """Return the present question of `narrator` in English, for a `pipe` seat."""
    with in_language(ENGLISH):
        return narrator.question()


def narrated(
    specs: Sequence[SeatSpec], output_format: str, tips: Sequence[str], has_coach: bool
) -> tuple[Narrator, Console]:
    """Return the narrator for a game of `specs`, and a function that makes its seats on stdin.

    Where several people or pipes read the same tables, the tables show no one's chips. With
    `has_coach`, people are told of their costly moves.
    """
    readers = [seat for seat, spec in enumerate(specs) if spec.kind in ("human", "pipe")]
    viewer = SPECTATOR if len(readers) > 1 else readers[0] if readers else EVERYONE
    has_pipe = any(spec.kind == "pipe" for spec in specs)
    narrator = Narrator([spec.name for spec in specs], viewer, output_format, with_text=has_pipe)
    if has_pipe:
        return narrator, lambda _spec: PipeSeat(lambda _view: _pipes_question(narrator))

    @cache
    def prompt() -> Seat:  # a game of bots starts without its imports
        from pr_cli.prompt.keyboard import open_keyboard
        from pr_cli.prompt.prompt import Prompt

        keyboard = open_keyboard(on_stdout=output_format == "table")
        coach = None
        if has_coach:
            from pr_cli.prompt.coaching import Coach

            coach = Coach(keyboard, narrator, is_shared=len(readers) > 1)
        return Prompt(keyboard, narrator, readers, tips, is_local=True, coach=coach)

    return narrator, lambda _spec: prompt()
