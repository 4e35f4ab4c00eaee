"""A thing answers to all its names, and no name silently means two things."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import moves_in
from support.scenario import barrels
from support.typed_lines import OWNER, RICH, typed

from pr_cli import Game, IllegalMove
from pr_cli.api.game import game_as_seen
from pr_cli.api.legal_moves import legal_moves
from pr_cli.api.names import THINGS, VERBS, move_name
from pr_cli.api.notation import MOVES
from pr_cli.prompt.command_words import COMMAND_WORDS
from pr_cli.prompt.input_line import Misspelled, read_line, read_tiles
from pr_cli.prompt.typed_moves import meant_in_full
from pr_cli.text import vocabulary
from pr_cli.text.rulebook.topics import TOPICS, topic_named
from pr_cli.text.vocabulary import key_of, keys_of, names_of
from pr_cli.util.language import in_language, languages

pytestmark = pytest.mark.usefixtures("in_tmp_path")

TWO_MEANINGS = {
    **{name: {"settler", "colonist"} for name in ("kolonist", "colono")},
    **{
        name: {"small-warehouse", "large-warehouse"}
        for name in ("pakhuis", "magazzino", "magatzem", "magazyn")
    },
}


def at(first, *moves, players=3, **keys):
    game = Game.from_position({"players": [first, *[{}] * (players - 1)], **keys}, 1)
    for move in moves:
        game.play(move)
    return game_as_seen(game, game.seat)


def test_only_the_known_names_have_two_meanings():
    meanings = defaultdict(set)
    for thing in THINGS:
        for key in keys_of("name", thing):
            meanings[key].add(thing)
    assert {key: things for key, things in meanings.items() if len(things) > 1} == TWO_MEANINGS


def test_every_other_name_is_of_something_that_exists():
    ids = {"name": THINGS, "verb": VERBS, "topic": TOPICS, "filler": ("article", "preposition")}
    assert [(k, id) for k, id in vocabulary._names() if k in ids and id not in ids[k]] == []


def test_no_command_hides_a_name_or_the_start_of_an_id():
    taken = {key for thing in THINGS for key in keys_of("name", thing)}
    taken |= {key for verb in VERBS for key in keys_of("verb", verb)} - keys_of("command", "keep")
    words = {word for move in MOVES.values() for word in re.split("[ -]", move)}
    taken |= {word[:length] for word in words for length in range(len(word) + 1)}
    commands = [key for word in COMMAND_WORDS for key in keys_of("command", word)]
    assert len(commands) == len(set(commands))
    assert taken & set(commands) == set()


def test_rules_knows_every_name_with_or_without_accents():
    for kind, things in [("name", THINGS), ("topic", TOPICS)]:
        for thing in things:
            for name in names_of(kind, thing):
                plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
                if key_of(name) not in TWO_MEANINGS:
                    assert topic_named(name) == topic_named(thing), name
                    assert set(name) & set("łß") or topic_named(plain.upper()) == topic_named(
                        thing
                    ), name


@pytest.mark.parametrize("language", languages())
def test_at_the_prompt_every_name_is_its_own_move_or_is_asked_about(language):
    """With so many moves legal, a name that an id begins with would be caught too."""
    goods = ["corn", "indigo", "sugar", "tobacco", "coffee"]
    states = [
        at({}, players=4),
        at({}, rules={"buildings": "draft"}),
        at({"doubloons": 20}, "role builder", rules={"nobles": True}),
        at({}, "role settler", players=4, face_up=goods),
        at(barrels(**dict.fromkeys(goods, 1)), "role trader"),
    ]
    asked_about = set()
    with in_language(language):
        for state in states:
            for move in legal_moves(state):
                assert read_line(move_name(move), state) == [move]
                for name in names_of("name", move.partition(" ")[2]) if " " in move else ():
                    try:
                        assert read_line(name, state) == [move], name
                    except IllegalMove as refusal:
                        assert move_name(move) in str(refusal)
                        asked_about.add(key_of(name))
    assert asked_about == {"pakhuis", "magazzino", "magatzem", "magazyn"}


@pytest.mark.parametrize("language", languages()[1:])
def test_a_move_as_it_is_shown_needs_no_menu(language):
    moves = {move.verb + str(move.noble): move for move in MOVES.values() if not move.size}
    del moves["takeFalse"]  # "neem kolonist" is also to take the settler, which a menu settles
    with in_language(language):
        assert [meant_in_full(move_name(m), None) for m in moves.values()] == list(moves.values())


@pytest.mark.parametrize(
    ("lang", "first", "lines", "made"),
    [
        ("en", RICH, "take mayor", ["role mayor"]),
        ("en", RICH, "Bürgermeister", ["role mayor"]),
        ("en", RICH, "buergermeister.", ["role mayor"]),
        ("ca", RICH, "tria l'alcalde", ["role mayor"]),
        ("nl", RICH, "kolonist\nneem steengroeve", ["role settler", "plant quarry"]),
        ("en", RICH, "planter\nKAMIENIOLOM", ["role settler", "plant quarry"]),
        ("en", RICH, "take the builder; buy a hacienda", ["role builder", "build hacienda"]),
        ("en", RICH, "builder\nlarge indigo plant", ["role builder", "build indigo-plant"]),
        ("en", RICH, "builder\nbuy hac", ["role builder", "build hacienda"]),
        ("en", RICH, "builder\nskip", ["role builder", "pass"]),
        ("nl", RICH, "bouwh\nkl mar", ["role builder", "build small-market"]),
        ("it", RICH, "costruttore\nmagazzino", ["role builder", "build small-warehouse"]),
        ("it", barrels(corn=6, sugar=1), "cap\nmais", ["role captain", "ship corn 6"]),
        ("ca", barrels(corn=1, sugar=1), "capita\nblat de moro 5", ["role captain", "ship corn 5"]),
        ("en", OWNER, "uit kleine markt; sindaco", ["off small-market", "role mayor"]),
        ("en", RICH, "P1: handelaar\nP1: pas\nP2: kapitein", ["role trader", "role captain"]),
    ],
)
def test_the_ways_that_people_put_a_move(lang, first, lines, made):
    assert typed(lines, first, lang=lang).code == 3
    assert moves_in("log") == made


@pytest.mark.parametrize(
    "line",
    [
        "indaco, indaco grande, mais granturco",
        "anyil tintoreria gran blat de moro blat de moro",
        "houd maïs Mais",
        "put indigo large indigo plant corn corn",
        "place indigo place indigo-plant, metti mais mais",
        "vul indigo xyz indigoververij s maïs maïs",
    ],
)
def test_places_in_a_line_go_by_all_their_names(line):
    assert typed(f"mayor\n{line}", OWNER).code == 3
    assert moves_in("log")[1:] == ["place indigo", "place indigo-plant", "place corn", "place corn"]


@pytest.mark.parametrize("lang", languages())
def test_what_an_id_begins_with_keeps_its_meaning_in_every_language(lang):
    """In Italian "r s" begins the mayor, and in 1897 the zoning office is the land-office."""
    typed("r s", lang=lang)
    assert moves_in("log") == ["role settler"]
    typed("builder\nzoning office", {"doubloons": 9}, lang=lang, rules={"nobles": True})
    assert moves_in("log")[1:] == ["build zoning-office"]


@pytest.mark.parametrize(
    ("lang", "first", "lines", "reason"),
    [
        ("en", RICH, "burgem", "'burgem' is not a move"),
        ("ca", RICH, "co", "'co' pot ser càrrec colonitzador, càrrec constructor"),
        (
            "it",
            {"doubloons": 9},
            "builder\nmagazzino",
            "piccolo magazzino o compra grande magazzino",
        ),
        ("it", RICH, "builder\nHafen", "riga 2: porto ti costa 7; ne hai 4"),
        ("en", {"doubloons": 1}, "builder\nbuy zoning office", "zoning-office is not in this game"),
        ("en", RICH, "builder\nno", "'no' is not a move"),
        ("it", OWNER, "mayor\nindaco grande magazzino", "usa le virgole"),
        ("nl", RICH, "undo", "terugnemen kan niet"),
        (
            "nl",
            RICH,
            "bouw haven",
            "'bouw haven' kan niet bij deze beslissing; de mogelijke zetten",
        ),
    ],
)
def test_what_is_not_sure_is_not_guessed(lang, first, lines, reason):
    ran = typed(lines, first, lang=lang)
    assert (ran.code, len(moves_in("log"))) == (2, lines.count("\n"))
    assert reason in ran.err


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("nl", "uit burgemeester; aan burgemeester; rol landbouwer; plant steengroeve"),
        ("nl", "weiger burgemeester; gebruik burgemeester; landbouwer; neem steengroeve"),
        ("it", "spegni sindaco; accendi sindaco; ruolo colonizzatore; pianta cava"),
        ("it", "rifiuta sindaco; usa sindaco; personaggio colonizzatore; prendi cava"),
        ("ca", "apaga alcalde; encén alcalde; rol colonitzador; planta pedrera"),
        ("ca", "rebutja alcalde; usa alcalde; càrrec colonitzador; agafa pedrera"),
    ],
)
def test_the_verbs_of_players_and_those_of_earlier_menus_are_both_read(language, lines):
    typed(lines, lang=language)
    assert moves_in("log") == ["off mayor", "on mayor", "role settler", "plant quarry"]


@pytest.mark.parametrize(
    ("word", "topic"),
    [("personaggi", "roles"), ("càrrec", "roles"), ("ruoli", "roles"), ("startspeler", "governor")],
)
def test_rules_knows_the_words_of_native_rule_books(word, topic):
    assert topic_named(word) == topic_named(topic)


def test_a_player_with_no_name_is_called_so_in_the_language_but_not_in_the_log():
    assert "P1 giocatore, scegli un personaggio:" in typed("", lang="it").out
    assert '"name":"human"' in Path("log").read_text()


def test_a_suggestion_comes_with_the_whole_line():
    with pytest.raises(Misspelled, match="did you mean 'place small-market'") as slip:
        read_line("keep kleinemarkd corn", at(OWNER, "role mayor"))
    assert slip.value.line == "keep; place small-market; place corn"
    with pytest.raises(Misspelled, match="did you mean 'coffee'") as slip:
        read_tiles("cor kofie sugar")
    assert slip.value.line == "corn coffee sugar"


def test_tiles_are_told_by_any_name():
    assert read_tiles("blat de moro, Café tytoń") == ["reveal corn coffee tobacco"]
    with in_language("nl"):
        assert read_tiles("onthul ma ko") == ["reveal corn coffee"]
    assert invoke("rules", "mais").out == invoke("rules", "goods").out
