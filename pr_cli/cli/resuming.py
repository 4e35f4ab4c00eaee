"""What `match` and `balance` need in order to be stopped and taken up again."""

import click

from pr_cli.cli import options
from pr_cli.terminal.bots.match import MatchRequest


class ResumableCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Keep what was typed, for the command that resumes the match."""
        ctx.meta["arguments"] = [*args]
        return super().parse_args(ctx, args)


def log_options(command: options.Command) -> options.Command:
    """Pass `log` and `resume`."""
    return options.together(
        command,
        click.option("--log", metavar="FILE", help="Write the games here; gzip if it ends in .gz."),
        click.option("--resume", is_flag=True, help="Finish the match that the --log holds."),
    )


def request(
    log: str | None,
    resume: bool,
    jobs: int | None,
    cluster: str | None,
    output_format: str,
    seed: int | None,
) -> MatchRequest:
    """That of the running `ResumableCommand`."""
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
