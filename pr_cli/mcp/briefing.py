"""What a language model is told of a game: what has happened, and what it is asked.

The wording is as short as it can be, since the model pays for each token.
"""

from collections.abc import Iterable, Iterator

from pr_cli.api.legal_moves import legal_moves
from pr_cli.api.notation import CODES, Move
from pr_cli.api.outcome import Forfeit
from pr_cli.core.components import CITY_SPACES
from pr_cli.core.moves import target_of
from pr_cli.core.state import State
from pr_cli.table.events import Event
from pr_cli.table.phases import PhaseCollector, PlayedPhase
from pr_cli.text import phrases
from pr_cli.text.board import tables as board
from pr_cli.text.decisions.move_effects import effect_with_circles
from pr_cli.text.decisions.question import task_of
from pr_cli.text.story.events import ending_news, signed
from pr_cli.text.story.phases import doings
from pr_cli.util.styles import Fact

_HOW_TO_PLACE = "Place all in one move, joined by ';'."


def news(events: Iterable[Event]) -> Iterator[str]:
    """Yield the lines that tell what happened in `events`: the phases, and any forfeits.

    A phase that is still under way is told as far as it has gone.
    """
    phases = PhaseCollector()
    for event in events:
        if isinstance(event, Forfeit):
            yield f"P{event.seat + 1} forfeits, and greedy plays on in its place."
        elif phase := phases.add(event):
            yield from _phase_news(phase)
    if phase := phases.so_far():
        yield from _phase_news(phase)


def _phase_news(phase: PlayedPhase) -> Iterator[str]:
    """Yield a line with what each seat did and gained in `phase`, unless there is nothing to tell.

    If the phase has made this round the last of the game, another line says so.

    The doubloons on the role are told with its choice, so that they are not taken for a sale.
    """
    chooser, sentences, on_role = phase.after.chooser, [], 0
    if phase.role and phase.before.role != phase.after.role:
        on_role = phase.before.role_doubloons[phase.after.role]
        sentences.append(_sentence(chooser, f"chose {phase.role}", signed(on_role, 0)))
    for seat in phase.seats:
        change = phase.change(seat)
        gains = signed(change.doubloons - on_role * (seat == chooser), change.chips)
        sentences.append(_sentence(seat, "; ".join(doings(phase, seat)), gains))
    yield from filter(None, [" ".join(filter(None, sentences)), ending_news(phase)])


def _sentence(seat: int, did: str, gains: str) -> str:
    """Return a sentence such as "P2 sold corn (+1 doubloon).", or "" with no `did` or `gains`."""
    words = [did, f"({gains})" if gains else ""]
    return " ".join(filter(None, [f"P{seat + 1}", *words])) + "." if any(words) else ""


def _line(*facts: Fact) -> str:
    """Return `facts` in one line, such as "You: 3 doubloons, 1 corn. Makes: nothing." """
    return " ".join([f"{topic}: {', '.join(items)}." for topic, items in facts])


def _rival(state: State, seat: int) -> str:
    """Return what `seat` holds and makes, and how full its city is, which can end the game."""
    player = state.players[seat]
    city = f"city {CITY_SPACES - player.free_city}/{CITY_SPACES}"
    return _line((f"P{seat + 1}", [*board.purse(player), city]), ("Makes", board.output(player)))


def _context(state: State) -> Iterator[str]:
    """Yield the lines that describe the parts of the board that matter to the decision in `state`.

    While workers are placed, the list of moves already shows the places. So there is at most one
    line then, which says how to place them all in one move.
    """
    decision, player = state.step.decision, state.player
    if decision == "mayor":
        if phrases.all_are_waiting(player):
            yield _HOW_TO_PLACE
        return
    yield _line(("You", board.purse(player)))
    if decision in ("role", "builder", "guest", "land-office", "hunting-lodge"):
        yield _line(*board.estate(player), ("Makes", board.output(player)))
    if decision == "role":
        seats = range(state.ruleset.players)
        yield from [_rival(state, seat) for seat in seats if seat != state.seat]
        yield _line(*board.commons(state))
    elif decision in ("craftsman", "trader", "captain", "storage", "small-wharf"):
        yield _line(board.trading_house(state), board.cargo_ships(state))


def _offer(state: State, move: Move) -> str:
    """Return the line for the legal `move`, with what it costs or earns in `state`."""
    target, details = target_of(CODES[move]), [effect_with_circles(state, move)]
    if move.verb == "build":
        details.insert(0, f"costs {board.price_of(state, target)}, {state.ruleset.vp[target]} VP")
    elif move.verb == "draft":
        details.insert(0, f"costs {state.ruleset.cost[target]}, {state.ruleset.vp[target]} VP")
    elif move.verb == "place" and state.player.circles_on(target) > 1:
        details.insert(0, board.circles(state.player, target))
    said = "; ".join(filter(None, details))
    return f"- {move}: {said}" if said else f"- {move}"


def question(state: State, number: int) -> Iterator[str]:
    """Yield the lines of question `number`. `state` has to be as the deciding seat sees it."""
    yield f"Question {number}. {board.round_title(state)}: {task_of(state)}."
    yield from _context(state)
    yield from [_offer(state, move) for move in legal_moves(state)]
