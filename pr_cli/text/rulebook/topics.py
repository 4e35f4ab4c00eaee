"""Working out which topic of the rules a player has asked for."""

from collections.abc import Iterator

from pr_cli.api.names import THINGS, name_of
from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.core.components import GOOD_NAMES
from pr_cli.text.rulebook.rule_texts import GLOSSARY, ROLES
from pr_cli.text.vocabulary import begins, closest, keys_of, names_of, things_called, words_of
from pr_cli.util.errors import InputError
from pr_cli.util.language import _, current_language, one_of, pgettext
from pr_cli.util.spelling import canonical, quoted

CHAPTERS = (
    *("buildings", "roles", "setup", "goods", "scoring", "strategy", "words"),
    *("draft", "nobles", "balanced", "house"),
)
TOPICS = (*CHAPTERS, *GLOSSARY, *ROLES, *BUILDING_IDS)
# The catalogs translate these in the context "topic", and the other topics as names of things.
OWN_TOPICS = tuple(topic for topic in TOPICS if topic not in THINGS)

# The topic that covers each thing which has no page of its own.
_TOPIC_OF = {
    **dict.fromkeys(GOOD_NAMES, "goods"),
    "quarry": "builder",
    "forest": "forest-house",
    "colonist": "mayor",
    "noble": "nobles",
    "vp": "scoring",
}
_TERMS = [*(("name", thing) for thing in THINGS), *(("topic", topic) for topic in TOPICS)]


class UnknownTopicError(InputError):
    """No topic has the name that was typed. `meant` is the suggested id, if there is one."""

    def __init__(self, message: str, meant: str | None) -> None:
        super().__init__(message)
        self.meant = meant


def topic_name(topic: str) -> str:
    """Return the name that the current language shows for the id `topic`."""
    return name_of(topic) if topic in THINGS else pgettext("topic", topic)


def index() -> str:
    """Return the sentence that lists the topics."""
    topics = ", ".join(map(topic_name, CHAPTERS))
    return _("Topics: {topics}, or any one role or building.", topics=topics)


def _readings(text: str) -> Iterator[list[str]]:
    """Yield lists of the ids that `text` may mean, from the surest reading to the loosest.

    The first list has the ids for which `text` is a full name. The next have the topics whose shown
    name, or a later word of it, starts with `text`, and then the same for the topics' ids. The last
    has the ids with any name in the current language that starts with `text`.
    """
    spelling, typed = canonical(text).removesuffix("-2"), words_of(text)
    yield things_called(spelling, _TERMS)
    shown = {topic: "-".join(words_of(topic_name(topic))) for topic in TOPICS}
    for names in (shown, dict(zip(TOPICS, TOPICS, strict=True))):
        yield [topic for topic, name in names.items() if name.startswith("-".join(typed))]
        yield [topic for topic, name in names.items() if f"-{'-'.join(typed)}" in name]
    own = {term: names_of(*term, current_language()) for term in _TERMS}
    yield [thing for (_kind, thing), names in own.items() if any(begins(typed, n) for n in names)]


def topic_named(text: str) -> str:
    """Return the topic that `text` names. Raise `InputError` if it names none, or several."""
    things = next(filter(None, _readings(text)), [])
    by_topic = {_TOPIC_OF.get(thing, thing): thing for thing in things}
    if len(by_topic) == 1:
        return next(iter(by_topic))
    if by_topic:
        choices = one_of(map(topic_name, by_topic.values()))
        raise InputError(_("{text} could be {choices}", text=quoted(text), choices=choices))
    meant = closest(text, {key: thing for kind, thing in _TERMS for key in keys_of(kind, thing)})
    unknown = _("unknown topic {text}", text=quoted(text))
    if meant is None:
        raise UnknownTopicError(f"{unknown}. {index()}", None)
    hint = _("did you mean {name!r}?", name=topic_name(meant))
    raise UnknownTopicError(f"{unknown}; {hint}", meant)
