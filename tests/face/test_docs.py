"""The pages on the rules, positions and the API say what is so, and their examples run."""

import re
from pathlib import Path

import pytest
from support.commands import invoke
from support.figures import BUILDINGS

from pr_cli import Game, View
from pr_cli.notation import parse

ROOT = Path(__file__).parents[2]
RULE_ID = r"\b(?:[A-Z]{3}|X[12]|R)-\d+\b"


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def section(name, heading):
    return page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def cited_in(*folders):
    files = [path for folder in folders for path in (ROOT / folder).glob("*.py")]
    return {rule for path in files for rule in re.findall(RULE_ID, path.read_text("utf-8"))}


def test_each_rule_is_cited_by_a_test_and_each_id_cited_is_a_rule():
    defined = set(re.findall(rf"^(?:- \*\*|\| )({RULE_ID})", page("rules"), re.MULTILINE))
    assert cited_in("tests/core", "tests/face") == defined
    assert cited_in("pr_cli/core", "pr_cli/position") <= defined


def test_the_tables_of_buildings():
    rows = re.findall(r"^\| `([a-z-]+)` \|((?: \d+ \|){5})", page("rules"), re.MULTILINE)
    assert [(name, [int(n) for n in re.findall(r"\d+", row)]) for name, row in rows] == [
        (name, [row.cost, row.vp, row.circles, row.column, row.copies])
        for name, row in BUILDINGS.items()
    ]


def test_the_python_examples_run(capsys):
    exec("\n".join(blocks("python", "python")), {})
    assert capsys.readouterr().out.splitlines()[-1].startswith("role ")


@pytest.mark.parametrize("public", [Game, View])
def test_every_public_attribute_is_listed(public):
    listed = set(re.findall(r"`(?:Game\.)?(\w+)", section("python", public.__name__)))
    assert {name for name in dir(public) if not name.startswith("_")} <= listed


def test_the_moves_shown_are_moves():
    shown = re.findall(r"`([a-z-]+(?: [a-z0-9-]+)+)`", section("python", "Moves"))
    assert len(shown) > 20 and all(parse(move) == move for move in shown)


def test_every_key_of_a_position_is_listed():
    position = Game(seed=1).position()
    keys = {*position, *position["players"][0], *position["supply"], *position["rules"]}
    assert keys <= set(re.findall(r"`(\w+)`", section("positions", "Keys")))


def test_the_position_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("harbor.json").write_text(blocks("positions", "json")[0], encoding="utf-8")
    exec(blocks("positions", "python")[0], {})
    for command in blocks("positions", "sh")[0].splitlines():
        assert invoke(*command.split()[1:]).code == 0
