import html
import json
import re
import shlex
from collections import Counter

from support.commands import invoke
from support.logs import game_log, logged_games
from support.pages import report

from pr_cli import Rules

NAMES = ["ana", "ben", "cleo"]


def match_log(games, rules=None):
    return "".join(
        game_log(NAMES[game % 3 :] + NAMES[: game % 3], game, rules) for game in range(games)
    )


def section(page, name):
    return re.search(rf'<section id="{name}".*?</section>', page.read_text("utf-8"), re.S)[0]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def rows(markup):
    """A table's rows, by their first cell."""
    found = [
        [words(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row, re.S)]
        for row in re.findall(r"<tr\b.*?</tr>", markup, re.S)
    ]
    return {cells[0]: cells[1:] for cells in found}


def roles_of(page, name):
    markup = section(page, "roles")
    return rows(
        next(table for table in markup.split("<caption>") if table.startswith(f"<bdi>{name}<"))
    )


def purchases_of(page, name):
    markup = section(page, "buildings")
    column = 3 * re.findall("<bdi>(.*?)</bdi>", markup).index(name)
    return {building: cells[column : column + 3] for building, cells in rows(markup).items()}


def test_the_figures_are_those_of_score(tmp_path):
    page = report(tmp_path, match_log(12))
    data = json.loads(invoke("score", tmp_path / "log.jsonl", "--format", "json").out)
    standings, rivals = rows(section(page, "standings")), rows(section(page, "head-to-head"))
    assert list(standings)[1:] == rivals[""] == [row["name"] for row in data["standings"]]
    for row in data["standings"]:
        name = row["name"]
        interval = f"{100 * row['win_low']:.1f} to {row['win_high']:.1%}"
        assert standings[name][:3] == [
            f"{row['win_rate']:.1%}",
            interval,
            f"{row['mean_score']:.1f}",
        ]
        ahead = [f"{share:.0%}" for share in data["head_to_head"][name].values()]
        assert [cell for cell in rivals[name] if "%" in cell] == ahead
        sources = f"{row['chips']:.1f} chips {row['building_vp']:.1f} buildings"
        assert f"{name} {row['mean_score']:.1f} in all {sources}" in words(section(page, "sources"))


def test_a_bots_habits_are_counted_from_its_own_games(tmp_path):
    page = report(tmp_path, match_log(9))
    games = [(game, game.names.index("ben")) for game in logged_games(tmp_path / "log.jsonl")]

    def win_rate(some):
        ends = [(game.outcome, seat) for game, seat in some]
        wins = sum((seat in end.winners) / len(end.winners) for end, seat in ends)
        return f"{wins / len(some):.0%}"

    by_seat = [win_rate([pair for pair in games if pair[1] == seat]) for seat in range(3)]
    assert rows(section(page, "by-seat"))["ben"] == by_seat

    scores = sorted(game.outcome.scores[seat] for game, seat in games)
    assert f"ben {scores[0]} to {scores[8]}, median {scores[4]}" in words(section(page, "spread"))

    early = Counter(
        move.move.role
        for game, seat in games
        for move in game.moves
        if move.seat == seat and move.move.role and move.round - 1 < game.outcome.rounds / 3
    )
    roles = roles_of(page, "ben")
    assert {role: roles[role][0] for role in early} == {
        role: f"{picks / early.total():.0%}" for role, picks in early.items()
    }

    buyers = [(game, seat) for game, seat in games if "hacienda" in game.bought()[seat]]
    rounds = sum(game.bought()[seat]["hacienda"] for game, seat in buyers) / len(buyers)
    purchases = purchases_of(page, "ben")
    assert purchases["hacienda"] == [f"{len(buyers) / 9:.0%}", f"{rounds:.1f}", win_rate(buyers)]


def last_round(seed, moves, vp=0, buildings="base", **options):
    """A game that ends after one round, in which ana is governor and has 1 doubloon."""
    players = [{"doubloons": 1, "vp": vp}, {"vp": 5}, {}]
    position = {"rules": {"buildings": buildings}, "ending": ["vp"], "players": players}
    return game_log(NAMES, seed, position=position, moves=moves, **options)


def test_a_building_counts_only_where_it_was_in_play(tmp_path):
    log = last_round(1, ["role builder", "build aqueduct"], buildings=["aqueduct"])
    page = report(tmp_path, log + last_round(2, ["role builder", "build small-indigo-plant"]))
    purchases = purchases_of(page, "ana")
    assert (purchases["aqueduct"][0], purchases["small indigo plant"][0]) == ("100%", "50%")


def test_only_a_clear_difference_in_wins_is_marked(tmp_path):
    log = [last_round(seed, ["role builder", "build hacienda"], vp=9) for seed in range(10)]
    log += [last_round(seed, ["role builder", "build small-market"]) for seed in range(10, 20)]
    log += [last_round(20, ["role builder", "build small-sugar-mill"], vp=9)] * 9
    purchases = purchases_of(report(tmp_path, "".join(log)), "ana")
    wins = [purchases[building][2] for building in ("hacienda", "small market", "small sugar mill")]
    assert wins == ["▲ 100%", "▼ 0%", "100%"]


def test_what_the_stand_in_does_after_a_fault_is_not_the_bots_habit(tmp_path):
    log = last_round(1, ["role builder", "build hacienda"], fault=(0, 1, "boom")) * 2
    page = report(tmp_path, log)
    assert roles_of(page, "ana")["builder"][0] == "100%"
    assert "%" not in purchases_of(page, "ana")["hacienda"][0]


def test_the_commands_on_the_page_run(tmp_path, monkeypatch):
    folder = tmp_path / "my logs"
    folder.mkdir()
    monkeypatch.chdir(tmp_path)
    log = [last_round(1, ["role builder"], vp=vp) for vp in (1, 0, 2)]
    page = report(folder, "".join(log) + last_round(1, ["role builder"], fault=(0, 1, "boom")))
    for name, expected in (("losses", "--game 2 "), ("faults", "--game 4 --move 1")):
        markup = section(page, name).partition("<bdi>ana<")[2]
        code = re.sub("</?span>", "", re.search("<code>(.*?)</code>", markup)[1])
        command = html.unescape(code).removeprefix("pr-cli ")
        assert expected in command
        assert invoke(*shlex.split(command)).code == 0


def test_mixed_and_unfinished_games_are_told_apart(tmp_path):
    log = match_log(2) + game_log(["ana"] * 5, 1, Rules(nobles=True)) + game_log(NAMES, stop=9)
    text = words(report(tmp_path, log).read_text("utf-8"))
    assert "3 games 3 or 5 players base buildings base buildings, nobles" in text
    assert "1 unfinished game left out" in text
    assert "fair share" not in text


def test_the_page_does_not_grow_with_the_games(tmp_path):
    log = match_log(6) + game_log(NAMES, fault=(0, 1, "boom"))
    few, many = (report(tmp_path, log * times).stat().st_size for times in (3, 30))
    assert many < few * 1.03
