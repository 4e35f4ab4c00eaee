"""Taking up a match from its log, which is changed only once all of it has been checked."""

import json
from collections.abc import Mapping
from typing import Any

from pr_cli.arena.plan import Plan
from pr_cli.arena.results import Results
from pr_cli.logs.lines import match_line
from pr_cli.logs.reader import LogReader, Warn
from pr_cli.logs.writer import LogWriter, resume_log
from pr_cli.util.errors import InputError
from pr_cli.util.files import FilePath


def logged_settings(path: FilePath) -> Mapping[str, Any]:
    """The log's `match` line; empty if the match was stopped before it had written one."""
    if path == "-":
        raise InputError("a log on stdin cannot be resumed; name its file")
    log = LogReader(path, lambda _torn: None)
    game = next(iter(log), None)
    if game and game.match is None:
        raise InputError(f"{log.name} is not the log of a match; `play --resume` takes up a game")
    return (game.match if game else log.match) or {}


def resume_match(plan: Plan, path: FilePath, results: Results, warn: Warn) -> LogWriter:
    """Add the log's finished games to the results, and open it after the last of them."""
    if settings := logged_settings(path):
        _check_same(plan, settings, path)
    log = LogReader(path, warn)
    fixtures = plan.fixtures()
    kept_lines = 0
    for game in log:
        fixture = next(fixtures, None)
        names = tuple(game.names)
        expected = fixture and (fixture.seed, plan.names(fixture), plan.rules, plan.position)
        in_turn = game.number == results.standings.games + 1 and not results.decided
        if not in_turn or (game.seed, names, game.rules, game.position) != expected:
            raise InputError(f"cannot resume {path}: its game {game.number} is not of this match")
        if game.outcome.finished:
            results.add(game.seed, names, game.outcome)
            kept_lines = game.last_line
    if log.match_line > kept_lines > 0:
        raise InputError(f"cannot resume {path}: another match begins at line {log.match_line}")
    writer = resume_log(path, kept_lines or log.match_line)
    if not settings:
        writer.write(match_line(plan.settings()))
    return writer


def _check_same(plan: Plan, logged: Mapping[str, Any], path: FilePath) -> None:
    for key, value in plan.settings().items():
        if logged.get(key) != value:
            if key == "position":
                raise InputError(f"cannot resume {path}: it was begun with another --position")
            was, now = _spelled(logged.get(key)), _spelled(value)
            raise InputError(f"cannot resume {path}: it was begun with {key} {was}, not {now}")


def _spelled(setting: object) -> str:
    """Seats as they are typed, and all else as the log has it."""
    match setting:
        case {"name": name, "spec": spec}:
            return str(spec if name == spec else f"{name}={spec}")
        case [*items]:
            return " ".join(map(_spelled, items))
        case _:
            return json.dumps(setting)
