"""The body of `compare`: it plays the pairs of games, prints the result, and judges it."""

import json
from functools import partial
from typing import Any

import attrs

from pr_cli.api.seeds import derived_seed
from pr_cli.arena.compare.comparison import Comparison
from pr_cli.arena.compare.plan import NEW, ComparisonPlan
from pr_cli.arena.executors.runner import RunSettings, settings_for
from pr_cli.arena.faults import NO_FAULTS
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.bots.ci_files import CiFiles, reporting
from pr_cli.terminal.bots.match import MatchRequest, play_match
from pr_cli.terminal.rerun_command import ONLY_IN_A_LOG, rerun_command
from pr_cli.text.results.comparison import comparison_text
from pr_cli.util.checks import Check
from pr_cli.util.output import print_line
from pr_cli.util.styles import COLOUR, PLAIN
from pr_cli.util.text import command_line, operand, plural


def run(
    plan: ComparisonPlan, conditions: Conditions, request: MatchRequest, files: CiFiles
) -> None:
    """Play the comparison `plan` under `conditions`, print it as `request` asks, and write `files`.

    Raise CheckError unless the verdict is "better" or "same" and NEW had no fault.
    """
    settings = attrs.evolve(settings_for(plan, request.log, conditions), logged=True)
    comparison = Comparison(attrs.evolve(plan, limits=settings.plan.limits))
    how_to_see = partial(_how_to_see, plan, settings, request)
    title = f"compare {plan.bots[NEW].name}"
    with reporting(files, title, plan.bots, request.log, request.position_file) as report:

        def show() -> None:
            data = comparison.data()
            report.checks = _checks(comparison, data)
            report.output = comparison_text(data, how_to_see, PLAIN) if comparison.pairs else ""
            if request.output_format == "json":
                print_line(json.dumps(data))
            elif comparison.pairs:
                print_line(comparison_text(data, how_to_see, COLOUR))

        play_match(comparison, settings, request, show)


def _checks(comparison: Comparison, data: dict[str, Any]) -> list[Check]:
    """Return the checks that NEW has to pass in `comparison`, whose JSON data is `data`.

    A comparison that was given up, because some bot kept faulting, has no check of its verdict.
    """
    details = comparison.results.faults.text()
    if comparison.stopped:
        return [Check(NO_FAULTS, False, comparison.stopped, details)]
    name, faults = comparison.plan.bots[NEW].name, comparison.faults[NEW]
    found = f"faulted in {plural(faults, 'game')}" if faults else "had no fault"
    field = data["field"]
    advice = (
        "allow more --games, or a wider --margin" if field == "fit" else f"the field is {field}"
    )
    verdicts = {
        "better": f"{name} is better",
        "same": f"{name} is the same, within {comparison.plan.margin:g} points",
        "worse": f"{name} is worse",
        "undecided": f"there is no verdict; {advice}",
    }
    verdict = comparison.verdict
    return [
        Check(NO_FAULTS, not faults, f"{name} {found}", details),
        Check("better or same", verdict in ("better", "same"), verdicts[verdict]),
    ]


def _how_to_see(
    plan: ComparisonPlan, settings: RunSettings, request: MatchRequest, game: int, move: int
) -> str:
    """Return the command that shows `game` after `move` moves. With no log, it plays it again."""
    if request.log is not None:
        return command_line("replay", operand(request.log), "--game", game, "--move", move)
    fixture = plan.fixture(game)
    seats = fixture.seats(plan.bots)
    # The name differs for any other game, so that a log left by an earlier run is never shown.
    name = derived_seed(fixture.seed, move, plan.settings())
    log = f"pr-logs/compare-{name}.jsonl"
    more = ["--format", "quiet", "--log", log]
    play = rerun_command(
        seats, fixture.seed, plan.rules, settings.conditions, request.position_file, more
    )
    return (
        play if play == ONLY_IN_A_LOG else f"{play}; {command_line('replay', log, '--move', move)}"
    )
