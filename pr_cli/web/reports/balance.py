"""The page of a balance study: a chart of intervals for each measure."""

from typing import NamedTuple

from pr_cli.text.results import balance
from pr_cli.text.results.balance import Data, Row, estimate_in, rows_of
from pr_cli.web.page import render

_MARGIN = 0.04  # of a chart's width, so that a dot at its end is whole


class Axis(NamedTuple):
    """`par` is the fair share, where the measure has one."""

    low: float
    high: float
    par: float | None

    def at(self, value: float) -> float:
        """A share of the chart's width."""
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return _MARGIN + (1 - 2 * _MARGIN) * share


def balance_page(data: Data) -> str:
    drawn = ("before", "value") if data["compared_with"] else ("value",)
    pars = dict.fromkeys(["wins", "buyers_win"], 1 / data["players"])
    axes = {name: _axis(rows_of(data, name), drawn, pars.get(name)) for name in balance.MEASURES}
    styles = ["reports/report.css", "reports/balance.css"]
    return render(
        "reports/balance.html", styles, [], data=data, text=balance, axes=axes, drawn=drawn
    )


def _axis(rows: list[Row], drawn: tuple[str, ...], par: float | None) -> Axis:
    figures = [n for row in rows for which in drawn for n in estimate_in(row, which)]
    known = [n for n in [*figures, par] if n is not None] or [0.0]
    return Axis(min(known), max(known), par)
