"""Taking up a match from its log, which is changed only once all of it has been checked."""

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

Count = Callable[[LoggedGame], None]


def logged_settings(path: FilePath) -> LoggedMatch | None:
    """The log's `match` line; None if the match was stopped before it had written one."""
    if path == "-":
        raise InputError("a log on stdin cannot be resumed; name its file")
    log = LogReader(path, lambda _torn: None)
    game = next(iter(log), None)
    if game and game.match is None:
        raise InputError(f"{log.name} is not the log of a match; `play --resume` takes up a game")
    return log.checked_match()


def plan_to_resume(plan: Plan, logged: LoggedMatch | None) -> Plan:
    """The plan as the log's release made it: its format, its schedule, and hashes if it has them.

    If it differs from the log in anything else, that is an InputError.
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
            raise _begun_with(logged, key, value)
    return plan


def resume_match(
    plan: Plan, path: FilePath, results: Results, count: Count, warn: Warn
) -> LogWriter:
    """Have `count` add the log's finished games to the results, and open it after the last.

    The plan is one that `plan_to_resume` gave.
    """
    with HeldLog(path) as held:
        logged = logged_settings(path)
        if plan_to_resume(plan, logged) != plan:
            raise refusal(path, "it has changed since it was read; try again")
        writer = held.resume(_take_games(plan, LogReader(path, warn), results, count))
    if logged is None:
        writer.write(match_line(plan.settings()))
    return writer


def _take_games(plan: Plan, log: LogReader, results: Results, count: Count) -> int:
    """How many of the log's lines are to be kept."""
    fixtures = plan.fixtures()
    kept_lines = 0
    files: dict[int, dict[str, str]] = {}  # by bot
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
            raise _edited(log.name, f"{changed[0]}, which is part of {plan.bots[bot].name},")
    if log.match_line > kept_lines > 0:
        raise refusal(log.name, f"another match begins at {log.match_place}")
    return kept_lines or log.match_line


def _check_bots(plan: Plan, logged: LoggedMatch) -> None:
    if [(bot.name, bot.spec) for bot in plan.bots] != list(logged.seats):
        raise _begun_with(logged, "seats", plan.settings()["seats"])
    codes = zip(plan.bots, logged.codes, strict=True)
    if edited := dict.fromkeys(bot.name for bot, code in codes if bot.code != code):
        raise _edited(logged.file, f"the code of {listing(edited)}")


def _edited(path: FilePath, what: str) -> InputError:
    return refusal(
        path,
        f"{what} has changed since the match began; put the earlier code back, or begin a new "
        "match with another --log",
    )


def _begun_with(logged: LoggedMatch, key: str, now: object) -> InputError:
    was = _spelled(logged.settings.get(key))
    return refusal(logged.file, f"it was begun with {key} {was}, not {_spelled(now)}")


def refusal(path: FilePath, reason: str) -> InputError:
    return InputError(safe(f"cannot resume {path}: {reason}"))


def _spelled(setting: object) -> str:
    """Seats as they are typed, and all else as the log has it."""
    match setting:
        case {"name": name, "spec": spec}:
            return str(spec if name == spec else f"{name}={spec}")
        case [*items]:
            return " ".join(map(_spelled, items))
        case _:
            return json.dumps(setting)
