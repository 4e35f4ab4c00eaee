"""Play many random games in every mode, and check that none crashes, hangs or loses a component.

    python scripts/soak.py --games 200000

Every game has its components counted at the end. One game in 499 has them counted at each decision,
with buildings switched on and off at random, and one in 9,973 gets every check at each decision.

One game in three has random house rules. One in five has told tiles: each tile that is turned up is
named by a move, here a random one. One in 251 is also played twice, once from its seed and once
with the same tiles told, and the two games must agree.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

import click

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.invariants import (
    MODES,
    check_everything,
    check_table,
    check_telling,
    new_game,
    random_house,
    wander,
)

# One game in each period gets the check. The periods are primes, so every mode gets its turn.
CHECK_BY_PERIOD = {9973: check_everything, 499: check_table}
HOUSE_PERIOD, TOLD_PERIOD, TELLING_PERIOD = 3, 5, 251


def soak(seed: int, tally: Counter[str]) -> None:
    """Play and check the game with the number `seed`, and count in `tally` what it covered."""
    players, rules = MODES[seed % len(MODES)]
    turn, rng = seed // len(MODES), Random(seed)
    if turn % HOUSE_PERIOD == 0:
        rules = random_house(players, rules, rng)
        tally["games with house rules"] += 1
    if seed % TELLING_PERIOD == 0:
        check_telling(players, rules, seed)
        tally["games through check_telling"] += 1
    told = turn % TOLD_PERIOD == 0
    game = new_game(players, rules, seed, rich=turn % 4 == 0, told=told)
    check = next((check for period, check in CHECK_BY_PERIOD.items() if seed % period == 0), None)
    if check:
        for _ in wander(game, rng):
            check(game)
            tally[f"decisions through {check.__name__}"] += 1
    if told:
        while not game.over:
            game.play(rng.choice(game.legal))
        tally["games with tiles told"] += 1
    game.playout()
    check_table(game)
    tally.update(f"games ended by {ending}" for ending in game.end)


@click.command(help=__doc__)
@click.option("--games", default=200_000, show_default=True, type=click.IntRange(1))
@click.option("--first", default=0, type=click.IntRange(0), help="The number of the first game.")
def main(games: int, first: int) -> None:
    tally: Counter[str] = Counter()
    for seed in range(first, first + games):
        try:
            soak(seed, tally)
        except Exception as error:
            error.add_note(f"To play this game again: --first {seed} --games 1")
            raise
    for what, count in sorted(tally.items()):
        click.echo(f"{count:>9,} {what}")
    click.echo(
        f"{games:>9,} games in {len(MODES)} modes passed, in {time.process_time():.0f} CPU-s"
    )


if __name__ == "__main__":
    main()
