"""The result of `compare` as text. `data` is always what `Comparison.data` returns."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Final

from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.text import clipped, listing, plural, safe, wrapped

Data = Mapping[str, Any]
# A function from the number of a game and of a move to the command that shows that moment.
HowToSee = Callable[[int, int], str]

_NAME_WIDTH: Final = 30
_MAX_EXAMPLES: Final = 3
_FIELD_NOTES: Final = {
    "too weak": "The field is too weak to tell the two apart by wins: both win nearly every game. "
    "Choose a stronger field, such as --against medium.",
    "too strong": "The field is too strong to tell the two apart by wins: both lose nearly every "
    "game. Choose a weaker field, such as --against random.",
}
_KIND_NOTES: Final = {
    "fault": "fault: a bot forfeited before the two games differed.",
    "rival": "rival: a bot of the field made two different moves in the same position. Such a "
    "field needs more games than one that repeats itself.",
}


def comparison_text(data: Data, how_to_see: HowToSee, style: Style = PLAIN) -> str:
    """Return the figures of `data`, where the two versions differ, and last the verdict."""
    field_note = [wrapped(_FIELD_NOTES[data["field"]])] if data["field"] in _FIELD_NOTES else []
    verdict = style.paint(wrapped(verdict_sentence(data)), bold=True)
    parts = [
        figures_table(data, style),
        *_divergences(data, how_to_see, style),
        *field_note,
        verdict,
    ]
    return style.paragraphs(parts)


def verdict_sentence(data: Data) -> str:
    """Return the verdict of `data` with the interval that it rests on, as a sentence or two."""
    new, old = safe(data["new"]["name"]), safe(data["old"]["name"])
    interval = f"{data['low'] * 100:+.1f} to {data['high'] * 100:+.1f} points of win rate"
    found = {
        "better": f"{new} is better than {old}",
        "worse": f"{new} is worse than {old}",
        "same": f"{new} is within {data['margin'] * 100:g} points of {old}",
        "undecided": f"{plural(data['games'], 'game')} each cannot tell {new} from {old}",
    }
    return f"{data['verdict'].capitalize()}: {found[data['verdict']]} ({interval})."


def figures_table(data: Data, style: Style) -> str:
    """Return the heading, and a table of each version's figures and their difference."""
    field = listing(clipped(name, _NAME_WIDTH) for name in data["against"])
    title = (
        f"{plural(data['games'], 'game')} each against {field}, {data['players']} players "
        f"(par is {1 / data['players']:.1%}), seed {data['seed']}"
    )
    rows: list[list[object]] = [
        [
            f"{label}: {clipped(bot['name'], _NAME_WIDTH)}",
            f"{bot['win_rate']:.1%}",
            f"{bot['final_margin']:+z.1f}",
            f"{bot['faults']:,}",
        ]
        for label, bot in (("new", data["new"]), ("old", data["old"]))
    ]
    margin = data["final_margin"]
    known = margin["low"] is not None
    rows += [
        ["difference", f"{data['difference']:+z.1%}", f"{margin['difference']:+z.1f}", ""],
        [
            "95% interval",
            f"{data['low']:+.1%} to {data['high']:+.1%}",
            f"{margin['low']:+.1f} to {margin['high']:+.1f}" if known else "-",
            "",
        ],
    ]
    figures = style.table(rows, ("bot", "wins", "final margin", "faults"))
    note = "The final margin is a bot's score less that of its best rival."
    return f"{style.paint(wrapped(title), bold=True)}\n{figures}\n{note}"


def _divergences(data: Data, how_to_see: HowToSee, style: Style) -> Iterator[str]:
    """Yield the paragraphs on where the games first differ, with examples of the main kinds."""
    kinds = data["divergences"]
    if not kinds:
        yield "The two made the same moves in every game."
        return
    rows = [
        [
            kind["kind"],
            f"{kind['games']:,}",
            f"{kind['difference']:+z.1%}",
            f"{kind['final_margin']:+z.1f}",
            "".join([f"{swap['new']} for {swap['old']}" for swap in kind["commonest"][:1]]),
        ]
        for kind in kinds
    ]
    if alike := data["games"] - sum(kind["games"] for kind in kinds):
        rows.append(["nowhere", f"{alike:,}", "", "", ""])
    title = style.paint("Where the two games of a deal first differ", bold=True)
    headers = ("decision", "games", "wins", "margin", "most often, new for old")
    notes = [
        "Wins and margin are each row's part of the differences above. A game counts under its "
        "first differing decision, though later ones may have mattered more.",
        *[_KIND_NOTES[kind["kind"]] for kind in kinds if kind["kind"] in _KIND_NOTES],
    ]
    yield "\n".join([title, style.table(rows, headers, "lrrrl"), *map(wrapped, notes)])
    weightiest = sorted(kinds, key=lambda kind: -abs(kind["final_margin"]))[:_MAX_EXAMPLES]
    yield "\n".join([_example(kind, how_to_see) for kind in weightiest])


def _example(kind: Data, how_to_see: HowToSee) -> str:
    example = kind["example"]
    moves = f", where new has '{example['new']}' and old '{example['old']}'" * bool(example["new"])
    command = how_to_see(example["game"], example["move"])
    return wrapped(f"To see one ({kind['kind']}){moves}:") + f"\n  {command}"
