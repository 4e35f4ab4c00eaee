"""Summing up lines of play, and comparing two of them to explain why one choice is better.

The search gives only numbers, and a list of the dozens of moves in a line tells a person little. So
a line, which is the play that the search expects after a choice, becomes an *outlook*: for each
phase, who chooses the role and what each seat does in it, such as "ships 3 corn for 4 points". An
`Explanation` sets the outlooks of two choices side by side, with the differences in what the
players own at their ends. To keep it short, it leaves out what rivals do in both lines, and all but
their weightiest activities.

All of it is counted from the actions that `lines.py` recorded, so it is true of the line. Two
things must not leak or mislead. Points are added up from gains made in the open, since a rival's
score is secret. And tiles that are not face up at the decision come from a made-up order of the
stack, so they are marked as guesses. `wording/` puts the results into words.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pr_cli.api.notation import Move
from pr_cli.api.position.writer import colonists_of, nobles_of
from pr_cli.core import builder, captain, craftsman, rounds, settler, storage, tiles
from pr_cli.core.bits import contains
from pr_cli.core.buildings import BUILDING_IDS, PLACE_NAMES, PLANTS, SAN_JUAN
from pr_cli.core.components import GOOD_COUNT
from pr_cli.core.state import GAME_OVER, State
from pr_cli.table.events import Action, change_between
from pr_cli.table.gains import as_staffed, gains
from pr_cli.table.phases import PhaseCollector, PlayedPhase

Counts = tuple[tuple[str, int], ...]  # pairs such as ("corn", 2); no count is zero

_MAX_RIVAL_ACTIVITIES = 2  # in one phase, for all rivals together
_MAX_RIVALS_COMPARED = 2


class SeatActivity(NamedTuple):
    """All that a seat does of one kind in a phase, with the doubloons and points that it brings.

    `kind` is a key of `ACTIVITIES` in `text/verbs.py`, such as "build" or "ship", and `things` are
    the buildings, barrels or tiles concerned. The kind "guess" is taking tiles that no one has seen
    yet, and "gain" is getting doubloons or points in any other way.
    """

    seat: int
    kind: str
    things: Counts
    doubloons: int
    points: int


class ExpectedPhase(NamedTuple):
    """One phase of a line: its role, and what the seats do in it.

    `chooser` is None if the phase was already under way at the decision, or has no role.
    `new_round` is the number of the round that the phase opens, or None if it opens none or is the
    line's first.
    """

    role: str | None
    chooser: int | None
    doubloons_on_role: int
    activities: tuple[SeatActivity, ...]
    new_round: int | None = None


class Difference(NamedTuple):
    """How much more `seat` has in one state than in another. Negative numbers mean less.

    `output` is the number of barrels that its staffed tiles and buildings could produce.
    """

    seat: int
    doubloons: int
    points: int
    colonists: int
    nobles: int
    output: int
    goods: Counts
    tiles: Counts
    buildings: Counts


class Prospects(NamedTuple):
    """A seat's chance of winning, and by how many points it is expected to end ahead."""

    chance: float
    margin: float


class Continuation(NamedTuple):
    """A line as it was played: the moves of each decision in turn, and the resulting actions."""

    decisions: tuple[tuple[Move, ...], ...]
    actions: Sequence[Action]


class Outlook(NamedTuple):
    """A summary of what is expected to follow one choice, which is the first of `decisions`.

    `estimate` is the deciding seat's prospects after the choice, and `phases` sums up the line.
    """

    estimate: Prospects
    decisions: tuple[tuple[Move, ...], ...]
    phases: tuple[ExpectedPhase, ...]
    ends_the_game: bool

    def of(self, seat: int) -> "Outlook":
        """Return this outlook with only the activities of `seat`."""
        phases = [
            phase._replace(
                activities=tuple(
                    [activity for activity in phase.activities if activity.seat == seat]
                )
            )
            for phase in self.phases
        ]
        return self._replace(phases=tuple(phases))


class Explanation(NamedTuple):
    """Why one choice of `seat` is better than another: the outlook of each, and how they differ.

    `differences` has what players own at the end of the better line, less what they own at the end
    of the other. The first is that of `seat`, and any others are rivals'.
    """

    seat: int
    better: Outlook
    other: Outlook
    differences: tuple[Difference, ...]

    @property
    def shows_a_difference(self) -> bool:
        """Return whether the two lines end differently for any seat in `differences`."""
        return any(any(difference[1:]) for difference in self.differences)

    @property
    def contrast(self) -> tuple[list[Move], list[Move]]:
        """Return the moves of the better choice and of the other, without those that both have."""
        return contrasted(self.better.decisions[0], self.other.decisions[0])

    def shortened(self) -> Iterator["Explanation"]:
        """Yield ever shorter versions of this explanation, for a caller with little room.

        The first is the whole explanation. The second leaves out the rivals' differences, and the
        third their activities too.
        """
        yield self
        yield (shorter := self._replace(differences=self.differences[:1]))
        yield shorter._replace(better=self.better.of(self.seat), other=self.other.of(self.seat))


