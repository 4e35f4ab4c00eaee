import json
import re
import shlex
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from support.commands import invoke
from support.logs import game_log, logged_games, saved
from support.markup import commands, rows, section, words
from support.pages import report

from pr_cli import Rules
from pr_cli.logs.game_kinds import game_kind

NAMES = ["ana", "ben", "cleo"]


def match_log(games, rules=None):
    return "".join(
        game_log(NAMES[game % 3 :] + NAMES[: game % 3], game, rules) for game in range(games)
    )


def table_of(page, part, name):
    tables = section(page, part).split("<table")
    return rows(next(table for table in tables if f"<bdi>{name}<" in table))


def roles_of(page, name):
    return table_of(page, "roles", name)


def purchases_of(page, name):
    return table_of(page, "buildings", name)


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
        ratings = [f"{round(row[key]):+}" for key in ("rating", "rating_low", "rating_high")]
        assert standings[name][3].replace("\N{MINUS SIGN}", "-") == "{} {} to {}".format(*ratings)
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


@pytest.fixture
def one_kind(monkeypatch):
    """Count all games together, so that a test can fix each one's result by its position."""
    monkeypatch.setattr("pr_cli.web.reports.match.kind_of", lambda _: game_kind(3, Rules(), None))


def test_a_building_counts_only_where_it_was_in_play(tmp_path, one_kind):
    log = last_round(1, ["role builder", "build aqueduct"], buildings=["aqueduct"])
    page = report(tmp_path, log + last_round(2, ["role builder", "build small-indigo-plant"]))
    purchases = purchases_of(page, "ana")
    assert (purchases["aqueduct"][0], purchases["small indigo plant"][0]) == ("100%", "50%")


def test_only_a_clear_difference_in_wins_is_marked(tmp_path, one_kind):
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


def test_the_commands_on_the_page_run(tmp_path, one_kind, monkeypatch):
    folder = tmp_path / "my logs"
    folder.mkdir()
    monkeypatch.chdir(tmp_path)
    log = [last_round(1, ["role builder"], vp=vp) for vp in (1, 0, 2)]
    page = report(folder, "".join(log) + last_round(1, ["role builder"], fault=(0, 1, "boom")))
    for name, expected in (("losses", "--game 2 "), ("faults", "--game 4 --move 1")):
        command = commands(section(page, name).partition("<bdi>ana<")[2])[0].removeprefix("pr-cli ")
        assert expected in command
        assert invoke(*shlex.split(command)).code == 0


def test_mixed_and_unfinished_games_are_told_apart(tmp_path):
    log = match_log(2) + game_log(["ana"] * 5, 1, Rules(nobles=True)) + game_log(NAMES, stop=9)
    text = words(report(tmp_path, log).read_text("utf-8"))
    assert "3 games 2 kinds of game 1 unfinished game left out" in text
    assert "3 players, base buildings 2 games 5 players, base buildings, nobles 1 game" in text
    assert re.findall(r"fair share, (\d+)%", text) == ["33", "20"]


def test_each_kind_of_game_has_the_sections_that_it_would_have_alone(tmp_path):
    kinds = [
        [game_log(NAMES, seed, rules) for seed in range(3)]
        for rules in (Rules(), Rules(house={"bid.P1": 9}))
    ]
    parts = ("standings", "head-to-head", "by-seat", "spread", "sources", "roles", "buildings")
    alone = []
    for games in kinds:
        page = report(tmp_path, "".join(games))
        alone.append([words(section(page, part)) for part in parts])
    page = report(tmp_path, "".join(game for pair in zip(*kinds, strict=True) for game in pair))
    assert [[words(section(page, f"kind-{n}-{part}")) for part in parts] for n in (1, 2)] == alone
    assert page.read_text("utf-8").count('<table class="ranking">') == 2


