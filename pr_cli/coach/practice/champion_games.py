"""Exercises from games of the champion against itself, for a player with no mistakes to practise.

The games are played when they are needed, so the exercises always agree with today's network.
"""

from collections.abc import Iterator
from random import Random

from pr_cli.api.game import Game, greedys_move, view_with_chips
from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach import advice
from pr_cli.coach.decisions import Decision
from pr_cli.coach.practice.exercises import Question, exercise_of, question_of
from pr_cli.coach.ranking import rated_moves
from pr_cli.coach.verdicts import DEFAULT_PLAYOUTS
from pr_cli.core.rng import MAX_SEED
from pr_cli.table.shorthands import expand

_NAMES = ("champion",) * 3
_PLAYING_BUDGET = advice.Budget(300 if COMPILED else 1)  # less than usual, for a short wait
_FIRST_ROUNDS = range(2, 13)  # each game is searched for an exercise from one of these on
_CLEAR_LEAD = 0.06  # in chance of winning, of the best move over every other
_MIN_CHOICES = 3


def champions_questions(rng: Random) -> Iterator[Question]:
    """Yield questions without end, each from a new game that `rng` seeds."""
    while True:
        game = Game(len(_NAMES), rng.randrange(MAX_SEED))
        if question := _first_clear_question(game, rng.choice(_FIRST_ROUNDS)):
            yield question


def _first_clear_question(game: Game, first_round: int) -> Question | None:
    """Play `game` on, and return its first clear question from `first_round` on, if it has one."""
    while not game.over:
        view = game.view(game.seat)
        state, best = view_with_chips(view), advice.best_moves(view, _PLAYING_BUDGET)
        # A move that the rules of thumb find too is seldom worth asking for.
        is_open = len(view.legal) >= _MIN_CHOICES and best != [greedys_move(view)]
        if is_open and game.round >= first_round and view.decision != "mayor":
            rated = rated_moves(view, advice.Budget(DEFAULT_PLAYOUTS))
            (_, first), (trap, second), *_others = rated.items()
            if first.chance - second.chance >= _CLEAR_LEAD and (
                question := question_of(exercise_of(Decision(1, state, [trap]), _NAMES))
            ):
                return question
        for move in expand(state.copy(), list(best)):
            game.play(move)
    return None
