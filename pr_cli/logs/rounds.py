"""What each seat chose in each round of a game, and what it had at that round's end.

`score --per-round` prints these figures, and the match report draws their means.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pr_cli.api.game import Game, live_state
from pr_cli.core.bits import first
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import COFFEE, CORN, INDIGO, ROLE_NAMES, SUGAR, TOBACCO
from pr_cli.core.craftsman import output
from pr_cli.core.rounds import chooser_of
from pr_cli.core.scoring import score
from pr_cli.logs.games import LoggedMove


class SeatRound(NamedTuple):
    """One seat's part in one `round`, and its figures at the end of that round.

    - `role` is the role that it chose. With two players it has several, with spaces between them.
    - `built` is the building that it bought. A round has only one builder phase.
    - `output` is the number of barrels that it would produce if the supply had enough (CRA-1).
    - `score` is its score as if the game ended there.
    - `barrels` counts the goods that it holds, and `colonists` its workers, nobles included.
    """

    round: int
    role: str | None
    built: str | None
    doubloons: int
    output: int
    score: float
    chips: int
    barrels: int
    colonists: int


class Progress(NamedTuple):
    """The three figures by which seats are compared with the winners, or means of them."""

    doubloons: float
    output: float
    score: float


def play_rounds(game: Game, moves: Sequence[LoggedMove]) -> list[list[SeatRound]]:
    """Play the verified `moves` on `game`, and return a `SeatRound` for each round and seat.

    The list begins with the round that `game` is in. If the moves stop before the game is over, its
    last item shows the round in which they stop, as far as it has gone.

    A round's figures are read just before the first move of the next round. No player gains or
    loses anything in between, since a round always begins with a seat choosing a role (RND-1).
    """
    state = live_state(game)
    cities = [player.city for player in state.players]
    roles: list[list[str]] = [[] for _ in cities]
    for pick in range(state.taken_count):  # a position may begin in the middle of a round
        roles[chooser_of(state, pick)].append(ROLE_NAMES[state.taken[pick]])

    def close(round: int) -> list[SeatRound]:
        """Return the seats' rows for `round`, and start counting roles and purchases afresh."""
        rows = []
        for seat, player in enumerate(state.players):
            bought, cities[seat] = player.city & ~cities[seat], player.city
            # This runs for every row, so it does without a loop over the goods.
            barrels_made = output(player, CORN) + output(player, INDIGO) + output(player, SUGAR)
            barrels_made += output(player, TOBACCO) + output(player, COFFEE)
            rows.append(
                SeatRound(
                    round,
                    " ".join(roles[seat]) or None,
                    PLACE_NAMES[first(bought)] if bought else None,
                    player.doubloons,
                    barrels_made,
                    score(state.ruleset, player, seat),
                    player.chips,
                    sum(player.goods),
                    player.workers,
                )
            )
            roles[seat].clear()
        return rows

    rounds, current, play = [], game.round, game.play
    for round, seat, move, _ in moves:
        if round != current:
            rounds.append(close(current))
            current = round
        if move.role:
            roles[seat].append(move.role)
        play(move)
    return [*rounds, *map(close, range(current, game.round + 1))]


def mean_progress(seats: Sequence[SeatRound], winners: Sequence[int]) -> Progress:
    """Return the mean figures of `winners`, which must not be empty, among one round's `seats`."""
    doubloons = barrels = points = 0.0
    for winner in winners:
        row = seats[winner]
        doubloons, barrels, points = (
            doubloons + row.doubloons,
            barrels + row.output,
            points + row.score,
        )
    return Progress(doubloons / len(winners), barrels / len(winners), points / len(winners))
