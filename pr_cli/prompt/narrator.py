"""Printing a game as it goes, as tables or as JSON lines. `play` and `replay` share it."""

import click

from pr_cli.api.names import name_of
from pr_cli.api.outcome import Forfeit, Outcome
from pr_cli.api.position.writer import place_names
from pr_cli.core.draft import DRAFTABLE
from pr_cli.core.state import State
from pr_cli.core.visibility import SPECTATOR
from pr_cli.logs.lines import json_line, result_line
from pr_cli.seats.loop import Watcher
from pr_cli.table.events import Action
from pr_cli.table.phases import PhaseCollector, PlayedPhase
from pr_cli.table.table import Table
from pr_cli.text.phrases import rule_words
from pr_cli.text.players import Names, shown_name
from pr_cli.text.story.final_scores import final_table
from pr_cli.text.story.phases import phase_data, phase_table
from pr_cli.util.language import ENGLISH, _, in_language
from pr_cli.util.output import paint, print_line
from pr_cli.util.styles import COLOUR, PLAIN, Style
from pr_cli.util.text import WHOLE_NAME, seat_label, wrapped


class Narrator(Watcher):
    """Prints each phase of a game when it ends, as the seat or spectator `viewer` may see it.

    `output_format` is "table" or "json". With any other it prints nothing, and only follows the
    game. `table` is the table that it follows.
    """

    def __init__(
        self, names: Names, viewer: int, output_format: str, with_text: bool = False
    ) -> None:
        """Prepare to print a game. With `with_text`, a JSON `phase` line carries its table too."""
        self.names: Names = list(map(shown_name, names))
        self._viewer = viewer
        self._format = output_format
        self._with_text = with_text
        self._has_begun = False

    def begin(self, table: Table) -> None:
        self._start_over(table)
        self._read_on(is_news=False)

    def update(self, table: Table) -> None:
        self._read_on(is_news=True)

    def retell(self, table: Table) -> None:
        """Print all that has happened at the table, from the start."""
        self._start_over(table)
        self._read_on(is_news=True)

    def question(
        self, height: int | None = None, hides_chips: bool = False, style: Style = PLAIN
    ) -> str:
        """Return the question for the deciding seat, shortened to `height` lines if possible.

        `hides_chips` keeps that seat's VP chips off a screen that several people share.
        """
        from pr_cli.text.decisions.question import question
        from pr_cli.text.decisions.recap import recap

        state = self.table.state(self.table.game.seat)
        state.player.chips_are_secret = hides_chips  # they still count in what is legal
        news = recap(self._actions, state.seat)
        return question(state, self.names, self._phases.so_far(), height, style, news)

    def state(self) -> State:
        """Return the state of the game now, as the viewer may see it."""
        return self.table.state(self._viewer)

    def say(self, text: str) -> None:
        print_line(text)

    def notice(self, action: Action) -> None:
        """Do nothing. A subclass gets each `action` here, before its phase is printed."""

    def finish(self, outcome: Outcome) -> None:
        if self._format == "table":
            self.say("\n" + final_table(outcome, self.names, COLOUR))
        elif self._format == "json" and outcome.finished:
            click.echo(result_line(outcome), nl=False)

    def _start_over(self, table: Table) -> None:
        """Go back to the first event of `table`. The first call also prints the introduction."""
        if not self._has_begun and self._format == "table":
            self.say(_introduction(table, self.names))
        self._has_begun = True
        self.table, self._phases, self._read = table, PhaseCollector(), 0
        self._actions: list[Action] = []

    def _read_on(self, is_news: bool) -> None:
        """Go through the table's unread events, and print them if `is_news`."""
        for event in self.table.events(self._viewer, self._read):
            self._read += 1
            if isinstance(event, Forfeit):
                if is_news:
                    self._print_forfeit(event)
                continue
            self._actions.append(event)
            if is_news:
                self.notice(event)
            if (phase := self._phases.add(event)) and is_news:
                self._print_phase(phase)

    def _print_phase(self, phase: PlayedPhase) -> None:
        if self._format == "table":
            self.say("\n" + phase_table(phase, self.names, COLOUR))
        elif self._format == "json":
            with in_language(ENGLISH):
                data = phase_data(phase)
                if self._with_text:
                    data["text"] = phase_table(phase, self.names)
            click.echo(json_line(data), nl=False)

    def _print_forfeit(self, fault: Forfeit) -> None:
        if self._format == "table":
            who = seat_label(fault.seat, self.names[fault.seat])
            news = _(
                "{player} forfeits ({kind}), and greedy plays on in its place.",
                player=who,
                kind=fault.kind,
            )
            self.say("\n" + paint(wrapped(news), fg="red"))


def _introduction(table: Table, names: Names) -> str:
    """Return the text that opens a game: its players and rules, and any chosen buildings."""
    rules = table.game.rules
    topics = [
        (_("Players"), [seat_label(seat, name, WHOLE_NAME) for seat, name in enumerate(names)]),
        (_("Rules"), rule_words(rules)),
    ]
    if rules.buildings not in ("base", "draft"):
        in_play = place_names(table.state(SPECTATOR).in_play & DRAFTABLE)
        topics.append((_("In play"), list(map(name_of, in_play))))
    return COLOUR.facts(topics)
