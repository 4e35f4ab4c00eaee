"""`pr-cli play`: one game, among people and bots."""

from collections.abc import Sequence
from typing import Any

import click

from pr_cli.api.game import are_tiles_told
from pr_cli.api.rules import Rules
from pr_cli.cli import options
from pr_cli.cli.language import language_option
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.games.play import run
from pr_cli.terminal.games.setup import new_setup
from pr_cli.util.errors import InputError
from pr_cli.util.language import N_

_FOR_NEWCOMERS = N_("New? pr-cli learn. Gentler bots: pr-cli play human beginner beginner --coach")


@click.command(
    "play",
    epilog=options.examples(
        "play",
        "play human easy easy --coach",
        "play Ann=human Ben=human greedy --buildings draft --nobles",
        "play greedy builder shipper --seed 7 --log game.jsonl",
        "play Ann=human Ben=human Cy=human --tiles ask",
        "play --resume game.jsonl",
        "play --from game.jsonl --move 40",
    ),
)
@click.argument("spellings", metavar="[SEAT]...", nargs=-1)
@options.seed_option()
@click.option(
    "--log",
    metavar="FILE",
    help="Record the game in this new file, instead of a new one in pr-logs/.",
)
@click.option("--no-log", is_flag=True, help="Do not record the game.")
@click.option("--resume", metavar="LOG", help="Continue the last game of this log.")
@click.option(
    "--from",
    "source",
    metavar="LOG",
    help="Play on from a moment of a game in this log, which --move gives. The new game gets a "
    "log of its own.",
)
@options.game_option
@options.move_option("With --from: begin after move N of that game.")
@options.position_option
@click.option(
    "--tiles",
    type=click.Choice(["seed", "ask"], case_sensitive=False),
    help="Who decides which plantation tiles are turned up: the random seed (the default), or "
    "with ask you do, to follow a game on a real board.",
)
@click.option(
    "--coach",
    "has_coach",
    is_flag=True,
    help="After a costly move, say so and why, and offer to take it back.",
)
@options.format_option("table", "json", "quiet")
@language_option
@options.rule_options
@options.bot_options
def command(
    spellings: Sequence[str],
    seed: int | None,
    log: str | None,
    no_log: bool,
    resume: str | None,
    source: str | None,
    game_number: int | None,
    moves: int | None,
    position: dict[str, Any] | None,
    tiles: str | None,
    has_coach: bool,
    output_format: str,
    rules: Rules,
    conditions: Conditions,
) -> None:
    """Play one game, with any mix of people and bots.

    By default you play against two bots. Otherwise name 2 to 5 players, in turn order. Each SEAT is
    human, a built-in bot (see `pr-cli bots`), a Python file, cmd:COMMAND for a bot in any language,
    or pipe for a program that plays through this command's stdin and stdout. Name=SEAT gives a
    player a name.
    """
    if no_log and (log is not None or resume is not None):
        raise InputError(f"--no-log does not go with {'--resume' if resume else '--log'}")
    has_rules = options.was_given("buildings", "nobles", "balanced", "open_scores", "settings")
    if source is not None:
        from pr_cli.terminal.games.retrying import retried

        if has_rules or options.was_given("seed", "position", "tiles", "resume"):
            raise InputError("--from takes the seed, rules and tiles from its log, and no --resume")
        if moves is None:
            raise InputError("--from needs --move N, the number of logged moves to begin after")
        setup = retried(source, game_number, moves, spellings, log, not no_log)
    elif options.was_given("moves", "game_number"):
        raise InputError(f"{'--game' if game_number else '--move'} needs --from LOG")
    elif resume is None:
        setup = new_setup(spellings, seed, rules, position, log, not no_log, tiles == "ask")
    else:
        from pr_cli.terminal.games.resuming import resumed

        stated = {"seed": seed, "rules": rules if has_rules else None, "position": position}
        setup = resumed(resume, spellings, stated | {"tiles": tiles}, log)
    if any(spec.kind == "pipe" for spec in setup.specs):
        if are_tiles_told(setup.game):
            raise InputError("--tiles ask reads the tiles from stdin, so it takes no pipe seat")
        if options.was_given("output_format") and output_format != "json":
            raise InputError(f"a pipe seat needs --format json, not {output_format}")
        output_format = "json"
    if has_coach and all(spec.kind != "human" for spec in setup.specs):
        raise InputError("--coach advises people, so it needs a human seat")
    setup = setup._replace(has_coach=has_coach)
    knows_seed = options.was_given("seed", "resume", "source")
    is_default = not spellings and not options.was_given("resume", "source")
    tips = [_FOR_NEWCOMERS] if is_default else []
    run(setup, output_format, conditions, options.position_file(), knows_seed, tips)