def test_with_several_kinds_every_link_has_one_target_and_text_stays_text(tmp_path):
    message = '<b id="x" href="#y">'
    log = last_round(1, []) + last_round(1, [], vp=1, fault=(0, 0, message))
    page = report(tmp_path, log)
    text = page.read_text("utf-8").partition('<header class="masthead">')[2]
    ids = Counter(re.findall(' id="(.*?)"', text))
    targets = re.findall(' (?:href="#|aria-labelledby=")(.*?)"', text)
    assert set(ids.values()) == {1} and set(targets) <= set(ids)
    assert '<a class="alarm" href="#kind-2-faults">1 fault</a>' in text.partition("<main>")[0]
    assert message in words(section(page, "kind-2-faults"))
    for number, vp in ((1, 0), (2, 1)):
        [position] = map(json.loads, commands(section(page, f"kind-{number}-position")))
        assert position["players"][0]["vp"] == vp


def test_the_page_does_not_grow_with_the_games(tmp_path):
    def size(games):
        log = [last_round(seed, ["role builder"], fault=(0, 1, "boom")) for seed in range(games)]
        return report(tmp_path, "".join(log)).stat().st_size

    assert size(60) < size(6) * 1.03


def test_forfeits_are_in_neither_the_usual_win_rate_nor_the_chances_to_buy(tmp_path):
    """Ana buys a hacienda and wins whenever she does not fault."""
    log = [last_round(seed, ["role builder", "build hacienda"], vp=9) for seed in range(12)]
    log += [last_round(seed, [], vp=9, fault=(0, 0, "boom")) for seed in range(12, 36)]
    page = report(tmp_path, "".join(log))
    assert purchases_of(page, "ana")["hacienda"] == ["100%", "1.0", "100%"]
    assert "ana wins 100% if no fault" in words(section(page, "buildings"))
    for part in ("standings", "spread", "sources"):
        assert "its points are not counted" in section(page, part)


def test_copies_of_a_game_are_counted_once(tmp_path, one_kind):
    won = last_round(1, ["role builder", "build hacienda"], vp=9)
    lost = last_round(2, ["role builder", "build small-market"])
    page = report(tmp_path, (won + lost) * 12)
    assert "24 games 22 repeated games left out" in words(page.read_text("utf-8"))
    assert rows(section(page, "standings"))["ana"][4] == "2"
    assert purchases_of(page, "ana")["hacienda"][2] == "100%"
    assert section(page, "losses").count("As P1") == 1


def test_games_of_one_deal_are_one_piece_of_evidence(tmp_path, one_kind):
    log = [last_round(1, ["role builder", "build hacienda"], vp=vp) for vp in range(9, 21)]
    log += [last_round(seed, ["role builder", "build small-market"]) for seed in range(2, 22)]
    assert purchases_of(report(tmp_path, "".join(log)), "ana")["hacienda"][2] == "100%"


def test_the_losses_are_the_heaviest_of_different_deals(tmp_path, one_kind):
    games = [(1, 1), (1, 0), (1, 2), (2, 3), (3, 2), (4, 4)]
    log = "".join(last_round(seed, ["role builder", "pass"], vp=vp) for seed, vp in games)
    markup = section(report(tmp_path, log), "losses").split("<h3>")
    [own] = [part for part in markup if part.startswith("<bdi>ana<")]
    assert [command.split()[-4] for command in commands(own)] == ["2", "5", "4"]


def test_each_kind_and_cause_of_fault_has_an_example(tmp_path):
    messages = ["a", "a", "b", "c", "d", "slow"]
    log = [last_round(seed, [], fault=(0, 0, text)) for seed, text in enumerate(messages)]
    log[-1] = log[-1].replace('"error"', '"timeout"')
    page = report(tmp_path, "".join(log))
    causes = re.findall('<p class="cause">(.*?)</p>', section(page, "faults"))
    assert list(map(words, causes)) == ["error a", "error b", "error c", "timeout slow"]


