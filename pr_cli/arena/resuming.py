"""Resuming a match from its log. The log is changed only after all of it has been checked."""

import json
from collections.abc import Callable

import attrs

from pr_cli.api.position.reader import with_format
from pr_cli.api.rules import format_of
from pr_cli.arena.plan import Plan
from pr_cli.arena.results import Results
from pr_cli.arena.schedule import NEWEST_SCHEDULE
from pr_cli.logs.games import LoggedGame, LoggedMatch
from pr_cli.logs.lines import match_line
from pr_cli.logs.reader import LogReader, Warn
from pr_cli.logs.writer import HeldLog, LogWriter
from pr_cli.seats.loading.data_files import changed_since
from pr_cli.util.errors import InputError
from pr_cli.util.files import FilePath
from pr_cli.util.text import listing, safe

CountGame = Callable[[LoggedGame], None]


def logged_settings(path: FilePath) -> LoggedMatch | None:
    """Return the `match` line of the log `path`, or None if the match stopped before writing it."""
    if path == "-":
        raise InputError("a log on stdin cannot be resumed; name its file")
    log = LogReader(path, lambda _torn: None)
    game = next(iter(log), None)
    if game and game.match is None:
        raise InputError(
            f"{log.name} is not the log of a match; use `play --resume` for a single game"
        )
    return log.checked_match()


def plan_to_resume(plan: Plan, logged: LoggedMatch | None) -> Plan:
    """Return `plan` adapted to continue the match `logged`, which is None for a new match.

    The log decides the format of the rules, the schedule, the recorded time limits, and whether
    hashes and other details are logged, since an earlier release may have begun it. If `plan`
    differs from the log in anything else, raise InputError.
    """
    if logged is None:
        return plan.begun_in(format_of(plan.rules))
    if logged.schedule > NEWEST_SCHEDULE:
        raise refusal(logged.file, "its schedule is of a later release; upgrade pr-cli")
    plan = attrs.evolve(plan.begun_in(logged.format), schedule=logged.schedule)
    if plan.position == with_format(position := logged.settings.get("position"), logged.format):
        plan = attrs.evolve(plan, position=position)
    plan = attrs.evolve(plan, limits=logged.limits, detailed=bool(logged.settings.get("detailed")))
    if not any(logged.codes):
        plan = attrs.evolve(plan, bots=tuple([attrs.evolve(bot, code=None) for bot in plan.bots]))
    _check_bots(plan, logged)
    for key, value in plan.settings().items():
        if key != "seats" and logged.settings.get(key) != value:
            if key == "position":
                raise refusal(logged.file, "it was begun with another --position")
            raise _changed_setting_error(logged, key, value)
    return plan


def resume_match(
    plan: Plan, path: FilePath, results: Results, count: CountGame, warn: Warn
) -> LogWriter:
    """Pass each finished game of the log `path` to `count`, and return a writer that appends.

    `count` must add the game to `results`. An unfinished last game is cut off the log. `plan` must
    come from `plan_to_resume`. `warn` is called with each warning about the log.
    """
    with HeldLog(path) as held:
        logged = logged_settings(path)
        if plan_to_resume(plan, logged) != plan:
            raise refusal(path, "it has changed since it was read; try again")
        writer = held.resume(_take_games(plan, LogReader(path, warn), results, count))
    if logged is None:
        writer.write(match_line(plan.settings()))
    return writer


def _take_games(plan: Plan, log: LogReader, results: Results, count: CountGame) -> int:
    """Pass each finished game of `log` to `count`, and return how many of its lines to keep.

    `count` must add the game to `results`. Raise InputError if a game is not the one that `plan`
    has next, or if a bot's data files have changed.
    """
    fixtures = plan.fixtures()
    kept_lines = 0
    files: dict[int, dict[str, str]] = {}  # the hashes of each bot's data files
    for game in log:
        fixture = next(fixtures, None)
        names = tuple(game.names)
        expected = fixture and (
            fixture.seed,
            plan.names(fixture),
            plan.rules_of(fixture),
            plan.position,
        )
        in_turn = game.number == results.standings.games + 1 and not results.decided
        if not in_turn or (game.seed, names, game.rules, game.position) != expected:
            raise refusal(log.name, f"its game {game.number} is not of this match")
        if game.outcome.finished:
            count(game)
            kept_lines = game.last_line
            for bot, hashes in zip(fixture.seating if fixture else (), game.files, strict=True):
                files.setdefault(bot, {}).update(hashes)
    for bot, hashes in files.items():
        if changed := changed_since(plan.bots[bot], hashes):
            raise _edited_error(log.name, f"{changed[0]}, which is part of {plan.bots[bot].name},")
    if log.match_line > kept_lines > 0:
        raise refusal(log.name, f"another match begins at {log.match_place}")
    return kept_lines or log.match_line


def _check_bots(plan: Plan, logged: LoggedMatch) -> None:
    """Raise InputError unless `plan` has the same bots, with the same code, as `logged`."""
    if [(bot.name, bot.spec) for bot in plan.bots] != list(logged.seats):
        raise _changed_setting_error(logged, "seats", plan.settings()["seats"])
    codes = zip(plan.bots, logged.codes, strict=True)
    if edited := dict.fromkeys(bot.name for bot, code in codes if bot.code != code):
        raise _edited_error(logged.file, f"the code of {listing(edited)}")


def _edited_error(path: FilePath, what: str) -> InputError:
    return refusal(
        path,
        f"{what} has changed since the match began; put the earlier code back, or begin a new "
        "match with another --log",
    )


def _changed_setting_error(logged: LoggedMatch, key: str, now: object) -> InputError:
    was = _spelled(logged.settings.get(key))
    return refusal(logged.file, f"it was begun with {key} {was}, not {_spelled(now)}")


def refusal(path: FilePath, reason: str) -> InputError:
    """Return the error that says that the log `path` cannot be resumed, for `reason`."""
    return InputError(safe(f"cannot resume {path}: {reason}"))


def _spelled(setting: object) -> str:
    """Return `setting` as text for a message: seats as a user types them, and the rest as JSON."""
    match setting:
        case {"name": name, "spec": spec}:
            return str(spec if name == spec else f"{name}={spec}")
        case [*items]:
            return " ".join(map(_spelled, items))
        case _:
            return json.dumps(setting)