def contrasted(one: Sequence[Move], other: Sequence[Move]) -> tuple[list[Move], list[Move]]:
    """Return the moves of the choices `one` and `other`, each without those that both have."""
    first, second = Counter(one), Counter(other)
    return list((first - second).elements()), list((second - first).elements())


def _counts(counter: Mapping[str, int]) -> Counts:
    """Return `counter` as pairs of a thing and its count, without the counts of zero."""
    return tuple([(thing, count) for thing, count in counter.items() if count])


def _classify(action: Action, row_is_known: bool, has_drawn: bool) -> tuple[str, dict[str, int]]:
    """Return the kind of activity that `action` is part of, and the things that it concerns.

    `row_is_known` says whether the face-up tiles are still those of the decision, and `has_drawn`
    whether the seat draws from the stack in this phase. They decide whether a tile is a guess.
    """
    change, step = action.change(action.seat), action.before.step
    verb = action.move.verb if action.move else None
    barrels = {good: abs(count) for good, count in change.goods.items()}
    if verb == "draft":
        return "draft", {str(action.move and action.move.building): 1}
    if verb == "discard":
        return "discard", dict.fromkeys(change.tiles, 1)
    if change.tiles or verb == "draw":
        is_seen = row_is_known and not (
            verb == "draw" or (step is tiles.LAY_DRAWN_TILE and has_drawn)
        )
        return "take" if is_seen or "quarry" in change.tiles else "guess", change.tiles
    if verb == "build" or step is builder.PAY:
        return "build", dict.fromkeys(change.built, 1)
    if step is craftsman.PRODUCE or verb == "extra":
        return "make", barrels
    if verb in ("sell", "post"):
        return "sell", barrels
    if step in (captain.LOAD, captain.LOAD_SMALL_WHARF, captain.SUPPLY_THE_CROWN):
        return "supply" if verb == "supply" else "ship", barrels
    return ("lose", barrels) if step is storage.KEEP else ("gain", {})


def _placed_workers(state: State, seat: int) -> Counter[str]:
    """Return the number of colonists and nobles of `seat` at each place, except San Juan."""
    player = as_staffed(state, seat)
    workers = Counter(colonists_of(player)) + Counter(nobles_of(player))
    del workers[PLACE_NAMES[SAN_JUAN]]
    return workers


def _activities(phase: PlayedPhase, seat: int, row_is_known: bool) -> Iterator[SeatActivity]:
    """Yield what `seat` does in `phase`, as one activity for each kind, such as "build".

    `row_is_known` says whether the face-up tiles are still those that were seen at the decision.
    """
    things: defaultdict[str, Counter[str]] = defaultdict(Counter)
    doubloons, points = Counter[str](), Counter[str]()
    has_drawn = any(action.move == "draw" and action.seat == seat for action in phase.actions)
    for action in phase.actions:
        if action.before.step is not rounds.CHOOSE_ROLE:
            kind, found = (
                _classify(action, row_is_known, has_drawn) if action.seat == seat else ("gain", {})
            )
            things[kind].update(found)
            for gain in gains(action, seat):
                doubloons[kind] += gain.doubloons
                points[kind] += gain.points
    if phase.role in ("mayor", None):
        things["staff"] = _placed_workers(phase.after, seat) - _placed_workers(phase.before, seat)
    # Doubloons and points of a kind with no things, such as a chapel's when no barrel is made, are
    # added up into one activity of the kind "gain".
    rest = [kind for kind in things if not things[kind]]
    for kind in [kind for kind in things if things[kind]]:
        in_order = sorted(things[kind].items(), key=lambda pair: PLACE_NAMES.index(pair[0]))
        yield SeatActivity(seat, kind, tuple(in_order), doubloons[kind], points[kind])
    gained = [sum(amounts[kind] for kind in rest) for amounts in (doubloons, points)]
    if any(gained):
        yield SeatActivity(seat, "gain", (), *gained)


def _phases(actions: Sequence[Action]) -> Iterator[ExpectedPhase]:
    """Yield each phase that the `actions` of a line complete, with all seats' activities."""
    row_is_known, round = True, actions[0].before.round
    for phase in filter(None, map(PhaseCollector().add, actions)):
        activities = tuple(
            [
                activity
                for seat in phase.seats
                for activity in _activities(phase, seat, row_is_known)
            ]
        )
        if phase.before.step is rounds.CHOOSE_ROLE:
            coins = phase.before.role_doubloons[phase.after.role]
            new_round = phase.before.round if phase.before.round != round else None
            yield ExpectedPhase(phase.role, phase.after.chooser, coins, activities, new_round)
        else:
            yield ExpectedPhase(phase.role, None, 0, activities)
        round = phase.before.round
        row_is_known &= all(action.before.step is not settler.RENEW_ROW for action in phase.actions)


