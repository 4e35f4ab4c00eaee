"""The messages that tell a browser about a game, as things to draw in the current language."""

from collections.abc import Collection, Sequence
from functools import cached_property

from pr_cli.api.game import Game, game_as_seen
from pr_cli.api.is_compiled import COMPILED
from pr_cli.core.state import State
from pr_cli.core.visibility import SPECTATOR
from pr_cli.server.connection import Connection
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.messages import News
from pr_cli.server.page_story import LatestStory, Storyteller
from pr_cli.server.protocol import Data
from pr_cli.server.record import Record
from pr_cli.table.guided_game import LEARNER
from pr_cli.text.rulebook.lessons import farewell
from pr_cli.web.table.components import components
from pr_cli.web.table.drawn_table import drawn_table, prices
from pr_cli.web.table.guide import drawn_guide
from pr_cli.web.table.question import early_placing, placing_preview, question
from pr_cli.web.table.result import drawn_result


class GameForPages:
    """One moment of a game, from which the message for each open page in one language is made.

    `record` is that of the game's table, and `people` are the seats that no bot of the host plays.
    `news` is what has just happened, or None for a page that needs the whole picture.
    """

    def __init__(
        self, game: HostedGame, record: Record, people: Collection[int], news: News | None
    ) -> None:
        self._game = game
        self._record = record
        self._people = people
        self._news = news

    def message_for(self, connection: Connection) -> Data:
        """Return what `connection` is sent: the table as its seat sees it, and any question.

        The names and texts of the components are included only in a message with the whole picture,
        and when a draft has changed the buildings in play.
        """
        game, seat = self._game, connection.seat
        state = game_as_seen(game.now, SPECTATOR if seat is None else seat)
        winners = game.outcome().winners if game.now.over else ()
        forfeits = [fault.seat for fault in game.faults]
        is_learner = self._record.is_guided and seat == LEARNER
        is_playing = seat is not None and not game.has_forfeited(seat)
        message: Data = {
            "table": drawn_table(state, winners, forfeits, self._start),
            "prices": None if seat is None else prices(state, seat),
            "story": self._story.told_to(seat, is_new_page=connection.drawn is None),
            "asked": question(state) if game.asks(seat) else None,
            "early": early_placing(state, seat) if is_playing else None,
            "can_undo": game.can_undo(seat, self._people),
            "guide": _guide(game) if is_learner else None,
            "result": _result(game, is_learner),
        }
        if self._news is None or connection.drawn != state.in_play:
            connection.drawn = state.in_play
            message["components"] = components(game.now.view(0), self._record.labels)
        return message

    @cached_property
    def _start(self) -> State:
        return game_as_seen(self._game.start, SPECTATOR)

    @cached_property
    def _story(self) -> LatestStory:
        return LatestStory(Storyteller(self._game, self._record), self._news)


def _guide(game: HostedGame) -> Data:
    """Return the lessons and the tip for the learner of the guided `game`."""
    return drawn_guide(game.now.view(LEARNER), game.moves, game.now.over)


def _result(game: HostedGame, is_learner: bool) -> Data | None:
    """Return the result of `game`, or None if it is not over. A learner's has a farewell too."""
    if not game.now.over:
        return None
    result = drawn_result(game.outcome())
    return result | {"farewell": farewell(is_typed=False)} if is_learner else result


def preview(game: HostedGame, seat: int, moves: Sequence[str]) -> Data:
    """Return what the player in `seat` of `game` would produce after the placements `moves`."""
    return {"preview": placing_preview(game_as_seen(game.now, seat), seat, moves)}


def hint(game: Game, _names: Sequence[str]) -> Data:
    """Return a hint on the decision in `game`, for a page. This runs in a worker."""
    from pr_cli.coach.hints import hint_for
    from pr_cli.web.table.hint import drawn_hint

    view = game.view(game.seat)
    return drawn_hint(hint_for(view, time=None if COMPILED else 1), view.decision or "", view.seat)
