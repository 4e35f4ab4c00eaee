"""`score` on games of several kinds."""

import csv
import io
import json

import pytest
from support.commands import invoke
from support.logs import game_log, saved

from pr_cli import Rules
from pr_cli.api.rules import in_format
from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.logs.game_kinds import game_kind
from pr_cli.text.results.game_kinds import kind_line, rules_line

pytestmark = pytest.mark.usefixtures("in_tmp_path")

NAMES = ["ana", "ben", "=cleo"]
KIND = ["players", "rules", "format", "position", "kind"]
BASE = {"buildings": "base", "nobles": False, "balanced": False, "open_scores": False}
DEAR = Rules(house={"cost.harbor": 9})


def last_round(seed, lead=0, players=3, **keys):
    """A short game, which the seat `lead` wins."""
    seats = [{"vp": 20 * (seat == lead)} for seat in range(players)]
    position = {"format": 2, "ending": ["vp"], "players": seats} | keys
    return game_log(NAMES[:players], seed, position=position)


def scored(log, *options):
    return invoke("score", saved("log.jsonl", log), *options).out


def data_of(log):
    return json.loads(scored(log, "--format", "json"))


def sheet_of(log, *options):
    return list(csv.DictReader(io.StringIO(scored(log, "--format", "csv", *options))))


def figures(kind):
    return {key: value for key, value in kind.items() if key not in KIND}


@pytest.mark.parametrize(
    ("names", "rules", "line"),
    [
        (NAMES[:2], None, "2 players, base buildings"),
        (NAMES, Rules(nobles=True), "3 players, base buildings, nobles"),
        (NAMES, DEAR, "3 players, base buildings, cost.harbor=9"),
        (NAMES, Rules(["library"]), "3 players, chosen buildings (library)"),
        (NAMES, in_format(Rules(), 1), "3 players, base buildings, the rulings of format 1"),
    ],
)
def test_each_kind_gets_the_standings_that_it_would_get_alone(names, rules, line):
    usual, other = game_log(NAMES, 1), game_log(names, 1, rules)
    data = data_of(usual + other)
    assert (list(data), data["games"]) == (["games", "kinds"], 2)
    assert [kind["kind"] for kind in data["kinds"]] == ["3 players, base buildings", line]
    for kind, log in zip(data["kinds"], (usual, other), strict=True):
        assert kind["standings"] == data_of(log)["standings"]


def test_each_position_is_a_kind_and_no_format_pools_their_wins():
    first, second = last_round(1) + last_round(2), last_round(1, lead=1) + last_round(2, lead=1)
    kinds = data_of(first + second)["kinds"]
    rates = [{row["name"]: row["win_rate"] for row in kind["standings"]} for kind in kinds]
    assert rates == [{"ana": 1, "ben": 0, "=cleo": 0}, {"ana": 0, "ben": 1, "=cleo": 0}]
    assert [kinds[0][key] for key in KIND[:3]] == [3, BASE, 2]

    sheet, alone = sheet_of(first + second), sheet_of(first) + sheet_of(second)
    assert list(sheet[0]) == [*alone[0], *KIND]
    assert list(map(figures, sheet)) == alone
    assert [row["kind"] for row in sheet] == [kind["kind"] for kind in kinds for _ in NAMES]
    assert {row["name"] for row in sheet} == {"ana", "ben", "'=cleo"}

    parts = [
        f"{kind['kind']}\n{'=' * 80}\n{scored(log)}"
        for kind, log in zip(kinds, (first, second), strict=True)
    ]
    opening = "4 games of 2 kinds. Each kind has its own standings.\n"
    assert scored(first + second) == "\n\n".join([opening, *parts])


def test_a_position_is_the_same_whatever_the_order_of_its_keys_and_the_rules_that_it_states():
    position = {"ending": ["vp"], "players": [{"vp": 1, "doubloons": 2}, {}]}
    other = {"players": [{"doubloons": 2, "vp": 1}, {}], "ending": ["vp"], "rules": BASE}
    assert game_kind(2, Rules(), position) == game_kind(2, Rules(), other | {"format": 2})
    assert game_kind(2, Rules(), position) != game_kind(2, Rules(), None)


