"""Unguessable strings: the keys of seats, of tables' makers and of the lobby, and table ids."""

import hashlib
import hmac
import secrets
import string


def new_key() -> str:
    return secrets.token_hex(16)


def derived_key(secret: str, token: str) -> str:
    """Return a key that depends only on the server's `secret` and a client's `token`.

    A client that missed the answer to its `sit` can send the same token again, and gets the same
    key and so the same seat.
    """
    return hmac.new(secret.encode(), token.encode(errors="replace"), "sha256").hexdigest()[:32]


def fingerprint(key: str) -> str:
    """Return a text that is the same for equal keys, and from which `key` cannot be found."""
    return hashlib.sha256(key.encode()).hexdigest()[:16]


def new_table_id() -> str:
    return "".join([secrets.choice(string.ascii_lowercase + string.digits) for _ in range(16)])


def is_key(given: object, key: str | None) -> bool:
    """Return whether `given`, any value from a client, equals `key`. Compare in constant time."""
    is_comparable = key is not None and isinstance(given, str) and given.isascii()
    return is_comparable and secrets.compare_digest(str(given), str(key))
