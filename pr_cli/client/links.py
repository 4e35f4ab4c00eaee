"""A table's link, and the keys of our seats, which are stored so that we can return to them."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from pr_cli.server.addresses import origin_of
from pr_cli.server.protocol import is_table_id
from pr_cli.util.errors import InputError
from pr_cli.util.language import _
from pr_cli.util.output import warn
from pr_cli.util.spelling import quoted
from pr_cli.util.whole_files import write_whole


class Link(NamedTuple):
    """The address of a hosted table.

    `url` is the link as it is shared, with no key. `maker_key` is the secret that gives the rights
    of the table's maker, if the link had one.
    """

    url: str
    maker_key: str | None

    @property
    def table(self) -> str:
        """The id of the table, which is the last part of its address."""
        return self.url.rpartition("/")[2]

    def of_series(self, series: str) -> str:
        """Return the name for all tables of `series` at this host: a table and its rematches."""
        return f"{self.url.removesuffix(self.table)}series/{series}"


def read_link(text: str) -> Link:
    """Return the `Link` in `text`, or raise an InputError if it is not the link of a table.

    People paste links in many forms, so it may lack its scheme, stand in angle brackets, or end in
    a full stop.
    """
    bare = text.strip().strip("<>.,")
    url = bare if "://" in bare else f"http://{bare}"
    if origin_of(url) and url.isprintable():
        parts = urlsplit(url)
        folder, _slash, table = parts.path.rstrip("/").rpartition("/")
        if is_table_id(table.lower()):
            maker_key = parse_qs(parts.fragment).get("maker", [""])[0]
            return Link(
                f"{parts.scheme}://{parts.netloc}{folder}/{table.lower()}", maker_key or None
            )
    raise InputError(
        _(
            "{text} is not the link of a table; make one in the lobby, or with `{command}`",
            text=quoted(text),
            command="pr-cli host open open",
        )
    )


def _key_path(place: str, name: str) -> Path:
    """Return the file for the key of the seat that `name` has at `place`.

    `place` is a table's link, or what `Link.of_series` returns. Both begin with the host's address,
    so that another host is never sent the key.
    """
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")  # noqa: PTH111
    digest = hashlib.sha256(f"{place} {name.casefold()}".encode()).hexdigest()
    return Path(state, "pr-cli", "seats", digest[:32])


def kept_key(place: str, name: str) -> str | None:
    """Return the stored key of the seat that `name` has at `place`, or None if no key is stored.

    A seat's key is the secret with which its player can return to it.
    """
    with suppress(OSError, UnicodeError):
        return _key_path(place, name).read_text("ascii").strip()[:100]
    return None


def keep_key(places: Iterable[str], name: str, key: str) -> None:
    """Store `key` for the seat that `name` has at `places`. If that fails, print a warning."""
    try:
        for path in [_key_path(place, name) for place in places if kept_key(place, name) != key]:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            write_whole(path, key + "\n")
    except (OSError, InputError) as error:
        warn(_("the key of your seat is not kept, so do not leave: {reason}", reason=error))
