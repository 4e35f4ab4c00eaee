"""The body of `tune`: it plays the search and the check, and prints the best setting."""

import json
from collections.abc import Iterator
from functools import partial

import attrs
from tqdm import tqdm

from pr_cli.arena.executors.runner import settings_for
from pr_cli.arena.tuning.plan import TuningPlan
from pr_cli.arena.tuning.ranges import Interval
from pr_cli.arena.tuning.tuning import Generation, Tuning
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import spelled_value
from pr_cli.terminal.bots.match import MatchRequest, play_match
from pr_cli.text.results.comparison import Data, figures_table
from pr_cli.util.errors import CheckError
from pr_cli.util.output import print_line, print_notice, warn
from pr_cli.util.styles import COLOUR
from pr_cli.util.text import clipped, listing, plural, safe, wrapped


def run(plan: TuningPlan, conditions: Conditions, request: MatchRequest) -> None:
    """Play the tuning run `plan` under `conditions`, and print it as `request` asks.

    Raise CheckError if faults stopped the run, or if the best setting faulted in the check.
    """
    settings = settings_for(plan, request.log, conditions)
    tuning = Tuning(attrs.evolve(plan, limits=settings.plan.limits), partial(_print_progress, plan))
    _warn_of_whole_ranges(plan)

    def show() -> None:
        data = tuning.data()
        if request.output_format == "json":
            print_line(json.dumps(data))
        elif data["generations"]:
            print_line(COLOUR.paragraphs(_paragraphs(data)))

    play_match(tuning, settings, request, show)
    if tuning.stopped:
        raise CheckError(tuning.stopped)
    if faults := tuning.data()["check"]["new"]["faults"]:
        raise CheckError(f"the best setting faulted in {plural(faults, 'game')} of the check")


def _warn_of_whole_ranges(plan: TuningPlan) -> None:
    """Warn of each range of whole numbers for a parameter whose default is a float."""
    for name, values in plan.ranges.items():
        default = plan.defaults.get(name)
        if isinstance(values, Interval) and values.is_whole and isinstance(default, float):
            warn(
                f"{name}={values} has only whole numbers, though the default is {default}; "
                f"write {name}={values}.0 for fractions too"
            )


def _print_progress(plan: TuningPlan, generation: Generation) -> None:
    """Print a line on `generation`, above the progress bar if there is one."""
    number, last = generation.number, plan.budget.generations
    best = " ".join(f"{name}={spelled_value(value)}" for name, value in generation.best.items())
    with tqdm.external_write_mode():
        print_notice(
            f"Generation {number} of {last}: final margin {generation.final_margin:+z.1f}; {best}"
        )
        if number == last:
            games = plural(plan.budget.pairs, "game")
            print_notice(f"Checking that setting and the defaults, in {games} each on new deals.")


def _paragraphs(data: Data) -> Iterator[str]:
    """Yield the text for `data`, which is from `Tuning.data`. The seat's spelling comes last."""
    rows = [
        [
            clipped(name),
            clipped(data["ranges"][name], 30),
            clipped(spelled_value(data["defaults"][name])) if name in data["defaults"] else "-",
            clipped(spelled_value(value)),
        ]
        for name, value in data["best"].items()
    ]
    yield COLOUR.table(rows, ("parameter", "range", "default", "best"), "llrr")
    if data["at_limit"]:
        yield wrapped(f"A wider range may do better still for {listing(data['at_limit'])}.")
    if data["faults"]:
        note = (
            f"The bot faulted in {plural(data['faults'], 'game')} of the search, which ranked "
            "those settings last. The first of them was:"
        )
        yield f"{wrapped(note)}\n  {safe(data['first_to_fault'])}"
    if data["check"]:
        yield figures_table(data["check"], COLOUR)
    yield f"{COLOUR.paint(wrapped(_conclusion(data)), bold=True)}\n{safe(data['seat'])}"


def _conclusion(data: Data) -> str:
    """Return what the check in `data` shows of the best setting, to stand above its spelling."""
    check = data["check"]
    if not data["finished"]:
        return "The run is unfinished, so no gain is confirmed. The best setting so far:"
    if check["new"]["faults"]:
        return "The best setting faulted in the check, so do not use it as it is:"
    gain = f"{check['difference'] * 100:+z.1f} points of win rate"
    gain += f" ({check['low'] * 100:+z.1f} to {check['high'] * 100:+z.1f})"
    if check["verdict"] == "better":
        return f"Better than the defaults, by {gain}:"
    if check["verdict"] == "worse":
        return f"No gain: keep the defaults. The search's best setting is worse, at {gain}:"
    if check["verdict"] == "same":
        return f"No gain: the search's best setting is as good as the defaults, at {gain}:"
    if (check["final_margin"]["low"] or 0) > 0:
        return (
            f"No gain in wins is shown, at {gain}, but the final margin is better. More --games, "
            "or a field closer to the bot's strength, may show one for this setting:"
        )
    return (
        f"No gain is shown: at {gain}, the search's best setting cannot be told from the defaults. "
        "More --games may find a gain, or show one for this setting:"
    )
