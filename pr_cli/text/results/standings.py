"""The standings of bots, as tables, JSON or CSV."""

import json
from collections.abc import Mapping
from typing import Any, Final

from pr_cli.logs.game_kinds import GameKind
from pr_cli.text.results.game_kinds import KIND_COLUMNS, kind_cells, kind_data, kind_line
from pr_cli.util.csv_text import csv_lines
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.tables import room_for, table
from pr_cli.util.text import WIDTH, clipped, plural, safe, wrapped

Data = Mapping[str, Any]
_Section = tuple[str, str]  # a title and a body, either of which may be empty

FORFEITS_NOTE: Final = "After a fault greedy plays on in that seat, but its points are not counted."

_COLUMNS: Final = (
    *("name", "games", "seats", "win_rate", "win_low", "win_high", "mean_score"),
    *("chips", "building_vp", "bonus", "nobles", "rating", "faults", "rating_low", "rating_high"),
    *("bid", "auto"),
)
_SOURCES: Final = {
    "mean_score": "score",
    "chips": "chips",
    "building_vp": "buildings",
    "bonus": "bonus",
}
_NAME_WIDTH: Final = 20
_MAX_RIVALS: Final = 8  # columns of head to head that fit a terminal


def standings_text(data: Data, output_format: str, style: Style = PLAIN) -> str:
    """Return the standings `data` in `output_format`, which is "table", "json" or "csv".

    `data` is what `Standings.data` returns, to which a match adds its seed and verdict.

    The table is "" if no game was played.
    """
    if output_format == "json":
        return json.dumps(data)
    if output_format == "csv":
        return csv_lines([_COLUMNS, *([row[key] for key in _COLUMNS] for row in data["standings"])])
    if not data["games"]:
        return ""
    parts = (_ranking, _sources, _left_to_auto, _head_to_head, _by_seat, _endings, _verdict)
    sections = [(style.paint(title, bold=True), body) for title, body in (p(data) for p in parts)]
    return style.paragraphs(["\n".join(filter(None, each)) for each in sections if any(each)])


def standings_by_kind_text(
    by_kind: Mapping[GameKind, Data], apart: Data, output_format: str, style: Style = PLAIN
) -> str:
    """Return the standings of each kind of game in `by_kind`, as text in `output_format`.

    A *kind* of game is a number of players, a set of rules and a starting position. The JSON object
    also gets the keys of `apart`. It has no key `standings` of its own, so that a program which
    expects one kind fails, and cannot take one kind's figures for those of all.
    """
    games = sum(data["games"] for data in by_kind.values())
    if output_format == "json":
        kinds = [{**kind_data(kind), **data} for kind, data in by_kind.items()]
        return json.dumps({"games": games, "kinds": kinds, **apart})
    if output_format == "csv":
        rows = [
            (*(row[key] for key in _COLUMNS), *kind_cells(kind))
            for kind, data in by_kind.items()
            for row in data["standings"]
        ]
        return csv_lines([(*_COLUMNS, *KIND_COLUMNS), *rows])
    parts = [f"{plural(games, 'game')} of {len(by_kind)} kinds. Each kind has its own standings."]
    for kind, data in by_kind.items():
        heading = style.paint(f"{wrapped(kind_line(kind))}\n{'=' * WIDTH}", bold=True)
        parts.append(f"{heading}\n{standings_text(data, output_format, style)}")
    return "\n\n\n".join(parts)


def verdict_sentence(data: Data) -> str:
    """Return the verdict of `--until-decided` in `data` as a sentence."""
    first, second = map(safe, data["compared"])
    games = plural(data["games"], "game")
    if data["verdict"] == "undecided":
        return f"Undecided after {games}: {first} is not shown better or worse than {second}."
    return f"Decided after {games}: {first} is {data['verdict']} than {second}."


def _name(row: Data) -> str:
    return clipped(row["name"], _NAME_WIDTH)


