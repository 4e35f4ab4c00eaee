"""Printing a game as it goes, as tables or as JSON lines. `play` and `replay` share it."""

from collections.abc import Sequence

import attrs
import click

from pr_cli.api.game import Game, state_of
from pr_cli.api.notation import Move
from pr_cli.api.outcome import Forfeit, Outcome
from pr_cli.api.position.writer import place_names
from pr_cli.core.draft import DRAFTABLE
from pr_cli.core.recorder import Recorder
from pr_cli.logs.lines import json_line, result_line
from pr_cli.seats.loop import Watcher
from pr_cli.table.events import Chronicle
from pr_cli.text.audience import EVERYONE, Audience
from pr_cli.text.board import facts
from pr_cli.text.final_scores import final_table
from pr_cli.text.phases import phase_data, phase_table
from pr_cli.text.question import question
from pr_cli.util.output import paint, print_line
from pr_cli.util.text import WHOLE_NAME, seat_label, wrapped


class Narrator(Watcher):
    """The format is "table", "json", or any other to print nothing and only follow the game."""

    def __init__(self, audience: Audience, output_format: str, with_text: bool = False) -> None:
        """With `with_text` a `phase` line carries its table too."""
        self.audience = audience
        self._format = output_format
        self._with_text = with_text
        self._game: Game | None = None

    def begin(self, game: Game, recorder: Recorder) -> None:
        if self._game is None and self._format == "table":
            print_line(_introduction(game, self.audience.names))
        self._game = game
        self._state = state_of(game)
        self._chronicle = Chronicle(recorder, self._state)
        self._chronicle.new_phases()  # these have been told already
        self._moves = self._chronicle.moves
        self._notes: dict[int, str] = {}

    def moved(self, seat: int, move: Move, note: str | None) -> None:
        self._moves += 1
        if note and self.audience.viewer == EVERYONE:  # a note may give its bot's plans away
            self._notes[self._moves] = note
        for story in self._chronicle.new_phases():
            if self._format == "table":
                print_line("\n" + phase_table(story, self.audience, self._notes))
            elif self._format == "json":
                data = phase_data(story, self.audience, self._notes)
                if self._with_text:
                    data["text"] = click.unstyle(phase_table(story, self.audience, self._notes))
                click.echo(json_line(data), nl=False)

    def faulted(self, fault: Forfeit) -> None:
        if self._format == "table":
            who = seat_label(fault.seat, self.audience.names[fault.seat])
            news = f"{who} forfeits ({fault.kind}), and greedy plays on in its place."
            print_line("\n" + paint(wrapped(news), fg="red"))

    def question(self) -> str:
        """What the seat to decide is shown now."""
        return question(self._state, self.audience, self._chronicle.phase_so_far())

    def finish(self, outcome: Outcome) -> None:
        if self._format == "table":
            print_line("\n" + final_table(outcome, self.audience.names))
        elif self._format == "json" and outcome.finished:
            click.echo(result_line(outcome), nl=False)


def _introduction(game: Game, names: Sequence[str]) -> str:
    rules = attrs.asdict(game.rules)
    buildings = rules.pop("buildings")
    mode = {"base": "base buildings", "draft": "drafted buildings", "random": "random buildings"}
    variants = [option.replace("_", " ") for option, is_on in rules.items() if is_on]
    topics = [
        ("Players", [seat_label(seat, name, WHOLE_NAME) for seat, name in enumerate(names)]),
        (
            "Rules",
            [mode[buildings] if isinstance(buildings, str) else "chosen buildings", *variants],
        ),
    ]
    if buildings not in ("base", "draft"):
        topics.append(("In play", place_names(state_of(game).in_play & DRAFTABLE)))
    return facts(topics)
