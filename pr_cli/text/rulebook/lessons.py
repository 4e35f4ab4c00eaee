"""The lessons of the guided game: the aim of the game, and each role with advice on it.

A terminal and a browser show the same lessons. Only the notes on how to answer differ.
"""

from typing import NamedTuple

from pr_cli.api.names import name_of
from pr_cli.text.rulebook.rule_texts import worded
from pr_cli.util.language import N_, _
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.text import wrapped

_WELCOME = (
    N_(
        "You win with the most victory points (VP). They come from shipping barrels of goods, and "
        "from buildings. Buildings cost doubloons, which you earn mostly by selling barrels."
    ),
    N_(
        "To make a barrel you need a plantation with a colonist on it and, for all but corn, a "
        "colonist in the matching production building too."
    ),
    N_(
        "In each round every player chooses one role. Then everyone does what that role does, but "
        "its chooser goes first and gets a little more. A role that no one chooses gains a "
        "doubloon."
    ),
    N_(
        "The game ends with the round in which the colonists or the VP chips run out, or a city "
        "is full. This one has few colonists and chips, so it lasts about six rounds where a real "
        "one lasts about fifteen. Each role is explained when it is first chosen."
    ),
)
_HOW_TO_TYPE = N_(
    "You are P1, with a head start. Answer with a number from the menu. At any time you may type "
    "`hint` for advice, `undo` to go back, or `rules` and any word that you see. In [x.], x is a "
    "colonist and the dot is room for one."
)
_HOW_TO_CLICK = (
    N_(
        "Your own board has your island, for plantations, and your city, for buildings. Tap or "
        "point at a role or a building to read what it does."
    ),
    N_("When you are to choose a role, its card shows what it would bring each player."),
    N_(
        "You have a head start, and a guide that says what to try next. Choose among the things "
        "that have a gold edge; a star marks the guide's choice."
    ),
)
_HOW_TO_TYPE_PLACES = N_(
    "If you have a choice, type the places in one line, such as `indigo corn`. `keep` puts the old "
    "ones back where they stood, and `auto` places them all for you."
)
_LESSONS = {
    "settler": (
        N_(
            "Everyone may take one of the face-up plantations. The chooser may take a quarry "
            "instead, which makes buildings 1 doubloon cheaper."
        ),
        N_(
            "A tile works only once a colonist is on it. Corn needs no building and is good for "
            "shipping. Tobacco and coffee need dear buildings, and sell best."
        ),
    ),
    "mayor": (
        N_(
            "The colonists on the colonist ship are dealt out, and the chooser gets one more. "
            "Then everyone places their colonists on tiles and buildings, old ones too."
        ),
        N_(
            "Each circle is room for one colonist. Give a plantation and its production building "
            "one each. They stay there until the next mayor."
        ),
    ),
    "builder": (
        N_(
            "Everyone may buy one building, and the chooser pays 1 doubloon less. Each building "
            "scores its VP, but does its work only with a colonist on it."
        ),
        N_(
            "A production building turns a plantation's crop into barrels: your indigo needs a "
            "small-indigo-plant. The others each change one rule in your favour. You may also "
            "pass, and save for something better."
        ),
    ),
    "craftsman": (
        N_(
            "Everyone gets a barrel for each occupied plantation that has a colonist in a "
            "production building to match; corn needs no building. The chooser gets one barrel "
            "more."
        ),
        N_(
            "Barrels score nothing by themselves. The trader turns them into doubloons and the "
            "captain into VP, so look at who chooses next."
        ),
    ),
    "trader": (
        N_(
            "Everyone may sell one barrel: corn for 0 doubloons, indigo for 1, sugar for 2, "
            "tobacco for 3 and coffee for 4. The chooser gets 1 more."
        ),
        N_(
            "The trading house takes only one of each kind, and {house} in all, and is emptied "
            "when it is full. So it pays to sell first."
        ),
    ),
    "captain": (
        N_(
            "Everyone loads barrels on the ships, in turn, for 1 VP a barrel. Whoever can load "
            "must. The chooser gets 1 VP more for loading."
        ),
        N_(
            "A ship carries one kind, and no two ships the same. Afterwards each player keeps "
            "just one barrel, unless they have a warehouse, and the rest spoil."
        ),
    ),
    "prospector": (
        N_(
            "The chooser takes 1 doubloon, and no one else gets anything. It is a good choice "
            "when the other roles would help your opponents more than you."
        ),
    ),
}
ROLES = tuple(_LESSONS)


class Lesson(NamedTuple):
    """One page of the guided game, in the current language."""

    title: str
    paragraphs: list[str]

    def printed(self, style: Style = PLAIN) -> str:
        """Return the page as text for a terminal, in `style`."""
        body = "\n\n".join(map(wrapped, self.paragraphs))
        return f"{style.paint(wrapped(self.title), bold=True, fg='green')}\n{body}"


def welcome(is_typed: bool) -> Lesson:
    """Return the page that opens the guided game. `is_typed` is false in a browser."""
    paragraphs = (*_WELCOME, _HOW_TO_TYPE) if is_typed else _WELCOME
    return Lesson(_("How to win at Puerto Rico"), list(map(worded, paragraphs)))


def how_to_click() -> Lesson:
    """Return the page that follows the welcome in a browser."""
    return Lesson(_("What you see"), list(map(worded, _HOW_TO_CLICK)))


def role_summary(role: str) -> str:
    """Return one paragraph on what `role` does."""
    return worded(_LESSONS[role.removesuffix("-2")][0])


def lesson(role: str, chooser: str | None, is_typed: bool) -> Lesson:
    """Return the page on `role`, which `chooser` has just chosen.

    `chooser` is None for a role that no one chose before the game ended. `is_typed` is false in a
    browser.
    """
    if chooser is None:
        title = _("A role that no one chose: {role}", role=name_of(role))
    else:
        title = _("A new role, chosen by {player}: {role}", player=chooser, role=name_of(role))
    notes = [_HOW_TO_TYPE_PLACES] if is_typed and role == "mayor" else []
    return Lesson(title, list(map(worded, [*_LESSONS[role], *notes])))


def farewell(is_typed: bool) -> str:
    """Return the paragraph that closes the guided game. `is_typed` is false in a browser."""
    text = _(
        "That was a short game. In a full one there is time for dear buildings, and for the large "
        "ones, which score a bonus at the end."
    )
    advice = _("`pr-cli rules strategy` has advice.") if is_typed else _("The rules have advice.")
    return f"{text} {advice}"
