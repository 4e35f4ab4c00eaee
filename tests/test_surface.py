"""What users may rely on. Whatever is released here has to be kept, so add to it with care."""

import inspect
import re

import click
import pytest
from support.commands import invoke
from support.docs import ROOT
from support.logs import game_log, saved

import pr_cli
import pr_cli.env
from pr_cli import Game, IllegalMove, Move, Rules, View, load_bot, read_log
from pr_cli.cli.main import cli

NAMES = {
    pr_cli: """Game(players=4, seed=None, rules=None) IllegalMove Move View
        Rules(buildings='base', nobles=False, balanced=False, open_scores=False, house=None)
        compare_bots(new, old, *, against=(), games=None, margin=None, players=None, seed=None,
            rules=None, jobs=None, position=None, log=None, resume=False, move_time=None,
            clock=None, isolate=None, cluster=None)
        load_bot(spec) rank_moves(view, playouts=None, time=None) read_log(path)
        run_match(seats, *, games=None, players=None, seed=None, rules=None, jobs=None,
            position=None, log=None, resume=False, until_decided=False, expect=(), move_time=None,
            clock=None, isolate=None, cluster=None)""",
    pr_cli.env: """ACTIONS encode(view) env(players=4, rules=None, render_mode=None)
        gym_env(opponents=('greedy', 'greedy', 'greedy'), rules=None, seat=None,
            render_mode=None)
        vector_env(num_envs, opponents=('greedy', 'greedy', 'greedy'), rules=None, seat=None, *,
            players=None, autoreset_mode='NextStep', render_mode=None, max_episode_steps=None)""",
}
MEMBERS = {
    "game": """seed rules players over seat decision legal switches round end scores winners
        from_position(data, seed=None) play(move) view(seat) position() copy() evaluate() key()
        playout(seed=None, *, policy='random', epsilon=0, rounds=None) placements(limit)""",
    "rules": "buildings nobles balanced open_scores house",
    "move": "verb role good tile building size noble",
    "view": """seat decision legal switches me players format rules round governor ending over
        time_left roles taken library_spent face_up unseen discard ships trading_house colonist_ship
        noble_ship supply phase buildings history rng price(building, chooser=None, seat=None)
        sale_price(good, chooser=None, seat=None) output(seat=None) score(seat=None) position()
        sample(seed=None) preview(move) buildable(chooser=None, seat=None)
        bonus(building, seat=None)""",
    "player": """doubloons vp goods island city off colonists nobles free_island free_city
        empty_circles jobs""",
    "preview": "doubloons vp goods colonists nobles score",
    "supply": "colonists nobles vp quarries goods buildings",
    "ship": "size good load",
    "phase": "role chooser used",
    "building": "cost vp circles spaces column good",
    "bot": "choose(view)",
}
GAME_FLAGS = """--buildings --nobles --balanced --open-scores --move-time --clock --isolate
    --no-isolate --set"""
FLAGS = {
    "play": f"""--seed --log --no-log --resume --position --format=table|json|quiet
        --tiles=seed|ask --from --game --move --coach --lang {GAME_FLAGS}""",
    "match": f"""--games --players --jobs --seed --log --resume --position --until-decided --expect
        --junit --summary --cluster --format=table|json|csv {GAME_FLAGS}""",
    "score": "--format=table|json|csv --per-game --per-round --lang",
    "replay": "--game --move --format=table|json|position --lang",
    "analyze": """--game --seat --bot --games --save-positions --playouts --format=table|json
        --jobs --lang""",
    "report": "-o --output --game --analyze --lang",
    "bots": "",
    "new-bot": "",
    "check-bot": f"""--games --players --seed --log --positions --min-right --junit --summary
        --format=table|json {GAME_FLAGS}""",
    "rules": "--lang",
    "tournament": f"""--out --with --memory
        --sandbox --no-sandbox --forbid=network|auto|nothing
        --games --players --jobs --seed --position --expect
        --cluster --format=table|json|csv {GAME_FLAGS}""",
    "balance": f"""--games --players --jobs --seed --log --resume --position --cluster -o --output
        --format=table|json|csv {GAME_FLAGS}""",
    "learn": "--lang",
    "host": """--port --bind --dir --public-url --timer --allow-help --no-browser --seed --lang
        --webhook
        --buildings --nobles --balanced --open-scores --set""",
    "export": "-o --output --bot",
    "join": """--name --watch --format=table|json|quiet --lang --move-time --clock --isolate
        --no-isolate""",
    "mcp": "--name --seed --dir",
    "compare": f"""--since --against --margin --games --players --jobs --seed --log --resume
        --position --cluster --junit --summary --format=table|json {GAME_FLAGS}""",
    "tune": f"""--against --games --players --jobs --seed --log --resume --position --cluster
        --format=table|json {GAME_FLAGS}""",
    "practice": "--count --player --file --seed --lang",
}


