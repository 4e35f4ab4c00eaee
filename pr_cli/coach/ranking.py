"""Rating every choice at a decision, and putting them in order."""

from pr_cli.ai.forecast import POINTS_FOR_A_WIN
from pr_cli.ai.search import Search
from pr_cli.api.game import View, view_with_chips
from pr_cli.api.notation import CODES, Move
from pr_cli.coach import advice
from pr_cli.coach.advice import Prospects
from pr_cli.core import flow
from pr_cli.core.rng import seeded
from pr_cli.core.tiles import redealt

_QUICK_PLAYOUTS = 16  # for rating a move that is in none of the placements that the search tried
_FEW_PLAYOUTS = 8  # an action with no more playouts than this does not cap another's rating


def rated_actions(search: Search) -> dict[int, Prospects]:
    """Return the actions at the root of `search`, best first, each with the seat's prospects.

    The best is the champion's choice. The others are ordered by chance, with a small weight on the
    margin, which decides where chances hardly differ. But an action with few playouts may look good
    by luck. So none is ranked above the best, nor above one that had over twice its playouts and
    more than a few. The chances are then capped so that they never rise down the list.
    """
    actions, seat = search.ranking(), search.state.seat
    search.visit_each([action for action in actions if search.visits[action] == 0], 1)
    found: dict[int, Prospects] = {}
    worths: dict[int, float] = {}
    for action in actions:
        chance = advice.chances_after(search, action)[seat]
        margin = advice.margins_after(search, action)[seat]
        many = max(2 * search.visits[action], _FEW_PLAYOUTS)
        surer = [worths[one] for one in worths if one == actions[0] or search.visits[one] > many]
        found[action] = Prospects(chance, margin)
        worths[action] = min([chance + margin / int(POINTS_FOR_A_WIN), *surer])
    rated: dict[int, Prospects] = {}
    ceiling = 1.0
    for action in sorted(actions, key=lambda action: -worths[action]):
        ceiling = min(ceiling, found[action].chance)
        rated[action] = found[action]._replace(chance=ceiling)
    return rated


def rated_moves(view: View, budget: advice.Budget) -> dict[Move, Prospects]:
    """Return each legal move in `view` with its prospects, best first, searching within `budget`.

    The search rates whole ways of placing a seat's workers, so a `place` move gets the rating of
    the best way that includes it. A move that is in none of them gets a short search of its own.
    """
    if not view.legal:
        return {}
    state = view_with_chips(view)
    search = advice.search(state, budget)
    actions = rated_actions(search)
    rated: dict[Move, Prospects] = {}
    for action, estimate in actions.items():
        for move in advice.moves_of(search, action):
            rated.setdefault(move, estimate)
    ceiling, quick = min(actions.values()).chance, advice.Budget(_QUICK_PLAYOUTS)
    # In the mayor phase, some moves may be in none of the placements that were searched.
    for move in view.legal:
        if move not in rated:
            after = redealt(state, seeded(0))
            flow.play(after, CODES[move])
            chance, margin = advice.prospects(after, quick)[view.seat]
            rated[move] = Prospects(min(ceiling, chance), margin)
    return dict(sorted(rated.items(), key=lambda pair: -pair[1].chance))


def rank_moves(
    view: View, playouts: int | None = None, time: float | None = None
) -> list[tuple[Move, float]]:
    """Return each legal move in `view` with the seat's chance of winning after it, best first.

    The search ends after `playouts` playouts or `time` seconds. A chance is from 0 to 1. The best
    move is normally the one searched most, and no other is given a higher chance: that would rest
    on too few playouts. With no `time`, the same view always gives the same answer.
    """
    if not isinstance(view, View):
        raise TypeError("rank_moves takes a view, such as game.view(game.seat)")
    rated = rated_moves(view, advice.Budget(playouts, time))
    return [(move, estimate.chance) for move, estimate in rated.items()]
