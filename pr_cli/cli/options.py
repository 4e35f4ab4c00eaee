"""The options that several commands share, as decorators, and helpers for reading them."""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from pr_cli.api.game import Game
from pr_cli.api.house import house_of
from pr_cli.api.rules import Rules, idle_house_rules
from pr_cli.core.rng import MAX_SEED
from pr_cli.seats.conditions import MOVE_TIME, checked_conditions
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.util.spelling import quoted

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

_FORMAT_MEANINGS = {
    "table": "for people",
    "json": "for programs",
    "csv": "for spreadsheets",
    "quiet": "for the outcome alone",
    "position": "for JSON that --position reads",
}


def examples(*arguments: str) -> str:
    """Return a command's `epilog`, with an example `pr-cli ...` for each of `arguments`."""
    title = "Examples:" if len(arguments) > 1 else "Example:"
    return "\n".join(["\b", title, *[f"  pr-cli {line}" for line in arguments]])


class WholeNumber(click.IntRange):
    """An integer option within a range. Errors call it a "whole number", not an "integer range"."""

    name = "whole number"


@contextmanager
def needs_extra(command: str, extra: str, *modules: str) -> Iterator[None]:
    """Turn the block's failure to import one of `modules` into advice to install `extra`.

    The InputError names `command` as the one that needs it.
    """
    try:
        yield
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in modules:
            raise
        install = f"in a checkout of pr-cli, run pip install '.[{extra}]'"
        raise InputError(f"{command} needs an extra: {install}") from None


def together(command: Command, *decorators: Decorator) -> Command:
    """Return `command` with `decorators` applied, as if written above it in that order."""
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def _setting(text: str) -> tuple[str, object]:
    """Return the key and the value of `text`, a `KEY=VALUE` from `--set`.

    A value that is not a number stays text, so that the check of the house rules reports it.
    """
    key, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"set: expected KEY=VALUE, such as cost.harbor=9, found {quoted(text)}")
    for number in int, float:
        with suppress(ValueError):
            return key, number(value)
    return key, value


def rule_options(command: Command) -> Command:
    """Add the options for the rules to `command`, which receives them as one `Rules` in `rules`.

    If the command is given a `position`, `rules` are that position's, and these options are
    refused.
    """

    @functools.wraps(command)
    def with_rules(buildings: str | None, settings: Sequence[str], **given: Any) -> Any:
        flags = {flag: given.pop(flag) for flag in ("nobles", "balanced", "open_scores")}
        try:
            house = house_of(map(_setting, settings), "set", " ")
            rules = Rules("base" if buildings is None else buildings, **flags, house=house)
        except ValueError as error:
            raise InputError(f"--{error}") from None
        if given.get("position") is not None:
            if buildings is not None or any(flags.values()) or house:
                raise InputError('a position has its own "rules", so it takes no rule options')
            rules = Game.from_position(given["position"], 0).rules
        elif idle := idle_house_rules(rules):
            warn(f"--set: no effect, since the building is not in play: {', '.join(idle)}")
        return command(rules=rules, **given)

    return together(
        with_rules,
        click.option(
            "--buildings",
            metavar="SET",
            help="Which buildings are for sale: base (the default); draft, where the players "
            "choose among those of the base game and the expansion; random; or a list such "
            "as library,church, which must be in play.",
        ),
        click.option(
            "--nobles", is_flag=True, help="Play with the nobles expansion and its eight buildings."
        ),
        click.option(
            "--balanced",
            is_flag=True,
            help="Play the balancing variant: those who start with corn get a doubloon less, and "
            "the factory and the university swap costs.",
        ),
        click.option(
            "--open-scores",
            is_flag=True,
            help="Show every player's victory point chips, which are normally secret.",
        ),
        click.option(
            "--set",
            "settings",
            metavar="KEY=VALUE",
            multiple=True,
            help="Change a number of the rules, as in cost.harbor=9 or bid.P3=1.5; `pr-cli rules "
            "house` lists them. May be repeated.",
        ),
    )


def bot_options(command: Command) -> Command:
    """Add the options for running bots to `command`, which receives them as `conditions`."""

    @functools.wraps(command)
    def with_conditions(
        move_time: float | None, clock: str | None, isolate: bool, **given: Any
    ) -> Any:
        names = ("--move-time", "--clock")
        return command(conditions=checked_conditions(isolate, move_time, clock, names), **given)

    return together(
        with_conditions,
        click.option(
            "--move-time",
            type=float,
            metavar="SECONDS",
            help=f"The time limit for each move of your own bots: {MOVE_TIME:g} seconds by "
            "default, or none with --clock. 0 means no limit.",
        ),
        click.option(
            "--clock",
            metavar="60+1",
            help="Give every bot a chess clock: 60+1 is 60 seconds for the game, plus 1 after "
            "each answer.",
        ),
        click.option(
            "--isolate/--no-isolate",
            default=True,
            show_default=True,
            help="Run each of your Python bots in a separate process. Use --no-isolate to run "
            "them in this one, as a debugger needs.",
        ),
    )


def seed_option(default: int | None = None) -> Decorator:
    """Return the `--seed` option. The command receives `seed`, which is `default` if left out."""
    otherwise = "one is drawn and reported" if default is None else f"it is {default}"
    return click.option(
        "--seed",
        type=WholeNumber(0, MAX_SEED),
        default=default,
        metavar="N",
        help=f"The random seed, which fixes all chance so that a run can be repeated. "
        f"By default {otherwise}.",
    )


def _loaded_position(context: click.Context, _option: click.Parameter, path: str | None) -> Any:
    """Return the position in the file `path`, if any, and keep the path for `position_file`."""
    if path is None:
        return None
    from pr_cli.logs.file_kinds import load_position

    context.meta["position_file"] = path
    return load_position(path)


def position_file() -> str | None:
    """Return the path that the running command was given with `--position`, or None."""
    return click.get_current_context().meta.get("position_file")


# The command receives `position`: checked data for `Game.from_position`, or None.
position_option: Decorator = click.option(
    "--position",
    metavar="FILE",
    callback=_loaded_position,
    help="Start from the position in this JSON file, such as one that `pr-cli replay --format "
    "position` wrote.",
)

# The command receives `game_number`: a number from 1 for `pick_game`, or None.
game_option: Decorator = click.option(
    "--game",
    "game_number",
    type=WholeNumber(min=1),
    metavar="K",
    help="Which game to use, if the log has several; the first is 1.",
)


def move_option(help: str) -> Decorator:
    """Return the `--move` option, with the text `help`. The command receives it as `moves`."""
    return click.option("--move", "moves", type=WholeNumber(min=0), metavar="N", help=help)


def format_option(*formats: str) -> Decorator:
    """Return the `--format` option, a choice of `formats`, of which the first is the default.

    The command receives it as `output_format`.
    """
    meanings = ", ".join(f"{name} {_FORMAT_MEANINGS[name]}" for name in formats)
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats, case_sensitive=False),
        default=formats[0],
        show_default=True,
        help=f"How to print the result: {meanings}.",
    )


def was_given(*parameters: str) -> bool:
    """Return whether the user typed an option for any of the running command's `parameters`."""
    source = click.get_current_context().get_parameter_source
    return any(source(name) is click.core.ParameterSource.COMMANDLINE for name in parameters)


def check_stdin_once(paths: Sequence[str]) -> None:
    """Raise InputError if `paths` has "-", which stands for stdin, more than once."""
    if paths.count("-") > 1:
        raise InputError("stdin can be read only once, so give '-' once")
