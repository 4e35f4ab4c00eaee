"""The model's seat, which the tools use in the same way for a local game and a hosted one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from pr_cli.mcp import briefing
from pr_cli.table.table import Table
from pr_cli.text.board.tables import board
from pr_cli.text.phrases import rule_words
from pr_cli.text.story.final_scores import final_table
from pr_cli.util.styles import COMPACT
from pr_cli.util.text import seat_label


class Seated(ABC):
    """The language model's seat in one game.

    `seat` is its index, `question` is the number of its present question, and `table` is None until
    the game starts.

    A method raises `ValueError` if it cannot be done now, and `UnfinishedError` if the game cannot
    go on, as when the host or the log is gone.
    """

    table: Table | None
    seat: int
    names: list[str]
    question: int

    @abstractmethod
    async def move(self, reply: object) -> None:
        """Answer the question with `reply`. A reply that is refused changes nothing."""

    @abstractmethod
    async def wait(self) -> None:
        """Let the other seats play until it is the model's turn or the game is over.

        At a hosted table this returns earlier if the others take too long.
        """

    @abstractmethod
    def leave(self) -> None:
        """Close the log or the connection."""

    @abstractmethod
    def _news(self) -> Iterator[str]:
        """Yield what has happened since the last call."""

    @property
    def is_asked(self) -> bool:
        """Whether the model has a decision to make: it is its turn, and it has not forfeited."""
        table = self.table
        if table is None or table.game.over or table.game.seat != self.seat:
            return False
        return all(fault.seat != self.seat for fault in table.faults)

    def introduction(self) -> str:
        """Return a line that tells the model its seat, the players and the rules."""
        seats = ", ".join([seat_label(at, name or "(open)") for at, name in enumerate(self.names)])
        rules = f" Rules: {', '.join(rule_words(self.table.game.rules))}." if self.table else ""
        return f"You are P{self.seat + 1}. Seats: {seats}.{rules}"

    def report(self, with_board: bool = False) -> str:
        """Return the news, then the board if `with_board`, and then the question or the result."""
        lines = [*self._news(), *(self._board() if with_board else ()), *self._now()]
        return "\n".join(lines)

    def _board(self) -> Iterator[str]:
        yield self.introduction()
        if self.table:
            yield board(self.table.state(self.seat), self.names, COMPACT)

    def _now(self) -> Iterator[str]:
        """Yield the lines on how the game stands: the question, the result, or what to wait for."""
        if self.table is None:
            yield "The game has not started. Call look to wait for it."
        elif self.table.game.over:
            yield final_table(self.table.outcome(), self.names, COMPACT)
        elif self.is_asked:
            yield from briefing.question(self.table.state(self.seat), self.question)
        else:
            yield f"P{self.table.game.seat + 1} is to decide. Call look to wait for your turn."
