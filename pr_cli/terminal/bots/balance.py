"""One run of `balance`: a match, with the study in place of the standings."""

from collections.abc import Callable

from pr_cli.arena.balance.study import Study
from pr_cli.arena.executors.runner import RunSettings
from pr_cli.terminal.bots.match import MatchRequest, check_match, play_match
from pr_cli.text.results.balance import Data, balance_text
from pr_cli.util.output import print_csv, print_line
from pr_cli.util.styles import COLOUR


def run(settings: RunSettings, request: MatchRequest, draw: Callable[[Data], None] | None) -> None:
    """Play the balance study of `settings`, and print it as `request` asks.

    If any deal was played, `draw` is called with the study's data, to write its page.

    A *deal* is the games that share one seed. A bot's fault raises `CheckError` after the study is
    shown.
    """
    study = Study(settings.plan)

    def show() -> None:
        data = study.data()
        try:
            if text := balance_text(data, request.output_format, COLOUR):
                (print_csv if request.output_format == "csv" else print_line)(text)
        finally:  # `| head` must not cost the page
            if draw and data["deals"]:
                draw(data)

    play_match(study, settings, request, show)
    check_match(study, [])
