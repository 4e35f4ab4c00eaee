"""Two ways for a game to go on, as things that can be counted. They are read off actions."""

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

Counts = tuple[tuple[str, int], ...]  # by id, with no zeros

_RIVALS_ACTIVITIES = 2  # that are kept of a phase
_RIVALS_COMPARED = 2


class SeatActivity(NamedTuple):
    """All of one kind that a seat does in a phase, with the doubloons and points that it brings.

    `guess` is the kind for tiles that no one has seen yet, and `gain` for what has no other.
    """

    seat: int
    kind: str
    things: Counts
    doubloons: int
    points: int


class ExpectedPhase(NamedTuple):
    """`chooser` is None where the phase is under way already, or has no role.

    `new_round` is the round that it opens, if it is not the first phase of its line.
    """

    role: str | None
    chooser: int | None
    doubloons_on_role: int
    activities: tuple[SeatActivity, ...]
    new_round: int | None = None


class Difference(NamedTuple):
    """What a seat has more of; less is negative. `output` is the barrels that it could produce."""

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
    """Play from a decision on: the moves of each decision in turn, and all that they bring."""

    decisions: tuple[tuple[Move, ...], ...]
    actions: Sequence[Action]


class Outlook(NamedTuple):
    """What is expected of one choice, which is the first of the `decisions`."""

    estimate: Prospects
    decisions: tuple[tuple[Move, ...], ...]
    phases: tuple[ExpectedPhase, ...]
    ends_the_game: bool

    def of(self, seat: int) -> "Outlook":
        """With only this seat's activities."""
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
    """`differences` are between the ends of the two lines: the better one's, less the other's."""

    seat: int
    better: Outlook
    other: Outlook
    differences: tuple[Difference, ...]

    @property
    def shows_a_difference(self) -> bool:
        return any(any(difference[1:]) for difference in self.differences)

    @property
    def contrast(self) -> tuple[list[Move], list[Move]]:
        return contrasted(self.better.decisions[0], self.other.decisions[0])

    def shortened(self) -> Iterator["Explanation"]:
        """Itself, then without the rivals' differences, and then without their activities too."""
        yield self
        yield (shorter := self._replace(differences=self.differences[:1]))
        yield shorter._replace(better=self.better.of(self.seat), other=self.other.of(self.seat))


def contrasted(one: Sequence[Move], other: Sequence[Move]) -> tuple[list[Move], list[Move]]:
    """Two choices, less the placements that both have."""
    first, second = Counter(one), Counter(other)
    return list((first - second).elements()), list((second - first).elements())


def _counts(counter: Mapping[str, int]) -> Counts:
    return tuple([(thing, count) for thing, count in counter.items() if count])


def _doing(action: Action, row_is_known: bool, has_drawn: bool) -> tuple[str, dict[str, int]]:
    """The kind of activity that an action is part of, and its things."""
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


def _workers(state: State, seat: int) -> Counter[str]:
    player = as_staffed(state, seat)
    workers = Counter(colonists_of(player)) + Counter(nobles_of(player))
    del workers[PLACE_NAMES[SAN_JUAN]]
    return workers


def _activities(phase: PlayedPhase, seat: int, row_is_known: bool) -> Iterator[SeatActivity]:
    things: defaultdict[str, Counter[str]] = defaultdict(Counter)
    doubloons, points = Counter[str](), Counter[str]()
    has_drawn = any(action.move == "draw" and action.seat == seat for action in phase.actions)
    for action in phase.actions:
        if action.before.step is not rounds.CHOOSE_ROLE:
            kind, found = (
                _doing(action, row_is_known, has_drawn) if action.seat == seat else ("gain", {})
            )
            things[kind].update(found)
            for gain in gains(action, seat):
                doubloons[kind] += gain.doubloons
                points[kind] += gain.points
    if phase.role in ("mayor", None):
        things["staff"] = _workers(phase.after, seat) - _workers(phase.before, seat)
    # What is gained along with nothing, as by a chapel when no barrel is made, is a plain gain.
    rest = [kind for kind in things if not things[kind]]
    for kind in [kind for kind in things if things[kind]]:
        in_order = sorted(things[kind].items(), key=lambda pair: PLACE_NAMES.index(pair[0]))
        yield SeatActivity(seat, kind, tuple(in_order), doubloons[kind], points[kind])
    gained = [sum(amounts[kind] for kind in rest) for amounts in (doubloons, points)]
    if any(gained):
        yield SeatActivity(seat, "gain", (), *gained)


def _phases(actions: Sequence[Action]) -> Iterator[ExpectedPhase]:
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


def _weight(activity: SeatActivity) -> int:
    return (
        abs(activity.doubloons)
        + 2 * abs(activity.points)
        + sum(count for _, count in activity.things)
    )


def _in_brief(activity: SeatActivity) -> SeatActivity:
    """A rival's workers on tiles and plants are left to the difference in output."""
    if activity.kind != "staff":
        return activity
    places = [(BUILDING_IDS.get(name), name, count) for name, count in activity.things]
    violet = [
        (name, count) for place, name, count in places if place and not contains(PLANTS, place)
    ]
    return activity._replace(things=tuple(violet))


def _telling(phase: ExpectedPhase, seat: int, others: list[ExpectedPhase]) -> ExpectedPhase:
    """Return `phase` with what `seat` does, and the rivals' main acts that `others` lack."""
    either_way = {_in_brief(activity) for other in others for activity in other.activities}
    activities = [
        activity if activity.seat == seat else _in_brief(activity) for activity in phase.activities
    ]
    rivals = [d for d in activities if d.seat != seat and d not in either_way and _weight(d)]
    kept = sorted(rivals, key=_weight, reverse=True)[:_RIVALS_ACTIVITIES]
    return phase._replace(activities=tuple([d for d in activities if d.seat == seat or d in kept]))


def difference(seat: int, base: State, other: State, points: int) -> Difference:
    """What the seat has in `other`, less what it has in `base`."""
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


def _points(line: Continuation, seat: int) -> int:
    """From what is gained in the open, since a rival's score is secret."""
    return sum(gain.points for action in line.actions for gain in gains(action, seat))


def _differences(seat: int, better: Continuation, other: Continuation) -> tuple[Difference, ...]:
    """The seat's own, and those of the rivals for whom the choice matters most."""
    ends = other.actions[-1].after, better.actions[-1].after
    rivals = [
        difference(each, *ends, _points(better, each) - _points(other, each))
        for each in range(ends[0].ruleset.players)
    ]
    own = rivals.pop(seat)
    rivals.sort(key=lambda rival: -abs(2 * rival.points + rival.doubloons))
    return (own, *[each for each in rivals[:_RIVALS_COMPARED] if each.points or each.doubloons])


def outlook(estimate: Prospects, line: Continuation, other: Continuation | None = None) -> Outlook:
    """What rivals do in the other line too is left out."""
    seat, others = line.actions[0].seat, list(_phases(other.actions)) if other else []
    phases = tuple([_telling(phase, seat, others) for phase in _phases(line.actions)])
    return Outlook(estimate, line.decisions, phases, line.actions[-1].after.step is GAME_OVER)


def explanation(
    better: tuple[Prospects, Continuation], other: tuple[Prospects, Continuation]
) -> Explanation:
    """Both lines begin at one decision."""
    (_, one), (_, another) = better, other
    seat = one.actions[0].seat
    outlooks = outlook(*better, another), outlook(*other, one)
    return Explanation(seat, *outlooks, _differences(seat, one, another))
