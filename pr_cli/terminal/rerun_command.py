"""The `play` command that repeats one game out of many, for a bot's author to look into."""

from collections.abc import Sequence

from pr_cli.api.rules import Rules
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.text.commands import memory_capped, rule_flags
from pr_cli.util.text import command_line, operand

# What is said of a bot from an earlier commit, which `play` has no way to seat.
ONLY_IN_A_LOG = "run the comparison again with --log FILE"


def rerun_command(
    seats: Sequence[SeatSpec],
    seed: int,
    rules: Rules,
    conditions: Conditions,
    position: str | None = None,
    more: Sequence[str] = (),
) -> str:
    """Return the `play` command for a game of `seats` with `seed`, `rules` and `conditions`.

    `position` is the name of a file to start from, which brings its own rules. `more` are
    further options.
    """
    if any(seat.checkout_paths is not None for seat in seats):
        return ONLY_IN_A_LOG
    options = ["--position", position] if position else rule_flags(rules)
    options += [*conditions.flags(), *more]
    if not conditions.isolate and any(
        seat.kind in ("file", "module") and not seat.folder for seat in seats
    ):
        options += ["--no-isolate"]
    line = command_line("play", *[operand(seat.spec) for seat in seats], "--seed", seed, *options)
    return memory_capped(line, conditions.memory)
