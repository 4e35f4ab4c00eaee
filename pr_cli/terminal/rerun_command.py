"""The `play` command that repeats one game out of many, for a bot's author to look into."""

import sys
from collections.abc import Sequence

from pr_cli.api.rules import Rules
from pr_cli.seats.conditions import Conditions, usual_move_time
from pr_cli.seats.spec import SeatSpec
from pr_cli.util.text import command_line


def rerun_command(
    seats: Sequence[SeatSpec],
    seed: int,
    rules: Rules,
    conditions: Conditions,
    position: str | None = None,
) -> str:
    """`position` is the name of a file, which has its own rules."""
    options = ["--position", position] if position else _rule_flags(rules)
    if conditions.move_time != usual_move_time(conditions.clock):
        options += ["--move-time", f"{conditions.move_time:g}"]
    if conditions.clock:
        options += ["--clock", str(conditions.clock)]
    if not conditions.isolate and any(
        seat.kind in ("file", "module") and not seat.folder for seat in seats
    ):
        options += ["--no-isolate"]
    line = command_line("play", *[seat.spec for seat in seats], "--seed", seed, *options)
    if conditions.memory and sys.platform != "win32":  # whose shells cannot set a limit
        return f"(ulimit -d {conditions.memory // 1024}; {line})"
    return line


def _rule_flags(rules: Rules) -> list[str]:
    buildings = rules.buildings if isinstance(rules.buildings, str) else ",".join(rules.buildings)
    flags = {"--nobles": rules.nobles, "--balanced": rules.balanced}
    flags |= {"--open-scores": rules.open_scores, f"--buildings={buildings}": buildings != "base"}
    house = [f"--set={key}={figure}" for key, figure in rules.house.items()]
    return [*(flag for flag, is_on in flags.items() if is_on), *house]
