"""Claims about a bot's win rate, such as `mine>=0.4`, for CI to hold it to."""

import operator
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Final

import attrs

from pr_cli.seats.spec import SeatSpec
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import canonical, quoted

_COMPARISONS: Final = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_CLAIM: Final = re.compile(r"(.+)([<>]=?)\s*([0-9]+\.?[0-9]*|\.[0-9]+)\s*(%?)")


@attrs.frozen
class Expectation:
    name: str
    comparison: str
    rate: float

    def shortfall(self, results: Mapping[str, Any]) -> str | None:
        """How the results miss it, or None if they meet it."""
        expected = f"expected {self.name}{self.comparison}{self.rate:g}"
        row = next((row for row in results["standings"] if row["name"] == self.name), None)
        if row is None:
            return f"{expected}, but it played no game"
        won = row["win_rate"]
        if _COMPARISONS[self.comparison](won, self.rate):
            return None
        side = "short" if ">" in self.comparison else "over"
        return f"{expected}, but its win rate is {won:.4g}: {abs(won - self.rate):.3g} {side}"


def parse_expectation(text: str, bots: Sequence[SeatSpec]) -> Expectation:
    claim = _CLAIM.fullmatch(text.strip())
    if not claim:
        raise InputError(
            f"--expect {quoted(text)}: write it as 'NAME>=0.4', in quotes, or the shell takes "
            "the > for itself"
        )
    name, comparison, number, percent = claim.groups()
    rate = float(Decimal(number) / (100 if percent else 1))
    if rate > 1:
        raise InputError(f"--expect {quoted(text)}: a win rate is from 0 to 1, or 0% to 100%")
    return Expectation(_meant(name.strip(), bots), comparison, rate)


def _meant(typed: str, bots: Sequence[SeatSpec]) -> str:
    """The name in the standings, from any way to call one bot alone, in any letter case."""
    names = list(dict.fromkeys(bot.name for bot in bots))
    if typed in names:
        return typed
    alike = {bot.name for bot in bots if canonical(typed) in map(canonical, _aliases(bot))}
    if len(alike) != 1:
        raise InputError(f"--expect: {quoted(typed)} is not one of the names {', '.join(names)}")
    return alike.pop()


def _aliases(bot: SeatSpec) -> list[str]:
    """Its name and its spelling, each with and without the parameters."""
    whole = [bot.name, bot.spec]
    return [*whole, *(text.rpartition("@")[0] for text in whole if bot.parameters and "@" in text)]
