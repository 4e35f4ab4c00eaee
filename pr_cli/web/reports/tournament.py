"""The static site of a tournament: a leaderboard, a page for each entrant, and some replays.

Those pages are public. The messages of faults may quote an entrant's code, so they go on a separate
private page for each entrant. No page links to a private page, and it links to no other, so the
organiser can send it to its author alone.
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
# The label of each source of points, by its key in a row of the standings.
_SOURCES = {"chips": "chips", "building_vp": "buildings", "bonus": "bonus"}
_SOURCES |= {"nobles": "nobles", "bid": "bid", "mean_score": "in all"}
_HASH_DIGITS = 12
_GENERATED_PAGE_NAME = re.compile(rf"[a-z0-9-]*-[0-9a-f]{{{_HASH_DIGITS}}}\.html")
_MAX_SLUG_LENGTH = 40
_MIN_REPLAYS_PER_WORKER = 8  # making fewer replays is quicker than starting a worker
# The wins and losses that the whole site shows, divided among the entrants. Each needs a replay.
_MAX_FINISHES_SHOWN = 80
_MIN_GAMES_SHOWN = 4  # an entrant's page is filled up to this with its rivals' replays


@attrs.frozen
class Entrant:
    """What the site says about an entrant, apart from its results.

    `is_house` marks a bot that the organiser added. The times are in seconds, or None if no move
    was timed. `load_error` is the whole message, if the bot could not be loaded. `handed_in` is how
    a command line names the bot. `used_network` says that it used the shipped champion's network.
    """

    is_house: bool = False
    seconds_a_move: float | None = None
    longest_move: float | None = None
    load_error: str | None = None
    handed_in: str = "bot.py"
    used_network: bool = False


@attrs.frozen
class Site:
    """Everything that a tournament's site is made from.

    `results` is the data of the standings, best rating first, with the extra keys `disqualified`
    and `seed`. `too_close` says whether the games cannot tell two entrants' ratings apart. `rules`
    says in words how the games were played.

    `games` is iterated only once. Each game comes with the path of its log, and with whether it
    counts for the standings. A game that does not count is used only for its faults.
    """

    title: str
    results: Mapping[str, Any]
    too_close: Callable[[str, str], bool]
    games: Iterable[tuple[str, LoggedGame, bool]]
    entrants: Mapping[str, Entrant]
    rules: str
    commands: OwnCommands


class Place(NamedTuple):
    """An entrant's place on the leaderboard, where `number` 1 is the top.

    `close` names the rivals that are too close to call against it. `best` and `worst` are the
    highest and lowest places among those rivals and the entrant itself.
    """

    number: int
    best: int
    worst: int
    close: list[str]


def write_site(folder: Path, site: Site, jobs: int = 1) -> None:
    """Write the pages of `site` into `folder`, and remove those left over from earlier runs.

    Replays are made in up to `jobs` processes.
    """
    styles = _play_styles(site.games)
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
    share = max(1, _MAX_FINISHES_SHOWN // (len(rows) or 1))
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
    """Return the mean points per game from each source, over all the bots in standings `rows`."""
    seats = sum(row["seats"] for row in rows)
    totals = {key: sum(row[key] * row["seats"] for row in rows) for key in _SOURCES}
    return {key: total / seats for key, total in totals.items() if seats}


def _position_link(game: LoggedGame, fault: Forfeit) -> str:
    """Return a `data:` URL from which to download the position of `game` at `fault`."""
    return f"data:application/json,{quote(position_text(game.after(fault.moves).position()))}"


def _play_styles(games: Iterable[tuple[str, LoggedGame, bool]]) -> defaultdict[str, PlayStyle]:
    """Return each entrant's totals over `games`. One that does not count adds only its faults."""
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
    """Return up to `count` of the losses and wins in `examples`, alternately and a loss first."""
    return list(filter(None, chain(*zip_longest(examples.losses, examples.wins))))[:count]