def _importance(activity: SeatActivity) -> int:
    """Return a rough measure of how much `activity` matters, to choose which ones to show."""
    return (
        abs(activity.doubloons)
        + 2 * abs(activity.points)
        + sum(count for _, count in activity.things)
    )


def _with_violet_staffing_only(activity: SeatActivity) -> SeatActivity:
    """Return `activity`, reduced to the violet buildings if it is the placing of workers.

    This is for rivals, whose workers on tiles and production buildings already show in
    `Difference.output`.
    """
    if activity.kind != "staff":
        return activity
    places = [(BUILDING_IDS.get(name), name, count) for name, count in activity.things]
    violet = [
        (name, count) for place, name, count in places if place and not contains(PLANTS, place)
    ]
    return activity._replace(things=tuple(violet))


def _without_minor_activities(
    phase: ExpectedPhase, seat: int, others: list[ExpectedPhase]
) -> ExpectedPhase:
    """Return `phase` with all that `seat` does, but only the rivals' most important activities.

    A rival's activity is left out if it also occurs in `others`, the phases of the other line.
    """
    either_way = {
        _with_violet_staffing_only(activity) for other in others for activity in other.activities
    }
    activities = [
        activity if activity.seat == seat else _with_violet_staffing_only(activity)
        for activity in phase.activities
    ]
    rivals = [d for d in activities if d.seat != seat and d not in either_way and _importance(d)]
    kept = sorted(rivals, key=_importance, reverse=True)[:_MAX_RIVAL_ACTIVITIES]
    return phase._replace(activities=tuple([d for d in activities if d.seat == seat or d in kept]))


def difference(seat: int, base: State, other: State, points: int) -> Difference:
    """Return what `seat` has in the state `other`, less what it has in `base`.

    The caller works out the difference in `points`, since a state may not show a rival's score.
    """
    old, new = base.players[seat], other.players[seat]
    change, lacking = change_between(old, new), change_between(new, old).built
    before, after = (
        sum(craftsman.output(as_staffed(state, seat), good) for good in range(GOOD_COUNT))
        for state in (base, other)
    )
    buildings = dict.fromkeys(change.built, 1) | dict.fromkeys(lacking, -1)
    things = map(_counts, (change.goods, change.tiles, buildings))
    amounts = change.doubloons, points, change.colonists, change.nobles, after - before
    return Difference(seat, *amounts, *things)


def _points_gained(line: Continuation, seat: int) -> int:
    """Return the points that `seat` openly gains in `line`. A rival's total score is secret."""
    return sum(gain.points for action in line.actions for gain in gains(action, seat))


def _differences(seat: int, better: Continuation, other: Continuation) -> tuple[Difference, ...]:
    """Return how the line `better` ends differently from `other`, for `seat` and some rivals.

    The rivals are at most `_MAX_RIVALS_COMPARED`, those whose points and doubloons differ most.
    """
    ends = other.actions[-1].after, better.actions[-1].after
    rivals = [
        difference(each, *ends, _points_gained(better, each) - _points_gained(other, each))
        for each in range(ends[0].ruleset.players)
    ]
    own = rivals.pop(seat)
    rivals.sort(key=lambda rival: -abs(2 * rival.points + rival.doubloons))
    return (own, *[each for each in rivals[:_MAX_RIVALS_COMPARED] if each.points or each.doubloons])


def outlook(estimate: Prospects, line: Continuation, other: Continuation | None = None) -> Outlook:
    """Return the summary of `line`, whose first choice has the chance and margin `estimate`.

    If it is to be compared with the line `other`, what rivals do in both is left out.
    """
    seat, others = line.actions[0].seat, list(_phases(other.actions)) if other else []
    phases = tuple(
        [_without_minor_activities(phase, seat, others) for phase in _phases(line.actions)]
    )
    return Outlook(estimate, line.decisions, phases, line.actions[-1].after.step is GAME_OVER)


def explanation(
    better: tuple[Prospects, Continuation], other: tuple[Prospects, Continuation]
) -> Explanation:
    """Return why the choice `better` is preferred to the choice `other` at the same decision.

    Each is given as the seat's prospects after it, and the line of play that follows it.
    """
    (_, one), (_, another) = better, other
    seat = one.actions[0].seat
    outlooks = outlook(*better, another), outlook(*other, one)
    return Explanation(seat, *outlooks, _differences(seat, one, another))
