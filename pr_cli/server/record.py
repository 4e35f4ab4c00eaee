"""All that is kept of a table beside its log, and the JSON that it is kept as."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import attrs

from pr_cli.api.rules import Rules, format_of, read_rules, ruleset_of, write_rules
from pr_cli.core.formats import FIRST_FORMAT, NEWEST_FORMAT
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.rng import MAX_SEED
from pr_cli.seats.loading.spec import SHIPPED
from pr_cli.server.keys import new_key, new_table_id
from pr_cli.server.notices import NOTICES
from pr_cli.server.protocol import OPEN, Data, field_of
from pr_cli.util.fields import Field

FORMAT = 1
MAX_TIMER = 7 * 86_400
MAX_PACE = 5
_KEPT_CHAT = 100
_HOLDERS = (OPEN, *SHIPPED)


class Holder(NamedTuple):
    """Who has a seat: a client with its `key`, or a shipped `bot` in its spelling."""

    name: str
    key: str | None = None
    bot: str | None = None
    is_program: bool = False

    @property
    def spec(self) -> str:
        """As a log has it."""
        return self.bot or ("pipe" if self.is_program else "human")


class ChatLine(NamedTuple):
    """What someone said, or a notice about them: `text` is then a key of NOTICES."""

    name: str
    seat: int | None
    text: str
    is_notice: bool = False


@attrs.frozen
class Settings:
    """`timer` and `pace` are seconds: for a player's turn, or 0, and between the moves of bots."""

    listed: bool = True
    help: bool = False
    auto_start: bool = False
    timer: float = 0
    pace: float = 0.8

    def changed(self, data: Data) -> Self:
        """With those of the keys that are given. A ValueError names a bad one."""
        given = {key: field_of(data, key) for key in attrs.fields_dict(Settings)}
        most = {"timer": MAX_TIMER, "pace": MAX_PACE}
        values: Data = {
            key: _seconds(field, most[key]) if key in most else field.flag()
            for key, field in given.items()
            if field.given
        }
        return attrs.evolve(self, **values)


def _seconds(field: Field, most: int) -> float:
    value = field.value
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        field.expected(f"0 to {most} seconds")
    return value


def _check_seats(record: "Record", _attribute: object, seats: tuple[object, ...]) -> None:
    if len(seats) not in SETUPS:
        raise ValueError(f"a game has {min(SETUPS)} to {max(SETUPS)} seats, not {len(seats)}")
    ruleset_of(len(seats), record.rules)


@attrs.frozen
class Record:
    """An open seat is None. `command` tells which command line made the table, if one did."""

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

    def with_holder(self, seat: int, holder: Holder | None) -> Self:
        return attrs.evolve(self, seats=(*self.seats[:seat], holder, *self.seats[seat + 1 :]))

    def with_chat(self, lines: Iterable[ChatLine]) -> Self:
        return attrs.evolve(self, chat=(*self.chat, *lines)[-_KEPT_CHAT:])


def chosen_holder(field: Field) -> Holder | None:
    """What a client may put in a seat: no one, or a shipped bot by its bare name."""
    name = _HOLDERS[field.id(_HOLDERS, "bot")]
    return None if name == OPEN else Holder(name, bot=name)


def write_record(record: Record) -> Data:
    return {
        "format": FORMAT,
        **attrs.asdict(record, recurse=False, filter=attrs.filters.exclude("id")),
        "rules_format": format_of(record.rules),
        "rules": write_rules(record.rules),
        "seats": [holder and holder._asdict() for holder in record.seats],
        "settings": attrs.asdict(record.settings),
        "chat": [line._asdict() for line in record.chat],
    }


def read_record(id: str, data: object) -> Record:
    """A ValueError names what is wrong."""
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
    )


def _text_if_given(field: Field) -> str | None:
    return field.text() if field.given else None


def _key(field: Field) -> str:
    if not (field.text().isascii() and field.text().isalnum()):
        field.expected("a key")
    return field.text()


def _holder(field: Field) -> Holder:
    fields = field.record(Holder._fields)
    bot = _text_if_given(fields["bot"])
    if bot is not None and bot.partition("@")[0] not in SHIPPED:
        fields["bot"].expected("a shipped bot")
    key = None if bot else _key(fields["key"])
    return Holder(fields["name"].text(), key, bot, fields["is_program"].flag())


def _chat_line(field: Field) -> ChatLine:
    fields = field.record(ChatLine._fields)
    seat = fields["seat"].integer(0, max(SETUPS) - 1) if fields["seat"].given else None
    line = ChatLine(fields["name"].text(), seat, fields["text"].text(), fields["is_notice"].flag())
    if line.is_notice and line.text not in NOTICES:
        fields["text"].expected("a notice")
    return line
