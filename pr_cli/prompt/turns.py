"""Reading a line that holds the moves of several players, such as a whole phase.

A table takes one seat's reply at a time. So the line is divided into *turns*, each of which is one
reply, or one answer to the question which tiles are turned up. To find where a turn ends, and to
refuse a bad line whole, the line is played on a copy of the state.

A part without a name belongs to whoever is to decide. But a role and a mayor phase's placing need
the name of their player, or else a surplus move would silently become the next player's. A line may
also spell out forced moves, which the game makes by itself, and those parts are skipped.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pr_cli.api.names import move_name
from pr_cli.api.notation import CODES, MOVES, IllegalMove, Move, parse
from pr_cli.api.position.writer import is_in_phase
from pr_cli.core import flow
from pr_cli.core.components import MAYOR
from pr_cli.core.recorder import unpack
from pr_cli.core.state import GAME_OVER, State
from pr_cli.prompt.command_words import COMMANDS, PLACING_WORDS, with_command_id
from pr_cli.prompt.input_line import Misspelled, is_shorthand, read_line, read_tiles, state_after
from pr_cli.prompt.placing_line import named_places
from pr_cli.prompt.shifting import without_shifts
from pr_cli.prompt.speakers import Part
from pr_cli.prompt.typed_moves import check_size, meant_in_full, names_move
from pr_cli.table.fixing import recorded_copy
from pr_cli.table.shorthands import expand, expand_tiles
from pr_cli.text.players import Names, player_label
from pr_cli.util.language import _, translated
from pr_cli.util.spelling import quoted

Forced = tuple[int, Move]  # a forced move, with its seat


class Turn(NamedTuple):
    """One reply, which was typed as `texts` and read as `items`, and which makes `moves`.

    `before` and `after` are the states around it. `forced` are the forced moves that follow its
    last move, and `draws_a_tile` says whether chance turns up a tile in it.
    """

    texts: list[str]
    items: list[str]
    moves: list[Move]
    before: State
    after: State
    forced: list[Forced]
    draws_a_tile: bool

    @property
    def goes_on(self) -> bool:
        """Whether a further move of the same seat could be part of this reply."""
        before, after = self.before, self.after
        if before.step.is_chance or after.step.is_chance or after.seat != before.seat:
            return False
        return is_in_phase(after) or after.switches_in_a_row > 0

    def check_purchase(self) -> None:
        """Raise IllegalMove if the words that buy a large building here fit the small one too."""
        for at, (text, move) in enumerate(zip(self.texts, map(parse, self.items), strict=False)):
            if move and move.verb == "build":
                check_size(text, move, state_after(self.before, self.items[:at]) or self.before)


def read_turn(
    texts: list[str], state: State, shows_menu: bool, commands: Sequence[str] = ()
) -> Turn:
    """Return the turn that `texts` stand for in `state`, or raise IllegalMove if it is not legal.

    Menu numbers count only with `shows_menu`. One of `commands` gives a turn with no moves.
    """
    line, wants_tiles = "; ".join(texts), state.step.is_chance
    items = (
        read_tiles(line, commands) if wants_tiles else read_line(line, state, commands, shows_menu)
    )
    if items[0] in commands:
        return Turn(texts, items, [], state, state, [], False)
    start, plain = without_shifts(items, state)
    moves = (expand_tiles if wants_tiles else expand)(start, plain)
    (after, recorder), last_chosen = recorded_copy(start), 0
    for move in moves:
        last_chosen = len(recorder.history)
        flow.make(after, CODES[move])
    since = map(unpack, recorder.history[last_chosen:])
    forced = [(seat, MOVES[code]) for seat, code, is_forced, _tile in since if is_forced]
    draws_a_tile = recorder.tiles_turned_up > 0 and not state.tiles_are_told
    return Turn(texts, items, moves, state, after.copy(), forced, draws_a_tile)


def _could_be_placing(text: str, move: Move) -> bool:
    """Return whether `text` may stand for a player's whole placing, which includes `move`."""
    pieces = named_places(with_command_id(text)) if move.verb == "place" else []
    return any(piece in (*PLACING_WORDS, "auto") or names_move(piece, move) for piece in pieces)