def test_a_deal_is_one_deal_although_games_of_another_kind_come_between():
    def game(seed, turn, **keys):
        position = {"format": 2, "ending": ["vp"], "players": [{"vp": 20}, {}]} | keys
        return game_log(NAMES[:2][:: 1 if turn else -1], seed, position=position)

    deals = [(seed, seed % 2) for seed in range(1, 9) for _ in range(3)]
    kinds = [[game(*deal, round=round) for deal in deals] for round in (1, 2)]
    mixed = data_of([game for pair in zip(*kinds, strict=True) for game in pair])
    assert list(map(figures, mixed["kinds"])) == list(map(data_of, kinds))
    apart = data_of([game(seed, seed % 2) for seed in range(24)])
    assert mixed["kinds"][0]["standings"][0]["win_low"] < apart["standings"][0]["win_low"]


def test_a_balance_comparison_has_two_kinds_with_the_seed_of_the_study():
    options = ("--players", 2, "--games", 3, "--seed", 5, "--jobs", 1, "--set", "bid.P1=50")
    assert invoke("balance", "random", *options, "--log", "study").code == 0
    ran = invoke("score", "study", "--format", "json")
    before, after = json.loads(ran.out)["kinds"]
    assert (before["rules"], after["rules"]) == (BASE, BASE | {"house": {"bid.P1": 50}})
    assert [(kind["games"], kind["seed"]) for kind in (before, after)] == [(3, 5)] * 2
    assert (after["by_seat"][0]["win_rate"], ran.err) == ([0, 1], "")


def test_a_match_keeps_its_seed_and_verdict_beside_games_of_another_kind():
    position = saved("start.json", {"ending": ["vp"], "players": [{}, {}]})
    options = ("--games", 4, "--jobs", 1, "--until-decided", "--position", position)
    played = invoke("match", "random", "greedy", *options, "--log", "m", "--format", "json")
    ran = invoke("score", saved("other", last_round(1)), "m", "--format", "json")
    other, match = json.loads(ran.out)["kinds"]
    assert figures(match) == json.loads(played.out)
    assert "verdict" in match and "seed" not in other


def test_unfinished_games_make_no_kind():
    cut = game_log(NAMES[:2], stop=3)
    assert "kinds" not in data_of(last_round(1) + cut)
    data = data_of(last_round(1) + cut + last_round(1, players=2))
    assert (list(data), len(data["kinds"])) == (["games", "kinds", "unfinished"], 2)


def test_per_game_has_the_kind_after_all_other_columns():
    log = game_log(NAMES[:2], 1, DEAR) + last_round(1)
    sheet = sheet_of(log, "--per-game")
    lines = list(map(json.loads, scored(log, "--per-game", "--format", "json").splitlines()))
    facts = "game seed seat name score win fault rounds end chips building_vp bonus nobles"
    assert list(sheet[0]) == list(lines[0]) == [*facts.split(), *BUILDING_IDS, "bid", *KIND]
    rules, line = BASE | {"house": {"cost.harbor": 9}}, "2 players, base buildings, cost.harbor=9"
    assert [lines[0][key] for key in KIND] == [2, rules, 2, None, line]
    assert (json.loads(sheet[0]["rules"]), sheet[0]["position"]) == (rules, "")
    assert sheet[-1]["kind"] == f"3 players, base buildings, from position {lines[-1]['position']}"


def test_the_table_of_games_numbers_the_kinds_only_if_there_are_several():
    assert "kind" not in scored(last_round(1) + last_round(2), "--per-game").lower()
    log = last_round(1) + last_round(1, players=2) + last_round(2)
    table, key = scored(log, "--per-game").split("\n\n")
    header, _, *rows = table.splitlines()
    assert (header.split()[-1], "".join(row[-1] for row in rows)) == ("kind", "11122111")
    assert [line[:17] for line in key.splitlines()] == ["Kind 1: 3 players", "Kind 2: 2 players"]


def test_a_kind_is_in_english_whatever_the_language():
    sheet = sheet_of(game_log(NAMES[:2], 1, Rules(balanced=True), stop=0), "--lang", "nl")
    assert sheet[0]["kind"] == "2 players, base buildings, balanced"


def test_an_earlier_format_is_named_once():
    rules = in_format(Rules(nobles=True), 1)
    assert rules_line(rules) == "base buildings, nobles, the rulings of format 1"
    assert kind_line(game_kind(4, rules, None)) == f"4 players, {rules_line(rules)}"
