"""Check whether the coach's mistakes and reasons hold up, on the games in LOGS.

Every game is reviewed as by `analyze`. The reasons for each mistake are counted again in fresh
rollouts. Mistakes that a review of one seat would list are judged again by searches twenty times as
long.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

import click
from tqdm import tqdm

from pr_cli.api.game import View, view_with_chips
from pr_cli.coach.analysis import Request
from pr_cli.coach.decisions import Decision
from pr_cli.coach.hints import hint_for
from pr_cli.coach.judging import analyses
from pr_cli.coach.measures import MEASURES
from pr_cli.coach.reasons import Explanation, Rollouts
from pr_cli.coach.verdicts import DEFAULT_PLAYOUTS, Comparison, Mistake, severity
from pr_cli.coach.wording.advice import brief_moves
from pr_cli.coach.wording.explanations import players_of
from pr_cli.coach.wording.reasons import difference_sentences
from pr_cli.logs.reader import LogReader
from pr_cli.terminal.logs.analyze import MISTAKES_OF_ONE_SEAT
from pr_cli.util.output import warn
from pr_cli.util.tables import table

_TIMES_AS_LONG = 20
_FRESH_SEED = 1_000_000  # far above the seeds of the coach's own deals and rollouts
_FRESH_PAIRS = 100
_BLIND_CASES = 60


class Case(NamedTuple):
    """A `mistake`, its reasons `why`, and the `view` of the seat that made it.

    `is_listed` says whether it is among the costliest, which a review of that seat prints.
    """

    view: View
    mistake: Mistake
    why: Explanation
    is_listed: bool


def mistakes_in(logs: Sequence[Path], playouts: int) -> Iterator[Case]:
    """Yield the mistakes that a review at `playouts` finds in every game of `logs`."""
    for game in [game for log in logs for game in LogReader(log, warn)]:
        seats = range(len(game.seats))
        [analysis] = analyses([Request(game, seats)], playouts, jobs=1)
        for seat in seats:
            for rank, mistake in enumerate(analysis.mistakes_of(seat)):
                assert mistake.why
                view = game.after(mistake.number - 1).view(seat)
                yield Case(view, mistake, mistake.why, rank < MISTAKES_OF_ONE_SEAT)


def longer_cost(case: Case, playouts: int) -> tuple[float, float]:
    """Return the chance and the margin that `case` loses, by fresh trials of `playouts`."""
    decision = Decision(case.mistake.number, view_with_chips(case.view), list(case.mistake.played))
    compared = Comparison(decision, case.mistake.better, playouts, _FRESH_SEED)
    compared.make_all_trials()
    return compared.cost()


def held_up(case: Case) -> list[bool]:
    """Return for each difference in `case` whether fresh rollouts give it the same sign."""
    stated, choices = case.why.differences, (case.why.better.moves, case.why.other.moves)
    rounds = sorted({each.figure.round for each in stated})
    fresh = Rollouts(view_with_chips(case.view), choices, rounds)
    fresh.play(range(_FRESH_SEED, _FRESH_SEED + _FRESH_PAIRS))
    return [fresh.gap(each.figure) * (each.better - each.other) > 0 for each in stated]


def argues_against(case: Case) -> list[bool]:
    """Return for each difference in `case` whether it hurts the seat or helps one of its rivals."""
    return [
        ((better - other) * MEASURES[measure].worths[thing] > 0) != (seat == case.why.seat)
        for (seat, measure, thing, _), better, other, _ in case.why.differences
    ]


def _share(results: Sequence[bool]) -> str:
    return f"{sum(results)} of {len(results)} ({fmean(results):.1%})"


def reason_rows(cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
    """Yield the rows of the report that are about the reasons of `cases`."""
    signs = list(map(held_up, cases))
    yield "mistakes with a stated difference", _share([bool(each) for each in signs])
    yield "  with two or three", _share([len(each) > 1 for each in signs])
    yield "differences with the same sign on fresh seeds", _share(list(chain(*signs)))
    yield (
        "differences that argue for the worse choice",
        _share([*chain(*map(argues_against, cases))]),
    )


def mistake_rows(cases: Sequence[Case], playouts: int) -> Iterator[tuple[str, str]]:
    """Yield the rows of the report that compare `cases` with a search of `playouts`."""
    longer = [longer_cost(case, playouts) for case in tqdm(cases, disable=None, leave=False)]
    yield "still a mistake in the longer search", _share([severity(*each) >= 1 for each in longer])
    yield "  still the worse choice", _share([severity(*each) > 0 for each in longer])
    listed = [(case.mistake.lost, case.mistake.points) for case in cases]
    for part, (name, scale) in enumerate([("chance, in percentage points", 100), ("margin", 1)]):
        own, others = ([scale * cost[part] for cost in costs] for costs in (listed, longer))
        apart = fmean([abs(one - other) for one, other in zip(own, others, strict=True)])
        yield f"mean cost in {name}", f"{fmean(own):.1f}; longer search {fmean(others):.1f}"
        yield "  mean distance between the two", f"{apart:.1f}"


def _hint_seconds(view: View) -> float:
    start = process_time()
    hint_for(view)
    return process_time() - start


def swapped(why: Explanation) -> Explanation:
    """Return `why` with its two choices, and the two averages of each difference, exchanged."""
    turned = [each._replace(better=each.other, other=each.better) for each in why.differences]
    return why._replace(better=why.other, other=why.better, differences=tuple(turned))


def _blind_case(case: Case, is_swapped: bool) -> str:
    """Return `case` with no verdict. Choice A is the better one, unless `is_swapped`."""
    why, players = case.why, players_of([""] * len(case.view.players), case.why.seat)
    why = swapped(why) if is_swapped else why
    first, second = map(brief_moves, why.contrast)
    lines = [f"- {sentence}" for sentence in difference_sentences(why, players)]
    return "\n".join(
        [
            f"```text\n{case.view}\n```",
            f"You are P{why.seat + 1}. A: {first}. B: {second}.",
            "With A rather than B, on average:",
            *(lines or ["- No single difference stands out."]),
        ]
    )


def write_blind_test(cases: Sequence[Case], questions: Path, answers: Path) -> None:
    """Write some of `cases` to the file `questions` with no verdict, and the key to `answers`."""
    rng = random.Random(0)
    picked = [(c, rng.random() < 0.5) for c in rng.sample(cases, min(_BLIND_CASES, len(cases)))]
    texts = [f"## Case {n}\n\n{_blind_case(*each)}\n" for n, each in enumerate(picked, 1)]
    questions.write_text("# Which choice is better, A or B?\n\n" + "\n".join(texts), "utf-8")
    key = [f"{n} {'AB'[is_swapped]}\n" for n, (_, is_swapped) in enumerate(picked, 1)]
    answers.write_text("".join(key), "utf-8")


@click.command(help=__doc__)
@click.argument("logs", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--playouts", type=click.IntRange(1), default=DEFAULT_PLAYOUTS, show_default=True)
@click.option(
    "--longer",
    type=click.IntRange(1),
    default=50,
    show_default=True,
    help="How many of the mistakes, drawn at random, get the longer search.",
)
@click.option(
    "--blind",
    nargs=2,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write cases with no verdict to the first file, and their answers to the second.",
)
def main(logs: list[Path], playouts: int, longer: int, blind: tuple[Path, Path] | None) -> None:
    cases = list(mistakes_in(logs, playouts))
    if not any(case.why.differences for case in cases):
        raise click.ClickException("these games have no mistake with a reason to check")
    if blind:
        write_blind_test(cases, *blind)
    listed = [case for case in cases if case.is_listed]
    drawn = random.Random(0).sample(listed, min(longer, len(listed)))
    seconds = [_hint_seconds(case.view) for case in drawn]
    hints = ("CPU seconds for a hint", f"median {median(seconds):.2f}, most {max(seconds):.2f}")
    print(table([*reason_rows(cases), hints], ["reasons", "result"], "ll"), end="\n\n", flush=True)
    print(table(list(mistake_rows(drawn, _TIMES_AS_LONG * playouts)), ["mistakes", "result"], "ll"))


if __name__ == "__main__":
    main()