def test_commands_name_no_pipe(tmp_path):
    log = last_round(1, []) + last_round(2, [], fault=(0, 0, "boom"))
    assert invoke("report", "-", "-o", tmp_path / "page.html", stdin=log).code == 0
    text = (tmp_path / "page.html").read_text("utf-8")
    assert {command.split()[2] for command in commands(text) if "--game" in command} == {"LOG"}
    assert "put its file for LOG" in text


def test_the_seed_and_the_starting_position_are_shown(in_tmp_path):
    position = {"ending": ["vp"], "players": [{"doubloons": 17}, {}]}
    saved("start.json", position)
    options = ["--position", "start.json", "--games", 4, "--seed", 77, "--jobs", 1]
    assert invoke("match", "random", "greedy", *options, "--log", "match.jsonl").code == 0
    page = report(Path.cwd(), Path("match.jsonl").read_text())
    assert "<li>seed 77</li>" in page.read_text("utf-8")
    assert "17 doubloons" in section(page, "position")
    assert list(map(json.loads, commands(section(page, "position")))) == [{"format": 2, **position}]


def test_every_section_has_a_link_at_the_top(tmp_path):
    text = report(tmp_path, last_round(1, []) + last_round(2, [])).read_text("utf-8")
    links = re.findall('href="#(.*?)"', re.search("<nav.*</nav>", text, re.S)[0])
    assert links == re.findall('<section id="(.*?)"', text)
    assert len(links) == 11


def test_two_programs_of_one_name_get_a_row_each(tmp_path):
    other = last_round(2, []).replace('"ana","spec":"random"', '"ana","spec":"greedy"')
    page = report(tmp_path, last_round(1, []) + other)
    assert set(rows(section(page, "standings"))) == {"Bot", "ana", "ana#2", "ben", "cleo"}


def rounds_of(page, name):
    parts = section(page, "by-round").split('<div class="by-round">')
    return next(part for part in parts if f"<bdi>{name}<" in part)


def test_the_figures_by_round_are_the_means_of_the_rows_of_score(tmp_path):
    page = report(tmp_path, match_log(7) + game_log(NAMES, 9, fault=(1, 60, "boom")))
    lines = invoke("score", tmp_path / "log.jsonl", "--per-round", "--format", "json").out
    own = [row for row in map(json.loads, lines.splitlines()) if row["name"] == "ben"]
    own = [row for row in own if not row["fault"]]
    ends = [row for row in own if row["round"] == row["rounds"]]
    lengths = sorted(row["rounds"] for row in ends)
    assert lengths[0] < lengths[3] < lengths[6]  # so that some rounds are too rare to be shown

    def cells(some):
        return [str(len(some))] + [
            f"{fmean(row[key] for row in some):.1f} "
            f"({fmean(row[f'winner_{key}'] for row in some):.1f})"
            for key in ("doubloons", "output", "score")
        ]

    assert rows(rounds_of(page, "ben")) == {
        "Round": ["Seats", "Money", "Output", "Points"],
        **{
            str(round): cells([row for row in own if row["round"] == round])
            for round in range(1, lengths[3] + 1)
        },
        "end": cells(ends),
    }


def test_a_bot_is_drawn_below_the_winners_that_it_trails_on_a_scale_for_all_bots(tmp_path):
    """Nobody scores in this last round, so ben wins with 5 points, and cleo has none."""
    moves = ["role craftsman", "role trader", "role captain"]
    page = report(tmp_path, last_round(1, moves) + last_round(2, moves))

    def heights(name, side):
        points = rounds_of(page, name).split("<figure>")[3]
        return set(
            re.findall('cy="(.*?)"', points.split(f'<g class="{side}">')[1].split("</g>")[0])
        )

    assert heights("ben", "own") == heights("cleo", "winners") == {"0.00%"}
    assert heights("cleo", "own") == {"100.00%"}


def test_a_bot_that_forfeits_every_game_has_no_charts(tmp_path):
    page = report(tmp_path, "".join(last_round(seed, [], fault=(0, 0, "boom")) for seed in (1, 2)))
    assert sorted(re.findall("<bdi>(.*?)<", section(page, "by-round"))) == ["ben", "cleo"]
