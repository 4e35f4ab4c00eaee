"""The `play` command that repeats one game out of many, for a bot's author to look into."""

from collections.abc import Iterable

from pr_cli.api.rules import Rules
from pr_cli.seats.base import MOVE_TIME
from pr_cli.seats.spec import SeatSpec
from pr_cli.util.text import command_line


def rerun_command(
    seats: Iterable[SeatSpec],
    seed: int,
    rules: Rules,
    move_time: float,
    position: str | None = None,
) -> str:
    """`position` is the name of a file, which has its own rules."""
    options = ["--position", position] if position else _rule_flags(rules)
    if move_time != MOVE_TIME:
        options += ["--move-time", f"{move_time:g}"]
    return command_line("play", *[seat.spec for seat in seats], "--seed", seed, *options)


def _rule_flags(rules: Rules) -> list[str]:
    buildings = rules.buildings if isinstance(rules.buildings, str) else ",".join(rules.buildings)
    flags = {"--nobles": rules.nobles, "--balanced": rules.balanced}
    flags |= {"--open-scores": rules.open_scores, f"--buildings={buildings}": buildings != "base"}
    return [flag for flag, is_on in flags.items() if is_on]
