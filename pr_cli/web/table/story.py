"""The story of a hosted game: what has happened, in sentences grouped by move."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from pr_cli.api.names import name_of
from pr_cli.core import draft, mayor, rounds
from pr_cli.core.components import NONE, ROLE_NAMES
from pr_cli.table.events import Action
from pr_cli.table.phases import PlayedPhase
from pr_cli.text.board import tables as board
from pr_cli.text.story.events import sentences
from pr_cli.text.story.phases import own_result
from pr_cli.util.language import N_, _, english_spelled
from pr_cli.web.table.components import ids_as_words, player_mark

_CAN_MAKE = N_("{player} finished placing, and can make {barrels}.")
_CAN_MAKE_NOTHING = N_("{player} finished placing, and can make nothing.")


def phase_name(action: Action) -> str:
    """Return the name of the phase that `action` begins or is part of."""
    if action.after.role != NONE:
        return name_of(ROLE_NAMES[action.after.role])
    if action.before.step.is_chance:
        return _("the start")
    if (
        action.before.step is rounds.CHOOSE_ROLE
    ):  # a switch, after which the role is still to choose
        return _("the choice of a role")
    return _("the draft") if action.before.step is draft.PICK else _("the last guests")


def _is_placing(action: Action) -> bool:
    return action.before.step in (mayor.LIFT, mayor.STAFF)


def _told(actions: Sequence[Action]) -> Iterator[str]:
    """Yield the sentences for `actions`.

    A player's placements get one sentence on what they can now make, since the board shows the
    rest.
    """
    for is_placing, run in groupby(actions, _is_placing):
        if not is_placing:
            yield from sentences(list(run), player_mark)
            continue
        for action in run:
            if action.before.step is mayor.STAFF and action.move is None:
                barrels = ", ".join(board.barrels_made(action.after.players[action.seat]))
                words = _CAN_MAKE if barrels else _CAN_MAKE_NOTHING
                yield _(words, player=player_mark(action.seat), barrels=barrels)


def _by_move(actions: Sequence[Action]) -> list[Sequence[Action]]:
    """Split `actions` into runs: each logged move, with the forced actions that followed it."""
    starts = [at for at, action in enumerate(actions) if at == 0 or not action.forced]
    return [actions[at:end] for at, end in zip(starts, [*starts[1:], None], strict=False)]


@english_spelled(ids_as_words)
def story(actions: Sequence[Action], first: int = 0) -> list[dict[str, Any]]:
    """Return an `Entry` for each logged move in `actions` about which there is something to say.

    `first` is the index of the first of those moves among all the moves of the game.
    """
    return [
        {
            "index": index,
            "round": run[0].before.round,
            "phase": phase_name(run[0]),
            "seat": run[0].seat,
            "sentences": said,
        }
        for index, run in enumerate(_by_move(actions), first)
        if (said := list(_told(run)))
    ]


@english_spelled(ids_as_words)
def own_results(phases: Sequence[PlayedPhase], seat: int) -> list[dict[str, Any]]:
    """Return an `OwnResult` of `seat` for each of `phases` that concerned that seat."""
    return [
        {
            "role": phase.role,
            "sentence": _("{player} {deed}", player=player_mark(seat), deed=deed) + ".",
        }
        for phase in phases
        if phase.role and (deed := own_result(phase, seat))
    ]
