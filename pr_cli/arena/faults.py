"""The list of bots' faults that `--format json` prints, and that reports for CI quote."""

from collections import Counter
from collections.abc import Sequence
from textwrap import indent
from typing import Any, Final

from pr_cli.api.outcome import Forfeit
from pr_cli.logs.lines import MAX_TEXT
from pr_cli.util.text import seat_label

NO_FAULTS: Final = "no faults"  # the name of the check that a fault fails
_MAX_LISTED: Final = 10  # for each bot


class FaultList:
    """The first faults of each bot, in the order of the games. `entries` has their JSON data."""

    def __init__(self) -> None:
        self.entries: list[dict[str, Any]] = []
        self._counts: Counter[str] = Counter()

    def add(self, game: int, names: Sequence[str], faults: Sequence[Forfeit]) -> None:
        """Add the `faults` of game number `game`, whose bots had `names` by seat."""
        for fault in faults:
            name = names[fault.seat]
            self._counts[name] += 1
            if self._counts[name] <= _MAX_LISTED:
                self.entries.append({"game": game, **fault_data(name, fault)})

    def text(self) -> str:
        """Return the faults as lines of text, leaving out those that repeat a bot's message."""
        texts: dict[tuple[str, str], str] = {}
        for fault in self.entries:
            who, message = seat_label(fault["seat"], fault["bot"]), fault["message"]
            heading = f"Game {fault['game']}: {who} forfeits ({fault['kind']})"
            texts.setdefault((fault["bot"], message), f"{heading}\n{indent(message, '    ')}")
        return "\n".join(texts.values())


def fault_data(name: str, fault: Forfeit) -> dict[str, Any]:
    """Return the `fault` of the bot `name` as JSON data. Its message is cut as in a log."""
    return {
        "bot": name,
        "seat": fault.seat,
        "kind": fault.kind,
        "moves": fault.moves,
        "message": fault.message[-MAX_TEXT:],
    }
