"""The command behind `scripts/bench`, which runs benchmarks in turn and prints their figures."""

import platform
from importlib import import_module
from pathlib import Path

import click

from pr_cli.api.is_compiled import COMPILED

TOPICS = (
    "engine",
    "evaluator",
    "search",
    "analysis",
    "startup",
    "protocol",
    "environment",
    "matches",
    "logs",
    "comparing",
    "tuning",
    "ci",
    "isolation",
    "hosting",
)


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
@click.option(
    "--beside",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Path of release 1.1.0's pr-cli command, for `isolation` to compare with.",
)
def main(topics: tuple[str, ...], beside: Path | None) -> None:
    """Run the benchmarks of TOPICS, or all of them, and print their figures."""
    core = "compiled" if COMPILED else "interpreted"
    print(f"Python {platform.python_version()} on {platform.machine()}, {core} core")
    for topic in topics or TOPICS:
        print(f"\n{topic}")
        options = {"beside": beside and beside.absolute()} if topic == "isolation" else {}
        for name, value, unit, target in import_module(f"benchmarks.{topic}").measure(**options):
            figure = value if isinstance(value, str) else f"{value:,.{0 if value >= 100 else 2}f}"
            print(f"  {name:<52}{figure:>12} {unit}{f' (target: {target})' if target else ''}")


main(prog_name="scripts/bench")
