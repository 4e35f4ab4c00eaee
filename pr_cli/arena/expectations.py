"""Claims for CI to hold a bot to: a win rate, as in `mine>=0.4`, or a lead, as in `new>old`."""

import operator
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Final

import attrs

from pr_cli.arena.results import Results
from pr_cli.arena.stats.standings import Standings
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.util.spelling import canonical, quoted

_COMPARISONS: Final = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_RATE: Final = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)\s*(%?)")
_FORMS: Final = "write it as 'NAME>=0.4' or 'NAME>OTHER'"


@attrs.frozen
class Expectation:
    """`mark` is a win rate, or the name of another bot."""

    name: str
    comparison: str
    mark: float | str

    def shortfall(self, results: Results) -> str | None:
        """How the results miss it, or None if they meet it."""
        bot = results.standings.win_rates().get(self.name)
        if bot is None:
            missed: str | None = "it played no game"
        elif isinstance(self.mark, str):
            missed = self._against_bot(self.mark, results.standings)
        else:
            missed = self._against_rate(bot.rate, self.mark)
        mark = self.mark if isinstance(self.mark, str) else f"{self.mark:g}"
        return missed and f"expected {self.name}{self.comparison}{mark}, but {missed}"

    def _against_rate(self, won: float, rate: float) -> str | None:
        if _COMPARISONS[self.comparison](won, rate):
            return None
        side = "short" if ">" in self.comparison else "over"
        return f"its win rate is {won:.4g}: {abs(won - rate):.3g} {side}"

    def _against_bot(self, rival: str, standings: Standings) -> str | None:
        """`>` asks that the bot be shown better, and `>=` only that it not be shown worse."""
        wins = standings.win_rates()
        if rival not in wins:
            return f"{rival} played no game"
        low, high = standings.win_lead(self.name, rival)
        if _COMPARISONS[self.comparison](low if self.comparison in (">", "<=") else high, 0):
            return None
        return (
            f"they win {wins[self.name].rate:.1%} and {wins[rival].rate:.1%}, and the 95% "
            f"interval of the difference is {low:+.1%} to {high:+.1%}"
            + (": too close to call" if low <= 0 <= high else "")
        )


def parse_expectation(text: str, bots: Sequence[SeatSpec]) -> Expectation:
    """A name may hold a > or a <, so each is tried as the comparison."""
    causes = []
    for sign in reversed(list(re.finditer(r"[<>]=?", text))):
        try:
            return _claim(text[: sign.start()].strip(), sign[0], text[sign.end() :].strip(), bots)
        except InputError as error:
            causes.append(str(error))
    if not causes:
        # A lone word is what the shell leaves of a claim without quotes.
        is_cut = _named(text.strip(), bots) or re.fullmatch(r"[\w./#@-]+", text)
        causes.append(
            f"{_FORMS}, in quotes, or the shell takes the > for itself"
            if is_cut
            else f"it has no >=, >, <= or <; {_FORMS}"
        )
    raise InputError(f"--expect {quoted(text)}: {causes[0]}")


def _claim(left: str, comparison: str, right: str, bots: Sequence[SeatSpec]) -> Expectation:
    if not left or not right:
        raise InputError(f"nothing stands {'after' if left else 'before'} the {comparison}")
    names = ", ".join(dict.fromkeys(bot.name for bot in bots))
    name, rival, rate = _named(left, bots), _named(right, bots), _rate(right)
    if name is None:
        if left.endswith("="):
            raise InputError(f"={comparison[0]} is written {comparison[0]}=")
        if re.search(r"[<>]", left) or (rival and _rate(left) is not None):
            raise InputError(f"it takes one comparison, with a bot's name first; {_FORMS}")
        raise InputError(f"{quoted(left)} is not one of the names {names}")
    if rival == name and rate is None:
        raise InputError(f"both sides are {name}")
    if rate is not None and rate <= 1 and not (rival and (comparison, rate) == (">", 1)):
        if rival not in (None, name):
            warn(
                f'--expect takes {right} for a win rate; for the bot of that name, write "{right}"'
            )
        return Expectation(name, comparison, rate)
    if rival not in (None, name):
        return Expectation(name, comparison, rival)
    if rate is not None:
        raise InputError("a win rate is from 0 to 1, or 0% to 100%")
    raise InputError(
        f"{quoted(right)} is neither a win rate, such as 0.4 or 40%, nor one of the names {names}"
    )


def _rate(text: str) -> float | None:
    number = _RATE.fullmatch(text)
    return float(Decimal(number[1]) / (100 if number[2] else 1)) if number else None


def _named(typed: str, bots: Sequence[SeatSpec]) -> str | None:
    """The name in the standings, from any way to call one bot alone, in any case or in quotes."""
    if any(typed == bot.name for bot in bots):
        return typed
    alike = {bot.name for bot in bots if canonical(typed) in map(canonical, _aliases(bot))}
    if len(alike) == 1:
        return alike.pop()
    inner = re.fullmatch(r"""(["'])(.+)\1""", typed)
    return _named(inner[2], bots) if inner else None


def _aliases(bot: SeatSpec) -> list[str]:
    """Its name and its spelling, each with and without the parameters."""
    whole = [bot.name, bot.spec]
    return [*whole, *(text.rpartition("@")[0] for text in whole if bot.parameters and "@" in text)]
