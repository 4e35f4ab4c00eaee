"""The figures from which reasons are made, held against the rules and against a table's events."""

import random
from collections import Counter

import pytest
from support.logs import EVERYTHING
from support.scenario import GOODS, Scenario, barrels, player

from pr_cli import Game, Rules
from pr_cli.ai import tally
from pr_cli.api.game import view_with_chips
from pr_cli.api.notation import CODES
from pr_cli.api.rules import starting_state
from pr_cli.core import flow
from pr_cli.core.buildings import HARBOR
from pr_cli.core.components import COFFEE, CORN, TOBACCO
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.table import Table


def counted(state, moves):
    """Each seat's figures after the moves."""
    state.observer = observer = tally.Tally(state.ruleset.players)
    for move in moves:
        flow.play(state, CODES[move])
    figures, size = observer.figures(state), tally.FIGURES_PER_SEAT
    return [figures[start : start + size] for start in range(0, len(figures), size)]


def after(scenario, *moves):
    return counted(view_with_chips(scenario.game.view(scenario.game.seat)), moves)


def test_a_sale_blocks_the_next_seller_of_that_good():
    """TRA-1, TRA-2."""
    scenario = Scenario(barrels(tobacco=1), barrels(tobacco=2, corn=1))
    seller, blocked, empty = after(scenario, "role trader", "sell tobacco", "sell corn")
    assert (seller[tally.SALES_INCOME], seller[tally.UNSOLD + TOBACCO]) == (4, 0)
    assert (blocked[tally.SALES_INCOME], blocked[tally.UNSOLD + TOBACCO]) == (0, 1)
    assert not any(empty[tally.UNSOLD : tally.OWNED])


def test_an_office_or_a_trading_post_is_not_blocked():
    """TRA-1, X1-8."""
    owners = [player(each, goods={"coffee": 1}) for each in ("office", "trading-post")]
    scenario = Scenario(barrels(coffee=1), *owners)
    seats = after(scenario, "role trader", "sell coffee", "sell coffee", "post coffee")
    assert [seat[tally.UNSOLD + COFFEE] for seat in seats] == [0, 0, 0]
    assert [seat[tally.SALES_INCOME] for seat in seats] == [5, 4, 4]


def test_barrels_that_no_ship_takes_spoil_but_for_one():
    """CAP-3, STO-1."""
    cargo = [("indigo", 4, 1), ("sugar", 5, 1), ("corn", 6, 1)]
    ships = [{"good": good, "size": size, "load": load} for good, size, load in cargo]
    ann, ben, _ = after(Scenario(barrels(coffee=3), barrels(corn=5), ships=ships), "role captain")
    assert (ann[tally.SPOILED + COFFEE], ann[tally.SHIPPING_POINTS]) == (2, 0)
    assert (ben[tally.SPOILED + CORN], ben[tally.SHIPPING_POINTS]) == (0, 5)


def test_blocked_ships_count_once_for_each_good_that_is_left_however_it_is_kept():
    """CAP-2, STO-1."""
    cargo = [("indigo", 4, 1), ("sugar", 5, 1), ("corn", 6, 1)]
    ships = [{"good": good, "size": size, "load": load} for good, size, load in cargo]
    owner = player("small-warehouse", goods={"coffee": 3, "tobacco": 2, "corn": 1})
    scenario = Scenario(owner, barrels(tobacco=1), ships=ships)
    ann, ben, _ = after(scenario, "role captain", "store coffee")
    assert ann[tally.UNSHIPPED : tally.OWNED] == [0, 0, 0, 1, 1]
    assert ben[tally.UNSHIPPED : tally.OWNED] == [0, 0, 0, 1, 0]
    assert (ann[tally.BARRELS_SPOILED], ben[tally.BARRELS_SPOILED]) == (1, 0)


def test_quarries_and_the_privilege_are_discounts():
    """BLD-2."""
    buyer = {"doubloons": 5, "island": {"quarry": 2}, "colonists": {"quarry": 2}}
    ann, *_ = after(Scenario(buyer), "role builder", "build harbor")
    assert (ann[tally.DISCOUNTS], ann[tally.BUILDING_POINTS], ann[tally.INCOME]) == (3, 3, 0)
    assert ann[tally.OWNED + HARBOR] == sum(ann[tally.OWNED :]) == 1


@pytest.mark.parametrize(("players", "rules"), [(2, Rules()), (4, EVERYTHING)])
def test_a_whole_game_is_counted_as_the_tables_events_tell_it(players, rules):
    table, rng, moves = Table(Game(players, 1, rules), with_events=True), random.Random(1), []
    while not table.game.over:
        moves.append(rng.choice(table.game.legal))
        table.play(table.game.seat, moves[-1])
    told = [Counter() for _ in range(players)]
    for action in table.events(EVERYONE):
        change, step, own = action.change(action.seat), action.before.step, told[action.seat]
        own[tally.INCOME] += max(change.doubloons, 0)
        own[tally.ROLE_INCOME] += change.doubloons * (step.name in ("choose-role", "prospect"))
        for good, count in change.goods.items():
            if count > 0:
                own.update({tally.PRODUCED + GOODS.index(good): count})
                own[tally.BARRELS_PRODUCED] += count
    for own, figures in zip(told, counted(starting_state(players, 1, rules), moves), strict=True):
        assert own[tally.INCOME] > 0
        assert {figure: figures[figure] for figure in own} == own
