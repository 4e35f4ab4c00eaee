"""Checked reading of JSON data, with errors that name the place: `players[1].goods.corn: ...`."""

from collections.abc import Mapping, Sequence
from typing import NoReturn

from pr_cli.util.spelling import canonical, quoted, suggestion


class Field:
    """A JSON `value`, with the `path` to it that error messages show.

    Methods such as `integer`, `text` and `items` check the value's type and return its content.
    Every failure is a ValueError. A missing key and a null both give a field whose value is None.
    Keys and ids are read whatever their case and separators.
    """

    def __init__(self, value: object, path: str = "") -> None:
        self.value = value
        self.path = path

    @property
    def given(self) -> bool:
        """Whether the field is there and is not null."""
        return self.value is not None

    def refuse(self, reason: str) -> NoReturn:
        """Raise a ValueError that gives the field's path and `reason`."""
        raise ValueError(f"{self.path}: {reason}" if self.path else reason)

    def expected(self, what: str) -> NoReturn:
        """Raise a ValueError which says that `what` was expected, and quotes the value found."""
        self.refuse(f"expected {what}, found {quoted(self.value) if self.given else 'nothing'}")

    def integer(self, low: int, high: int, default: int | None = None) -> int:
        """Return a whole number from `low` to `high`, or `default` if the field is missing.

        Without a default the field is required. A float such as 1.0 is accepted.
        """
        value = self.value if self.given else default
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
            self.expected(f"a whole number from {low} to {high}" if low < high else str(low))
        return value

    def format_up_to(self, newest: int, default: int | None = None) -> None:
        """Check that this is the number of a file format, from 1 to `newest`.

        A higher number is refused with the advice to upgrade. A missing one counts as `default`.
        """
        if isinstance(self.value, int) and self.value > newest:
            newer = f"{quoted(self.value)} is newer than this release reads ({newest})"
            self.refuse(f"{newer}; upgrade pr-cli")
        self.integer(1, newest, default)

    def flag(self) -> bool:
        """Return the value as a bool, which is False if the field is missing."""
        if self.given and not isinstance(self.value, bool):
            self.expected("true or false")
        return bool(self.value)

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.expected("text")
        return self.value

    def id(self, names: Sequence[str], kind: str) -> int:
        """Return the index in `names` of the id that this field spells.

        `kind` is the noun for such an id in an error message, as in "unknown building 'x'".
        """
        text = self.text()
        if text in names:
            return names.index(text)
        spelled = canonical(text)
        for index, name in enumerate(names):
            if canonical(name) == spelled:
                return index
        hint = suggestion(text, names) or f" (expected one of: {', '.join(names)})"
        self.refuse(f"unknown {kind} {quoted(text)}{hint}")

    def items(self) -> list["Field"]:
        """Return a field for each item of this list, or an empty list if the field is missing."""
        if not self.given:
            return []
        if not isinstance(self.value, list | tuple):
            self.expected("a list")
        return [Field(item, f"{self.path}[{index}]") for index, item in enumerate(self.value)]

    def ids(self, names: Sequence[str], kind: str) -> list[int]:
        """Return the index in `names` of each id in this list. `kind` is as for `id`."""
        return [item.id(names, kind) for item in self.items()]

    def distinct_ids(self, names: Sequence[str], kind: str) -> list[int]:
        """Return the same indexes as `ids`, but refuse an id that is listed twice."""
        ids = self.ids(names, kind)
        for index, found in enumerate(ids):
            if found in ids[:index]:
                self.refuse(f"{names[found]} is listed twice")
        return ids

    def entries(self, names: Sequence[str], kind: str) -> dict[int, "Field"]:
        """Return a field for each value of an object, under the index of its key in `names`.

        A key that is not in `names` is refused, with `kind` as the noun for it in the message. A
        missing object counts as empty.
        """
        if not self.given:
            return {}
        if not isinstance(self.value, Mapping):
            self.expected("an object")
        entries: dict[int, Field] = {}
        for key, value in self.value.items():
            index = Field(key, self.path).id(names, kind)
            if index in entries:
                self.refuse(f"{names[index]} is given twice")
            entries[index] = self._child(names[index], value)
        return entries

    def record(self, keys: Sequence[str]) -> dict[str, "Field"]:
        """Return a field for each of `keys` in this object, and refuse any other key.

        A key that the object lacks gets a field whose value is None.
        """
        entries = self.entries(keys, "key")
        return {key: entries.get(index) or self._child(key, None) for index, key in enumerate(keys)}

    def _child(self, key: str, value: object) -> "Field":
        return Field(value, f"{self.path}.{key}" if self.path else key)
