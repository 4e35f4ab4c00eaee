"""The table as it stands: the common things, what the players own, and the buildings for sale."""

from collections.abc import Iterable
from itertools import zip_longest

from pr_cli.api.position.writer import by_good, listed
from pr_cli.core import craftsman, draft, scoring, tiles
from pr_cli.core.bits import contains, ids_in
from pr_cli.core.buildings import BUILDINGS, PLACE_NAMES
from pr_cli.core.components import (
    CITY_SPACES,
    GOOD_COUNT,
    GOOD_NAMES,
    ISLAND_SPACES,
    NONE,
    ROLE_NAMES,
    TRADING_HOUSE_SPACES,
    kinds_in,
)
from pr_cli.core.player import Player
from pr_cli.core.state import GAME_OVER, State
from pr_cli.text import phrases
from pr_cli.text.players import Names, player_label
from pr_cli.util.output import paint
from pr_cli.util.tables import table
from pr_cli.util.text import WIDTH, folded, plural

Fact = tuple[str, list[str]]

_TOPIC_WIDTH = 15


def facts(topics: Iterable[Fact]) -> str:
    """Topics down the left, each with its items."""
    indent = "\n" + " " * _TOPIC_WIDTH
    return "\n".join(
        paint(topic.ljust(_TOPIC_WIDTH), dim=True)
        + folded(items, WIDTH - _TOPIC_WIDTH).replace("\n", indent)
        for topic, items in topics
    )


def circles(player: Player, place: int) -> str:
    """For example "[Nx.]"; "" for a place that has none."""
    marks = "N" * player.nobles_on(place) + "x" * player.colonists_on(place)
    return f"[{marks.ljust(player.circles_on(place), '.')}]" if player.circles_on(place) else ""


def _place(player: Player, place: int) -> str:
    marks = circles(player, place)
    if not marks and place not in BUILDINGS:
        return plural(player.tiles[place], PLACE_NAMES[place])
    off = "(off)" if contains(player.off, place) else ""
    return " ".join(filter(None, [PLACE_NAMES[place], marks, off]))


def output(player: Player) -> list[str]:
    barrels = {GOOD_NAMES[good]: craftsman.output(player, good) for good in range(GOOD_COUNT)}
    return phrases.counted(barrels)


def purse(player: Player) -> list[str]:
    return [
        plural(player.doubloons, "doubloon"),
        *([] if player.chips_are_secret else [f"{player.chips} VP in chips"]),
        *(phrases.counted(by_good(player.goods)) or ["no barrels"]),
    ]


def score(state: State, seat: int) -> Fact:
    """As if the game ended now."""
    ruleset, player = state.ruleset, state.players[seat]
    secret = " + secret chips" if player.chips_are_secret else ""
    sources = f"{scoring.building_vp(ruleset, player)} printed, {scoring.bonus(player)} bonus"
    if ruleset.bid_steps[seat]:
        sources += f", {scoring.as_points(-ruleset.bid_steps[seat])} bid"
    return "Score", [f"{scoring.score(ruleset, player, seat)}{secret} ({sources})"]


def estate(player: Player) -> list[Fact]:
    """The island, the city, and who waits in San Juan."""
    island = [_place(player, tile) for tile in ids_in(kinds_in(player.tiles))]
    city = [_place(player, building) for building in ids_in(player.city)]
    waiting = phrases.waiting(player)
    return [
        (f"Island {ISLAND_SPACES - player.free_island}/{ISLAND_SPACES}", island or ["empty"]),
        (f"City {CITY_SPACES - player.free_city}/{CITY_SPACES}", city or ["empty"]),
        *([("San Juan", [waiting])] if waiting else []),
        *([("Declines", ["the mayor's colonist"])] if player.mayor_is_off else []),
    ]


def face_up(state: State) -> Fact:
    return "Face up", [*listed(state.face_up), f"{state.quarries} quarries left"]


def cargo_ships(state: State) -> Fact:
    return "Ships", [phrases.ships(state)]


def trading_house(state: State) -> Fact:
    held = listed(state.trading_house)
    return "Trading house", [
        f"{phrases.or_else(held, 'empty')} ({len(held)}/{TRADING_HOUSE_SPACES})"
    ]


def colonist_ship(state: State) -> Fact:
    return "Colonist ship", [phrases.colonist_ship(state)]


def supply(state: State) -> Fact:
    """What there is of workers and chips."""
    nobles = [plural(state.nobles, "noble")] if state.ruleset.nobles else []
    return "Supply", [plural(state.colonists, "colonist"), *nobles, f"{state.chips} VP chips"]


def stack(state: State) -> Fact:
    return "In the stack", phrases.counted(by_good(tiles.stack_counts(state)))


def barrels_left(state: State) -> Fact:
    return "Barrels left", [f"{count} {good}" for good, count in by_good(state.goods).items()]


def commons(state: State) -> list[Fact]:
    return [fact(state) for fact in (face_up, colonist_ship, trading_house, cargo_ships, supply)]


def free_roles(state: State) -> Fact:
    coins = {ROLE_NAMES[role]: state.role_doubloons[role] for role in ids_in(state.free_roles)}
    return "Free roles", [f"{role} +{count}" if count else role for role, count in coins.items()]


def for_sale(state: State) -> str:
    """Two columns of buildings, cheapest first."""
    by_cost = sorted(ids_in(state.in_play), key=lambda building: state.ruleset.cost[building])
    rows: list[list[object]] = [
        [PLACE_NAMES[b], state.ruleset.cost[b], state.ruleset.vp[b], state.copies_left(b) or "none"]
        for b in by_cost
    ]
    half = (len(rows) + 1) // 2
    blank: list[object] = [""] * 4
    pairs = [left + right for left, right in zip_longest(rows[:half], rows[half:], fillvalue=blank)]
    return table(pairs, ["building", "cost", "VP", "left"] * 2, "lrrrlrrr")


def round_title(state: State) -> str:
    if state.step.is_chance and state.role == NONE:
        return "The set-up"
    if state.step is draft.PICK:
        return "The draft"
    return f"Round {state.round}{' (the last)' if state.endings else ''}"


def board(state: State, names: Names) -> str:
    """The whole state, in 80 columns."""
    if state.step is GAME_OVER:
        now = "the game is over"
    elif state.step.is_chance:
        now = "a tile is to be turned up"
    else:
        phase = "" if state.role == NONE else f"{ROLE_NAMES[state.role]} phase, "
        now = f"{phase}{player_label(names, state.seat)} to decide"
    parts = [
        f"{paint(round_title(state), bold=True)}: {now}",
        for_sale(state),
        facts([free_roles(state), *commons(state), barrels_left(state)]),
    ]
    for seat, player in enumerate(state.players):
        title = player_label(names, seat) + (", the governor" if seat == state.governor else "")
        holds = ("Holds", purse(player))
        makes = ("Makes", output(player) or ["nothing"])
        topics = [holds, *estate(player), makes, score(state, seat)]
        parts.append(f"{title}\n{facts(topics)}")
    noble = "[N] noble, " if state.ruleset.nobles else ""
    return "\n\n".join([*parts, f"Circles: [x] colonist, {noble}[.] empty."])
