"""The lists and tables in the docs are right and complete."""

import json
import re

import pytest
from support.commands import invoke
from support.docs import ROOT, page, section
from support.matches import QUICK, furnish
from support.printed import BUILDINGS

from pr_cli import Game, View
from pr_cli.api.notation import parse
from pr_cli.api.view_parts import PastMove
from pr_cli.cli.match import command

RULE_ID = r"\b(?:[A-Z]{3}|X[12]|R)-\d+\b"


def cited_in(*folders):
    files = [path for folder in folders for path in (ROOT / folder).glob("*.py")]
    return {rule for path in files for rule in re.findall(RULE_ID, path.read_text("utf-8"))}


def test_each_rule_is_cited_by_a_test_and_each_id_cited_is_a_rule():
    defined = set(re.findall(rf"^(?:- \*\*|\| )({RULE_ID})", page("rules"), re.MULTILINE))
    assert cited_in("tests/core", "tests/api") == defined
    assert cited_in("pr_cli/core", "pr_cli/api/position") <= defined


def test_the_tables_of_buildings():
    rows = re.findall(r"^\| `([a-z-]+)` \|((?: \d+ \|){5})", page("rules"), re.MULTILINE)
    assert [(name, [int(n) for n in re.findall(r"\d+", row)]) for name, row in rows] == [
        (name, [row.cost, row.vp, row.circles, row.column, row.copies])
        for name, row in BUILDINGS.items()
    ]


@pytest.mark.parametrize("public", [Game, View])
def test_every_public_attribute_is_listed(public):
    listed = set(re.findall(r"`(?:Game\.)?(\w+)", section("python", public.__name__)))
    assert {name for name in dir(public) if not name.startswith("_")} <= listed


@pytest.mark.parametrize(
    ("heading", "part"),
    [
        ("field of a player", lambda view: view.me),
        ("field of a preview", lambda view: view.preview("pass")[0]),
        ("field of `phase`", lambda view: view.phase),
        ("field of a ship", lambda view: view.ships[0]),
        ("field of `supply`", lambda view: view.supply),
        ("field of a building", lambda view: view.buildings["harbor"]),
        ("field of a move in `history`", lambda view: PastMove(0, view.legal[0], False, None)),
    ],
)
def test_each_part_of_a_view_has_a_table_of_exactly_its_fields(heading, part):
    game = Game(seed=1)
    game.play("role builder")
    fields = {name for name in dir(part(game.view(0))) if not name.startswith("_")}
    table = section("python", "View").split(f"| {heading} |")[1].split("\n\n")[0]
    first_cells = re.findall(r"^\| (.*?) \|", table, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", " ".join(first_cells))) == fields - set(dir(tuple))


def test_the_moves_shown_are_moves():
    shown = re.findall(r"`([a-z-]+(?: [a-z0-9-]+)+)`", section("python", "Moves"))
    assert len(shown) > 20 and all(parse(move) == move for move in shown)


def test_every_key_of_a_position_is_listed():
    position = Game(seed=1).position()
    keys = {*position, *position["players"][0], *position["supply"], *position["rules"]}
    assert keys <= set(re.findall(r"`(\w+)`", section("positions", "Keys")))


def test_every_flag_and_key_of_a_match_is_listed(tmp_path, in_tmp_path):
    furnish(tmp_path)
    options = ("--games", 1, "--until-decided", "--log", "m.jsonl")
    invoke("match", "random", "miser.py", *QUICK, *options)
    data = json.loads(invoke("score", "m.jsonl", "--format", "json").out)
    header = invoke("score", "m.jsonl", "--format", "csv").out.split(",")[:13]
    flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
    pages = page("matches") + page("standings")
    names = [*data, *data["standings"][0], *data["by_seat"][0], *header, *flags]
    assert [name for name in names if not re.search(f"`{name}[` ]", pages)] == []
