"""The body of `compare`: it plays the pairs of games, prints the result, and judges it."""

import json
from functools import partial

import attrs

from pr_cli.arena.compare.comparison import Comparison
from pr_cli.arena.compare.plan import NEW, ComparisonPlan
from pr_cli.arena.executors.runner import RunSettings, settings_for
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.bots.match import MatchRequest, play_match
from pr_cli.terminal.rerun_command import rerun_command
from pr_cli.text.results.comparison import comparison_text
from pr_cli.util.errors import CheckError
from pr_cli.util.output import print_line
from pr_cli.util.styles import COLOUR
from pr_cli.util.text import command_line, operand, plural


def run(plan: ComparisonPlan, conditions: Conditions, request: MatchRequest) -> None:
    """Play the comparison `plan` under `conditions`, and print it as `request` asks.

    Raise CheckError unless the verdict is "better" or "same" and NEW had no fault.
    """
    settings = attrs.evolve(settings_for(plan, request.log, conditions), logged=True)
    comparison = Comparison(attrs.evolve(plan, limits=settings.plan.limits))

    def show() -> None:
        data = comparison.data()
        if request.output_format == "json":
            print_line(json.dumps(data))
        elif comparison.pairs:
            print_line(comparison_text(data, partial(_how_to_see, plan, settings, request), COLOUR))

    play_match(comparison, settings, request, show)
    if failures := _failures(comparison):
        raise CheckError("; ".join(failures))


def _failures(comparison: Comparison) -> list[str]:
    """Return the reasons why NEW has not passed `comparison`, if there are any."""
    if comparison.stopped:
        return [comparison.stopped]
    field = comparison.data()["field"]
    advice = (
        "allow more --games, or a wider --margin" if field == "fit" else f"the field is {field}"
    )
    name, faults = comparison.plan.bots[NEW].name, comparison.faults[NEW]
    verdicts = {
        "worse": f"{name} is worse",
        "undecided": f"there is no verdict; {advice}",
    }
    failures = [f"{name} faulted in {plural(faults, 'game')}"] if faults else []
    return failures + ([verdicts[comparison.verdict]] if comparison.verdict in verdicts else [])


def _how_to_see(
    plan: ComparisonPlan, settings: RunSettings, request: MatchRequest, game: int, move: int
) -> str:
    """Return the command that shows `game` after `move` moves. With no log, it plays it again."""
    if request.log is not None:
        return command_line("replay", operand(request.log), "--game", game, "--move", move)
    fixture = plan.fixture(game)
    seats, log = [plan.bots[bot] for bot in fixture.seating], f"pr-logs/seed-{fixture.seed}.jsonl"
    more = ["--format", "quiet", "--log", log]
    play = rerun_command(
        seats, fixture.seed, plan.rules, settings.conditions, request.position_file, more
    )
    return f"{play}; {command_line('replay', log, '--move', move)}"
