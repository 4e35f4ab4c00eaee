"""The hosted page with a stand-in for the server, which shows it any position."""

import json
import random
import time
from functools import cache
from pathlib import Path

from support.hosting import PATIENCE

from pr_cli import Game, Rules
from pr_cli.api.game import game_as_seen
from pr_cli.util.language import in_language
from pr_cli.web.table.components import components
from pr_cli.web.table.drawn_table import drawn_table, prices
from pr_cli.web.table.hosted import FILES, app_page
from pr_cli.web.table.question import early_placing, placing_preview, question

SITE = "http://127.0.0.1/under/a/path/"  # every request is answered in the test
NAMES = ("Ann", "Ben", "Cleo", "Dov", "Eve")
NO_STORY = {"first": 0, "entries": [], "is_first_part": True, "results": []}

_LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
_SEAT = {"name": "Ann", "label": "Ann", "bot": None, "present": True, "resigned": False}
_TABLE = {"status": "playing", "rule_words": [], "timer": 0, "pace": 0, "watchers": 0}


class Board:
    """A page, and the moves that it has sent.

    While `is_silent`, the stand-in answers nothing. While `is_live`, it plays the moves.
    """

    def __init__(self, page, language="en"):
        with in_language(language):
            self._html = app_page()
        self.page, self.sent, self.hellos = page, [], 0
        self.is_silent = self.is_live = False
        self._language, self._question = language, 0
        self._socket = self._game = self._room = None
        page.route("**/*", self._serve)
        page.route_web_socket("**/*", self._connect)
        page.goto(SITE + "a" * 16)
        self.wait_for(lambda: self._socket)

    def _serve(self, route):
        name = route.request.url.removeprefix(f"{SITE}static/")
        body, kind = FILES.get(name) or (self._html, "text/html")
        route.fulfill(body=body, content_type=kind)

    def _connect(self, socket):
        socket.on_message(lambda text: self._answer(socket, json.loads(text)))

    def _answer(self, socket, request):
        self._socket, done = socket, {"type": "done", "id": request.get("id")}
        if request["type"] == "preview":
            state = game_as_seen(self._game, self._seat)
            done["preview"] = placing_preview(state, self._seat, request["moves"])
        elif request["type"] == "hint":
            choice = {"moves": self._game.legal[:1], "words": "this one", "estimate": "wins 60%"}
            done |= {"choices": [choice] * 3, "reasons": [{"title": "Why", "lines": ["So. " * 60]}]}
        elif request["type"] == "undo":
            self.sent.append("undo")
        elif request["type"] == "move":
            self.sent.append(request["move"])
            if self.is_live:
                self._game.play(request["move"])
                self._tell()
        elif request["type"] == "hello":
            self.hellos += 1
            if self._game and not self.is_silent:
                self._tell()
        if not self.is_silent:
            socket.send(json.dumps(done))

    def _tell(self):
        game, seat = self._game, self._seat
        state = game_as_seen(game, seat)
        self._question += 1
        table = _TABLE | {"seats": [_SEAT] * len(NAMES)}
        you = {"seat": seat, "maker": False, "may_help": True, "may_assign": []}
        with in_language(self._language):
            news = {
                "type": "game",
                "fresh": True,
                "question": self._question,
                "deciding": game.seat,
                "seconds_left": None,
                "components": components(game.view(0), self._names[: game.players]),
                "table": drawn_table(state),
                "prices": prices(state, seat),
                "story": NO_STORY,
                "asked": question(state) if seat == game.seat else None,
                "early": early_placing(state, seat),
                "can_undo": True,
                "guide": None,
                "result": None,
            }
        if (table, you) != self._room:
            self._room = table, you
            self._socket.send(json.dumps({"type": "table", "table": table, "you": you}))
        self._socket.send(json.dumps(news | self._keys))

    def wait_for(self, condition):
        """Poll `condition`. Playwright runs our socket's handlers only during one of its calls."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "the page sent nothing"
            self.page.wait_for_timeout(5)

    def _wait_until_drawn(self):
        drawn = "(number) => document.querySelector('#game').dataset.question == number"
        self.wait_for(lambda: self.page.evaluate(drawn, self._question))
        return self.page

    def show(self, game, seat=None, names=NAMES, **keys):
        """Show `game` to `seat`, by default the deciding one. `keys` replace the message's own."""
        self._game, self._seat = game, game.seat if seat is None else seat
        self._names, self._keys = names, keys
        self.sent.clear()
        self.page.evaluate("document.body.click()")  # so the next click continues no earlier one
        self._tell()
        return self._wait_until_drawn()

    def reload(self):
        self._room = None
        self.page.reload()
        return self._wait_until_drawn()

    def move(self):
        """The next move that the page sends, once the page has had its answer."""
        self.wait_for(lambda: self.sent)
        self.wait_for(lambda: self.page.get_attribute("#turn", "aria-busy") == "false")
        return self.sent.pop()

    def layout_faults(self):
        """What is off the screen, covered or cut short."""
        return self.page.evaluate(_LAYOUT_FAULTS)


@cache
def positions(players):
    """Each decision of some random games with all the buildings, as a game and its legal moves."""
    found = []
    for seed in range(40):
        game, dice = (
            Game(players, seed=seed, rules=Rules("draft", nobles=True)),
            random.Random(seed),
        )
        while not game.over:
            found.append((game.copy(), game.legal))
            game.play(dice.choice(game.legal))
    return found


def most_crowded_of_each_decision(players):
    """By decision, the game of `positions` with the most legal moves, and then the latest round."""
    ordered = sorted(positions(players), key=lambda each: (len(each[1]), each[0].round))
    return {game.decision: game for game, _ in ordered}
