"""The prompt at which people play: it shows each question, and reads moves and commands."""

from collections import deque
from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pr_cli.api.game import Game, View, view_as_state
from pr_cli.api.notation import IllegalMove
from pr_cli.api.position.key import key_of
from pr_cli.api.position.writer import write_position
from pr_cli.core.state import State
from pr_cli.core.visibility import EVERYONE
from pr_cli.prompt.command_words import (
    COMMANDS,
    COMMANDS_WITH_ARGUMENT,
    is_no,
    is_yes,
    with_command_id,
)
from pr_cli.prompt.completion import completions
from pr_cli.prompt.corrections import Corrections
from pr_cli.prompt.help_text import help_table
from pr_cli.prompt.input_line import Misspelled, check_length, state_after
from pr_cli.prompt.keyboard import Keyboard
from pr_cli.prompt.narrator import Narrator
from pr_cli.prompt.shifting import PlannedReply, plan_reply
from pr_cli.prompt.speakers import Part, parts_of, seat_named
from pr_cli.prompt.turns import LineReader, Turn
from pr_cli.prompt.word_processing import Numbering
from pr_cli.seats.base import Quit, Seat, Undo
from pr_cli.seats.loading.spec import HUMAN
from pr_cli.text.board.summaries import scores_table
from pr_cli.text.board.tables import board, output, player_board
from pr_cli.text.players import Names, player_label, shown_name
from pr_cli.text.position import position_text
from pr_cli.text.rulebook import pages as rulebook
from pr_cli.text.rulebook.topics import UnknownTopicError
from pr_cli.util.language import N_, Translatable, _, translated
from pr_cli.util.output import paint
from pr_cli.util.paths import expanded
from pr_cli.util.spelling import quoted
from pr_cli.util.styles import COLOUR
from pr_cli.util.text import clipped, safe, wrapped
from pr_cli.util.whole_files import write_whole

if TYPE_CHECKING:
    from pr_cli.prompt.coaching import Coach

_WELCOME_TIP = N_("Type a number or a move. Also: help, board, score, hint, rules, undo, quit.")
_TILES_TIP = N_("Name the tiles, as in 'corn coffee' or 'cor cof'. Also: undo, history, fix.")
_PLACING_TIP = N_(
    "Several in a line: 'keep' (as they stood), 'keep 2', 'move corn harbor', 'auto'."
)
_HIDDEN_CHIPS_TIP = N_("Chips are hidden. Type score to see yours while the others look away.")


