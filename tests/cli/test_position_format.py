"""A position with no format: new games go by the newest rules, and stored ones by their own."""

import json
from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import lines_of, logged_games, saved

from pr_cli import Game
from pr_cli.core.formats import NEWEST_FORMAT

pytestmark = pytest.mark.usefixtures("in_tmp_path")
BARE = {"ending": ["vp"], "players": [{"doubloons": 3}] * 3}
BEGINNINGS = pytest.mark.parametrize(
    ("stated", "format"), [({}, NEWEST_FORMAT), ({"format": 1}, 1)]
)


def ran(*arguments, stated=(), code=0):
    Path("end.json").write_text(json.dumps(dict(stated) | BARE))
    result = invoke(*arguments, "--position", "end.json", "--seed", 1)
    assert result.code == code, result.err
    return result


def as_release_1_1_wrote_it(log, lines=None):
    """Rewrite `log` with its first `lines` lines, and no `format` key in positions of format 1."""
    kept = lines_of(log)[:lines]
    for line in kept:
        if line.get("position", {}).get("format") == 1:
            del line["position"]["format"]
    saved(log, "".join(json.dumps(line) + "\n" for line in kept))


def formats_in(*logs):
    games = [game for log in logs for game in logged_games(log)]
    assert all(game.outcome.finished for game in games)
    return [game.start().position()["format"] for game in games]


@pytest.mark.parametrize("stated", [{}, {"Format": None}])
def test_a_new_game_goes_by_the_newest_rules_and_its_log_says_so(stated):
    assert Game.from_position(stated | BARE).view(0).format == NEWEST_FORMAT
    ran("play", *["random"] * 3, "--log", "log", stated=stated)
    assert lines_of("log")[0]["position"] == {"format": NEWEST_FORMAT} | BARE


@BEGINNINGS
def test_a_game_is_resumed_as_it_was_begun(stated, format):
    ran("play", *["random"] * 3, "--log", "log", stated=stated)
    as_release_1_1_wrote_it("log", 2)
    ran("play", "--resume", "log")
    assert formats_in("log") == [format]


@BEGINNINGS
@pytest.mark.parametrize("is_restated", [False, True])
def test_a_match_is_resumed_as_it_was_begun(stated, format, is_restated):
    match = "match", "random", "--games", 3, "--jobs", 1, "--log", "log"
    ran(*match, stated=stated)
    lines = lines_of("log")
    assert lines[0]["position"]["format"] == format
    as_release_1_1_wrote_it("log", [line["type"] for line in lines].index("result") + 1)
    refused = ran(*match, "--resume", stated={"format": 3 - format}, code=2)
    assert "cannot resume" in refused.err
    ran(*match, "--resume", stated={"format": format} if is_restated else {})
    assert formats_in("log") == [format] * 3


@pytest.mark.slow
@BEGINNINGS
def test_a_tournament_goes_on_as_it_was_begun(stated, format):
    Path("entries").mkdir()
    for name in "abc":
        saved(f"entries/{name}.py", f"def choose(view):  # {name}\n    return view.legal[0]\n")
    tournament = "tournament", "entries", "--out", "out", "--jobs", 1, "--games"
    ran(*tournament, 3, stated=stated)
    settings = json.loads(Path("out/tournament.json").read_text())
    assert settings["position"]["format"] == format
    if format == 1:
        del settings["position"]["format"]
        saved("out/tournament.json", json.dumps(settings))
    assert "another position" in ran(*tournament, 6, stated={"format": 3 - format}, code=2).err
    ran(*tournament, 6)
    formats = formats_in(*Path("out/logs").glob("deal-*"))
    assert len(formats) >= 6 and set(formats) == {format}
