"""Parsing one line of a log into checked values. Unknown keys are ignored."""

import json
from functools import lru_cache
from typing import Any

from pr_cli.api.notation import CODES, MOVES, parse
from pr_cli.api.outcome import FAULT_KINDS, Borrowed, Forfeit
from pr_cli.api.rules import Rules, read_rules
from pr_cli.core.components import LAST_ROUND
from pr_cli.core.formats import FIRST_FORMAT, NEWEST_FORMAT
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.rng import MAX_SEED
from pr_cli.logs.games import TILES, GameSetup, LoggedMatch, LoggedMove, LoggedSeat
from pr_cli.util.errors import CheckError
from pr_cli.util.fields import Field
from pr_cli.util.files import parse_json
from pr_cli.util.spelling import canonical, quoted, suggestion

_TYPES = ("move", "game", "result", "fault", "undo", "match")


class LogLine:
    """One parsed line of a log, with its `type` and its JSON `data`.

    Each method checks and returns what one type of line holds. Every failure is a ValueError, which
    names the key.
    """

    def __init__(self, text: str) -> None:
        data = parse_json(text)
        if not isinstance(data, dict):
            Field(data).expected("a line of a log, which is an object with a type")
        if "type" not in data:
            data = {canonical(key): value for key, value in data.items()}
        self.data: dict[str, Any] = data
        self.type = _TYPES[self["type"].id(_TYPES, "type of line")]

    def __getitem__(self, key: str) -> Field:
        return Field(self.data.get(key), key)

    def format(self) -> int:
        """Return the format of a `game` or `match` line, and refuse one that is too new."""
        self["format"].format_up_to(NEWEST_FORMAT)
        return self["format"].integer(FIRST_FORMAT, NEWEST_FORMAT)

    def setup(self) -> GameSetup:
        """Return what a `game` line holds."""
        format = self.format()
        seats = self["seats"].items()
        if len(seats) not in SETUPS:
            self["seats"].expected(f"{min(SETUPS)} to {max(SETUPS)} seats")
        seed = self["seed"].integer(0, MAX_SEED)
        return GameSetup(
            seed=seed,
            deal_seed=self["deal_seed"].integer(0, MAX_SEED, seed),
            files=tuple([_object(_of_seat(seat, "files")) for seat in seats]),
            limits=_object(self["limits"]),
            rules=_rules(json.dumps(self["rules"].value), format),
            seats=tuple(map(_seat, seats)),
            position=self.data.get("position"),
            deal=self["deal"].integer(0, MAX_SEED) if self["deal"].given else None,
            codes=tuple(map(_code, seats)),
            tiles=TILES[self["tiles"].id(TILES, "source")] if self["tiles"].given else TILES[0],
        )

    def match(self, file: str) -> LoggedMatch:
        """Return what a `match` line of the log `file` holds."""
        seats = self["seats"].items()
        if not seats:
            self["seats"].expected("a list of seats")
        self["players"].integer(min(SETUPS), max(SETUPS))
        read_rules(self["rules"], self.format())
        if len([name.text() for name in self["until_decided"].items()]) not in (0, 2):
            self["until_decided"].expected("two names")
        return LoggedMatch(
            file=file,
            format=self.format(),
            settings=self.data,
            seats=tuple(map(_seat, seats)),
            codes=tuple(map(_code, seats)),
            seed=self["seed"].integer(0, MAX_SEED),
            games=self["games"].integer(1, MAX_SEED),
            schedule=self["schedule"].integer(1, MAX_SEED, default=1),
            limits=_object(self["limits"]),
        )

    def move(self) -> LoggedMove:
        """Return what a `move` line holds. Whether the move is legal is not checked here."""
        text = self["move"].text()
        move = MOVES[CODES[text]] if text in CODES else parse(text)
        if move is None:
            raise CheckError(f"{quoted(text)} is not a move{suggestion(text, CODES)}")
        return LoggedMove(
            round=self["round"].integer(1, LAST_ROUND),
            seat=self["seat"].integer(0, max(SETUPS) - 1),
            move=move,
            note=self["note"].text() if self["note"].given else None,
        )

    def fault(self, players: int, moves: int) -> Forfeit:
        """Return what a `fault` line holds, after `moves` moves of a game of `players`."""
        return Forfeit(
            seat=self["seat"].integer(0, players - 1),
            kind=FAULT_KINDS[self["kind"].id(FAULT_KINDS, "kind of fault")],
            message=self["message"].text() if self["message"].given else "",
            moves=moves,
        )

    def borrowed(self, players: int) -> Borrowed | None:
        """Return how much the bots relied on ours, if this `result` line says so, or else None."""
        if not self["decisions"].given:
            return None
        decisions, auto = (self._counts(key, players) for key in ("decisions", "auto"))
        network = tuple([seat.integer(0, players - 1) for seat in self["network"].items()])
        return Borrowed(decisions, auto, network)

    def _counts(self, key: str, players: int) -> tuple[int, ...]:
        counts = tuple([count.integer(0, MAX_SEED) for count in self[key].items()])
        if len(counts) != players:
            self[key].expected(f"a number for each of the {players} seats")
        return counts


def _object(field: Field) -> dict[str, Any]:
    """Return the JSON object in `field`, which is empty if it is missing."""
    if field.given and not isinstance(field.value, dict):
        field.expected("an object")
    return field.value if isinstance(field.value, dict) else {}


def _seat(seat: Field) -> LoggedSeat:
    return LoggedSeat(_of_seat(seat, "name").text(), _of_seat(seat, "spec").text())


def _code(seat: Field) -> str | None:
    code = _of_seat(seat, "code")
    return code.text() if code.given else None


def _of_seat(seat: Field, key: str) -> Field:
    if not isinstance(seat.value, dict):
        seat.expected("an object with a name and a spec")
    return Field(seat.value.get(key), f"{seat.path}.{key}")


@lru_cache(maxsize=16)
def _rules(as_json: str, format: int) -> Rules:
    """Return the rules in the text `as_json`.

    They are cached, since all games of a match have the same rules and checking them is slow.
    """
    return read_rules(Field(json.loads(as_json), "rules"), format)
