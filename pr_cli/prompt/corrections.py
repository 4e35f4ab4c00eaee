"""The commands with which people look back and mend a slip: `history`, `undo` and `fix`."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple, NoReturn

from pr_cli.api.names import move_name
from pr_cli.api.notation import IllegalMove, Move
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedMove
from pr_cli.prompt.input_line import Misspelled
from pr_cli.prompt.narrator import Narrator
from pr_cli.prompt.speakers import parts_of
from pr_cli.prompt.turns import read_turn
from pr_cli.seats.base import Replace, Undo
from pr_cli.table import fixing
from pr_cli.table.events import Action
from pr_cli.table.rewriting import logged_moves, rewrite_between
from pr_cli.text.decisions.history import history_table, moves_in_a_line
from pr_cli.util.language import _, ngettext, translated
from pr_cli.util.spelling import quoted
from pr_cli.util.styles import COLOUR


class _SetAside(NamedTuple):
    """The `actions` that a fix could not play again, and the `number` of logged moves then."""

    actions: Sequence[Action] = ()
    number: int = 0


class _Line(NamedTuple):
    """A line that made moves or a fix, which one `undo` takes back as a whole.

    `before` and `set_aside` are the game as it was, and `after` has the moves of the game since.
    """

    before: list[LoggedMove]
    set_aside: _SetAside
    after: list[Move]


class Corrections:
    """The commands `history`, `undo` and `fix` for the `people` in the game of `narrator`.

    A command that changes the game raises Undo or Replace, for the game loop to carry out. `news`
    then says what has changed.
    """

    def __init__(self, narrator: Narrator, people: Collection[int]) -> None:
        self._narrator = narrator
        self._people = people
        self._set_aside = _SetAside()
        self._lines: list[_Line] = []
        self._before_undo: list[LoggedMove] = []
        self._news: list[str] = []

    def history(self, round: str) -> str:
        """Return the logged moves with their numbers: those of `round`, or all if that is empty."""
        moves, names, first = self._moves(), self._narrator.names, 1
        if round:
            rounds = [str(made.round) for made in moves]
            if round not in rounds:
                raise IllegalMove(_("history has no round {text}", text=quoted(round)))
            first = rounds.index(round) + 1
            moves = moves[first - 1 :][: rounds.count(round)]
        text = history_table(moves, names, first, COLOUR) or _("No move has been made yet.")
        if not round and (waiting := logged_moves(self._waiting())):
            title = _("Set aside by fix, and not played:")
            text += f"\n\n{title}\n{history_table(waiting, names, None, COLOUR)}"
        return text

    def note_line(self, moves: Sequence[Move]) -> None:
        """Remember that one line is about to make `moves`, so that `undo` takes back them all."""
        before = self._moves()
        self._lines.append(_Line(before, self._set_aside, [*(m.move for m in before), *moves]))

    def undo(self) -> NoReturn:
        """Ask the game loop to take back the last line that a person typed."""
        moves = self._moves()
        if (line := self._last_line(moves)) is None:
            self._before_undo = moves
            raise Undo
        self._lines.pop()
        self._set_aside, rewrite = line.set_aside, rewrite_between(moves, line.before)
        if rewrite.moves:
            number = len(moves) - rewrite.undo_count + 1
            self._news = [_("Took back the fix of move {number}.", number=number)]
        else:
            self._before_undo = moves
        raise Replace(rewrite)

    def fix(self, argument: str, seat: int) -> NoReturn:
        """Ask the game loop to change the move that `argument` names, as in "14 plant corn".

        `seat` is to decide now. With no argument, the moves that were set aside are played.
        """
        waiting = self._waiting()
        if not argument and logged_moves(waiting):
            self._resume(waiting)
        numbered = re.fullmatch(r"([0-9]{1,9})[\s.:,]+(\S.*)", argument)
        if not numbered:
            raise IllegalMove(
                _("give a number from history and the right move, as in 'fix 14 plant corn'")
            )
        number, actions = int(numbered[1]), self._actions()
        starts = [at for at, action in enumerate(actions) if not action.forced]
        if not 1 <= number <= len(starts):
            raise IllegalMove(_("history has no move {number}", number=number))
        tail = actions[starts[number - 1] : starts[-1] + 1]
        fixing.check_fixable(tail, seat, self._people)
        new = self._read_moves(numbered[2], number, tail[0])
        # If nothing was entered since the last fix stopped, all that it set aside still follows on,
        # from the forced moves after the last logged one.
        follows_on = len(starts) == self._set_aside.number
        result = fixing.fixed([*tail, *(self._set_aside.actions if follows_on else [])], new)
        change = _(
            "Move {number} is now '{new}', instead of '{old}'.",
            number=number,
            new=", ".join(map(move_name, new)),
            old=move_name(str(tail[0].move)),
        )
        self._news = [change, *self._report(result, len(new))]
        set_aside = [*result.set_aside, *([] if follows_on else waiting)]
        self._replace([*self._moves()[: number - 1], *result.moves], set_aside)

    def news(self) -> list[str]:
        """Return the sentences on what the last `undo` or `fix` has done, and forget them."""
        news = self._news
        if self._before_undo:
            news = self._taken_back(self._before_undo[len(self._moves()) :])
        self.forget_news()
        return news

    def forget_news(self) -> None:
        """Drop the news of the last `undo` or `fix`, as when that was refused."""
        self._news, self._before_undo = [], []

    def _actions(self) -> list[Action]:
        """Return the actions that hold a move, with the chips and notes that a replay needs."""
        events = self._narrator.table.events(EVERYONE)
        return [event for event in events if isinstance(event, Action) and event.move]

    def _moves(self) -> list[LoggedMove]:
        return logged_moves(self._actions())

    def _is_typed(self, made: LoggedMove) -> bool:
        return made.seat in self._people or made.move.verb == "reveal"

    def _last_line(self, moves: Sequence[LoggedMove]) -> _Line | None:
        """Return the `_Line` that made the last typed one of `moves`, or None if none did."""
        played = [made.move for made in moves]
        while self._lines and self._lines[-1].after != played[: len(self._lines[-1].after)]:
            self._lines.pop()
        if not self._lines or any(map(self._is_typed, moves[len(self._lines[-1].after) :])):
            return None
        return self._lines[-1]

    def _waiting(self) -> list[Action]:
        """Return the actions that a fix has set aside, and that can still come."""
        set_aside, number = self._set_aside
        if not set_aside:
            return []
        actions = self._actions()
        ends = [0, *(at for at, action in enumerate(actions, 1) if not action.forced)]
        since = actions[ends[min(number, len(ends) - 1)] :]
        return fixing.still_to_play(set_aside, since, self._narrator.state())

    def _read_moves(self, text: str, number: int, old: Action) -> list[Move]:
        """Return the moves that `text` stands for in place of `old`, which is move `number`."""
        parts = parts_of(text, self._narrator.names)
        if any(part.seat not in (None, old.seat) for part in parts):
            raise IllegalMove(_("move {number} is P{seat}'s", number=number, seat=old.seat + 1))
        try:
            turn = read_turn([part.text for part in parts], old.before, shows_menu=False)
            turn.check_purchase()
        except Misspelled as slip:
            raise Misspelled(translated(slip), f"fix {number} {slip.line}") from None
        except IllegalMove as refusal:
            reason = translated(refusal)
            raise IllegalMove(
                _("at move {number}, {reason}", number=number, reason=reason)
            ) from None
        if turn.moves in ([], [old.move]):
            raise IllegalMove(_("that leaves move {number} as it is", number=number))
        return turn.moves

    def _resume(self, waiting: Sequence[Action]) -> NoReturn:
        """Ask the game loop to play the actions in `waiting`, from the first that fits."""
        result = fixing.resumed(waiting, self._narrator.table.state(EVERYONE))
        if not result.moves:
            raise IllegalMove(_("no move that was set aside fits here; enter this one yourself"))
        self._news = self._report(result, 0)
        self._replace([*self._moves(), *result.moves], result.set_aside)

    def _replace(self, moves: list[LoggedMove], set_aside: Sequence[Action]) -> NoReturn:
        """Ask the game loop to make `moves` the game's moves, and keep `set_aside` for later."""
        before = self._moves()
        if self._narrator.table.tiles_are_told:  # Elsewhere the table decides what can be undone.
            self._lines.append(_Line(before, self._set_aside, [made.move for made in moves]))
        self._set_aside = _SetAside(set_aside, len(moves))
        raise Replace(rewrite_between(before, moves))

    def _report(self, result: fixing.Replayed, new: int) -> list[str]:
        """Return sentences on the replay `result`, whose first `new` moves were typed just now."""
        news, count = [], len(result.moves) - new
        if count:
            news.append(
                ngettext("Played {count} move again.", "Played {count} moves again.", count)
            )
        if result.reason:
            waiting = logged_moves(result.set_aside)
            move = moves_in_a_line(waiting[:1], self._narrator.names)
            reason = translated(result.reason)
            news.append(_("Stopped before '{move}': {reason}.", move=move, reason=reason))
            if len(waiting) > 1:
                news.append(_("Enter the right move here, and then type fix to play the rest."))
        return news

    def _taken_back(self, moves: Sequence[LoggedMove]) -> list[str]:
        """Return sentences that name the typed ones of `moves`, and count the bots' moves."""
        typed = moves_in_a_line(list(filter(self._is_typed, moves)), self._narrator.names)
        news = [_("Took back {moves}.", moves=typed)] if typed else []
        if count := sum(not self._is_typed(made) for made in moves):
            news.append(
                ngettext(
                    "That also undid {count} move of a bot.",
                    "That also undid {count} moves of bots.",
                    count,
                )
            )
        return news
