"""The static site of a tournament: a leaderboard, a page for each entrant, and some replays."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from pr_cli.logs.games import LoggedGame
from pr_cli.seats.stopwatch import duration
from pr_cli.util.errors import file_error
from pr_cli.util.whole_files import write_whole
from pr_cli.web.examples import Examples, Source
from pr_cli.web.page import render
from pr_cli.web.play_style import PlayStyle, add_game, style_rows
from pr_cli.web.replay import replay_page

_ENTRANTS, _REPLAYS = "entrants", "replays"
_HASH_DIGITS = 12
_OUR_PAGE = re.compile(rf"[a-z0-9-]*-[0-9a-f]{{{_HASH_DIGITS}}}\.html")
_LONGEST_SLUG = 40
# The wins and losses to step through, over all entrants. Each gets one of either at least.
_REPLAYS_WANTED = 120


@attrs.frozen
class Entrant:
    """Times are in seconds, or None if unknown. `load_error` is the whole text of the failure."""

    is_house: bool = False
    seconds_a_move: float | None = None
    longest_move: float | None = None
    load_error: str | None = None


@attrs.frozen
class Site:
    """`results` are the standings' data, best rating first, with `disqualified` and `seed`.

    `games` are read once. Each comes with the path of its log, and whether it counts: one that does
    not is there for its faults. `rerun` gives the command that plays a game again.
    """

    title: str
    results: Mapping[str, Any]
    too_close: Callable[[str, str], bool]
    games: Iterable[tuple[str, LoggedGame, bool]]
    entrants: Mapping[str, Entrant]
    rerun: Callable[[LoggedGame], str]


class Place(NamedTuple):
    """`best` and `worst` are the places of the first and last who are too `close` to call."""

    number: int
    best: int
    worst: int
    close: list[str]


def write_site(folder: Path, site: Site) -> None:
    """Write `index.html` and the pages that it leads to, and remove those of an earlier run."""
    styles = _styles(site.games)
    rows = {row["name"]: row for row in site.results["standings"]}
    shared = {
        "site": site,
        "rows": rows,
        "places": _places(list(rows), site.too_close),
        "reasons": {each["name"]: each["reason"] for each in site.results["disqualified"]},
        "pages": {name: _page_name(name, name) for name in site.entrants},
        "duration": duration,
    }
    pages = _Pages(folder, site.title)
    finishes = max(1, _REPLAYS_WANTED // (2 * len(rows) or 1))
    for name, entrant in site.entrants.items():
        style = styles[name]
        del style.examples.wins[finishes:], style.examples.losses[finishes:]
        page = render(
            "entrant.html",
            ["match.css", "tournament.css"],
            ["copy.js"],
            **shared,
            **style_rows([style]),
            name=name,
            entrant=entrant,
            habits=style,
            replays=pages.add_replays(style.examples),
        )
        pages.add(f"{_ENTRANTS}/{_page_name(name, name)}", page)
    pages.add(
        "index.html", render("leaderboard.html", ["match.css", "tournament.css"], [], **shared)
    )
    pages.remove_stale()


def _styles(games: Iterable[tuple[str, LoggedGame, bool]]) -> defaultdict[str, PlayStyle]:
    styles: defaultdict[str, PlayStyle] = defaultdict(PlayStyle)
    for log, game, counts in games:
        bots, source = [styles[name] for name in game.names], Source(log, game)
        if counts:
            add_game(bots, source)
        else:
            for fault in game.faults:
                bots[fault.seat].examples.add_fault(source, fault)
    return styles


def _places(names: list[str], too_close: Callable[[str, str], bool]) -> dict[str, Place]:
    places = {}
    for number, name in enumerate(names, 1):
        rivals = enumerate(names, 1)
        close = {at: rival for at, rival in rivals if at != number and too_close(name, rival)}
        span = [number, *close]
        places[name] = Place(number, min(span), max(span), list(close.values()))
    return places


def _page_name(words: str, identity: str) -> str:
    """A name that any file system and address can hold. Only its hash tells it from others."""
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_SLUG] or "page"
    digest = hashlib.sha256(identity.encode(errors="surrogatepass")).hexdigest()
    return f"{slug}-{digest[:_HASH_DIGITS]}.html"


def _without_private_text(game: LoggedGame) -> LoggedGame:
    """A replay is for all who played in it, and notes and messages are for their own author."""
    faults = tuple([attrs.evolve(fault, message="") for fault in game.faults])
    return attrs.evolve(
        game,
        moves=[move._replace(note=None) for move in game.moves],
        outcome=attrs.evolve(game.outcome, faults=faults),
    )


class _Pages:
    """The files of one run."""

    def __init__(self, folder: Path, title: str) -> None:
        self._folder = folder
        self._title = title
        self._written: set[Path] = set()

    def add(self, name: str, page: str) -> None:
        path = self._folder / name
        write_whole(path, page)
        self._written.add(path)

    def add_replays(self, examples: Examples) -> dict[tuple[str, int], str]:
        """Each page, by its game's log and number. Of faults, the first of each kind gets one."""
        faults = {each.fault.kind: each.source for each in reversed(examples.faults)}
        sources = [*faults.values(), *[each.source for each in examples.wins + examples.losses]]
        return {(log, game.number): self._add_replay(log, game) for log, game in sources}

    def _add_replay(self, log: str, game: LoggedGame) -> str:
        name = f"{_REPLAYS}/{_page_name(f'game {game.number}', log)}"
        if self._folder / name not in self._written:
            home = (self._title, "../index.html")
            self.add(name, replay_page(_without_private_text(game), None, home))
        return name

    def remove_stale(self) -> None:
        for part in (_ENTRANTS, _REPLAYS):
            for path in (self._folder / part).glob("*.html"):
                if _OUR_PAGE.fullmatch(path.name) and path not in self._written:
                    try:
                        path.unlink(missing_ok=True)
                    except OSError as error:
                        raise file_error("remove", path, error) from None
