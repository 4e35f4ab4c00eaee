"""Short phrases for counts, lists and rules, in the current language."""

from collections.abc import Iterable, Mapping

from pr_cli.api.names import name_of, place_name
from pr_cli.api.rules import Rules, format_of
from pr_cli.core.buildings import SAN_JUAN
from pr_cli.core.components import LAST_ROUND, NONE
from pr_cli.core.formats import NEWEST_FORMAT
from pr_cli.core.player import Player
from pr_cli.core.state import State
from pr_cli.table.events import Change
from pr_cli.util.language import N_, _, all_of, ngettext, pgettext

_ENDINGS = {
    "colonists": N_("the colonists ran out"),
    "vp": N_("the VP chips ran out"),
    "city": N_("a city was full"),
    "round-limit": N_("round {last} was played"),
}


def amount_of(good: str, count: int | str) -> str:
    """Return `count` barrels or tiles of `good` in words, such as "2 corn"."""
    return _("{count} {good}", count=count, good=name_of(good))


def doubloons(count: int) -> str:
    return ngettext("{count} doubloon", "{count} doubloons", count)


def barrels(count: int) -> str:
    return ngettext("{count} barrel", "{count} barrels", count)


def colonists(count: int) -> str:
    return ngettext("{count} colonist", "{count} colonists", count)


def nobles(count: int) -> str:
    return ngettext("{count} noble", "{count} nobles", count)


def points(count: object) -> str:
    return _("{count} VP", count=count)


def endings(ids: Iterable[str]) -> str:
    """Return why a game ends, in words, for the endings with these `ids`."""
    return all_of(_(_ENDINGS[ending], last=LAST_ROUND) for ending in ids)


def counted(counts: Mapping[str, int]) -> list[str]:
    """Return a phrase for each good in `counts`, such as ["2 corn", "1 sugar"].

    A good whose count is 0 is left out. A negative count is given without its sign.
    """
    return [amount_of(good, abs(count)) for good, count in counts.items() if count]


def times(counts: Mapping[str, int]) -> list[str]:
    """Return each thing in `counts` with how often it occurs, such as ["corn x2", "harbor"]."""
    return [name_of(thing) + (f" x{n}" if n != 1 else "") for thing, n in counts.items()]


def workers(colonist_count: int, noble_count: int) -> str:
    """Return the two counts in words, such as "2 colonists and 1 noble", or "" if both are 0."""
    sorts = ((colonist_count, colonists), (noble_count, nobles))
    return all_of(sort(count) for count, sort in sorts if count)


def waiting(player: Player) -> str:
    """Return in words the workers that `player` has in San Juan, or "" if no one is there.

    San Juan is where colonists and nobles wait while they are on no tile or building.
    """
    return workers(player.colonists_on(SAN_JUAN), player.nobles_on(SAN_JUAN))


def all_are_waiting(player: Player) -> bool:
    """Return whether all the workers of `player` are in San Juan, and so on no tile or building."""
    return player.workers_on(SAN_JUAN) == player.workers


def earnings(change: Change) -> list[str]:
    """Return the doubloons and chips of `change` with signs, such as ["+2 doubloons", "-1 VP"]."""
    amounts = ((change.doubloons, doubloons), (change.chips, points))
    return [("+" if amount > 0 else "") + unit(amount) for amount, unit in amounts if amount]


def or_else(items: Iterable[str], nothing: str) -> str:
    """Return `items` joined by commas, or the text `nothing` if there are none."""
    return ", ".join(items) or nothing


def ships(state: State) -> str:
    """Return the load and size of each cargo ship in `state`, such as "corn 2/4, empty 0/5"."""
    return ", ".join(
        _("empty 0/{size}", size=size)
        if good == NONE
        else f"{place_name(good)} {state.aboard[good]}/{size}"
        for good, size in zip(state.ship_good, state.ruleset.setup.ships, strict=False)
    )


def colonist_ship(state: State) -> str:
    """Return in words the workers on the colonist ship in `state`."""
    return workers(state.colonist_ship, state.noble_ship) or pgettext("ship", "empty")


def settings(house: Mapping[str, float]) -> list[str]:
    """Return the `house` rules as `--set` takes them, such as ["cost.harbor=9"]."""
    return [f"{key}={figure}" for key, figure in house.items()]


def rule_words(rules: Rules) -> list[str]:
    """Return `rules` as a few short labels, such as ["base buildings", "nobles"]."""
    named = {
        "base": _("base buildings"),
        "draft": _("drafted buildings"),
        "random": _("random buildings"),
    }
    chosen = rules.buildings
    flags = {
        _("nobles"): rules.nobles,
        _("balanced"): rules.balanced,
        _("open scores"): rules.open_scores,
    }
    has_expansions = rules.nobles or chosen != "base"  # the base game's rulings have not changed
    is_old = format_of(rules) < NEWEST_FORMAT
    flags[_("the rulings of format {number}", number=format_of(rules))] = has_expansions and is_old
    buildings = named[chosen] if isinstance(chosen, str) else _("chosen buildings")
    return [buildings, *[flag for flag, is_on in flags.items() if is_on], *settings(rules.house)]
