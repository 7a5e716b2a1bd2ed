"""A ruling, a space of the map or a set-up, in the words of the rulebook and the board."""

from emptychair.bot.pack.schema import Pack
from emptychair.core.reading import Json
from emptychair.editor.entry_words import EntryWords
from emptychair.games.gandhi.board.pieces import FORCES
from emptychair.games.gandhi.box.pack import printed
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.rules.board import SUPPORT_NAMES


def entry_words(pack: Pack, place: tuple[str, ...]) -> EntryWords | None:
    """None for an entry that any game's pack may have."""
    match place:
        case ("rulings", topic, part) if ruling := RULINGS.get(f"{topic}.{part}"):
            answer = pack.rulings.get(topic, {}).get(part)
            lines = [] if answer is None else [ruling.said(answer)]
            return EntryWords(f"the ruling “{ruling.question}”", lines)
        case ("map", id):
            return _space(pack, id)
        case ("set_ups", scenario):
            position = pack.set_ups.get(scenario, {}).get("position")
            return EntryWords(f"the {scenario.title()} set-up", _set_up(pack, position) if position else [])
    return None


def _space(pack: Pack, id: str) -> EntryWords:
    spaces = printed(pack)
    if not (space := spaces.get(id)):
        return EntryWords(f"{_name(pack, id)} on the map", [])
    beside = sorted(one.name for other, one in spaces.items() if id in one.next_to or other in space.next_to)
    return EntryWords(
        f"{space.name} on the map", [space.name, space.facts, f"Next to {', '.join(beside) or 'nothing'}"]
    )


def _set_up(pack: Pack, position: Json) -> list[str]:
    places = {_name(pack, id): held for id, held in sorted(position.get("spaces", {}).items())}
    places |= {"Out of Play": position.get("out_of_play"), "Jail": position.get("jail")}
    lines = [f"{name}: {', '.join(_contents(held))}" for name, held in places.items() if held]
    return lines + [f"{_titled(track)}: {value}" for track, value in position.get("tracks", {}).items()]


def _contents(held: Json) -> list[str]:
    words = []
    for id, number in held.items():
        if id == "support":
            words.append(SUPPORT_NAMES[number])
        elif id in FORCES.by_id:
            words.append(f"{number} {FORCES.name(FORCES.by_id[id], number)}")
        else:
            words.append(f"{number} {_titled(id)}")
    return words


def _name(pack: Pack, id: str) -> str:
    return str(pack.map[id].name) if id in pack.map else _titled(id)


def _titled(id: str) -> str:
    return id.replace("_", " ").title()
