"""The static site of a tournament: a leaderboard, a page for each entrant, and some replays.

All of that is for anyone to read. Messages, which may quote an entrant's code, go on a private page
for each, to which nothing links and which links to nothing.
"""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import attrs

from pr_cli import __version__
from pr_cli.api.outcome import Forfeit
from pr_cli.logs.fingerprint import fingerprint
from pr_cli.logs.games import LoggedGame
from pr_cli.processes.pool import Pool
from pr_cli.seats.stopwatch import duration
from pr_cli.text.position import position_text
from pr_cli.util.errors import file_error
from pr_cli.util.whole_files import write_whole
from pr_cli.web.page import render
from pr_cli.web.replay.replay import replay_page
from pr_cli.web.reports.examples import Examples, Finish, Source
from pr_cli.web.reports.own_commands import POSITION_FILE, OwnCommands
from pr_cli.web.reports.play_style import PlayStyle, add_game, style_rows

_ENTRANTS, _REPLAYS, _PRIVATE = "entrants", "replays", "private"
_STYLE_SHEETS = ("reports/report.css", "tournament/tournament.css")
_SOURCES = {"chips": "chips", "building_vp": "buildings", "bonus": "bonus"}
_SOURCES |= {"nobles": "nobles", "bid": "bid", "mean_score": "in all"}
_HASH_DIGITS = 12
_OUR_PAGE = re.compile(rf"[a-z0-9-]*-[0-9a-f]{{{_HASH_DIGITS}}}\.html")
_LONGEST_SLUG = 40
_REPLAYS_A_WORKER = 8  # fewer take less time than starting one
_FINISHES_SHOWN = 80  # wins and losses, shared out among the entrants: each takes a replay to make
_FEWEST_GAMES_SHOWN = 4  # on a page, if others' replays can make up the number


@attrs.frozen
class Entrant:
    """Times are in seconds, or None if unknown. `load_error` is the whole text of the failure."""

    is_house: bool = False
    seconds_a_move: float | None = None
    longest_move: float | None = None
    load_error: str | None = None
    handed_in: str = "bot.py"
    used_network: bool = False


@attrs.frozen
class Site:
    """`results` are the standings' data, best rating first, with `disqualified` and `seed`.

    `games` are read once. Each comes with the path of its log, and whether it counts: one that does
    not is there for its faults. `rules` says in words how the games were played.
    """

    title: str
    results: Mapping[str, Any]
    too_close: Callable[[str, str], bool]
    games: Iterable[tuple[str, LoggedGame, bool]]
    entrants: Mapping[str, Entrant]
    rules: str
    commands: OwnCommands


class Place(NamedTuple):
    """`best` and `worst` are the places of the first and last who are too `close` to call."""

    number: int
    best: int
    worst: int
    close: list[str]


