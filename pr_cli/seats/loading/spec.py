"""Reading a seat's *spelling*: the text by which a user says who plays there.

Examples are `greedy`, `Ann=human`, `my_bot.py@depth=2`, `package.module:name`, a folder, and
`cmd:node bot.js`. A display name may stand before `=`, and a Python bot's parameters after `@`. If
the text names an existing file, that reading comes first.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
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
    "beginner": "beginner",
    "easy": "easy",
    "medium": "medium",
    "hard": "hard",
    "champion": "champion",
}
_MAX_LITERAL_ITEMS = 1_000  # commas at which we try to end a parameter's list or dict
# The seats that are spelled as one word, and their kinds.
WORDS: dict[str, Kind] = {"human": "human", "pipe": "pipe", **dict.fromkeys(SHIPPED, "shipped")}

# In a spec's `parameters`, this stands for a value that `Seat.parameters` gives for each game.
SET_PER_GAME = ...


@attrs.frozen
class SeatSpec:
    """A description of who plays a seat. Nothing is loaded or run to make one."""

    name: str  # the display name
    spec: str  # the spelling without the display name, as a log has it
    kind: Kind
    target: str  # a shipped bot's name, an absolute path, `module:name`, or a command line
    parameters: dict[str, Any] = attrs.field(factory=dict, hash=False)
    function: Callable[..., object] | None = None
    pickled: bytes | None = None  # replaces `function` when the spec is sent to another process
    folder: str | None = None  # for a bot that was given as a folder: the folder that it runs in
    entry: str | None = None  # for a tournament's entrant: the folder with our copy of its entry
    # For a bot from an earlier commit: folders of that checkout to import from before any others.
    checkout_paths: tuple[str, ...] | None = None
    code: str | None = None  # the hash of the bot's code, once `code_hash.hashed` has worked it out


HUMAN = SeatSpec("human", "human", "human", "human")


def shipped(name: str) -> SeatSpec:
    """Return the spec of the shipped bot `name`, even if a file of that name exists."""
    return SeatSpec(name, name, "shipped", name)


def parse_seats(spellings: Iterable[object]) -> list[SeatSpec]:
    """Return the specs for `spellings`, each of which is as for `parse_seat`.

    If different bots have the same name, the later ones get `#2`, `#3` and so on after it.
    """
    seats: list[SeatSpec] = []
    named: list[tuple[object, str]] = []
    for spec in map(parse_seat, spellings):
        bot = (spec.name, spec.kind, spec.target, spec.parameters, spec.function, spec.folder)
        name = next((name for other, name in named if other == bot), None)
        if name is None:
            name = _unused_name(spec.name, {name for _, name in named})
            named.append((bot, name))
        seats.append(attrs.evolve(spec, name=name))
    if {"human", "pipe"} <= {seat.kind for seat in seats}:
        raise InputError("a human and a pipe cannot sit at one table: both would read stdin")
    return seats


def _unused_name(name: str, taken: set[str]) -> str:
    """Return the first of `name`, `name#2`, `name#3` and so on that is not in `taken`."""
    names = [name, *(f"{name}#{number}" for number in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


def parse_seat(spelling: object) -> SeatSpec:
    """Return the spec for `spelling`: a text, a path, a bot's function or class, or a spec.

    Raise InputError if it names no seat.
    """
    if isinstance(spelling, SeatSpec):
        return spelling
    if callable(spelling):
        return _function_spec(spelling)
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
        return _parse_without_name(spelling)
    if not named[1].strip():
        raise InputError(f"{quoted(spelling)}: a display name is missing before the '='")
    return attrs.evolve(_parse_without_name(named[2]), name=named[1].strip())


def _function_spec(function: Callable[..., object]) -> SeatSpec:
    named = getattr(function, "func", function)  # what a `functools.partial` wraps
    named = named if hasattr(named, "__qualname__") else type(named)
    target = f"{named.__module__}:{named.__qualname__}"
    return SeatSpec(named.__name__.strip("<>"), target, "function", target, function=function)


def _parse_without_name(text: str) -> SeatSpec:
    """Return the spec for `text`, a spelling with no display name but perhaps with parameters."""
    if is_file(text) or is_folder(text):
        return _parse_bot(text)
    text = text.strip()
    if text[:4].lower() == "cmd:":
        return _command_spec(text[4:].strip())
    head, at, tail = text.rpartition("@")
    if not at or not ("=" in tail or is_file(head) or head.lower() in WORDS):
        return _parse_bot(text)
    bot = _parse_bot(head)
    if bot.kind in ("human", "pipe", "cmd"):
        raise InputError(f"{quoted(text)}: only a Python bot takes parameters")
    parameters = _parse_parameters(tail, text)
    return attrs.evolve(
        bot, name=f"{bot.name}@{tail}", spec=f"{bot.spec}@{tail}", parameters=parameters
    )


def with_parameters(bot: SeatSpec, parameters: Mapping[str, Any]) -> SeatSpec:
    """Return the Python bot `bot` with `parameters` added, in its spelling too.

    Its name stays the same. Its spelling must not have any of these parameters yet.
    """
    if not parameters:
        return bot
    has_some = any(value is not SET_PER_GAME for value in bot.parameters.values())
    start = f"{bot.spec.rstrip(', ')}," if has_some else f"{bot.spec}@"
    added = ",".join(f"{key}={spelled_value(value)}" for key, value in parameters.items())
    return attrs.evolve(bot, spec=start + added, parameters={**bot.parameters, **parameters})


def spelled_value(value: object) -> str:
    """Return the text that a spelling has for the parameter's value `value`."""
    if not isinstance(value, str):
        text = repr(value)
    elif re.fullmatch(r"[\w.+-]+", value) and _first_value(value) == (value, ""):
        text = value
    else:
        text = json.dumps(value)
    return text.replace("@", r"\u0040")  # which would be read as the start of the parameters