def _ranking(data: Data) -> _Section:
    """Return the main section: each bot's games, win rate, rating and faults."""
    facts = [plural(data["games"], "game")]
    if len(data["by_seat"]) == 1:
        players = data["by_seat"][0]["players"]
        facts += [f"{players} players (par is {1 / players:.1%})"]
    if "seed" in data:
        facts += [f"seed {data['seed']}"]
    figures = [
        (
            f"{row['games']:,}",
            f"{row['win_rate']:.1%}",
            f"{row['win_low']:.1%} - {row['win_high']:.1%}",
            f"{round(row['rating']):+}",
            f"{round(row['rating_low']):+} to {round(row['rating_high']):+}",
            f"{row['faults']:,}",
        )
        for row in data["standings"]
    ]
    headers = ("bot", "games", "wins", "95% interval", "rating", "95% interval", "faults")
    room = min(_NAME_WIDTH, room_for(0, [headers, *(("", *cells) for cells in figures)]))
    names = [clipped(row["name"], room) for row in data["standings"]]
    rows = [(name, *cells) for name, cells in zip(names, figures, strict=True)]
    note = f"\n{FORFEITS_NOTE}" if any(row["faults"] for row in data["standings"]) else ""
    return ", ".join(facts), table(rows, headers) + note


def _sources(data: Data) -> _Section:
    """Return the section that splits each bot's mean score into chips, buildings and so on."""
    bots = data["standings"]
    sources = _SOURCES | {key: key for key in ("nobles", "bid") if any(row[key] for row in bots)}
    rows = [(_name(row), *(f"{row[key]:.1f}" for key in sources)) for row in bots]
    return "Mean score by source", table(rows, ("bot", *sources.values()))


def _left_to_auto(data: Data) -> _Section:
    """Return the section on how often bots replied `auto`, which is empty if no bot did."""
    shares = [f"{_name(row)} {row['auto']:.0%}" for row in data["standings"] if row["auto"]]
    text = f"Left to auto, of the decisions outside the mayor phase: {', '.join(shares)}."
    return "", wrapped(text) if shares else ""


def _head_to_head(data: Data) -> _Section:
    """Return the section on how often each bot finished ahead of each of the leading bots.

    It is empty if there are fewer than two bots.
    """
    bots = data["standings"]
    if len(bots) < 2:
        return "", ""
    rivals = [row["name"] for row in bots[:_MAX_RIVALS]]
    rows = []
    for place, row in enumerate(bots, 1):
        ahead = data["head_to_head"][row["name"]]
        cells = [f"{ahead[rival]:.0%}" if rival in ahead else "-" for rival in rivals]
        rows.append((f"{place} {_name(row)}", *cells))
    headers = ("bot", *map(str, range(1, len(rivals) + 1)))
    title = "Head to head: how often the row finished ahead of the column"
    return title, table(rows, headers)


def _by_seat(data: Data) -> _Section:
    """Return the section with the win rate of each seat, for each number of players."""
    seats = data["by_seat"][-1]["players"]
    rows = [
        (size["players"], *(f"{rate:.1%}" for rate in size["win_rate"]))
        + ("",) * (seats - size["players"])
        for size in data["by_seat"]
    ]
    headers = ("players", *(f"P{seat + 1}" for seat in range(seats)))
    return "Wins by seat", table(rows, headers)


def _endings(data: Data) -> _Section:
    """Return the section on how many rounds the games took, and how they ended."""
    shares = [f"{end} {n / data['games']:.1%}" for end, n in data["endings"].items() if n]
    return "", wrapped(
        f"Games took {data['mean_rounds']:.1f} rounds. Endings: {', '.join(shares)}."
    )


def _verdict(data: Data) -> _Section:
    """Return the section with the verdict of `--until-decided`, which is empty without one."""
    return verdict_sentence(data) if "verdict" in data else "", ""
