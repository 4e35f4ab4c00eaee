"""The `--expect` option, which tests a bot's win rate (`mine>=0.4`) or its lead (`new>old`)."""

import operator
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Final

import attrs

from pr_cli.arena.results import Results
from pr_cli.arena.stats.standings import Standings
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.util.checks import Check
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn
from pr_cli.util.spelling import canonical, quoted

_COMPARISONS: Final = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_RATE: Final = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)\s*(%?)")
_SYNTAX_HINT: Final = "write it as 'NAME>=0.4' or 'NAME>OTHER'"


@attrs.frozen
class Expectation:
    """A claim about the win rate of the bot `name`.

    `comparison` is `>=`, `>`, `<=` or `<`. `target` is a win rate, or the name of another bot.
    """

    name: str
    comparison: str
    target: float | str

    def __str__(self) -> str:
        target = self.target if isinstance(self.target, str) else f"{self.target:g}"
        return f"{self.name}{self.comparison}{target}"

    def check(self, results: Results) -> Check:
        """Return the check of whether `results` meet the expectation."""
        if missed := self.shortfall(results):
            return Check(str(self), False, missed)
        wins = results.standings.win_rates()
        names = [self.name, self.target] if isinstance(self.target, str) else [self.name]
        rates = [f"{name} wins {wins[name].rate:.1%}" for name in names]
        return Check(str(self), True, " and ".join(rates))

    def shortfall(self, results: Results) -> str | None:
        """Return a message on how `results` miss the expectation, or None if they meet it."""
        bot = results.standings.win_rates().get(self.name)
        if bot is None:
            missed: str | None = "it played no game"
        elif isinstance(self.target, str):
            missed = self._against_bot(self.target, results.standings)
        else:
            missed = self._against_rate(bot.rate, self.target)
        return missed and f"expected {self}, but {missed}"

    def _against_rate(self, won: float, rate: float) -> str | None:
        """Return how far the win rate `won` misses the target `rate`, or None if it meets it."""
        if _COMPARISONS[self.comparison](won, rate):
            return None
        side = "short" if ">" in self.comparison else "over"
        return f"its win rate is {won:.4g}: {abs(won - rate):.3g} {side}"

    def _against_bot(self, rival: str, standings: Standings) -> str | None:
        """Return why the comparison with `rival` fails in `standings`, or None if it holds.

        It is judged by the 95% interval of the difference in win rate. `>` asks that the bot be
        shown to be better, and `>=` only that it not be shown to be worse.
        """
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
    """Return the expectation that `text` states about one of `bots`, or raise InputError.

    A bot's name may itself contain `>` or `<`, so each such sign is tried as the comparison.
    """
    causes = []
    for sign in reversed(list(re.finditer(r"[<>]=?", text))):
        try:
            return _expectation_of(
                text[: sign.start()].strip(), sign[0], text[sign.end() :].strip(), bots
            )
        except InputError as error:
            causes.append(str(error))
    if not causes:
        # A lone word is what the shell leaves of a claim without quotes.
        is_unquoted = _bot_named(text.strip(), bots) or re.fullmatch(r"[\w./#@-]+", text)
        causes.append(
            f"{_SYNTAX_HINT}, in quotes, or the shell reads the > as a redirection"
            if is_unquoted
            else f"it has no >=, >, <= or <; {_SYNTAX_HINT}"
        )
    raise InputError(f"--expect {quoted(text)}: {causes[0]}")


def _expectation_of(
    left: str, comparison: str, right: str, bots: Sequence[SeatSpec]
) -> Expectation:
    """Return the expectation `left comparison right` about `bots`, or raise InputError.

    `right` may be both a win rate and a bot's name. It is then taken for the rate, except in `>1`,
    which no win rate could meet.
    """
    if not left or not right:
        raise InputError(f"nothing stands {'after' if left else 'before'} the {comparison}")
    names = ", ".join(dict.fromkeys(bot.name for bot in bots))
    name, rival, rate = _bot_named(left, bots), _bot_named(right, bots), parse_rate(right)
    if name is None:
        if left.endswith("="):
            raise InputError(f"={comparison[0]} is written {comparison[0]}=")
        if re.search(r"[<>]", left) or (rival and parse_rate(left) is not None):
            raise InputError(f"it takes one comparison, with a bot's name first; {_SYNTAX_HINT}")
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


def parse_rate(text: str) -> float | None:
    """Return the number that `text` spells, as in "0.4" or "40%", or None if it spells none."""
    number = _RATE.fullmatch(text)
    return float(Decimal(number[1]) / (100 if number[2] else 1)) if number else None


def _bot_named(typed: str, bots: Sequence[SeatSpec]) -> str | None:
    """Return the name in the standings of the one of `bots` that `typed` refers to, or None.

    `typed` may be any alias of the bot, in any letter case and perhaps in quotes. An alias that
    fits bots of several names gives None.
    """
    if any(typed == bot.name for bot in bots):
        return typed
    alike = {bot.name for bot in bots if canonical(typed) in map(canonical, _aliases(bot))}
    if len(alike) == 1:
        return alike.pop()
    inner = re.fullmatch(r"""(["'])(.+)\1""", typed)
    return _bot_named(inner[2], bots) if inner else None


def _aliases(bot: SeatSpec) -> list[str]:
    """Return the name and the spelling of `bot`, each with and without its `@` parameters."""
    whole = [bot.name, bot.spec]
    return [*whole, *(text.rpartition("@")[0] for text in whole if bot.parameters and "@" in text)]
