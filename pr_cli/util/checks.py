"""Named checks, which decide a command's exit code and fill its reports for CI."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pr_cli.util.errors import CheckError


class Check(NamedTuple):
    """One thing that a command tested, and whether it `passed`.

    `name` is the same from run to run, so that a CI service can follow the check. `message` says in
    one line what was found, and `details` may add lines, such as a bot's traceback.
    """

    name: str
    passed: bool
    message: str
    details: str = ""

    def data(self) -> dict[str, Any]:
        """Return the check as `--format json` prints it, which is without its details."""
        return {"name": self.name, "passed": self.passed, "message": self.message}


def raise_failures(checks: Iterable[Check]) -> None:
    """Raise CheckError, with the message of each that failed, unless all `checks` passed."""
    if messages := [check.message for check in checks if not check.passed]:
        raise CheckError("; ".join(messages))
