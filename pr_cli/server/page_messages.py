"""The messages that tell a browser about a game, as things to draw in the current language."""

from collections.abc import Sequence

from pr_cli.api.game import Game, game_as_seen
from pr_cli.api.is_compiled import COMPILED
from pr_cli.core.visibility import SPECTATOR
from pr_cli.server.connection import Connection
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.messages import News, result_of
from pr_cli.server.protocol import Data
from pr_cli.text.story.final_scores import score_sources
from pr_cli.text.story.winner import verdict_on
from pr_cli.util.language import current_language
from pr_cli.web.table.components import components, player_mark
from pr_cli.web.table.drawn_table import drawn_table, prices
from pr_cli.web.table.question import placing_preview, question
from pr_cli.web.table.story import story

_MOVES_TOLD_TO_A_NEW_PAGE = 60


class GameForPages:
    """One moment of a game, from which the message for each open page is made.

    `news` is what has just happened, or None for a page that needs the whole picture. The story,
    which is the sentences on the latest moves, is worded only once for each language.
    """

    def __init__(self, game: HostedGame, names: Sequence[str], news: News | None) -> None:
        self._game = game
        self._names = names
        self._news = news
        self._stories: dict[str, list[Data]] = {}

    def message_for(self, connection: Connection) -> Data:
        """Return what `connection` is sent: the table as its seat sees it, and any question.

        The names and texts of the components are included only in a message with the whole picture,
        and when a draft has changed the buildings in play.
        """
        game, seat = self._game, connection.seat
        state = game_as_seen(game.now, SPECTATOR if seat is None else seat)
        winners = game.outcome().winners if game.now.over else ()
        message: Data = {
            "table": drawn_table(state, winners, [fault.seat for fault in game.faults]),
            "prices": None if seat is None else prices(state, seat),
            "story": self._story(),
            "asked": question(state) if game.asks(seat) else None,
            "result": _result(game),
        }
        if self._news is None or connection.drawn != state.in_play:
            connection.drawn = state.in_play
            message["components"] = components(game.now.view(0), self._names)
        return message

    def _story(self) -> list[Data]:
        """Return the sentences on the new moves, or on the recent ones for a new page."""
        if (language := current_language()) not in self._stories:
            actions = (
                self._news.actions
                if self._news
                else self._game.recent_actions(_MOVES_TOLD_TO_A_NEW_PAGE)
            )
            self._stories[language] = story(actions)
        return self._stories[language]


def _result(game: HostedGame) -> Data | None:
    """Return the result of `game` with its score by source, or None if it is not over."""
    if (result := result_of(game)) is None:
        return None
    outcome = game.outcome()
    return result | {"sources": score_sources(outcome), "verdict": verdict_on(outcome, player_mark)}


def preview(game: HostedGame, moves: Sequence[str]) -> Data:
    """Return what the deciding player of `game` would produce after the placements `moves`."""
    return {"preview": placing_preview(game_as_seen(game.now, game.now.seat), moves)}


def hint(game: Game, _names: Sequence[str]) -> Data:
    """Return a hint on the decision in `game`, for a page. This runs in a worker."""
    from pr_cli.coach.hints import hint_for
    from pr_cli.web.table.hint import drawn_hint

    view = game.view(game.seat)
    return drawn_hint(hint_for(view, time=None if COMPILED else 1), view.decision or "", view.seat)
