"""Tables that compare all the players, with one line for each."""

from pr_cli.api.names import name_of
from pr_cli.core import craftsman, scoring
from pr_cli.core.components import GOOD_COUNT, GOOD_NAMES
from pr_cli.core.player import Player
from pr_cli.core.state import State
from pr_cli.text.board.tables import known_bonus
from pr_cli.text.players import Names, player_label
from pr_cli.util.language import _
from pr_cli.util.styles import PLAIN, Style

_NAME_WIDTH = 10


def _barrels(player: Player, good: int) -> str:
    """Return the barrels of `good` that `player` holds and could make, such as "1 (+2)"."""
    held, made = player.goods[good], craftsman.output(player, good)
    return f"{held} (+{made})" if made else str(held or ".")


def holdings_table(state: State, names: Names, style: Style = PLAIN) -> str:
    """Return a table of each player's doubloons, barrels held, and barrels that they could make.

    The rows are in the order of play, from the seat that decides in `state`.
    """
    players = state.ruleset.players
    rows = [
        [
            player_label(names, seat, style, _NAME_WIDTH),
            state.players[seat].doubloons,
            *(_barrels(state.players[seat], good) for good in range(GOOD_COUNT)),
        ]
        for seat in [(state.seat + turn) % players for turn in range(players)]
    ]
    headers = [_("has (+makes)"), _("doubloons"), *map(name_of, GOOD_NAMES)]
    return style.table(rows, [style.paint(header, dim=True) for header in headers], is_ruled=False)


def scores_table(state: State, names: Names, style: Style = PLAIN) -> str:
    """Return a table of the scores by source, as if the game ended in `state`.

    Secret chips are shown as "?".
    """
    ruleset, players = state.ruleset, list(state.players)
    sources: dict[str, list[object]] = {
        _("chips"): ["?" if player.chips_are_secret else player.chips for player in players],
        _("buildings"): [scoring.building_vp(ruleset, player) for player in players],
        _("bonus"): [known_bonus(player) for player in players],
    }
    if ruleset.nobles:
        sources[_("nobles")] = [player.nobles for player in players]
    if any(ruleset.bid_steps):
        sources[_("bid")] = [scoring.as_points(-steps) for steps in ruleset.bid_steps]
    rows = [
        [
            player_label(names, seat, style),
            *(points[seat] for points in sources.values()),
            f"{scoring.score(ruleset, player, seat)}{' + ?' if player.chips_are_secret else ''}",
        ]
        for seat, player in enumerate(players)
    ]
    return style.table(rows, [_("player"), *sources, _("score")])