class Prompt(Seat):
    """The seat that serves all the people at one keyboard.

    With `--tiles ask` it also asks which tiles were turned up. A view whose `decision` is None
    stands for that request.
    """

    def __init__(
        self,
        keyboard: Keyboard,
        narrator: Narrator,
        humans: Collection[int],
        tips: Sequence[str] = (),
        *,
        welcomes: bool = True,
        is_local: bool = False,
        is_lesson: bool = False,
        coach: "Coach | None" = None,
    ) -> None:
        """Make a prompt for the seats `humans`, which reads from `keyboard`.

        `narrator` words the questions. `tips` are messages to show below the first question,
        after a general one if `welcomes`. `is_local` says that `play_game` runs the game here, with
        this prompt as its teller. Only then can a line name tiles, or fix a move. A `coach` is
        shown each reply before it is given.

        A word that fits both a large building and the small one is refused at a live keyboard, and
        if `is_lesson`. In any other file of moves the start of an id decides, as it always does.
        """
        self.hints_given = 0
        self._tips = [_WELCOME_TIP, *tips] if welcomes else tips
        self._is_local = is_local
        self._checks_purchases = keyboard.is_live or is_lesson
        self._coach = coach
        self._corrections = Corrections(narrator, humans)
        self._keyboard = keyboard
        self._narrator = narrator
        self._humans = humans
        self._tips_given: set[str] = set()
        self._numbering = Numbering()
        self._suggestion: str | None = None  # the line that a "did you mean" stands for
        self._pending: PlannedReply | None = None  # a reply that waits for its undo
        self._turns: deque[Turn] = deque()  # the turns of the last line that are still to be played

    def start(self, game: Game, seat: int) -> None:
        self._was_refused = False
        self._history_matched = 0  # up to the last forced move that a line has spelled out
        is_shared = self._keyboard.is_live and len(self._humans) > 1
        self._hides_chips = is_shared and not game.rules.open_scores

    def decide(self, view: View) -> object:
        """Ask the person about `view`, and return the reply as a list of moves and shorthands.

        The commands `quit`, `undo` and `fix` raise Quit, Undo or Replace. A line may hold several
        replies, and the later ones are then returned without a question.

        The command `move`, for a worker who is already placed, needs an undo first. The reply is
        then kept, Undo is raised with the number of moves to take back, and the next call returns
        the reply.
        """
        reply = self._next_reply(view)
        while self._coach and view.decision and (costly := self._coach.taken_back(reply.items)):
            self._turns.clear()
            if costly.undo_count:
                raise Undo(costly.undo_count)
            reply = self._next_reply(view)
        if view.decision == "mayor":
            self._show_production(view_as_state(view), reply.items)
        return reply.items

    def refused(self, refusal: IllegalMove) -> None:
        """Show `refusal`, the reason why the last reply or undo was not accepted.

        The next `decide` does not repeat the question, unless what was refused is the undo that the
        command `move` needed.
        """
        self._was_refused, self._pending = self._pending is None, None
        self._turns.clear()
        self._corrections.forget_news()
        self._keyboard.refuse(translated(refusal))

    def _next_reply(self, view: View) -> PlannedReply:
        """Return the reply to `view`: one that is waiting, or else one from a new line."""
        reply, self._pending = self._pending, None
        if reply and reply.fits(view):  # A host's turn timer may have moved meanwhile.
            return reply
        if self._turns and key_of(self._turns[0].before) == key_of(self._whole_state()):
            return plan_reply(self._turns.popleft().items, view)
        self._turns.clear()
        reply = self._read_reply(view)
        if reply.undo_count:
            self._pending = reply
            raise Undo(reply.undo_count)
        return reply

    def _read_reply(self, view: View) -> PlannedReply:
        """Show the question of `view`, and read lines until one of them is a reply."""
        if not self._was_refused:
            self._ask(view)
        self._was_refused = False
        complete = partial(completions, state=view_as_state(view))
        while True:
            line = self._keyboard.read(self._prompt(view), complete)
            suggestion, self._suggestion = self._suggestion, None
            if suggestion and is_no(line):
                continue
            try:
                if turns := self._answer(suggestion if suggestion and is_yes(line) else line, view):
                    return self._first_reply(turns, view)
            except Misspelled as slip:
                self._suggestion = slip.line
                offer = " " + _("Type y for yes.") if self._keyboard.is_live else ""
                self._keyboard.refuse(translated(slip) + offer)
            except IllegalMove as refusal:
                self._keyboard.refuse(translated(refusal))

    def _first_reply(self, turns: list[Turn], view: View) -> PlannedReply:
        """Return the first of a line's `turns` as the reply to `view`, and keep the others."""
        reply = plan_reply(turns[0].items, view)
        self._turns = deque(turns[1:])
        if self._tells_tiles:
            self._corrections.note_line([move for turn in turns for move in turn.moves])
        return reply

    @property
    def _tells_tiles(self) -> bool:
        return self._is_local and self._narrator.table.tiles_are_told

    def _prompt(self, view: View) -> str:
        """Return the text before the cursor, such as "P1> ", or "Ann P1> " among several people."""
        if view.decision is None:
            return _("tiles") + "> "
        name = self._narrator.names[view.seat]
        is_named = len(self._humans) > 1 and name != shown_name(HUMAN.name)
        return f"{clipped(name) + ' ' if is_named else ''}P{view.seat + 1}> "

    def _free_lines(self, taken: int = 0) -> int | None:
        """Return how many lines of the screen are free, besides the prompt and `taken` others.

        Return None if no person is watching a screen, so that there is no limit.
        """
        height = self._keyboard.height if self._keyboard.is_live else None
        return height and height - taken - 1

    def _ask(self, view: View, is_whole: bool = False) -> None:
        """Print the question of `view`, cut to fit the screen unless `is_whole`.

        Tips and the news of an `undo` or a `fix` come below it, where they cannot scroll away.
        """
        once = (
            [*self._tips, *([_HIDDEN_CHIPS_TIP] if self._hides_chips else [])]
            if view.decision
            else [_TILES_TIP]
        )
        tips = [tip for tip in once if tip not in self._tips_given]
        self._tips_given.update(tips)
        tips += [_PLACING_TIP] if view.decision == "mayor" else []
        below = [paint(line, dim=True) for tip in tips for line in wrapped(_(tip)).split("\n")]
        news = wrapped(" ".join(self._corrections.news()))
        below += [paint(line, bold=True) for line in news.splitlines()]
        room = None if is_whole else self._free_lines(len(below))
        question = self._narrator.question(room, self._hides_chips, COLOUR)
        self._keyboard.say("\n".join(["", question, *below]))

    def _answer(self, line: str, view: View) -> list[Turn]:
        """Return the turns in `line`, which are none if the decision is still to be made.

        A command is carried out here. The line may begin with a player's name, as in "Ann: pass".
        """
        check_length(line)
        line = self._numbering.removed(line, is_placing=view.decision == "mayor")
        if self._obeys_with_argument(line, view):
            return []
        parts = parts_of(line, self._narrator.names)
        if not parts:
            raise IllegalMove(_("{text} is not a move", text=quoted(line)))
        if len(parts) == 1 and self._obeys_with_argument(parts[0].text, view):
            return []
        turns = self._read_turns(parts, view)
        if not turns:
            self._keyboard.say(_("That move was forced, and has been made."))
        elif turns[0].items[0] in COMMANDS:
            self._obey(turns[0].items[0], "", view)
            return []
        return turns

    def _obeys_with_argument(self, line: str, view: View) -> bool:
        """Carry out `line` if it is a command with an argument, and return whether it is."""
        command, argument = [*with_command_id(line).split(maxsplit=1), "", ""][:2]
        if not argument or command not in COMMANDS_WITH_ARGUMENT:
            return False
        self._obey("rules" if command == "help" else command, argument, view)
        return True

    def _read_turns(self, parts: list[Part], view: View) -> list[Turn]:
        """Return the turns that the `parts` of a line stand for, at the question of `view`.

        A part may spell out a forced move. Only the forced moves since a person last decided can be
        matched, each once and in their order.
        """
        history = view.history
        decided = [i for i, e in enumerate(history, 1) if e.seat in self._humans and not e.forced]
        start = max([self._history_matched, *decided[-1:]])
        indices = [index for index in range(start, len(history)) if history[index].forced]
        forced = [(history[index].seat, history[index].move) for index in indices]
        reader = LineReader(
            self._whole_state(), self._narrator.names, self._humans, forced, self._tells_tiles
        )
        reader.read(parts)
        for turn in reader.turns if self._checks_purchases else []:
            turn.check_purchase()
        if not reader.turns:
            self._history_matched = [*indices, len(history)][len(forced) - len(reader.forced)]
        return reader.turns

    def _obey(self, command: str, argument: str, view: View) -> None:
        """Carry out `command`, one of `COMMANDS`. `argument` is the rest of its line, or empty."""
        say, names = self._keyboard.say, self._narrator.names
        public = self._narrator.state() if self._hides_chips else self._state(view)
        match command:
            case "quit":
                raise Quit(Translatable("you quit"))
            case "undo":
                self._corrections.undo()
            case "history":
                say(self._corrections.history(argument))
            case "fix" if self._is_local:
                self._corrections.fix(argument, view.seat)
            case "fix":
                raise IllegalMove(_("in this game only undo can take a move back"))
            case "help":
                say(help_table())
            case "rules":
                self._explain(argument, view)
            case "write":
                self._write(argument.strip("'\""), view)
            case "menu":
                self._ask(view, is_whole=True)
            case "score":
                is_secret = self._hides_chips and view.decision
                scores = scores_table(self._state(view), names, COLOUR)
                (self._keyboard.say_privately if is_secret else say)(scores)
            case "board" if argument:
                say(player_board(public, names, seat_named(argument, names), COLOUR))
            case "board":
                say("\n" + board(public, names, COLOUR))
                self._ask(view)
            case "hint":
                say(_hint(view, names, self._free_lines()))
                self.hints_given += 1

    def _show_production(self, state: State, reply: list[str]) -> None:
        """Print what the player will produce, if `reply` places their last worker in `state`.

        While workers are left to place, the next question shows that instead.
        """
        after = state_after(state, reply)
        if after and (after.seat, after.step) != (state.seat, state.step):
            barrels = ", ".join(output(after.players[state.seat]))
            news = _("Placed so, you make: {barrels}.", barrels=barrels)
            who = player_label(self._narrator.names, state.seat)
            self._keyboard.say(wrapped(f"{who}: {news}" if len(self._humans) > 1 else news))

    def _whole_state(self) -> State:
        """Return the game with everyone's chips, on which to try a line. It is never shown."""
        return self._narrator.table.state(EVERYONE)

    def _state(self, view: View) -> State:
        """Return the game as the person who is asked in `view` may see it.

        Tiles are asked for in any seat's turn, even a bot's, whose chips have to stay secret. The
        state is then the narrator's.
        """
        return view_as_state(view) if view.decision else self._narrator.state()

    def _write(self, name: str, view: View) -> None:
        """Save the position of `view` in a new file called `name`."""
        if not name:
            raise IllegalMove(_("name the file, as in 'write position.json'"))
        text = position_text(write_position(self._state(view), with_stack=False))
        try:
            write_whole(expanded(name), f"{text}\n", replace=False)
        except FileExistsError:
            raise IllegalMove(
                _("{file} exists, and is left as it is; give another name", file=name)
            ) from None
        except ValueError as error:
            raise IllegalMove(str(error)) from None
        self._keyboard.say(safe(_("Wrote {file}.", file=name)))

    def _explain(self, topic: str, view: View) -> None:
        """Print the rulebook's page on `topic`, for the game of `view`."""
        try:
            self._keyboard.say(rulebook.explain(topic, view_as_state(view), COLOUR))
        except ValueError as error:
            if isinstance(error, UnknownTopicError) and error.meant:
                raise Misspelled(str(error), f"rules {error.meant}") from None
            raise IllegalMove(str(error)) from None


def _hint(view: View, names: Names, height: int | None) -> str:
    """Return the champion's advice on `view`, shortened to `height` lines where it can be.

    Raise IllegalMove if the game is asking for tiles, and not for a move.
    """
    from pr_cli.coach.wording.hint import hint_text

    if view.decision is None:
        raise IllegalMove(_("there is no move to hint at until the tiles are told"))
    return hint_text(view, names, height)
