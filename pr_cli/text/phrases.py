"""Counts, lists and rules in words, as plain text."""

from collections.abc import Iterable, Mapping

from pr_cli.api.rules import Rules, format_of
from pr_cli.core.buildings import PLACE_NAMES, SAN_JUAN
from pr_cli.core.components import LAST_ROUND, NONE
from pr_cli.core.formats import NEWEST_FORMAT
from pr_cli.core.player import Player
from pr_cli.core.state import State
from pr_cli.table.events import Change
from pr_cli.util.text import listing, plural

ENDINGS = {
    "colonists": "the colonists ran out",
    "vp": "the VP chips ran out",
    "city": "a city was full",
    "round-limit": f"round {LAST_ROUND} was played",
}


def counted(counts: Mapping[str, int]) -> list[str]:
    """For example ["2 corn", "1 sugar"]."""
    return [f"{abs(count)} {name}" for name, count in counts.items() if count]


def times(counts: Mapping[str, int]) -> list[str]:
    """For example ["corn x2", "harbor"]."""
    return [name if count == 1 else f"{name} x{count}" for name, count in counts.items()]


def workers(colonists: int, nobles: int) -> str:
    """For example "2 colonists and 1 noble"; "" for none."""
    sorts = ((colonists, "colonist"), (nobles, "noble"))
    return listing(plural(count, sort) for count, sort in sorts if count)


def waiting(player: Player) -> str:
    """The workers in San Juan."""
    return workers(player.colonists_on(SAN_JUAN), player.nobles_on(SAN_JUAN))


def earnings(change: Change) -> list[str]:
    """For example ["+2 doubloons", "-1 VP"]."""
    coins = "doubloon" if abs(change.doubloons) == 1 else "doubloons"
    amounts = ((change.doubloons, coins), (change.chips, "VP"))
    return [f"{amount:+} {unit}" for amount, unit in amounts if amount]


def or_else(items: Iterable[str], nothing: str) -> str:
    return ", ".join(items) or nothing


def ships(state: State) -> str:
    """For example "corn 2/4, empty 0/5"."""
    return ", ".join(
        f"empty 0/{size}" if good == NONE else f"{PLACE_NAMES[good]} {state.aboard[good]}/{size}"
        for good, size in zip(state.ship_good, state.ruleset.setup.ships, strict=False)
    )


def colonist_ship(state: State) -> str:
    return workers(state.colonist_ship, state.noble_ship) or "empty"


def settings(house: Mapping[str, float]) -> list[str]:
    """For example ["cost.harbor=9"], as `--set` takes them."""
    return [f"{key}={figure}" for key, figure in house.items()]


def rule_words(rules: Rules) -> list[str]:
    """The rules as a few short labels."""
    named = {"base": "base buildings", "draft": "drafted buildings", "random": "random buildings"}
    chosen = rules.buildings
    flags = {"nobles": rules.nobles, "balanced": rules.balanced, "open scores": rules.open_scores}
    has_expansions = rules.nobles or chosen != "base"  # the base game's rulings have not changed
    is_old = format_of(rules) < NEWEST_FORMAT
    flags[f"the rulings of format {format_of(rules)}"] = has_expansions and is_old
    buildings = named[chosen] if isinstance(chosen, str) else "chosen buildings"
    return [buildings, *[flag for flag, is_on in flags.items() if is_on], *settings(rules.house)]
