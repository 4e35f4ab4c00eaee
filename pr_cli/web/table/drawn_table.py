"""The state of a game as data for the pages to draw, which their scripts call a `Position`."""

from collections.abc import Sequence
from typing import Any

from pr_cli.api.position import writer
from pr_cli.core import builder, craftsman, draft, mayor
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import BUILDER, CITY_SPACES, GOOD_NAMES, NONE, ROLE_NAMES
from pr_cli.core.player import Player
from pr_cli.core.rounds import chooser_of
from pr_cli.core.state import GAME_OVER, State
from pr_cli.table.gains import as_staffed, running_score
from pr_cli.text import phrases
from pr_cli.util.language import _


def position(
    state: State, winners: Sequence[int] = (), forfeits: Sequence[int] = ()
) -> dict[str, Any]:
    """Return `state` as the pages' type `Position`, marking the seats in `winners` and `forfeits`.

    The players are a dict by seat and not a list, so that a replay's JSON patch can change just
    one.
    """
    picks = range(state.taken_count)
    return {
        "governor": state.governor,
        "roles": writer.roles_of(state),
        "face_up": writer.listed(state.face_up),
        "ships": writer.ships_of(state),
        "trading_house": writer.listed(state.trading_house),
        "colonist_ship": state.colonist_ship,
        "noble_ship": state.noble_ship,
        "supply": writer.supply_of(state),
        "stack": state.stack_size,
        "choosers": {ROLE_NAMES[state.taken[pick]]: chooser_of(state, pick) for pick in picks},
        "role": ROLE_NAMES[state.role] if state.role != NONE else "",
        "deciding": NONE if state.step is GAME_OVER or state.step.is_chance else state.seat,
        "winners": winners,
        "forfeits": forfeits,
        "players": {
            seat: {**writer.player_of(player), "score": running_score(state, seat)}
            for seat, player in enumerate(state.players)
        },
    }


def output_of(player: Player) -> dict[str, int]:
    """Return the barrels of each good that `player` would make if the supply had enough."""
    return {name: craftsman.output(player, good) for good, name in enumerate(GOOD_NAMES)}


def _countdowns(state: State, start: State | None) -> dict[str, dict[str, int]]:
    """Return, by the id of each ending, how much is `left` in `state` and how much at the `start`.

    For a full city, that is the free spaces of the fullest one. Without a `start`, the game is
    taken to have begun with the supply that its rules give it.
    """
    ruleset = state.ruleset
    full = start or ruleset
    counts = {
        "vp": (state.chips, full.chips),
        "colonists": (state.colonists, full.colonists),
        "city": (min(player.free_city for player in state.players), CITY_SPACES),
    }
    if not ruleset.colonists_end_the_game:
        del counts["colonists"]
    return {ending: {"left": left, "start": first} for ending, (left, first) in counts.items()}


def drawn_table(
    state: State,
    winners: Sequence[int] = (),
    forfeits: Sequence[int] = (),
    start: State | None = None,
) -> dict[str, Any]:
    """Return `position(state)` with the further keys that the page of a hosted game needs.

    They are the round, each player's output, how near each ending is, the news of the game's end,
    the buildings on offer in a draft, and a tile drawn from the stack. While a player places
    workers, those are drawn where they stood before the phase. `start` is the game's first state,
    if that is known.
    """
    drawn = position(state, winners, forfeits)
    if state.step is mayor.STAFF and state.stood:
        drawn["players"][state.seat].update(
            colonists=writer.colonists_of(state.stood), nobles=writer.nobles_of(state.stood)
        )
    for seat, player in drawn["players"].items():
        player["output"] = output_of(as_staffed(state, seat))
    reasons = phrases.endings(writer.endings_of(state))
    return drawn | {
        "round": state.round,
        "countdowns": _countdowns(state, start),
        "ending": reasons and _("This is the last round: {reasons}.", reasons=reasons),
        "to_draft": writer.place_names(draft.on_offer(state)),
        "drawn": PLACE_NAMES[state.drawn] if state.drawn != NONE else None,
    }


def prices(state: State, seat: int) -> dict[str, int]:
    """Return what each building in play would cost `seat` in `state`, by id.

    The builder's privilege counts only during a builder phase that the seat has chosen.
    """
    player, is_builder = state.players[seat], state.role == BUILDER and state.chooser == seat
    return {
        PLACE_NAMES[building]: builder.price(state, player, building, is_builder)
        for building in ids_in(state.in_play)
    }