def entries(text):
    return sorted(re.findall(r"\w+(?:\(.*?\)(?= |$))?", " ".join(text.split())))


def described(owner, name):
    """With its parameters if users call it. Compiled code keeps no annotations."""
    thing = getattr(owner, name)
    if not callable(thing) or thing in (IllegalMove, Move, View):
        return name
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(thing).parameters.values()
        if not parameter.name.startswith("_")
    ]
    return f"{name}{inspect.Signature(parameters)}"


def public_names(thing):
    """Less those that come from `str`, `tuple` or a library's class."""
    bases = [base for base in type(thing).__mro__ if not base.__module__.startswith("pr_cli")]
    inherited = {name for base in bases for name in dir(base)}
    return {name for name in dir(thing) if not name.startswith("_")} - inherited


@pytest.mark.parametrize("module", NAMES, ids=lambda module: module.__name__)
def test_the_names(module):
    assert sorted(described(module, name) for name in module.__all__) == entries(NAMES[module])


@pytest.mark.parametrize("kind", MEMBERS)
def test_the_members(kind):
    game = Game(3, seed=1)
    game.play("role builder")
    view = game.view(0)
    thing = {
        "game": game,
        "rules": Rules(),
        "move": game.legal[0],
        "view": view,
        "player": view.me,
        "preview": view.preview("pass")[0],
        "supply": view.supply,
        "ship": view.ships[0],
        "phase": view.phase,
        "building": view.buildings["harbor"],
        "bot": load_bot("greedy"),
    }[kind]
    assert sorted(described(thing, name) for name in public_names(thing)) == entries(MEMBERS[kind])


def test_an_event_of_the_history():
    table = pr_cli.env.env()
    table.step(0)
    assert public_names(table.game.view(0).history[0]) == {"seat", "move", "forced", "tile"}


def test_a_logged_game_has_what_the_docs_list(tmp_path):
    (game,) = read_log(saved(tmp_path / "log", game_log(["a", "b"], fault=(0, 1, "oops"), stop=2)))
    names = {"number", "seed", "rules", "seats", "faults", "scores", "winners", "steps"}
    assert public_names(game) == names
    assert described(game, "steps") == "steps()"
    assert {"name", "spec"} == public_names(game.seats[0])
    assert {"seat", "kind", "message"} == public_names(game.faults[0])


def test_the_environments_add_little_to_their_libraries():
    assert "game" in public_names(pr_cli.env.env())
    added = public_names(pr_cli.env.gym_env()) - {"action_space", "observation_space"}
    assert added == {"game", "seat", "action_masks"}
    added = public_names(pr_cli.env.vector_env(1)) - {"action_space", "observation_space"}
    assert added == {"call", "num_envs", "single_action_space", "single_observation_space"}


def flags_of(command):
    for option in cli.get_command(click.Context(cli), command).params:
        if isinstance(option, click.Option):
            choices = "|".join(getattr(option.type, "choices", ()))
            for flag in option.opts + option.secondary_opts:
                yield f"{flag}={choices}" if choices else flag


def test_the_commands():
    assert cli.list_commands(click.Context(cli)) == list(FLAGS)


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags(command):
    assert sorted(flags_of(command)) == sorted(FLAGS[command].split())


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_is_listed_and_its_help_has_an_example(command):
    assert f"\n  {command} " in invoke("--help").out
    assert f"  pr-cli {command}" in invoke(command, "--help").out.partition("Example")[2]


def test_the_docs_name_every_flag():
    docs = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    flags = set(re.findall(r"--[a-z-]+", " ".join(FLAGS.values())))
    assert flags <= set(re.findall(r"--[a-z-]+", docs))
