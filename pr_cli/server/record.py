"""A table's record, which is everything stored about it apart from its log, and its JSON form."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

import attrs

from pr_cli.api.rules import Rules, format_of, read_rules, ruleset_of, write_rules
from pr_cli.core.formats import FIRST_FORMAT, NEWEST_FORMAT
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.rng import MAX_SEED
from pr_cli.seats.loading.spec import SHIPPED
from pr_cli.server.keys import fingerprint, is_key, new_key, new_table_id
from pr_cli.server.protocol import OPEN, Data, field_of
from pr_cli.text.level_names import seat_name
from pr_cli.util.fields import Field
from pr_cli.util.language import N_

FORMAT = 2  # the version of a record's JSON. Format 1 has fewer keys, whose defaults apply.
MAX_TIMER = 7 * 86_400  # seconds
MAX_PACE = 5  # seconds
_MAX_CHAT_LINES = 100  # that people have said; as many notices are kept besides
_HOLDERS = (OPEN, *SHIPPED)

# What the server itself says in a table's chat. A record stores the key, so that each reader gets
# the text in their own language.
NOTICES = {
    "sat": N_("{name} sits down."),
    "left": N_("{name} leaves the table."),
    "started": N_("The game has started."),
    "hint": N_("{name} asks for a hint."),
    "undo": N_("{name} takes a move back."),
    "timer": N_("{name} is out of time, and a move is made for them."),
    "timer-set": N_("The turn timer has been changed."),
    "resigned": N_("{name} resigns, and a bot plays on."),
    "replaced": N_("The seat of {name} is given away."),
    "rematch": N_("A rematch is waiting for players."),
}


class Holder(NamedTuple):
    """Who holds a seat: a client with its secret `key`, or a shipped `bot` that the host runs.

    `bot` is spelled as on a command line, perhaps with parameters. `is_program` says that the
    client is a bot rather than a person, and `is_maker` that it made the table. `is_awaited` says
    that the seat is held for a player of the previous game, who has not come to the rematch yet.
    """

    name: str
    key: str | None = None
    bot: str | None = None
    is_program: bool = False
    is_maker: bool = False
    is_awaited: bool = False

    @property
    def label(self) -> str:
        """The name for a page to show. That of a level is in the current language."""
        return seat_name(self.name, self.bot)

    @property
    def spec(self) -> str:
        """The spelling that a log records for this seat: the bot's, "pipe" or "human"."""
        return self.bot or ("pipe" if self.is_program else "human")


class FormerHolder(NamedTuple):
    """The player `name`, who had `seat` until it changed hands after `until` logged moves.

    `name` is "" for a time in which the seat was open.
    """

    seat: int
    name: str
    until: int


class ChatLine(NamedTuple):
    """A line of chat by the player `name`, or a notice from the server about that player.

    For a notice, `text` is a key of NOTICES. `seat` is None for a watcher, and for a notice that is
    about no player.
    """

    name: str
    seat: int | None
    text: str
    is_notice: bool = False


@attrs.frozen
class Settings:
    """The options that a table's maker chooses, other than the rules.

    `listed` shows the table in the lobby. `help` allows hints and undo even if more than one seat
    is for a client. `auto_start` starts the game once every seat is taken. `timer` is the seconds
    that a player has for a turn, or 0 for no limit. `pace` is the least number of seconds between
    the previous move and a bot's move, while a browser is connected.
    """

    listed: bool = True
    help: bool = False
    auto_start: bool = False
    timer: float = 0
    pace: float = 0.8

    def changed(self, data: Data) -> Self:
        """Return a copy with the settings that `data` gives. Raise ValueError for a bad one."""
        given = {key: field_of(data, key) for key in attrs.fields_dict(Settings)}
        most = {"timer": MAX_TIMER, "pace": MAX_PACE}
        values: Data = {
            key: _seconds(field, most[key]) if key in most else field.flag()
            for key, field in given.items()
            if field.given
        }
        return attrs.evolve(self, **values)


