"""The page of a balance study, which has a chart of confidence intervals for each measure."""

from typing import NamedTuple

from pr_cli.text.results import balance
from pr_cli.text.results.balance import Data, Row, estimate_in, rows_of
from pr_cli.web.page import render

_MARGIN = 0.04  # the share of a chart's width left free at each end, so that no dot is cut off


class Axis(NamedTuple):
    """The range of values that a chart covers. `par` is the fair share, if the measure has one."""

    low: float
    high: float
    par: float | None

    def at(self, value: float) -> float:
        """Return where `value` lies on the axis, as a share of the chart's width."""
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return _MARGIN + (1 - 2 * _MARGIN) * share


def balance_page(data: Data) -> str:
    """Return the HTML page for the results of a balance study in `data`."""
    estimate_keys = ("before", "value") if data["compared_with"] else ("value",)
    pars = dict.fromkeys(["wins", "buyers_win"], 1 / data["players"])
    axes = {
        name: _axis(rows_of(data, name), estimate_keys, pars.get(name)) for name in balance.MEASURES
    }
    styles = ["reports/report.css", "reports/balance.css"]
    return render(
        "reports/balance.html", styles, [], data=data, text=balance, axes=axes, drawn=estimate_keys
    )


def _axis(rows: list[Row], estimate_keys: tuple[str, ...], par: float | None) -> Axis:
    """Return an axis that covers `par` and the estimates of `rows`, with their intervals.

    `estimate_keys` says which estimates of a row are drawn: its "value", and perhaps the one from
    "before" the rules were changed.
    """
    figures = [n for row in rows for which in estimate_keys for n in estimate_in(row, which)]
    known = [n for n in [*figures, par] if n is not None] or [0.0]
    return Axis(min(known), max(known), par)
