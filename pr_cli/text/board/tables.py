"""The state of a game in words: the shared things, what each player owns, and what is for sale.

Many functions return a `Fact`, which is a topic with its items. A caller picks the facts that it
needs, and `Style.facts` lays them out.
"""

from pr_cli.api.names import name_of, place_name
from pr_cli.api.position.writer import by_good, listed
from pr_cli.core import builder, craftsman, draft, scoring, tiles
from pr_cli.core.bits import contains, ids_in
from pr_cli.core.buildings import BUILDINGS, CUSTOMS_HOUSE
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
from pr_cli.util.language import _, ngettext, pgettext
from pr_cli.util.styles import PLAIN, Fact, Style
from pr_cli.util.tables import side_by_side


def circles(player: Player, place: int) -> str:
    """Return the circles of `player` on `place`, such as "[Nx.]", or "" if it has none.

    An "N" is a noble, an "x" a colonist, and a dot an empty circle.
    """
    marks = "N" * player.nobles_on(place) + "x" * player.colonists_on(place)
    return f"[{marks.ljust(player.circles_on(place), '.')}]" if player.circles_on(place) else ""


def _place(player: Player, place: int) -> str:
    """Return one `place` of `player` in words, such as "corn [x.]" or "2 forests"."""
    marks = circles(player, place)
    if not marks and place not in BUILDINGS:
        return ngettext("{count} forest", "{count} forests", player.tiles[place])
    off = _("(off)") if contains(player.off, place) else ""
    return " ".join(filter(None, [place_name(place), marks, off]))


def barrels_made(player: Player) -> list[str]:
    """Return the barrels that `player` could make, such as ["2 corn"]."""
    barrels = {GOOD_NAMES[good]: craftsman.output(player, good) for good in range(GOOD_COUNT)}
    return phrases.counted(barrels)


def output(player: Player) -> list[str]:
    """Return the `barrels_made` of `player`, or else ["nothing"], to stand after a label.

    A sentence needs its own message for nothing, which many languages word with a negation.
    """
    return barrels_made(player) or [_("nothing")]


def price_of(state: State, building: int) -> int:
    """Return what `building` costs the player whose turn it is to build in `state`."""
    return builder.price(state, state.player, building, state.seat == state.chooser)


def purse(player: Player, with_barrels: bool = True) -> list[str]:
    """Return the doubloons of `player`, the chips unless secret, and the barrels if asked for."""
    barrels = phrases.counted(by_good(player.goods)) or [_("no barrels")]
    return [
        phrases.doubloons(player.doubloons),
        *([] if player.chips_are_secret else [_("{count} VP in chips", count=player.chips)]),
        *(barrels if with_barrels else []),
    ]


def known_bonus(player: Player) -> int | str:
    """Return the bonus of `player`, with "?" for the part that rests on secret chips."""
    points = scoring.bonus(player)
    if player.chips_are_secret and contains(player.occupied, CUSTOMS_HOUSE):
        return f"{points} + ?" if points else "?"
    return points


def score(state: State, seat: int) -> Fact:
    """Return the score of `seat` and its sources, as if the game ended in `state`."""
    ruleset, player = state.ruleset, state.players[seat]
    points = str(scoring.score(ruleset, player, seat))
    if player.chips_are_secret:
        points = _("{points} + secret chips", points=points)
    printed, bonus = scoring.building_vp(ruleset, player), known_bonus(player)
    sources = _("{printed} printed, {bonus} bonus", printed=printed, bonus=bonus)
    if ruleset.bid_steps[seat]:
        sources += ", " + _("{points} bid", points=scoring.as_points(-ruleset.bid_steps[seat]))
    return _("Score"), [f"{points} ({sources})"]


def estate(player: Player) -> list[Fact]:
    """Return the island and the city of `player`, and the workers who wait in San Juan."""
    island = [_place(player, tile) for tile in ids_in(kinds_in(player.tiles))]
    city = [_place(player, building) for building in ids_in(player.city)]
    tiles_laid = f"{ISLAND_SPACES - player.free_island}/{ISLAND_SPACES}"
    spaces_built = f"{CITY_SPACES - player.free_city}/{CITY_SPACES}"
    waiting, empty = phrases.waiting(player), [pgettext("island or city", "empty")]
    return [
        (_("Island {spaces}", spaces=tiles_laid), island or empty),
        (_("City {spaces}", spaces=spaces_built), city or empty),
        *([("San Juan", [waiting])] if waiting else []),
        *([(_("Declines"), [_("the mayor's colonist")])] if player.mayor_is_off else []),
    ]