def _seconds(field: Field, most: int) -> float:
    """Return the number of seconds in `field`. Raise ValueError unless it is from 0 to `most`."""
    value = field.value
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        field.expected(f"0 to {most} seconds")
    return value


def _check_seats(record: "Record", _attribute: object, seats: tuple[object, ...]) -> None:
    """Raise ValueError unless the rules of `record` can be played with this number of `seats`."""
    if len(seats) not in SETUPS:
        raise ValueError(f"a game has {min(SETUPS)} to {max(SETUPS)} seats, not {len(seats)}")
    ruleset_of(len(seats), record.rules)


@attrs.frozen
class Record:
    """Everything that is stored about a table apart from its log.

    `seats` has None for an open seat. `seed` is None unless the host was given one. `command`
    identifies the command line that made the table, if one did, so that the same command finds it
    again. `maker_key` gives the right to change and delete the table. `rematch` is the id of the
    table for the next game. `former` lists who lost a seat during the game, the earliest first.
    `is_guided` says that the game is the guided one for learners.
    """

    rules: Rules
    seats: tuple[Holder | None, ...] = attrs.field(validator=_check_seats)
    settings: Settings
    seed: int | None = None
    command: str | None = None
    id: str = attrs.Factory(new_table_id)
    maker_key: str = attrs.Factory(new_key)
    has_started: bool = False
    rematch: str | None = None
    chat: tuple[ChatLine, ...] = ()
    former: tuple[FormerHolder, ...] = ()
    is_guided: bool = False

    @property
    def labels(self) -> list[str]:
        """The name for a page to show in each seat, which is "" for an open one."""
        return [holder.label if holder else "" for holder in self.seats]

    @property
    def series(self) -> str:
        """A public id that a table shares with its rematches, at which the same keys work."""
        return fingerprint(self.maker_key)

    @property
    def practising_seats(self) -> list[int]:
        """The seats whose mistakes can be practised: those that one person has had throughout."""
        handed_over = {holder.seat for holder in self.former}
        people = [seat for seat, each in enumerate(self.seats) if each and each.spec == "human"]
        return [seat for seat in people if seat not in handed_over]

    def seat_of(self, key: object) -> int | None:
        """Return the seat that `key`, as sent by a client, belongs to, or None."""
        holders = enumerate(self.seats)
        return next((seat for seat, holder in holders if holder and is_key(key, holder.key)), None)

    def with_holder(self, seat: int, holder: Holder | None, moves: int = 0) -> Self:
        """Return a copy in which `holder` has `seat`.

        `moves` is the number of logged moves so far. If there are any, the seat's last holder is
        added to `former`.
        """
        old = self.seats[seat]
        left = [FormerHolder(seat, old.name if old else "", moves)] if moves else []
        seats = (*self.seats[:seat], holder, *self.seats[seat + 1 :])
        return attrs.evolve(self, seats=seats, former=(*self.former, *left))

    def after_undo(self, moves: int) -> Self:
        """Return a copy in which no former holder has made more than the `moves` that are left."""
        former = [each._replace(until=min(each.until, moves)) for each in self.former]
        return attrs.evolve(self, former=tuple(former))

    def with_chat(self, lines: Iterable[ChatLine]) -> Self:
        """Return a copy with `lines` added to the chat, of which only the latest are kept.

        Notices are counted by themselves, so that they never push out what people have said.
        """
        kept, counts = [], Counter[bool]()
        for line in reversed([*self.chat, *lines]):
            counts[line.is_notice] += 1
            if counts[line.is_notice] <= _MAX_CHAT_LINES:
                kept.append(line)
        return attrs.evolve(self, chat=tuple(reversed(kept)))


def rematch_record(old: Record) -> Record:
    """Return the record of a rematch of the table `old`.

    It has the same rules, maker and holders, whose keys thus work on every device that has them.
    The seats are rotated by one, so that the second becomes the first. The game starts by itself
    once every player has come.
    """
    seats = [holder and holder._replace(is_awaited=not holder.bot) for holder in old.seats]
    settings = attrs.evolve(old.settings, auto_start=True)
    return Record(old.rules, (*seats[1:], seats[0]), settings, maker_key=old.maker_key)