class LineReader:
    """A reader of one line, which collects its `turns`."""

    def __init__(
        self,
        state: State,
        names: Names,
        people: Collection[int],
        forced: Sequence[Forced],
        tells_tiles: bool,
    ) -> None:
        """Prepare to read a line in `state`, which may hold moves for the seats `people`.

        `forced` are the forced moves that the line may still spell out. With `tells_tiles`, the
        line may name tiles that are turned up.
        """
        self.turns: list[Turn] = []
        self.forced = list(forced)  # those after the last part that was read
        self._now = state
        self._names = names
        self._people = people
        self._tells_tiles = tells_tiles
        self._has_skipped = False

    def read(self, parts: Sequence[Part]) -> None:
        """Read the `parts` of the line. Raise IllegalMove if any of them cannot be played."""
        commands = COMMANDS if len(parts) == 1 else ()
        for at, part in enumerate(parts):
            try:
                self._read_part(part, commands)
            except Misspelled as slip:
                # The suggestion spells the whole reply so far, of which this part is the end.
                done = self.turns[:-1] if self._extends(part) else self.turns
                earlier = [Part(turn.before.seat, "; ".join(turn.items)) for turn in done]
                mended = Part(self._now.seat if done else part.seat, slip.line)
                line = "; ".join(map(str, [*earlier, mended, *parts[at + 1 :]]))
                raise Misspelled(translated(slip), line) from None

    def _read_part(self, part: Part, commands: Sequence[str]) -> None:
        """Add `part`, which may be one of `commands`, to the turns, or skip it if it was forced."""
        may_skip = part.seat is not None or bool(self.turns) or self._has_skipped
        if may_skip and not self._extends(part) and self._skips(part, is_loose=part.seat is None):
            return
        try:
            self._play(part, commands)
        except IllegalMove:
            if not (may_skip and self._skips(part, is_loose=True)):
                raise

    def _skips(self, part: Part, is_loose: bool) -> bool:
        """Return whether `part` names a forced move. If so, no later part can name that move.

        With `is_loose`, the verb may be left out, and any placing stands for a forced one.
        """
        exact = parse(part.text) or meant_in_full(part.text, None)
        for at, (seat, move) in enumerate(self.forced):
            if part.seat in (None, seat):
                is_named = move == exact or (is_loose and names_move(part.text, move))
                if is_named or (is_loose and _could_be_placing(part.text, move)):
                    self.forced, self._has_skipped = self.forced[at + is_named :], True
                    return True
        return False

    def _extends(self, part: Part) -> bool:
        """Return whether the last turn is still going on, and `part` may belong to it."""
        return bool(self.turns) and self.turns[-1].goes_on and part.seat in (None, self._now.seat)

    def _play(self, part: Part, commands: Sequence[str]) -> None:
        """Add `part` to the last turn, or begin the next turn with it."""
        if not self.turns:
            self._check_seat(part)
            turn = read_turn([part.text], self._now, shows_menu=True, commands=commands)
        elif self._extends(part) or self._is_surplus(part):
            last = self.turns[-1]
            turn = read_turn([*last.texts, part.text], last.before, len(self.turns) == 1)
            self.turns.pop()
        else:
            self._check_next_turn(part)
            turn = self._later_turn(part)
        self.turns.append(turn)
        self._now, self.forced = turn.after, turn.forced

    def _later_turn(self, part: Part) -> Turn:
        """Return the turn that `part` begins. A refusal says whose turn that is."""
        try:
            return read_turn([part.text], self._now, shows_menu=False)
        except IllegalMove as refusal:
            who = _("tiles") if self._now.step.is_chance else self._decider
            refusal.args = (f"{who}: {translated(refusal)}",)
            raise

    @property
    def _decider(self) -> str:
        return player_label(self._names, self._now.seat)

    @property
    def _can_go_on(self) -> bool:
        """Whether the next question is put to the people at this keyboard."""
        now = self._now
        if now.step.is_chance:
            return self._tells_tiles
        return now.seat in self._people and now.step is not GAME_OVER

    def _is_surplus(self, part: Part) -> bool:
        """Return whether `part` follows a finished turn, and cannot begin the next.

        A reply may end in a shorthand that has nothing left to do. Anything else is refused there.
        """
        last = self.turns[-1]
        if last.before.step.is_chance or part.seat not in (None, last.before.seat):
            return False
        is_idle = is_shorthand(with_command_id(part.text))
        return is_idle or last.draws_a_tile or not self._can_go_on

    def _check_seat(self, part: Part) -> None:
        """Raise IllegalMove if `part` names a seat that is not to decide."""
        now = self._now
        if part.seat is not None and part.seat != now.seat and not now.step.is_chance:
            raise IllegalMove(
                _("P{seat} is to decide, not P{other}", seat=now.seat + 1, other=part.seat + 1)
            )

    def _check_next_turn(self, part: Part) -> None:
        """Raise IllegalMove unless `part` may begin the turn that follows the last one."""
        last, now, text = self.turns[-1], self._now, quoted(part.text)
        if last.draws_a_tile:
            move = quoted(move_name(last.moves[-1]))
            raise IllegalMove(_("{move} turns up a tile, so it comes last", move=move))
        if not self._can_go_on:
            raise IllegalMove(_("{text} has to wait for the next question", text=text))
        self._check_seat(part)
        needs_name = now.step.decision == "role" or now.role == MAYOR
        if needs_name and part.seat is None and not last.before.step.is_chance:
            raise IllegalMove(
                _(
                    "{player} is next; if {text} is their move, put their name before it",
                    player=self._decider,
                    text=text,
                )
            )
