"""The options that several commands share. Each is a decorator."""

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


def examples(*arguments: str) -> str:
    """A command's `epilog`. Each example is what follows `pr-cli`."""
    title = "Examples:" if len(arguments) > 1 else "Example:"
    return "\n".join(["\b", title, *[f"  pr-cli {line}" for line in arguments]])


class WholeNumber(click.IntRange):
    """A range that is called by its plain name in an error."""

    name = "whole number"


@contextmanager
def needs_extra(command: str, extra: str, *modules: str) -> Iterator[None]:
    """Around an import that needs these modules, which come with an extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in modules:
            raise
        install = f"pip install 'puerto-rico-cli[{extra}]'"
        raise InputError(f"{command} needs an extra: {install}") from None


def together(command: Command, *decorators: Decorator) -> Command:
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def _setting(text: str) -> tuple[str, object]:
    """A value that is no number is left as text, for the house rules to refuse."""
    key, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"set: expected KEY=VALUE, such as cost.harbor=9, found {quoted(text)}")
    for number in int, float:
        with suppress(ValueError):
            return key, number(value)
    return key, value


def rule_options(command: Command) -> Command:
    """Pass `rules`, a `Rules`. A command that has a `position` gets that position's rules."""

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
            help="base (the default), draft, random, or ids that must be in play: library,church.",
        ),
        click.option("--nobles", is_flag=True, help="Add the nobles and their eight buildings."),
        click.option("--balanced", is_flag=True, help="Play the balancing variant."),
        click.option("--open-scores", is_flag=True, help="Let everyone see everyone's chips."),
        click.option(
            "--set",
            "settings",
            metavar="KEY=VALUE",
            multiple=True,
            help="A house rule, such as cost.harbor=9 or bid.P3=1.5: see `pr-cli rules house`.",
        ),
    )


def bot_options(command: Command) -> Command:
    """Pass `conditions`, a `Conditions`."""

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
            help=f"The time that your bots get for a move: {MOVE_TIME:g} by default, "
            "0 for no limit.",
        ),
        click.option(
            "--clock",
            metavar="60+1",
            help="Give every bot seconds for the game, and an increment after each answer.",
        ),
        click.option(
            "--isolate/--no-isolate",
            default=True,
            show_default=True,
            help="Run each of your Python bots in a process of its own, or call it in ours, as "
            "a debugger needs.",
        ),
    )


def seed_option(default: int | None = None) -> Decorator:
    """Pass `seed`, which is None if there is neither a value nor a default."""
    otherwise = "one is drawn and reported" if default is None else f"it is {default}"
    return click.option(
        "--seed",
        type=WholeNumber(0, MAX_SEED),
        default=default,
        metavar="N",
        help=f"Fixes all chance. By default {otherwise}.",
    )


def _loaded_position(context: click.Context, _option: click.Parameter, path: str | None) -> Any:
    if path is None:
        return None
    from pr_cli.logs.file_kinds import load_position

    context.meta["position_file"] = path
    return load_position(path)


def position_file() -> str | None:
    """The name that `--position` gave to the running command."""
    return click.get_current_context().meta.get("position_file")


# Passes `position`: None, or checked data for `Game.from_position`.
position_option: Decorator = click.option(
    "--position",
    metavar="FILE",
    callback=_loaded_position,
    help="Start from the position in this JSON file.",
)

# Passes `game_number`: None, or a number from 1 for `pick_game`.
game_option: Decorator = click.option(
    "--game",
    "game_number",
    type=WholeNumber(min=1),
    metavar="K",
    help="Which game of the log, counted from 1.",
)


def move_option(help: str) -> Decorator:
    """Pass `moves`: None, or how many of a game's logged moves."""
    return click.option("--move", "moves", type=WholeNumber(min=0), metavar="N", help=help)


def format_option(*formats: str) -> Decorator:
    """Pass `output_format`. The first format is the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats, case_sensitive=False),
        default=formats[0],
        show_default=True,
        help="What goes to stdout.",
    )


def was_given(*parameters: str) -> bool:
    """Whether the command line states any of these parameters of the running command."""
    source = click.get_current_context().get_parameter_source
    return any(source(name) is click.core.ParameterSource.COMMANDLINE for name in parameters)


def check_stdin_once(paths: Sequence[str]) -> None:
    if paths.count("-") > 1:
        raise InputError("stdin can be read only once, so give '-' once")
