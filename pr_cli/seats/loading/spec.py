"""Reading the spelling of a seat: who plays, under what name, and with what parameters."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import attrs

from pr_cli.seats.loading.spec_hints import command_for, is_file, is_folder, is_script, why_unknown
from pr_cli.util.errors import InputError
from pr_cli.util.paths import expanded
from pr_cli.util.spelling import quoted

Kind = Literal["human", "pipe", "shipped", "file", "module", "function", "cmd"]

# The bots that ship, and their modules in `pr_cli.bots`.
SHIPPED = {
    "random": "random_bot",
    "greedy": "greedy",
    "builder": "builder",
    "shipper": "shipper",
    "search": "search",
    "easy": "easy",
    "medium": "medium",
    "hard": "hard",
    "champion": "champion",
}
_MAX_LITERAL_ITEMS = 1_000
WORDS: dict[str, Kind] = {"human": "human", "pipe": "pipe", **dict.fromkeys(SHIPPED, "shipped")}


@attrs.frozen
class SeatSpec:
    """Who plays a seat. Nothing is loaded or run to make one."""

    name: str
    spec: str  # the spelling less the display name, as a log has it
    kind: Kind
    target: str  # a shipped bot's name, an absolute path, `module:name`, or a command line
    parameters: dict[str, Any] = attrs.field(factory=dict, hash=False)
    function: Callable[..., object] | None = None
    pickled: bytes | None = None  # the function, for another process
    folder: str | None = None  # where the bot's own process runs, if not in ours
    entry: str | None = None  # for a tournament's entrant: the copy of all that it handed in
    code: str | None = None  # a hash, once `code_hash.hashed` has worked it out


HUMAN = SeatSpec("human", "human", "human", "human")


def shipped(name: str) -> SeatSpec:
    """A shipped bot, even where a file of that name lies about."""
    return SeatSpec(name, name, "shipped", name)


def parse_seats(spellings: Iterable[object]) -> list[SeatSpec]:
    """Read spellings, paths and functions. Different bots that share a name get `#2`, `#3`."""
    seats: list[SeatSpec] = []
    named: list[tuple[object, str]] = []
    for spec in map(parse_seat, spellings):
        bot = (spec.name, spec.kind, spec.target, spec.parameters, spec.function, spec.folder)
        name = next((name for other, name in named if other == bot), None)
        if name is None:
            name = _unused(spec.name, {name for _, name in named})
            named.append((bot, name))
        seats.append(attrs.evolve(spec, name=name))
    if {"human", "pipe"} <= {seat.kind for seat in seats}:
        raise InputError("a human and a pipe cannot sit at one table: both would read stdin")
    return seats


def _unused(name: str, taken: set[str]) -> str:
    names = [name, *(f"{name}#{number}" for number in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


def parse_seat(spelling: object) -> SeatSpec:
    if isinstance(spelling, SeatSpec):
        return spelling
    if callable(spelling):
        return _function(spelling)
    if isinstance(spelling, os.PathLike):
        spelling = os.fspath(spelling)
    if not isinstance(spelling, str):
        hint = "; seat its .choose" if hasattr(spelling, "choose") else ""
        raise InputError(f"a seat is a spelling or a function, not {quoted(spelling)}{hint}")
    named = re.fullmatch(r"([^=@:/]*)=(.*)", spelling, re.DOTALL)
    if (
        not named
        or is_file(spelling)
        or is_folder(spelling)
        or is_file(spelling.rpartition("@")[0])
    ):
        return _unnamed(spelling)
    if not named[1].strip():
        raise InputError(f"{quoted(spelling)}: a display name is missing before the '='")
    return attrs.evolve(_unnamed(named[2]), name=named[1].strip())


def _function(function: Callable[..., object]) -> SeatSpec:
    named = getattr(function, "func", function)  # what a `functools.partial` wraps
    named = named if hasattr(named, "__qualname__") else type(named)
    target = f"{named.__module__}:{named.__qualname__}"
    return SeatSpec(named.__name__.strip("<>"), target, "function", target, function=function)


def _unnamed(text: str) -> SeatSpec:
    if is_file(text) or is_folder(text):
        return _bot(text)
    text = text.strip()
    if text[:4].lower() == "cmd:":
        return _command(text[4:].strip())
    head, at, tail = text.rpartition("@")
    if not at or not ("=" in tail or is_file(head) or head.lower() in WORDS):
        return _bot(text)
    bot = _bot(head)
    if bot.kind in ("human", "pipe", "cmd"):
        raise InputError(f"{quoted(text)}: only a Python bot takes parameters")
    parameters = _parameters(tail, text)
    return attrs.evolve(
        bot, name=f"{bot.name}@{tail}", spec=f"{bot.spec}@{tail}", parameters=parameters
    )


def _bot(text: str) -> SeatSpec:
    if is_file(text):
        path = expanded(text)
        if command := command_for(path):
            raise InputError(f"{quoted(text)} is no Python bot; seat it as {command!r}")
        return SeatSpec(path.stem, text, "file", str(path.resolve()))
    word = text.strip().lower()
    if word in WORDS:
        return SeatSpec(word, word, WORDS[word], word)
    if is_folder(text):
        return folder_seat(text)
    module, _, name = text.partition(":")
    if re.fullmatch(r"\w+(\.\w+)*:\w+(\.\w+)*", text) and not is_script(module):
        is_usual = name in ("choose", "Bot")
        return SeatSpec(module.rpartition(".")[2] if is_usual else name, text, "module", text)
    raise InputError(why_unknown(text, WORDS))


def folder_seat(text: str) -> SeatSpec:
    """The bot in a folder. It runs there, in a process of its own."""
    from pr_cli.seats.loading.bot_folder import bot_file_in, command_in

    given = expanded(text)
    file = bot_file_in(given)
    name, folder = given.resolve().name, file.parent.resolve()
    if file.suffix.lower() == ".py":
        return SeatSpec(name, text, "file", str(folder / file.name), folder=str(folder))
    split_command(command := command_in(file))
    return SeatSpec(name, text, "cmd", command, folder=str(folder))


def split_command(line: str) -> list[str]:
    import shlex

    try:
        # On Windows a backslash is part of a path, and escapes nothing.
        lexer = shlex.shlex(line, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        lexer.escape = "" if sys.platform == "win32" else lexer.escape
        words = list(lexer)
    except ValueError as error:
        raise InputError(f"cmd:{line}: {str(error).lower()}") from None
    if not words:
        raise InputError("a command is missing after 'cmd:', as in 'cmd:node bot.js'")
    return words


def _command(line: str) -> SeatSpec:
    """It is named after its script, or else its program."""
    program, *arguments = split_command(line)
    scripts = [word for word in arguments if re.fullmatch(r"[^-;(][^;(]*\.[A-Za-z]+", word)]
    return SeatSpec(Path(scripts[0] if scripts else program).stem, f"cmd:{line}", "cmd", line)


def _parameters(text: str, spelling: str) -> dict[str, Any]:
    parameters: dict[str, Any] = {}
    while text.strip() or not parameters:
        key, equals, text = text.partition("=")
        key = key.strip().replace("-", "_")
        if not equals or not key.isidentifier():
            raise InputError(f"{quoted(spelling)}: parameters are written @key=value,key=value")
        if key in parameters:
            raise InputError(f"{quoted(spelling)}: the parameter {key} is given twice")
        parameters[key], text = _first_value(text.strip())
    return parameters


def _first_value(text: str) -> tuple[object, str]:
    """The value that the text starts with, and what follows its comma. A list has its own."""
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        pass
    else:
        stray, _, rest = text[end:].partition(",")
        if not stray.strip():
            return value, rest
    if re.match(r"(True|False|None)\s*(,|$)|[\[({]", text):
        for comma in islice(re.finditer(",|$", text), _MAX_LITERAL_ITEMS):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return _python_literal(text[: comma.start()]), text[comma.end() :]
    word, _, rest = text.partition(",")
    return _number_or_text(word.strip()), rest


def _python_literal(text: str) -> object:
    """Return the value that an f-string spells as `text`, if JSON could hold it too."""
    import ast

    value = ast.literal_eval(text)
    json.dumps(value)
    return value


def _number_or_text(word: str) -> object:
    """People write `.5`, `5.` and `+5`, which JSON does not. `007` may well be a name."""
    if not re.fullmatch(r"[+-]?((0|[1-9][0-9]{0,99})(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?", word):
        return word
    return int(word) if word.lstrip("+-").isdigit() else float(word)
