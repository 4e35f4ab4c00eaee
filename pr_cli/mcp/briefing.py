"""A game in few words, for a reader who pays for each: what has happened, and what is asked."""

import re
from collections.abc import Iterable, Iterator

import click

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
from pr_cli.text.decisions.move_effects import effect_of
from pr_cli.text.decisions.question import task_of
from pr_cli.text.story.events import ending_news, signed
from pr_cli.text.story.phases import doings

_HOW_TO_PLACE = "Place all in one move, joined by ';'."


def plain(text: str) -> str:
    """Text that was made for a terminal, less its colours, its rules and its padding."""
    lines = [re.sub("  +", "  ", line).strip() for line in click.unstyle(text).splitlines()]
    return "\n".join([line for line in lines if line.strip("- ")])


def news(events: Iterable[Event]) -> Iterator[str]:
    """A line for each phase, or for the part of one that is among the events."""
    phases = PhaseCollector()
    for event in events:
        if isinstance(event, Forfeit):
            yield f"P{event.seat + 1} forfeits, and greedy plays on in its place."
        elif phase := phases.add(event):
            yield from _phase_news(phase)
    if phase := phases.so_far():
        yield from _phase_news(phase)


def _phase_news(phase: PlayedPhase) -> Iterator[str]:
    """The doubloons on a role go with its choice, so as not to seem a sale's or a load's."""
    chooser, sentences, on_role = phase.after.chooser, [], 0
    if phase.role and phase.before.role != phase.after.role:
        on_role = phase.before.role_doubloons[phase.after.role]
        sentences.append(_sentence(chooser, f"chose {phase.role}", signed(on_role, 0)))
    for seat in phase.seats:
        change = phase.change(seat)
        gains = signed(change.doubloons - on_role * (seat == chooser), change.chips)
        sentences.append(_sentence(seat, "; ".join(doings(phase, seat)), gains))
    yield from filter(None, [" ".join(filter(None, sentences)), ending_news(phase)])


def _sentence(seat: int, deeds: str, gains: str) -> str:
    words = [deeds, f"({gains})" if gains else ""]
    return " ".join(filter(None, [f"P{seat + 1}", *words])) + "." if any(words) else ""


def _line(*facts: board.Fact) -> str:
    return " ".join([f"{topic}: {', '.join(items)}." for topic, items in facts])


def _rival(state: State, seat: int) -> str:
    """A full city ends the game, so its size is told as the supply's is."""
    player = state.players[seat]
    city = f"city {CITY_SPACES - player.free_city}/{CITY_SPACES}"
    return _line((f"P{seat + 1}", [*board.purse(player), city]), ("Makes", board.output(player)))


def _context(state: State) -> Iterator[str]:
    """What bears on the decision. While workers are placed, the moves themselves show it."""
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
    target, details = target_of(CODES[move]), [effect_of(state, move)]
    if move.verb == "build":
        details.insert(0, f"costs {board.price_of(state, target)}, {state.ruleset.vp[target]} VP")
    elif move.verb == "draft":
        details.insert(0, f"costs {state.ruleset.cost[target]}, {state.ruleset.vp[target]} VP")
    elif move.verb == "place" and state.player.circles_on(target) > 1:
        details.insert(0, board.circles(state.player, target))
    said = "; ".join(filter(None, details))
    return f"- {move}: {said}" if said else f"- {move}"


def question(state: State, number: int) -> Iterator[str]:
    """`state` is as the seat to decide sees it."""
    yield f"Question {number}. {board.round_title(state)}: {task_of(state)}."
    yield from _context(state)
    yield from [_offer(state, move) for move in legal_moves(state)]