def _other_games(finishes: Mapping[str, list[Finish]]) -> defaultdict[str, list[Source]]:
    """Return extra games to show for each entrant that has few `finishes` of its own.

    They are games that it played in and that a rival's page shows, so they need no new replay.
    """
    others: defaultdict[str, list[Source]] = defaultdict(list)
    for source, *_ in chain(*finishes.values()):
        for name in source.game.names:
            shown = [each.source for each in finishes.get(name, [])] + others[name]
            if len(shown) < _MIN_GAMES_SHOWN and source not in shown:
                others[name].append(source)
    return others


def _places(names: list[str], too_close: Callable[[str, str], bool]) -> dict[str, Place]:
    """Return the place of each of `names`, which are in the leaderboard's order."""
    places = {}
    for number, name in enumerate(names, 1):
        rivals = enumerate(names, 1)
        close = {at: rival for at, rival in rivals if at != number and too_close(name, rival)}
        span = [number, *close]
        places[name] = Place(number, min(span), max(span), list(close.values()))
    return places


def _page_name(words: str, identity: str) -> str:
    """Return a file name made of `words` in plain ASCII and a hash of `identity`.

    The name is safe on any file system and in a URL. Only the hash makes it unique.
    """
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall("[a-z0-9]+", plain))[:_MAX_SLUG_LENGTH] or "page"
    digest = hashlib.sha256(identity.encode(errors="surrogatepass")).hexdigest()
    return f"{slug}-{digest[:_HASH_DIGITS]}.html"


def _without_private_text(game: LoggedGame) -> LoggedGame:
    """Return `game` without its notes and fault messages, which only a bot's author may read."""
    faults = tuple([attrs.evolve(fault, message="") for fault in game.faults])
    return attrs.evolve(
        game,
        moves=[move._replace(note=None) for move in game.moves],
        outcome=attrs.evolve(game.outcome, faults=faults),
    )


def _replay_service(title: str) -> AbstractContextManager[Callable[[LoggedGame], str]]:
    """Return a service for a worker pool, which turns a game into its replay page.

    The page links back to the leaderboard, under the site's `title`.
    """
    return nullcontext(lambda game: replay_page(game, None, (title, "../index.html")))


class _Pages:
    """The pages that one run writes into a site's folder."""

    def __init__(self, folder: Path, title: str) -> None:
        self._folder = folder
        self._title = title
        self._current: set[Path] = set()  # the files that belong to this run's site
        self._replays: dict[str, LoggedGame] = {}  # those still to be written, by file name

    def add(self, name: str, page: str) -> None:
        """Write `page` to the file `name`, a path within the site."""
        path = self._folder / name
        write_whole(path, page)
        self._current.add(path)

    def add_replay(self, game: LoggedGame) -> str:
        """Return the path of the replay of `game`, and queue it to be written unless it exists.

        The name has a hash of the game, the site's title and our version, so a file of that name
        from an earlier run is still right.
        """
        identity = f"{__version__} {self._title} {fingerprint(game, tuple(game.names))}"
        name = f"{_REPLAYS}/{_page_name('game', identity)}"
        if (self._folder / name).is_file():
            self._current.add(self._folder / name)
        else:
            self._replays[name] = _without_private_text(game)
        return name

    def write_replays(self, jobs: int) -> None:
        """Write the queued replays, which take most of a site's time, in up to `jobs` workers.

        A replay is made in this process if there are too few for workers, or if its worker fails.
        """
        jobs = min(jobs, len(self._replays) // _MIN_REPLAYS_PER_WORKER)
        service = partial(_replay_service, self._title)
        with service() as make, closing(Pool(service, max(jobs, 1))) as pool:
            sent = {name: pool.submit(it) for name, it in self._replays.items() if jobs > 1}
            for name, game in self._replays.items():
                is_made = name in sent and not sent[name].exception()
                self.add(name, sent.pop(name).result() if is_made else make(game))

    def remove_stale(self) -> None:
        """Delete the pages that earlier runs generated and this run has not written or kept."""
        for part in (_ENTRANTS, _REPLAYS, _PRIVATE):
            for path in (self._folder / part).glob("*.html"):
                if _GENERATED_PAGE_NAME.fullmatch(path.name) and path not in self._current:
                    try:
                        path.unlink(missing_ok=True)
                    except OSError as error:
                        raise file_error("remove", path, error) from None
