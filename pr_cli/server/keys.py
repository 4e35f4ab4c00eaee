"""What cannot be guessed: the keys of seats, makers and the lobby, and the ids of tables."""

import hmac
import secrets
import string


def new_key() -> str:
    return secrets.token_hex(16)


def derived_key(secret: str, token: str) -> str:
    """The same for the same token, so that a request whose answer was lost can be made again."""
    return hmac.new(secret.encode(), token.encode(errors="replace"), "sha256").hexdigest()[:32]


def new_table_id() -> str:
    return "".join([secrets.choice(string.ascii_lowercase + string.digits) for _ in range(16)])


def is_key(given: object, key: str | None) -> bool:
    is_comparable = key is not None and isinstance(given, str) and given.isascii()
    return is_comparable and secrets.compare_digest(str(given), str(key))
