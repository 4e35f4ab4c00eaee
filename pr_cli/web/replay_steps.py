"""A logged game as a series of steps: the table after each move, and the words for it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from pr_cli.api.game import Game, record, state_of
from pr_cli.api.outcome import outcome_of
from pr_cli.api.position.writer import is_in_phase
from pr_cli.core import draft, mayor
from pr_cli.core.components import NONE, ROLE_NAMES
from pr_cli.core.rounds import chooser_of
from pr_cli.core.state import State
from pr_cli.logs.games import LoggedGame
from pr_cli.table.events import Chronicle, Deed
from pr_cli.text import words

_DRAWN = (
    "governor",
    "roles",
    "face_up",
    "ships",
    "trading_house",
    "colonist_ship",
    "noble_ship",
    "supply",
)


class ReplayStep(NamedTuple):
    """The table after a logged move and all that followed by itself.

    `round` and `phase` are those in which the move was made.
    """

    round: int
    phase: str
    closes_phase: bool
    sentences: list[str]
    table: dict[str, Any]


def replay_steps(logged: LoggedGame) -> Iterator[ReplayStep]:
    """The table at the start, and after each logged move."""
    game = logged.start()
    state = state_of(game)
    chronicle = Chronicle(record(game, filming=True), state)
    opening = "The table is set." if logged.position is None else "The game starts from a position."
    yield ReplayStep(game.round, "the start", True, [opening], _table(game, logged, 0))
    for made, move in enumerate(logged.moves, 1):
        game.play(move.move)
        deeds = chronicle.new_deeds()
        yield ReplayStep(
            move.round,
            _phase_name(deeds[0]),
            not is_in_phase(state),
            list(filter(None, _sentences(deeds))),
            _table(game, logged, made),
        )


def _phase_name(deed: Deed) -> str:
    if deed.after.role != NONE:
        return ROLE_NAMES[deed.after.role].removesuffix("-2")
    return "the draft" if deed.before.step is draft.PICK else "the last guests"


def _label(seat: int) -> str:
    return f"P{seat + 1}"


def _sentences(deeds: list[Deed]) -> Iterator[str]:
    """A player with a worker for every circle has no choice, and gets one sentence for them all."""
    for filling, run in groupby(deeds, _filling_seat):
        if filling is None:
            yield from (words.sentence(deed, _label) for deed in run)
        else:
            yield f"{_label(filling)} filled every circle."


def _filling_seat(deed: Deed) -> int | None:
    return deed.seat if mayor.FILL in (deed.before.step, deed.after.step) else None


def _choosers(state: State) -> dict[str, int]:
    picks = range(state.taken_count)
    return {ROLE_NAMES[state.taken[pick]]: chooser_of(state, pick) for pick in picks}


def _table(game: Game, logged: LoggedGame, made: int) -> dict[str, Any]:
    """What the page draws. The players go by seat in an object, so that a patch can reach them."""
    position, state = game.position(), state_of(game)
    outcome = outcome_of(game, [fault for fault in logged.faults if fault.moves <= made])
    return {
        **{key: position[key] for key in _DRAWN},
        "stack": state.stack_size,
        "choosers": _choosers(state),
        "role": ROLE_NAMES[state.role] if state.role != NONE else "",
        "deciding": NONE if game.over else game.seat,
        "winners": outcome.winners if game.over else (),
        "forfeits": outcome.forfeits,
        "players": {
            seat: {**player, "score": outcome.scores[seat]}
            for seat, player in enumerate(position["players"])
        },
    }
