"""The story of a hosted game as a page gets it: the latest part at once, and the rest on request.

The host keeps no story. Wording a whole game at once would hold up every other table, so a new page
is sent only the last few phases. It then asks for the moves before those, a few dozen at a time,
until it has them all. A page that stays connected keeps what it has, even across an undo.
"""

from collections.abc import Sequence
from functools import cached_property

import attrs

from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.messages import News
from pr_cli.server.protocol import Data
from pr_cli.server.record import Record
from pr_cli.table.events import Action
from pr_cli.table.phases import PhaseCollector, PlayedPhase
from pr_cli.text.story.events import called
from pr_cli.util.language import _
from pr_cli.web.page import NAME_WIDTH
from pr_cli.web.table.story import own_results, story

_PHASES_TOLD_AT_ONCE = 4
_MOVES_TOLD_ON_REQUEST = 30


@attrs.frozen
class Storyteller:
    """A teller of `game`, at the table of `record`."""

    game: HostedGame
    record: Record

    def earlier(self, before: int) -> Data:
        """Return the part of the story that ends just before the move with the index `before`."""
        end = min(before, len(self.game.moves))
        first = max(0, end - _MOVES_TOLD_ON_REQUEST)
        return {"first": first, "entries": self.entries(self.game.actions(first, end), first)}

    def entries(self, actions: Sequence[Action], first: int) -> list[Data]:
        """Return the entries on `actions`, whose first logged move has the index `first`.

        An entry has `names` if the seats were then played by others than their present holders.
        """
        entries, present = story(actions, first), self.record.labels
        for entry in entries:
            names = [self._name_at(seat, entry["index"], name) for seat, name in enumerate(present)]
            if names != present:
                entry["names"] = [called(names, seat, NAME_WIDTH) for seat in range(len(names))]
        return entries

    def _name_at(self, seat: int, index: int, present: str) -> str:
        """Return who played `seat` at the move with this `index`. `present` holds the seat now."""
        since = (each for each in self.record.former if each.seat == seat and index < each.until)
        name = next((each.name for each in since), present)
        is_forfeit = any(fault.seat == seat and fault.moves <= index for fault in self.game.faults)
        return _("bot for {player}", player=name) if is_forfeit else name


class LatestStory:
    """The latest part of the story that `teller` tells, in one language, for any number of pages.

    That is the moves of `news`, or the last few phases if `news` is None.
    """

    def __init__(self, teller: Storyteller, news: News | None) -> None:
        self._game = game = teller.game
        self._is_news = news is not None
        self._first = news.first if news else self._phase_start(None, _PHASES_TOLD_AT_ONCE)
        self._actions = news.actions if news else game.actions(self._first)
        self._entries = teller.entries(self._actions, self._first)

    def told_to(self, seat: int | None, is_new_page: bool) -> Data:
        """Return the `Told` for the page of `seat`, which is None for a watcher."""
        return {
            "first": self._first,
            "entries": self._entries,
            "is_first_part": is_new_page,
            "results": [] if seat is None else own_results(self._ended_phases, seat),
        }

    @cached_property
    def _ended_phases(self) -> list[PlayedPhase]:
        """The phases that end in this part of the story, each from its beginning."""
        phases = _phases_in(self._actions)
        if not (phases and self._is_news):
            return phases
        start = self._phase_start(self._first + 1, 1)
        return _phases_in([*self._game.actions(start, self._first), *self._actions])

    def _phase_start(self, end: int | None, phases: int) -> int:
        """Return the index of the move that begins the last `phases` phases of `moves[:end]`."""
        starts = [index for index, made in enumerate(self._game.moves[:end]) if made.move.role]
        return starts[-phases] if len(starts) >= phases else 0


def _phases_in(actions: Sequence[Action]) -> list[PlayedPhase]:
    """Return the phases that end in `actions`."""
    return list(filter(None, map(PhaseCollector().add, actions)))