def parse_values(text: str) -> list[Any]:
    """Return the values that commas separate in `text`, each read as a seat's parameter is."""
    values = []
    while text.strip():
        value, text = _first_value(text.strip())
        values.append(value)
    return values


def _parse_bot(text: str) -> SeatSpec:
    """Return the spec for `text`: a file, one of `WORDS`, a folder or `module:name`."""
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
    """Return the spec of the bot in the folder `text`, which runs there in a process of its own."""
    from pr_cli.seats.loading.bot_folder import bot_file_in, command_in

    given = expanded(text)
    file = bot_file_in(given)
    name, folder = given.resolve().name, file.parent.resolve()
    if file.suffix.lower() == ".py":
        return SeatSpec(name, text, "file", str(folder / file.name), folder=str(folder))
    split_command(command := command_in(file))
    return SeatSpec(name, text, "cmd", command, folder=str(folder))


def split_command(line: str) -> list[str]:
    """Return the words of the command `line`, split as a shell would. Raise InputError if bad."""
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


def _command_spec(line: str) -> SeatSpec:
    """Return the spec for the command `line`, named after its script, or else its program."""
    program, *arguments = split_command(line)
    scripts = [word for word in arguments if re.fullmatch(r"[^-;(][^;(]*\.[A-Za-z]+", word)]
    return SeatSpec(Path(scripts[0] if scripts else program).stem, f"cmd:{line}", "cmd", line)


def _parse_parameters(text: str, spelling: str) -> dict[str, Any]:
    """Return the parameters in `text`, such as "depth=2,name=x". Errors quote `spelling`."""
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
    """Return the value at the start of `text`, and the text after the comma that ends it.

    The value is read as JSON, or else as a Python literal, a number or plain text. Commas inside a
    list, a dict or a JSON string do not end it.
    """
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
    """Return the value of the Python literal `text`. Raise an error if JSON could not hold it.

    Such literals come from callers who put a value into a spelling with an f-string.
    """
    import ast

    value = ast.literal_eval(text)
    json.dumps(value)
    return value


def _number_or_text(word: str) -> object:
    """Return `word` as a number if it looks like one, and otherwise as it is.

    Unlike in JSON, `.5`, `5.` and `+5` are numbers. `007` stays text, since it may be a name.
    """
    if not re.fullmatch(r"[+-]?((0|[1-9][0-9]{0,99})(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?", word):
        return word
    return int(word) if word.lstrip("+-").isdigit() else float(word)