def chosen_holder(field: Field) -> Holder | None:
    """Return the bot that a client names in `field`, or None if it asks for an open seat.

    Only the bare name of a shipped bot is accepted, without parameters.
    """
    name = _HOLDERS[field.id(_HOLDERS, "bot")]
    return None if name == OPEN else Holder(name, bot=name)


def write_record(record: Record) -> Data:
    """Return `record` as JSON data. Its id is left out, since that is the file's name."""
    return {
        "format": FORMAT,
        **attrs.asdict(record, recurse=False, filter=attrs.filters.exclude("id")),
        "rules_format": format_of(record.rules),
        "rules": write_rules(record.rules),
        "seats": [holder and holder._asdict() for holder in record.seats],
        "settings": attrs.asdict(record.settings),
        "chat": [line._asdict() for line in record.chat],
        "former": [holder._asdict() for holder in record.former],
    }


def read_record(id: str, data: object) -> Record:
    """Return the record of the table `id` from JSON `data`. Raise ValueError if it is invalid."""
    if not isinstance(data, dict):
        Field(data).expected("a table, which is an object")
    field_of(data, "format").format_up_to(FORMAT)
    names = [name for name in attrs.fields_dict(Record) if name != "id"]
    fields = Field(data).record(["format", "rules_format", *names])
    settings = fields["settings"].record(list(attrs.fields_dict(Settings)))
    format = fields["rules_format"].integer(FIRST_FORMAT, NEWEST_FORMAT)
    return Record(
        rules=read_rules(fields["rules"], format),
        seats=tuple([_holder(seat) if seat.given else None for seat in fields["seats"].items()]),
        settings=Settings().changed({key: field.value for key, field in settings.items()}),
        seed=fields["seed"].integer(0, MAX_SEED) if fields["seed"].given else None,
        command=_text_if_given(fields["command"]),
        id=id,
        maker_key=_key(fields["maker_key"]),
        has_started=fields["has_started"].flag(),
        rematch=_text_if_given(fields["rematch"]),
        chat=tuple(map(_chat_line, fields["chat"].items())),
        former=tuple(map(_former, fields["former"].items())) if fields["former"].given else (),
        is_guided=fields["is_guided"].flag(),
    )


def _text_if_given(field: Field) -> str | None:
    return field.text() if field.given else None


def _key(field: Field) -> str:
    """Return the secret key in `field`. Raise ValueError unless it is ASCII letters and digits."""
    if not (field.text().isascii() and field.text().isalnum()):
        field.expected("a key")
    return field.text()


def _holder(field: Field) -> Holder:
    """Return the `Holder` that `field` stores, or raise ValueError."""
    fields = field.record(Holder._fields)
    bot = _text_if_given(fields["bot"])
    if bot is not None and bot.partition("@")[0] not in SHIPPED:
        fields["bot"].expected("a shipped bot")
    key = None if bot else _key(fields["key"])
    flags = {name: field.flag() for name, field in fields.items() if name.startswith("is_")}
    return Holder(fields["name"].text(), key, bot, **flags)


def _former(field: Field) -> FormerHolder:
    """Return the `FormerHolder` that `field` stores, or raise ValueError."""
    fields = field.record(FormerHolder._fields)
    seat = fields["seat"].integer(0, max(SETUPS) - 1)
    return FormerHolder(seat, fields["name"].text(), fields["until"].integer(0, 2**53))


def _chat_line(field: Field) -> ChatLine:
    """Return the `ChatLine` that `field` stores, or raise ValueError."""
    fields = field.record(ChatLine._fields)
    seat = fields["seat"].integer(0, max(SETUPS) - 1) if fields["seat"].given else None
    line = ChatLine(fields["name"].text(), seat, fields["text"].text(), fields["is_notice"].flag())
    if line.is_notice and line.text not in NOTICES:
        fields["text"].expected("a notice")
    return line
