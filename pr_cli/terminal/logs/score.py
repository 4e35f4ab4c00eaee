"""What `score` prints: scores and standings, from the moves alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, count, islice
from typing import Any

from pr_cli.api.game import Game
from pr_cli.api.outcome import Outcome, outcome_of
from pr_cli.arena.results import Results
from pr_cli.logs.file_kinds import load_log_or_position
from pr_cli.logs.game_kinds import GameKind, game_kind, kind_of
from pr_cli.logs.reader import LogReader, games_of
from pr_cli.logs.rounds import play_rounds
from pr_cli.logs.row_names import RowNames
from pr_cli.terminal.logs.per_game import ScoredGame, print_per_game
from pr_cli.terminal.logs.per_round import print_per_round
from pr_cli.terminal.standings import print_standings, print_standings_by_kind
from pr_cli.text.story.final_scores import final_table
from pr_cli.util.errors import UnfinishedError
from pr_cli.util.language import _
from pr_cli.util.output import paint, print_line, print_notice, warn
from pr_cli.util.styles import COLOUR
from pr_cli.util.text import plural, safe


class _Tally:
    """The results of one kind of game.

    They have a match's seed and verdict only for as long as all the games are from that one match.
    """

    def __init__(self) -> None:
        self.results = Results(None)
        self._match: Mapping[str, Any] | None = None

    def add(
        self, match: Mapping[str, Any] | None, seed: int, names: tuple[str, ...], outcome: Outcome
    ) -> None:
        """Count the `outcome` of a game that `names` played on `seed`, in `match` or in none."""
        if not self.results.standings.games:
            self.results, self._match = Results(match), match
        elif match is not self._match:
            self.results.forget_match()
        self.results.add(seed, names, outcome)


class _Files:
    """A reader of the logs and positions at `paths`, which tallies each kind of game as it goes."""

    def __init__(self, paths: tuple[str, ...]) -> None:
        self.paths = paths
        self.tallies: defaultdict[GameKind, _Tally] = defaultdict(_Tally)
        self.unfinished = 0
        self._matches: list[Mapping[str, Any]] = []
        self._numbers = count(1)
        self._rows = RowNames(warn)

    def games(self, with_purchases: bool, with_rounds: bool) -> Iterator[ScoredGame]:
        """Yield every game of every file, numbered from 1 across all the files.

        `with_purchases` also works out in which round each building was bought, and `with_rounds`
        what each seat had at the end of each round.
        """
        for path in self.paths:
            source = load_log_or_position(path, warn)
            if isinstance(source, LogReader):
                yield from self._logged(source, with_purchases, with_rounds)
            else:
                game = Game.from_position(source, 0)
                names, bought = ("",) * game.players, [dict[str, int]()] * game.players
                number, kind = next(self._numbers), game_kind(game.players, game.rules, source)
                outcome, rounds = outcome_of(game), play_rounds(game, ())
                yield ScoredGame(path, number, None, kind, names, outcome, bought, rounds, {})

    def _logged(
        self, log: LogReader, with_purchases: bool, with_rounds: bool
    ) -> Iterator[ScoredGame]:
        for game in games_of(log, len(self.paths) == 1, warn):
            names, kind = self._rows.of(game, log.name), kind_of(game)
            if game.outcome.finished:
                # A match's verdict names its bots, so it is dropped if their rows were renamed.
                match = game.match if [*names] == game.names else None
                self._note_match(match, log.name)
                self.tallies[kind].add(match, game.deal_seed, names, game.outcome)
            else:
                self.unfinished += 1
            yield ScoredGame(
                file=log.name,
                number=next(self._numbers),
                seed=game.seed,
                kind=kind,
                names=names,
                outcome=game.outcome,
                bought=game.bought() if with_purchases else (),
                rounds=play_rounds(game.start(), game.moves) if with_rounds else (),
                fault_rounds=game.fault_rounds(),
            )

    def _note_match(self, match: Mapping[str, Any] | None, file: str) -> None:
        """Remember `match`, and warn if `file` repeats one that has been read."""
        if match and not (self._matches and match is self._matches[-1]):
            if match in self._matches:
                warn(f"{file} repeats an earlier match, which makes the intervals too narrow")
            self._matches.append(match)


def print_scores(
    paths: tuple[str, ...], output_format: str, per_game: bool, per_round: bool
) -> None:
    """Print the scores in the files `paths`: a table for one game, and standings for several.

    `per_game` prints a row for each seat of each game instead, and `per_round` one for each round
    and seat. If any game is unfinished, `UnfinishedError` is raised after the printing.
    """
    files = _Files(paths)
    games = files.games(per_game or (output_format == "csv" and not per_round), per_round)
    first_two = list(islice(games, 2))
    only = first_two[0] if len(first_two) == 1 else None
    if per_round:
        print_per_round(chain(first_two, games), output_format)
    elif per_game or (only and output_format == "csv"):
        print_per_game(chain(first_two, games), output_format)
    elif only and output_format == "table":
        print_line(_scores(only))
    else:
        apart = _set_apart(chain(first_two, games), output_format)
        by_kind = {kind: tally.results.data() for kind, tally in files.tallies.items()}
        if len(by_kind) > 1:
            print_standings_by_kind(by_kind, apart, output_format)
        else:
            [data] = by_kind.values() or [Results(None).data()]
            print_standings(data | apart | (only.data() if only else {}), output_format)
    if files.unfinished:
        treatment = "shown with no winner" if per_game or per_round else "left out of the standings"
        raise UnfinishedError(
            _("the game is unfinished; these are its scores so far")
            if only
            else f"{plural(files.unfinished, 'unfinished game')} {treatment}"
        )


def _set_apart(games: Iterator[ScoredGame], output_format: str) -> dict[str, Any]:
    """Read all of `games`, and print those that count in no standings.

    Those are unfinished games and positions. For JSON they are returned, and not printed.
    """
    apart: dict[str, list[Any]] = {}
    for game in games:
        if game.unfinished or game.seed is None:
            kind = "unfinished" if game.unfinished else "positions"
            title = f"{game.file}: game {game.number}" if game.unfinished else game.file
            if output_format == "json":
                apart.setdefault(kind, []).append(game.data())
            elif output_format == "csv":
                print_notice(
                    f"{title} is left out; its scores so far are {list(game.outcome.scores)}"
                )
            else:
                print_line(f"{paint(safe(title), bold=True)}\n{_scores(game)}\n")
    return apart


def _scores(game: ScoredGame) -> str:
    return final_table(game.outcome, game.names, COLOUR, as_if_over=game.seed is None)
