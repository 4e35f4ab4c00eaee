"""The results of a balance study, as tables, JSON or CSV.

`data` is always what `Study.data` returns. Each row of its "figures" is one measure, such as the
win rate, of one subject, such as a seat, with a 95% interval. A study that compares two sets of
rules also has the figure before the change, and the change itself.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from pr_cli.api.rules import Rules
from pr_cli.text.phrases import rule_words
from pr_cli.util.csv_text import csv_lines
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.tables import table
from pr_cli.util.text import WIDTH, clipped, folded, plural, wrapped

Data = Mapping[str, Any]
Row = Mapping[str, Any]


class Measure(NamedTuple):
    """How a measure is shown: its column's heading, its table's title, and whether in percent."""

    heading: str
    title: str
    is_rate: bool = False


MEASURES: Final = {
    "wins": Measure("wins %", "Wins, in %", is_rate=True),
    "score": Measure("score", "Mean score"),
    "bid": Measure("bid", "Bid that would even the seats out, in points"),
    "bought": Measure("bought %", "Players who bought it, in %", is_rate=True),
    "round": Measure("round", "Mean round of purchase"),
    "buyers_win": Measure("win %", "Its buyers' wins, in %", is_rate=True),
    "rounds": Measure("rounds", "Length of a game, in rounds"),
}
OF_SEATS: Final = ("wins", "score", "bid")
OF_BUILDINGS: Final = ("bought", "round", "buyers_win")

_BID_NOTE: Final = (
    "A bid is points paid at the end, in place of any that the rules have. It is worked out from "
    "these games' scores: the bots did not know of it, and might play otherwise if they did."
)
CAUSE_NOTE: Final = (
    "A buyer's win rate is no proof of cause: a player who is already ahead can afford more. To "
    "learn what a building does, change it with --set."
)
CHANCE_NOTE: Final = (
    "A * marks a change whose interval leaves out 0. Of the figures that the rules do not move, "
    "about one in twenty gets a * by chance."
)

_COLUMNS: Final = ("subject", "measure", "value", "low", "high")
_PAIRED_COLUMNS: Final = (
    *("before", "before_low", "before_high"),
    *("change", "change_low", "change_high"),
)


class WrittenFigure(NamedTuple):
    """A figure and its interval as text.

    An unknown value is written as "-", and an unknown interval as the empty string.
    """

    value: str
    interval: str


def balance_text(data: Data, output_format: str, style: Style = PLAIN) -> str:
    """Return the study `data` in `output_format`, which is "table", "json" or "csv".

    The table is "" if the study has no games to show.
    """
    if output_format == "json":
        return json.dumps(data)
    if output_format == "csv":
        columns = _COLUMNS + (_PAIRED_COLUMNS if data["compared_with"] else ())
        return csv_lines([columns, *([row[key] for key in columns] for row in data["figures"])])
    return "\n\n".join(filter(None, _paragraphs(data, style))) if data["deals"] else ""


def rows_of(data: Data, measure: str) -> list[Row]:
    """Return the rows of `data` for `measure`, a key of MEASURES. There is one for each subject."""
    return [row for row in data["figures"] if row["measure"] == measure]


def estimate_in(row: Row, which: str) -> tuple[Any, Any, Any]:
    """Return a figure of `row` and the two ends of its interval, any of which may be None.

    `which` is "value", "before" or "change".
    """
    prefix = "" if which == "value" else f"{which}_"
    return row[which], row[f"{prefix}low"], row[f"{prefix}high"]


def shown(row: Row, which: str) -> WrittenFigure:
    """Return the figure `which` of `row` as text, in percent if it is a rate."""
    scale = 100 if MEASURES[row["measure"]].is_rate else 1
    sign = "+" if which == "change" else ""

    def number(figure: float) -> str:
        return f"{figure * scale:{sign}z.1f}".replace("100.0", "100")

    value, low, high = estimate_in(row, which)
    if low is None:
        return WrittenFigure("-" if value is None else number(value), "")
    return WrittenFigure(
        number(value), f"{number(low)}{' to ' if sign or low < 0 else '-'}{number(high)}"
    )


def has_changed(row: Row) -> bool:
    """Return whether the interval of the change in `row` leaves out 0."""
    _, low, high = estimate_in(row, "change")
    return low is not None and not low <= 0 <= high


def facts(data: Data) -> list[str]:
    """Return short phrases on what was played: the bot, the games, the seed and the rules."""
    games = plural(data["deals"], "game")
    return [
        clipped(data["bot"], 40),
        f"{games} under each set of rules" if data["compared_with"] else games,
        f"{data['players']} players (par is {1 / data['players']:.1%})",
        f"seed {data['seed']}",
        *rule_words(Rules(**data["compared_with"] or data["rules"])),
    ]


def comparison(data: Data) -> str:
    """Return a sentence that names the change of rules in `data`, or "" if it compares none."""
    if not data["compared_with"]:
        return ""
    usual = rule_words(Rules(**data["compared_with"]))
    changes = [words for words in rule_words(Rules(**data["rules"])) if words not in usual]
    return f"The same deals were played before and after this change: {', '.join(changes)}."


def faults_note(data: Data) -> str:
    """Return a note on the deals that were left out because of a bot's fault, or "" if none was.

    A *deal* is the games that share one seed.
    """
    if not data["faulted_deals"]:
        return ""
    return (
        f"{plural(data['faulted_deals'], 'deal')} with a fault left out. If the bot faults more in "
        "one kind of game, the figures lean away from that kind."
    )


def bid_note(data: Data) -> str:
    """Return the note that explains the bids in `data`, or says that there are too few games.

    A *bid* is the points that a seat gives up at the end, to make up for its advantage.
    """
    if rows_of(data, "bid")[0]["value"] is None:
        return "The games are too few to work out bids."
    return _BID_NOTE


def bid_options(data: Data) -> list[str]:
    """Return the bids in `data` as `--set` options, rounded to half points as players bid them."""
    bids = {row["subject"]: round(2 * (row["value"] or 0)) / 2 for row in rows_of(data, "bid")}
    return [f"--set bid.{seat}={bid:g}" for seat, bid in bids.items() if bid]


def bid_options_heading(data: Data) -> str:
    """Return the line that introduces the `--set` options of `bid_options`."""
    has_bids = any(key.startswith("bid.") for key in data["rules"].get("house", ()))
    change = ", together with the change" if data["compared_with"] else ""
    return f"To try these bids{' in place of yours' if has_bids else change}:"


def _paragraphs(data: Data, style: Style) -> Iterator[str]:
    """Yield the paragraphs and tables of the study `data` as text. Some may be empty."""
    tables = partial(_before_and_after, style) if data["compared_with"] else _side_by_side
    yield style.paint(folded(facts(data), WIDTH), bold=True)
    yield wrapped(f"{comparison(data)} Each range is a 95% interval. {faults_note(data)}".strip())
    yield from tables(data, "seat", OF_SEATS)
    yield wrapped(bid_note(data))
    if options := bid_options(data):
        yield f"{bid_options_heading(data)}\n{folded(options, WIDTH, '')}"
    if rows_of(data, "bought"):
        yield from tables(data, "building", OF_BUILDINGS)
        yield wrapped(CAUSE_NOTE)
    yield from tables(data, "", ["rounds"])
    yield wrapped(CHANCE_NOTE) if data["compared_with"] else ""


def _side_by_side(data: Data, subject: str, measures: Sequence[str]) -> Iterator[str]:
    """Yield one table, with a column for each of `measures` and another for its interval.

    It has a row for each subject, such as a seat. `subject` is the heading of the first column.
    """
    headers = [cell for measure in measures for cell in (MEASURES[measure].heading, "range")]
    rows = [
        (own[0]["subject"], *(cell for row in own for cell in shown(row, "value")))
        for own in zip(*(rows_of(data, measure) for measure in measures), strict=True)
    ]
    yield table(rows, (subject, *headers))


def _before_and_after(
    style: Style, data: Data, subject: str, measures: Sequence[str]
) -> Iterator[str]:
    """Yield a table for each of `measures`, with its figures before and after the change."""
    headers = (subject, "before", "range", "after", "range", "change", "range ")
    for measure in measures:
        rows = []
        for row in rows_of(data, measure):
            change, interval = shown(row, "change")
            cells = *shown(row, "before"), *shown(row, "value"), change
            rows.append((row["subject"], *cells, interval + ("*" if has_changed(row) else " ")))
        yield f"{style.paint(MEASURES[measure].title, bold=True)}\n{table(rows, headers)}"