def write_site(folder: Path, site: Site, jobs: int = 1) -> None:
    """Write the pages of `site` to `folder`, in `jobs` processes, and remove earlier ones."""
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
    share = max(1, _FINISHES_SHOWN // (len(rows) or 1))
    finishes = {name: _some_finishes(styles[name].examples, share) for name in site.entrants}
    others = _other_games(finishes)
    for name, entrant in site.entrants.items():
        style = styles[name]
        first_faults = {each.fault.kind: each.source for each in reversed(style.examples.faults)}
        sources = [*first_faults.values(), *[each.source for each in finishes[name]], *others[name]]
        page = render(
            "tournament/entrant.html",
            _STYLE_SHEETS,
            [],
            **shared,
            **style_rows([style]),
            name=name,
            entrant=entrant,
            habits=style,
            finishes=finishes[name],
            others=others[name],
            replays={(log, game.number): pages.add_replay(game) for log, game in sources},
        )
        pages.add(f"{_ENTRANTS}/{_page_name(name, name)}", page)
        private = render(
            "tournament/entrant_private.html",
            _STYLE_SHEETS,
            ["reports/copy.js"],
            **shared,
            name=name,
            entrant=entrant,
            habits=style,
            field=_mean_points([row for other, row in rows.items() if other != name]),
            position_link=_position_link,
            POSITION_FILE=POSITION_FILE,
            SOURCES=_SOURCES,
        )
        pages.add(f"{_PRIVATE}/{_page_name(name, name)}", private)
    pages.write_replays(jobs)
    pages.add("index.html", render("tournament/leaderboard.html", _STYLE_SHEETS, [], **shared))
    pages.remove_stale()


def _mean_points(rows: list[Mapping[str, Any]]) -> dict[str, float]:
    """Return the points by source of a seat of any of the bots with these `rows`."""
    seats = sum(row["seats"] for row in rows)
    totals = {key: sum(row[key] * row["seats"] for row in rows) for key in _SOURCES}
    return {key: total / seats for key, total in totals.items() if seats}


def _position_link(game: LoggedGame, fault: Forfeit) -> str:
    """Return an address that holds the position of `game` at `fault`."""
    return f"data:application/json,{quote(position_text(game.after(fault.moves).position()))}"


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


def _some_finishes(examples: Examples, count: int) -> list[Finish]:
    """Losses and wins by turns."""
    return list(filter(None, chain(*zip_longest(examples.losses, examples.wins))))[:count]


def _other_games(finishes: Mapping[str, list[Finish]]) -> defaultdict[str, list[Source]]:
    """For an entrant with few games of its own to show, some of its rivals' that it was in."""
    others: defaultdict[str, list[Source]] = defaultdict(list)
    for source, *_ in chain(*finishes.values()):
        for name in source.game.names:
            shown = [each.source for each in finishes.get(name, [])] + others[name]
            if len(shown) < _FEWEST_GAMES_SHOWN and source not in shown:
                others[name].append(source)
    return others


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


def _making_replays(title: str) -> AbstractContextManager[Callable[[LoggedGame], str]]:
    """Return a worker's service: it answers a game with its page in the site of this `title`."""
    return nullcontext(lambda game: replay_page(game, None, (title, "../index.html")))


class _Pages:
    """The files of one run."""

    def __init__(self, folder: Path, title: str) -> None:
        self._folder = folder
        self._title = title
        self._current: set[Path] = set()
        self._replays: dict[str, LoggedGame] = {}  # that are yet to be written, by name

    def add(self, name: str, page: str) -> None:
        path = self._folder / name
        write_whole(path, page)
        self._current.add(path)

    def add_replay(self, game: LoggedGame) -> str:
        """Its name stands for all that it shows, so one from an earlier run is still good."""
        identity = f"{__version__} {self._title} {fingerprint(game, tuple(game.names))}"
        name = f"{_REPLAYS}/{_page_name('game', identity)}"
        if (self._folder / name).is_file():
            self._current.add(self._folder / name)
        else:
            self._replays[name] = _without_private_text(game)
        return name

    def write_replays(self, jobs: int) -> None:
        """Write the replays that have been added, which take most of a site's time, in `jobs`."""
        jobs = min(jobs, len(self._replays) // _REPLAYS_A_WORKER)
        service = partial(_making_replays, self._title)
        with service() as make, closing(Pool(service, max(jobs, 1))) as pool:
            sent = {name: pool.submit(it) for name, it in self._replays.items() if jobs > 1}
            for name, game in self._replays.items():
                is_made = name in sent and not sent[name].exception()
                self.add(name, sent.pop(name).result() if is_made else make(game))

    def remove_stale(self) -> None:
        for part in (_ENTRANTS, _REPLAYS, _PRIVATE):
            for path in (self._folder / part).glob("*.html"):
                if _OUR_PAGE.fullmatch(path.name) and path not in self._current:
                    try:
                        path.unlink(missing_ok=True)
                    except OSError as error:
                        raise file_error("remove", path, error) from None
