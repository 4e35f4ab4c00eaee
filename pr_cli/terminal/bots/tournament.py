"""The body of `tournament`: it loads the entrants, plays their games, and gives the standings."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any, NamedTuple

import attrs
from tqdm import tqdm

from pr_cli.api.rules import Rules
from pr_cli.arena.executors.choosing import open_executor
from pr_cli.arena.expectations import Expectation, parse_expectation
from pr_cli.arena.plan import plan_match
from pr_cli.arena.tournament.archive import Archive
from pr_cli.arena.tournament.entrants import Entrant, enrol, find_entries, house_bots, try_loading
from pr_cli.arena.tournament.running import Observer, Tournament
from pr_cli.processes.cores import usable_cores
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.process.sandbox import why_no_sandbox
from pr_cli.terminal.standings import print_standings
from pr_cli.text.results.standings import standings_text
from pr_cli.util.errors import InputError
from pr_cli.util.output import paint, print_line, print_notice, warn
from pr_cli.util.text import listing, plural, safe, wrapped
from pr_cli.util.whole_files import write_whole

_DEFAULT_PLAYERS = 4
_BYTE_ORDER_MARK = "\ufeff"  # by which Excel knows UTF-8
_HOW_TO_GO_ON = "The same command goes on from here."


class TournamentRequest(NamedTuple):
    """The options of `tournament`. `folder` has the entries, and `out` keeps the results.

    `house` has the bots of `--with`, which play beside the entrants.
    """

    folder: Path
    out: Path
    house: Sequence[str]
    games: int
    players: int | None
    seed: int | None
    rules: Rules
    position: Mapping[str, Any] | None
    conditions: Conditions
    expect: Sequence[str]
    jobs: int | None
    cluster: str | None
    wants_sandbox: bool
    forbidden: Sequence[str] | None  # None if the command line does not say


@contextmanager
def played_out(request: TournamentRequest) -> Iterator[tuple[Tournament, list[Expectation]]]:
    """Play the games that the tournament of `request` lacks, and then enter the `with` block.

    The block gets the tournament and the parsed `--expect` options. No other run can use the output
    folder until the block ends.
    """
    if request.out.resolve() == request.folder.resolve():
        raise InputError("--out needs a folder of its own, not that of the entrants")
    entries = find_entries(request.folder, request.out, warn)
    archive, conditions = Archive(request.out, warn), request.conditions
    earlier = archive.earlier_settings() or {}
    plan = plan_match(
        ["random"],  # the tournament fills in the bots, as they come and go
        games=request.games,
        players=request.players
        or (None if request.position else earlier.get("players", _DEFAULT_PLAYERS)),
        seed=earlier.get("seed") if request.seed is None else request.seed,
        rules=request.rules,
        position=request.position,
    )
    house = house_bots(request.house, [name for name, _ in entries])
    for bot in house:
        try_loading(bot, conditions)
    settings = {key: plan.settings()[key] for key in ("seed", "players", "rules", "position")}
    clock = conditions.clock and str(conditions.clock)
    memory = conditions.memory and f"{conditions.memory / 2**20:g}M"
    settings |= {"move_time": conditions.move_time, "clock": clock, "memory": memory}
    named = [*{name: SeatSpec(name, name, "file", name) for name, _ in entries}.values()]
    bots = [*named, *[bot.spec for bot in house]]
    expectations = [parse_expectation(text, bots) for text in request.expect]
    with archive.opened(settings):
        entrants = [*enrol(entries, archive.work), *house]
        tournament = Tournament(plan, entrants, archive, archive.forbidden(request.forbidden))
        conditions = _with_sandbox(request, [path for _, path in entries])
        try:
            _load_newcomers(tournament, conditions, request.jobs)
            with _Progress() as progress:
                jobs, cluster, warn_once = request.jobs, request.cluster, cache(warn)
                executors = partial(open_executor, jobs=jobs, cluster=cluster, warn=warn_once)
                tournament.play(conditions, executors, progress)
        except KeyboardInterrupt:
            done = plural(tournament.played, "game")
            raise KeyboardInterrupt(f"Interrupted after {done}. {_HOW_TO_GO_ON}") from None
        yield tournament, expectations


def _with_sandbox(request: TournamentRequest, entries: Sequence[Path]) -> Conditions:
    """Return the conditions of `request`, with a sandbox that hides `entries` and the results.

    They are returned unchanged if the organiser wants no sandbox, or, after a warning, if this
    machine cannot make one.
    """
    if not request.wants_sandbox:
        return request.conditions
    if reason := why_no_sandbox():
        warn(
            f"the entrants run without a sandbox, since {reason}: they can read each other's code "
            "and change the results. --no-sandbox accepts that, and ends this warning"
        )
        return request.conditions
    folders = [request.folder, request.out, *filter(Path.is_symlink, entries)]
    hidden = sorted({str(folder.resolve()) for folder in folders if folder.is_dir()})
    return attrs.evolve(request.conditions, sandbox=tuple(hidden))


def _load_newcomers(tournament: Tournament, conditions: Conditions, jobs: int | None) -> None:
    """Try to load each entrant of `tournament` that is new or changed, on up to `jobs` threads.

    An entrant that fails to load is disqualified. The bots of `--with` are not tried here.
    """
    newcomers = [entrant for entrant in tournament.untried() if not entrant.is_house]
    # Unlike those of `concurrent.futures`, these threads do not hold up the exit after Ctrl-C.
    with ThreadPool(min(jobs or usable_cores(), usable_cores())) as threads:
        threads.map(partial(try_loading, conditions=conditions), newcomers, chunksize=1)


class _Progress(Observer):
    """A progress bar on stderr, which is drawn only on a terminal."""

    def __enter__(self) -> "_Progress":
        self._bar = tqdm(unit="game", leave=False, smoothing=0, disable=None)
        return self

    def __exit__(self, *_exception: object) -> None:
        self._bar.close()

    def planned(self, games: int) -> None:
        self._bar.total = self._bar.n + games
        self._bar.refresh()

    def played(self, games: int) -> None:
        self._bar.update(games)

    def disqualified(self, entrant: Entrant) -> None:
        with self._bar.external_write_mode(sys.stderr):
            print_notice(f"{entrant.name} is disqualified: {entrant.reason}")


def publish(tournament: Tournament, data: Mapping[str, Any], output_format: str) -> None:
    """Write `data`, the standings of `tournament`, to its files, and print them.

    The files may be handed to all the entrants. What is printed is for the organiser alone, so it
    also says why a bot could not be loaded.
    """
    out = tournament.archive.folder
    write_whole(out / "standings.json", json.dumps(data, indent=2, ensure_ascii=False) + "\n")
    write_whole(out / "standings.csv", f"{_BYTE_ORDER_MARK}{standings_text(data, 'csv')}\n")
    disqualified = [tournament.entrants[each["name"]] for each in data["disqualified"]]
    reasons = [{"name": it.name, "reason": _private_reason(it)} for it in disqualified]
    data = {**data, "disqualified": reasons}
    print_standings(data, output_format)
    lines = [
        wrapped(safe(f"{each['name']}: {each['reason']}"), indent="  ")
        for each in data["disqualified"]
    ]
    if lines and output_format == "table":
        print_line("\n".join(["", paint("Disqualified", bold=True), *lines]))
    elif lines and output_format == "csv":
        print_notice("\n".join(["Disqualified:", *lines]))
    if data["used_network"] and output_format == "table":
        print_line(
            wrapped(safe(f"The shipped network was used by {listing(data['used_network'])}."))
        )
    if not data["games"]:
        warn("no game counts, since fewer than two bots can play; --with greedy adds one")
    page = (out / "index.html").absolute().as_uri()
    print_notice(f"Played {plural(data['played'], 'game')}. The leaderboard: {page}")
    print_notice(safe(f"A page for each author alone is in {out / 'private'}"))


def _private_reason(entrant: Entrant) -> str:
    """Return one line on why `entrant` is disqualified, with details meant for the organiser."""
    return safe((entrant.details or entrant.reason or "").partition("\n")[0])
