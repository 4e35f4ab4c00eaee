"""A *preview*: what one move and the rest of its phase would bring each seat."""

from typing import Any, Final

from mypy_extensions import i64

from pr_cli.ai.playout import after_phase
from pr_cli.api.view_parts import Counts, SeatPreview
from pr_cli.core import scoring
from pr_cli.core.components import GOOD_COUNT, GOOD_NAMES
from pr_cli.core.player import Player
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.state import State
from pr_cli.core.visibility import seen_player

_NO_GOODS: Final = Counts(dict.fromkeys(GOOD_NAMES, 0))
# A NamedTuple's own constructor is interpreted, and would take as long as playing the phase.
_new_tuple: Final[Any] = tuple.__new__


def preview_of(state: State, move: i64) -> tuple[SeatPreview, ...]:
    """Return the preview of `move`, a legal move or switch of the seat that decides in `state`.

    The result is indexed by seat, and depends on nothing that is hidden from the deciding seat.
    """
    ruleset, after = state.ruleset, after_phase(state, move)
    previews: list[Any] = []
    for seat in range(ruleset.players):
        old, new = seen_player(state, state.seat, seat), after.players[seat]
        steps = scoring.score_in_steps(ruleset, new, seat)
        steps -= scoring.score_in_steps(ruleset, old, seat)
        fields = (
            new.doubloons - old.doubloons,
            new.chips - old.chips,
            _goods_gained(old, new),
            (new.workers - new.nobles) - (old.workers - old.nobles),
            new.nobles - old.nobles,
            steps // BID_STEPS,
        )
        previews.append(_new_tuple(SeatPreview, fields))
    return tuple(previews)


def _goods_gained(old: Player, new: Player) -> Any:
    """Return the `Counts` of the barrels that `new` holds, less those that `old` holds."""
    for good in range(GOOD_COUNT):
        if new.goods[good] != old.goods[good]:
            return Counts({GOOD_NAMES[g]: new.goods[g] - old.goods[g] for g in range(GOOD_COUNT)})
    return _NO_GOODS