def face_up(state: State) -> Fact:
    quarries = ngettext("{count} quarry left", "{count} quarries left", state.quarries)
    return _("Face up"), [*map(name_of, listed(state.face_up)), quarries]


def cargo_ships(state: State) -> Fact:
    return _("Ships"), [phrases.ships(state)]


def trading_house(state: State) -> Fact:
    held = listed(state.trading_house)
    barrels = phrases.or_else(map(name_of, held), pgettext("trading house", "empty"))
    return _("Trading house"), [f"{barrels} ({len(held)}/{TRADING_HOUSE_SPACES})"]


def colonist_ship(state: State) -> Fact:
    return _("Colonist ship"), [phrases.colonist_ship(state)]


def supply(state: State) -> Fact:
    """Return the colonists, nobles and chips that are left in the supply of `state`."""
    nobles = [phrases.nobles(state.nobles)] if state.ruleset.nobles else []
    chips = ngettext("{count} VP chip", "{count} VP chips", state.chips)
    return _("Supply"), [phrases.colonists(state.colonists), *nobles, chips]


def stack(state: State) -> Fact:
    """Return how many tiles of each kind are in the face-down stack of `state`."""
    return _("In the stack"), phrases.counted(by_good(tiles.stack_counts(state)))


def barrels_left(state: State) -> Fact:
    return _("Barrels left"), [phrases.amount_of(*each) for each in by_good(state.goods).items()]


def commons(state: State) -> list[Fact]:
    """Return the things in `state` that belong to no player, such as the ships and the supply."""
    return [fact(state) for fact in (face_up, colonist_ship, trading_house, cargo_ships, supply)]


def free_roles(state: State) -> Fact:
    """Return the roles that can still be chosen in `state`, with the doubloons on each."""
    coins = [(ROLE_NAMES[role], state.role_doubloons[role]) for role in ids_in(state.free_roles)]
    return _("Free roles"), [name_of(role) + (f" +{n}" if n else "") for role, n in coins]


def _for_sale(state: State, style: Style) -> str:
    """Return a table of the buildings in play, cheapest first, in two halves side by side."""
    by_cost = sorted(ids_in(state.in_play), key=lambda building: state.ruleset.cost[building])
    rows = [
        [place_name(b), state.ruleset.cost[b], state.ruleset.vp[b], state.copies_left(b) or "-"]
        for b in by_cost
    ]
    headers = [_("building"), _("cost"), _("VP"), pgettext("copies", "left")]
    return style.table(side_by_side(rows), headers * 2, "lrrrlrrr")


def round_title(state: State) -> str:
    """Return the stage that `state` is in, such as "Round 3" or "The draft"."""
    if state.step.is_chance and state.role == NONE:
        return _("The set-up")
    if state.step is draft.PICK:
        return _("The draft")
    if state.endings:
        return _("Round {round} (the last)", round=state.round)
    return _("Round {round}", round=state.round)


def player_board(state: State, names: Names, seat: int, style: Style = PLAIN) -> str:
    """Return all that `seat` has in `state`, with its output and score, under its label."""
    player, title = state.players[seat], player_label(names, seat, style)
    if seat == state.governor:
        title = _("{player}, the governor", player=title)
    holds, makes = (_("Holds"), purse(player)), (_("Makes"), output(player))
    return f"{title}\n{style.facts([holds, *estate(player), makes, score(state, seat)])}"


def _now(state: State, names: Names, style: Style) -> str:
    """Return who is to decide in `state`, or why no one is."""
    if state.step is GAME_OVER:
        return _("the game is over")
    if state.step.is_chance:
        return _("a tile is to be turned up")
    player = player_label(names, state.seat, style)
    if state.role == NONE:
        return _("{player} to decide", player=player)
    role = name_of(ROLE_NAMES[state.role])
    return _("{role} phase, {player} to decide", role=role, player=player)


def heading(state: State, names: Names, style: Style = PLAIN) -> str:
    """Return the first line of the board of `state`, such as "Round 3: P1 to decide"."""
    return f"{style.paint(round_title(state), bold=True)}: {_now(state, names, style)}"


def board(state: State, names: Names, style: Style = PLAIN) -> str:
    """Return the whole of `state` as text that is 80 columns wide. `names` go by seat."""
    parts = [
        heading(state, names, style),
        _for_sale(state, style),
        style.facts([free_roles(state), *commons(state), barrels_left(state)]),
        *(player_board(state, names, seat, style) for seat in range(state.ruleset.players)),
        _("Circles: [x] colonist, [N] noble, [.] empty.")
        if state.ruleset.nobles
        else _("Circles: [x] colonist, [.] empty."),
    ]
    return style.paragraphs(parts)
