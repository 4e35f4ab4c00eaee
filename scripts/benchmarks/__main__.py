"""Runs the benchmarks one after another and prints their figures."""

import platform
from importlib import import_module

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
    "hosting",
)


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
def main(topics: tuple[str, ...]) -> None:
    core = "compiled" if COMPILED else "interpreted"
    print(f"Python {platform.python_version()} on {platform.machine()}, {core} core")
    for topic in topics or TOPICS:
        print(f"\n{topic}")
        for name, value, unit, target in import_module(f"benchmarks.{topic}").measure():
            figure = value if isinstance(value, str) else f"{value:,.{0 if value >= 100 else 2}f}"
            print(f"  {name:<52}{figure:>12} {unit}{f' (target: {target})' if target else ''}")


main(prog_name="scripts/bench")
