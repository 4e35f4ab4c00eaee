"""Reading the coach's words back, and holding each fact against its line as a game plays it."""

import re
from collections import Counter

from support.scenario import GOODS

from pr_cli.api.game import game_as_seen
from pr_cli.coach.lines import DEAL
from pr_cli.coach.wording.explanations import Players, differences, expected
from pr_cli.core import craftsman
from pr_cli.core.buildings import CUSTOMS_HOUSE, PLACE_NAMES
from pr_cli.core.components import NONE
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.gains import as_staffed, running_score
from pr_cli.table.table import Table

_PLAYERS = Players(lambda seat: f"P{seat}")
# The moves, or the steps that need none, that each verb may speak of.
_SOURCES = {
    "drafts": {"draft"},
    "takes": {"plant", "forest", "draw"},
    "discards": {"discard"},
    "builds": {"build", "pay"},
    "makes": {"produce", "extra"},
    "sells": {"sell", "post"},
    "ships": {"ship", "wharf", "small-wharf", "load-small-wharf"},
    "supplies": {"supply"},
    "loses": {"keep"},
}


def _played(view, decisions):
    """The game at the end of a line, and the actions of each of its phases."""
    table = Table(view.sample(DEAL), with_events=True)
    for moves in decisions:
        seat, decision = table.game.seat, table.game.decision
        for move in moves:  # the game makes a placement's forced moves itself
            if (table.game.seat, table.game.decision) == (seat, decision):
                table.play(seat, move)
    phases = [[]]
    for action in table.events(EVERYONE):
        phases[-1].append(action)
        phases += [[]] * (action.before.step.name == "phase-over")
    return table.game, [phase for phase in phases if phase]


