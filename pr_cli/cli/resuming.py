"""The options with which `match` and `balance` log their games, and resume after a stop."""

import click

from pr_cli.cli import options
from pr_cli.terminal.bots.match import MatchRequest


class ResumableCommand(click.Command):
    """A command that remembers its arguments, so that it can print the command to resume with."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Store `args` in `ctx.meta`, and then parse them as usual."""
        ctx.meta["arguments"] = [*args]
        return super().parse_args(ctx, args)


def log_options(command: options.Command) -> options.Command:
    """Add `--log` and `--resume` to `command`, which receives them as `log` and `resume`."""
    return options.together(
        command,
        click.option(
            "--log",
            metavar="FILE",
            help="Record the games in this file, which is compressed if its name ends in .gz.",
        ),
        click.option(
            "--resume", is_flag=True, help="Continue an interrupted run from its --log file."
        ),
    )


def request(
    log: str | None,
    resume: bool,
    jobs: int | None,
    cluster: str | None,
    output_format: str,
    seed: int | None,
) -> MatchRequest:
    """Return the `MatchRequest` for the running `ResumableCommand`, which got these options."""
    context = click.get_current_context()
    return MatchRequest(
        command=str(context.command.name),
        log=log,
        resume=resume,
        jobs=jobs,
        cluster=cluster,
        output_format=output_format,
        position_file=options.position_file(),
        arguments=context.meta["arguments"],
        knows_seed=seed is not None,
    )
