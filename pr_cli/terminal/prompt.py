"""The prompt at which people play. All the human seats share one, which also asks for tiles."""

import re
from collections.abc import Collection
from functools import partial
from pathlib import Path

from pr_cli.api.game import Game, View, view_as_state
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import IllegalMove, parse, target_text
from pr_cli.api.position.writer import write_position
from pr_cli.core.state import State
from pr_cli.seats.base import Quit, Seat, Undo
from pr_cli.terminal.input_line import completions, read_line, read_tiles
from pr_cli.terminal.keyboard import Keyboard
from pr_cli.terminal.narrator import Narrator
from pr_cli.terminal.word_processing import Numbering
from pr_cli.text import rulebook
from pr_cli.text.board import board
from pr_cli.text.position import position_text
from pr_cli.util.language import translated
from pr_cli.util.output import paint
from pr_cli.util.tables import table
from pr_cli.util.text import safe, wrapped
from pr_cli.util.whole_files import write_whole

_HINTS = 4
_WELCOME = "Type a number or a move. Also: help, board, hint, rules, undo, quit."
_TELLING = "Name the tiles, as in 'reveal corn coffee' or 'cor cof'. Also: help, undo."
_PLACING = "Place several in a line: 'keep' (as they stood), 'keep 2', '1 1 corn', 'auto'."
_HELP = (
    ("3", "the move with that number"),
    ("build harbor", "a move, or enough of it: 'harbor', 'b har'; Tab completes"),
    ("off harbor; pass", "several of your moves in a row, all or none"),
    ("auto", "the greedy bot decides this one, or places all the rest"),
    ("keep", "your colonists go back where they stood"),
    ("keep corn 3", "and then one goes to corn, and one as in move 3"),
    ("fill corn harbor", "one on each that has room, and 'auto' for the rest"),
    ("off hospice", "decline a building's effect until 'on hospice'"),
    ("off mayor", "as you choose a role: decline the mayor's extra colonist"),
    ("board", "everyone's islands, cities and scores; the buildings for sale"),
    ("hint", "the champion bot's best moves, with their winning chances"),
    ("rules [TOPIC]", "how to play; a topic is a role, a building or 'buildings'"),
    ("write FILE", "save the position, as you may know it"),
    ("reveal corn sugar", "with --tiles ask, the tiles that are turned up"),
    ("undo", "back to your last decision, but past no tile from the seed"),
    ("quit", "stop; a logged game can be resumed"),
)


class Prompt(Seat):
    def __init__(self, keyboard: Keyboard, narrator: Narrator, humans: Collection[int]) -> None:
        self._keyboard = keyboard
        self._narrator = narrator
        self._humans = humans
        self._tips_given: set[str] = set()
        self._numbering = Numbering()

    def start(self, game: Game, seat: int) -> None:
        self._was_refused = False
        self._spelled = 0  # how much of the history the lines so far have accounted for

    def decide(self, view: View) -> object:
        if not self._was_refused:
            self._ask(view)
        self._was_refused = False
        complete = partial(completions, view=view, topics=rulebook.TOPICS)
        while True:
            line = self._keyboard.read(
                f"P{view.seat + 1}> " if view.decision else "tiles> ", complete
            )
            try:
                reply = self._answer(line, view)
            except IllegalMove as refusal:
                self._keyboard.refuse(str(refusal))
            else:
                if reply:
                    return reply

    def refused(self, refusal: IllegalMove) -> None:
        self._was_refused = True
        self._keyboard.refuse(translated(refusal))

    def _ask(self, view: View) -> None:
        self._keyboard.say("\n" + self._narrator.question())
        if (tip := _WELCOME if view.decision else _TELLING) not in self._tips_given:
            self._tips_given.add(tip)
            self._keyboard.say(paint(tip, dim=True))
        if view.decision == "mayor":
            self._keyboard.say(paint(_PLACING, dim=True))

    def _answer(self, line: str, view: View) -> list[str] | None:
        """The reply that a line makes, or None if the decision is still to be made."""
        line = self._numbering.removed(line, is_placing=view.decision == "mayor")
        if seated := re.fullmatch(r"[Pp]\s*(\d{1,3})\s*:(.*)", line):
            seat, line = int(seated[1]) - 1, seated[2]
            if self._skips_forced(seat, line, view):
                self._keyboard.say("That move was forced, and has been made.")
                return None
            if seat != view.seat and view.decision:
                raise IllegalMove(f"P{view.seat + 1} is to decide, not P{seat + 1}")
        if asked := re.fullmatch(r"\s*(?:rules|help)\s+(\S.*)", line, re.IGNORECASE):
            self._explain(asked[1], view)
            return None
        if asked := re.fullmatch(r"\s*write(?:\s+(.*))?", line, re.IGNORECASE):
            self._write((asked[1] or "").strip("'\""), view)
            return None
        reply = read_line(line, view) if view.decision else read_tiles(line)
        match reply:
            case ["quit"]:
                raise Quit("you quit")
            case ["undo"]:
                raise Undo
            case ["help"]:
                self._keyboard.say(table(_HELP, align="ll"))
            case ["rules"]:
                self._explain("", view)
            case ["board"]:
                self._keyboard.say("\n" + board(self._state(view), self._narrator.names))
                self._ask(view)
            case ["hint"]:
                self._keyboard.say(_hint(view))
            case _:
                return reply
        return None

    def _skips_forced(self, seat: int, text: str, view: View) -> bool:
        """Whether it is a forced move made since people last decided, and not yet spelled out."""
        history = view.history
        decided = [i for i, e in enumerate(history, 1) if e.seat in self._humans and not e.forced]
        move = parse(text)
        for index in range(max([self._spelled, *decided[-1:]]), len(history)):
            event = history[index]
            if event.forced and (event.seat, event.move) == (seat, move):
                self._spelled = index + 1
                return True
        return False

    def _state(self, view: View) -> State:
        """The tiles are asked for in the turn of any seat, a bot's too, whose chips stay secret."""
        return view_as_state(view) if view.decision else self._narrator.state()

    def _write(self, name: str, view: View) -> None:
        if not name:
            raise IllegalMove("name the file, as in 'write position.json'")
        text = position_text(write_position(self._state(view), with_stack=False))
        try:
            write_whole(Path(name).expanduser(), f"{text}\n", replace=False)
        except FileExistsError:
            raise IllegalMove(f"{name} exists, and is left as it is; give another name") from None
        except (RuntimeError, ValueError) as error:
            raise IllegalMove(str(error)) from None
        self._keyboard.say(safe(f"Wrote {name}."))

    def _explain(self, topic: str, view: View) -> None:
        try:
            self._keyboard.say(rulebook.explain(topic, view_as_state(view)))
        except ValueError as error:
            raise IllegalMove(str(error)) from None


def _hint(view: View) -> str:
    from pr_cli.coach.advice import Budget, best_moves, rank_moves
    from pr_cli.text.advice import ranking_table

    if view.decision is None:
        raise IllegalMove("there is no move to hint at until the tiles are told")
    time = None if COMPILED else 1
    if view.decision == "mayor":  # a placing is good or bad only along with the others
        places = map(target_text, best_moves(view, Budget(time=time)))
        return wrapped(f"The champion would place: {', '.join(places)}")
    return ranking_table(rank_moves(view, time=time)[:_HINTS], view.legal)