def _score(state, seat, reader):
    """A hint leaves out a rival's customs-house, whose bonus would tell of secret chips."""
    is_hidden = reader not in (None, seat) and as_staffed(state, seat).workers_on(CUSTOMS_HOUSE)
    return running_score(state, seat) - (state.players[seat].chips // 4 if is_hidden else 0)


def _gained(actions, seat, reader):
    coins = sum(action.change(seat).doubloons for action in actions)
    return coins, sum(
        _score(a.after, seat, reader) - _score(a.before, seat, reader) for a in actions
    )


def _amounts(text):
    return tuple(
        sum(map(int, re.findall(rf"([+-]\d+) {unit}", text))) for unit in ("doubloon", "VP")
    )


def _things(text):
    found = [re.fullmatch(r"(?:(\d+) )?(\S+)(?: x(\d+))?", item) for item in text.split(", ")]
    return Counter({item[2]: int(item[1] or item[3] or 1) for item in found})


def _source(action):
    is_named = action.move and action.move.verb not in ("pass", "store", "save")
    return action.move.verb if is_named else action.before.step.name


def _handled(actions, seat, verb):
    """The seat's actions that a verb speaks of, and the things that they are about."""
    own = [a for a in actions if a.seat == seat and _source(a) in _SOURCES[verb]]
    things = Counter()
    for action in own:
        change = action.change(seat)
        if verb == "drafts":
            things.update([action.move.building] if action.move else [])
        elif verb == "builds":
            things.update(change.built)
        else:
            counts = change.tiles if verb in ("takes", "discards") else change.goods
            things.update({thing: abs(count) for thing, count in counts.items()})
    return own, things


def _check_activity(activity, actions, reader):
    seat, verb, perhaps, things, amounts = re.fullmatch(
        r"P(\d) (\w+) (perhaps )?([^(]+?)(?: \((.*)\))?", activity
    ).groups()
    seat = int(seat)
    if verb == "staffs":
        old, new = as_staffed(actions[0].before, seat), actions[-1].after.players[seat]
        more = {name: new.workers_on(p) - old.workers_on(p) for p, name in enumerate(PLACE_NAMES)}
        assert (amounts, {place: more[place] for place in _things(things)}) == (
            None,
            _things(things),
        )
    elif verb == "takes" or perhaps:  # seen and unseen tiles are told apart
        own, found = _handled(actions, seat, "takes")
        assert _things(things) <= found, activity
        parts = [_gained(part, seat, reader) for part in (own, *[[action] for action in own])]
        assert _amounts(amounts or "") in parts, activity
    elif verb == "gets":
        told = [_handled(actions, seat, each) for each in _SOURCES]
        others = {id(action) for own, found in told if found for action in own}
        rest = [a for a in actions if id(a) not in others and _source(a) != "role"]
        assert _amounts(things) == _gained(rest, seat, reader), activity
    else:
        own, found = _handled(actions, seat, verb)
        assert (_things(things), _amounts(amounts or "")) == (found, _gained(own, seat, reader)), (
            activity
        )


def _opening(phase):
    """Whether it is a role's phase, and whether the choice of that role is in it."""
    is_chosen = _source(phase[0]) == "role"
    return is_chosen or phase[0].before.role != NONE, is_chosen


def checked_line(view, outlook, reader, lines=None):
    """The game at the end of the line, and how many facts are stated of it."""
    game, phases = _played(view, outlook.decisions)
    lines = expected(outlook, _PLAYERS) if lines is None else lines
    assert game.over == (lines[-1:] == ["the game ends"])
    remaining, facts, round = iter(phases), 0, view.round
    for line in lines[: -1 if game.over else None]:
        new_round, role, chooser, coins, activities = re.fullmatch(
            r"(?:round (\d+), )?([a-z]+)?(?: \(P(\d)(.*?)\))?(?:: )?(P\d .*)?", line
        ).groups()
        actions = next(p for p in remaining if _opening(p) == (bool(role), bool(chooser)))
        round = int(new_round or round)
        if chooser:
            first = actions[0]
            assert (first.move.role.removesuffix("-2"), first.seat) == (role, int(chooser)), line
            assert first.before.round == round, line
            assert _amounts(coins)[0] == first.change(first.seat).doubloons, line
        for activity in activities.split("; ") if activities else []:
            _check_activity(activity, actions, reader)
            facts += 1
        facts += bool(chooser)
    return game, facts


def _holdings(game, seat, reader):
    held, state = game.position()["players"][seat], game_as_seen(game, EVERYONE)
    return Counter(
        {
            "doubloon": held["doubloons"],
            "VP": _score(state, seat, reader),
            **held["goods"],
            **dict.fromkeys(held["city"], 1),
            **{f"{tile} tile": count for tile, count in held["island"].items()},
            "colonist": sum(held["colonists"].values()),
            "noble": sum(held["nobles"].values()),
            "barrel of output": sum(
                craftsman.output(state.players[seat], g) for g in range(len(GOODS))
            ),
        }
    )


def words_of(why):
    """The two lines and their differences, as paragraphs."""
    parts = (
        expected(why.better, _PLAYERS),
        expected(why.other, _PLAYERS),
        differences(why, _PLAYERS),
    )
    return "\n\n".join(map("\n".join, parts))


def checked_facts(view, why, reader=None, words=None):
    """How many facts the explanation of the view's decision states. All have to be true."""
    first, second, between = [part.splitlines() for part in (words or words_of(why)).split("\n\n")]
    better, facts = checked_line(view, why.better, reader, first)
    other, more = checked_line(view, why.other, reader, second)
    for line in between:
        seat, items = re.fullmatch(r"P(\d): (.*)", line).groups()
        stated = {
            re.sub(r"(doubloon|tile|colonist|noble|barrel)s", r"\1", thing): int(sign + (n or "1"))
            for sign, n, thing in re.findall(r"(?:^|, )([+-])(\d*) ?([^,]+)", items)
        }
        held = _holdings(better, int(seat), reader)
        held.subtract(_holdings(other, int(seat), reader))
        assert stated == {thing: count for thing, count in held.items() if count}, line
        facts += len(stated)
    return facts + more
