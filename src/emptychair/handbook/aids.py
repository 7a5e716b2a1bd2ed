"""An Operation or a Special Activity as a topic."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from emptychair.core.grammar import listing
from emptychair.handbook.topics import OPERATIONS, SPECIALS, Part, Topic, topic_id
from emptychair.rules.activity import Activity
from emptychair.rules.player.prompts import companions


class Aid(NamedTuple):
    rule: str
    """Its number in the rulebook."""
    purpose: str
    text: Mapping[str, str]
    """By heading, with a line to each paragraph."""

    def parts(self) -> list[Part]:
        return [Part(heading, text.split("\n")) for heading, text in self.text.items()]


def activity_topic(
    kind: type[Activity],
    parts: Sequence[Part],
    aid: Aid,
    operations: Sequence[type[Activity]],
    names: Mapping[str, str],
) -> Topic:
    """`operations` are all the game's, and `names` its factions'."""
    who = listing([names[faction] for faction in kind.factions])
    company = f", {companions(kind, operations)}" if kind.is_special else ""
    caption = " · ".join(filter(None, [who + company, aid.rule and f"Rule {aid.rule}"]))
    return Topic(
        topic_id("activity", kind.name),
        SPECIALS if kind.is_special else OPERATIONS,
        kind.title,
        [Part(paragraphs=[f"{aid.purpose}."]), *parts],
        caption,
        who,
        kind.factions,
    )
