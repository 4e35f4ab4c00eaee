"""What cannot be guessed: the keys of seats, makers and the lobby, and the ids of tables."""

import secrets
import string


def new_key() -> str:
    return secrets.token_hex(16)


def new_table_id() -> str:
    return "".join([secrets.choice(string.ascii_lowercase + string.digits) for _ in range(16)])


def is_key(given: object, key: str | None) -> bool:
    is_comparable = key is not None and isinstance(given, str) and given.isascii()
    return is_comparable and secrets.compare_digest(str(given), str(key))
