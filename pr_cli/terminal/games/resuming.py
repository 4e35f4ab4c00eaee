"""`play --resume`: the game in a log, and who sits at it again."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import attrs

from pr_cli.api.position.reader import with_format
from pr_cli.api.rules import format_of
from pr_cli.logs.file_kinds import open_log
from pr_cli.logs.games import LoggedGame, LoggedSeat
from pr_cli.seats.loading.spec import SeatSpec, parse_seat, parse_seats, shipped
from pr_cli.terminal.games.setup import OWN_KINDS, PlaySetup
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.util.text import command_line, operand, safe, seat_label


def resumed(
    path: str, spellings: Sequence[str], stated: Mapping[str, object], log: str | None
) -> PlaySetup:
    """Return the set-up that carries on the last game in the log `path`.

    `spellings` are the seats that the command line names again. `stated` has the command line's
    seed, rules, position and tiles, with None for each that is not given. These values and `log`
    may repeat what the game has, so that a user can add `--resume` to the first command, but they
    may not differ.
    """
    if path == "-":
        raise InputError("a log on stdin cannot be resumed; name its file")
    if log is not None and Path(log).resolve() != Path(path).resolve():
        raise InputError("--resume adds to the log that it reads, so it takes no other --log")
    reader = open_log(path, warn)
    past = next(iter(deque(reader, maxlen=1)), None)
    if past is None:
        raise InputError(f"{path} holds no game")
    if past.match or reader.match_line > past.last_line:
        raise InputError(f"{path} is the log of a match, which `pr-cli match --resume` carries on")
    format = format_of(past.rules)
    if with_format(stated["position"], format) == with_format(past.position, format):
        stated = {**stated, "position": None}  # the same, though only one may state its format
    for what, value in stated.items():
        if value is not None and value != getattr(past, what):
            raise InputError(f"the game in {path} keeps its own {what}; leave that out")
    specs = _seats(past, parse_seats(spellings), path)
    _warn_of_edits(past, specs)
    return PlaySetup(past.start(), specs, None, path, True, past)


def _warn_of_edits(past: LoggedGame, specs: Sequence[SeatSpec]) -> None:
    """Warn of each bot in `specs` whose code has changed since the game `past` began.

    The game still goes on, since a user may well have stopped it to mend the bot.
    """
    for seat, (spec, code) in enumerate(zip(specs, past.codes, strict=True)):
        if code and not past.outcome.finished and seat not in past.outcome.forfeits:
            from pr_cli.seats.loading.code_hash import hashed
            from pr_cli.seats.loading.data_files import changed_since

            if hashed(spec).code != code or changed_since(spec, past.files[seat]):
                warn(
                    f"the code of {seat_label(seat, spec.name)} has changed since the game began; "
                    "the new code plays on"
                )


def own_seat(logged: LoggedSeat) -> SeatSpec | None:
    """Return the seat that `logged` spells if it runs no user's code, and otherwise None."""
    with suppress(InputError):
        spec = parse_seat(logged.spec)
        return spec if spec.kind in OWN_KINDS else None
    return None


def _named_again(logged: LoggedSeat, given: Sequence[SeatSpec]) -> SeatSpec | None:
    """Return the seat among `given` that stands for the seat `logged`, or None if no seat does.

    The same spelling is looked for first, and then the same name, since a file may have been moved.
    """
    same_spelling = [spec for spec in given if spec.spec == logged.spec]
    same_name = [spec for spec in given if spec.name == logged.name and spec.kind not in OWN_KINDS]
    return next(iter(same_spelling or same_name), None)


def _seats(past: LoggedGame, given: Sequence[SeatSpec], path: str) -> list[SeatSpec]:
    """Return the seats with which the game `past`, from the log `path`, goes on.

    A user's bot has to be among the seats `given` on the command line, or InputError is raised.
    That is not required if the bot has forfeited or the game is over, and `greedy` then stands in.
    """
    found = [own_seat(logged) or _named_again(logged, given) for logged in past.seats]
    for spec in given:
        if not any(seated and seated.spec == spec.spec for seated in found):
            seats = " ".join([logged.spec for logged in past.seats])
            raise InputError(safe(f"{spec.spec} has no seat in {path}, whose seats are: {seats}"))
    specs = []
    for seat, (logged, seated) in enumerate(zip(past.seats, found, strict=True)):
        if seated is None and not past.outcome.finished and seat not in past.outcome.forfeits:
            others = dict.fromkeys(operand(each.spec) for each in past.seats if not own_seat(each))
            raise InputError(
                f"a log never starts a program, so name {seat_label(seat, logged.name)} again "
                f"if you trust it: {command_line('play', '--resume', path, *others)}"
            )
        spec = seated or shipped("greedy")
        shown = safe(spec.spec) if spec.kind in OWN_KINDS else spec.spec  # it is the log's text
        specs.append(attrs.evolve(spec, name=logged.name, spec=shown))
    if {"human", "pipe"} <= {spec.kind for spec in specs}:
        raise InputError(f"{path}: a human and a pipe cannot sit at one table")
    return specs
